"""What people have decided or edited outlasts a later run of kraken, and passages and anchors reach its outputs."""

from dataclasses import replace
from pathlib import Path

import pytest

from kraken_readorder import Decisions, Orderer, formats
from kraken_readorder.files import open_file
from kraken_readorder.page import Anchor, Passage

pytestmark = pytest.mark.usefixtures("folder")

CHAIN = "segment -bl -i segmenter.safetensors ocr -m recognizer.safetensors --num-line-workers 0 --reading-order layout"


@pytest.fixture
def pinned(kraken, layout):
    """Writes page.xml with a link that a person pinned, and returns a check that a file has the link."""
    kraken(f"-i page.png page.xml -x {CHAIN}")
    file = open_file("page.xml")
    first, _, third, *_ = file.orders[0].lines
    file.save(layout, [replace(file.reviews[0], decisions=Decisions({first: third}))])
    return lambda path: f"{first} {third}" in " ".join(formats.load(path).orders()[0].lines)


def test_reorder_holds_a_persons_decision(kraken, pinned):
    assert kraken("-f page -i page.xml again.xml reorder --method layout").exit_code == 0
    assert pinned("again.xml")


def test_reorder_keeps_an_edited_output_unless_forced(kraken, pinned):
    line = "-f page -i page.xml again.xml reorder --method layout"
    kraken(line)
    Path("again.xml").write_bytes(edited := Path("again.xml").read_bytes().replace(b"<Unicode>", b"<Unicode>sic ", 1))
    assert (kraken(line).exit_code, Path("again.xml").read_bytes()) == (1, edited)
    assert kraken(f"{line} --force").exit_code == 0
    assert b"sic " not in Path("again.xml").read_bytes()


def test_recognizing_again_keeps_a_reviewed_output_unless_forced(kraken, pinned):
    result = kraken(f"-i page.png page.xml -x {CHAIN}")
    assert result.exit_code == 1 and "--reading-order-force" in result.output
    assert pinned("page.xml")
    assert kraken(f"-i page.png page.xml -x {CHAIN} --reading-order-force").exit_code == 0
    assert not pinned("page.xml")


def test_recognizing_again_keeps_a_cut_off_output(kraken, pinned):
    Path("page.xml").write_bytes(left := Path("page.xml").read_bytes()[:-100])
    assert (kraken(f"-i page.png page.xml -x {CHAIN}").exit_code, Path("page.xml").read_bytes()) == (1, left)


@pytest.mark.parametrize("flag", ["-x", "-a"])
def test_passages_and_anchors_reach_the_output(kraken, monkeypatch, flag):
    order, given = Orderer.order, []

    def with_an_anchor(self, page, **keywords):
        found = order(self, page, **keywords)
        main, note = found.lines[:-2], found.lines[-2:]
        found = found.resequenced([("main", main), ("note", note)])
        passages = (Passage("note", (note[0],), Anchor(main[1], 0, 1, 0.5)), Passage("commentary", (note[1],)))
        given.append(replace(found, streams=(found.streams[0], replace(found.streams[1], passages=passages))))
        return given[-1]

    monkeypatch.setattr(Orderer, "order", with_an_anchor)
    assert kraken(f"-i page.png out.xml {flag} {CHAIN}").exit_code == 0
    assert formats.load("out.xml").orders()[0].passages[-2:] == given[0].passages[-2:]
