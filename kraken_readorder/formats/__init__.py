"""PAGE-XML and ALTO: read pages from a file, write their order into the same tree, and take it out again."""

from kraken_readorder.formats.document import Document, load, naming, parse
from kraken_readorder.formats.source import is_page_file
from kraken_readorder.formats.writing import Changes

__all__ = ["Changes", "Document", "is_page_file", "load", "naming", "parse"]
