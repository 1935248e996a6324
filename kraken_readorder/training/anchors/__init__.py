"""Builds the weights that tie glosses and notes to their words: `python -m kraken_readorder.training.anchors DATA`."""
