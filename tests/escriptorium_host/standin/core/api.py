"""The endpoints that the client uses. Tests put a function in FAULTS to answer requests in place of the server."""

import json

from django.db.models import F
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from core.models import Block, Document, DocumentPart, Line, LineTranscription, Script, TextAnnotation, types_of

TOKEN = "0123456789abcdef0123456789abcdef01234567"
PAGE_SIZE = 10
FAULTS = []
REQUESTS = []


def route(pattern, view):
    def guarded(request, **keys):
        REQUESTS.append((request.method, request.path))
        if request.headers.get("Authorization") != f"Token {TOKEN}":
            return JsonResponse({"detail": "Invalid token."}, status=401)
        answer = next(filter(None, (fault(request) for fault in FAULTS)), None) or view(request, **keys)
        return answer if isinstance(answer, HttpResponse) else JsonResponse(answer, safe=False)

    return path(f"api/{pattern}", guarded)


def paged(request, rows):
    rows, number = list(rows), int(request.GET.get("page", 1))
    following = request.build_absolute_uri(f"?page={number + 1}") if number * PAGE_SIZE < len(rows) else None
    return {"count": len(rows), "next": following, "results": rows[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]}


def document(request, d):
    found = get_object_or_404(Document, pk=d)
    return {
        "main_script": found.main_script and found.main_script.name,
        "read_direction": found.read_direction,
        "valid_block_types": list(types_of(found, "block").values("pk", "name")),
        "valid_line_types": list(types_of(found, "line").values("pk", "name")),
    }


def layers(request, d):
    return list(Document.objects.get(pk=d).transcriptions.filter(archived=False).values("pk", "name"))


def parts(request, d):
    return paged(request, DocumentPart.objects.filter(document=d).order_by("order").values("pk", "order"))


def part(request, d, p):
    found = get_object_or_404(DocumentPart, pk=p, document=d)
    return {
        "filename": found.filename,
        "image": {"size": [found.image.width, found.image.height]},
        "regions": list(found.blocks.values("pk", "box", "typology", "external_id")),
        "lines": list(
            found.lines.values("pk", "order", "baseline", "mask", "typology", "external_id", region=F("block"))
        ),
    }


def texts(request, d, p):
    rows = LineTranscription.objects.filter(line__document_part=p, transcription=request.GET["transcription"])
    return paged(request, rows.order_by("line__order").values("line", "content"))


def annotations(request, d, p):
    return paged(request, TextAnnotation.objects.filter(part=p).values("start_line", "end_line"))


def bulk_update(request, d, p, limit=None):
    for line in json.loads(request.body)["lines"][:limit]:
        region = {"block": line["region"]} if "region" in line else {}
        Line.objects.filter(pk=line["pk"], document_part=p).update(order=line["order"], **region)
    return {"status": "ok"}


def create_block(request, d, p):
    body = json.loads(request.body)
    keys = {"document_part_id": body.pop("document_part"), "typology_id": body.pop("typology")}
    return {"pk": Block.objects.create(**keys, **body).pk}


def delete_block(request, d, p, b):
    get_object_or_404(Block, pk=b, document_part=p).delete()
    return HttpResponse(status=204)


PART = "documents/<int:d>/parts/<int:p>/"
urlpatterns = [
    route("scripts/", lambda request: paged(request, Script.objects.values())),
    route("documents/<int:d>/", document),
    route("documents/<int:d>/transcriptions/", layers),
    route("documents/<int:d>/parts/", parts),
    route(PART, part),
    route(PART + "transcriptions/", texts),
    route(PART + "annotations/text/", annotations),
    route(PART + "lines/bulk_update/", bulk_update),
    route(PART + "blocks/", create_block),
    route(PART + "blocks/<int:b>/", delete_block),
]
