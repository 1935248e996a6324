"""The default method and the published one, with their real language models."""

import random
import subprocess
import sys
import textwrap
from dataclasses import replace
from itertools import pairwise

import pytest
from ordering.drawn import box, numbers, page_of

from kraken_readorder import ModelError, Orderer, Settings, formats
from kraken_readorder.language.continuity import same_subject_log_odds
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.language.text import Junction


@pytest.fixture(scope="module")
def gloss(samples):
    page = formats.load(samples / "gloss.xml").pages()[0]
    return page, sorted(sorted(line.id for line in page.lines if line.id[:4] == name) for name in ("glos", "text"))


def wrapped(page, name, width=56):
    return textwrap.wrap(" ".join(a.text for a in sorted(page.lines, key=lambda a: a.id) if name in a.id), width)


@pytest.fixture(scope="module")
def grid(gloss):
    """Two texts side by side, each in two columns that are read across. Cheap scores leave some of that open."""
    first, second = wrapped(gloss[0], "text", 24)[:14], wrapped(gloss[0], "gloss", 24)[:14]
    cells = [
        (700 * (2 * k + n % 2), n // 2, text) for k, texts in enumerate((first, second)) for n, text in enumerate(texts)
    ]
    return page_of([box(x, x + 660, row, text=text) for x, row, text in cells])


def test_the_gloss_page_is_a_text_and_its_commentary(gloss, semantic):
    page, truth = gloss
    order = semantic.order(page)
    assert [(stream.role, stream.lines) for stream in order.streams] == [("main", truth[1]), ("note", truth[0])]
    assert {passage.kind for passage in order.streams[1].passages} == {"commentary"}


def test_the_pretrained_model_settles_what_the_cheap_ones_leave_open(grid, semantic):
    def right(order):
        return sum(int(after) == int(line) + 1 for line, after in pairwise(order.lines))

    order, quick = semantic.order(grid), semantic.order(grid, quick=True)
    assert right(order) >= max(right(quick), 24)
    assert (order.model, len(order.revision), quick.model) == ("HuggingFaceTB/SmolLM2-135M", 40, None)


def test_a_deep_look_tells_another_stretch_of_a_text_from_another_text():
    context = "Captain Orlebar took the brig Halcyon out of Falmouth, and the mate Trewin swore that the brig was"
    same = "sinking before Captain Orlebar would turn the Halcyon back to Falmouth, whatever Trewin the mate said"
    other = "sinking into the batter, so beat three eggs with the sugar, fold in the flour and bake for an hour"
    measure = PretrainedModels(Settings()).measurer([context, same, other])
    deep, glance = (same_subject_log_odds(measure([Junction(context, (same, other), look)])) for look in (True, False))
    assert deep[0] > 0 > deep[1]
    assert glance.tolist() == [0, 0]


def test_the_same_boxes_hold_one_text_or_two(gloss, semantic):
    first, second = wrapped(gloss[0], "text", 40), wrapped(gloss[0], "gloss", 40)
    count = len(first)
    plain = [box(100, 1100, n, text=text) for n, text in enumerate(second[: 2 * count])]
    assert numbers(semantic.order(page_of(plain))) == [list(range(2 * count))]
    woven = [box(100, 1100, 2 * n + k, text=texts[n]) for k, texts in enumerate((first, second)) for n in range(count)]
    assert numbers(semantic.order(page_of(woven))) == [list(range(count)), list(range(count, 2 * count))]


@pytest.mark.parametrize(("columns", "seed"), [(1, 0), (1, 1), (3, 0), (3, 1)])
def test_a_list_of_unrelated_lines_keeps_its_order(gloss, layout, semantic, columns, seed):
    entries = wrapped(gloss[0], "text", 40) + wrapped(gloss[0], "gloss", 40)
    texts = iter(random.Random(seed).sample(entries, 30))
    page = page_of(
        [box(900 * x, 900 * x + 820, n, text=next(texts)) for x in range(columns) for n in range(30 // columns)]
    )
    assert semantic.order(page).lines == layout.order(page).lines


def test_a_script_that_the_model_cannot_read_does_no_harm(semantic):
    rng = random.Random(0)

    def syriac():
        return " ".join("".join(rng.choices("ܐܒܓܕܗܘܙܚܛܝܟܠܡܢܣܥܦܨܩܪܫܬ", k=rng.randint(3, 7))) for _ in range(7))

    lines = [box(x, x + 800, n, text=syriac()) for x in (1000, 100) for n in range(18)]
    assert numbers(semantic.order(page_of(lines))) == [list(range(36))]


def test_the_model_is_loaded_only_for_a_page_that_needs_it(gloss, grid):
    orderer = Orderer(Settings(model="no/such-model"))
    assert orderer.order([replace(line, text="") for line in gloss[0].lines]).model is None
    with pytest.raises(ModelError, match="no/such-model.*--model.*--method layout"):
        orderer.order(grid)


def test_an_unknown_device_is_named(grid):
    with pytest.raises(ModelError, match="device 'abacus'"):
        Orderer(Settings(device="abacus")).order(grid)


@pytest.mark.parametrize(("method", "page"), [("layout", "gloss.xml"), ("semantic", "columns.xml")])
def test_layout_and_a_plain_page_never_import_torch(samples, method, page):
    code = f"""
import sys, kraken_readorder as k, kraken_readorder.formats as f
k.Orderer(k.Settings(method={method!r})).order(f.load({str(samples / page)!r}).pages()[0])
assert "torch" not in sys.modules and "transformers" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    "signals", [{"next_sentence_weight": 0, "solver": "exact"}, {"embedding_weight": 0.1}], ids=["causal", "all"]
)
def test_the_published_method_follows_language_against_position(signals):
    texts = [
        "Ottilie Quarrender opened the door and looked out into",
        "the garden, where her father was digging a",
        "hole for the new tree.",
    ]
    lines = [box(100, 900, row, text=text) for row, text in zip((0, 2, 1), texts, strict=True)]
    paper = Orderer(Settings(method="paper", model="HuggingFaceTB/SmolLM2-135M", **signals))
    assert numbers(paper.order(page_of(lines))) == [[0, 1, 2]]
