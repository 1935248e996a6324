"""Run an existing eScriptorium installation on loopback, and use it as a scholar would."""

import io
import json
import os
import subprocess
import sys
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import requests
from escriptorium_host.processes import free_port, own_redis, running, wait_for
from lxml import etree
from PIL import Image

from kraken_readorder import formats
from kraken_readorder.hosts.escriptorium.export import SCHEMA_LOCATION

HERE = Path(__file__).parent
FINISHED, CRASHED = 3, 2


class Installation:
    def __init__(self, app, folder, redis_port):
        self.app, self.folder = app, folder
        self.python = os.environ.get("ESCRIPTORIUM_PYTHON", sys.executable)
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "trial_settings",
            "PYTHONPATH": os.pathsep.join(map(str, [app, HERE, HERE.parents[2]])),
            "REDIS_HOST": "127.0.0.1",
            "REDIS_PORT": str(redis_port),
            "CELERY_BROKER_URL": f"redis://127.0.0.1:{redis_port}/0",
            "SENTRY_DSN": "",
            "TRIAL_DATABASE": f"readorder_trial_{uuid.uuid4().hex[:8]}",
            "TRIAL_FOLDER": str(folder),
        }

    def run(self, *arguments):
        command = [self.python, *map(str, arguments)]
        done = subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def trial(self, *arguments):
        self.run(HERE / "trial.py", *arguments)
        return json.loads((self.folder / "result.json").read_text())

    def manage(self, *arguments):
        return self.run(self.app / "manage.py", *arguments)

    @contextmanager
    def _serve(self, name, *arguments, port=None):
        log = self.folder / f"{name}.log"
        with running([self.python, *arguments], log, port, env=self.environment, cwd=self.folder) as process:
            yield process

    @classmethod
    @contextmanager
    def started(cls, app, folder):
        with ExitStack() as stack:
            self = cls(app, folder, stack.enter_context(own_redis(folder)))
            made = self.trial("create")
            stack.callback(self.trial, "drop")
            port = free_port()
            self.token, self.model, self.url = made["token"], made["model"], f"http://127.0.0.1:{port}"
            worker = ("-m", "celery", "-A", "escriptorium", "worker", "-l", "INFO", "-c", 1, "-Q")
            stack.enter_context(self._serve("worker", *worker, "default,live,low-priority", "-n", "main"))
            self.ordering = stack.enter_context(self._serve("ordering", *worker, "ordering", "-n", "ordering"))
            web = (app / "manage.py", "runserver", "--noreload", f"127.0.0.1:{port}")
            self.web = stack.enter_context(self._serve("web", *web, port=port))
            self.project = self.call("POST", "projects/", json={"name": "Glosses"})
            yield self

    def call(self, method, path, **keywords):
        headers = {"Authorization": f"Token {self.token}"}
        response = requests.request(method, f"{self.url}/api/{path}", headers=headers, timeout=300, **keywords)
        assert response.ok, response.text
        return response.json()


