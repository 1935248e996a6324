"""Whatever goes wrong with one page, every command names it in one line and does the others."""

import errno
import os
from pathlib import Path

import pytest
from cli.command_line import SAMPLE, contents, copy_sample, invoke

from kraken_readorder import formats
from kraken_readorder.batch import plan

COMMANDS = {
    "reorder": ("-o", "out", "--method", "layout", "--jobs", 1),
    "restore": ("-o", "out"),
    "text": (),
    "report": ("-o", "report"),
    "evaluate": ("--method", "layout", "--kraken-max-lines", 0),
}
GOOD = SAMPLE.read_bytes()
BAD = {
    "cut": GOOD[:900],
    "empty": b"",
    "entity": GOOD.replace(b"?>", b'?><!DOCTYPE PcGts SYSTEM "page.dtd">').replace(b".png", b"&eacute;.png"),
}


def named(result):
    return [line.split(": ")[1] for line in result.stderr.splitlines() if line.startswith("Error: ")]


@pytest.mark.parametrize("command", COMMANDS)
def test_bad_files_change_nothing(command):
    copy_sample("in/good.xml", *(f"{folder}/{name}.xml" for folder in ("in", "out") for name in BAD))
    for name, data in BAD.items():
        Path(f"in/{name}.xml").write_bytes(data)
    before = contents(".")
    result = invoke(command, "in", *COMMANDS[command])
    assert (result.exit_code, named(result)) == (1, [f"in/{name}.xml" for name in BAD])
    assert before.items() <= contents(".").items()


@pytest.mark.parametrize(("error", "cause"), [(MemoryError, "not enough memory"), (KeyError, "unexpected KeyError")])
@pytest.mark.parametrize(
    ("command", "sign"),
    [("restore", "1 restored"), ("text", "[page b.xml]"), ("report", "1 read"), ("evaluate", "1 read")],
)
def test_an_unforeseen_failure_costs_one_page(monkeypatch, command, sign, error, cause):
    def parse(data, name, parse=formats.parse):
        if Path(name).name == "a.xml":
            raise error
        return parse(data, name)

    copy_sample("in/a.xml", "in/b.xml")
    monkeypatch.setattr(formats, "parse", parse)
    monkeypatch.setattr(formats.document, "parse", parse)
    result = invoke(command, "in", *COMMANDS[command])
    assert (result.exit_code, named(result)) == (1, ["in/a.xml"])
    assert cause in result.stderr
    assert sign in result.stdout + result.stderr
    if command == "report":
        assert cause in Path("report/index.html").read_text("utf-8")


def test_a_full_disk_is_not_blamed_on_a_page_and_leaves_the_earlier_report(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    copy_sample("in/a.xml", "in/b.xml")
    invoke("report", "in/a.xml", "-o", "report")
    before = contents(".")
    monkeypatch.setattr(Path, "write_text", full)
    result = invoke("report", "in", "-o", "report")
    assert (result.exit_code, named(result)) == (1, ["report"])
    assert contents(".") == before


def test_lack_of_memory_before_the_first_page_gets_one_line(monkeypatch):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(plan, "make_plan", exhausted)
    result = invoke("restore", SAMPLE, "-o", "out.xml")
    assert (result.exit_code, result.stderr) == (1, "Error: there is not enough memory\n")
