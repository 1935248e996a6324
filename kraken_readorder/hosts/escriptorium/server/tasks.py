"""The hook on eScriptorium's transcription task, and the tasks that order a page after it or after edits."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from celery import shared_task, states
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model

from kraken_readorder.atomic import token_of
from kraken_readorder.errors import ReadOrderError
from kraken_readorder.hosts.escriptorium.outcome import Outcome
from kraken_readorder.hosts.escriptorium.record import Record
from kraken_readorder.hosts.escriptorium.run import DocumentRun
from kraken_readorder.hosts.escriptorium.server import config
from kraken_readorder.hosts.escriptorium.server.models import PageRun
from kraken_readorder.hosts.escriptorium.server.store import DatabaseStore

LABEL_LENGTH = 256
"""What a TaskReport can hold."""
PAGE_TASK = {"acks_late": True, "ignore_result": True, "throws": (ReadOrderError,)}


def after_transcription(task_id: str, task: Any, kwargs: dict[str, Any], state: str | None = None, **_: Any) -> None:
    """Receives `task_postrun`, when the transcription's result is already stored. Celery logs what this raises."""
    if task.name != "core.tasks.transcribe" or state != states.SUCCESS:
        return
    pks = kwargs["instance_pks"] if "instance_pks" in kwargs else [kwargs["instance_pk"]]
    # All the pages of one click on Transcribe share a task group, and so one run to undo. Our tasks stay out of
    # that group, or eScriptorium would show their failure as the transcription's.
    group = kwargs.get("task_group_pk")
    for part in _parts().filter(pk__in=pks).select_related("document"):
        if config.wishes(part.document):
            run = f"group-{group}" if group else task_id
            _send(order_page, part, kwargs.get("user_pk"), transcription_pk=kwargs["transcription_pk"], run=run)


@shared_task(bind=True, name="readorder.order_page", **PAGE_TASK)
def order_page(task: Any, instance_pk: int, transcription_pk: int, run: str, user_pk: int | None, **_: Any) -> None:
    """eScriptorium makes the task's report from these keywords, and ends it with the message of any exception."""

    def order(part: Any, wishes: config.Wishes) -> Outcome:
        if PageRun.objects.filter(part=part, run=run).exists():
            return Outcome("skipped", f"run {run} has already been here")
        if not part.document.transcriptions.filter(pk=transcription_pk).exists():
            return Outcome("skipped", "its transcription layer has been deleted")
        store = DatabaseStore(part.document)
        outcome = DocumentRun(store, config.orderer(), run, **asdict(wishes)).order(part.pk, transcription_pk)
        closing = [f"Run {run}, which an administrator can undo."] * (outcome.result == "ordered")
        return replace(outcome, details=[*outcome.details, *closing])

    _report(task, instance_pk, user_pk, order)


def settle_after_pause(part: int, record: Record) -> None:
    """Called after each edit. Only the last edit's task finds the lines as they were."""
    if record.layer is not None:
        await_pause.apply_async((part, _edition(record)), queue=config.queue(), countdown=config.pause())


@shared_task(name="readorder.await_pause", ignore_result=True)
def await_pause(pk: int, edition: str) -> None:
    part = _parts().filter(pk=pk).first()
    last = part and next(DatabaseStore(part.document).records(pk), None)
    if last and _edition(last) == edition:
        _send(settle_page, part, None)


def exempt_from_reports() -> None:
    """Otherwise eScriptorium would want a task report for every edit."""
    exempt = getattr(settings, "REPORTING_TASKS_BLACKLIST", [])
    settings.REPORTING_TASKS_BLACKLIST = [*exempt, await_pause.name]


@shared_task(bind=True, name="readorder.settle_page", **PAGE_TASK)
def settle_page(task: Any, instance_pk: int, user_pk: int | None, **_: Any) -> None:
    def settle(part: Any, _: config.Wishes) -> Outcome:
        return DocumentRun(DatabaseStore(part.document), config.orderer()).settle(part.pk)

    _report(task, instance_pk, user_pk, settle)


def _parts() -> Any:
    return apps.get_model("core", "DocumentPart").objects


def _edition(record: Record) -> str:
    """Changes with each edit to the page's lines."""
    return token_of(repr(sorted((record.homes or {}).items())).encode())


def _send(task: Any, part: Any, user_pk: int | None, **keywords: Any) -> None:
    label = f"Reading order of {part} in {part.document.name}"[:LABEL_LENGTH]
    keywords |= {"instance_pk": part.pk, "user_pk": user_pk or part.document.owner_id, "report_label": label}
    task.apply_async(kwargs=keywords, queue=config.queue())


def _report(task: Any, pk: int, user_pk: int | None, work: Callable[[Any, config.Wishes], Outcome]) -> None:
    """Do the work if the page still wants it and the user can pay for it, and tell the user."""
    part = _parts().filter(pk=pk).first()
    wishes = part and config.wishes(part.document)
    user = get_user_model().objects.filter(pk=user_pk).first()
    if not wishes:
        outcome = Outcome("skipped", "it has been deleted, or its document has lost its tag")
    elif user and not settings.DISABLE_QUOTAS and not user.has_free_cpu_minutes():
        outcome = Outcome("skipped", "you have no CPU minutes left")
    else:
        outcome = work(part, wishes)
    for report in apps.get_model("reporting", "TaskReport").objects.filter(task_id=task.request.id):
        report.append("\n".join([f"Page {outcome}.", *outcome.details]))
