"""The real `kraken` program, from an image to ordered output. The page is drawn in conftest.py."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from lxml import etree, html

from kraken_readorder import formats

SEGMENT = "segment -bl -i segmenter.safetensors"
OCR = "ocr -m recognizer.safetensors --num-line-workers 0"
MAIN_LINES, NOTE_LINES = 8, 3


def main_first(lines):
    """Kraken reads the note first. We read the same lines with the note last."""
    assert len(lines) == MAIN_LINES + NOTE_LINES
    assert len(set(lines)) > MAIN_LINES / 2  # so that a wrong order shows
    return lines[NOTE_LINES:] + lines[:NOTE_LINES]


def streams(path):
    """The left edges of each stream's lines, to the nearest hundred, after checking that they run downwards."""
    document = formats.load(path)
    lines = {line.id: line.polygon for line in document.pages()[0].lines}
    found = [[lines[name] for name in stream.lines] for stream in document.orders()[0].streams]
    for stream in found:
        tops = [min(y for _, y in polygon) for polygon in stream]
        assert tops == sorted(tops)
    return [[round(min(x for x, _ in polygon), -2) for polygon in stream] for stream in found]


EXPECTED = [[200] * MAIN_LINES, [0] * NOTE_LINES]


def contents(path):
    """Each line of an XML or hOCR file with all its glyphs, cuts and confidences, but without ids and indices."""
    root = (html if path.suffix == ".hocr" else etree).parse(path).getroot()
    lines = root.xpath("//*[local-name() = 'TextLine' or local-name() = 'line' or @class = 'ocr_line']")
    skipped = {"id", "ID", "index", "custom"}
    return [
        repr([(e.tag, (e.text or "").strip(), [a for a in e.items() if a[0] not in skipped]) for e in line.iter()])
        for line in lines
    ]


def assert_unique_ids(path):
    ids = re.findall(r' (?:id|ID)="([^"]*)"', path.read_text())
    assert len(ids) == len(set(ids))


@pytest.fixture(scope="module")
def results(kit, executable, kraken, tmp_path_factory):
    """A folder with the page in each format, plain and ordered. Each way to ask for ordering makes one of them."""
    folder = shutil.copytree(kit, tmp_path_factory.mktemp("results"), dirs_exist_ok=True)
    for line in (
        f"--reading-order layout -I pag*.png -o .alto -a {SEGMENT} {OCR}",
        f"-i page.png ordered.txt -i page.png /dev/stdout {SEGMENT} {OCR} --reading-order layout",
    ):
        result = executable(line, folder)
        assert (result.returncode, result.stderr) == (0, "")
    (folder / "stdout").write_text(result.stdout)
    (folder / "page.alto").rename(folder / "ordered.alto")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for line in (
            f"-i page.png ordered.page -x {SEGMENT} {OCR} --reading-order layout",
            f"-i page.png ordered.hocr -h {SEGMENT} {OCR} reorder --method layout",
            f"-i page.png ordered.abbyy -y {SEGMENT} reorder --method layout {OCR}",
        ):
            assert kraken(line).exit_code == 0
        for flag, suffix in (("-x", "page"), ("-a", "alto"), ("-h", "hocr"), ("-y", "abbyy"), ("-n", "txt")):
            kraken(f"-i page.png plain.{suffix} {flag} {SEGMENT} {OCR}")
    return folder


@pytest.mark.parametrize("suffix", ["page", "alto", "hocr", "abbyy"])
def test_lines_come_stream_after_stream_with_their_glyphs(results, suffix):
    ordered = results / f"ordered.{suffix}"
    assert re.search("Glyph|x_confs|charConfidence", contents(ordered)[0])
    assert contents(ordered) == main_first(contents(results / f"plain.{suffix}"))
    assert_unique_ids(ordered)


def test_plain_text_comes_stream_after_stream(results):
    ordered = (results / "ordered.txt").read_text()
    assert ordered.split("\n") == main_first((results / "plain.txt").read_text().split("\n"))
    assert ordered in (results / "stdout").read_text()


def test_hocr_has_a_block_for_each_stream(results):
    blocks = html.parse(results / "ordered.hocr").xpath("//*[@class='ocrx_block']")
    assert [len(block.find_class("ocr_line")) for block in blocks] == [MAIN_LINES, NOTE_LINES]


