"""What cannot be read is refused with one line that names the file and the cause."""

import json
import random

import pytest
from formats import support as s
from lxml import etree

from kraken_readorder import InputError, formats
from kraken_readorder.formats import source, values

GOOD = s.page(s.reading_order("r"), s.region("r", "b n a", ' custom="free"'))
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))

BAD = {
    "the file is empty": b" \n",
    "not well-formed XML": GOOD[:300],
    "not well-formed XML: Start tag expected": b"\x89PNG\r\n",
    "the root element is <html>": b"<html/>",
    "unsupported version": GOOD.replace(b"2019-07-15", b"2009-03-19"),
    "no Page element": s.alto(),
    "line 'b': unreadable coordinates 'ten,": GOOD.replace(b'points="10,80', b'points="ten,80'),
    "line 'b': unreadable coordinates 'nan,": GOOD.replace(b'points="10,80', b'points="nan,80'),
    "region 'r': unreadable coordinates '0 999": GOOD.replace(b'points="0,0', b'points="0'),
    "unreadable coordinates 'wide'": s.alto(s.alto_page(s.block("r", "a"))).replace(b'"490"', b'"wide"'),
    "uses XML entities": b'<!DOCTYPE PcGts [<!ENTITY x "y">]>' + GOOD.replace(b"text a", b"&x;"),
    "entit": f'<!DOCTYPE PcGts [<!ENTITY e0 "y">{LAUGHS}]>'.encode() + GOOD.replace(b"text a", b"&e9;"),
    "more than the limit of 8,000,000 tags": s.page("<a/>" * 8_000_000),
    "nested deeper than the limit of 256": s.page("<a>" * 300 + "</a>" * 300),
    "100,001 lines, more than the limit": s.page(s.region("r", nested="<TextLine/>" * 100_001)),
    "10,001 characters, more than the limit": s.page(s.region("r", nested=s.line("a", inside=s.equiv("x" * 10_001)))),
    "longer than the limit of 10,000,000 bytes": s.page(s.region("r", text="x" * 10_000_001)),
    "attribute is longer than the limit": GOOD.replace(b"p.png", b"x" * 11_000_000),
}


@pytest.mark.parametrize("cause", BAD)
def test_refusal(cause):
    with pytest.raises(InputError) as refusal:
        formats.parse(BAD[cause], "my page.xml").pages()
    message = str(refusal.value)
    assert message.startswith("my page.xml: ")
    assert cause in message
    assert "\n" not in message


def test_a_file_past_the_size_limit(tmp_path):
    with open(tmp_path / "huge.xml", "wb") as file:
        file.truncate(4 * source.MAX_BYTES)
    with pytest.raises(InputError, match="huge.xml: the file is larger than the limit of 128 MB"):
        formats.load(tmp_path / "huge.xml")


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="gone.xml: cannot be read: No such file"):
        formats.load(tmp_path / "gone.xml")


@pytest.mark.parametrize("doctype", ['[<!ENTITY x SYSTEM "{uri}">]', 'SYSTEM "{uri}"'])
def test_no_entity_comes_from_a_file(tmp_path, doctype):
    (tmp_path / "other").write_text('<!ENTITY x "private">')
    head = f"<!DOCTYPE PcGts {doctype.format(uri=(tmp_path / 'other').as_uri())}>"
    with pytest.raises(InputError, match="uses XML entities"):
        formats.parse(head.encode() + GOOD.replace(b"text a", b"&x;"), "test.xml")


@pytest.mark.parametrize("place", [b'CONTENT="', b'xsi:schemaLocation="'])
def test_an_entity_in_an_attribute_is_not_dropped(place):
    data = s.alto(s.alto_page(s.block("r", "a"))).replace(place, place + b"caf&eacute;")
    with pytest.raises(InputError, match="uses XML entities"):
        formats.parse(b'<!DOCTYPE alto SYSTEM "alto.dtd">' + data, "test.xml")


@pytest.mark.parametrize(("limit", "size"), [("MAX_BYTES", len(GOOD)), ("MAX_TAGS", GOOD.count(b"<"))])
def test_nothing_is_written_that_could_not_be_read_again(tmp_path, monkeypatch, layout, limit, size):
    monkeypatch.setattr(source, limit, size)
    file = tmp_path / "full.xml"
    file.write_bytes(GOOD)
    with pytest.raises(InputError, match="full.xml: the result .* than the limit"):
        layout.order_file(file, file)
    assert file.read_bytes() == GOOD


def with_record(change):
    root = etree.fromstring(s.written(GOOD, "a b", "n"))
    (item,) = root.iter("{*}MetadataItem")
    item.set("value", change(item.get("value")))
    return etree.tostring(root)


def test_a_record_from_a_later_version():
    with pytest.raises(InputError, match="record has version 3, not 2: upgrade"):
        formats.parse(with_record(lambda text: text.replace('"version":2', '"version":3')), "test.xml")


def test_a_cut_record():
    with pytest.raises(InputError, match="test.xml: its kraken-readorder record is damaged"):
        formats.parse(with_record(lambda text: text[:50]), "test.xml")


@pytest.mark.parametrize("seed", range(200))
def test_a_garbled_record_is_refused_or_loses_no_line(seed):
    rng = random.Random(seed)

    def garbled(value):
        if value and isinstance(value, (list, dict)) and rng.random() < 0.9:
            key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = garbled(value[key])
            return value
        return rng.choice(
            (None, -1, 0, 3, 4, 99, 0.5, "", "0", "3", "0-4", "0 0", "0-99999999999", "<a/>", "\0", [], {})
        )

    data = with_record(lambda text: json.dumps(garbled(json.loads(text))))
    try:
        results = s.restored(data), s.written(data, "n b", "a")
        assert sorted(" ".join(s.streams_of(data)).split()) == ["a", "b", "n"]
    except InputError as error:
        assert "record" in str(error)
    else:
        assert all(sorted(s.ids(result, "TextLine")) == ["a", "b", "n"] for result in results)


def junk(rng, pieces):
    return "".join(rng.choices(pieces, k=rng.randrange(12)))


def test_random_points_are_read_or_refused():
    rng = random.Random(0)
    for _ in range(3000):
        text = junk(rng, ["1", "20", "-", ".", ",", ",", " ", " ", "\t", "e9", "nan", "inf", "(", ")", "٣", "²", ";"])
        try:
            points = values.points(text)
        except InputError:
            continue
        assert all(abs(x) <= 1e9 and abs(y) <= 1e9 for x, y in points)


def test_random_custom_attributes_get_an_index_and_come_back():
    rng = random.Random(0)
    pieces = ["readingOrder", "structure", " ", " ", "{", "}", "{index:3;}", "{type:a;}", "index:", "²", "9" * 30, ";"]
    uncovers_another_tag = "readingOrder readingOrder{index:3;}{index:3;} structure}"
    for text in [uncovers_another_tag, *(junk(rng, pieces) for _ in range(400))]:
        custom = f' custom="{text}"'
        data = s.page(s.region("r", "b", custom, nested=s.line("n") + s.line("a", custom)))
        output = s.written(data, "b a", "n")
        assert values.order_index(s.find(output, "a").get("custom")) == 1
        assert s.canonical(s.restored(output)) == s.canonical(data), custom
