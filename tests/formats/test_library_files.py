"""The files that libraries really have, and what other tools can see of our notes."""

import re
from dataclasses import replace

import pytest
from formats import support as s
from lxml import etree

from kraken_readorder import Anchor, Order, Passage, Step, Stream, formats


def lines_of(data):
    return formats.parse(data, "test.xml").pages()[0].lines


def round_trip(data, *streams):
    output = s.written(data, *streams)
    assert s.streams_of(output) == list(streams)
    assert s.written(output, *streams) == output
    assert not formats.parse(output, "test.xml").may_hold_edits()
    assert s.canonical(s.restored(output)) == s.canonical(data)
    return output


@pytest.mark.parametrize(
    "namespace",
    [
        "",
        "http://schema.ccs-gmbh.com/ALTO",
        "http://bibnum.bnf.fr/ns/alto_prod",
        "http://www.loc.gov/standards/alto/v3/alto.xsd",
    ],
)
def test_alto_dialects(namespace):
    data = s.alto(s.alto_page(s.block("r", "b n a"), s.block("q", "c")))
    data = re.sub(rb"<alto .*?>", f'<alto xmlns="{namespace}">'.encode() if namespace else b"<alto>", data)
    output = round_trip(data, "a b c", "n")
    assert etree.fromstring(output).tag == etree.fromstring(data).tag
    assert (s.find(output, "r").get("IDNEXT"), s.groups(output)) == ("q", [])


def page_2010():
    def points(found):
        pairs = (pair.split(",") for pair in found[1].split())
        return "<Coords>" + "".join(f'<Point x="{x}" y="{y}"/>' for x, y in pairs) + "</Coords>"

    text = s.page(s.region("r", "b n a")).decode().replace("2019-07-15", "2010-03-19")
    text = re.sub("<Baseline.*?>", "", text).replace("<Unicode>", "<PlainText/><Unicode>")
    return re.sub('<Coords points="(.*?)"/>', points, text).encode()


def test_page_2010():
    assert len(lines_of(page_2010())[0].polygon) == 4
    assert b"custom=" not in round_trip(page_2010(), "a b", "n")


def test_page_2010_stays_valid(shared):
    assert s.schema_errors(s.applied(page_2010(), glossed("a b", "n"))[0], shared) == []


def test_a_wrongly_declared_encoding_keeps_its_bytes():
    words = "été à Åland".encode()
    data = b'<?xml version="1.0" encoding="ISO-8859-1"?>' + s.alto(s.alto_page(s.block("r", "b a")))
    output = round_trip(data.replace(b"text", words), "a b")
    again = s.written(output, "b a")
    assert [each.count(words) for each in (output, again, s.restored(again))] == [2, 2, 2]
    assert b"ISO-8859-1" in again[:60]


def test_repeated_ids_are_changed_only_where_needed():
    pictures = s.region("p", tag="ImageRegion") * 2
    output = round_trip(s.page(s.region("r", "a b"), pictures, s.region("r", "a")), "a_2 a b")
    assert (s.held(output), s.ids(output, "ImageRegion")) == ({"r_2": "a_2", "r": "a b"}, ["p", "p"])


def cell(name, x, y):
    return s.region(name, name.lower()).replace(s.COORDS, f'<Coords points="{x},{y} {x + 9},{y + 9} {x},{y + 9}"/>')


@pytest.mark.parametrize(("stated", "expected"), [("", "a b c d"), ("A C B D", "a c b d")])
def test_cells_go_as_stated_or_by_row(stated, expected):
    cells = cell("D", 10, 10) + cell("B", 10, 1) + cell("C", 0, 11) + cell("A", 0, 0)
    data = s.page(stated and s.reading_order(stated), s.region("t", nested=cells, tag="TableRegion"))
    output = round_trip(data, expected)
    assert s.ids(output, "TextLine") == expected.split()
    assert s.streams_of(s.written(data, "d b c a")) == [expected]


def alto_line(*words, last=""):
    strings = [f'<String CONTENT="{word}" HPOS="{x}" VPOS="0" WIDTH="9" HEIGHT="9"' for x, word in words]
    line = f'<TextLine ID="a">{"/><SP/>".join(strings)}{last}/></TextLine>'
    return lines_of(s.alto(s.alto_page(s.block("r", nested=line))))[0]


def test_right_to_left_words_are_read_the_same_in_either_stored_order():
    seen = [(0, "عالم"), (10, "New"), (20, "York"), (30, "سلام")]
    line = alto_line(*seen)
    assert line == alto_line(seen[3], seen[1], seen[2], seen[0])
    assert line.text == "سلام New York عالم"
    assert [(box.start, box.end, box.polygon[0][0]) for box in line.boxes[:2]] == [(0, 4, 30), (5, 8, 10)]


def test_a_word_that_only_its_substitute_shows_to_be_broken():
    assert alto_line((0, "govern"), last=' SUBS_TYPE="HypPart1" SUBS_CONTENT="government"').text == "govern-"


def test_a_name_tag_hides_no_type():
    tags = '<Tags><NamedEntityTag ID="n" LABEL="Paris"/><LayoutTag ID="t" LABEL="MarginTextZone"/></Tags>'
    data = s.alto(s.alto_page(s.block("r", "a", ' TAGREFS="n t"')), head=tags)
    assert formats.parse(data, "test.xml").pages()[0].regions[0].type == "MarginTextZone"


def test_boxes_of_words_and_of_glyphs_in_unspaced_scripts():
    glyphs = "".join(f'<Glyph id="g{n}">{s.COORDS}{s.equiv(c)}</Glyph>' for n, c in enumerate("天地"))
    words = f'<Word id="v">{s.COORDS}{s.equiv("sky")}</Word><Word id="w">{s.COORDS}{glyphs}</Word>'
    (line,) = lines_of(s.page(s.region("r", nested=s.line("a", inside=words))))
    assert [line.text[box.start : box.end] for box in line.boxes] == ["sky", "天", "地"]


