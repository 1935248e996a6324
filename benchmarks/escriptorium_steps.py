"""Steps of escriptorium_paths.py that run in eScriptorium's own Python: `fill FOLDER...`, and `hook DOCUMENT`."""

from __future__ import annotations

import io
import json
import sys
import time
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import django
from PIL import Image

from kraken_readorder import Page, formats


def fill(*folders: str) -> list[int]:
    """A tagged document of each folder's pages, as after segmenting and transcribing into the layer "ocr"."""
    from core.models import CascadeUpdate, Project

    project, documents = Project.objects.latest("pk"), []
    tag = project.document_tags.create(name="reading-order")
    with CascadeUpdate.bypass():
        for folder in folders:
            document = project.documents.create(name="Book", owner=project.owner)
            document.tags.add(tag)
            layer = document.transcriptions.create(name="ocr")
            for file in sorted(Path(folder).rglob("*.xml")):
                _add_page(document, layer, formats.load(file).pages()[0])
            documents.append(document.pk)
    return documents


def _add_page(document: Any, layer: Any, page: Page) -> None:
    from core.models import Line, LineTranscription
    from django.core.files.base import ContentFile

    Image.new("1", (int(page.width or 1), int(page.height or 1))).save(scan := io.BytesIO(), "PNG")
    part = document.parts.create(image=ContentFile(scan.getvalue(), "page.png"), image_file_size=scan.tell())
    blocks = {region.id: part.blocks.create(box=region.polygon) for region in page.regions}
    lines = Line.objects.bulk_create(
        Line(document_part=part, block=blocks[x.region], baseline=x.baseline or None, mask=x.polygon, external_id=x.id)
        for x in page.lines
    )
    LineTranscription.objects.bulk_create(
        LineTranscription(line=stored, transcription=layer, content=line.text)
        for stored, line in zip(lines, page.lines, strict=True)
    )
    part.recalculate_ordering()


def hook(pk: str) -> None:
    """Sort the document anew, tell our app that it was transcribed, and wait for its worker to do every page."""
    from core.models import CascadeUpdate, Document
    from reporting.models import TaskReport

    from kraken_readorder.hosts.escriptorium.server.tasks import after_transcription, order_page

    document = Document.objects.get(pk=pk)
    with CascadeUpdate.bypass():
        for part in document.parts.all():
            part.recalculate_ordering()
    parts, layer = list(document.parts.values_list("pk", flat=True)), document.transcriptions.get(name="ocr")
    keywords = {"instance_pks": parts, "transcription_pk": layer.pk}
    after_transcription("timed", SimpleNamespace(name="core.tasks.transcribe"), keywords, "SUCCESS")
    ended = TaskReport.objects.filter(document=document, method=order_page.name, done_at__isnull=False)
    while ended.count() < len(parts):
        time.sleep(0.5)
    if failed := ended.exclude(workflow_state=TaskReport.WORKFLOW_STATE_DONE).first():
        raise SystemExit(failed.messages)


if __name__ == "__main__":
    django.setup()
    print(json.dumps({"fill": fill, "hook": hook}[sys.argv[1]](*sys.argv[2:])))
