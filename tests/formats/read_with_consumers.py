"""Print, as JSON, what OCR-D and dinglehopper read from each file. Run by the Python that has them installed."""

import json
import sys

from dinglehopper.ocr_files import extract
from ocrd_models.ocrd_page import parse


def ocrd(path, order):
    regions = parse(path, silence=True).get_Page().get_AllRegions(classes=["Text"], order=order)
    return [line.id for region in regions for line in region.get_TextLine()]


READERS = {
    "ocrd": lambda path: ocrd(path, "reading-order"),
    "ocrd, listed only": lambda path: ocrd(path, "reading-order-only"),
    "dinglehopper, regions": lambda path: extract(path, textequiv_level="region").text,
    "dinglehopper, lines": lambda path: [
        (line.segment_id, line.text)
        for region in extract(path, textequiv_level="line").segments
        for line in region.segments or ()
    ],
}


def attempt(reader, path):
    try:
        return reader(path)
    except Exception:
        return None


if __name__ == "__main__":
    json.dump([{name: attempt(reader, path) for name, reader in READERS.items()} for path in sys.argv[1:]], sys.stdout)
