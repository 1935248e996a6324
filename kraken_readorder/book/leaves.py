"""What page numbers and catchwords say about whether one page follows another."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from kraken_readorder.book.pages import BookPage
from kraken_readorder.language.text import is_unspaced
from kraken_readorder.language.words import plain

_NUMBER = re.compile(r"\D{0,5}(\d{1,4})([rvab]?)\W{0,3}")
_SIGNATURE = re.compile(r"([^\W\d])\1{0,2}(?:\d{1,2}|i{0,3}[jy]|i{2,4}|(?= )[ \divxjy]{2,5}|)")
"""A quire's letter and a leaf's number, as in "B iij". Many files give it the same type as a catchword."""
MOST_MISSING_PAGES = 32
"""A longer jump in the numbering is more likely a misread number."""


def _furniture(page: BookPage, *kinds: str) -> Iterator[tuple[str, str]]:
    for stream in page.order.streams:
        for passage in stream.passages if stream.role == "furniture" else ():
            if passage.kind in kinds:
                yield from ((passage.kind, page.lines[line].text.strip()) for line in passage.lines)


class Catchword(NamedTuple):
    """`certain` is False for furniture that only may be one, which can confirm a join but not deny it."""

    text: str
    certain: bool

    def announces(self, line: str) -> bool:
        """Whether a line starts with it. A signature may stand before a catchword on the same line."""
        words, opening = list(filter(None, map(plain, self.text.split()))), plain(line)
        for word in ("".join(words[n:]) for n in range(len(words))):
            if word.isalpha() and opening.startswith(word) and (len(word) > 1 or self.certain):
                return True
            if len(word) > 2 and SequenceMatcher(None, word, opening[: len(word)]).ratio() > 0.65:
                return True
        return False


def _is_signature(text: str) -> bool:
    words = re.sub(r"[\W_]+", " ", unicodedata.normalize("NFC", text).casefold()).strip()
    return not is_unspaced(words) and bool(_SIGNATURE.fullmatch(words))


def catchwords(page: BookPage) -> list[Catchword]:
    found = [*_furniture(page, "catchword", "signature", "other"), ("catchword", page.unmet or "")]
    worded = ((kind, text) for kind, text in found if any(map(str.isalpha, text)))
    return [Catchword(text, kind == "catchword" and not _is_signature(text)) for kind, text in worded]


class NumberCheck(NamedTuple):
    """The log odds that nothing is missing before a page and that it starts no new work; and what looks wrong."""

    complete: float = 0.0
    same_work: float = 0.0
    reason: str | None = None


class Numbering:
    """Follows the numbers of pages, or of leaves, through a book."""

    def __init__(self) -> None:
        self._seen: list[tuple[int, int]] = []
        """The last places in the book that had a number, with that number."""
        self._pages_a_step = 1

    def check(self, page: BookPage) -> NumberCheck:
        """Call it for every page in turn."""
        found = [match for _, text in _furniture(page, "page-number", "other") if (match := _NUMBER.fullmatch(text))]
        if len(found) != 1:
            return NumberCheck()
        number, side = int(found[0][1]), found[0][2]
        value = 2 * number + (side in "vb") if side else number
        earlier, self._seen = self._seen, [*self._seen[-1:], (page.number, value)]
        if not earlier:
            return NumberCheck()
        place, before = earlier[-1]
        if value - before == 1 and page.number - place <= 2:
            self._pages_a_step = page.number - place
        missing = [(value - old) * self._pages_a_step - (page.number - at) for at, old in earlier]
        if 0 in missing:  # also after one misread number
            return NumberCheck(complete=4.0, same_work=2.0)
        reason = f"its number, {found[0][0]}, does not follow from the last one"
        if number == 1 and value <= before:
            return NumberCheck(-4.0, -7.0, reason)
        if not 0 < missing[-1] <= MOST_MISSING_PAGES:
            return NumberCheck(-2.0, -0.5, reason)
        whole_leaves, last_was_in_step = missing[-1] % 2 == 0, 0 <= missing[0] - missing[-1] <= MOST_MISSING_PAGES
        return NumberCheck(-2.0 - 3 * whole_leaves - 3 * last_was_in_step, 0.0, reason)
