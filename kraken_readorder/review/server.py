"""The desk over HTTP, for one person on this machine. Every address starts with a secret key."""

from __future__ import annotations

import io
import json
import secrets
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import flask
import msgspec
from waitress import create_server
from werkzeug.exceptions import Forbidden

from kraken_readorder.errors import ConflictError, InputError, OutputError, ReadOrderError, SettingsError
from kraken_readorder.review import views
from kraken_readorder.review.actions import AnyAction
from kraken_readorder.review.assets import DESK, assets, index_page, script_data
from kraken_readorder.review.desk import Desk
from kraken_readorder.review.learning import Learner
from kraken_readorder.review.scans import Scan

LOOPBACK = "127.0.0.1"
MAX_REQUEST_BYTES = 8 * 2**20
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}
HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",  # the page itself states the rest, as a report's must
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Decision(msgspec.Struct):
    token: str
    decision: AnyAction


class Server:
    """Listens from the moment that it is made. `port` 0 takes any free one."""

    def __init__(self, desk: Desk, learner: Learner, font: Path | None, port: int = 0) -> None:
        self._key = secrets.token_urlsafe(24)
        self._application = _application(desk, learner, font)
        try:
            self._server: Any = create_server(
                self._guarded, host=LOOPBACK, port=port, threads=6, max_request_body_size=MAX_REQUEST_BYTES
            )
        except OSError as error:
            raise SettingsError(f"cannot listen on port {port}: {error.strerror}") from error
        self._hosts = [f"{name}:{self._server.effective_port}" for name in (LOOPBACK, "localhost")]
        self.address = f"http://{self._hosts[0]}/{self._key}/"

    def run(self) -> None:
        """Serve until interrupted."""
        self._server.run()

    def _guarded(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        """The Host stops a site that points its own name at this machine, and the Origin one that learned the key."""
        key = environ["PATH_INFO"].removeprefix("/").partition("/")[0]
        host = environ.get("HTTP_HOST")
        if (
            not secrets.compare_digest(key.encode(), self._key.encode())
            or host not in self._hosts
            or environ.get("HTTP_ORIGIN") not in (None, f"http://{host}")
        ):
            return Forbidden("Open the address that 'kraken-readorder review' printed.")(environ, start_response)
        environ.update(SCRIPT_NAME=f"/{key}", PATH_INFO=environ["PATH_INFO"].removeprefix(f"/{key}"))
        return self._application(environ, start_response)


def _json(value: object, status: int = 200) -> flask.Response:
    """In ASCII, since a file's name need not be Unicode."""
    return flask.Response(json.dumps(value, separators=(",", ":")), status, mimetype="application/json")


def _application(desk: Desk, learner: Learner, font: Path | None) -> flask.Flask:
    app = flask.Flask(__name__, static_folder=None)
    _serve_files(app, desk, font)
    _serve_pages(app, desk)

    @app.route("/learning", methods=["GET", "POST"])
    def learning() -> flask.Response:
        if flask.request.method == "POST":
            learner.start()
        return _json(asdict(learner.progress))

    @app.post("/learning/undo")
    def undo_learning() -> flask.Response:
        learner.undo()
        return _json(asdict(learner.progress))

    @app.errorhandler(ReadOrderError)
    def refuse(error: ReadOrderError) -> flask.Response:
        status = 409 if isinstance(error, ConflictError) else 500 if isinstance(error, OutputError) else 422
        return _json({"error": str(error), **views.history(desk)}, status)

    @app.after_request
    def restrict(response: flask.Response) -> flask.Response:
        response.headers.update(HEADERS)
        response.headers["Cache-Control"] = "private, max-age=3600" if response.mimetype == "image/jpeg" else "no-store"
        return response

    return app


def _serve_files(app: flask.Flask, desk: Desk, font: Path | None) -> None:
    """No address holds a path, and scans are decoded and sent as new JPEGs, so no other file can get out."""
    served = assets(DESK)

    def scan_of(key: str) -> Scan:
        return desk.scan(key) or flask.abort(404)

    @app.get("/")
    def index() -> str:
        about = {"book": desk.catalogue.path.resolve().name, "font": font and "font"}
        return index_page(DESK, "assets").replace("@DATA@", script_data(about))

    @app.get("/assets/<name>")
    def asset(name: str) -> flask.Response:
        file = served.get(name) or flask.abort(404)
        return flask.Response(file.read_bytes(), mimetype=MEDIA_TYPES[Path(name).suffix])

    @app.get("/font")
    def own_font() -> flask.Response:
        return flask.send_file(io.BytesIO((font or flask.abort(404)).read_bytes()), "application/octet-stream")

    @app.get("/scans/<key>/<_modified>/all.jpg")
    def overview(key: str, _modified: str) -> flask.Response:
        return flask.Response(scan_of(key).overview(), mimetype="image/jpeg")

    @app.get("/scans/<key>/<_modified>/<int:level>/<int:column>/<int:row>.jpg")
    def tile(key: str, _modified: str, level: int, column: int, row: int) -> flask.Response:
        return flask.Response(scan_of(key).tile(level, column, row), mimetype="image/jpeg")


def _serve_pages(app: flask.Flask, desk: Desk) -> None:
    @app.get("/pages")
    def rows() -> flask.Response:
        with desk.catalogue.pausing():
            return _json(desk.catalogue.rows(flask.request.args.get("since", 0, int)) | views.history(desk))

    @app.get("/pages/<key>/<int:sheet>")
    def page(key: str, sheet: int) -> flask.Response:
        """With the `token` that the browser holds, the answer is null unless the file has changed."""
        with desk.opened(key, sheet) as held:
            return _json(None if held.file.token == flask.request.args.get("token") else views.whole(desk, held, sheet))

    @app.post("/pages/<key>/<int:sheet>")
    def decide(key: str, sheet: int) -> flask.Response:
        try:
            asked = msgspec.json.decode(flask.request.get_data(), type=_Decision)
        except msgspec.DecodeError as error:
            raise InputError(f"not a decision: {error}") from error
        with desk.opened(key, sheet):
            return _json(views.state(desk, desk.decide(key, sheet, asked.token, asked.decision), sheet))

    @app.post("/pages/<key>/<int:sheet>/prepare")
    def prepare(key: str, sheet: int) -> flask.Response:
        desk.prepare(key, sheet)
        return _json(None)

    @app.post("/<any(undo, redo):way>")
    def step(way: str) -> flask.Response:
        change = desk.step(forward=way == "redo")
        return _json({"key": change.key, "sheet": change.sheet})
