"""PAGE and ALTO with the streams: from the commands, and from eScriptorium's own Export."""

import json
import random
from dataclasses import replace
from zipfile import ZipFile

import pytest
from django.apps import apps
from escriptorium_host.glossed import GEOMETRIC, MAIN, NOTE, page_xml, streams
from lxml import etree

from kraken_readorder import Order, Orderer, Step, Stream, formats
from kraken_readorder.hosts.escriptorium.record import Arrangement, Record
from kraken_readorder.hosts.escriptorium.snapshot import Snapshot, StoredLine
from kraken_readorder.hosts.escriptorium.standing import as_it_stands
from kraken_readorder.page import Anchor, Passage

OCR = ("--layer", "ocr")


@pytest.fixture
def export(command, tmp_path):
    def run(book, *arguments):
        result = command(book.pk, *OCR, "--export", tmp_path / "out", *arguments)
        assert result.exit_code == 0, result.output
        return [path.read_bytes() for path in sorted((tmp_path / "out").rglob("*.xml"))]

    return run


@pytest.mark.parametrize("form", ["page", "alto"])
def test_an_unordered_page_is_ordered_for_the_file_alone(export, book, form):
    [data] = export(book, "--format", form)
    assert (streams(data), book.text()) == ([MAIN, NOTE], GEOMETRIC)
    [page] = formats.parse(data, "page.xml").pages()
    first = next(line for line in page.lines if line.id == "l0")
    assert (first.text, first.type, first.region, page.regions[0].type) == (MAIN[0], "DefaultLine", "b1", "Text")


def test_a_persons_correction_is_exported_with_the_streams(command, export, book):
    command(book.pk, *OCR)
    corrected = MAIN[:3] + NOTE[-1:] + MAIN[3:]
    book.arrange(corrected + NOTE[:-1])
    assert streams(export(book)[0]) == [corrected, NOTE[:-1]]


def test_a_persons_own_order_is_exported_as_it_is(export, book):
    book.arrange(NOTE + MAIN)
    assert streams(export(book)[0]) == [NOTE, MAIN]


def test_an_imported_order_that_mixes_the_streams_is_ordered_for_the_file(export, book):
    book.arrange(GEOMETRIC[::-1])
    assert (streams(export(book)[0]), book.text()) == ([MAIN, NOTE], GEOMETRIC[::-1])


def test_lines_dragged_back_into_the_geometric_order_are_exported_so_and_stay_so(
    command, export, book, layout, tmp_path
):
    command(book.pk, *OCR)
    book.arrange(GEOMETRIC)
    (file := tmp_path / "page.xml").write_bytes(export(book)[0])
    assert sum(streams(file.read_bytes()), []) == GEOMETRIC
    layout.order_file(file, file)
    assert sum(streams(file.read_bytes()), []) == GEOMETRIC


def test_an_earlier_export_is_replaced_unless_it_was_edited(command, export, book, tmp_path):
    export(book)
    book.line(MAIN[0]).transcriptions.update(content="At the start of the spring the abbot")
    [data] = export(book)
    [file] = (tmp_path / "out").rglob("*.xml")
    file.write_bytes(edited := data.replace(b"At the start", b"At the end"))
    result = command(book.pk, *OCR, "--export", tmp_path / "out")
    assert (result.exit_code, file.read_bytes()) == (1, edited)
    assert "was edited since it was written" in result.output


def test_a_page_without_lines_is_exported(export, book):
    book.parts[0].lines.all().delete()
    assert streams(export(book)[0]) == []


@pytest.fixture
def awkward(make_book):
    """Two scans of one name; lines without an id, a block, a mask or a baseline; markup as text."""
    book = make_book(pages=2)
    book.document.parts.update(filename="../scan.png")
    lines = book.parts[0].lines
    lines.filter(order=0).update(external_id=None, mask=None)
    lines.filter(order__in=[1, 2]).update(external_id="twice")
    lines.filter(order=3).update(external_id="3 <x>", baseline=None)
    lines.filter(order=15).update(block=None)
    book.line(MAIN[1]).transcriptions.update(content='<b a="&">')
    return book


@pytest.mark.parametrize("form", ["page", "alto"])
def test_awkward_pages_come_out_whole(export, awkward, form):
    first, second = export(awkward, "--format", form, "--overwrite")
    assert sorted(sum(streams(first), [])) == sorted(awkward.text())
    assert streams(second) == [MAIN, NOTE]


@pytest.mark.parametrize(("form", "schema"), [("page", "page/*2019*"), ("alto", "alto/*4-3*")])
def test_exports_are_schema_valid(export, awkward, shared, form, schema):
    [path] = (shared / "schemas").glob(schema)
    offline = path.read_bytes().replace(b"http://www.loc.gov/standards/xlink/xlink.xsd", b"xlink.xsd")
    validator = etree.XMLSchema(etree.fromstring(offline, base_url=str(path)))
    for data in export(awkward, "--format", form, "--overwrite"):
        validator.assertValid(etree.fromstring(data))


