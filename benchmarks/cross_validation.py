#!/usr/bin/env python3
"""Order each `train` source with the one peer that has not seen it. Settings are chosen on this, never on `check`.

    python benchmarks/cross_validation.py DATA --work build-stages

The word associations leave out the same fold; they are kept in the build's work folder, and made if it lacks them.
The small pruner and the weights that join the cheap text models have seen all folds.
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from pages import choose_cases, import_bench, parser_for

from kraken_readorder import Settings
from kraken_readorder.ordering.engine import Engine
from kraken_readorder.ordering.ensemble import unstacked
from kraken_readorder.profile import complete_profile
from kraken_readorder.training.books import original_source
from kraken_readorder.training.build import Build, Recipe


def main() -> None:
    parser = parser_for(__doc__, sources="(?!made-).*")
    parser.add_argument("--work", required=True, type=Path, help="the build's work folder")
    parser.add_argument("--method", default="semantic", choices=["semantic", "layout"], help="default: %(default)s")
    parser.set_defaults(split="train")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    bench, build, shipped = (
        import_bench(options.data),
        Build(options.data, options.work, Recipe()),
        complete_profile(None),
    )
    fold_of = {book.language: book.fold for book in build.books}
    cases, scores, asked = choose_cases(options), [], 0
    for fold, peer in enumerate(unstacked(shipped.peers)):
        profile = replace(shipped, layout={**shipped.layout, **peer}, peers={}, associations=build.associations(fold))
        engine = Engine(Settings(method=options.method), profile)
        for view, labelled, context in cases:
            if fold_of.get(original_source(labelled)) == fold:
                order = engine.order(labelled.page, context=context).order
                streams = [list(map(int, stream.lines)) for stream in order.streams]
                scores.append((view, labelled.source, bench.score(labelled.row, streams)))
                asked += bool(order.model)
    bench.show(bench.summarise(scores))
    print(f"The pretrained model was asked on {asked} of {len(scores)} pages.")


if __name__ == "__main__":
    main()
