"""Whole files, with the real orderer."""

import os
import stat

import pytest
from formats import support as s

from kraken_readorder import InputError, OutputError
from kraken_readorder.atomic import write_atomic
from kraken_readorder.files import order_file, restore_file


@pytest.mark.parametrize("name", ["columns.xml", "arabic.xml", "alto.xml"])
def test_order_again_and_restore(layout, samples, tmp_path, name):
    target = tmp_path / "new folder" / "A page.XML"
    result = order_file(layout, samples / name, target)
    first = target.read_bytes()
    assert s.ids(first, "TextLine") == result.orders[0].lines
    order_file(layout, target, target)
    assert target.read_bytes() == first
    restore_file(target, target)
    assert s.canonical(target.read_bytes()) == s.canonical((samples / name).read_bytes())


def test_the_samples_are_valid(samples, shared):
    for path in samples.glob("*.xml"):
        assert s.schema_errors(path.read_bytes(), shared) == [], path.name


def test_pins_go_to_their_own_page(layout, tmp_path):
    path = tmp_path / "two.xml"
    path.write_bytes(s.alto(s.alto_page(s.block("r", "a b")), s.alto_page(s.block("q", "c d"), number=2)))
    result = order_file(layout, path, path, pins={"b": "a", "d": "c"})
    assert [order.lines for order in result.orders] == [["b", "a"], ["d", "c"]]
    with pytest.raises(InputError, match="two.xml: a correction names the line 'x'"):
        order_file(layout, path, path, pins={"x": "a"})


def test_bad_input_leaves_an_earlier_output(layout, tmp_path):
    (tmp_path / "in.xml").write_text("<PcGts")
    (tmp_path / "out.xml").write_text("earlier")
    with pytest.raises(InputError, match="in.xml: not well-formed"):
        order_file(layout, tmp_path / "in.xml", tmp_path / "out.xml")
    assert (tmp_path / "out.xml").read_text() == "earlier"


def test_a_target_keeps_its_permissions_and_links(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomic(link, b"new")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o640)
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_a_new_file_gets_the_usual_permissions(tmp_path):
    (tmp_path / "usual").touch()
    write_atomic(tmp_path / "new", b"")
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "usual").stat().st_mode


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "out").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(OutputError, match="out: cannot be written: File too large"):
            write_atomic(tmp_path / "out", b"x" * 2000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "old")]


@pytest.mark.parametrize("name", ["folder", "pipe", "file/below"])
def test_only_regular_files_are_replaced(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OutputError, match=f"{name}: cannot be written"):
        write_atomic(tmp_path / name, b"x")
