"""Keep what each text annotation covers. eScriptorium stores only its ends, and takes the rest from the line order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise

from kraken_readorder.page import Pins

Ends = tuple[int, int]
"""The keys of an annotation's first and last line."""


class Extents:
    """The annotations that run over several lines, in a page's present sequence of lines."""

    def __init__(self, annotations: Iterable[Ends], sequence: Sequence[int]) -> None:
        self._sequence = list(sequence)
        place = {pk: index for index, pk in enumerate(sequence)}
        spans = {(place[first], place[last]) for first, last in annotations if first in place and last in place}
        self._spans = sorted((first, last) for first, last in spans if first != last)

    def pins(self) -> Pins:
        """The links that hold each annotation's lines together and in order."""
        links = (link for first, last in self._spans for link in pairwise(self._sequence[first : last + 1]))
        return {str(line): str(following) for line, following in links}

    def objection(self, sequence: Iterable[int]) -> str | None:
        """Why the lines cannot take this sequence. Lines are numbered as the editor shows them now."""
        place = {pk: index for index, pk in enumerate(sequence)}
        for first, last in self._spans:
            places = (place[pk] for pk in self._sequence[min(first, last) : max(first, last) + 1])
            if all(following == index + 1 for index, following in pairwise(places)):
                continue
            if first > last:
                return f"an annotation starts on line {first + 1} and ends before that, on line {last + 1}: mend it"
            return f"the annotation from line {first + 1} to line {last + 1} would cover other text"
        return None
