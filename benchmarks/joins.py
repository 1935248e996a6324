#!/usr/bin/env python3
"""Measure the joins between pages, on generated books and on real pages.

    python benchmarks/joins.py DATA [--books 40] [--first-seed 1000] [--reorder]

A page is right if its main texts and its footnotes are joined to just the streams that they continue. The streams are
the true ones, unless --reorder has them found. Seeds below 1000 were used in development.
The real pages are the true main texts of the `check` sources. No one has said which of them follow each other.
"""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random

from kraken_readorder import Line, Order, Orderer, Page, Passage, Settings, Step, Stream
from kraken_readorder.book.pages import BookPage
from kraken_readorder.book.texts import follow_texts
from kraken_readorder.training.anchors.examples import order_of
from kraken_readorder.training.anchors.generate import read_prose
from kraken_readorder.training.corpus import read_corpus

KINDS = ("two texts", "facing translation", "footnotes", "missing leaves", "separate works")
PAGES, WIDTH, HEIGHT = 24, 2000, 3000
Joins = set[tuple[str, str]]
"""Pairs of a stream's last line and the first line of its continuation."""


class Text:
    """An author's words, handed out line by line in one size of type."""

    def __init__(self, words: list[str], rng: Random, errors: float, size: float | None = None) -> None:
        start = rng.randrange(len(words) - 20_000)
        self.words, self.rng, self.errors = (words[start : start + 20_000] * 3)[::-1], rng, errors
        self.size, self.leading = size or rng.uniform(18, 32), rng.uniform(2.2, 3.2)
        self.last_line: str | None = None

    def line(self, room: float, closing: bool = False) -> str:
        text = self.words.pop()
        while len(text) + len(self.words[-1]) < room / self.size:
            if text.endswith(".") and (closing or self.rng.random() < 0.15):
                break
            text += " " + self.words.pop()
        else:
            if len(self.words[-1]) > 6 and self.words[-1][:6].isalpha() and self.rng.random() < 0.4:
                text, self.words[-1] = f"{text} {self.words[-1][:3]}-", self.words[-1][3:]
        return "".join(self.rng.choice("aceilnrtu") if self.rng.random() < self.errors else c for c in text)


@dataclass
class Sheet:
    number: int
    lines: list[Line] = field(default_factory=list)
    streams: list[Stream] = field(default_factory=list)
    joins: Joins = field(default_factory=set)

    def write(self, text: str, x: float, y: float, size: float) -> str:
        end, name = x + len(text) * size, f"p{self.number}l{len(self.lines)}"
        outline = [(x, y - 1.6 * size), (end, y - 1.6 * size), (end, y + size / 2), (x, y + size / 2)]
        self.lines.append(Line(name, text, [(x, y), (end, y)], outline))
        return name

    def add(self, role: str, *passages: Passage) -> None:
        self.streams.append(Stream(role, tuple(Step(line) for p in passages for line in p.lines), passages))

    def block(self, text: Text, x: float, room: float, top: float, bottom: float) -> None:
        ys = range(int(top), int(bottom), int(text.size * text.leading))
        lines = [self.write(text.line(room), x, y, text.size) for y in ys]
        self.add("main", Passage("paragraph", tuple(lines)))
        if text.last_line:
            self.joins.add((text.last_line, lines[0]))
        text.last_line = lines[-1]

    def footnotes(self, text: Text, rng: Random) -> None:
        passages, y = [], 2200
        for mark in [""] * bool(text.last_line) + [f"{n + 1}) " for n in range(rng.choice((0, 1, 2, 3)))]:
            rows = [text.line(1500) for _ in range(rng.randint(0, 2))] + [text.line(1500, closing=True)]
            rows[0] = mark + rows[0][:1].upper() + rows[0][1:] if mark else rows[0]
            rows[-1] = rows[-1].rstrip(".,;-") + "."
            lines = [self.write(row, 250, y + 42 * n, text.size) for n, row in enumerate(rows)]
            passages.append(Passage("footnote", tuple(lines)))
            y += 42 * len(rows)
        if text.last_line:
            self.joins.add((text.last_line, passages[0].lines[0]))
        text.last_line = None
        if rng.random() < 0.4:
            lines = [
                self.write(mark + text.line(1400), 250, y + 42 * n, text.size) for n, mark in enumerate(("4) ", ""))
            ]
            passages.append(Passage("footnote", tuple(lines)))
            text.last_line = lines[-1]
        if passages:
            self.add("note", *passages)


