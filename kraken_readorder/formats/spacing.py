"""How a text was laid out, kept without its words, so that restoring can lay it out the same way again."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

_NORMAL_FORMS: tuple[Literal["NFC", "NFD"] | None, ...] = (None, "NFC", "NFD")


class Spacing(Struct, array_like=True, frozen=True):
    """A region's text in terms of its lines' texts."""

    rows: list[Annotated[int, Meta(ge=0)]]
    """The rows of the joined lines, in the order that the text had them."""
    gaps: list[tuple[int, Annotated[str, Meta(pattern=r"^[^\S\x0b\x0c\x1c-\x1f]*\Z")]]]
    """The white space before each word, and after the last, where it is not one blank."""
    word_count: int
    form: Literal["NFC", "NFD"] | None

    def laid_out(self, joined: str) -> str | None:
        """None if the lines no longer have as many rows and words."""
        rows = _rows(joined)
        words = [word for n in self.rows if n < len(rows) for word in rows[n]]
        if len(rows) != len(self.rows) or len(words) != self.word_count:
            return None
        gaps = dict(self.gaps)
        text = "".join(gaps.get(n, " ") + word for n, word in enumerate([*words, ""]))
        return unicodedata.normalize(self.form, text) if self.form else text


def spacing_of(text: str, joined: str) -> Spacing | None:
    """What turns the joined lines into `text`. None if that mixes Unicode's normal forms in another way than they."""
    gaps = re.split(r"\S+", text)
    irregular = [(n, gap) for n, gap in enumerate(gaps) if gap != " "]
    places = defaultdict(list)
    for n, row in enumerate(_rows(unicodedata.normalize("NFC", joined))):
        places[tuple(row)].append(n)
    shuffled = [places[row].pop(0) for row in map(tuple, _rows(unicodedata.normalize("NFC", text))) if places[row]]
    orders: Sequence[list[int]] = (list(range(len(_rows(joined)))), shuffled)
    candidates = (Spacing(rows, irregular, len(gaps) - 1, form) for rows in orders for form in _NORMAL_FORMS)
    return next((spacing for spacing in candidates if spacing.laid_out(joined) == text), None)


def _rows(text: str) -> list[list[str]]:
    return list(filter(None, map(str.split, text.splitlines())))
