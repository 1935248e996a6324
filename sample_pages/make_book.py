#!/usr/bin/env python3
"""Render sample_pages/book: a short glossed treatise, as eScriptorium would export it.

    python sample_pages/make_book.py FOLDER_WITH_NOTO_SERIF

In the text, `word{gloss}` is written above its word, and `word[note]` beside its line. A word may break at ~.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

from lxml import etree
from lxml.builder import ElementMaker
from PIL import Image, ImageDraw, ImageFont

TEXT = """
Whoever would keep bees must first choose a garth{enclosed yard} that lies open to the morning and is shel~tered from
the north. Let there be a runnel{small stream} near it, with flat stones laid in the water, on which the weary may
alight and drink. The skep[Skep is a basket of twisted straw, bound with split bramble.] should stand upon a bench, a
full cubit{a forearm} above the ground, so that neither toad nor damp can creep in at the door. Our fore~fathers
daubed{smeared} it with clay and ashes, and set a hackle[Hackle: the pointed hood of reeds that throws off the rain.]
over it in foul weather. Plant thyme and borage{starflower} close by, and suffer{allow} no yew to grow within a
bowshot, for the honey that is gathered from it is bitter and un~whole~some to children.

In the month of May the young bees grow restless, and hang in a beard beneath the threshold{doorway} for two or three
days together. Then the keeper must not stray far from home, because the swarm[Swarm. An early one is worth a load of
hay, as country people say.] commonly rises between ten and two, when the air is still. Some beat upon pans to make
them settle, but I hold this to be bootless{useless}, except that it tells the neigh~bours whose bees they are. When
they have knit{clustered} upon a bough, spread a clean sheet below, and shake them smartly into a basket rubbed with
balm[Balm is the herb that smells of lemons. Fennel serves as well.] and sweet ale. Leave them in the shade until
eventide{dusk}, and carry them softly to their place. A second and lesser company, which is called a cast[Cast: it
follows about nine days after the first.] by the shepherds, seldom thrives unless it be joined to another.

The honey is taken when the lime trees have done flower~ing. Go to the work fasting and well washed, for bees
abhor{detest} the smell of onions and of horses. A little smoke of touchwood[Touchwood is rotten willow, dried in the
oven after baking.] will make them meek, but too much taints{spoils} the comb. Cut away no more than a third part, and
let it drip through a linen cloth into an earthen crock{jar} without any pressing. What remains may be steeped{soaked}
in spring water, and from this the thrifty make their mead[Mead must lie a whole year in the cask before it is fit to
drink.] against the cold season. The wax is melted over a gentle fire, and sold to the chandler{candle maker} by
weight.

