"""Models come from the cache, and the hub, here a listener on loopback, is called only for what the cache lacks."""

import os
import socketserver
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import try_to_load_from_cache

from kraken_readorder import Settings
from kraken_readorder.language.runtime import PINNED_REVISIONS, load
from kraken_readorder.settings import DEFAULT_MODELS

MODEL = DEFAULT_MODELS["semantic"]
REVISION = PINNED_REVISIONS[MODEL]
LOAD_TWICE = f"""
from kraken_readorder.language.runtime import load
for _ in range(2):
    print(load({MODEL!r}, "AutoModelForCausalLM", "cpu").revision)
"""


@pytest.fixture(scope="module")
def snapshot():
    """The default model's folder in the user's cache."""
    assert load(MODEL, "AutoModelForCausalLM", "cpu").revision == REVISION
    return Path(try_to_load_from_cache(MODEL, "config.json", revision=REVISION)).parent


def load_twice(handler, **environment):
    """In a new process, whose hub is served by the handler. Returns the finished process."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {**os.environ, "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", **environment}
        result = subprocess.run([sys.executable, "-c", LOAD_TWICE], env=environment, capture_output=True, text=True)
        hub.shutdown()
    return result


@pytest.fixture
def hang_up():
    """A handler that closes each connection, and counts them."""

    class HangUp(socketserver.BaseRequestHandler):
        calls = 0

        def handle(self):
            HangUp.calls += 1

    return HangUp


def test_every_model_that_we_name_is_pinned():
    assert set(PINNED_REVISIONS) == {*DEFAULT_MODELS.values(), Settings.next_sentence_model, Settings.embedding_model}


def test_a_cached_model_loads_without_a_call(snapshot, hang_up):
    result = load_twice(hang_up)
    assert (result.stdout.split(), hang_up.calls) == ([REVISION] * 2, 0), result.stderr
    assert "Downloading" not in result.stderr


def test_without_the_model_or_a_network_the_error_comes_without_retries(hang_up, tmp_path):
    stderr = load_twice(hang_up, HF_HUB_CACHE=str(tmp_path)).stderr
    assert "not in the cache, and the hub cannot be reached" in stderr
    assert "Downloading" not in stderr and "Retrying" not in stderr


def test_an_interrupted_download_is_finished_at_the_pinned_revision_and_reported_once(snapshot, tmp_path):
    begun = tmp_path / snapshot.relative_to(snapshot.parents[2])
    begun.mkdir(parents=True)
    (begun / "config.json").write_bytes((snapshot / "config.json").read_bytes())
    downloads = []

    class Hub(BaseHTTPRequestHandler):
        def do_HEAD(self):
            file = snapshot / self.path.removeprefix(f"/{MODEL}/resolve/{REVISION}/").lstrip("/")
            found = file.is_file()
            self.send_response(200 if found else 404)
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("Content-Length", file.stat().st_size if found else 0)
            self.send_header(*(("ETag", file.resolve().name) if found else ("X-Error-Code", "EntryNotFound")))
            self.end_headers()
            return file if found else None

        def do_GET(self):
            if file := self.do_HEAD():
                downloads.append(file.name)
                self.wfile.write(file.read_bytes())

    result = load_twice(Hub, HF_HUB_CACHE=str(tmp_path), HF_HUB_OFFLINE="0")
    assert result.stdout.split() == [REVISION] * 2, result.stderr
    assert result.stderr.count(f"Downloading the language model {MODEL}") == 1
    assert downloads.count("model.safetensors") == 1
