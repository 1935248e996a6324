"""Words, and a spelling of them in which a quotation and its source agree."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

from kraken_readorder.language.text import NO_SPACES, OLD_FORMS

WORD = re.compile(rf"{NO_SPACES.pattern}|[^\s{NO_SPACES.pattern[1:]}+")
"""A run between spaces, or one character of a script that has no spaces."""

T = TypeVar("T")
_ALIKE = str.maketrans("vjyςىة", "uiiσيه")


class CharacterTable(dict[int, T]):
    """A table for `str.translate` that fills itself."""

    def __init__(self, rule: Callable[[str], T]) -> None:
        self.rule = rule

    def __missing__(self, code: int) -> T:
        return self.setdefault(code, self.rule(chr(code)))


def _plain(character: str) -> str:
    letters = unicodedata.normalize("NFKD", character.lower().translate(OLD_FORMS)).casefold().translate(_ALIKE)
    return "".join(filter(str.isalnum, letters))


_PLAIN = CharacterTable(_plain)


def plain(text: str) -> str:
    """Only the letters and digits, without case, accents or old forms."""
    return text.translate(_PLAIN)