When the frosts begin, narrow the door with a slip of slate, so that no mouse can enter, and heft{lift} each hive to
learn what store it holds. Those that are light must be fed with honey in a trough of elder[Elder is chosen because
its pith is easily pushed out.] wood, pushed in at night~fall. After that it is best to let them be. They do not sleep,
as many ween{suppose}, but cling to~gether and keep one another warm, and whoever lays his ear to the straw at
midwinter[Midwinter. Some say that they sing on that night. I never heard it.] will hear a low and steady murmur. If
snow lies long, shade the door, lest the glare beguile{deceive} them into flying. And on the first mild day, when you
see them come home with yellow thighs, you may know that the queen is hale{healthy} and that your labour was not lost.
"""
TITLE = "Of the Keeping of Bees"
WIDTH, HEIGHT, ROWS, SPACING, MEASURE, MARGIN = 1100, 1260, 13, 72, 660, 215
INK, RED = 1, 2
PALETTE = [244, 236, 216, 52, 42, 34, 150, 48, 32]
SCALE = 2
TOKEN = re.compile(r"([^\s{\[]+)(?:\{(.*?)\}|\[(.*?)\])?(\S*)", re.DOTALL)
ALTO, METS, XLINK = (
    "http://www.loc.gov/standards/alto/ns-v4#",
    "http://www.loc.gov/METS/",
    "http://www.w3.org/1999/xlink",
)
ZONES = ("MainZone", "MarginTextZone", "NumberingZone", "QuireMarksZone")


class Word(NamedTuple):
    text: str
    gloss: str = ""
    note: str = ""


class Written(NamedTuple):
    text: str
    left: int
    right: int
    baseline: int
    size: int


class Leaf:
    """One page: its picture, and the lines of each zone."""

    def __init__(self, fonts: Path) -> None:
        self.fonts = fonts
        self.image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE), tuple(PALETTE[:3]))
        self.zones: dict[str, list[Written]] = {}

    def font(self, size: int) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.fonts / f"NotoSerif-{'Regular' if size > 22 else 'Italic'}.ttf", size * SCALE)

    def width(self, text: str, size: int = 30) -> int:
        return round(self.font(size).getlength(text) / SCALE)

    def write(self, zone: str, text: str, x: int, y: int, size: int = 30, ink: int = INK) -> None:
        colour = tuple(PALETTE[3 * ink : 3 * ink + 3])
        ImageDraw.Draw(self.image).text((x * SCALE, y * SCALE), text, colour, self.font(size), anchor="ls")
        self.zones.setdefault(zone, []).append(Written(text, x, x + self.width(text, size), y, size))

    def take(self, words: list[Word], room: int, size: int = 30) -> list[Word]:
        """Remove a line's worth of words."""
        row: list[Word] = []

        def fits(text: str) -> bool:
            return self.width(" ".join([*(word.text for word in row), text.replace("~", "")]), size) <= room

        while words and fits(words[0].text):
            word = words.pop(0)
            row.append(word._replace(text=word.text.replace("~", "")))
        head, mark, tail = words[0].text.partition("~") if words else ("", "", "")
        if mark and fits(head + "-"):
            row.append(Word(head + "-"))
            words[0] = Word(tail)
        return row


