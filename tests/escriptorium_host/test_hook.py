"""The hook and its task in a real Celery worker, and the rest of the Django app."""

import pytest
from django.apps import apps
from django.core.management import call_command
from django.test import override_settings
from escriptorium_host.glossed import GEOMETRIC, MAIN, NOTE, STREAM_AFTER_STREAM
from escriptorium_host.processes import wait_for

from kraken_readorder import SettingsError

OURS = "readorder.order_page"


def reports(**filters):
    return apps.get_model("reporting", "TaskReport").objects.filter(**filters).order_by("pk")


@pytest.fixture
def send(worker):
    """Send a task, wait for it and all that it sends, and return its own report and ours."""
    from core import app

    def finish(name, **keywords):
        task = app.send_task(name, kwargs=keywords).id
        return wait_for(reports(task_id=task).exclude(state="QUEUED").first)

    def run(name, book, **keywords):
        report = finish(name, **{"user_pk": book.owner.pk, "transcription_pk": book.layer.pk, **keywords})
        finish("core.tasks.transcribe", user_pk=book.owner.pk, fail=True)  # The hook has run by the time this has.
        wait_for(lambda: not reports(state="QUEUED").exists())
        return report, list(reports(method=OURS, pk__gte=report.pk))

    return run


@pytest.fixture
def transcribe(send):
    def run(book, **keywords):
        return send("core.tasks.transcribe", book, instance_pks=[part.pk for part in book.parts], **keywords)

    return run


def test_a_transcription_orders_each_of_its_pages(transcribe, make_book, manage):
    from django.conf import settings

    book = make_book(pages=2, tags=["Reading-Order"])
    _, ours = transcribe(book, task_group_pk=7)
    assert book.text(0) == book.text(1) == STREAM_AFTER_STREAM
    assert [(report.state, report.queue) for report in ours] == [("SUCCESS", settings.READORDER_QUEUE)] * 2
    assert "2 streams" in ours[0].messages and "doubtful link" in ours[0].messages
    assert "Stream 1 (main): 12 lines" in ours[0].messages and "Run group-7" in ours[0].messages
    assert book.parts[0].blocks.count() == 1

    manage(book.pk, "--undo", "--run", "group-7")
    assert book.text(0) == book.text(1) == GEOMETRIC


def test_once_the_edits_pause_the_page_is_ordered_from_its_text(transcribe, make_book, manage):
    book = make_book(tags=["reading-order"])
    draw = book.cut_out(MAIN[5])
    transcribe(book)
    draw()
    book.sort()
    report = wait_for(reports(method="readorder.settle_page", part=book.parts[0].pk).exclude(state="QUEUED").first)
    assert (report.state, book.text()) == ("SUCCESS", STREAM_AFTER_STREAM)
    assert "16 lines, 2 streams" in report.messages
    assert "1 undone" in manage(book.pk, "--undo").output


def test_a_project_tag_and_the_single_page_form_of_the_task(send, book):
    book.document.project.tags.create(name="reading-order-split")
    send("core.tasks.transcribe", book, instance_pk=book.parts[0].pk)
    assert (book.text(), book.parts[0].blocks.count()) == (STREAM_AFTER_STREAM, 2)


@pytest.mark.parametrize(("tags", "fail"), [(["other"], False), (["reading-order"], True)])
def test_nothing_without_the_tag_or_after_a_failed_transcription(transcribe, make_book, tags, fail):
    book = make_book(tags=tags)
    assert transcribe(book, fail=fail)[1] == []
    assert book.text() == GEOMETRIC


def test_a_persons_order_is_reported_and_kept_unless_tagged(transcribe, make_book):
    book = make_book(tags=["reading-order"])
    book.arrange(NOTE + MAIN)
    _, [report] = transcribe(book)
    assert book.text() == NOTE + MAIN
    assert "skipped" in report.messages and "person" in report.messages
    book.tag("reading-order-overwrite")
    transcribe(book)
    assert book.text() == STREAM_AFTER_STREAM


def test_delivered_twice_it_does_no_harm(send, make_book):
    book = make_book(tags=["reading-order-overwrite"])
    keywords = {"instance_pk": book.parts[0].pk, "run": "once"}
    send(OURS, book, **keywords)
    assert book.text() == STREAM_AFTER_STREAM
    book.arrange(NOTE + MAIN)
    report, _ = send(OURS, book, **keywords)
    assert (report.state, book.text()) == ("SUCCESS", NOTE + MAIN)


def test_our_failure_is_not_the_transcriptions(transcribe, make_book):
    book = make_book(tags=["reading-order"])
    apps.get_model("readorder", "PageRun").objects.create(part=book.parts[0], run="future", data={"version": 99})
    transcription, [ours] = transcribe(book)
    assert (transcription.state, ours.state, book.text()) == ("SUCCESS", "FAILURE", GEOMETRIC)
    assert "format 99" in ours.messages


def test_a_fault_in_the_hook_itself_is_not_the_transcriptions(send, make_book):
    transcription, ours = send("core.tasks.transcribe", make_book(tags=["reading-order"]), renamed_pks=[1])
    assert (transcription.state, ours) == ("SUCCESS", [])


def test_the_cpu_quota_holds(transcribe, make_book):
    book = make_book(tags=["reading-order"])
    book.owner.cpu_minutes = 0
    book.owner.save()
    _, [report] = transcribe(book)
    assert "no CPU minutes" in report.messages and book.text() == GEOMETRIC


def test_a_page_is_written_whole_or_not_at_all(manage, book, monkeypatch):
    def fail(*_, **__):
        raise OSError("disk full")

    before = book.state()
    monkeypatch.setattr(apps.get_model("readorder", "PageRun"), "save", fail)
    with pytest.raises(OSError, match="disk full"):
        manage(book.pk, "--layer", "ocr", "--split-blocks")
    assert book.state() == before


def test_a_process_keeps_one_orderer_for_its_settings(core):
    from kraken_readorder.hosts.escriptorium.server import config

    with override_settings(READORDER_SETTINGS={"method": "layout", "profile": "glossa.profile"}):
        assert config.orderer() is config.orderer()
        assert config.orderer().settings.profile == "glossa.profile"
    with override_settings(READORDER_SETTINGS={"metod": "layout"}), pytest.raises(SettingsError, match="'metod'"):
        config.orderer()


def test_the_migration_matches_the_model(core, capsys):
    call_command("makemigrations", "readorder", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out


def test_deleting_a_page_deletes_its_records(manage, book):
    records = apps.get_model("readorder", "PageRun").objects.filter(part=book.parts[0].pk)
    manage(book.pk, "--layer", "ocr")
    assert records.count() == 1
    book.parts[0].delete()
    assert records.count() == 0
