from dataclasses import replace
from random import Random

import pytest

from kraken_readorder import Anchor, Box, Line, Page, Passage
from kraken_readorder.anchoring import anchor_passages
from kraken_readorder.anchoring.likeness import spellings, word_spans
from kraken_readorder.anchoring.scorer import shipped_weights
from kraken_readorder.training.anchors.examples import is_held_out, order_of, read_glossed
from kraken_readorder.training.anchors.fit_glosses import fit_glosses
from kraken_readorder.training.anchors.fit_notes import fit_notes
from kraken_readorder.training.anchors.generate import glossed_page
from kraken_readorder.training.anchors.measure import measure

TEXT = [
    "whoever would keep bees must choose a garth",
    "that lies open to the morning sun, and has",
    "some shallow runnel near it, with flat stones",
    "laid in the water (a) where the weary may sit",
    "and drink. The skep should stand on a bench",
    "well above the ground, so that neither toad",
    "nor damp² can creep in at the door. People",
    "once daubed it with clay, and set a hackle",
]
VIEWS = {
    "ltr": lambda x, y: (x, y),
    "rtl": lambda x, y: (3000 - x, y),
    "ttb-rtl": lambda x, y: (3000 - y, x),
    "ttb-ltr": lambda x, y: (y, x),
    "upside down": lambda x, y: (3000 - x, 3000 - y),
}


def outline(left, right, y, view):
    return [view(left, y - 40), view(right, y - 40), view(right, y + 10), view(left, y + 10)]


def line(name, text, x, y, letter=22, view=VIEWS["ltr"]):
    right = x + letter * len(text)
    return Line(name, text, [view(x, y), view(right, y)], outline(x, right, y, view))


def ties(*asides, view="ltr", change=lambda line: line, decided=None):
    """Each aside is a kind, a text and a place. Gives their anchors."""
    lines = [change(line(f"m{n}", text, 400, 200 + 100 * n, view=VIEWS[view])) for n, text in enumerate(TEXT)]
    lines += [line(f"a{n}", text, x, y, 12, VIEWS[view]) for n, (_, text, x, y) in enumerate(asides)]
    passages = [Passage(aside[0], (f"a{n}",)) for n, aside in enumerate(asides)]
    order = order_of([f"m{n}" for n in range(len(TEXT))], passages, view.replace("upside down", "ltr"))
    found = {p.lines[0]: p.anchor for p in anchor_passages(Page(lines), order, decided or {}).passages}
    return [found[passage.lines[0]] for passage in passages]


def anchors(*asides, **options):
    """The id and the words that each aside is tied to."""
    found = ties(*asides, **options)
    return [a and (a.line, None if a.start is None else TEXT[int(a.line[1:])][a.start : a.end]) for a in found]


@pytest.mark.parametrize("view", VIEWS)
def test_every_writing_direction(view):
    asides = ("gloss", "brook", 700, 360), ("note", "Ground: dry earth", 1450, 350), ("note", "Mark this", 100, 800)
    assert anchors(*asides, view=view) == [("m2", "runnel"), ("m5", "ground"), ("m6", None)]


@pytest.mark.parametrize("view", VIEWS)
def test_word_boxes_count_for_more_than_letter_widths(view):
    places = {(0, 4): (400, 450), (5, 12): (460, 530), (13, 19): (540, 650), (20, 24): (690, 850), (25, 28): (880, 950)}
    boxes = [Box(*span, outline(*xs, 400, VIEWS[view])) for span, xs in places.items()]

    def boxed(line):
        return replace(line, boxes=boxes) if line.id == "m2" else line

    assert anchors(("gloss", "brook", 700, 360), view=view, change=boxed) == [("m2", "near")]


def test_a_page_whose_glosses_hang_below_their_lines():
    glosses = ("gloss", "yard", 1235, 226), ("gloss", "brook", 700, 426), ("gloss", "hive", 730, 626)
    assert anchors(*glosses) == [("m0", "garth"), ("m2", "runnel"), ("m4", "skep")]


def test_footnotes_go_to_their_marks_and_one_that_runs_over_to_nothing():
    texts = ("as was said before.", "(a) Or in a trough.", "2. Worse than frost.")
    footnotes = [("footnote", text, 400, 1100 + 60 * n) for n, text in enumerate(texts)]
    assert anchors(*footnotes) == [None, ("m3", "water (a)"), ("m6", "damp²")]


def test_an_abbreviated_lemma_matches_its_source():
    for short, full in (("sẽꝑ", "SEMPER"), ("pͥmꝰ", "primus"), ("Foedus", "fedus"), ("inditiũ", "Indicium")):
        assert spellings(short) == spellings(full)


