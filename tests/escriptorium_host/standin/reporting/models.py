"""A report for every task that is sent with a user, opened and closed by Celery's signals."""

from celery.signals import before_task_publish, task_postrun
from django.db import models


class TaskReport(models.Model):
    task_id = models.TextField()
    method = models.TextField()
    queue = models.TextField()
    label = models.TextField()
    part = models.IntegerField(null=True)
    messages = models.TextField()
    state = models.TextField(default="QUEUED")

    def append(self, text):
        self.messages += text + "\n"
        self.save()


@before_task_publish.connect
def open_report(sender, body, headers, routing_key, **_):
    keywords = body[1]
    if keywords.get("user_pk"):
        TaskReport.objects.create(
            task_id=headers["id"],
            method=sender,
            queue=routing_key,
            label=keywords.get("report_label", ""),
            part=keywords.get("instance_pk"),
        )


@task_postrun.connect
def close_report(task_id, state, retval, **_):
    for report in TaskReport.objects.filter(task_id=task_id):
        report.state = state
        report.append("" if state == "SUCCESS" else str(retval))
