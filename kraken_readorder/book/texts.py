"""Follow each text from page to page, in one pass and in flat memory.

Every stream of a page is scored against the texts of the last pages, as log odds that the two are one text, and the
best assignment is taken. Whether anything is missing between them is judged apart from that.
"""

from __future__ import annotations

import math
import posixpath
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from kraken_readorder.book.habits import Habits, ending, start
from kraken_readorder.book.leaves import Catchword, Numbering, catchwords, openings
from kraken_readorder.book.pages import BookPage, Join
from kraken_readorder.book.strands import Looks, Strand

REACH = 4
"""How many written pages a text can rest before it counts as ended. So many pages are held at a time."""
MOST_STRANDS = 40
"""Of a page with more streams than this, such as a newspaper's, only the longest are followed."""

# Log odds.
SAME_TEXT = 3.5
PER_PAGE_PASSED = -1.5
OTHER_FOLDER = -5.0
OTHER_KIND_OF_NOTE = -3.5
CAUGHT, UNCAUGHT = 6.0, -6.0
NOTHING_MISSING = 4.0
DECIDED = 30.0


@dataclass
class _Text:
    """A text that may go on. `written_page` counts only pages that have text."""

    name: str
    last: Strand
    letters: np.ndarray
    catchwords: list[Catchword]
    written_page: int
    interrupted: bool = False


def _language(these: np.ndarray, those: np.ndarray) -> float:
    """Two samples of one language have a cosine near 1, whatever their size, once chance is taken out of it."""
    sizes = [counts @ (counts - 1) for counts in (these, those)]
    if min(sizes) <= 0:
        return 0.0
    cosine = these @ those / math.sqrt(sizes[0] * sizes[1])
    return min(max(45 * (cosine - 0.9), -12), 2.5) * min(min(sizes) / 1500, 1) ** 0.5


def _likeness(these: Looks | None, those: Looks | None, mirrored: float) -> float:
    """`mirrored` is the probability that the layout is mirrored from one of these pages to the other."""
    if not these or not those:
        return 0.0

    def near(difference: float, usual: float, most: float) -> float:
        return -min((difference / usual) ** 2 / 2, most)

    same, opposite = (math.exp(near(these.x - x, 0.12, 4)) for x in (those.x, 1 - those.x))
    return (
        math.log(2 * (mirrored * opposite + (1 - mirrored) * same) + 0.2)
        + near(these.y - those.y, 0.25, 1.5)
        + near(these.characters - those.characters, 0.15, 2)
        + near(these.leading - those.leading, 0.1, 2.5)
        + near(these.spacing - those.spacing, 0.08, 2.5)
    )


def _runs_on(before: Strand, after: Strand) -> bool:
    """Whether the later stream starts inside the earlier one's last passage."""
    kinds = {before.last.kind, after.first.kind}
    if after.opens_a_note or "caption" in kinds or (before.role == "main" and len(kinds) > 1):
        return False
    end, small = ending(before.tail), start(after.head) == "small"
    if after.first.kind in ("paragraph", "commentary"):
        return end == "broken" or small or not before.ends_short
    if "footnote" in kinds:
        return end != "closed" or small or after.first.anchor is None
    return end == "broken" or (end == "open" and small and after.first.anchor is None)


def _join(before: Strand, after: Strand, confidence: float | None) -> Join:
    return Join(
        page=before.page,
        stream=before.stream,
        next_page=after.page,
        next_stream=after.stream,
        page_name=before.page_name,
        last_passage=len(before.passages) - 1,
        last_line=before.last.lines[-1],
        last_text=before.tail,
        first_text=after.head,
        runs_on=_runs_on(before, after),
        confidence=confidence,
    )


def _assignment(scores: np.ndarray) -> list[tuple[int, int]]:
    """The rows and columns of the best pairing, without pairs that score nothing."""
    good = scores > 0
    if good.sum(0).max(initial=0) <= 1 and good.sum(1).max(initial=0) <= 1:
        rows, columns = np.nonzero(good)
    else:
        from scipy.optimize import linear_sum_assignment

        rows, columns = linear_sum_assignment(scores * good, maximize=True)
    return [(row, column) for row, column in zip(rows.tolist(), columns.tolist(), strict=True) if good[row, column]]


