"""Choose a kind of page, a script and a manner of writing, and set the page."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from kraken_readorder.training.corpus import Labelled
from kraken_readorder.training.synthetic import books, woven
from kraken_readorder.training.synthetic.prose import Manner
from kraken_readorder.training.synthetic.sheet import Sheet

Layout = Callable[[Sheet], None]
PLAIN: dict[Layout, float] = {
    books.book: 68,
    books.newspaper: 1.5,
    books.register: 2.5,
    books.title_page: 2,
    books.full_columns: 10,
    books.magazine: 2.5,
    books.letter: 5,
}
WOVEN: dict[Layout, float] = {woven.wrap: 8, woven.jump: 6, woven.grid: 9, woven.interlinear: 8, woven.parallel: 0.7}


def generate(
    texts: list[list[str]], rng: Random, layout: Layout | None = None, manner: Manner | None = None
) -> Labelled:
    """One clean page. Its `source` is the layout's name."""
    layouts = PLAIN | WOVEN
    layout = layout or rng.choices(list(layouts), list(layouts.values()))[0]
    scripts = {
        "print": 6,
        "manuscript": 0.8 if layout in WOVEN else 2.5,
        "caseless": 0.3 if layout in WOVEN else 1.4,
        "ideographs": 0.9 if layout is books.book else 0,
    }
    script = rng.choices(list(scripts), list(scripts.values()))[0]
    hyphen = "-" if script == "print" else rng.choice(("", "", "-"))
    breaks = rng.choice((0, 0, 0, 0.4) if layout in WOVEN else (0, 0.3, 0.6))
    sheet = Sheet(rng.choice(texts), manner or Manner(script, breaks, hyphen, rng.choice((0, 0, 0, 0.05))), rng)
    layout(sheet)
    return sheet.finish(layout.__name__) if len(sheet.lines) > 1 else generate(texts, rng, layout, manner)
