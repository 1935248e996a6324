"""Glossed pages whose anchors hold by construction."""

from __future__ import annotations

import gzip
import string
import zlib
from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from kraken_readorder.anchoring.layout import LETTER, letter_widths
from kraken_readorder.page import Anchor, Box, Kind, Line, Page, Passage
from kraken_readorder.training.anchors.examples import Glossed, order_of

STYLES = ("glosses", "beside", "drifting", "footnotes", "inset")
SPACING = 100
MARKS = ("({})", "{})", "[{}]", "{}")
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def read_prose(folder: Path) -> list[list[str]]:
    """The words of each author in the gzipped text files of a folder."""
    files = sorted(folder.glob("*.txt.gz"))
    authors = [line.split() for path in files for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    return [words for words in authors if len(words) > 5000]


class Word(NamedTuple):
    """The nth word of a line, at `text[start:end]`."""

    line: int
    number: int
    start: int
    end: int
    left: float
    right: float


class Scribe:
    """Writes one page in one hand, with its own letter widths, habits and recognition errors."""

    def __init__(self, prose: Sequence[Sequence[str]], rng: Random, chinese: bool) -> None:
        self.rng, self.author = rng, rng.choice(prose)
        self.chinese, self.space = chinese, "" if chinese else " "
        self.errors = rng.choice((0, 0, 0.02, 0.05, 0.1))
        self.letter = SPACING * (0.4 if chinese else rng.uniform(0.15, 0.42))
        self.unevenness = 0.02 if chinese else rng.uniform(0.03, 0.2)
        self.habits = {letter: rng.lognormvariate(0, 0.15) for letter in string.printable}
        self.leading = SPACING * rng.uniform(0.4, 0.8)
        self.capitals, self.closings = rng.choice((0, 0.3, 0.9, 1)), rng.choice((("",), ("", ".", ":"), (".",)))
        self.boxed = rng.random() < 0.15
        self.lines: list[Line] = []
        self.asides: list[Passage] = []
        self.rows: list[list[str]] = []
        self.words: list[Word] = []

    def prose(self, count: int) -> list[str]:
        start = self.rng.randrange(len(self.author) - count)
        words = self.author[start : start + count]
        if self.chinese:
            return [chr(0x4E00 + zlib.crc32(word.lower().strip(".,;:").encode()) % 3000) for word in words]
        return list(words)

    def misread(self, word: str) -> str:
        rng, letters = self.rng, "一二三人大" if self.chinese else string.ascii_lowercase
        slips = (rng.choice(("", rng.choice(letters))) if rng.random() < self.errors else c for c in word)
        return "".join(slips) or word

    def width(self, word: str, size: float) -> float:
        usual = sum(self.habits.get(c, 1) * int(w) for c, w in zip(word, letter_widths(word), strict=True))
        return usual / LETTER * self.letter * size * self.rng.lognormvariate(0, self.unevenness)

    def write(self, words: Sequence[str], x: float, y: float, size: float = 1, main: bool = False) -> Line:
        """Add a line that starts at (x, y)."""
        text, left, boxes = "", x, []
        for number, word in enumerate(words):
            if number:
                text += self.space
                x += self.width(self.space, size) * self.rng.lognormvariate(0, 2 * self.unevenness)
            start, right = len(text), x + self.width(word, size)
            text += self.misread(word)
            boxes.append(Box(start, len(text), _outline(x, right, y, size)))
            if main:
                self.words.append(Word(len(self.lines), number, start, len(text), x, right))
            x = right
        baseline = [(left, y), (x, y + self.rng.gauss(0, 4))]
        line = Line(f"l{len(self.lines)}", text, baseline, _outline(left, x, y, size), boxes=boxes * self.boxed)
        self.lines.append(line)
        return line

    def fill(self, words: list[str], room: float, size: float = 1) -> list[str]:
        """Take from `words` as many as fit, and one at least."""
        taken = [words.pop(0)]
        while words and len(self.space.join([*taken, words[0]])) * self.letter * size * (1 + self.chinese) < room:
            taken.append(words.pop(0))
        return taken

    def anchor(self, word: Word) -> Anchor:
        return Anchor(self.lines[word.line].id, word.start, word.end)

    def level(self, word: Word) -> float:
        return self.lines[word.line].baseline[0][1]

    def block(self, kind: Kind, words: list[str], x: float, y: float, room: float, anchor: Anchor | None) -> float:
        """Add a note in a small hand, and return the height of its last line."""
        ids = []
        while words:
            ids.append(self.write(self.fill(words, room, 0.6), x, y, 0.6).id)
            y += self.leading
        self.asides.append(Passage(kind, tuple(ids), anchor))
        return y - self.leading


def _outline(left: float, right: float, y: float, size: float) -> list[tuple[float, float]]:
    return [(left, y - 45 * size), (right, y - 45 * size), (right, y + 12 * size), (left, y + 12 * size)]


def _marks(rng: Random) -> list[tuple[str, str, bool]]:
    """A series of marks: each as the text has it, as its note has it, and whether it clings to its word."""
    first, form, style = rng.randrange(1, 20), rng.choice(MARKS), rng.random()
    if style < 0.15:
        return [(sign, sign, True) for sign in ("*", "†", "‡", "**", "††", "※", "¶", "***") * 4]
    if style < 0.55:
        numbers = [str(first + n) for n in range(32)]
        raised = rng.random() < 0.5
        return [(n.translate(RAISED) if raised else n, rng.choice((form.format(n), f"{n}.")), True) for n in numbers]
    return [(form.format(letter), form.format(letter), False) for letter in (string.ascii_lowercase * 2)[first:]]


def _main_text(scribe: Scribe, room: float, columns: int, rows: int, notes: int, marked: bool) -> dict[Word, str]:
    """Write the columns, and return the words to be explained, each with its note's mark."""
    rng, words = scribe.rng, scribe.prose(2500)
    scribe.rows = [scribe.fill(words, room * rng.choice((1, 1, 1, 1, 1, rng.random()))) for _ in range(rows * columns)]
    places = [(line, n) for line, row in enumerate(scribe.rows) for n in range(len(row))]
    weights = [min(len(scribe.rows[line][n]), 7) ** 2 for line, n in places]
    chosen = dict(zip(sorted(set(rng.choices(places, weights, k=notes))), _marks(rng), strict=False))
    for line, row in enumerate(scribe.rows):
        written = list(row)
        for (at, n), (mark, _, clings) in chosen.items():
            if at == line and marked and rng.random() > 0.05 + scribe.errors:
                written[n] += mark if clings else f" {mark}"
        scribe.write(written, line // rows * (room * 1.15 + SPACING), line % rows * SPACING, main=True)
    return {w: chosen[w.line, w.number][1] * marked for w in scribe.words if (w.line, w.number) in chosen}


def _note_words(scribe: Scribe, word: Word, mark: str, quoting: float) -> list[str]:
    rng, row = scribe.rng, scribe.rows[word.line]
    words = scribe.prose(rng.choice((1, 2, 4, 8, 12, 20, 30)))
    for _ in range(rng.choice((0, 0, 1, 2))):
        source = rng.choice((row, row, rng.choice(scribe.rows)))
        start, at = rng.randrange(len(source)), rng.randrange(len(words) + 1)
        words[at:at] = source[start : start + rng.choice((1, 1, 2, 3))]
    if rng.random() < quoting:
        lemma = row[word.number : word.number + rng.choice((1, 1, 2, 3, 4))]
        if len(lemma[0]) > 4 and rng.random() < 0.3:
            lemma[0] = lemma[0][: -rng.randint(1, 2)] + rng.choice(("", "us", "o", "em", "."))
        words = scribe.prose(rng.choice((0, 0, 0, 0, 0, 1, 2))) + lemma + words
    if rng.random() < scribe.capitals:
        words[0] = words[0].capitalize()
    words[-1] = words[-1].rstrip(".,;:") + rng.choice(scribe.closings)
    return [mark, *words] if mark else words


def _margin_notes(scribe: Scribe, targets: dict[Word, str], room: float, columns: int, drifting: bool) -> None:
    rng = scribe.rng
    quoting = rng.uniform(0.5, 1) if drifting else rng.choice((0, 0, 0.2, 0.5, 0.9))
    margin, both = rng.uniform(3, 7) * SPACING, rng.random() < 0.5
    edge = max(line.baseline[-1][0] for line in scribe.lines) + rng.uniform(0.3, 1.5) * SPACING
    free, usual_side = [-2.0 * SPACING] * 2, rng.randrange(2)
    offset, scatter = rng.gauss(-0.05, 0.12), rng.uniform(0.05, 0.3)
    wander, careless = rng.choice((2, 4, 9)), rng.choice((0, 0.1, 0.3))
    notes = list(targets.items())
    for n in range(len(notes) - 1):
        if drifting and rng.random() < 0.15:
            notes[n], notes[n + 1] = notes[n + 1], notes[n]
    for word, mark in notes:
        side = int(word.left > room * 1.15) if columns > 1 else rng.randrange(2) if both else usual_side
        astray = rng.gauss(-0.5, rng.choice((1, 3))) if rng.random() < careless else rng.gauss(offset, scatter)
        wanted = scribe.level(word) + SPACING * (rng.gauss(-wander / 2, wander) if drifting else astray)
        y = max(wanted, free[side])
        if not drifting and y > wanted + 2 * SPACING and rng.random() < 0.8:
            continue
        x = edge if side else -margin - 0.6 * SPACING
        free[side] = scribe.block("note", _note_words(scribe, word, mark, quoting), x, y, margin, scribe.anchor(word))
        free[side] += rng.uniform(1, 1.5) * scribe.leading
    if rng.random() < 0.3:  # an owner's remark, far from the text
        y = rng.choice((-rng.uniform(3, 6) * SPACING, max(*free, scribe.level(scribe.words[-1])) + 3 * SPACING))
        scribe.block("note", scribe.prose(rng.randint(1, 6)), rng.uniform(-margin, edge), y, margin, None)


def _footnotes(scribe: Scribe, targets: dict[Word, str], room: float) -> None:
    rng = scribe.rng
    y = max(map(scribe.level, scribe.words)) + rng.uniform(1, 2.5) * SPACING
    if rng.random() < 0.4:  # the rest of the last page's footnote
        y = scribe.block("footnote", scribe.prose(rng.randint(4, 40)), 0, y, room, None) + scribe.leading
    for word, mark in targets.items():
        words = _note_words(scribe, word, mark, 0.1 if mark else 0.95)
        y = scribe.block("footnote", words, 0, y, room, scribe.anchor(word)) + scribe.leading


def _glosses(scribe: Scribe, targets: Sequence[Word]) -> None:
    rng = scribe.rng
    centred, scatter, shift = rng.choice((0, 0, 0.3, 1)), rng.uniform(0.3, 1.2), rng.uniform(-0.2, 1.2)
    rise = -rng.uniform(0.22, 0.3) if rng.random() < 0.05 else rng.uniform(0.25, 0.58)
    size, taken = rng.uniform(0.4, 0.7), (-1, 0.0)
    for word in targets:
        words = scribe.prose(rng.choice((1, 1, 1, 1, 2, 2, 3, 5)))
        x = word.left + rng.gauss(shift, scatter) * scribe.letter
        if rng.random() < centred:
            x = (word.left + word.right - scribe.width(" ".join(words), size)) / 2 + rng.gauss(0, scribe.letter / 2)
        y = scribe.level(word) - SPACING * rng.gauss(rise, 0.05)
        if taken[0] == word.line and x < taken[1]:
            if rise < 0 or rng.random() < 0.5:
                continue
            y = scribe.level(word) - SPACING * min(rise + 0.25, 0.8)
        line = scribe.write(words, x, y, size)
        taken = word.line, line.baseline[-1][0]
        scribe.asides.append(Passage("gloss", (line.id,), scribe.anchor(word)))


def _inset_commentary(scribe: Scribe, room: float, rows: int) -> None:
    """Text and commentary by turns, the commentary in two small rows within the line, or in a block of its own."""
    rng, x, y = scribe.rng, 0.0, 0.0
    while y < rows * SPACING:
        words = scribe.prose(rng.randint(3, 25))
        while words:
            if x > 0.85 * room:
                x, y = 0, y + SPACING
            x = scribe.write(scribe.fill(words, room - x), x, y, main=True).baseline[-1][0] + 0.2 * SPACING
        words, anchor, ids = scribe.prose(rng.randint(4, 50)), scribe.anchor(scribe.words[-1]), []
        if not scribe.chinese:
            x, y = 0, scribe.block("commentary", words, 0, y + SPACING, room, anchor) + 1.2 * SPACING
            continue
        while len(words) > 1:
            if x > 0.9 * room:
                x, y = 0, y + SPACING
            upper = scribe.fill(words[: len(words) // 2], room - x)
            for row, rise in ((upper, 0.22), (words[len(upper) : 2 * len(upper)], -0.22)):
                ids.append(scribe.write(row, x, y - rise * SPACING).id)
            words, x = words[2 * len(upper) :], scribe.lines[-1].baseline[-1][0] + 0.2 * SPACING
        scribe.asides.append(Passage("commentary", tuple(ids), anchor))


def glossed_page(prose: Sequence[Sequence[str]], style: str, seed: int) -> Glossed:
    """A page in one of the `STYLES`."""
    rng = Random(f"{style} {seed}")
    scribe = Scribe(prose, rng, chinese=rng.random() < (0.6 if style == "inset" else 0.08))
    columns, rows = rng.choice((1, 1, 1, 2)), rng.randint(10, 36)
    room = rng.uniform(28, 80 if columns == 1 else 45) * scribe.letter
    if style == "inset":
        _inset_commentary(scribe, room, rows // 2)
    elif style == "glosses":
        count = round(rows * rng.choice((0.1, 0.5, 1, 2)))
        _main_text(scribe, room, columns, rows, 0, marked=False)
        weights = [min(word.end - word.start, 7) ** 1.5 for word in scribe.words]
        _glosses(scribe, sorted(set(rng.choices(scribe.words, weights, k=count))))
    else:
        marked = rng.random() < (0.75 if style == "footnotes" else 0.2)
        targets = _main_text(scribe, room, columns, rows, rng.choice((1, 2, 4, 6, 9, 14)), marked)
        if style == "footnotes":
            _footnotes(scribe, targets, room * columns)
        else:
            _margin_notes(scribe, targets, room, columns, style == "drifting")
    main = list(dict.fromkeys(scribe.lines[word.line].id for word in scribe.words))
    return Glossed(Page(scribe.lines), order_of(main, scribe.asides))
