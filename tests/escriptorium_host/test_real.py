"""Both paths against a real eScriptorium. docs/escriptorium.md says what these tests need."""

import io
import os
import signal
from pathlib import Path
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from escriptorium_host.glossed import GEOMETRIC, MAIN, NOTE, STREAM_AFTER_STREAM, page_xml, streams
from escriptorium_host.processes import wait_for
from escriptorium_host.real.installation import Installation, Manuscript

from kraken_readorder import formats
from kraken_readorder.cli import main

pytestmark = [
    pytest.mark.escriptorium,
    pytest.mark.skipif(not os.environ.get("ESCRIPTORIUM_APP"), reason="ESCRIPTORIUM_APP is not set"),
]
OURS = "readorder.order_page"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    app = Path(os.environ["ESCRIPTORIUM_APP"]).resolve()
    with Installation.started(app, tmp_path_factory.mktemp("escriptorium")) as started:
        wait_for(lambda: "ready." in (started.folder / "ordering.log").read_text())
        yield started


@pytest.fixture
def client(site, tmp_path):
    def run(document, *arguments, token=site.token):
        command = ["escriptorium", site.url, document, "--journal", tmp_path / "journal", *arguments]
        return CliRunner().invoke(main, list(map(str, command)), env={"ESCRIPTORIUM_TOKEN": token})

    return run


@pytest.fixture(scope="module")
def gloss(samples, semantic):
    """The sample page that only its text can decide, and its lines as we order the file."""
    data = (samples / "gloss.xml").read_bytes()
    [page] = formats.parse(data, "gloss.xml").pages()
    texts = {line.id: line.text for line in page.lines}
    return data, [texts[line] for line in semantic.order(page).lines]


def recognise(manuscript, data):
    """Run eScriptorium's transcription, and return our report.

    The recogniser is untrained, so the ordering worker is held until the true text is back in the layer.
    """
    manuscript.site.ordering.send_signal(signal.SIGSTOP)
    try:
        manuscript.transcribe()
        manuscript.import_file(data)
    finally:
        manuscript.site.ordering.send_signal(signal.SIGCONT)
    return manuscript.report(OURS)


def exported_streams(manuscript, form):
    with ZipFile(io.BytesIO(manuscript.export(form))) as archive:
        return streams(archive.read("f1.xml"))


def test_the_hook_orders_the_sample_gloss(site, gloss):
    data, expected = gloss
    manuscript = Manuscript(site, data, tags=["reading-order"])
    before = manuscript.text()
    assert before != expected
    report = recognise(manuscript, data)
    assert "Page ordered" in report and "Stream 2" in report
    assert manuscript.text() == expected

    assert "1 undone" in site.manage("readorder", manuscript.pk, "--undo")
    assert manuscript.text() == before


def test_the_client_orders_the_sample_gloss(site, client, gloss):
    data, expected = gloss
    manuscript = Manuscript(site, data)
    assert client(manuscript.pk, "--layer", "ocr").exit_code == 0
    assert manuscript.text() == expected


def test_the_hook_the_sort_button_and_the_export(site):
    manuscript = Manuscript(site, page_xml(), tags=["reading-order"])
    assert manuscript.text() == GEOMETRIC
    recognise(manuscript, page_xml())
    assert manuscript.text() == STREAM_AFTER_STREAM
    assert exported_streams(manuscript, "pagexml") == exported_streams(manuscript, "alto") == [MAIN, NOTE]

    manuscript.sort()  # The button: no line was edited.
    assert "person" in recognise(manuscript, page_xml())
    assert manuscript.text() == GEOMETRIC


