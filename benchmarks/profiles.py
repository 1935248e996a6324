#!/usr/bin/env python3
"""What ten corrected pages of a book that the shipped model has not seen gain on its other pages.

python benchmarks/profiles.py DATA --view bare --sources 'front-justice|ligorio'
"""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from time import process_time

from pages import Case, choose_cases, links, parser_for

from kraken_readorder import Order, Orderer, Settings, Step, Stream
from kraken_readorder.evaluation import order_blind
from kraken_readorder.profile import complete_profile, save_profile
from kraken_readorder.training.adapt import adapt
from kraken_readorder.training.collection import Collection
from kraken_readorder.training.corpus import Labelled


def truth(labelled: Labelled) -> Order:
    """The corpus's chains as streams. Lines that may stand anywhere are furniture, and other loose ones notes."""
    chains = [list(chain.lines) for chain in labelled.chains]
    chained = {line for chain in chains for line in chain}
    chains += [[line.id] for line in labelled.page.lines if line.id not in chained]
    roles = {"main": "main", "aside": "note", "free": "furniture"}
    return Order(tuple(Stream(roles[labelled.row["lines"][int(c[0])]["role"]], tuple(map(Step, c))) for c in chains))


def missed(settings: Settings, cases: Sequence[Case]) -> int:
    order = Orderer(settings).order
    orders = ((case.labelled, order_blind(partial(order, context=case.context), case.labelled.page)) for case in cases)
    return sum(not right for pair in orders for _, right in links(*pair))


def main() -> None:
    cases = sorted(choose_cases(parser_for(__doc__).parse_args()), key=lambda case: case.key[:2])
    for (view, source), group in groupby(cases, lambda case: case.key[:2]):
        book, collection, start = list(group), Collection(Orderer(), True), process_time()
        chosen = {n * len(book) // 10 for n in range(10)}
        for n in sorted(chosen):
            collection.corrected.offer((book[n].labelled.page, truth(book[n].labelled)))
        learned = adapt(Settings(), complete_profile(None), collection, lambda line: print("   ", line))
        seconds, others = process_time() - start, [case for n, case in enumerate(book) if n not in chosen]
        with tempfile.TemporaryDirectory() as scratch:
            save_profile(learned, path := Path(scratch) / "profile.npz")
            before, after = (missed(Settings(profile=profile), others) for profile in (None, path))
        print(f"{view} {source}, {len(others)} other pages: {before} -> {after} wrong; trained in {seconds:.0f} s")


if __name__ == "__main__":
    main()