def make_book(kind: str, seed: int, prose: list[list[str]]) -> Iterator[Sheet]:
    """Books have page numbers, catchwords, both or neither. One that lacks leaves has at least one of the two."""
    rng = Random(f"{kind} {seed}")
    errors, numbered, caught = rng.choice((0, 0, 0.02, 0.05)), rng.random() < 0.6, rng.random() < 0.4
    numbered |= kind == "missing leaves" and not caught
    latin = [words for words in prose if "the" not in words[:2000]]
    english = [words for words in prose if "the" in words[:2000]]
    size = rng.uniform(18, 28) if rng.random() < 0.5 else None
    first = Text(rng.choice(latin if kind == "facing translation" else prose), rng, errors, size)
    second = Text(rng.choice(english if kind == "facing translation" else prose), rng, errors, size)
    second.leading = first.leading if size else second.leading
    notes = Text(rng.choice(prose), rng, errors, 16)
    stacked, mirrored, number = rng.random() < 0.3, rng.random() < 0.4, rng.randrange(1, 300)
    for index in range(PAGES):
        sheet, caught_text, shift = Sheet(index), first, rng.gauss(0, 25)
        if kind == "missing leaves" and index and rng.random() < 0.15:
            number, first.last_line = number + 2, None
            del first.words[-500:]
        if kind == "separate works" and index and rng.random() < 0.25:
            first = caught_text = Text(rng.choice(prose), rng, errors)
            number = 1
        if kind == "two texts" and stacked:
            cut = rng.uniform(1000, 2000)
            sheet.block(first, 250 + shift, 1500, 300, cut)
            sheet.block(second, 250 + shift, 1500, cut + 150, 2700)
        elif kind == "two texts":
            for text, x in zip(
                (second, first) if mirrored and index % 2 else (first, second), (150, 1050), strict=True
            ):
                sheet.block(text, x + shift, 800, 300, 2700)
        elif kind == "facing translation":
            caught_text = second if index % 2 else first
            sheet.block(caught_text, 250 + shift, 1500, 300, rng.uniform(2200, 2700))
        else:
            sheet.block(first, 250 + shift, 1500, 300, 2100 if kind == "footnotes" else 2700)
        if kind == "footnotes":
            sheet.footnotes(notes, rng)
        if numbered:
            misread = rng.random() < 2 * errors
            line = sheet.write(str(rng.randrange(300) if misread else number), 1700, 150, 24)
            sheet.add("furniture", Passage("page-number", (line,)))
        if caught:
            sheet.add("furniture", Passage("catchword", (sheet.write(caught_text.words[-1], 1550, 2870, 22),)))
        number += 1
        yield sheet


def found_joins(page: BookPage) -> Joins:
    streams = page.order.streams
    joins = page.joins_back.items()
    return {(join.last_line, streams[n].lines[0]) for n, join in joins if streams[n].role == "main" or join.runs_on}


def real_pairs(corpus: Path) -> dict[str, list[bool]]:
    """Whether each pair is joined."""
    sources = defaultdict(list)
    for labelled in read_corpus(corpus):
        lines = [line for chain in labelled.chains for line in chain.lines if labelled.is_main(line)]
        if (
            labelled.row.get("split") == "check"
            and not labelled.source.startswith(("seg-", "made-"))
            and len(lines) > 4
        ):
            sources[labelled.source].append((labelled.page, order_of(lines, [])))
    rng, books = Random(0), list(sources.values())
    pairs = {
        "next to each other in one source": [pair for book in books for pair in pairwise(book)],
        "drawn from two sources": [tuple(map(rng.choice, rng.sample(books, 2))) for _ in range(1000)],
    }
    return {
        name: [any(page.joins_back for page in follow_texts(BookPage("", *page) for page in pair)) for pair in own]
        for name, own in pairs.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--books", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--reorder", action="store_true")
    args = parser.parse_args()
    prose = [words for words in read_prose(args.data / "text") if len(words) > 21_000]
    orderer = Orderer(Settings(method="layout"))
    print("| books | page joins | right, % |\n|---|---|---|")
    everything = []
    for kind in KINDS:
        right = []
        for seed in range(args.first_seed, args.first_seed + args.books):
            sheets = list(make_book(kind, seed, prose))
            pages = [Page(sheet.lines, width=WIDTH, height=HEIGHT) for sheet in sheets]
            orders = map(orderer.order, pages) if args.reorder else (Order(tuple(s.streams)) for s in sheets)
            book = follow_texts(BookPage("", page, order) for page, order in zip(pages, orders, strict=True))
            right += [found_joins(page) == sheet.joins for page, sheet in zip(book, sheets, strict=True)][1:]
        everything += right
        print(f"| {kind} | {len(right)} | {100 * sum(right) / len(right):.1f} |")
    print(f"| all | {len(everything)} | {100 * sum(everything) / len(everything):.1f} |")
    if not args.reorder:
        print("\n| real pages | pairs | joined, % |\n|---|---|---|")
        for name, joined in real_pairs(args.data / "corpus").items():
            print(f"| {name} | {len(joined)} | {100 * sum(joined) / len(joined):.1f} |")


if __name__ == "__main__":
    main()
