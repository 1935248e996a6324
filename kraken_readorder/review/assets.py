"""The scripts and styles that the desk serves and that a report carries."""

from __future__ import annotations

import json
from importlib import resources
from importlib.resources.abc import Traversable

OWN = resources.files("kraken_readorder.review") / "static"
LEAFLET = resources.files("js_lib_leaflet") / "static" / "js_lib_leaflet"
SHARED = ("dom.js", "model.js", "viewer.js", "drawing.js", "text.js", "cards.js", "page.js", "ranking.js", "main.js")
DESK, REPORT = ("server.js", "deciding.js", "learning.js"), ("report.js",)


def assets(scripts: tuple[str, ...]) -> dict[str, Traversable]:
    """By name, in the order in which they are loaded. `scripts` are those of the desk, or of the report."""
    theirs = {name: LEAFLET / name for name in ("leaflet.css", "leaflet.js")}
    return theirs | {name: OWN / name for name in ("desk.css", *SHARED, *scripts)}


def index_page(scripts: tuple[str, ...], folder: str) -> str:
    """The one HTML page, which finds the assets in `folder`."""
    tags = (
        f'<script defer src="{folder}/{name}"></script>'
        if name.endswith(".js")
        else f'<link rel="stylesheet" href="{folder}/{name}">'
        for name in assets(scripts)
    )
    return (OWN / "index.html").read_text("utf-8").replace("@ASSETS@", "\n".join(tags))


def script_data(value: object) -> str:
    """JSON in ASCII, and without a character that could end the script element it stands in."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
