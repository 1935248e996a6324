"""What the options mean, and what happens when something goes wrong."""

import os
import shutil
from functools import partial
from pathlib import Path

import pytest
from lxml import etree

from kraken_readorder import InputError, Orderer, formats
from kraken_readorder.options import SETTING_OPTIONS
from kraken_readorder.page import CONTEXT_PAGES

OCR = "ocr -m recognizer.safetensors --num-line-workers 0"
BOXES = f"-i boxes.png out.xml -x segment {OCR}"

pytestmark = pytest.mark.usefixtures("folder")


@pytest.fixture
def calls(monkeypatch):
    """The orderer and the page of each call of Orderer.order."""
    seen, order = [], Orderer.order

    def spy(self, page, *args, **keywords):
        seen.append((self, page))
        return order(self, page, *args, **keywords)

    monkeypatch.setattr(Orderer, "order", spy)
    return seen


@pytest.mark.parametrize("command", ["", "ocr"])
def test_help_shows_every_setting(kraken, command):
    shown = kraken(f"{command} --help").output
    assert shown.count("--reading-order [semantic|layout|paper]") == 1
    for name in {*SETTING_OPTIONS, "keep_regions"} - {"method"}:
        assert f"--reading-order-{name.replace('_', '-')} " in shown


def test_one_orderer_with_the_given_settings_serves_the_whole_run(kraken, calls):
    ours = "--reading-order layout --reading-order-solver greedy --reading-order-next-sentence-weight 0"
    assert kraken(f"-d cpu --reading-order-model mine -i boxes.png two.xml {BOXES} {ours}").exit_code == 0
    (first, _), (second, _) = calls
    assert first is second
    settings = first.settings
    assert (settings.model, settings.solver, settings.next_sentence_weight) == ("mine", "greedy", 0)
    assert settings.device == "cpu"


@pytest.mark.parametrize(
    ("segment", "ocr", "direction"),
    [
        ("", "", None),
        ("", "-d horizontal-tb", None),
        ("-d horizontal-lr", "", "ltr"),
        ("-d horizontal-rl", "", "rtl"),
        ("", "-d vertical-rl", "ttb-rtl"),
        ("-d horizontal-rl", "--reading-order-direction ttb-ltr", "ttb-ltr"),
    ],
)
def test_only_a_direction_that_the_user_gave_overrides_detection(kraken, calls, segment, ocr, direction):
    assert kraken(f"-i boxes.png out.xml -x segment {segment} {OCR} {ocr} --reading-order layout").exit_code == 0
    assert calls[0][0].settings.direction == direction
    assert formats.load("out.xml").orders()[0].direction == (direction or "ltr")


def test_arabic_is_detected_despite_krakens_default_direction(kraken, samples):
    shutil.copy(samples / "arabic.xml", "in.xml")
    assert kraken("-f page -i in.xml out.xml reorder --method layout").exit_code == 0
    assert formats.load("out.xml").orders()[0].direction == "rtl"


@pytest.mark.parametrize("stages", ["reorder --method layout", f"{OCR} --linetype bbox --reading-order layout"])
def test_the_pages_before_it_are_a_page_s_context(kraken, monkeypatch, stages):
    texts, contexts, order = [], [], Orderer.order

    def spy(self, page, *, context, decisions=None):
        texts.append([line.text for line in page.lines])
        contexts.append(list(context))
        return order(self, page, context=context)

    kraken(BOXES)
    tree = etree.parse("out.xml")
    pairs = ""
    for number in range(CONTEXT_PAGES + 2):
        line = tree.find(".//{*}TextLine")
        line.getparent().remove(line)
        tree.write(f"{number}.xml")
        pairs += f"-i {number}.xml {number}.out "
    monkeypatch.setattr(Orderer, "order", spy)
    assert kraken(f"-f page {pairs} {stages}").exit_code == 0
    assert len({tuple(page) for page in texts}) == CONTEXT_PAGES + 2
    assert contexts == [texts[max(0, number - CONTEXT_PAGES) : number] for number in range(len(texts))]


def test_keep_regions(kraken):
    assert kraken(f"{BOXES} --reading-order layout --reading-order-keep-regions").exit_code == 0
    assert Path("out.xml").read_text().count("<TextRegion") == 1
    assert len(formats.load("out.xml").orders()[0].streams) == 2


