"""Thin adapters to kraken and eScriptorium."""
