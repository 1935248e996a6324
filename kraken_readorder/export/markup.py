"""Elements and text, written as they come."""

from __future__ import annotations

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO
from xml.sax.saxutils import XMLGenerator
from xml.sax.xmlreader import AttributesImpl

from kraken_readorder.book.printing import one_line


class Markup:
    """All text and all attribute values are escaped. Attributes that are None are left out.

    A trailing underscore is dropped from an attribute's name, and another becomes a colon: `xml_id`, `class_`.
    """

    def __init__(self, file: BinaryIO, short_empty_elements: bool) -> None:
        self._file, self._open = file, list[str]()
        self._buffer = io.StringIO()
        self._generator = XMLGenerator(self._buffer, short_empty_elements=short_empty_elements)

    @property
    def depth(self) -> int:
        return len(self._open)

    def start(self, tag: str, **attributes: str | None) -> None:
        given = {k.rstrip("_").replace("_", ":"): one_line(v) for k, v in attributes.items() if v is not None}
        self._generator.startElement(tag, AttributesImpl(given))
        self._open.append(tag)

    def end(self) -> None:
        self._generator.endElement(self._open.pop())

    def close_to(self, depth: int) -> None:
        while self.depth > depth:
            self.end()

    @contextmanager
    def element(self, tag: str, **attributes: str | None) -> Iterator[None]:
        self.start(tag, **attributes)
        yield
        self.end()

    def leaf(self, tag: str, text: str = "", **attributes: str | None) -> None:
        self.start(tag, **attributes)
        self.text(text)
        self.end()

    def text(self, text: str) -> None:
        self._generator.characters(one_line(text))

    def newline(self) -> None:
        self._generator.characters("\n")

    def flush(self) -> None:
        """Send what was written to the file."""
        self._file.write(self._buffer.getvalue().encode())
        self._buffer.seek(0)
        self._buffer.truncate()
