"""How an order is written."""

import json

import pytest
from formats import support as s
from lxml import etree

from kraken_readorder import InputError, formats

MIXED = s.page(
    s.region("r", "n1 c a n2 b", ' type="paragraph" custom="structure {type:Main;} readingOrder {index:5;}"')
)


def test_one_stream_is_a_flat_group_and_every_index_agrees():
    output = s.written(s.page(s.region("r2", "d c"), s.region("r1", "b a")), "a b c d")
    assert list(s.held(output).items()) == [("r1", "a b"), ("r2", "c d")]
    assert s.groups(output) == ["r1 r2"]
    assert not s.ids(output, "UnorderedGroup")
    assert etree.fromstring(output).xpath("//*[@regionRef]/@index") == ["0", "1"]
    assert s.find(output, "r2").get("custom") == "readingOrder {index:1;}"
    assert dict(s.find(output, "d").attrib) == {"id": "d", "custom": "readingOrder {index:1;}", "index": "1"}
    assert s.region_text(output, "r1") == "text a\ntext b"


def test_a_mixed_region_keeps_its_id_polygon_and_largest_part():
    output = s.written(MIXED, "n1 n2", "a b c")
    assert list(s.held(output).items()) == [("r_part2", "n1 n2"), ("r", "a b c")]
    assert s.groups(output) == ["r_part2", "r"]
    root = etree.fromstring(output)
    assert root.xpath("//*[local-name()='UnorderedGroup']/*/@caption") == ["main text (1)", "commentary or note (2)"]
    new, old = s.find(root, "r_part2"), s.find(root, "r")
    assert old.find("{*}Coords").get("points") == "0,0 999,0 999,999 0,999"
    assert set(new.find("{*}Coords").get("points").split()) == {"10,690", "500,690", "500,709", "10,709"}
    assert (new.get("type"), new.get("custom")) == ("paragraph", "readingOrder {index:0;} structure {type:Main;}")
    assert old.get("custom") == "readingOrder {index:1;} structure {type:Main;}"
    assert (s.region_text(root, "r_part2"), s.region_text(root, "r")) == ("text n1\ntext n2", "text a\ntext b\ntext c")


def test_sixty_glosses_make_one_region():
    main, glosses = (" ".join(f"{kind}{n}" for n in range(count)) for kind, count in (("m", 61), ("g", 60)))
    data = s.page(s.region("r", " ".join(sorted(f"{main} {glosses}".split(), key=lambda name: int(name[1:])))))
    assert s.held(s.written(data, main, glosses)) == {"r": main, "r_part2": glosses}


def test_regions_that_are_read_across_do_not_shatter():
    left, right = ([f"{side}{n}" for n in range(30)] for side in "ab")
    rows = " ".join(name for row in zip(left, right, strict=True) for name in row)
    output = s.written(s.page(s.region("left", " ".join(left)), s.region("right", " ".join(right))), rows)
    assert len(s.held(output)) == 3
    assert " ".join(s.held(output).values()) == rows


def test_keep_regions_refers_to_lines():
    output = s.written(MIXED, "a b c", "n1 n2", keep_regions=True)
    assert s.held(output) == {"r": "a b c n1 n2"}
    assert s.groups(output) == ["a b c", "n1 n2", "r"]
    assert s.streams_of(output) == ["a b c", "n1 n2"]


def test_lines_outside_any_region_are_referred_to_directly():
    data = s.page(s.line("b"), s.line("a"), s.region("r", "c"))
    output = s.written(data, "a c b")
    assert s.groups(output) == ["a c b", "r"]
    assert s.canonical(s.restored(output)) == s.canonical(data)


def test_edited_region_text_is_kept_and_reported():
    output, changes = s.applied(s.page(s.region("r", "b a n", text="A fair copy.")), s.order("a b", "n"))
    assert (s.region_text(output, "r"), s.region_text(output, "r_part2")) == ("A fair copy.", None)
    assert changes.notes == ["kept the edited region text of r, though the lines there have moved"]


@pytest.mark.parametrize(
    ("before", "after"),
    [("text c text b text a", "text a text b text c"), ("text b\ntext c\ntext a\n", "text a\ntext b\ntext c")],
)
def test_other_ways_of_joining_lines(before, after):
    output, changes = s.applied(s.page(s.region("r", "c b a", text=before)), s.order("a b c"))
    assert (s.region_text(output, "r"), changes.notes) == (after, [])
    assert s.region_text(s.restored(output), "r") == before


def test_each_of_several_texts_follows_its_own_lines():
    def both(first, second):
        return s.equiv(first, ' index="1"') + s.equiv(second, ' index="2"')

    lines = "".join(s.line(name, inside=both(name, name.upper())) for name in "bna")
    output = s.written(s.page(s.region("r", nested=lines + both("b\nn\na", "B\nN\nA"))), "a b", "n")
    texts = [[node.text for node in s.find(output, name).iterfind("{*}TextEquiv/*")] for name in ("r", "r_part2")]
    assert texts == [["a\nb", "A\nB"], ["n", "N"]]


def test_a_reversing_line_order_is_removed():
    backwards = ' textLineOrder="bottom-to-top"'
    data = s.page(s.region("r", "b a", backwards), attributes=backwards)
    output = s.written(data, "a b")
    assert not etree.fromstring(output).xpath("//@textLineOrder")
    assert s.canonical(s.restored(output)) == s.canonical(data)


