import json
from dataclasses import asdict
from pathlib import Path

import pytest
from cli.command_line import SAMPLE, invoke, reorder, write_mets, write_page

from kraken_readorder import Decisions, formats
from kraken_readorder.decisions import Review
from kraken_readorder.files import open_file


def book(*names):
    """Pages whose only text is their own name."""
    for name in names:
        write_page(f"in/{name}", name)


def read(folder="in"):
    return invoke("text", folder, "--role", "main", "--no-page-marks").stdout.splitlines()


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
                "passages": [
                    {"kind": p.kind, "lines": list(p.lines), "anchor": p.anchor and asdict(p.anchor)}
                    for p in stream.passages
                ],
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


@pytest.mark.parametrize(("continues", "second"), [(True, "ken word, 經 and كتاب"), (False, "ken word and so on")])
def test_a_saved_link_or_parting_of_pages_holds(layout, continues, second):
    write_page("in/1.xml", "the first page ends in a bro-")
    write_page("in/2.xml", second)
    reorder("in", "-o", "out", "-j", 1)
    open_file("out/2.xml").save(layout, [Review(Decisions(continues=continues))])
    assert reorder("in", "-o", "out", "-j", 1, "--force").exit_code == 0
    link = json.loads(invoke("text", "out", "--json").stdout)["pages"][1]["streams"][0]["continues"]
    assert (link and (link["page"], link["confidence"])) == (("1.xml", None) if continues else None)
    assert ("broken" in invoke("text", "out", "--role", "main", "--join-words").stdout) == continues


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


def test_control_characters_do_not_reach_the_terminal():
    write_page("in/a\x1b[2J.xml", "red\x9b31m")
    Path("in/b\x07.xml").touch()
    assert invoke("text", "in").stdout == "[page a\\u001b[2J.xml]\n[main]\nred\\u009b31m\n"
    for options in ([], ["--json"], ["--notes"], ["--list"]):
        result = invoke("text", "in", *options)
        assert (result.stdout + result.stderr).replace("\n", "").isprintable()
    assert (
        json.loads(invoke("text", "in", "--json").stdout)["pages"][0]["streams"][0]["lines"][0]["text"] == "red\x9b31m"
    )


def test_a_text_that_the_book_lacks_is_an_error():
    book("a.xml")
    assert invoke("text", "in", "--follow", "main1", "--no-page-marks").stdout == "a.xml\n"
    result = invoke("text", "in", "--follow", "main2")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "no text main2" in result.stderr


def test_text_that_runs_backwards_is_explained_once():
    line = "الحمد لله رب العالمين والصلاة على سيد المرسلين في المدينة المنورة وعلى الصحابة والتابعين"
    for name in ("in/a.xml", "in/b.xml"):
        write_page(name, *[line[::-1]] * 5)
    assert invoke("text", "in").stderr.count("stored backwards") == 1
