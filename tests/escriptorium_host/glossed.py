"""The page of these tests: one block that mixes a column with a note, which a geometric sort shuffles together.

In the beginning of the spring the abbot
sent two of the brothers down the river
to ask the miller what had become of the     This miller
flour that he had promised them before       is named in
...
"""

from kraken_readorder import formats

MAIN = [
    "In the beginning of the spring the abbot",
    "sent two of the brothers down the river",
    "to ask the miller what had become of the",
    "flour that he had promised them before",
    "the snow. They found the wheel broken and",
    "the house shut up, and nobody in the whole",
    "village would tell them where the man had",
    "gone. So they stayed for three days at the",
    "inn, and mended the wheel with their own",
    "hands, and ground what little corn there",
    "was, and on the fourth day they carried it",
    "home on their backs through the rain.",
]
NOTE = ["This miller", "is named in", "the charter of", "the same year."]
STREAM_AFTER_STREAM = MAIN + NOTE
SIZE = (1600, 1200)
BOX = [[80, 130], [1480, 130], [1480, 900], [80, 900]]


def _line(text, kind, left, right, y, height):
    mask = [[left, y - height], [right, y - height], [right, y + height // 4], [left, y + height // 4]]
    return {"text": text, "type": kind, "baseline": [[left, y], [right, y]], "mask": mask}


LINES = sorted(
    [_line(text, "DefaultLine", 100, 1050, 200 + 60 * row, 40) for row, text in enumerate(MAIN)]
    + [_line(text, "MarginNote", 1200, 1450, 325 + 60 * row, 26) for row, text in enumerate(NOTE)],
    key=lambda line: line["baseline"][0][1],
)
GEOMETRIC = [line["text"] for line in LINES]


def page_xml():
    def points(shape):
        return " ".join(f"{x},{y}" for x, y in shape)

    lines = "".join(
        f'<TextLine id="l{index}" custom="structure {{type:{line["type"]};}}"><Coords points="{points(line["mask"])}"/>'
        f'<Baseline points="{points(line["baseline"])}"/><TextEquiv><Unicode>{line["text"]}</Unicode></TextEquiv>'
        "</TextLine>"
        for index, line in enumerate(LINES)
    )
    return (
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15">'
        f'<Page imageFilename="f1.png" imageWidth="{SIZE[0]}" imageHeight="{SIZE[1]}">'
        f'<TextRegion id="b1"><Coords points="{points(BOX)}"/>{lines}</TextRegion></Page></PcGts>'
    ).encode()


def streams(data):
    """The text of each stream in a PAGE or ALTO file."""
    document = formats.parse(data, "page.xml")
    texts = {line.id: line.text for line in document.pages()[0].lines}
    return [[texts[line] for line in stream.lines] for stream in document.orders()[0].streams]