@pytest.mark.parametrize("suffix", ["page", "alto"])
def test_xml_holds_the_streams_as_the_standalone_command_writes_them(results, layout, tmp_path, suffix):
    ordered, restored, again = results / f"ordered.{suffix}", tmp_path / "restored", tmp_path / "again"
    assert streams(ordered) == EXPECTED
    document = formats.load(ordered)
    document.restore()
    restored.write_bytes(document.to_bytes())
    assert contents(restored) == contents(results / f"plain.{suffix}")
    layout.order_file(restored, again)
    assert again.read_bytes() == ordered.read_bytes()


@pytest.mark.parametrize("suffix", ["page", "alto"])
def test_xml_is_valid(results, validate, suffix):
    validate((results / f"ordered.{suffix}").read_bytes())


def test_recognizing_xml_that_has_a_reading_order_gives_valid_alto(results, folder, kraken, validate):
    """Kraken alone writes the input's orders as groups with repeated ids."""
    shutil.copy(results / "ordered.page", "in.xml")
    assert kraken(f"-f page -i in.xml out.xml -a {OCR} --reading-order layout").exit_code == 0
    validate((folder / "out.xml").read_bytes())


def test_semantic_order_of_xml_input_keeps_its_line_ids(results, executable):
    result = executable(f"-f page -i plain.page semantic.xml -x {OCR} --reading-order semantic", results)
    assert result.returncode == 0, result.stderr
    before, after = (formats.load(results / name).orders()[0] for name in ("plain.page", "semantic.xml"))
    assert after.method == "semantic"
    assert after.lines == main_first(before.lines)


def test_reorder_alone_equals_the_standalone_command(results, kraken, layout, tmp_path):
    for name in ("plain.page", "plain.alto"):
        assert kraken(f"-f xml -i {results / name} {results / name}.out reorder --method layout").exit_code == 0
        layout.order_file(results / name, tmp_path / name)
        assert (results / f"{name}.out").read_bytes() == (tmp_path / name).read_bytes()


def test_reorder_after_segment_orders_by_layout_and_says_so_once(folder, executable):
    result = executable(f"-i page.png a.xml -i page.png b.xml -x {SEGMENT} reorder")
    assert result.returncode == 0
    assert result.stderr.count("ordered by layout") == 1
    assert streams("a.xml") == streams("b.xml") == EXPECTED
    assert formats.load("a.xml").orders()[0].method == "layout"


def test_reorder_after_segment_writes_krakens_json(folder, kraken):
    assert kraken(f"-i page.png out.json {SEGMENT} reorder").exit_code == 0
    lines = json.loads(Path("out.json").read_text())["lines"]
    assert [round(line["baseline"][0][0], -2) for line in lines] == EXPECTED[0] + EXPECTED[1]


@pytest.mark.parametrize("flag", ["-x", "-a"])
def test_bounding_boxes(folder, kraken, flag):
    assert kraken(f"-i boxes.png out.xml {flag} segment {OCR} --reading-order layout").exit_code == 0
    assert streams("out.xml") == EXPECTED
    assert_unique_ids(folder / "out.xml")


def test_own_template(folder, kraken):
    Path("sizes").write_text("{% for region in page.entities %}{{ region.lines|length }} {% endfor %}")
    assert kraken(f"-i page.png out -t sizes {SEGMENT} {OCR} --reading-order layout").exit_code == 0
    assert Path("out").read_text() == f"{MAIN_LINES} {NOTE_LINES} "


def test_a_glossed_page_that_kraken_shuffles_comes_out_as_two_texts(shared, executable, kraken, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run([sys.executable, Path(__file__).with_name("glossed_page.py"), "page.png"], check=True)
    shutil.copy(shared / "ocr/english_print.safetensors", "model.safetensors")
    stages = "-x binarize segment ocr -m model.safetensors"
    kraken(f"-i page.png plain.xml {stages}")
    assert executable(f"-i page.png ordered.xml {stages} --reading-order semantic").returncode == 0

    def texts(name):
        document = formats.load(name)
        text = {line.id: line.text for line in document.pages()[0].lines}
        return [" ".join(map(text.get, stream.lines)) for stream in document.orders()[0].streams]

    assert "because the The keeper of the ferry" in texts("plain.xml")[0]
    text, commentary = sorted(texts("ordered.xml"), key=len)
    assert re.fullmatch("The keeper of the ferry .* before the evening bell.* two for a horse.", text)
    assert re.fullmatch("This rule .* because the abbey stands .* bridge to be built of stone.* miller.", commentary)
