"""The commands of docs/walkthrough.md, run as they are written."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import requests
from lxml import etree

PAGE = Path(__file__).parent.parent / "docs" / "walkthrough.md"


def test_the_walkthrough_runs_as_written(samples, tmp_path):
    (tmp_path / "sample_pages").symlink_to(samples)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    shell = {"shell": True, "cwd": tmp_path, "text": True, "env": os.environ | {"PATH": path, "BROWSER": "true"}}
    printed = ""
    for command in "".join(re.findall(r"```sh\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)).splitlines():
        if " review " not in command:
            printed += subprocess.check_output(command, **shell)
            continue
        with subprocess.Popen(f"exec {command}", stdout=subprocess.PIPE, **shell) as desk:
            try:
                assert requests.get(desk.stdout.readline().strip(), timeout=60).ok
            finally:
                desk.send_signal(signal.SIGTERM)

    assert "[gloss: enclosed yard]" in printed
    edition = etree.parse(tmp_path / "demo" / "book.xml")
    assert len(edition.findall(".//{*}pb")) == 5
    assert "enclosed yard" in ["".join(note.itertext()).strip() for note in edition.iterfind(".//{*}note")]
    assert "enclosed yard" in (tmp_path / "demo" / "book.html").read_text("utf-8")
