"""Generated pages, whose order holds by construction. They teach the layouts that the corpus has few of."""

from kraken_readorder.training.synthetic.pages import generate
from kraken_readorder.training.synthetic.prose import read_texts

__all__ = ["generate", "read_texts"]
