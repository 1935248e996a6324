"""Real Django, Celery and Redis around the stand-in for eScriptorium in standin/."""

import io
import os
import sys
import threading
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import django
import pytest
from click.testing import CliRunner
from django.apps import apps
from django.core.management import CommandError, call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from django.db import transaction
from escriptorium_host import glossed
from escriptorium_host.processes import own_redis, running

from kraken_readorder.cli import main

STANDIN = Path(__file__).parent / "standin"


@pytest.fixture(scope="package")
def core(tmp_path_factory):
    """The stand-in's models, with their tables and ours in place."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STANDIN_FOLDER", str(tmp_path_factory.mktemp("standin")))
        patch.setenv("DJANGO_SETTINGS_MODULE", "standin_settings")
        patch.syspath_prepend(STANDIN)
        django.setup()
        call_command("migrate", run_syncdb=True, verbosity=0)
        yield apps.get_app_config("core").models_module


@pytest.fixture(scope="module")
def worker(core, tmp_path_factory):
    """One worker for the default queue and ours. It takes a task at a time."""
    from django.conf import settings

    folder = tmp_path_factory.mktemp("worker")
    with ExitStack() as stack:
        broker = f"redis://127.0.0.1:{stack.enter_context(own_redis(folder))}/0"
        stack.enter_context(pytest.MonkeyPatch.context()).setenv("CELERY_BROKER_URL", broker)
        queues = f"{settings.CELERY_TASK_DEFAULT_QUEUE},{settings.READORDER_QUEUE}"
        command = [sys.executable, "-m", "celery", "-A", "core", "worker", "-c", 1, "-Q", queues, "--without-mingle"]
        path = os.pathsep.join([str(STANDIN), str(STANDIN.parents[2])])
        yield stack.enter_context(running(command, folder / "worker.log", env={**os.environ, "PYTHONPATH": path}))


@pytest.fixture(scope="package")
def url(core):
    with ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server:
        server.set_app(get_wsgi_application())
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def api(url):
    from core import api

    api.FAULTS.clear()
    api.REQUESTS.clear()
    return api


class Book:
    """A document of glossed pages, each in eScriptorium's geometric order, with their text in the layer "ocr"."""

    def __init__(self, core, pages=1, tags=()):
        self.core = core
        self.owner = core.User.objects.create(username=f"user{core.User.objects.count()}")
        self.document = core.Document.objects.create(name="B", owner=self.owner, project=core.Project.objects.create())
        self.pk = self.document.pk
        self.layer = self.document.transcriptions.create(name="ocr")
        self.tag(*tags)
        kinds = {name: core.types_of(self.document, "line").create(name=name) for name in ("DefaultLine", "MarginNote")}
        block_kind = core.types_of(self.document, "block").create(name="Text")
        self.parts = [self.document.parts.create(order=index, filename=f"f{index + 1}.png") for index in range(pages)]
        for part in self.parts:
            block = part.blocks.create(box=glossed.BOX, external_id="b1", typology=block_kind)
            for order, line in enumerate(glossed.LINES):
                shape = {"baseline": line["baseline"], "mask": line["mask"], "typology": kinds[line["type"]]}
                made = part.lines.create(block=block, order=order, external_id=f"l{order}", **shape)
                made.transcriptions.create(transcription=self.layer, content=line["text"])

    def tag(self, *names):
        for name in names:
            self.document.tags.create(name=name)

    def text(self, page=0):
        return list(self.parts[page].lines.values_list("transcriptions__content", flat=True))

    def line(self, text, page=0):
        return self.parts[page].lines.get(transcriptions__content=text)

    def arrange(self, texts, page=0):
        """What a person does by dragging lines."""
        for order, text in enumerate(texts):
            self.core.Line.objects.filter(pk=self.line(text, page).pk).update(order=order)

    def sort(self):
        """What the editor asks for after a line is drawn, deleted, merged or moved, and what its sort button does."""
        self.parts[0].recalculate_ordering()

    def draw(self, text, order=99, **shape):
        """A new line comes last, unless it is merged from others."""
        line = self.parts[0].lines.create(order=order, **shape)
        line.transcriptions.create(transcription=self.layer, content=text)

    def cut_out(self, text):
        """Delete a line, and return a function that draws it again."""
        line = self.line(text)
        line.delete()
        return partial(
            self.draw, text, baseline=line.baseline, mask=line.mask, block=line.block, typology=line.typology
        )

    def annotate(self, first, last):
        ends = {"start_line": self.line(first), "end_line": self.line(last)}
        self.core.TextAnnotation.objects.create(part=self.parts[0], **ends)

    def state(self, page=0):
        part = self.parts[page]
        return list(part.lines.values()), list(part.blocks.values())


@pytest.fixture(autouse=True)
def release(request, monkeypatch):
    """The stand-in has the model of 2026, unless a test gives this fixture the parameter 2025."""
    if "core" in request.fixturenames:
        prefix = "" if getattr(request, "param", 2026) == 2025 else "valid_"
        for name in ("block_types", "line_types"):
            monkeypatch.delattr(request.getfixturevalue("core").Document, prefix + name)


@pytest.fixture
def make_book(core):
    return transaction.atomic(lambda **keywords: Book(core, **keywords))


@pytest.fixture
def book(make_book):
    return make_book()


@pytest.fixture
def manage(core):
    def run(document, *arguments):
        output, status = io.StringIO(), 0
        try:
            call_command("readorder", str(document), *map(str, arguments), stdout=output, stderr=output)
        except CommandError as error:
            status = error.returncode
            output.write(str(error))
        return SimpleNamespace(exit_code=status, output=output.getvalue())

    return run


@pytest.fixture
def client(url, api, tmp_path):
    def run(document, *arguments, url=url, token=api.TOKEN):
        command = ["escriptorium", url, document, "--method", "layout", "--journal", tmp_path / "journal", *arguments]
        environment = {"ESCRIPTORIUM_TOKEN": token}
        return CliRunner().invoke(main, list(map(str, command)), env=environment, catch_exceptions=False)

    return run


@pytest.fixture(params=["manage", "client"])
def command(request):
    """The management command and the REST client, which take the same options."""
    return request.getfixturevalue(request.param)
