"""What a line's text and its type labels say about it, without a text model."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from kraken_readorder.hyphens import HYPHENS
from kraken_readorder.labels import meanings
from kraken_readorder.page import Line

STOPS = ".!?。！？؟۔։।"
INVISIBLE = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u064b-\u065f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]+")
NOTE_LINE = re.compile("margin|note|scholi")
NOT_DIGITS = re.compile(r"\D+")
REFERENCE_MARK = re.compile(r"[*†‡⁰¹²³⁴-⁹]|[(\[]?(\d{1,2}|[a-z*])[)\]]|\d{1,2} ?[^\W\d]")
NUMBERED_LABEL = re.compile(r"[^\W\d]{2,10}\.? ?(\d{1,3}|[IVX]+)[.:]")
NUMERAL = re.compile(r"\W*(\d+[rv]?|[ivxlcdmj]{1,7}|[IVXLCDMJ]{1,7})\W*")
FIRST_WORD = re.compile(r"[^\W\d]{2}")
FEWEST_LINES_IN_CAPITALS = 16
"""Fewer may be a title page."""
Cue = Any
"""A number for one line, or an array of them for a page."""


@lru_cache(4096)
def label_cues(region_type: str, line_type: str) -> tuple[bool, ...]:
    """A line typed as a note counts as if it stood in a region of that type, which is how the model knows notes."""
    if NOTE_LINE.search(line_type.lower()) and not any(meanings(region_type)._replace(main=False)):
        region_type, line_type = line_type, ""
    return (*meanings(region_type), *meanings(line_type))


def in_usual_case(lines: Sequence[Line]) -> list[Line]:
    """The lines, in small letters if nearly all of a page is in capitals: these then mark no headings."""
    capitals = sum(2 * sum(map(str.isupper, line.text[:12])) > len(line.text[:12]) for line in lines)
    if capitals < max(FEWEST_LINES_IN_CAPITALS, 2 * len(lines) / 3):
        return list(lines)
    return [replace(line, text=line.text.lower()) for line in lines]


class Spelling(NamedTuple):
    """The look of a line's text. `ending` and `opening` are numbers that stand for its last and first letters."""

    characters: Cue
    words: Cue
    written: Cue
    digit_share: Cue
    all_capitals: Cue
    opens_upper: Cue
    opens_lower: Cue
    opens_caseless: Cue
    opens_digit: Cue
    ends_hyphen: Cue
    ends_stop: Cue
    ends_pause: Cue
    ends_letter: Cue
    ends_digit: Cue
    ends_colon: Cue
    opens_reference: Cue
    opens_label: Cue
    numeral: Cue
    capital_after_signs: Cue
    ends_upper: Cue
    ending: Cue
    opening: Cue


def _letters_as_number(letters: str) -> int:
    return sum(ord(letter) * weight for letter, weight in zip(letters, (251, 1), strict=False)) % (1 << 23)


def spelling(text: str) -> Spelling:
    if not text.isascii():
        text = INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = text.strip()
    first, last = text[:1] or " ", text.rstrip("\"'”’»)] ")[-1:] or " "
    return Spelling(
        len(text),
        len(text.split()),
        bool(text),
        len(NOT_DIGITS.sub("", text)) / (len(text) or 1),
        text.isupper(),
        first.isupper(),
        first.islower(),
        first.isalpha() and first.lower() == first.upper(),
        first.isdigit(),
        last in HYPHENS,
        last in STOPS,
        last in ",;:/،，、",
        last.isalpha(),
        last.isdigit(),
        last in ":：",
        bool(REFERENCE_MARK.match(text)),
        bool(NUMBERED_LABEL.match(text)),
        len(text) < 20 and bool(NUMERAL.fullmatch(text)),
        (word := FIRST_WORD.search(text)) is not None and word[0][0].isupper(),
        last.isupper(),
        _letters_as_number(text.rstrip(".,;:!? ")[-2:]),
        _letters_as_number(text[:2]),
    )
