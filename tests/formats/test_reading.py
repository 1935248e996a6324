"""Ordinary files, however they were saved, give the same page."""

import codecs
import re

import pytest
from formats import support as s

from kraken_readorder import formats


def read(data):
    (page,) = formats.parse(data, "test.xml").pages()
    return page


def test_page_xml(samples):
    (page,) = formats.load(samples / "columns.xml").pages()
    assert (page.width, page.height, page.image, page.direction) == (2060, 1200, "columns.png", None)
    title = page.lines[0]
    assert (title.id, title.text, title.region) == ("title", "THE MILL AT HARROW FORD", "header")
    assert title.baseline == ((740, 190), (1320, 190))
    assert len(title.polygon) == 4
    assert {region.id: region.type for region in page.regions}["margin_left"] == "marginalia"


def test_alto(samples):
    (page,) = formats.load(samples / "alto.xml").pages()
    assert (page.width, page.height, page.image) == (1500, 1050, "alto.png")
    number = page.lines[0]
    assert (number.text, number.type, number.baseline) == ("42", "DefaultLine", ((1050, 170), (1100, 170)))
    assert [region.type for region in page.regions] == ["NumberingZone", "MarginTextZone", "MainZone"]


SAVED = {
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "UTF-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "Latin-1": lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "prefixes": lambda text: re.sub(r"<(/?)(?=\w)", r"<\1p:", text).replace("xmlns=", "xmlns:p=").encode(),
    "comments": lambda text: re.sub(r"(?<!\?)>", "><!-- note -->", text).encode(),
    "CDATA": lambda text: re.sub(r"(?s)<Unicode>(.*?)<", r"<Unicode><![CDATA[\1]]><", text).encode(),
    "floats": lambda text: re.sub(r"(\d),(\d+)", r"\1.0,\2.00", text).encode(),
    "doctype": lambda text: text.replace("?>", "?><!DOCTYPE page>", 1).encode(),
}


@pytest.mark.parametrize("name", ["columns.xml", "alto.xml"])
@pytest.mark.parametrize("way", SAVED)
def test_the_way_of_saving_does_not_matter(samples, name, way):
    text = (samples / name).read_text(encoding="utf-8").replace("the", "thé")
    clean, saved = text.encode(), SAVED[way](text)
    assert read(saved) == read(clean)
    output = s.shuffled(saved, 1)[0]
    assert s.held(output) == s.held(s.shuffled(clean, 1)[0])
    assert s.shuffled(output, 1)[0] == output
    assert s.canonical(s.restored(output)) == s.canonical(saved)


def test_text_comes_from_the_lowest_index_or_else_words_or_glyphs():
    def word(name, inside):
        return f'<Word id="{name}">{s.COORDS}{inside}</Word>'

    glyphs = "".join(f'<Glyph id="g{c}">{s.COORDS}{s.equiv(c)}</Glyph>' for c in "of")
    lines = s.line("a", inside=s.equiv("second", ' index="2"') + s.equiv("first", ' index="1"'))
    lines += s.line("b", inside=word("w1", s.equiv("made")) + word("w2", glyphs) + s.equiv(""))
    lines += '<TextLine id="c"/>'
    page = read(s.page(s.region("r", nested=lines)))
    assert [line.text for line in page.lines] == ["first", "made of", ""]
    assert page.lines[2].polygon == page.lines[2].baseline == ()


def test_alto_boxes_single_number_baselines_and_hyphens():
    lines = (
        '<TextLine ID="a" HPOS="-5" VPOS="10.5" WIDTH="105" HEIGHT="20" BASELINE="28">'
        '<String CONTENT="an"/><SP/><String CONTENT="exam"/><HYP CONTENT="-"/></TextLine>'
        '<TextLine ID="b" BASELINE="0"><String CONTENT="ple" HPOS="0" VPOS="40" WIDTH="30" HEIGHT="20"/>'
        '<String CONTENT="here" HPOS="40" VPOS="40" WIDTH="30" HEIGHT="20"/></TextLine>'
    )
    a, b = read(s.alto(s.alto_page(s.block("r", nested=lines)))).lines
    assert (a.text, a.baseline) == ("an exam-", ((-5, 28), (100, 28)))
    assert a.polygon == ((-5, 10.5), (100, 10.5), (100, 30.5), (-5, 30.5))
    assert (b.text, b.baseline, b.polygon) == ("ple here", (), ((0, 40), (70, 40), (70, 60), (0, 60)))


