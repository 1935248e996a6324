"""Small PAGE files for the tests of review and evaluation."""

from xml.sax.saxutils import escape, quoteattr

from click.testing import CliRunner

from kraken_readorder import Order, Step, Stream, formats
from kraken_readorder.cli import main

PROSE = "the keeper wrote down every ship that passed"


def run(*words):
    return CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


def line(name, x, y, text=PROSE, width=400, kind="", vertical=False):
    """`x` and `y` are where the baseline starts."""
    if vertical:
        baseline = f"{x},{y} {x},{y + width}"
        outline = f"{x - 16},{y} {x + 16},{y} {x + 16},{y + width} {x - 16},{y + width}"
    else:
        baseline = f"{x},{y} {x + width},{y}"
        outline = f"{x},{y - 26} {x + width},{y - 26} {x + width},{y + 8} {x},{y + 8}"
    custom = f' custom="structure {{type:{kind};}}"' if kind else ""
    return (
        f'<TextLine id={quoteattr(name)}{custom}><Coords points="{outline}"/><Baseline points="{baseline}"/>'
        f"<TextEquiv><Unicode>{escape(text)}</Unicode></TextEquiv></TextLine>"
    )


def region(name, lines, kind="paragraph", box=(0, 0, 1000, 600)):
    left, top, right, bottom = box
    outline = f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}"
    typed = f' type="{kind}"' if kind else ""
    return f'<TextRegion id="{name}"{typed}><Coords points="{outline}"/>{"".join(lines)}</TextRegion>'


def write_page(path, regions, reading_order=(), image="scan.png"):
    refs = "".join(f'<RegionRefIndexed index="{n}" regionRef="{name}"/>' for n, name in enumerate(reading_order))
    order = f'<ReadingOrder><OrderedGroup id="order">{refs}</OrderedGroup></ReadingOrder>' if refs else ""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Metadata><Creator>test</Creator>'
        "<Created>2020-01-01T00:00:00</Created><LastChange>2020-01-01T00:00:00</LastChange></Metadata>"
        f'<Page imageFilename={quoteattr(image)} imageWidth="1000" imageHeight="600">{order}{"".join(regions)}</Page>'
        "</PcGts>",
        "utf-8",
    )
    return path


def columns():
    """Two regions side by side, with lines a0 to a7 and b0 to b7."""
    return [
        region(name, [line(f"{name}{n}", x, 100 + 40 * n) for n in range(8)], box=(x - 10, 60, x + 410, 400))
        for name, x in (("a", 50), ("b", 550))
    ]


def hold(path, *streams, direction="ltr"):
    """Write a given order into a page. A stream lists line ids, or Steps where a link is not sure."""
    steps = [tuple(step if isinstance(step, Step) else Step(step, 0.99) for step in stream) for stream in streams]
    document = formats.load(path)
    document.apply([Order(tuple(Stream("main", stream) for stream in steps), direction, "layout")])
    path.write_bytes(document.to_bytes())
    return path


def column(name, *doubts):
    return [next((step for step in doubts if step.line == f"{name}{n}"), f"{name}{n}") for n in range(8)]


def write_book(folder):
    """Three pages of two columns, each a stream. The second has one doubtful link, and the third two."""
    for name, doubts in (("1", []), ("2", [Step("a7", 0.7, "b0", 0.25)]), ("3", [Step("a1", 0.6), Step("a4", 0.5)])):
        hold(write_page(folder / f"{name}.xml", columns()), column("a", *doubts), column("b"))
    return folder


def stored(path):
    """The role and the line ids of each stream of a file."""
    return [(stream.role, stream.lines) for order in formats.load(path).orders() for stream in order.streams]