def test_the_record_holds_none_of_the_words():
    custom = ' custom="person {name:JANE;}  readingOrder {index:4;} note {x:DOE;} "'
    output = round_trip(s.page(s.region("r", "b a", custom, text=" text a&#13;\ntext  b\n")), "a b")
    record = etree.fromstring(output).find(".//{*}MetadataItem").get("value")
    assert not re.search("JANE|DOE|text +[ab]", record)


def glossed(main, *notes):
    passages = tuple(Passage("note", tuple(note.split()), Anchor("a", 0, 4, 0.5)) for note in notes)
    steps = tuple(Step(line, 0.9) for passage in passages for line in passage.lines)
    return Order((*s.order(main).streams, Stream("note", steps, passages)), method="layout")


LINES, NOTES = "n1 a b n2 c m", ("a b c", "n1 n2", "m")
MAIN_ZONE = '<Tags><OtherTag ID="t" LABEL="MainZone"/></Tags>'
FILES = [
    (s.page(s.region("r", LINES, ' type="paragraph"')), "marginalia"),
    (s.page(s.region("r", LINES), version="2013"), "marginalia"),
    (s.page(s.region("r", LINES, ' custom="structure {type:MainZone;}"')), "MarginTextZone"),
    (s.page(s.region("r", LINES, ' type="footnote"')), "footnote"),
    (s.alto(s.alto_page(s.block("r", LINES, ' TAGREFS="t"')), head=MAIN_ZONE), "MarginTextZone"),
    (s.alto(s.alto_page(s.block("r", LINES)), version="3-1"), "MarginTextZone"),
]


@pytest.mark.parametrize(("data", "label"), FILES, ids=range(len(FILES)))
def test_notes_get_regions_types_and_ties_that_outlast_the_record(data, label):
    output = s.applied(data, order := glossed(*NOTES))[0]
    document = formats.parse(output, "test.xml")
    assert list(s.held(output).values()) == list(NOTES)
    assert [region.type for region in document.pages_as_written()[0].regions[1:]] == [label, label]
    assert (document.orders(), s.applied(output, order)[0]) == ([order], output)
    assert s.canonical(s.restored(output)) == s.canonical(data)

    root = etree.fromstring(output)
    etree.strip_elements(root, "{*}MetadataItem", "{*}Comments", "{*}Processing", "{*}OCRProcessing")
    (found,) = formats.parse(etree.tostring(root), "test.xml").orders()
    assert [stream.role for stream in found.streams] == ["main", "note"]
    assert found.passages[1:] == [replace(each, anchor=Anchor("a", 0, 4)) for each in order.passages[1:]]


@pytest.mark.parametrize("keep_regions", [False, True])
def test_notes_are_valid(shared, keep_regions):
    for data, _ in FILES:
        output = s.applied(data, glossed(*NOTES), keep_regions=keep_regions)[0]
        assert (s.schema_errors(output, shared), s.dangling(output)) == ([], set())
        assert s.canonical(s.restored(output)) == s.canonical(data)


def test_an_anchor_that_someone_moved_is_a_decision():
    output = s.applied(FILES[0][0], glossed(*NOTES))[0]
    moved = output.replace(b'<TargetRegionRef regionRef="a"', b'<TargetRegionRef regionRef="b"', 1)
    assert formats.parse(moved, "test.xml").decisions()[0].anchors == {"n1": Anchor("b", 0, 4)}


@pytest.mark.parametrize("keep_regions", [False, True])
@pytest.mark.parametrize("data", [data for data, _ in FILES], ids=range(len(FILES)))
def test_a_tie_that_someone_removed_is_a_decision_unless_all_are_gone(data, keep_regions):
    root = etree.fromstring(s.applied(data, glossed(*NOTES), keep_regions=keep_regions)[0])
    ties = root.xpath("//*[local-name()='Relation' or @TYPE='reading-anchor']")
    found = []
    for tie in reversed(ties):
        tie.getparent().remove(tie)
        document = formats.parse(etree.tostring(root), "test.xml")
        found.append((document.decisions()[0].anchors, document.orders()[0].passages[-1].anchor is None))
    assert found == [({"m": None}, True), ({}, False)]


def test_a_tie_that_someone_made_their_own_is_not_taken_for_removed():
    output = s.applied(FILES[0][0], glossed(*NOTES))[0].replace(b"<Relation ", b'<Relation comments="sure" ', 1)
    assert not formats.parse(output, "test.xml").reviews()[0]


@pytest.mark.parametrize("roles", [("note", "main"), ("gloss", "furniture"), ("furniture", "note")])
def test_cells_keep_their_stated_order_in_any_role(roles):
    cells = "".join(s.region(f"cell_{line}", line) for line in "abc")
    data = s.page(s.reading_order("cell_c cell_a cell_b"), s.region("t", nested=cells, tag="TableRegion"))
    order = Order((), method="layout").resequenced(zip(roles, (["b", "a"], ["c"]), strict=True))
    assert s.streams_of(s.applied(data, order)[0]) == ["c a b"]


def test_streams_that_a_tool_flattened_into_one_group_decide_nothing():
    output = s.written(s.page(s.region("r", "a b"), s.region("q", "n")), "a b", "n")
    flat = re.sub(rb"(?s)<ReadingOrder>.*</ReadingOrder>", s.reading_order("r q").encode(), output)
    assert (s.streams_of(flat), len(formats.parse(flat, "test.xml").reviews()[0])) == (["a b", "n"], 0)
