"""Kraken and eScriptorium load our entry point whether or not they use it."""

import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

from kraken_readorder.hosts.kraken import entry

ENTRY = "kraken_readorder.hosts.kraken.entry"


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout


def test_loading_imports_nothing_but_click():
    code = f"import sys; before = set(sys.modules); from {ENTRY} import reorder; print(*set(sys.modules) - before)"
    packages = {name.partition(".")[0] for name in python(code).split()}
    assert packages - sys.stdlib_module_names == {"click", "kraken_readorder"}


def test_importing_needs_not_even_click():
    assert python(f"import sys; sys.modules['click'] = None; import {ENTRY}; print('imported')") == "imported\n"


def test_a_failure_to_attach_surfaces_only_when_reorder_is_used(monkeypatch):
    monkeypatch.setattr("kraken_readorder.hosts.kraken.commands.attach", lambda host: 1 / 0)
    result = CliRunner().invoke(entry.reorder, ["--method", "layout"])
    assert result.exit_code == 1
    assert "could not attach to kraken: ZeroDivisionError" in result.output


def test_the_option_appears_once_even_if_we_were_imported_before_kraken():
    code = f"""
from {ENTRY} import reorder
from kraken.kraken import ocr
from {ENTRY} import reorder
print(sum("--reading-order" in param.opts for param in ocr.params))"""
    assert python(code) == "1\n"


def test_without_the_option_krakens_output_is_unchanged(folder, kraken):
    """Also in a process that has ordered before, and has seen a command line that did not parse."""
    ocr = "ocr -m recognizer.safetensors --num-line-workers 0"
    assert kraken("-i boxes.png in.xml -x segment reorder").exit_code == 0
    assert kraken("--reading-order layout --threads none").exit_code == 2
    kraken(f"-i boxes.png with.xml -y segment {ocr}")
    python(f"""
import sys, types, click
sys.modules[{ENTRY!r}] = types.SimpleNamespace(reorder=click.Command("reorder"))
from kraken.kraken import cli
assert not any("--reading-order" in param.opts for param in cli.params)
cli("-i boxes.png without.xml -y segment {ocr}".split())""")
    assert Path("with.xml").read_bytes() == Path("without.xml").read_bytes()