def test_a_blank_page(kraken):
    from PIL import Image

    Image.new("RGB", (100, 100), "white").save("blank.png")
    line = f"-i blank.png out.xml -x segment -bl -i segmenter.safetensors {OCR} --reading-order layout"
    assert kraken(line).exit_code == 0
    assert formats.load("out.xml").pages()[0].lines == ()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("--reading-order layout -i boxes.png out.xml -x segment", "needs an 'ocr' stage"),
        (f"{BOXES} --reading-order-model mine", "need --reading-order METHOD"),
        ("-i boxes.png out.xml reorder", "needs lines"),
        ("-i boxes.png out.xml binarize reorder", "follows 'segment' or 'ocr'"),
        ("-f page -h -i boxes.png out.xml reorder", "Other formats need 'ocr'"),
        ("-h -i boxes.png out.xml segment reorder --keep-regions", "without splitting regions"),
        (f"-i page.png out.xml {BOXES} --reading-order layout", "would both be written to out.xml"),
        ("-I page.* -o .xml -x segment reorder", "would both be written to page.xml"),
        (f"{BOXES} --reading-order paper --reading-order-causal-weight -1", "weights must be 0 or more"),
        (f"{BOXES} --reading-order layout --reading-order-profile page.png", "page.png"),
    ],
)
def test_wrong_command_lines_are_refused_before_any_page(kraken, line, complaint):
    shutil.copy("page.png", "page.tif")
    result = kraken(line)
    assert result.exit_code == 2
    assert complaint in result.stderr
    assert "Segmenting" not in result.stdout
    assert not list(Path().glob("*.xml"))


@pytest.mark.parametrize("flag", ["-x", "-n"])
@pytest.mark.parametrize("error", [InputError("too tangled"), MemoryError("too tangled")])
def test_a_page_that_cannot_be_ordered_keeps_its_recognition(kraken, monkeypatch, flag, error):
    errors, order = [error], Orderer.order

    def fail_once(self, page, **keywords):
        if errors:
            raise errors.pop()
        return order(self, page, **keywords)

    def text(name):
        if flag == "-n":
            return Path(name).read_text().split("\n")
        return [line.text for line in formats.load(name).pages()[0].lines]

    monkeypatch.setattr(Orderer, "order", fail_once)
    shutil.copy("boxes.png", "bad.png")
    kraken(f"-i bad.png plain {flag} segment {OCR}")
    result = kraken(f"-i bad.png bad -i boxes.png good {flag} segment {OCR} --reading-order layout")
    assert result.exit_code == 1
    (message,) = result.stderr.splitlines()
    assert message.startswith("Error: bad.png: ") and "too tangled" in message
    assert text("bad") == text("plain")
    assert Path("good").exists()


def test_a_model_that_cannot_be_loaded_ends_the_run_after_saving_the_page(kraken):
    os.mkdir("empty")
    result = kraken(f"-i boxes.png first.xml {BOXES} --reading-order paper --reading-order-model ./empty")
    assert result.exit_code == 3
    assert "boxes.png" in result.stderr and "./empty" in result.stderr
    assert all(line.text for line in formats.load("first.xml").pages()[0].lines)
    assert not Path("out.xml").exists()


def test_a_page_that_kraken_fails_on_counts_too(kraken):
    Path("bad.png").write_text("no image")
    assert kraken(f"-i bad.png bad.xml {BOXES} --reading-order layout").exit_code == 1
    assert [path.name for path in Path().glob("*.xml")] == ["out.xml"]


@pytest.mark.parametrize(("flag", "goes_on"), [("", True), ("-r", False)])
def test_bad_xml_leaves_an_earlier_output_alone(kraken, samples, flag, goes_on):
    shutil.copy(samples / "columns.xml", "good.xml")
    Path("bad.xml").write_bytes(Path("good.xml").read_bytes()[:900])
    Path("bad.out").write_text("earlier")
    result = kraken(f"{flag} -f page -i bad.xml bad.out -i good.xml good.out reorder --method layout")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: bad.xml: not well-formed")
    assert Path("bad.out").read_text() == "earlier"
    assert Path("good.out").exists() == goes_on


def test_reorder_alone_does_not_pass_page_off_as_alto(kraken, samples):
    shutil.copy(samples / "columns.xml", "in.xml")
    result = kraken("-f xml -a -i in.xml out.xml reorder --method layout")
    assert (result.exit_code, Path("out.xml").exists()) == (1, False)
    assert "does not convert" in result.stderr
    assert kraken("-f xml -x -i in.xml out.xml reorder --method layout").exit_code == 0


def other_stage(model, input, output, **_):
    Path(output).write_text("unordered")


@pytest.mark.parametrize("change", ["other stage", "no model", "model unused", "no chain", "no serializer"])
def test_unexpected_internals_give_an_error_and_no_file(kraken, monkeypatch, change):
    import sys

    from kraken import kraken as host

    if change == "no chain":
        monkeypatch.setattr(host.cli, "_result_callback", None)
    elif change == "no serializer":
        monkeypatch.delattr("kraken.serialization.serialize")
        for name in ("pipeline", "stages"):
            monkeypatch.delitem(sys.modules, f"kraken_readorder.hosts.kraken.{name}", raising=False)
    elif change == "model unused":
        monkeypatch.setattr(host, "recognizer", other_stage)
    else:
        function = other_stage if change == "other stage" else host.recognizer
        monkeypatch.setattr(host.ocr, "callback", lambda **_: partial(function))
    result = kraken(f"{BOXES} --reading-order layout")
    assert result.exit_code == 2
    assert "cannot order pages inside this kraken" in result.stderr
    assert not Path("out.xml").exists()
