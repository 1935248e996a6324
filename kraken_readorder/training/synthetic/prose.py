"""Running text, handed out a line at a time in the manner of a print or a manuscript."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from kraken_readorder.training.books import Book

PUNCTUATION = re.compile(r"[^\w\s]")
APART = 3000
"""Texts of one page start at least so many characters from each other, where the book is long enough."""


@dataclass(frozen=True)
class Manner:
    """`breaks` is the share of lines that end inside a word, `hyphen` what marks that, `errors` the error rate."""

    script: str = "print"
    breaks: float = 0.0
    hyphen: str = "-"
    errors: float = 0.0


def misread(text: str, rate: float, rng: Random) -> str:
    """Text with characters changed, dropped and added, as a recogniser might."""
    if not rate or not text:
        return text
    characters, at = list(text), rng.expovariate(rate)
    while at < len(text):
        other = rng.choice(text)
        characters[int(at)] = rng.choice(("", other, other, text[int(at)] + other))
        at += rng.expovariate(rate)
    return "".join(characters)


@lru_cache(256)
def _unbroken(book: Book) -> str:
    return book.text if book.edited else re.sub(r"(?<=\w)- ", "", book.text.replace("\n", " "))


class Prose:
    """A reader's place in a book. It starts anywhere, but clear of the `others`."""

    start: int

    def __init__(self, book: Book, manner: Manner, rng: Random, others: Sequence[Prose] = ()) -> None:
        self.book, self.text, self.manner, self.rng = book, _unbroken(book), manner, rng
        self.scattered = False
        for _ in range(6):
            self.jump()
            if all(other.book is not book or not -APART < self.at - other.start < APART for other in others[:4]):
                break
        self.start = self.at

    def jump(self) -> None:
        """Go on somewhere else, as the next entry of a list does."""
        self.at = self.rng.randrange(max(1, len(self.text) - APART))
        self.at += self.text[self.at : self.at + 20].find(" ") + 1

    def line(self, characters: int, closing: bool = False) -> str:
        """About so many characters. A closing line ends at a full stop, and the next line opens a sentence."""
        characters = max(characters, 1)
        if self.scattered:
            self.jump()
        if self.at + characters + 40 > len(self.text):
            self.at = 0
        end = self.at + characters
        broken = not closing and characters > 8 and self.rng.random() < self.manner.breaks
        broken = broken and self.text[end - 2 : end + 2].isalpha()
        if not broken and self.manner.script != "ideographs":
            space = self.text.rfind(" ", self.at + 1, end + 2)
            end = space if space > 0 else max(self.text.find(" ", end, end + 20), end)
        text, self.at = self.text[self.at : end].strip(), end
        if broken:
            text += self.manner.hyphen
        elif closing:
            text = text.rstrip(string.punctuation) + "."
            self.at = max(self.text.find(". ", end - 1, end + 400) + 2, end)
        return self.written(text)

    def written(self, text: str) -> str:
        if self.manner.script == "manuscript":
            text = text.lower().replace(",", "") if self.book.edited else text
        elif self.manner.script != "print":
            text = PUNCTUATION.sub("", text)
        return misread(text, self.manner.errors, self.rng)