class Manuscript:
    """A document of one page, imported from a PAGE file into the layer "ocr" and sorted as after segmentation."""

    def __init__(self, site, data, tags=()):
        self.site, self.seen = site, set()
        tag_path = f"projects/{site.project['id']}/tags/"
        known = {tag["name"]: tag for tag in site.call("GET", tag_path)["results"]}
        keys = [(known.get(name) or site.call("POST", tag_path, json={"name": name}))["pk"] for name in tags]
        facts = {"name": "Chronicle", "project": site.project["slug"], "main_script": "Latin", "tags": keys}
        self.pk = site.call("POST", "documents/", json=facts)["pk"]
        self.path = f"documents/{self.pk}/"
        self.layer = site.call("POST", f"{self.path}transcriptions/", json={"name": "ocr"})["pk"]

        [page] = formats.parse(data, "page.xml").pages()
        scan = io.BytesIO()
        Image.effect_noise((int(page.width), int(page.height)), 40).save(scan, "PNG")
        files = {"image": (page.image, scan.getvalue(), "image/png")}
        self.part = site.call("POST", f"{self.path}parts/", files=files)["pk"]
        self.part_path = f"{self.path}parts/{self.part}/"
        self.import_file(data)
        self.sort()

    def import_file(self, data):
        root = etree.fromstring(data)
        root.set(
            SCHEMA_LOCATION, f"{root.nsmap[None]} local.xsd"
        )  # eScriptorium would download a schema that it knows.
        form = {"mode": "xml", "transcription": self.layer}
        self.site.call("POST", f"{self.path}import/", data=form, files={"upload_file": ("p.xml", etree.tostring(root))})
        self.report("imports.tasks.document_import")

    def sort(self):
        self.site.call("POST", f"{self.part_path}recalculate_ordering/")

    def page(self):
        return self.site.call("GET", self.part_path)

    def lines(self):
        """Each line's fields, by its text."""
        rows = self.site.call("GET", f"{self.part_path}transcriptions/", params={"transcription": self.layer})
        lines = {line["pk"]: line for line in self.page()["lines"]}
        return {row["content"]: lines[row["line"]] for row in rows["results"]}

    def edit(self, action, lines, method="POST"):
        """A change to the lines in the editor, and the sort that it then asks for."""
        self.site.call(method, f"{self.part_path}lines/{action}/", json={"lines": lines})
        self.sort()

    def drag(self, text, order):
        moves = [{"pk": self.lines()[text]["pk"], "order": order}]
        self.site.call("POST", f"{self.part_path}lines/move/", json={"lines": moves})

    def annotate(self, first, last):
        """Returns a function that gives the text that eScriptorium takes the annotation to cover."""
        kind = {"name": "P", "marker_type": "Bold", "components": [], "document": self.pk, "typology": {"name": "P"}}
        taxonomy = self.site.call("POST", f"{self.path}taxonomies/annotations/", json=kind)["pk"]
        lines, path = self.lines(), f"{self.part_path}annotations/text/"
        ends = {"start_line": lines[first]["pk"], "start_offset": 0, "end_line": lines[last]["pk"], "end_offset": 5}
        facts = {"part": self.part, "taxonomy": taxonomy, "transcription": self.layer, "comments": [], "components": []}
        pk = self.site.call("POST", path, json=facts | ends)["pk"]

        def covered():
            selector = self.site.call("GET", f"{path}{pk}/")["as_w3c"]["target"]["selector"]
            return "".join(self.lines())[selector["start"] : selector["end"]]

        return covered

    def transcribe(self):
        self.site.call("POST", f"{self.path}transcribe/", json={"model": self.site.model, "transcription": self.layer})
        self.report("core.tasks.transcribe")

    def report(self, method):
        """Wait for the next task of this kind to finish, and return its messages."""

        def ended():
            reports = self.site.call("GET", "tasks/", params={"document": self.pk, "paginate_by": 50})["results"]
            new = (report for report in reports if report["method"] == method and report["pk"] not in self.seen)
            return next((report for report in new if report["workflow_state"] in (FINISHED, CRASHED)), None)

        report = wait_for(ended, 600, pause=0.5)
        self.seen.add(report["pk"])
        assert report["workflow_state"] == FINISHED, report["messages"]
        return report["messages"]

    def export(self, form):
        """The bytes that eScriptorium's Export button gives."""
        kinds = [kind["pk"] for kind in self.site.call("GET", self.path)["valid_block_types"]]
        choices = {"file_format": form, "transcription": self.layer, "region_types": [*kinds, "Undefined", "Orphan"]}
        self.site.call("POST", f"{self.path}export/", data=choices)
        self.report("imports.tasks.document_export")
        [path] = self.site.folder.glob(f"users/*/export_doc{self.pk}_*")
        data = path.read_bytes()
        path.unlink()
        return data

    def text(self):
        return self.export("text").decode().splitlines()[1:]
