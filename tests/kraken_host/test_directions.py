"""Right-to-left text and `--base-dir`, which kraken alone writes wrongly."""

from pathlib import Path

import pytest
from lxml import etree
from PIL import Image, ImageDraw, ImageFont

from kraken_readorder import formats

pytestmark = pytest.mark.usefixtures("folder")

SEGMENT = "segment -bl -i segmenter.safetensors"
OURS = "--reading-order layout"


def ocr(model):
    return f"ocr -m {model}.safetensors --num-line-workers 0"


def lines(path):
    """A file's lines in its reading order."""
    document = formats.load(path)
    by_id = {line.id: line for line in document.pages()[0].lines}
    return [by_id[name] for name in document.orders()[0].lines]


def texts(path):
    return Path(path).read_text().split("\n") if path.endswith("-n") else [line.text for line in lines(path)]


@pytest.fixture
def columns(folder):
    """Two columns, marked for the tiny segmenter."""
    image = Image.new("RGB", (680, 640), "white")
    draw = ImageDraw.Draw(image)
    for left, words in ((20, "the ferry left at dawn"), (380, "with a lamp and a book")):
        draw.rectangle((left - 10, 30, left + 280, 320), fill=(255, 255, 200))
        for row in range(6):
            y = 80 + 40 * row
            draw.text((left, y), words[row:] + words[:row], "black", ImageFont.load_default(24), anchor="ls")
            draw.line((left, y + 2, left + 260, y + 2), "red", 4)
    image.save("columns.png")


@pytest.mark.parametrize(("base_dir", "direction"), [("L", "ltr"), ("R", "rtl")])
def test_every_format_of_horizontal_chinese_has_the_order_of_reorder(columns, kraken, layout, base_dir, direction):
    stages = f"{SEGMENT} {ocr('chinese')} --base-dir {base_dir}"
    kraken(f"-i columns.png plain.xml -x {stages}")
    layout.order_file("plain.xml", "expected.xml")
    starts_left = lines("expected.xml")[0].baseline[0][0] < 300
    assert starts_left == (direction == "ltr")
    assert len(set(texts("expected.xml"))) > 6
    for flag in ("-x", "-a", "-n"):
        assert kraken(f"-i columns.png out{flag} {flag} {stages} {OURS}").exit_code == 0
        assert texts(f"out{flag}") == texts("expected.xml")
    assert formats.load("out-a").pages()[0].direction == direction


@pytest.mark.parametrize("flag", ["-x", "-a", "-n"])
def test_arabic_is_written_as_it_is_read(kraken, flag):
    def run(options):
        assert kraken(f"-i page.png out{flag} {flag} {SEGMENT} {ocr('arabic')} {options}").exit_code == 0
        return texts(f"out{flag}")

    logical, ordered = run("--base-dir R"), run(OURS)
    assert sorted(ordered) == sorted(logical)
    assert run(f"--no-reorder {OURS}") == [text[::-1] for text in ordered] != ordered


def test_arabic_glyphs_keep_their_places(kraken):
    assert kraken(f"-i page.png out.xml -a {SEGMENT} {ocr('arabic')} {OURS}").exit_code == 0
    line = max(etree.parse("out.xml").iter("{*}TextLine"), key=lambda line: len(line.findall(".//{*}Glyph")))
    lefts = [float(glyph.get("HPOS")) for glyph in line.iter("{*}Glyph")]
    assert lefts == sorted(lefts, reverse=True) != sorted(lefts)