class _Follower:
    def __init__(self) -> None:
        self.open: list[_Text] = []
        self.named: Counter[str] = Counter()
        self.habits, self.numbering = Habits(), Numbering()
        self.written_pages = 0
        self.mirrored, self.unmirrored = 0.3, 0.7
        """How often texts have changed sides from one page to the next, and how often they have not."""

    def interrupt(self) -> None:
        for text in self.open:
            text.interrupted = True

    def _score(self, text: _Text, strand: Strand, page: BookPage) -> float:
        last, passed = text.last, self.written_pages - text.written_page - 1
        if last.role != strand.role:
            return -DECIDED
        turned = (strand.page - last.page) % 2
        mirrored = turned * self.mirrored / (self.mirrored + self.unmirrored)
        junction = 0.0 if text.interrupted else self.habits.log_odds(last, strand)
        return (
            SAME_TEXT
            + PER_PAGE_PASSED * passed
            + OTHER_FOLDER * (posixpath.dirname(last.page_name) != posixpath.dirname(strand.page_name))
            + OTHER_KIND_OF_NOTE * (strand.role == "note" and last.last.kind != strand.first.kind)
            + CAUGHT * any(word.announces(strand.head) for word in text.catchwords)
            + DECIDED * bool(page.continues and not passed and strand.role == "main")
            + math.log(0.9 * math.exp(junction) + 0.1)
            + _language(text.letters, strand.letters)
            + _likeness(last.looks, strand.looks, mirrored)
            - min(abs(math.log((len(last.texts) + 2) / (len(strand.texts) + 2))), 2) / 2
        )

    def _gap(self, page: BookPage, pairs: list[tuple[_Text, Strand]], numbers: tuple[float, str | None]) -> str | None:
        """Why a leaf seems to be missing before this page, if it does."""
        main = [(text, strand) for text, strand in pairs if strand.role == "main" and not text.interrupted]
        if page.continues or not main:
            return None
        odds, reasons = NOTHING_MISSING + numbers[0], [numbers[1]]
        odds += sum(self.habits.log_odds(text.last, strand) for text, strand in main)
        latest = max(self.open, key=lambda text: text.last.page)
        awaited = {word for text in (latest, *(text for text, _ in main)) for word in text.catchwords}
        lines = openings(page) if awaited else []
        if any(word.announces(line) for word in awaited for line in lines):
            odds += CAUGHT
        elif missed := [word.text for text, _ in main for word in text.catchwords if word.certain]:
            odds += UNCAUGHT
            reasons.append(f"it does not start with the catchword “{missed[0]}”")
        return None if odds > 0 else ", and ".join(filter(None, reasons)) or "its text does not follow on"

    def _note_sides(self, before: Strand, after: Strand) -> None:
        if before.looks and after.looks and (after.page - before.page) % 2 and abs(before.looks.x - 0.5) > 0.12:
            changed = (before.looks.x > 0.5) != (after.looks.x > 0.5)
            self.mirrored, self.unmirrored = 0.9 * self.mirrored + changed, 0.9 * self.unmirrored + (not changed)

    def follow(self, page: BookPage) -> list[Join]:
        """Name the page's texts, and return its joins to earlier pages."""
        streams = page.order.streams
        followed = [n for n, stream in enumerate(streams) if stream.role in ("main", "note") and stream.steps]
        strands = [Strand.of(page, n) for n in sorted(followed, key=lambda n: -len(streams[n].steps))[:MOST_STRANDS]]
        numbers = self.numbering.check(page)
        if page.continues is False:
            self.open = []
        if not strands:
            return []
        self.written_pages += 1
        for strand in strands:
            self.habits.learn(strand)
        scores = np.array([[self._score(text, strand, page) for text in self.open] for strand in strands])
        scores += min(numbers[0], 4) / (2 if numbers[0] > 0 else 6)
        chosen = _assignment(scores)
        page.gap = self._gap(page, [(self.open[column], strands[row]) for row, column in chosen], numbers)
        if page.gap:
            self.interrupt()

        joins, words = [], catchwords(page)
        for row, column in chosen:
            text, after, before = self.open[column], strands[row], self.open[column].last
            if not text.interrupted:
                confidence = None if page.continues else _confidence(scores, row, column, chosen)
                joins.append(_join(before, after, confidence))
                self._note_sides(before, after)
            letters = after.letters + (text.letters if text.letters.sum() < 3000 else text.letters // 2)
            self.open[column] = _Text(text.name, after, letters, words, self.written_pages)
            page.texts[after.stream] = text.name
        for n in followed:
            if n not in page.texts:
                self.named[streams[n].role] += 1
                page.texts[n] = f"{streams[n].role}{self.named[streams[n].role]}"
        taken = {row for row, _ in chosen}
        new = (strand for row, strand in enumerate(strands) if row not in taken)
        self.open += [_Text(page.texts[s.stream], s, s.letters, words, self.written_pages) for s in new]
        self.open = [text for text in self.open if self.written_pages - text.written_page < REACH]
        return joins


def _confidence(scores: np.ndarray, row: int, column: int, chosen: list[tuple[int, int]]) -> float:
    """Of a pair, against leaving it apart and against each exchange with another stream or text."""
    gains, partner = np.maximum(scores, 0), dict(chosen)
    rivals = [0.0, *(scores[row, other] for other in range(scores.shape[1]) if other not in partner.values())]
    for other in range(len(scores)):
        if other != row:
            theirs = partner.get(other)
            rivals.append(scores[other, column] + (0 if theirs is None else gains[row, theirs] - gains[other, theirs]))
    return round(float(1 / (1 + np.exp(np.minimum(np.array(rivals) - scores[row, column], 30)).sum())), 3)


def follow_texts(pages: Iterable[BookPage | None]) -> Iterator[BookPage]:
    """The pages of a book, with their texts and joins filled in. None stands for a page that could not be read."""
    follower = _Follower()
    held: deque[BookPage] = deque()
    for number, page in enumerate(pages, 1):
        if page is None:
            follower.interrupt()
            continue
        page.number = number
        for join in follower.follow(page):
            page.joins_back[join.next_stream] = join
            for earlier in held:
                if earlier.number == join.page:
                    earlier.joins_on[join.stream] = join
        held.append(page)
        if len(held) > REACH:
            yield held.popleft()
    yield from held
