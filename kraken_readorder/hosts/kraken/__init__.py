"""The adapter to kraken."""
