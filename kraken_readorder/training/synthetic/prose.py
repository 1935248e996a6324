"""Running text, handed out a line at a time in the manner of a print, a manuscript or a script without case."""

from __future__ import annotations

import gzip
import re
import string
from dataclasses import dataclass
from pathlib import Path
from random import Random

PUNCTUATION = re.compile(r"[^\w\s]")
CASELESS = str.maketrans(string.ascii_letters, "ء" * 52)


def read_texts(folder: Path) -> list[list[str]]:
    """For each gzipped text file, its passages: one a line."""
    return [gzip.decompress(path.read_bytes()).decode().splitlines() for path in sorted(folder.glob("*.txt.gz"))]


@dataclass(frozen=True)
class Manner:
    """`breaks` is the share of lines that end inside a word, `hyphen` what marks that, `errors` the error rate."""

    script: str = "print"
    breaks: float = 0.0
    hyphen: str = "-"
    errors: float = 0.0


def misread(text: str, rate: float, rng: Random) -> str:
    """Text with characters changed, dropped and added, as a recogniser might."""
    if not rate:
        return text
    letters = string.ascii_lowercase
    return "".join(
        rng.choice(("", rng.choice(letters), char + rng.choice(letters))) if rng.random() < rate else char
        for char in text
    )


class Prose:
    def __init__(self, passages: list[str], manner: Manner, rng: Random) -> None:
        passage = rng.choice(passages)
        start = rng.randrange(max(1, len(passage) - 12_000))
        self.text, self.manner, self.rng = passage[start : start + 12_000], manner, rng
        self.at = self.text.find(" ") + 1

    def next_sentence(self) -> None:
        self.at = self.text.find(". ", max(self.at - 2, 0)) + 2

    def line(self, characters: int, closing: bool = False) -> str:
        """About so many characters. A closing line ends at a full stop, and the next line opens a sentence."""
        characters = max(characters, 1)
        if self.at + characters + 40 > len(self.text):
            self.at = 0
        end = self.at + characters
        broken = not closing and characters > 8 and self.rng.random() < self.manner.breaks
        broken = broken and self.text[end - 2 : end + 2].isalpha()
        if not broken:
            space = self.text.rfind(" ", self.at + 1, end + 2)
            end = space if space > 0 else max(self.text.find(" ", end), end)
        text, self.at = self.text[self.at : end].strip(), end
        if broken:
            text += self.manner.hyphen
        elif closing:
            text = text.rstrip(string.punctuation) + "."
            self.next_sentence()
        return self.written(text)

    def written(self, text: str) -> str:
        if self.manner.script == "manuscript":
            text = text.lower().replace(",", "")
        elif self.manner.script != "print":
            text = PUNCTUATION.sub("", text).translate(CASELESS)
            text = text.replace(" ", "ء") if self.manner.script == "ideographs" else text
        return misread(text, self.manner.errors, self.rng)
