"""Restoring, and ordering again, after people have edited our output."""

import pytest
from formats import support as s
from lxml import etree

from kraken_readorder import formats

ORIGINAL = s.page(s.reading_order("q r"), s.region("r", "b n1 a n2 c"), s.region("q", "d"))
ALTO = s.alto(s.alto_page(s.block("r", "b n1 a n2 c"), s.block("q", "d")))
STREAMS = ("a b c d", "n1 n2")


def edit(change, data=ORIGINAL):
    root = etree.fromstring(s.written(data, *STREAMS))
    change(lambda name: s.find(root, name))
    return etree.tostring(root)


def element(xml):
    return etree.fromstring(s.page(xml))[1][0]


def delete(node):
    node.getparent().remove(node)


def test_a_file_that_was_never_ordered_is_left_as_it_is():
    data = ORIGINAL.decode().encode("utf-16")
    assert s.restored(data) == data


def test_a_wrong_split_heals():
    output = s.written(s.written(ORIGINAL, *STREAMS), "a b c n1 n2 d")
    assert s.held(output) == {"r": "a b c n1 n2", "q": "d"}
    assert s.canonical(s.restored(output)) == s.canonical(ORIGINAL)


def test_a_corrected_line():
    def correct(find):
        find("n1").find("{*}TextEquiv/{*}Unicode").text = "better"

    back = s.restored(edit(correct))
    assert s.held(back) == s.held(ORIGINAL)
    assert s.region_text(back, "r") == "text b\nbetter\ntext a\ntext n2\ntext c"


def test_added_lines_stay_with_their_neighbours():
    def add(find):
        find("n1").addnext(element(s.line("x")))
        find("a").addprevious(element(s.line("y")))

    changed = edit(add)
    assert s.streams_of(changed) == ["y a b c d", "n1 x n2"]
    assert s.held(s.restored(changed)) == {"r": "b n1 x y a n2 c", "q": "d"}


def test_confidences_hold_only_for_links_that_are_left():
    (order,) = formats.parse(edit(lambda find: delete(find("b"))), "test.xml").orders()
    assert [(step.line, step.confidence) for step in order.streams[0].steps] == [("a", None), ("c", 0.9), ("d", 0.9)]


def test_a_deleted_region_leaves_the_earlier_reading_order():
    back = s.restored(edit(lambda find: delete(find("q"))))
    assert (s.held(back), s.groups(back)) == ({"r": "b n1 a n2 c"}, ["r"])


def test_lines_whose_region_was_deleted_keep_the_one_we_made():
    back = s.restored(edit(lambda find: delete(find("r"))))
    assert (s.held(back), s.groups(back)) == ({"q": "d", "r_part2": "n1 n2"}, ["q r_part2"])


def test_an_added_region_joins_the_earlier_reading_order():
    def add(find):
        find("q").addnext(element(s.region("new", "x")))
        find("readorder_stream1").append(element('<RegionRefIndexed index="2" regionRef="new"/>'))

    back = s.restored(edit(add))
    assert s.groups(back) == ["q new r"]
    assert s.streams_of(back) == ["d x b n1 a n2 c"]


def relate(find):
    refs = '<SourceRegionRef regionRef="q"/><TargetRegionRef regionRef="r_part2"/>'
    find("r").addprevious(element(f'<Relations><Relation id="link">{refs}</Relation></Relations>'))


REGION_EDITS = {
    "type": lambda find: find("r_part2").set("type", "footnote"),
    "polygon": lambda find: find("r_part2")[0].set("points", "1,1 9,1 9,9"),
    "text": lambda find: setattr(find("r_part2")[-1][0], "text", "A fair copy."),
    "text of the source": lambda find: setattr(find("r")[-1][0], "text", "A fair copy."),
    "comment": lambda find: find("r_part2").append(etree.Comment("checked")),
    "relation": relate,
}


@pytest.mark.parametrize("kind", REGION_EDITS)
def test_a_split_that_someone_built_on_stays(kind):
    changed = edit(REGION_EDITS[kind])
    document = formats.parse(changed, "test.xml")
    assert document.restore() == ["kept the split-off r_part2 because of later edits"]
    back = document.to_bytes()
    assert s.held(back) == {"r": "b a c", "q": "d", "r_part2": "n1 n2"}
    assert sorted(s.groups(back)[0].split()) == ["q", "r", "r_part2"]
    for result in (back, s.written(changed, *STREAMS)):
        assert s.find(result, "r_part2").get("type") == s.find(changed, "r_part2").get("type")
        assert s.find(result, "r_part2")[0].attrib == s.find(changed, "r_part2")[0].attrib
        assert all(result.count(word) == changed.count(word) for word in (b"fair copy", b"checked", b"<Relation "))


