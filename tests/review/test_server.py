"""The desk's guards, over HTTP to a desk of the test's own."""

import zipfile
from urllib.parse import urlsplit

import psutil
import pytest
import requests
from PIL import Image
from review.pages import column, columns, hold, run, write_book, write_page

from kraken_readorder import formats
from kraken_readorder.review.catalogue import key_of

pytest.importorskip("selenium")
from review.browser import running_desk  # noqa: E402

http = requests.Session()
http.trust_env = False  # no proxy


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    root = tmp_path_factory.mktemp("guard")
    pages = write_book(root / "work/pages")
    Image.new("L", (10, 6)).save(root / "private.png")
    (pages / "notes.txt").write_text("private")
    write_page(pages / "far.xml", columns(), image="../../private.png")
    write_page(pages / "text.xml", columns(), image="notes.txt")
    with running_desk(pages) as process:
        process.pages = pages
        yield process


def address(desk, name):
    return f"{desk.address}pages/{key_of(name)}/0"


def decide(desk, name, headers=None, **decision):
    token = http.get(address(desk, name)).json()["token"]
    return http.post(address(desk, name), json={"token": token, "decision": decision}, headers=headers)


def test_it_listens_on_loopback_only(desk):
    sockets = psutil.Process(desk.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


@pytest.mark.parametrize("path", ["", "pages", "assets/main.js", "wrong-key/", "wrong-key/pages", "é/"])
def test_nothing_is_answered_without_the_key(desk, path):
    assert http.get(f"http://{urlsplit(desk.address).netloc}/{path}").status_code == 403
    assert http.get(desk.address).status_code == 200


@pytest.mark.parametrize("headers", [{"Host": "example.org"}, {"Origin": "http://example.org"}, {"Origin": "null"}])
def test_another_site_is_refused_even_with_the_key(desk, headers):
    assert http.get(desk.address, headers=headers).status_code == 403
    assert decide(desk, "1.xml", headers, action="check", checked=True).status_code == 403
    assert not formats.load(desk.pages / "1.xml").reviews()[0]


def test_no_file_is_served_but_scans_and_assets(desk):
    paths = ["notes.txt", "1.xml", "font", "assets/..%2Fserver.py", "assets/index.html"]
    for path in [*paths, *(f"scans/{key_of(name)}/0/all.jpg" for name in ("far.xml", "text.xml", "notes.txt"))]:
        response = http.get(desk.address + path)
        assert response.status_code in (404, 422) and "private" not in response.text


@pytest.mark.parametrize(
    ("decision", "cause"),
    [
        ({"action": "fly"}, "not a decision"),
        ({"action": "link", "line": "a1", "to": "gone"}, "has no line 'gone'"),
        ({"action": "link", "line": "a1", "to": "a1"}, "cannot follow itself"),
        ({"action": "move", "lines": ["a1", "a3"], "target": "b1"}, "follow each other"),
        ({"action": "tie", "line": "a1", "to": "b1"}, "only a note or a gloss"),
        ({"action": "break", "line": "a0", "starts": False}, "starts its stream"),
    ],
)
def test_a_bad_decision_gets_its_cause_and_changes_nothing(desk, decision, cause):
    before = (desk.pages / "1.xml").read_bytes()
    response = decide(desk, "1.xml", **decision)
    assert response.status_code == 422 and cause in response.json()["error"]
    assert (desk.pages / "1.xml").read_bytes() == before


def test_undo_keeps_a_new_transcription_and_stops_at_a_new_order(desk):
    file = desk.pages / "2.xml"
    decide(desk, "2.xml", action="link", line="a7", to="b0")
    file.write_bytes(file.read_bytes().replace(b"keeper", b"warden"))
    assert http.post(desk.address + "undo").ok
    assert not formats.load(file).reviews()[0] and b"keeper" not in file.read_bytes()
    assert http.post(desk.address + "redo").ok
    replaced = hold(write_page(file, columns()), column("b"), column("a")).read_bytes()
    assert http.post(desk.address + "undo").status_code == 409 and file.read_bytes() == replaced


def test_reorder_does_not_replace_someones_own_page_that_the_desk_saved(desk, tmp_path):
    assert decide(desk, "far.xml", action="link", line="a3", to=None).ok
    decided = (desk.pages / "far.xml").read_bytes()
    other = write_page(tmp_path / "far.xml", columns())
    other.write_bytes(other.read_bytes().replace(b"keeper", b"warden"))
    result = run("reorder", tmp_path, "-o", desk.pages, "--method", "layout", "--jobs", 1)
    assert result.exit_code == 1 and (desk.pages / "far.xml").read_bytes() == decided


def test_what_cannot_be_reviewed_is_refused_at_once(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.zip", "w") as archive:
        archive.writestr("1.xml", "")
    for path, status, cause in ((tmp_path, 1, "no PAGE or ALTO files"), (tmp_path / "book.zip", 2, "into a zip")):
        result = run("review", path, "--no-browser")
        assert result.exit_code == status and cause in result.stderr and not result.stdout
