"""The REST client against a server that misbehaves."""

import json
import sqlite3
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.http import HttpResponse, JsonResponse
from escriptorium_host.glossed import GEOMETRIC, MAIN, NOTE, STREAM_AFTER_STREAM

from kraken_readorder.hosts.escriptorium.rest import api as rest

OCR = ("--layer", "ocr")


@pytest.fixture(autouse=True)
def no_backoff(monkeypatch):
    monkeypatch.setattr(rest, "RETRIES", rest.RETRIES.new(backoff_factor=0))


@pytest.fixture
def elsewhere():
    """A second server, which notes every request."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.visits.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.visits, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("token", ["wrong-secret", "two\nsecret", "sécret", ""])
def test_a_wrong_token_is_named_but_not_shown(client, book, token):
    result = client(book.pk, *OCR, token=token)
    assert result.exit_code == 2
    assert "ESCRIPTORIUM_TOKEN" in result.output and "cret" not in result.output


def test_the_token_is_in_no_output_log_or_journal(client, api, make_book, caplog, tmp_path):
    caplog.set_level("DEBUG")
    book = make_book(pages=2)
    echo = f"/{book.parts[1].pk}/lines/"
    api.FAULTS.append(lambda r: echo in r.path and HttpResponse(r.headers["Authorization"], status=400))
    result = client(book.pk, *OCR)
    assert "1 ordered, 1 failed" in result.output
    assert api.TOKEN not in result.output + caplog.text + (tmp_path / "journal").read_text("latin-1")


def test_no_redirect_is_followed(client, api, book, elsewhere):
    api.FAULTS.append(lambda request: HttpResponse(status=307, headers={"Location": elsewhere.url + request.path}))
    result = client(book.pk, *OCR)
    assert (result.exit_code, elsewhere.visits) == (2, [])
    assert "redirects" in result.output


def test_paging_links_and_proxies_lead_nowhere_else(client, api, book, elsewhere, monkeypatch):
    def link_elsewhere(request):
        if request.path.endswith(f"parts/{book.parts[0].pk}/transcriptions/"):
            answer = api.texts(request, book.pk, book.parts[0].pk)
            return {**answer, "next": answer["next"] and elsewhere.url}
        return None

    api.FAULTS.append(link_elsewhere)
    monkeypatch.setenv("http_proxy", elsewhere.url)
    monkeypatch.setenv("no_proxy", "")
    assert '"This miller"' in client(book.pk, *OCR, "--details").output
    assert (
        sum(path.endswith(f"{book.parts[0].pk}/transcriptions/") and "parts" in path for _, path in api.REQUESTS) == 2
    )
    assert (book.text(), elsewhere.visits) == (STREAM_AFTER_STREAM, [])


def test_an_endless_list_ends(client, api, book):
    endless = {"count": 3, "next": "more", "results": [{"name": "Latin"}]}
    api.FAULTS.append(lambda request: request.path == "/api/scripts/" and endless)
    assert client(book.pk, *OCR).exit_code == 0


@pytest.mark.parametrize(
    "form", ["{host}", "ftp://{host}", "http://me:secret@{host}", "http://{host}/?secret", "http://["]
)
def test_a_wrong_address_is_refused_and_not_shown(client, api, url, form):
    result = client(1, *OCR, url=form.format(host=url.removeprefix("http://")))
    assert (result.exit_code, api.REQUESTS) == (2, [])
    assert "address" in result.output and "secret" not in result.output


def test_plain_http_beyond_this_machine_needs_consent(client, api, book, monkeypatch):
    monkeypatch.setattr(rest, "LOOPBACK", ())
    assert "unencrypted" in client(book.pk, *OCR).output
    assert api.REQUESTS == []
    assert client(book.pk, *OCR, "--allow-http").exit_code == 0


@pytest.mark.parametrize("answer", [lambda: HttpResponse("<html>"), lambda: JsonResponse([1], safe=False)])
def test_another_kind_of_server_is_named(client, api, answer):
    api.FAULTS.append(lambda request: answer())
    result = client(1, *OCR)
    assert result.exit_code == 2 and "does not answer like eScriptorium" in result.output


def test_a_busy_server_is_asked_again(client, api, book):
    refusals = [HttpResponse(status=503, headers={"Retry-After": "86400"}) for _ in range(2)]
    api.FAULTS.append(lambda request: request.method == "PUT" and refusals and refusals.pop())
    assert client(book.pk, *OCR).exit_code == 0
    assert book.text() == STREAM_AFTER_STREAM


@pytest.mark.parametrize(("method", "tries"), [("PUT", 4), ("POST", 1)])
def test_retries_are_bounded_and_never_make_a_block_twice(client, api, book, method, tries):
    api.FAULTS.append(lambda request: request.method == method and HttpResponse(status=502))
    before = book.state()
    result = client(book.pk, *OCR, "--split-blocks")
    assert result.exit_code == 1 and "status 502" in result.output
    assert [name for name, _ in api.REQUESTS].count(method) == tries
    api.FAULTS.clear()
    client(book.pk, "--undo")
    assert book.state() == before


def test_a_long_page_is_sent_in_several_requests(client, api, book, monkeypatch):
    monkeypatch.setattr("kraken_readorder.hosts.escriptorium.rest.store.LINES_PER_REQUEST", 7)
    assert client(book.pk, *OCR).exit_code == 0
    assert ([method for method, _ in api.REQUESTS].count("PUT"), book.text()) == (2, STREAM_AFTER_STREAM)


def test_a_silent_server_times_out(client, api, monkeypatch):
    monkeypatch.setattr(rest, "RETRIES", rest.RETRIES.new(total=0))
    release = threading.Event()
    api.FAULTS.append(lambda request: release.wait() and None)
    result = client(1, *OCR, "--timeout", 1)
    release.set()
    assert result.exit_code == 1 and "no answer within 1 s" in result.output


@pytest.mark.parametrize("again", [False, True])
def test_a_half_written_page_is_reported_and_can_be_finished_or_undone(client, api, book, again):
    before = book.state()
    api.FAULTS.append(lambda request: request.method == "PUT" and api.bulk_update(request, 0, book.parts[0].pk, 7))
    result = client(book.pk, *OCR, "--split-blocks")
    assert result.exit_code == 1 and "page 1 failed: read back, it differs" in result.output

    api.FAULTS.clear()
    if again:
        assert client(book.pk, *OCR).exit_code == 0
        assert (book.text(), book.parts[0].blocks.count()) == (STREAM_AFTER_STREAM, 2)
    client(book.pk, "--undo")
    assert book.state() == before
    assert "no run to undo" in client(book.pk, "--undo").output


def test_lines_that_keep_their_place_are_not_sent(client, api, book):
    first, second, *rest = STREAM_AFTER_STREAM
    book.arrange([second, first, *rest])
    sent = []
    api.FAULTS.append(lambda request: request.method == "PUT" and sent.extend(json.loads(request.body)["lines"]))
    assert client(book.pk, *OCR, "--overwrite").exit_code == 0
    assert (book.text(), len(sent)) == (STREAM_AFTER_STREAM, 2)


def test_an_interrupted_write_gives_no_right_to_a_later_order(client, api, book):
    api.FAULTS.append(lambda request: request.method == "PUT" and HttpResponse(status=400))
    client(book.pk, *OCR)
    api.FAULTS.clear()
    book.arrange(NOTE + MAIN)
    assert "1 skipped" in client(book.pk, *OCR).output


@pytest.mark.parametrize("kind", ["text", "database", "under a file"])
def test_nothing_is_written_without_a_usable_journal(client, book, tmp_path, kind):
    path = tmp_path / "other"
    if kind == "database":
        with closing(sqlite3.connect(path)) as database:
            database.execute("CREATE TABLE mine (x)")
    else:
        path.write_text("my notes, which are not a journal\n" * 9)
    content = path.read_bytes()
    result = client(book.pk, *OCR, "--journal", path / "journal" if kind == "under a file" else path)
    assert result.exit_code != 0 and str(path) in result.output
    assert (path.read_bytes(), book.text()) == (content, GEOMETRIC)
