"""What a note's own words say about its place: the lemma that it quotes, and its reference mark."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kraken_readorder.anchoring.layout import Layout
from kraken_readorder.anchoring.likeness import profiles
from kraken_readorder.anchoring.marks import Mark, Reference, opening_mark, references
from kraken_readorder.language.text import joined, repair
from kraken_readorder.language.words import WORD, plain

READ_WORDS = 18
"""How much of a note is compared with the text."""
PHRASE_WORDS = 4
ALIKE = 0.7
"""From this likeness on, two words count as one."""


class Quotation(NamedTuple):
    """Notes by lines: the best that each line offers a note. Likeness is weighted by how rare such a match is."""

    first_word: np.ndarray
    first_word_weighted: np.ndarray
    first_word_exact: np.ndarray
    first_word_lead: np.ndarray
    word_pairs: np.ndarray
    second_word: np.ndarray
    early_words: np.ndarray
    all_words: np.ndarray
    phrase: np.ndarray
    clear_mark: np.ndarray
    bare_mark: np.ndarray


class Opening(NamedTuple):
    mark: Mark | None
    words: list[str]


def read_opening(lines: Sequence[str]) -> Opening:
    """A note's mark and first words, from the texts of its lines."""
    mark, first = opening_mark(lines[0])
    words = WORD.findall(joined(repair(line, 80) for line in (first, *lines[1:9])))
    return Opening(mark, list(filter(None, map(plain, words[: READ_WORDS + 4]))))


class Lemmas:
    """Finds the openings of notes in the main text."""

    def __init__(self, layout: Layout) -> None:
        self._words = words = layout.words
        self._texts = [layout.lines[n].text for n in layout.text[: layout.main]]
        self._firsts = words.first[: layout.main]
        self._profiles = profiles(words.spellings[: words.first[layout.main]])

    @cached_property
    def _references(self) -> dict[str, list[Reference]]:
        return references(self._texts)

    def _marked(self, opening: Opening) -> list[Reference]:
        return self._references.get(opening.mark.label, []) if opening.mark else []

    def search(self, openings: Sequence[Opening]) -> tuple[Quotation, np.ndarray]:
        """The evidence for each line, and the likeness of each note's first words to each word of the text."""
        keys = [key for _, words in openings for key in (words + [""] * READ_WORDS)[:READ_WORDS]]
        likeness = (profiles(keys) @ self._profiles.T).reshape(len(openings), READ_WORDS, -1)
        best = np.maximum.reduceat(likeness, self._firsts, 2)
        length = np.array([len(key) if key[:1] < "\u2e80" else 4 for key in keys]).reshape(-1, READ_WORDS, 1)
        match = np.clip((best - 0.45) / 0.5, 0, 1) ** 2
        weighted = match / np.sqrt(np.maximum(match.sum(2, keepdims=True), 1)) * np.minimum(length / 6, 1)

        exact = np.clip((best[:, 0] - 0.9) / 0.09, 0, 1) * np.minimum(length[:, 0] / 3, 1)
        runner_up = np.sort(best[:, 0])[:, -2:].min(1, keepdims=True)
        pairs = np.maximum.reduceat(np.minimum(likeness[:, :-1], np.roll(likeness[:, 1:], -1, 2)), self._firsts, 2)
        pairs = np.clip((pairs - 0.5) / 0.4, 0, 1) * np.minimum((length[:, :-1] + length[:, 1:]) / 12, 1)

        run, phrase = np.ones_like(likeness[:, 0]), np.zeros_like(likeness[:, 0])
        for n in range(min(PHRASE_WORDS, likeness.shape[2])):
            reach = likeness.shape[2] - n
            run = run[:, :reach] * np.minimum(likeness[:, n, n:] + 0.15, 1)
            phrase[:, :reach] += run * np.minimum((length[:, n] + 1) / 6, 1)

        clear, bare = np.zeros((2, len(openings), len(self._texts)))
        for row, opening in enumerate(openings):
            found = self._marked(opening)
            for reference in found:
                rivals = sum(other.clear == reference.clear for other in found)
                (clear if reference.clear else bare)[row, reference.line] = rivals**-0.5
        evidence = Quotation(
            best[:, 0],
            weighted[:, 0],
            exact / np.maximum(exact.sum(1, keepdims=True), 1),
            3 * np.maximum(best[:, 0] - runner_up, 0) * np.minimum(length[:, 0] / 5, 1),
            pairs.sum(1) / np.sqrt(np.maximum(pairs.sum((1, 2)), 1))[:, None],
            weighted[:, 1],
            weighted[:, 2:5].sum(1),
            weighted[:, 5:].sum(1),
            np.maximum.reduceat(phrase, self._firsts, 1),
            clear,
            bare,
        )
        return evidence, likeness[:, :PHRASE_WORDS].copy()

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
        for skipped in range(min(3, len(opening.words))):
            for start in (n for n, value in enumerate(rows[skipped]) if value > ALIKE - 0.1 * (not skipped)):
                end, letters = start, 0.0
                for row, word in zip(rows[skipped:], opening.words[skipped:], strict=False):
                    if end == len(row) or (end > start and row[end] < ALIKE):
                        break
                    letters += row[end] ** 2 * (len(word) if word[:1] < "\u2e80" else 4)
                    end += 1
                if (score := letters / (1 + skipped / 2)) > max(best, 1.5):
                    best, found = score, (first + start, first + end - 1)
        return found
