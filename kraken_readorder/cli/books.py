"""Read the inputs of `text` and `export` as one book, and tell the user what is amiss with it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from kraken_readorder import formats
from kraken_readorder.batch.mets import in_book_order
from kraken_readorder.batch.plan import names_one_file
from kraken_readorder.book.pages import BookPage
from kraken_readorder.book.texts import follow_texts
from kraken_readorder.errors import InputError, confined_to
from kraken_readorder.formats import display_order
from kraken_readorder.messages import complain, note


class Book:
    """Iterate once. A file that cannot be read is named and counted as `failed`, and the rest goes on."""

    def __init__(self, inputs: Sequence[Path]) -> None:
        self.files = [page for path in inputs for page in in_book_order(path, note)]
        self.alone = names_one_file(inputs)
        self.failed = self._unordered = 0

    def _read(self, file: Path, name: str) -> list[BookPage]:
        with confined_to(file):
            document = formats.load(file)
            contents = zip(document.pages_as_written(), document.orders(), document.decisions(), strict=True)
            return [
                BookPage(name, page, order, decisions.continues, opens_file=not n, decided=decisions.roles)
                for n, (page, order, decisions) in enumerate(contents)
            ]

    def _pages(self) -> Iterator[BookPage | None]:
        for file, name in self.files:
            try:
                pages = self._read(file, name)
            except InputError as error:
                complain(error)
                self.failed += 1
                yield None
            else:
                self._unordered += not all(page.ordered for page in pages)
                yield from pages

    def __iter__(self) -> Iterator[BookPage]:
        backwards = None
        for page in follow_texts(self._pages()):
            if not backwards and (backwards := display_order.warning(line.text for line in page.page.lines)):
                note(f"{page.name}: {backwards}")
            if page.gap:
                note(f"{page.name}: a leaf seems to be missing before this page: {page.gap}")
            yield page
        if self._unordered:
            which = self.files[0][0] if self.alone else f"{self._unordered:,} of {len(self.files):,} files"
            note(f"{which}: not ordered by 'reorder', so taken in the order found there")
