import random
from dataclasses import replace
from itertools import pairwise

import pytest
from ordering.drawn import box, column, mapped, mirrored, numbers, page_of

from kraken_readorder import InputError, Line, Page, Region
from kraken_readorder.training.augment import unsteady
from kraken_readorder.training.books import Book
from kraken_readorder.training.synthetic.pages import generate

TEXTS = [
    Book("The river rose in the night, and by morning the lower field was gone. Nobody had seen it come. " * 80, "en")
]


def generated(seed):
    rng = random.Random(seed)
    return mapped(unsteady(generate(TEXTS, rng).labelled, rng, 1).page, lambda x, y: (round(x * 50), round(y * 50)))


@pytest.mark.parametrize("seed", range(25))
def test_order_ids_scale_and_position_do_not_matter(layout, seed):
    page, rng = generated(seed), random.Random(seed)
    expected = layout.order(page)
    assert sorted(expected.lines) == sorted(line.id for line in page.lines)
    names = {line.id: f"{rng.random()}" for line in page.lines} | {r.id: f"{rng.random()}" for r in page.regions}
    lines = [replace(line, id=names[line.id], region=names[line.region]) for line in page.lines]
    regions = [Region(names[region.id], region.type) for region in page.regions]
    factor = rng.choice((0.01, 0.37, 3, 254))
    other = mapped(Page(rng.sample(lines, len(lines)), regions[::-1]), lambda x, y: (x * factor - 977, y * factor + 31))
    assert [stream.lines for stream in layout.order(other).streams] == [
        [names[line] for line in stream.lines] for stream in expected.streams
    ]


@pytest.mark.parametrize("seed", range(10))
def test_a_mirrored_page_in_the_mirrored_direction_reads_the_same(layout, seed):
    page = generated(seed)
    assert layout.order(mirrored(page), direction="rtl").lines == layout.order(page, direction="ltr").lines


@pytest.mark.parametrize("seed", range(25))
def test_any_consistent_pins_hold(layout, seed):
    page, rng = generated(seed), random.Random(seed)
    shuffled = rng.sample([line.id for line in page.lines], len(page.lines))
    pins = {u: rng.choice((v, v, None)) for u, v in pairwise(shuffled) if rng.random() < 0.2}
    order = layout.order(page, pins)
    following = {u: v for stream in order.streams for u, v in pairwise([*stream.lines, None])}
    assert sorted(order.lines) == sorted(shuffled)
    assert {u: following[u] for u in pins} == pins
    assert not {step.line for step in order.doubtful} & set(pins)


def test_a_pin_against_the_flow_closes_no_cycle(layout):
    order = layout.order(page_of(column(100, 900, 0, 8)), {"7": "0"})
    assert sorted(order.lines) == list("01234567")
    assert ("7", "0") in pairwise(order.lines)


@pytest.mark.parametrize(
    ("pins", "cause"), [({"0": "x"}, "'x'"), ({"0": "2", "1": "2"}, "two lines lead"), ({"0": "1", "1": "0"}, "loop")]
)
def test_impossible_pins_are_refused(layout, pins, cause):
    with pytest.raises(InputError, match=cause):
        layout.order(page_of(column(100, 900, 0, 4)), pins)


@pytest.mark.parametrize("jitter", [0, 3])
def test_thousands_of_lines_on_one_spot(layout, jitter):
    rng = random.Random(0)
    lines = [box(100 + rng.randint(0, jitter), 900, rng.randint(0, jitter) / 50) for _ in range(3000)]
    assert sorted(sum(numbers(layout.order(page_of(lines))), [])) == list(range(3000))


@pytest.mark.parametrize("seed", range(40))
def test_scribbles_come_out_whole_with_confidences_that_are_probabilities(layout, seed):
    rng = random.Random(seed)
    reach = rng.choice((1, 3, 1000, 10**9))

    def shape():
        return [(rng.randint(0, reach), rng.randint(0, reach)) for _ in range(rng.choice((0, 1, 2, 4)))]

    lines = [Line(str(n), rng.choice(("", "a b", "中")), shape(), shape()) for n in range(rng.randint(1, 30))]
    order = layout.order(lines)
    assert sorted(order.lines) == sorted(line.id for line in lines)
    for step in (step for stream in order.streams for step in stream.steps):
        assert 0 <= step.confidence <= step.confidence + step.runner_up_confidence <= 1.001


@pytest.mark.parametrize(
    ("lines", "cause"), [([Line("a"), Line("a")], "id 'a'"), ([Line("a", baseline=[(0, float("nan"))])], "finite")]
)
def test_unusable_lines_are_refused(layout, lines, cause):
    with pytest.raises(InputError, match=cause):
        layout.order(lines)
