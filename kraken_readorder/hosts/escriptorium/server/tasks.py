"""The hook on eScriptorium's transcription task, and the task that it sends for each page."""

from __future__ import annotations

from dataclasses import asdict
from typing import Any

from celery import shared_task, states
from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model

from kraken_readorder.errors import ReadOrderError
from kraken_readorder.hosts.escriptorium.job import Job, Outcome
from kraken_readorder.hosts.escriptorium.server import config
from kraken_readorder.hosts.escriptorium.server.models import PageRun
from kraken_readorder.hosts.escriptorium.server.store import DatabaseStore

LABEL_LENGTH = 256
"""What a TaskReport can hold."""


def after_transcription(task_id: str, task: Any, kwargs: dict[str, Any], state: str | None = None, **_: Any) -> None:
    """Receives `task_postrun`, when the transcription's result is already stored. Celery logs what this raises."""
    if task.name != "core.tasks.transcribe" or state != states.SUCCESS:
        return
    pks = kwargs["instance_pks"] if "instance_pks" in kwargs else [kwargs["instance_pk"]]
    # All the pages of one click on Transcribe share a task group, and so one run to undo. Our tasks stay out of
    # that group, or eScriptorium would show their failure as the transcription's.
    group = kwargs.get("task_group_pk")
    for part in apps.get_model("core", "DocumentPart").objects.filter(pk__in=pks).select_related("document"):
        if config.wishes(part.document):
            arguments = {
                "instance_pk": part.pk,
                "transcription_pk": kwargs["transcription_pk"],
                "run": f"group-{group}" if group else task_id,
                "user_pk": kwargs.get("user_pk") or part.document.owner_id,
                "report_label": f"Reading order of {part} in {part.document.name}"[:LABEL_LENGTH],
            }
            order_page.apply_async(kwargs=arguments, queue=config.queue())


@shared_task(bind=True, name="readorder.order_page", acks_late=True, ignore_result=True, throws=(ReadOrderError,))
def order_page(task: Any, instance_pk: int, transcription_pk: int, run: str, user_pk: int | None, **_: Any) -> None:
    """eScriptorium makes the task's report from these keywords, and ends it with the message of any exception."""
    outcome = _order(instance_pk, transcription_pk, run, user_pk)
    lines = [f"Page {outcome}.", *outcome.details]
    if outcome.result == "ordered":
        lines.append(f"Run {run}, which an administrator can undo.")
    for report in apps.get_model("reporting", "TaskReport").objects.filter(task_id=task.request.id):
        report.append("\n".join(lines))


def _order(pk: int, layer: int, run: str, user_pk: int | None) -> Outcome:
    part = apps.get_model("core", "DocumentPart").objects.filter(pk=pk).first()
    wishes = part and config.wishes(part.document)
    if not wishes:
        return Outcome("skipped", "it has been deleted, or its document has lost its tag")
    if PageRun.objects.filter(part=part, run=run).exists():
        return Outcome("skipped", f"run {run} has already been here")
    if not part.document.transcriptions.filter(pk=layer).exists():
        return Outcome("skipped", "its transcription layer has been deleted")
    user = get_user_model().objects.filter(pk=user_pk).first()
    if user and not settings.DISABLE_QUOTAS and not user.has_free_cpu_minutes():
        return Outcome("skipped", "you have no CPU minutes left")
    return Job(DatabaseStore(part.document), config.orderer(), run, **asdict(wishes)).order(pk, layer)
