"""The functions for people who use kraken from Python."""

import copy
import random
from dataclasses import replace
from functools import partial

import pytest
from kraken.configs import RecognitionInferenceConfig, SegmentationInferenceConfig
from kraken.containers import BaselineLine, BBoxLine, BBoxOCRRecord, Region, Segmentation
from kraken.serialization import serialize
from kraken.tasks import RecognitionTaskModel, SegmentationTaskModel
from PIL import Image

from kraken_readorder import InputError, Order, Orderer, Settings, Step, Stream, formats
from kraken_readorder.hosts.kraken.segmentation import apply_order, order_segmentation, reading_order, to_page


def segment(kit, **config):
    model = SegmentationTaskModel.load_model(kit / "segmenter.safetensors")
    return model.predict(Image.open(kit / "page.png"), SegmentationInferenceConfig(**config))


def lefts(segmentation):
    return [round(line.baseline[0][0], -2) for line in segmentation.lines]


def boxes(corners, text_direction="horizontal-lr"):
    lines = [BBoxLine(id=name, bbox=box) for name, box in corners.items()]
    return Segmentation("bbox", "page.png", text_direction, False, lines)


COLUMNS = {f"{name}{n}": (x, 40 * n, x + 400, 40 * n + 30) for name, x in (("l", 0), ("r", 460)) for n in range(10)}
UPRIGHT = {f"c{n}": (40 * n, 0, 40 * n + 30, 500) for n in range(10)}


def test_a_segmentation_without_text(kit):
    before = segment(kit)
    untouched = copy.deepcopy(before)
    after = order_segmentation(before)
    assert lefts(after) == [200] * 8 + [0] * 3 != lefts(before)
    assert before == untouched
    column, note = after.regions["text"]
    assert column == before.regions["text"][0]
    assert [line.regions for line in after.lines] == [[column.id]] * 8 + [[note.id]] * 3
    assert note.tags == column.tags
    assert max(x for x, _ in note.boundary) < 150


def test_recognition_results_survive(kit, layout):
    lines = segment(kit)
    model = RecognitionTaskModel.load_model(kit / "recognizer.safetensors")
    records = list(model.predict(Image.open(kit / "page.png"), lines, RecognitionInferenceConfig(num_line_workers=0)))
    after = order_segmentation(replace(lines, lines=records), layout)
    assert [(r.id, r.prediction, r.cuts, r.confidences) for r in after.lines] == [
        (r.id, r.prediction, r.cuts, r.confidences) for r in records[3:] + records[:3]
    ]


def test_reading_order_fits_baseline_ro_fn(kit):
    assert lefts(segment(kit, baseline_ro_fn=reading_order)) == [200] * 8 + [0] * 3


@pytest.mark.parametrize(
    ("corners", "text_direction", "first"),
    [
        (COLUMNS, "horizontal-lr", "l0"),
        (COLUMNS, "horizontal-rl", "r0"),
        (UPRIGHT, "vertical-rl", "c9"),
    ],
)
def test_krakens_direction_is_followed(layout, corners, text_direction, first):
    segmentation = boxes(corners, text_direction)
    assert order_segmentation(segmentation, layout).lines[0].id == first
    assert segmentation.lines[reading_order(segmentation.lines, text_direction[-2:])[0]].id == first


def test_the_orderers_direction_comes_first():
    orderer = Orderer(Settings(method="layout", direction="ttb-ltr"))
    segmentation = boxes(UPRIGHT, "vertical-rl")
    assert order_segmentation(segmentation, orderer).lines[0].id == "c0"
    assert partial(reading_order, orderer=orderer)(lines=segmentation.lines, text_direction="rl")[0] == 0


def test_arabic_in_display_order_is_read_logically_and_from_the_right(layout):
    text = "قال الشيخ في كتابه"
    cuts = [[[0, 0], [0, 1], [1, 1], [1, 0]]] * len(text)
    plain = boxes(COLUMNS)
    records = [BBoxOCRRecord(text[::-1], cuts, [1.0] * len(text), line, display_order=True) for line in plain.lines]
    segmentation = replace(plain, lines=records)
    assert to_page(segmentation).lines[0].text == text
    first = order_segmentation(segmentation, layout).lines[0]
    assert (first.id, first.prediction) == ("r0", text[::-1])


def test_no_lines(layout):
    assert order_segmentation(boxes({}), layout).lines == []
    assert reading_order([]) == []


def test_lines_with_one_id_are_refused(layout):
    with pytest.raises(InputError, match="twin"):
        order_segmentation(replace(boxes({}), lines=[BBoxLine(id="twin", bbox=(0, 0, 9, 9))] * 2), layout)


def test_an_order_of_other_lines_is_refused():
    with pytest.raises(InputError, match="exactly once"):
        apply_order(boxes(COLUMNS), Order((Stream("main", (Step("l0"),)),)))


def tangled(seed):
    """Lines in any of three regions or none, and a random order of them. One region has an id like ours."""
    chance = random.Random(seed)
    regions = [Region(name, [(0, 0), (99, 0), (99, 999), (0, 999)]) for name in ("a", "b", "a_part2")]
    lines = [
        BaselineLine(
            id=f"line{y}",
            baseline=[(0, y + 8), (99, y + 8)],
            boundary=[(0, y), (99, y), (99, y + 9), (0, y + 9)],
            regions=chance.choice([["a"], ["a", "b"], ["b"], ["a_part2"], ["gone"], [], None]),
        )
        for y in range(0, 300, 10)
    ]
    steps = tuple(Step(line.id) for line in chance.sample(lines, len(lines)))
    order = Order((Stream("main", steps[:18]), Stream("note", steps[18:])))
    return Segmentation("baselines", "page.png", "horizontal-lr", False, lines, {"text": regions}, [[0], [1]]), order


def written(seed, template):
    segmentation, order = tangled(seed)
    return serialize(apply_order(segmentation, order), (100, 1000), template=template).encode(), order


@pytest.mark.parametrize("template", ["pagexml", "alto"])
@pytest.mark.parametrize("seed", range(8))
def test_krakens_serializer_writes_any_order_faithfully(seed, template):
    data, order = written(seed, template)
    assert formats.parse(data, "written").orders()[0].lines == order.lines  # parse refuses repeated ids


@pytest.mark.parametrize("seed", range(3))
def test_reading_order_never_makes_kraken_write_a_region_twice(seed):
    segmentation, _ = tangled(seed)
    known = [line for line in segmentation.lines if line.regions != ["gone"]]
    lines = [known[index] for index in reading_order(known, regions=segmentation.regions["text"])]
    data = serialize(replace(segmentation, lines=lines), (100, 1000), template="pagexml").encode()
    assert formats.parse(data, "written").orders()[0].lines == [line.id for line in lines]
    assert len(lines) == len(known)


@pytest.mark.parametrize("template", ["pagexml", "alto"])
def test_krakens_serializer_writes_any_order_validly(validate, template):
    for seed in range(8):
        validate(written(seed, template)[0])
