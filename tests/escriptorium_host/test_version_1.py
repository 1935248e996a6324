"""What release 0.2.0 stored: its journal, and the same records in the app's table."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from escriptorium_host.glossed import GEOMETRIC, MAIN, NOTE, STREAM_AFTER_STREAM, streams

from kraken_readorder import formats


@pytest.fixture
def book(make_book, url, tmp_path):
    """A page as that release left it. The stored keys of its lines and block become this page's."""
    book = make_book()
    part = book.parts[0]
    keys, block = dict(enumerate(part.lines.values_list("pk", flat=True), 1)), part.blocks.get()
    with closing(sqlite3.connect(tmp_path / "journal")) as journal, journal:
        journal.executescript(Path(__file__).with_name("journal_1.sql").read_text())
        for run, text in journal.execute("SELECT run, data FROM records ORDER BY rowid").fetchall():
            data = json.loads(text)
            for side in (data["before"], data["after"]):
                side["numbers"] = [[keys[line], number] for line, number in side["numbers"]]
                for piece in side["pieces"]:
                    piece.update(typology=block.typology_id, origins=[[keys[x], block.pk] for x, _ in piece["origins"]])
            for step in (step for stream in data["order"]["streams"] for step in stream["steps"]):
                step["line"] = str(keys[int(step["line"])])
            row = (url, book.pk, part.pk, json.dumps(data), run)
            journal.execute("UPDATE records SET server = ?, document = ?, part = ?, data = ? WHERE run = ?", row)
            apps.get_model("readorder", "PageRun").objects.create(part=part, run=run, data=data)
    made = part.blocks.create(external_id=piece["id"], box=piece["box"], typology=block.typology)
    part.lines.filter(transcriptions__content__in=NOTE).update(block=made)
    book.arrange(STREAM_AFTER_STREAM)
    return book


def test_its_streams_and_confidences_are_exported(command, book, tmp_path):
    command(book.pk, "--layer", "ocr", "--export", tmp_path / "out")
    [file] = (tmp_path / "out").rglob("*.xml")
    assert streams(file.read_bytes()) == [MAIN, NOTE]
    assert [step.confidence for step in formats.load(file).orders()[0].streams[0].steps[:2]] == [1, 0.998]


@pytest.mark.parametrize("again", [False, True])
def test_its_runs_are_undone(command, book, again):
    if again:
        assert "1 unchanged" in command(book.pk, "--layer", "ocr").output
    assert "before run 28fdc276" in command(book.pk, "--undo").output
    assert (book.text(), book.parts[0].blocks.count()) == (GEOMETRIC, 1)


def test_its_order_is_held_through_the_editors_sort(book):
    book.tag("reading-order")
    book.core.Line.objects.filter(pk=book.line(MAIN[5]).pk).update(block=None)
    book.sort()
    assert book.text() == STREAM_AFTER_STREAM
