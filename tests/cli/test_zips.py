"""Zips, as eScriptorium and Transkribus export them."""

import zipfile
from pathlib import Path

import pytest
from cli.command_line import JOURNAL, SAMPLE, contents, invoke, reorder, unmarked, write_mets

from kraken_readorder.formats import archives


def pack(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


def unpack(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture
def export():
    write_mets("METS.xml", ["page/b.xml"], ["page/a.xml"])
    members = {"METS.xml": Path("METS.xml").read_bytes(), "a.png": b"scan"}
    members |= dict.fromkeys(("page/a.xml", "page/b.xml"), SAMPLE.read_bytes())
    pack("export.zip", members)
    return members


def test_to_a_zip_to_a_folder_and_in_place(export, layout):
    layout.order_file(SAMPLE, "expected.xml")
    expected = export | dict.fromkeys(("page/a.xml", "page/b.xml"), Path("expected.xml").read_bytes())
    for target in (("-o", "ordered.zip"), ("-o", "ordered"), ("--in-place",)):
        assert reorder("export.zip", *target, "-j", 1).exit_code == 0
    assert unpack("ordered.zip") == expected
    assert {
        name: unmarked(data) if "page/" in name else data for name, data in unpack("export.zip").items()
    } == expected
    assert {name: data for name, data in contents("ordered").items() if name != JOURNAL} == expected
    assert not list(Path().glob(".*"))
    assert invoke("text", "ordered.zip").stdout == invoke("text", "ordered").stdout
    assert invoke("text", "ordered.zip").stdout.startswith("[page page/b.xml]")
    assert invoke("restore", "ordered.zip", "-o", "back.zip").exit_code == 0
    assert b"ReadingOrder" not in unpack("back.zip")["page/a.xml"]


def test_a_zip_keeps_its_comment(export):
    with zipfile.ZipFile("export.zip", "a") as archive:
        archive.comment = b"box 12"
    assert reorder("export.zip", "--in-place", "-j", 1).exit_code == 0
    with zipfile.ZipFile("export.zip") as archive:
        assert archive.comment == b"box 12"


def test_an_edited_member_and_an_added_one_are_kept(export):
    reorder("export.zip", "-o", "ordered.zip", "-j", 1)
    edited = unpack("ordered.zip") | {"notes.txt": b"mine"}
    edited["page/a.xml"] = edited["page/a.xml"].replace(b"HARROW", b"BARROW")
    pack("ordered.zip", edited)
    result = reorder("export.zip", "-o", "ordered.zip", "-j", 1)
    assert (result.exit_code, unpack("ordered.zip")) == (1, edited)
    assert "ordered.zip/page/a.xml: was edited" in result.stderr


@pytest.mark.parametrize("name", ["../a.xml", "/a.xml", "page\\..\\..\\a.xml", "C:a.xml"])
def test_no_member_leaves_the_target(name):
    pack("export.zip", {name: SAMPLE.read_bytes()})
    result = reorder("export.zip", "-o", "out")
    assert (result.exit_code, list(contents("."))) == (1, ["export.zip"])
    assert "would lie outside it" in result.stderr


@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_UNPACKED_BYTES"])
def test_limits(export, monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 3)
    assert "more than the limit" in reorder("export.zip", "-o", "out").stderr


def test_a_damaged_zip(export):
    Path("cut.zip").write_bytes(Path("export.zip").read_bytes()[:500])
    assert "cut.zip: not a zip, or a damaged one" in invoke("text", "cut.zip").stderr
    assert "cut.zip: is not a zip that can be read, and is kept" in reorder("export.zip", "-o", "cut.zip").stderr
