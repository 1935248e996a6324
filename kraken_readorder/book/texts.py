"""Follow each text from page to page, in one pass and in flat memory.

Every stream of a page is scored against the texts of the last pages, as log odds that the two are one text, and the
best assignment is taken. Whether anything is missing between them is judged apart from that.
"""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from kraken_readorder.book.catchwords import with_catchwords_apart
from kraken_readorder.book.comparing import in_one_folder, language_odds, layout_odds, runs_on
from kraken_readorder.book.habits import Habits
from kraken_readorder.book.leaves import Catchword, NumberCheck, Numbering, catchwords
from kraken_readorder.book.pages import BookPage, Join
from kraken_readorder.book.pairing import best_pairs, pair_confidence
from kraken_readorder.book.strands import Strand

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
OTHER_WORK = -4.0
DECIDED = 30.0


@dataclass
class _Thread:
    """Streams that are one text. It takes the name of its `elder` if that never comes back."""

    last_page: int
    elder: _Thread | None = None
    name: str | None = None


@dataclass
class _Text:
    """A text that may go on. `written_page` counts only pages that have text."""

    thread: _Thread
    last: Strand
    letters: np.ndarray
    catchwords: list[Catchword]
    written_page: int
    interrupted: bool = False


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
        runs_on=runs_on(before, after),
        confidence=confidence,
    )


class _Follower:
    def __init__(self) -> None:
        self.open: list[_Text] = []
        self.threads: dict[int, dict[int, _Thread]] = {}
        """By page and stream, for the pages whose texts are not named yet."""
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
            + OTHER_FOLDER * (not in_one_folder(last, strand))
            + OTHER_KIND_OF_NOTE * (strand.role == "note" and last.last.kind != strand.first.kind)
            + CAUGHT * any(word.announces(strand.head) for word in text.catchwords)
            + DECIDED * bool(page.continues and not passed and strand.role == "main")
            + math.log(0.9 * math.exp(junction) + 0.1)
            + language_odds(text.letters, strand.letters)
            + layout_odds(last.looks, strand.looks, mirrored)
            - min(abs(math.log((len(last.texts) + 2) / (len(strand.texts) + 2))), 2) / 2
        )

    def _gap(self, page: BookPage, pairs: list[tuple[_Text, Strand]], numbers: NumberCheck) -> str | None:
        """Why a leaf seems to be missing before this page, if it does."""
        main = [(text, strand) for text, strand in pairs if strand.role == "main" and not text.interrupted]
        if page.continues or not main:
            return None
        odds, reasons = NOTHING_MISSING + numbers.complete, [numbers.reason]
        odds += sum(self.habits.log_odds(text.last, strand) for text, strand in main)
        latest = max(self.open, key=lambda text: text.last.page)
        awaited = {word for text in (latest, *(text for text, _ in main)) for word in text.catchwords}
        lines = page.first_lines() if awaited else []
        if any(word.announces(line) for word in awaited for line in lines):
            odds += CAUGHT
        elif missed := [word.text for text, _ in main for word in text.catchwords if word.certain]:
            odds += UNCAUGHT * min(len(missed[0]) + 1, 5) / 5
            reasons.append(f"it does not start with the catchword “{missed[0]}”")
        return None if odds > 0 else ", and ".join(filter(None, reasons)) or "its text does not follow on"

    def _note_sides(self, before: Strand, after: Strand) -> None:
        if before.looks and after.looks and (after.page - before.page) % 2 and abs(before.looks.x - 0.5) > 0.12:
            changed = (before.looks.x > 0.5) != (after.looks.x > 0.5)
            self.mirrored, self.unmirrored = 0.9 * self.mirrored + changed, 0.9 * self.unmirrored + (not changed)

    def _elder(self, strand: Strand, numbers: NumberCheck) -> _Thread | None:
        """A main text that broke off on the last page. A title page, verse or an index does not start a new one."""
        ended = [
            text
            for text in self.open
            if text.last.role == strand.role == "main"
            and text.written_page == self.written_pages - 1
            and in_one_folder(text.last, strand)
            and language_odds(text.letters, strand.letters) + numbers.same_work > OTHER_WORK
        ]
        return max(ended, key=lambda text: len(text.last.texts)).thread if ended else None

    def name_texts(self, page: BookPage) -> BookPage:
        """Call it for each page in turn, once the next few have been followed."""
        for n, thread in sorted(self.threads.pop(page.number, {}).items()):
            elder, role = thread.elder, page.order.streams[n].role
            if not thread.name and elder and elder.last_page < page.number:
                thread.name, elder.last_page = elder.name, page.number
            if not thread.name:
                self.named[role] += 1
                thread.name = f"{role}{self.named[role]}"
            page.texts[n], thread.elder = thread.name, None
        return page

    def follow(self, page: BookPage) -> list[Join]:
        """The page's joins to earlier pages."""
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
        scores += numbers.same_work
        chosen = best_pairs(scores)
        page.gap = self._gap(page, [(self.open[column], strands[row]) for row, column in chosen], numbers)
        if page.gap:
            self.interrupt()

        joins, threads, words = [], {}, catchwords(page)
        for row, column in chosen:
            text, after, before = self.open[column], strands[row], self.open[column].last
            if not text.interrupted:
                confidence = None if page.continues else pair_confidence(scores, row, column, chosen)
                joins.append(_join(before, after, confidence))
                self._note_sides(before, after)
            letters = after.letters + (text.letters if text.letters.sum() < 3000 else text.letters // 2)
            self.open[column] = _Text(text.thread, after, letters, words, self.written_pages)
            threads[after.stream], text.thread.last_page = text.thread, page.number
        taken = {row for row, _ in chosen}
        for strand in (strand for row, strand in enumerate(strands) if row not in taken):
            thread = threads[strand.stream] = _Thread(page.number, self._elder(strand, numbers))
            self.open.append(_Text(thread, strand, strand.letters, words, self.written_pages))
        self.threads[page.number] = {n: threads.get(n) or _Thread(page.number) for n in followed}
        self.open = [text for text in self.open if self.written_pages - text.written_page < REACH]
        return joins


def follow_texts(pages: Iterable[BookPage | None]) -> Iterator[BookPage]:
    """The pages of a book, with their texts and joins filled in. None stands for a page that could not be read."""
    follower = _Follower()
    held: deque[BookPage] = deque()
    for number, page in enumerate(with_catchwords_apart(pages), 1):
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
            yield follower.name_texts(held.popleft())
    yield from map(follower.name_texts, held)