def test_pictures_and_empty_regions_stay_listed_and_replacing_is_counted():
    regions = s.region("r2", "b"), s.region("blank"), s.region("r1", "a")
    others = s.region("picture", tag="ImageRegion"), s.region("rule", tag="SeparatorRegion")
    output, changes = s.applied(s.page(s.reading_order("r2 r1 picture"), *regions, *others), s.order("a b"))
    assert s.groups(output) == ["r1 picture r2 blank"]
    assert changes.replaced == 1
    assert s.applied(output, s.order("b a"))[1].replaced == 0


def test_comments_travel_with_their_line_and_unknown_elements_survive():
    inside = s.line("b") + '<x:odd xmlns:x="urn:x">kept</x:odd><!-- about a -->' + s.line("a")
    output = s.written(s.page(s.region("r", nested=inside)), "a b")
    assert s.find(output, "a").getprevious().text == " about a "
    assert s.find(output, "r").findtext("{urn:x}odd") == "kept"


@pytest.mark.parametrize("cell", ["TextRegion", "TableCell"])
def test_a_table_is_read_cell_after_cell(cell):
    table = s.region("t", nested=s.region("c1", "b a", tag=cell) + s.region("c2", "c d", tag=cell), tag="TableRegion")
    output, changes = s.applied(s.page(table, s.region("r", "x"), s.region("q", "y")), s.order("x c a y", "b", "d"))
    assert list(s.held(output).items()) == [("r", "x"), ("c1", "a b"), ("c2", "c d"), ("q", "y")]
    assert s.streams_of(output) == ["x a b c d y"]
    assert s.groups(output) == ["r t c1 c2 q" if cell == "TextRegion" else "r t q"]
    assert changes.notes == ["read t as a table, cell after cell"]


def test_a_nested_region_splits_inside_its_parent():
    output = s.written(s.page(s.region("q", "z"), s.region("outer", nested=s.region("r", "n a b"))), "a b z", "n")
    assert s.identity(s.find(output, "r_part2").getparent()) == "outer"
    assert s.groups(output) == ["outer r q", "r_part2"]


def test_a_parent_that_holds_two_streams_is_reported():
    data = s.page(s.region("q", "z"), s.region("outer", nested=s.region("r", "a") + s.region("m", "n")))
    output, changes = s.applied(data, s.order("a z", "n"))
    assert s.streams_of(output) == ["a z", "n"]
    assert changes.notes == ["regions stay in their margin or parent, so element order differs from reading order"]


def test_alto_4_gets_a_reading_order_of_lines():
    tags = '<Tags><OtherTag ID="t" LABEL="MainZone"/></Tags>'
    output = s.written(s.alto(s.alto_page(s.block("r", "n b a", ' TAGREFS="t"')), head=tags), "a b", "n")
    assert list(s.held(output).items()) == [("r", "a b"), ("r_part2", "n")]
    assert s.groups(output) == ["a b", "n"]
    root = etree.fromstring(output)
    assert [s.find(root, ref).get("LABEL") for ref in root.xpath("//*[local-name()='OrderedGroup']/@TAGREFS")] == [
        "main text",
        "commentary or note",
    ]
    assert s.find(root, s.find(root, "r_part2").get("TAGREFS")).get("LABEL") == "MarginTextZone"
    assert root.values()[0].endswith("alto-4-3.xsd")
    assert not root.xpath("//@IDNEXT")


@pytest.mark.parametrize("version", ["2-0", "3-1"])
def test_older_alto_chains_its_blocks(version):
    body = s.block("r2", "c n", ' IDNEXT="r1"'), s.block("r1", "b a")
    output = s.written(s.alto(s.alto_page(*body, margin=s.block("top", "p")), version=version), "a b c", "n p")
    links = {name: s.find(output, name).get("IDNEXT") for name in s.held(output)}
    assert list(links.items()) == [("top", None), ("r1", "r2"), ("r2", None), ("r2_part2", "top")]
    assert not s.groups(output)
    assert s.streams_of(output) == ["a b c", "n p"]


def test_each_page_of_an_alto_file_has_its_own_order():
    first, second = s.block("r1", "b a", ' IDNEXT="r2"'), s.block("r2", "d c")
    output = s.applied(s.alto(s.alto_page(first), s.alto_page(second, number=2)), s.order("a b"), s.order("c", "d"))[0]
    assert s.groups(output) == s.streams_of(output) == ["a b", "c", "d"]
    assert s.find(output, "r1").get("IDNEXT") == "r2"


def test_a_page_without_lines_keeps_its_reading_order():
    output, changes = s.applied(s.page(s.reading_order("q r"), s.region("r"), s.region("q")), s.order())
    assert (s.groups(output), changes.replaced) == (["q r"], 0)


def test_the_record_names_the_method_and_model():
    output, changes = s.shuffled(MIXED, 3)
    (item,) = etree.fromstring(output).iter("{*}MetadataItem")
    record = json.loads(item.get("value"))
    assert record["version"] == 2
    assert [record["pages"][0][key] for key in ("method", "model", "revision")] == ["semantic", "a/b", "c"]
    assert formats.parse(output, "test.xml").orders() == changes.orders


@pytest.mark.parametrize("lines", ["a b c", "a b c n1 n2 x", "a b c n1 n1"])
def test_an_order_must_have_every_line_once(lines):
    with pytest.raises(InputError, match="test.xml: the order does not have every line"):
        s.written(MIXED, lines)
