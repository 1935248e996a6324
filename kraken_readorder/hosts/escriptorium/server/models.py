from django.db import models


class PageRun(models.Model):
    """One run's streams and previous order for one page. `data` is a Record as JSON."""

    # Without a constraint in the database, pages can still be deleted after this app is removed.
    part = models.ForeignKey("core.DocumentPart", models.CASCADE, related_name="+", db_constraint=False)
    run = models.CharField(max_length=64)
    undone = models.BooleanField(default=False)
    data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["part", "run"], name="readorder_once_per_run")]
