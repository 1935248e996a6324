"""What a line's text and its type labels say about it, without a language model."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from kraken_readorder.hyphens import HYPHENS

STOPS = ".!?。！？؟۔։।"
INVISIBLE = re.compile("[\u0300-\u036f\u1dc0-\u1dff\u064b-\u065f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]+")
NOTE_LINE = re.compile("margin|note|scholi")
NOT_DIGITS = re.compile(r"\D+")

TYPE_WORDS = [
    re.compile(words)
    for words in (
        "main|paragraph|^text|body|column",
        "margin(?!alia_meta)|gloss|comment|scholi|^notes?$",
        "foot.?note|end.?note|apparatus",
        "heading|head$|rubric|(?<!running)(?<!running.)title",
        "header|footer|running|number|folio|feuillet|catch|signature|quire|metadata|stamp|artefact",
        "drop.?cap|initial",
        "table(?!ofc)|cell",
        "interlin",
    )
]
"""Words of the PAGE, SegmOnto and Transkribus vocabularies. The layout model learns what each is worth."""
DROP_CAPITAL, TABLE, INTERLINEAR = 5, 6, 7


@lru_cache(4096)
def type_cues(label: str) -> tuple[bool, ...]:
    return tuple(bool(words.search(label.lower())) for words in TYPE_WORDS)


@lru_cache(4096)
def label_cues(region_type: str, line_type: str) -> tuple[bool, ...]:
    """A line typed as a note counts as if it stood in a region of that type, which is how the model knows notes."""
    if NOTE_LINE.search(line_type.lower()) and not any(type_cues(region_type)[1:]):
        region_type, line_type = line_type, ""
    return type_cues(region_type) + type_cues(line_type)


def text_cues(text: str) -> tuple[float, ...]:
    """The number of characters, of words, and then cues between 0 and 1."""
    if not text.isascii():
        text = INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    text = text.strip()
    first, last = text[:1] or " ", text.rstrip("\"'”’»)] ")[-1:] or " "
    return (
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
    )