def swap_references(find):
    first, second = find("readorder_stream1")
    first.set("index", "1")
    second.set("index", "0")


ORDER_EDITS = {
    "lines": (ORIGINAL, lambda find: find("c").addnext(find("a")), ["b c a d", "n1 n2"]),
    "line to another region": (ORIGINAL, lambda find: find("d").addnext(find("n1")), ["a b c d n1", "n2"]),
    "references": (ORIGINAL, swap_references, ["d a b c", "n1 n2"]),
    "ALTO references": (ALTO, lambda find: find("ro1_1_3").addnext(find("ro1_1_1")), ["b c a d", "n1 n2"]),
}


@pytest.mark.parametrize("kind", ORDER_EDITS)
def test_a_changed_order_is_what_restore_returns_to(kind):
    data, change, theirs = ORDER_EDITS[kind]
    changed = edit(change, data)
    again, changes = s.applied(changed, s.order("d c b a n2 n1"))
    assert s.streams_of(changed) == s.streams_of(s.restored(changed)) == s.streams_of(s.restored(again)) == theirs
    assert s.held(s.restored(again)) == s.held(changed)
    assert changes.replaced == 1
    for later in (changed, again):
        assert "r_part2" not in {line.region for line in formats.parse(later, "test.xml").pages()[0].lines}


def test_a_changed_index_counts_as_a_changed_order():
    back = s.restored(edit(lambda find: find("a").set("custom", "readingOrder {index:7;}")))
    assert s.find(back, "a").get("custom") == "readingOrder {index:7;}"
    assert s.held(back)["r"] == "a b c"


def test_alto_lines_moved_by_an_editor_that_ignores_the_reading_order():
    changed = edit(lambda find: find("c").addnext(find("a")), ALTO)
    assert s.streams_of(changed) == ["b c a d", "n1 n2"]
    assert s.held(s.restored(changed))["r"] == "b c a"


def test_other_edits_to_custom_and_comments_survive():
    data = s.page(s.region("r", "b n1 a n2 c"), s.region("q", "d"), version="2013", metadata="<Comments>old</Comments>")

    def annotate(find):
        find("a").set("custom", find("a").get("custom") + " person {offset:0; length:4;}")
        find("a").getroottree().find(".//{*}Comments").text += "\nnew"

    back = s.restored(edit(annotate, data))
    assert s.find(back, "a").get("custom") == "person {offset:0; length:4;}"
    assert etree.fromstring(back).findtext(".//{*}Comments") == "old\nnew"


def test_a_file_that_a_tool_moved_to_a_newer_schema():
    output = s.written(ORIGINAL.replace(b"2019-07", b"2013-07"), *STREAMS)
    assert s.canonical(s.restored(output.replace(b"2013-07", b"2019-07", 1))) == s.canonical(ORIGINAL)


def quoting(caption, heading):
    lines = s.line("a", inside=s.equiv(heading)) + s.line("b")
    order = s.reading_order("r").replace("by an editor", caption)
    return s.page(order, s.region("r", nested=lines))


@pytest.mark.parametrize(
    ("caption", "heading", "name"),
    [
        ("Article &amp; note: Trial of Jane Müller", "THE TRIAL OF JANE MÜLLER", "ller"),
        ("第一条 李四", "李四之案", "\\u674e"),
    ],
)
def test_an_earlier_caption_that_quotes_the_page_leaves_no_copy_and_comes_back(caption, heading, name):
    original = quoting(caption, heading)
    ordered = s.written(original, "b a")
    assert name not in etree.fromstring(ordered).find(".//{*}MetadataItem").get("value")
    assert s.written(ordered, "b a") == ordered
    assert s.canonical(s.restored(ordered)) == s.canonical(original)


@pytest.mark.parametrize(
    ("edited", "caption"),
    [("the trial of ███", "Trial of …"), ("the trial of Joan", "Trial of Joan"), ("On the trial of Jane", None)],
)
def test_a_quoted_word_follows_the_edits_to_its_line(edited, caption):
    ordered = s.written(quoting("Trial of Jane", "the trial of Jane"), "b a")
    restored = s.restored(ordered.replace(b"the trial of Jane", edited.encode()))
    assert s.find(restored, "theirs").get("caption") == (caption or "Trial of Jane")
