"""The text of a page and of the pages around it, from which its language is learned."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property, lru_cache

from kraken_readorder.errors import InputError
from kraken_readorder.hosts.escriptorium.snapshot import MARKUP
from kraken_readorder.hosts.escriptorium.store import Store
from kraken_readorder.page import CONTEXT_PAGES, pages_around


class Texts:
    """A walk through a document reads each page's text once, although nine pages use it."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.of = lru_cache(2 * CONTEXT_PAGES + 2)(store.texts)

    @cached_property
    def _parts(self) -> list[int]:
        return self._store.parts()

    def around(self, part: int, layer: int) -> list[list[str]]:
        """The lines of each neighbour, sorted so that its own order does not count. A deleted one is left out."""
        place = self._parts.index(part)
        pages = []
        for neighbour in pages_around(self._parts, place):
            with suppress(InputError):
                pages.append(sorted(MARKUP.sub("", text) for text in self.of(neighbour, layer).values() if text))
        return [lines for lines in pages if lines]
