"""Keep the page's words out of the stored copy of an earlier ReadingOrder, whose captions may quote a heading.

Such a word is stored as its place in a line. Redacting the line then leaves no copy of the word behind.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.words import UNSPACED

GAP = "…"
"""Stands for a quoted word, and stays where its line has lost it."""

_CASES: tuple[Callable[[str], str], ...] = (str, str.lower, str.title, str.upper)
_FREE_TEXT = re.compile(r'\s(?:caption|comments|value|name)="([^"]*)"|<!--(.*?)-->', re.DOTALL)
_WORD = re.compile(rf"{UNSPACED.pattern}|(?:(?!{UNSPACED.pattern})\w){{3,}}")
_ENTITY_OR_WORD = re.compile(rf"&#?\w+;|({_WORD.pattern})")
_USUAL_CAPTION = "Regions reading order"
"""What Transkribus and eScriptorium call every order."""


class Quote(NamedTuple):
    """The gap at `offset` is word `number` of the `words` of a line, in one of the cases.

    `check` is one byte of its checksum: enough to find it again in an edited line, and too little to tell what it was.
    """

    offset: int
    line: str
    number: int
    words: int
    case: int
    check: int


def without_quotes(xml: str, markup: Markup) -> tuple[str, list[Quote]]:
    """The XML with a gap for each word of its captions and comments that the page has too."""
    found = list(_free_words(xml))
    places: dict[str, list[tuple[str, int, list[str]]]] = {word[0].casefold(): [] for word in found}
    for line in (line for page in markup.pages() for line in markup.lines(page)) if found else ():
        words = _WORD.findall(markup.text(line))
        for number, word in enumerate(words):
            places.get(word.casefold(), []).append((markup.id(line), number, words))

    text, quotes, position = "", [], 0
    for word in found:
        text, position = text + xml[position : word.start()], word.start()
        fitting = (
            Quote(len(text), line, number, len(words), case, _check(words[number]))
            for line, number, words in places[word[0].casefold()]
            for case, in_case in enumerate(_CASES)
            if in_case(words[number]) == word[0]
        )
        # The lowest id, since the sequence of the lines changes from run to run.
        if quote := min(fitting, default=None):
            quotes.append(quote)
            text, position = text + GAP, word.end()
    return text + xml[position:], quotes


def with_quotes(xml: str, quotes: Sequence[Quote], markup: Markup) -> str:
    """The gaps filled from the lines as they are now. A word that was corrected in its place comes back corrected."""
    members, letters = markup.by_id() if quotes else {}, list(xml)
    for quote in quotes:
        words = _WORD.findall(markup.text(members[quote.line])) if quote.line in members else []
        same = [number for number, word in enumerate(words) if _check(word) == quote.check]
        nearest = min(same, key=lambda number: abs(number - quote.number), default=None)
        number = quote.number if nearest is None and len(words) == quote.words else nearest
        if number is not None:
            letters[quote.offset] = _CASES[quote.case](words[number])
    return "".join(letters)


def _free_words(xml: str) -> Iterator[re.Match[str]]:
    for free in _FREE_TEXT.finditer(xml):
        if free[1] != _USUAL_CAPTION:
            yield from (word for word in _ENTITY_OR_WORD.finditer(xml, *free.span(free.lastindex or 0)) if word[1])


def _check(word: str) -> int:
    return zlib.crc32(word.encode()) & 0xFF
