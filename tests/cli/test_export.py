import json
from pathlib import Path

import pytest
from cli.command_line import SAMPLE, invoke, reorder, write_page
from lxml import etree

BOOK = SAMPLE.parent / "book"


def test_the_sample_book_becomes_an_edition():
    reorder(BOOK, "-o", "book", "--jobs", 1)
    result = invoke("export", "book", "-o", "out/book.xml")
    assert (result.exit_code, result.output) == (0, "")
    tree = etree.parse("out/book.xml")
    assert [image.get("url") for image in tree.iter("{*}graphic")] == [f"bees_{n}.png" for n in range(1, 6)]
    pages = json.loads(invoke("text", "book", "--json").stdout)["pages"]
    assert len(tree.findall(".//{*}lb")) == sum(len(stream["lines"]) for page in pages for stream in page["streams"])
    assert [page["streams"][0]["continues"]["page"] for page in pages[1:]] == [page["name"] for page in pages[:-1]]


@pytest.mark.parametrize(("options", "start"), [([], "<!DOCTYPE html>"), (["--format", "tei"], "<?xml")])
def test_the_format_follows_the_name_unless_it_is_given(options, start):
    write_page("a.xml", "text")
    invoke("export", "a.xml", "-o", "a.html", *options)
    assert Path("a.html").read_text(encoding="utf-8").startswith(start)


def test_a_bad_page_is_named_and_the_rest_is_written():
    write_page("in/a.xml", "good")
    Path("in/b.xml").write_text("<PcGts")
    result = invoke("export", "in", "-o", "out.xml")
    assert result.exit_code == 1
    assert result.stderr.startswith("Error: in/b.xml: ")
    assert "good" in "".join(etree.parse("out.xml").getroot().itertext())


def test_nothing_is_overwritten_with_nothing():
    Path("bad.xml").write_text("<PcGts")
    Path("out.xml").write_text("earlier")
    assert invoke("export", "bad.xml", "-o", "out.xml", "--force").exit_code == 1
    assert Path("out.xml").read_text() == "earlier"


@pytest.mark.parametrize("name", ["edition.xml", "edition.html"])
def test_an_edition_that_someone_worked_on_is_kept_until_forced(name):
    edition = Path(name)
    edition.touch()
    for text in ("first", "second"):
        write_page("a.xml", text)
        assert invoke("export", "a.xml", "-o", name).exit_code == 0
    ours = edition.read_bytes()
    for theirs in (ours.replace(b"second", b"better"), ours + b"<!-- checked -->", b"notes"):
        edition.write_bytes(theirs)
        result = invoke("export", "a.xml", "-o", name)
        assert (result.exit_code, edition.read_bytes(), "is kept" in result.stderr) == (1, theirs, True)
    assert (invoke("export", "a.xml", "-o", name, "--force").exit_code, edition.read_bytes()) == (0, ours)


def test_a_page_is_never_overwritten():
    write_page("a.xml", "text")
    write_page("b.xml", "more")
    before = Path("b.xml").read_bytes()
    for inputs in (["b.xml"], ["a.xml"]):
        assert invoke("export", *inputs, "-o", "b.xml").exit_code == 2
    assert Path("b.xml").read_bytes() == before
