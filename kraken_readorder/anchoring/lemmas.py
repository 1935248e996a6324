"""What a note's own words say about its place: the lemma that it quotes, and its reference mark."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring.layout import Layout
from kraken_readorder.anchoring.likeness import profiles, spellings, stretches
from kraken_readorder.anchoring.marks import Mark, Reference, opening_mark, references
from kraken_readorder.hyphens import before_break
from kraken_readorder.language.text import joined, repair

READ_WORDS, READ_LINES = 20, 9
"""How much of a note is compared with the text."""
LEMMA_WORDS = 3
BRIEF_WORDS = 2
"""A note of so few words is more often a gloss alone than a lemma with its gloss."""
ALIKE = 0.7
"""From this likeness on, two words count as one."""


class Quotation(NamedTuple):
    """Notes by lines: each line's share in the matches of a note's words, so that a common word counts little.

    Words are compared whole, and as stretches of letters that run on into the next word.
    """

    first_word: np.ndarray
    next_words: np.ndarray
    first_stretch: np.ndarray
    next_stretches: np.ndarray
    early_stretches: np.ndarray
    late_stretches: np.ndarray
    any_match: np.ndarray
    brief_match: np.ndarray
    clear_mark: np.ndarray
    bare_mark: np.ndarray


class Opening(NamedTuple):
    mark: Mark | None
    words: list[str]


def significant(words: Sequence[str]) -> list[str]:
    """Without the single letters and the number that stand before a lemma, such as the .s. of "scilicet"."""
    return list(dropwhile(lambda word: len(word) < 2 or word.isdecimal(), words))


def read_opening(lines: Sequence[str]) -> Opening:
    """A note's mark and first words, from the texts of its lines."""
    mark, first = opening_mark(lines[0])
    texts = (first, *lines[1:READ_LINES])
    text = joined(repair(line, 80) if before_break(line) else line[:160] for line in texts)
    return Opening(mark, significant(spellings(text))[:READ_WORDS])


def _rows(lists: Sequence[list[str]], width: int) -> list[str]:
    return [word for words in lists for word in (words + [""] * width)[:width]]


def _odds(likeness: np.ndarray, even: float) -> np.ndarray:
    """That words so alike are one word, against their being so by chance."""
    odds, alike = np.zeros_like(likeness), likeness > 0.4
    odds[alike] = np.exp(12 * (likeness[alike] - even))
    return odds


class Lemmas:
    """Finds the openings of notes in the main text."""

    def __init__(self, layout: Layout) -> None:
        self._words = words = layout.words
        self._texts = [layout.lines[n].text for n in layout.text[: layout.main]]
        self._firsts, count = words.first[: layout.main], words.first[layout.main]
        self._profiles, self._stretches = words.profiles[:count], profiles(stretches(words.spellings[:count]))

    @cached_property
    def _references(self) -> dict[str, list[Reference]]:
        return references(self._texts)

    def _marked(self, opening: Opening) -> list[Reference]:
        return self._references.get(opening.mark.label, []) if opening.mark else []

    def _shares(self, odds: np.ndarray) -> np.ndarray:
        """From each word's odds against a match by chance, to each line's probability."""
        by_line = np.add.reduceat(odds, self._firsts, -1)
        return by_line / (by_line.sum(-1, keepdims=True) + 1)

    def search(self, openings: Sequence[Opening]) -> tuple[Quotation, np.ndarray]:
        """The evidence for each line, and the likeness of each note's first words to each word of the text."""
        firsts = _rows([opening.words for opening in openings], LEMMA_WORDS)
        likeness = (profiles(firsts) @ self._profiles.T).reshape(len(openings), LEMMA_WORDS, -1)
        letters = np.array(list(map(len, firsts)), np.float32).reshape(-1, LEMMA_WORDS, 1)
        words = self._shares(_odds(likeness, 0.75) * np.minimum(letters / 5, 1) ** 3)

        width = max(LEMMA_WORDS, *(len(opening.words) for opening in openings))
        alike = profiles(_rows([stretches(opening.words) for opening in openings], width)) @ self._stretches.T
        runs = self._shares(_odds(alike, 0.7)).reshape(len(openings), width, -1)

        brief = np.array([[len(opening.words) <= BRIEF_WORDS] for opening in openings])

        clear, bare = np.zeros((2, len(openings), len(self._texts)))
        for row, opening in enumerate(openings):
            found = self._marked(opening)
            for reference in found:
                rivals = sum(other.clear == reference.clear for other in found)
                (clear if reference.clear else bare)[row, reference.line] = rivals**-0.5
        evidence = Quotation(
            first_word=words[:, 0],
            next_words=words[:, 1:].sum(1),
            first_stretch=runs[:, 0],
            next_stretches=runs[:, 1:3].sum(1),
            early_stretches=runs[:, 3:8].sum(1),
            late_stretches=runs[:, 8:].sum(1),
            any_match=np.log(words.sum(1) + runs.sum(1) + 0.05),
            brief_match=brief * (words.sum(1) + runs.sum(1)),
            clear_mark=clear,
            bare_mark=bare,
        )
        return evidence, likeness

    def marked_span(self, opening: Opening, line: int, bare_too: bool) -> tuple[int, int] | None:
        """The note's mark in a line, with the word before it."""
        found = [mark for mark in self._marked(opening) if mark.line == line and (mark.clear or bare_too)]
        if not found:
            return None
        mark = max(found, key=lambda mark: mark.clear)
        starts = self._words.start[self._words.first[line] : self._words.first[line + 1]]
        return int(starts[starts < mark.start].max(initial=0)), mark.end

    def quoted_words(self, opening: Opening, likeness: np.ndarray, line: int) -> tuple[int, int] | None:
        """The first and last word of a line that a note opens with, after two words of its own at most."""
        first = int(self._words.first[line])
        rows = likeness[:, first : self._words.first[line + 1]].tolist()
        best, found = 0.0, None
        for skipped in range(min(LEMMA_WORDS, len(opening.words))):
            for start in (n for n, value in enumerate(rows[skipped]) if value > ALIKE - 0.1 * (not skipped)):
                end, letters = start, 0.0
                for row, word in zip(rows[skipped:], opening.words[skipped:], strict=False):
                    if end == len(row) or (end > start and row[end] < ALIKE):
                        break
                    letters += row[end] ** 2 * len(word)
                    end += 1
                if (score := letters / (1 + skipped / 2)) > max(best, 1.5):
                    best, found = score, (first + start, first + end - 1)
        return found
