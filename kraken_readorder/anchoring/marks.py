"""Reference marks: the sign, letter or number that opens a note and stands again in the text."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

_SIGN = r"[*†‡§¶※⁂°#+÷⁜∴⸪⸫⁘⊕✝①-⑳]{1,3}"
_RAISED = r"[⁰¹²³⁴-⁹ⁱⁿʰ-ʸˡ-ˣᵃ-ᵡᶜᶠᶻ]{1,3}"
_LABEL = rf"\d{{1,3}}|[^\W\d_]{{1,2}}|{_SIGN}"
_BRACKETED = rf"[(\[（〔]\s?({_LABEL})\s?[)\]）〕]"

_OPENING = re.compile(rf"\s*(?:{_BRACKETED}|({_LABEL})\s?\)|({_SIGN}|{_RAISED}))")
_BARE_OPENING = re.compile(r"\s*(\d{1,3}(?!\d)|[^\W\d_](?=\.?\s))")
_IN_TEXT = re.compile(
    rf"{_BRACKETED}|(?<![^\W_])({_LABEL})\)|({_SIGN}|{_RAISED})\)?|(?<=[^\s\d])(?<!\d[.,])(\d{{1,3}})(?!\d)"
    r"|(?<!\S)(?P<bare>\d{1,3}|[^\W\d_])(?![^\s.,])"
)


class Mark(NamedTuple):
    """`clear` is False for a lone letter or number, which may as well be a word."""

    label: str
    clear: bool


class Reference(NamedTuple):
    """A mark in the text, at `text[start:end]` of the nth line."""

    line: int
    start: int
    end: int
    clear: bool


def _label(found: re.Match[str]) -> str:
    label = unicodedata.normalize("NFKC", next(filter(None, found.groups())))
    return str(int(label)) if label.isdecimal() else label


def opening_mark(text: str) -> tuple[Mark | None, str]:
    """The mark that a note starts with, and the text after it if it is clearly one."""
    if found := _OPENING.match(text):
        return Mark(_label(found), True), text[found.end() :]
    if found := _BARE_OPENING.match(text):
        return Mark(_label(found), False), text
    return None, text


def references(lines: Sequence[str]) -> dict[str, list[Reference]]:
    """Everything in a text that could be a mark, by its label."""
    places = defaultdict(list)
    for n, text in enumerate(lines):
        for found in _IN_TEXT.finditer(text):
            places[_label(found)].append(Reference(n, *found.span(), not found["bare"]))
    return places
