from celery import shared_task


@shared_task
def transcribe(fail=False, **kwargs):
    """The pages of the tests already have their text."""
    if fail:
        raise RuntimeError("recognition failed")