def write_page(number: int, paragraphs: list[list[Word]], fonts: Path) -> Leaf:
    leaf, recto = Leaf(fonts), number % 2
    left, free = (130 if recto else 310), 0
    margin = left + MEASURE + 40 if recto else left - MARGIN - 35
    leaf.write("NumberingZone", str(number), left + MEASURE - 15 if recto else left, 95, 26)
    for y in range(190, 190 + ROWS * SPACING, SPACING):
        if number == 1 and y == 190:
            leaf.write("MainZone", TITLE, left + (MEASURE - leaf.width(TITLE, 40)) // 2, y, 40, RED)
            continue
        if not paragraphs:
            break
        indent = 40 * (paragraphs[0][0].text == "¶")
        paragraphs[0] = paragraphs[0][bool(indent) :]
        row = leaf.take(paragraphs[0], MEASURE - indent)
        if not paragraphs[0]:
            del paragraphs[0]
        leaf.write("MainZone", " ".join(word.text for word in row), left + indent, y)
        for n, word in enumerate(row):
            if word.gloss:
                x = left + indent + leaf.width("".join(before.text + " " for before in row[:n]))
                leaf.write("MainZone", word.gloss, x + 3, y - 31, 18, RED)
            note, free = [Word(text) for text in word.note.split()], max(free, y - 4) if word.note else free
            while note:
                text = " ".join(part.text for part in leaf.take(note, MARGIN, 20))
                leaf.write("MarginTextZone", text, margin, free, 20)
                free += 28 if note else 50
    if paragraphs:
        catchword = next(word.text for word in paragraphs[0] if word.text != "¶").replace("~", "")
        leaf.write("QuireMarksZone", catchword, left + MEASURE - leaf.width(catchword, 26), y + 76, 26)
    return leaf


def alto(leaf: Leaf, name: str) -> etree._Element:
    """Zones and lines come in no useful order, and no line says that it is a gloss."""
    make, rng = ElementMaker(namespace=ALTO, nsmap={None: ALTO}), Random(name)

    def placed(tag: str, kind: str, lines: list[Written], *children: etree._Element, **more: str) -> etree._Element:
        left, right = min(line.left for line in lines) - 3, max(line.right for line in lines) + 3
        top = min(line.baseline - round(line.size * 0.85) for line in lines)
        bottom = max(line.baseline + round(line.size * 0.28) for line in lines)
        box = {"HPOS": str(left), "VPOS": str(top), "WIDTH": str(right - left), "HEIGHT": str(bottom - top)}
        if not kind:
            return make(tag, **more, **box)
        shape = make.Shape(make.Polygon(POINTS=f"{left} {top} {right} {top} {right} {bottom} {left} {bottom}"))
        return make(tag, shape, *children, ID=f"eSc_{kind}_{rng.getrandbits(32):08x}", **more, **box)

    def text_line(line: Written) -> etree._Element:
        baseline = f"{line.left} {line.baseline} {line.right} {line.baseline}"
        string = placed("String", "", [line], CONTENT=line.text)
        return placed("TextLine", "line", [line], string, TAGREFS="LT1", BASELINE=baseline)

    blocks = [
        placed("TextBlock", "textblock", lines, *map(text_line, rng.sample(lines, len(lines))), TAGREFS=f"BT{n}")
        for n, zone in rng.sample(list(enumerate(ZONES, 1)), len(ZONES))
        if (lines := leaf.zones.get(zone))
    ]
    size = {"WIDTH": str(WIDTH), "HEIGHT": str(HEIGHT)}
    return make.alto(
        make.Description(make.MeasurementUnit("pixel"), make.sourceImageInformation(make.fileName(f"{name}.png"))),
        make.Tags(
            *(
                make.OtherTag(ID=f"BT{n}", LABEL=zone, DESCRIPTION=f"block type {zone}")
                for n, zone in enumerate(ZONES, 1)
            ),
            make.OtherTag(ID="LT1", LABEL="DefaultLine", DESCRIPTION="line type DefaultLine"),
        ),
        make.Layout(
            make.Page(
                make.PrintSpace(*blocks, HPOS="0", VPOS="0", **size), ID="eSc_dummypage_", PHYSICAL_IMG_NR="0", **size
            )
        ),
    )


def mets(names: list[str]) -> etree._Element:
    make = ElementMaker(namespace=METS, nsmap={None: METS, "xlink": XLINK})
    groups = {"image": "png", "export": "xml"}

    def file(use: str, n: int) -> etree._Element:
        return make.file(make.FLocat({f"{{{XLINK}}}href": f"{names[n]}.{groups[use]}"}), ID=f"{use}{n + 1}")

    numbers = range(len(names))
    pages = (make.div(*(make.fptr(FILEID=f"{use}{n + 1}") for use in groups), TYPE="page") for n in numbers)
    return make.mets(
        make.fileSec(*(make.fileGrp(*(file(use, n) for n in numbers), USE=use) for use in groups)),
        make.structMap(make.div(*pages, TYPE="document"), TYPE="physical"),
    )


def main(fonts: Path) -> None:
    folder = Path(__file__).with_name("book")
    folder.mkdir(exist_ok=True)
    paragraphs = [
        [Word("¶"), *(Word(word + after, gloss, note) for word, gloss, note, after in TOKEN.findall(paragraph))]
        for paragraph in TEXT.split("\n\n")
    ]
    files: dict[str, etree._Element] = {}
    while paragraphs:
        name = f"bees_{len(files) + 1}"
        leaf = write_page(len(files) + 1, paragraphs, fonts)
        leaf.image.reduce(SCALE).quantize(16, Image.Quantize.MAXCOVERAGE).save(folder / f"{name}.png", optimize=True)
        files[name] = alto(leaf, name)
    for name, root in {**files, "METS": mets(list(files))}.items():
        etree.ElementTree(root).write(folder / f"{name}.xml", encoding="UTF-8", xml_declaration=True, pretty_print=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