def test_text_that_xml_cannot_hold_fails_its_page_alone(command, make_book, tmp_path):
    book = make_book(pages=2)
    book.line(MAIN[0]).transcriptions.update(content="form\x0cfeed")
    result = command(book.pk, *OCR, "--export", tmp_path)
    assert result.exit_code == 1 and "page 1 failed: it cannot be written as XML" in result.output
    assert [path.name for path in tmp_path.rglob("*.xml")] == ["0002_f2.xml"]


@pytest.fixture
def export_button(tmp_path):
    def press(book, files):
        from imports.export import ENABLED_EXPORTERS

        report = apps.get_model("reporting", "TaskReport")(state="SUCCESS")
        ENABLED_EXPORTERS["pagexml"]["class"](book.document, report, str(tmp_path / "export.zip"), files).render()
        with ZipFile(tmp_path / "export.zip") as archive:
            return {name: archive.read(name) for name in archive.namelist()}, report.messages

    return press


def test_escriptoriums_export_carries_the_streams_of_tagged_documents(manage, make_book, export_button):
    book = make_book(pages=3)
    manage(book.pk, *OCR, "--pages", "1-2")
    files = {"f1.xml": page_xml(), "f2.xml": b"<cut", "f3.xml": page_xml(), "f1.png": b"scan"}
    assert export_button(book, files) == (files, "")

    book.tag("reading-order")
    exported, messages = export_button(book, files)
    assert streams(exported["f1.xml"]) == [MAIN, NOTE]
    assert {**exported, "f1.xml": page_xml()} == files
    assert [line.split(":")[0] for line in messages.splitlines()] == [f"No reading streams in f{n}.xml" for n in (2, 3)]


def test_escriptoriums_export_survives_a_fault_of_ours(make_book, export_button):
    book = make_book(tags=["reading-order"])
    apps.get_model("readorder", "PageRun").objects.create(part=book.parts[0], run="broken", data={})
    exported, messages = export_button(book, {"f1.xml": page_xml()})
    assert exported == {"f1.xml": page_xml()} and "without reading streams" in messages


def test_the_app_starts_on_an_escriptorium_with_other_exporters(core, monkeypatch, caplog):
    monkeypatch.setattr("imports.export.ENABLED_EXPORTERS", {})
    apps.get_app_config("readorder").ready()
    assert "will carry no streams" in caplog.text


def test_a_link_loses_its_confidence_when_the_export_leaves_out_its_next_line(manage, make_book, export_button):
    book = make_book(tags=["reading-order"])
    manage(book.pk, *OCR)
    root = etree.fromstring(page_xml())
    gone = root.find(".//{*}TextLine[@id='l1']")
    gone.getparent().remove(gone)
    exported, _ = export_button(book, {"f1.xml": etree.tostring(root)})
    first, second, *_ = formats.parse(exported["f1.xml"], "f1.xml").orders()[0].streams[0].steps
    assert (first.line, first.confidence, second.line) == ("l0", None, "l2")
    assert second.confidence > 0.5


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (MAIN[2], "miller"),
        ("<em>to ask</em> the miler what had become of the", "miler"),
        ("to ask her what had become of the", None),
    ],
)
def test_passages_and_anchors_reach_the_export_and_follow_a_corrected_text(
    command, export, book, monkeypatch, text, words
):
    main, note = ([str(book.line(line).pk) for line in lines] for lines in (MAIN, NOTE))
    anchor = Anchor(main[2], MAIN[2].index("miller"), MAIN[2].index(" what"), 0.75)
    passages = (Passage("note", tuple(note[:2]), anchor), Passage("commentary", tuple(note[2:])))
    order = Order((Stream("main", tuple(map(Step, main))), Stream("note", tuple(map(Step, note)), passages)))
    with monkeypatch.context() as patch:
        patch.setattr(Orderer, "order", lambda *_, **__: order)
        command(book.pk, *OCR)
    book.line(MAIN[2]).transcriptions.update(content=text)

    _, first, second = formats.parse(export(book)[0], "page.xml").orders()[0].passages
    assert (first.lines, second) == (("l3", "l5"), Passage("commentary", ("l7", "l9")))
    assert (first.anchor.line, first.anchor.confidence) == ("l2", 0.75)
    assert (first.anchor.start and text[first.anchor.start : first.anchor.end]) == words


@pytest.mark.parametrize("seed", range(30))
def test_recorded_streams_follow_any_later_order(seed):
    chance = random.Random(seed)
    parts = [("main", range(8)), ("note", range(8, 12)), ("gloss", range(12, 15))]
    order = Order(tuple(Stream(role, tuple(Step(str(pk), 0.9) for pk in keys)) for role, keys in parts))
    record = Record("run", Arrangement({}, []), Arrangement.of(order, []), order)

    def cut(sequence):
        lines = (StoredLine(pk, number, None, None, None, None, None) for number, pk in enumerate(sequence))
        present = as_it_stands(record, Snapshot.of(1, "", None, lines, ()))
        present = replace(present, after=Arrangement.of(present.order, []))
        assert Record.from_json("run", "done", json.loads(json.dumps(present.to_json()))) == present
        return present.order

    anything = chance.sample(range(20), chance.randrange(20))
    assert cut(anything).lines == list(map(str, anything))
    shuffled = chance.sample(order.streams, 3)
    assert list(cut(int(line) for stream in shuffled for line in stream.lines).streams) == shuffled