def test_the_order_and_a_persons_correction_outlast_the_editors_automatic_sort(site):
    manuscript = Manuscript(site, page_xml(), tags=["reading-order"])
    recognise(manuscript, page_xml())
    lines, expected = manuscript.lines(), list(STREAM_AFTER_STREAM)

    def check():
        assert list(manuscript.lines()) == expected
        assert "Page unchanged" in manuscript.report("readorder.settle_page")
        assert list(manuscript.lines()) == expected

    manuscript.edit("bulk_delete", [lines[MAIN[5]]["pk"]])
    expected.remove(MAIN[5])
    check()

    manuscript.drag(NOTE[-1], 0)
    shape = {name: lines[MAIN[5]][name] for name in ("document_part", "baseline", "mask", "region", "typology")}
    text = {"transcription": manuscript.layer, "content": MAIN[5]}
    manuscript.edit("bulk_create", [{**shape, "transcriptions": [text]}])
    expected = NOTE[-1:] + STREAM_AFTER_STREAM[:-1]
    check()

    manuscript.edit("bulk_update", [{"pk": lines[NOTE[0]]["pk"], "region": None}], "PUT")
    check()

    manuscript.edit("merge", [lines[text]["pk"] for text in MAIN[-2:]])
    [merged] = manuscript.lines().keys() - expected
    expected[expected.index(MAIN[-2]) : expected.index(MAIN[-1]) + 1] = [merged]
    check()
    assert "ERROR" not in (site.folder / "ordering.log").read_text()


@pytest.mark.parametrize("path", ["client", "manage"])
def test_an_annotation_covers_the_same_text_afterwards(site, client, path):
    manuscript = Manuscript(site, page_xml())
    covered = manuscript.annotate(MAIN[2], NOTE[0])
    assert covered() == MAIN[2] + NOTE[0][:5]
    arguments = (manuscript.pk, "--method", "layout", "--layer", "ocr")
    assert "1 ordered" in (client(*arguments).output if path == "client" else site.manage("readorder", *arguments))
    assert covered() == MAIN[2] + NOTE[0][:5]


@pytest.mark.parametrize("path", ["client", "manage"])
def test_dry_run_split_and_undo(site, client, path):
    manuscript = Manuscript(site, page_xml())

    def run(*arguments):
        arguments = (manuscript.pk, "--method", "layout", "--layer", "ocr", *arguments)
        return client(*arguments).output if path == "client" else site.manage("readorder", *arguments)

    def state():
        page = manuscript.page()
        return page["lines"], page["regions"]

    before = state()
    assert "1 ordered (dry run" in run("--dry-run", "--split-blocks")
    assert state() == before
    assert "1 ordered" in run("--split-blocks")
    assert manuscript.text() == STREAM_AFTER_STREAM
    lines, (old, new) = state()
    assert [line["region"] for line in lines] == [old["pk"]] * len(MAIN) + [new["pk"]] * len(NOTE)
    assert sum(exported_streams(manuscript, "pagexml"), []) == STREAM_AFTER_STREAM
    assert "1 undone" in run("--undo")
    assert state() == before


@pytest.mark.parametrize("form", ["page", "alto"])
def test_the_clients_export_imports_in_order(site, client, tmp_path, form):
    manuscript = Manuscript(site, page_xml())
    client(manuscript.pk, "--method", "layout", "--layer", "ocr", "--export", tmp_path, "--format", form)
    data = (tmp_path / "0001_f1.xml").read_bytes()
    assert (streams(data), manuscript.text()) == ([MAIN, NOTE], GEOMETRIC)
    keys = [line["pk"] for line in manuscript.page()["lines"]]
    site.call("POST", f"{manuscript.part_path}lines/bulk_delete/", json={"lines": keys})
    manuscript.import_file(data)
    assert manuscript.text() == STREAM_AFTER_STREAM


def test_the_client_names_a_wrong_token_document_or_layer(site, client):
    pk = Manuscript(site, page_xml()).pk
    assert "rejects the token" in client(pk, "--layer", "ocr", token="wrong").output
    assert "no document 987654" in client(987654, "--layer", "ocr").output
    assert "no transcription layer 'orc'; its layers are 'manual', 'ocr'" in client(pk, "--layer", "orc").output


def test_the_client_recognises_escriptoriums_own_sort(site):
    verdicts = site.trial("compare_sorts", Manuscript(site, page_xml()).part)
    assert {real for real, _ in verdicts} == {True, False}
    assert [index for index, (real, ours) in enumerate(verdicts) if real != ours] == []
