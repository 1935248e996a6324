from celery.signals import task_postrun
from django.apps import AppConfig


class ReadOrderConfig(AppConfig):
    name = "kraken_readorder.hosts.escriptorium.server"
    label = "readorder"
    verbose_name = "Reading order"
    default_auto_field = "django.db.models.BigAutoField"

    def ready(self) -> None:
        from kraken_readorder.hosts.escriptorium.server import exporters, sorting, tasks

        task_postrun.connect(tasks.after_transcription)
        tasks.exempt_from_reports()
        exporters.install()
        sorting.install()
