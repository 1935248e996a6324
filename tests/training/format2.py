"""The arrays of a profile of format 2, with seeded random weights, and a page small enough to have every link."""

import numpy as np

from kraken_readorder import Line, Page, Region


def network():
    layers = {
        "screen.lines": (90, 64),
        "screen.links": (42, 32, 64),
        "screen.deep": (32, 32),
        "screen.link": (32, 1),
        "screen.stop": (64, 2),
        "lines": (90, 128),
        "lines.deep": (128, 64),
        "links": (51, 64),
        "links.deep": (64, 40),
        "final": (40, 64, 64),
        "final.link": (64, 1),
        "final.stop": (64, 2),
        "kind": (64, 5),
    }
    each_round = {"pair": (40, 40, 64), "pair.deep": (42, 40), "link": (40, 1), "stop": (64, 2), "verdict": (40, 8)}
    each_round |= {"tell": (64, 32), "share": (64, 24), "line": (404, 128), "line.deep": (128, 64)}
    layers |= {f"round{n}.{name}": shape for n in range(5) for name, shape in each_round.items()}
    rng, arrays = np.random.RandomState(0), {}
    for name, (inputs, outputs, *ends) in layers.items():
        shapes = {"": (inputs, outputs), ".bias": (outputs,)} | {end: (64, outputs) for end in (".u", ".v") if ends}
        for suffix, shape in shapes.items():
            arrays[f"layout/{name}{suffix}"] = rng.normal(0, inputs**-0.5, shape).astype(np.float32)
    return arrays


def page():
    rows = [
        (100, 900, 200, "In principio erat ver-", "a", ""),
        (100, 880, 252, "bum, et verbum erat.", "a", ""),
        (140, 600, 310, "CAPUT 2", "a", "HeadingLine"),
        (950, 1200, 204, "id est filius", "b", ""),
        (950, 1100, 240, "dei;", "b", ""),
    ]
    lines = [
        Line(str(n), text, ((a, y), (b, y + 3)), ((a, y - 30), (b, y - 28 + n), (b, y + 9), (a, y + 9)), region, kind)
        for n, (a, b, y, text, region, kind) in enumerate(rows)
    ]
    return Page(lines, [Region("a", "MainZone"), Region("b", "MarginTextZone")])