def test_each_spelling_has_its_span():
    text = " (a) ÷ pͥmꝰ,\u00a0天下。x\n…\ue8b3 ﷺ"
    assert [text[start:end] for start, end in zip(*word_spans(text), strict=True)] == [
        "(a)",
        "pͥmꝰ,",
        "天",
        "下",
        "x",
        "ﷺ",
    ]
    rng = Random(0)
    for _ in range(300):
        text = "".join(chr(rng.choice((32, 97, 112, rng.randrange(0x400), rng.randrange(0x11000)))) for _ in range(30))
        assert len(word_spans(text)[0]) == len(spellings(text))


def test_a_page_whose_notes_drift_is_not_trusted_to_have_them_beside_their_lines():
    silent = ("note", "Mark this", 1450, 700)
    lemmas = ("Runnel, a brook", 200), ("Weary, tired", 250), ("Hackle, a hood", 300)
    in_place = [("note", text, 100, y) for (text, _), y in zip(lemmas, (400, 500, 900), strict=True)]
    drifting = [("note", text, 100, y) for text, y in lemmas]
    assert [line for line, _ in anchors(*drifting)] == [line for line, _ in anchors(*in_place)] == ["m2", "m3", "m7"]
    assert ties(silent, *in_place)[0].confidence > 0.8 > ties(silent, *drifting)[0].confidence


def test_a_note_does_not_look_past_the_column_beside_it():
    lines = [line(f"{side}{n}", TEXT[n], x, 100 * n) for side, x in (("l", 400), ("r", 1500)) for n in range(8)]
    notes = [line("a", "Mark this", 100, 300, 12), line("b", "Nota bene", 2550, 500, 12)]
    order = order_of([line.id for line in lines], [Passage("note", (note.id,)) for note in notes])
    assert [p.anchor.line for p in anchor_passages(Page(lines + notes), order, {}).passages[1:]] == ["l3", "r5"]


def test_where_a_passage_stands_counts_for_more_than_its_kind():
    assert anchors(("note", "brook", 700, 360), ("gloss", "Hackle, a hood", 1450, 700)) == [
        ("m2", "runnel"),
        ("m7", "hackle"),
    ]


def test_without_text_only_the_line_is_told():
    found = anchors(("gloss", "brook", 700, 360), ("note", "x", 100, 700), change=lambda line: replace(line, text=""))
    assert found == [("m2", None), ("m5", None)]


def test_a_decision_holds_and_moves_nothing_else():
    asides = ("gloss", "brook", 700, 360), ("gloss", "yard", 1235, 160), ("note", "Skep: a basket", 1450, 250)
    decided = {"a0": Anchor("m1", 5, 9), "a2": None}
    assert anchors(*asides, decided=decided) == [("m1", "lies"), anchors(*asides)[1], None]


@pytest.mark.parametrize("points", [(), [(5, 5)], [(5, 5), (5, 5), (5, 5)]])
@pytest.mark.filterwarnings("error")
def test_lines_without_extent(points):
    lines = [Line(name, "some text", points) for name in "mgn"]
    order = order_of(["m"], [Passage("note", ("n",)), Passage("gloss", ("g",))])
    for passage in anchor_passages(Page(lines), order, {}).passages[1:]:
        assert passage.anchor is None or (passage.anchor.line == "m" and 0 <= passage.anchor.confidence <= 1)


def test_a_large_page_is_taken_in_parts():
    rows = range(400)
    lines = [line(f"m{n}", TEXT[2], 400, 100 * n) for n in rows]
    lines += [line(f"g{n}", "brook", 700, 100 * n - 40, 12) for n in rows]
    order = order_of([f"m{n}" for n in rows], [Passage("gloss", (f"g{n}",)) for n in rows])
    found = [passage.anchor for passage in anchor_passages(Page(lines), order, {}).passages[1:]]
    assert [(anchor.line, anchor.start) for anchor in found] == [(f"m{n}", 13) for n in rows]


def share(results):
    return sum(right for right, _ in results) / len(results)


def test_training_learns_glosses(monkeypatch):
    monkeypatch.setattr("kraken_readorder.training.anchors.fit_glosses.STEPS", 150)
    pages = [glossed_page([" ".join(TEXT).split() * 50], "glosses", seed) for seed in range(30)]
    weights = shipped_weights() | fit_glosses([(page, 1) for page in pages[:20]], seed=0)
    assert share(measure(pages[20:], weights)["gloss word"]) > 0.75


def test_training_learns_notes():
    words = [f"{a}{b}{c}" for a in " ".join(TEXT).split() for b in "aeiou" for c in ("", "ll", "st", "nd", "rk", "ps")]
    Random(0).shuffle(words)
    pages = [glossed_page([words * 2], style, seed) for seed in range(30) for style in ("beside", "drifting")]
    weights = shipped_weights() | fit_notes((page, 1) for page in pages[:40])
    assert share(measure(pages[40:], weights)["note line"]) > 0.65


def test_the_shipped_weights_on_held_out_pages(shared):
    results = measure([page for index, page in enumerate(read_glossed(shared / "corpus")) if is_held_out(index)])
    assert share(results["gloss line"]) > 0.96
    assert share(results["gloss word"]) > 0.85
    assert share(results["note line"]) > 0.6