@pytest.mark.parametrize(
    ("on_page", "on_region", "direction"),
    [
        ("", "", None),
        (' readingDirection="right-to-left"', "", "rtl"),
        (' readingDirection="right-to-left"', ' readingDirection="left-to-right"', "ltr"),
        ("", ' readingDirection="top-to-bottom"', "ttb-rtl"),
        (' textLineOrder="left-to-right"', ' readingDirection="top-to-bottom"', "ttb-ltr"),
        (' textLineOrder="right-to-left"', "", "ttb-rtl"),
        ("", ' primaryScript="Hebr - Hebrew"', "rtl"),
        ("", ' primaryLanguage="Arabic"', "rtl"),
        ("", ' primaryScript="Armn - Armenian"', None),
    ],
)
def test_declared_direction(on_page, on_region, direction):
    assert read(s.page(s.region("r", "a b", on_region), attributes=on_page)).direction == direction


@pytest.mark.parametrize(
    ("attribute", "direction"), [('BASEDIRECTION="rtl"', "rtl"), ('LANG="ar"', "rtl"), ('LANG="de"', None)]
)
def test_declared_direction_in_alto(attribute, direction):
    assert read(s.alto(s.alto_page(s.block("r", "a", " " + attribute)))).direction == direction


def test_one_quotation_does_not_turn_the_page():
    assert (
        read(s.page(s.region("r", "a b c"), s.region("q", "d", ' readingDirection="right-to-left"'))).direction is None
    )


def test_types_of_regions():
    page = read(
        s.page(
            s.region("r", "a", ' type="paragraph" custom="structure {id:x; type:MainZone;} readingOrder {index:0;}"'),
            s.region("k", "b", ' custom="type {type:Note;}"'),
            s.region("t", nested=s.region("cell", "c"), tag="TableRegion"),
        )
    )
    assert [region.type for region in page.regions] == ["MainZone", "Note", "TableCell"]


def test_order_of_a_file_without_a_reading_order():
    (order,) = formats.parse(s.page(s.region("r", "b a"), s.region("q", "c")), "test.xml").orders()
    assert [[(step.line, step.confidence) for step in stream.steps] for stream in order.streams] == [
        [("b", None), ("a", None), ("c", None)]
    ]


def test_order_of_nested_groups_with_dangling_and_missing_references():
    theirs = (
        '<ReadingOrder><UnorderedGroup id="g"><OrderedGroup id="g1"><!-- note -->'
        '<RegionRefIndexed index="10" regionRef="r1"/><RegionRefIndexed index="3" regionRef="nowhere"/>'
        '<OrderedGroupIndexed id="g2" index="2"><RegionRefIndexed index="0" regionRef="outer"/></OrderedGroupIndexed>'
        '</OrderedGroup><RegionRef regionRef="r3"/></UnorderedGroup></ReadingOrder>'
    )
    regions = (
        s.region("r1", "a b"),
        s.region("outer", nested=s.region("r2", "c")),
        s.region("r3", "d"),
        s.region("r4", "e"),
    )
    data = s.page(theirs, *regions)
    assert s.streams_of(data) == ["c a b", "d", "e"]
    assert s.canonical(s.restored(s.written(data, "e d c b a"))) == s.canonical(data)


def test_order_along_idnext():
    data = s.alto(s.alto_page(s.block("r1", "a"), s.block("r2", "b", ' IDNEXT="r1"')), version="3-1")
    assert s.streams_of(data) == ["b a"]


def test_page_files_are_told_from_other_xml(tmp_path, samples):
    (tmp_path / "METS.xml").write_text('<mets xmlns="http://www.loc.gov/METS/"><fileSec/></mets>')
    (tmp_path / "empty.xml").touch()
    (tmp_path / "cut.xml").write_bytes((samples / "alto.xml").read_bytes()[:900])
    assert [path.name for path in sorted(tmp_path.iterdir()) if formats.is_page_file(path)] == ["cut.xml", "empty.xml"]
    assert all(map(formats.is_page_file, samples.glob("*.xml")))
