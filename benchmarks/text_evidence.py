#!/usr/bin/env python3
"""What each source of text evidence adds, and what it costs.

    python benchmarks/text_evidence.py DATA --view bare

A source is taken away by setting its measures to 0, with no new training. "Pairs" is how often the text alone prefers
two true links to the same four lines crossed over.
"""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace
from random import Random
from statistics import mean
from time import process_time

import numpy as np
from pages import choose_cases, links, parser_for

from kraken_readorder import Settings
from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.ordering.engine import Engine
from kraken_readorder.profile import Profile, complete_profile
from kraken_readorder.training.calibrate import cheap_measures, crossed_pairs
from kraken_readorder.training.mixture import Lesson


def without(profile: Profile, source: str) -> Profile:
    measured = CheapScorer(["a"], [], profile.text_model).measure(np.zeros(1, int), np.zeros(1, int))
    kept = np.concatenate([np.full(part.shape[1], name != source) for name, part in measured.items()])
    weights = {"hidden": profile.cheap["hidden"] * kept[:, None], "direct": profile.cheap["direct"] * kept}
    return replace(profile, cheap={**profile.cheap, **weights})


def main() -> None:
    cases, shipped = choose_cases(parser_for(__doc__).parse_args()), complete_profile(None)
    variants = {
        "default": (Settings(), shipped, True, False),
        "no pretrained model": (Settings(), shipped, True, True),
        "and no context": (Settings(), shipped, False, True),
        **{
            f"and no {name}": (Settings(), without(shipped, name), True, True)
            for name in ("ngrams", "associations", "wording")
        },
        "layout": (Settings(method="layout"), shipped, False, True),
    }
    print("| variant | links | wrong links | pairs | pages that asked the pretrained model | CPU ms a page |")
    for name, (settings, profile, in_context, quick) in variants.items():
        engine, rights, lessons, asked, start = (
            Engine(settings, profile),
            defaultdict(list),
            defaultdict(list),
            0,
            process_time(),
        )
        for case in cases:
            context = case.context if in_context else []
            order = engine.order(case.labelled.page, context=context, quick=quick).order
            rights[case.key[:2]] += [right for _, right in links(case.labelled, order)]
            lessons[case.labelled.source].append(Lesson(case.labelled, [text for page in context for text in page]))
            asked += bool(order.model)
        milliseconds, pairs = 1000 * (process_time() - start) / len(cases), "-"
        if settings.method == "semantic" and quick:
            groups = (cheap_measures(some[::3], profile.text_model, 16, Random(0)) for some in lessons.values())
            pairs = f"{100 * mean(1 - a / b for a, b in (crossed_pairs(profile.cheap, part) for part in groups)):.1f}"
        share, wrong = 100 * mean(map(mean, rights.values())), sum(found.count(False) for found in rights.values())
        print(
            f"| {name} | {share:.2f} | {wrong} | {pairs} | {asked} of {len(cases)} | {milliseconds:.0f} |", flush=True
        )


if __name__ == "__main__":
    main()
