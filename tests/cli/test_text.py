import json
from pathlib import Path

import pytest
from cli.command_line import SAMPLE, invoke, reorder, write_mets, write_page

from kraken_readorder import formats
from kraken_readorder.book import PageText, TextLine, TextStream, plain_text


def book(*names):
    """Pages whose only text is their own name."""
    for name in names:
        write_page(f"in/{name}", name)


def read(folder="in"):
    return invoke("text", folder, "--role", "main", "--no-page-marks").stdout.splitlines()


def page(*streams):
    return PageText("p", [TextStream("main", [TextLine("", text, None) for text in texts]) for texts in streams])


def joined(*pages, labels=False):
    return list(plain_text(pages, marks=False, labels=labels, join_words=True))


def test_one_page_as_text_and_as_json():
    reorder(SAMPLE, "-o", "p.xml")
    document = formats.load("p.xml")
    texts = {line.id: line.text for line in document.pages()[0].lines}
    streams = document.orders()[0].streams
    assert len(streams) > 1

    blocks = ["\n".join([f"[{stream.role}]", *map(texts.get, stream.lines)]) for stream in streams]
    result = invoke("text", "p.xml")
    assert (result.stdout, result.stderr) == ("\n\n".join(blocks) + "\n", "")
    assert json.loads(invoke("text", "p.xml", "--json").stdout) == {
        "streams": [
            {
                "role": stream.role,
                "lines": [{"id": s.line, "text": texts[s.line], "confidence": s.confidence} for s in stream.steps],
            }
            for stream in streams
        ]
    }
    notes = [texts[line] for stream in streams if stream.role == "note" for line in stream.lines]
    assert notes
    assert list(filter(None, invoke("text", "p.xml", "--role", "note").stdout.splitlines())) == notes


def test_a_book_has_page_marks_and_joins_words_across_them():
    write_page("in/2.xml", "the first page ends in a bro-")
    write_page("in/10.xml", "ken word, 經 and كتاب")
    result = invoke("text", "in", "--role", "main", "--join-words")
    assert result.stdout == "[page 2.xml]\nthe first page ends in a broken\n\n[page 10.xml]\nword, 經 and كتاب\n"
    assert "2 of 2 files: not ordered" in result.stderr
    assert read() == ["the first page ends in a bro-", "ken word, 經 and كتاب"]


def test_a_bad_page_is_named_and_the_rest_is_printed():
    book("a.xml", "c.xml")
    Path("in/b.xml").touch()
    result = invoke("text", "in", "--json")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: in/b.xml: ")
    assert [page["name"] for page in json.loads(result.stdout)["pages"]] == ["a.xml", "c.xml"]


def test_natural_order():
    names = ["f2.xml", "f2-bis.xml", "F2v.XML", "f010.xml", "vol2/9.xml", "vol10/1.xml"]
    book(*names)
    assert read() == names


def test_mets_order_survives_reorder():
    book("a.xml", "b c.xml", "d.xml", "e.xml")
    write_mets("in/METS.xml", ["d.jpg", "./d.xml"], ["b%20c.xml"], ["lost.xml"], ["https://example.org/x/e.xml"])
    reorder("in", "-o", "out")
    pages = json.loads(invoke("text", "out", "--json").stdout)["pages"]
    assert [page["name"] for page in pages] == read() == ["d.xml", "b c.xml", "e.xml", "a.xml"]
    assert "does not list 1 of the pages" in invoke("text", "out").stderr


def test_each_book_of_a_tree_follows_its_own_mets():
    book("one/a.xml", "one/b.xml", "two/a.xml", "two/b.xml")
    write_mets("in/one/PPN123.xml", ["a.xml"], ["b.xml"], orders=[10, 9])
    assert read() == ["one/b.xml", "one/a.xml", "two/a.xml", "two/b.xml"]


def test_a_page_kept_in_two_folders_is_printed_once():
    book("seg/a.xml", "seg/b.xml", "ocr/a.xml", "ocr/b.xml")
    write_mets("in/mets.xml", ["seg/b.xml", "ocr/b.xml"], ["seg/a.xml", "ocr/a.xml"])
    assert read() == ["ocr/b.xml", "ocr/a.xml"]
    assert read("in/seg") == ["seg/b.xml", "seg/a.xml"]


def test_a_broken_mets_is_an_error_and_not_another_order():
    book("a.xml")
    Path("in/mets.xml").write_text("<mets><fileSec>")
    result = invoke("text", "in")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Error: in/mets.xml: ")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["in prin¬", "cipio erat"], ["in principio", "erat"]),
        (["ver ¬", "bum caro"], ["verbum", "caro"]),
        (["Ge⸗", "ſchich⸗", "te, und"], ["Geſchichte,", "und"]),
        (["e\u0301te\u0301-", "", "s"], ["e\u0301te\u0301s"]),
        (["in Nord-", "Amerika war"], ["in Nord-Amerika", "war"]),
        (["la Comte\u0301-", "Nord"], ["la Comte\u0301-Nord"]),
        (["non\u2011", "breaking"], ["nonbreaking"]),
        (["CHAP-", "TER"], ["CHAPTER"]),
        (["a pause -", "then"], None),
        (["a pause--", "then"], None),
        (["from 1914-", "on"], None),
        (["number-", "12"], None),
        (["¬", "word"], None),
    ],
)
def test_joining_words(lines, expected):
    assert joined(page(lines)) == (expected or lines)


def test_words_are_not_joined_between_texts_or_over_a_lost_page():
    assert joined(page(["bro-"], ["ken"])) == ["bro-", "", "ken"]
    assert joined(page(["bro-"]), None, page(["ken"])) == ["bro-", "ken"]
    assert joined(page(["bro-"]), page(["ken"]), labels=True) == ["[main]", "bro-", "", "[main]", "ken"]
    assert joined(page(["bro-"]), page(), page(["ken"])) == ["broken"]
