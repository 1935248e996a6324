"""No command loses a person's edit or decision."""

import os
import random
import re
import shutil
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest
from cli.command_line import JOURNAL, SAMPLE, contents, copy_sample, invoke, reorder, write_corrections, write_page
from formats import support as s
from lxml import etree

from kraken_readorder import Anchor, Decisions, atomic, formats
from kraken_readorder.batch import run
from kraken_readorder.batch.journal import summaries
from kraken_readorder.batch.pools import in_this_process
from kraken_readorder.cli.progress import Progress
from kraken_readorder.decisions import Review, joined_pins, successors
from kraken_readorder.errors import ConflictError, OutputError
from kraken_readorder.files import draft_export, open_file
from kraken_readorder.guard import SPARES

RELEASE = Path(__file__).parent / "release_0_2"
"""What release 0.2.0 wrote. `edited` was changed and then ordered in place."""
PAGE = Path("ordered/a.xml")


@pytest.fixture(autouse=True)
def without_workers(monkeypatch):
    monkeypatch.setattr(run, "local_pool", lambda *_: in_this_process)


@pytest.fixture
def ordered():
    copy_sample("pages/a.xml")
    assert reorder("pages", "-o", "ordered").exit_code == 0


def change(path, old, new):
    data = Path(path).read_bytes()
    assert old in data
    Path(path).write_bytes(data.replace(old, new))


def order_of(path):
    return formats.load(path).orders()[0]


def in_place():
    assert reorder("ordered", "--in-place").exit_code == 0


@pytest.mark.parametrize("between", [lambda: None, in_place, lambda: in_place() or os.remove(f"ordered/{JOURNAL}")])
@pytest.mark.parametrize("arguments", [("pages", "-o", "ordered"), ("pages/a.xml", "-o", PAGE)])
def test_an_edit_is_kept_until_forced(ordered, between, arguments):
    change(PAGE, b"HARROW", b"BARROW")
    between()
    for result in (reorder(*arguments), invoke("restore", *arguments)):
        assert (result.exit_code, "ordered/a.xml: was edited" in result.stderr) == (1, True)
    assert b"BARROW" in PAGE.read_bytes()
    assert reorder(*arguments, "--force").exit_code == 0
    assert b"BARROW" not in PAGE.read_bytes()


def test_the_proof_travels_in_the_file(ordered):
    shutil.copyfile(PAGE, "copy.xml")
    change("pages/a.xml", b"HARROW", b"NARROW")
    assert reorder("pages/a.xml", "-o", "copy.xml").exit_code == 0
    assert b"NARROW" in Path("copy.xml").read_bytes()


@pytest.mark.parametrize("ordered_in_place", [False, True])
def test_someones_own_pages_are_kept(ordered, ordered_in_place):
    copy_sample("mine/a.xml")
    change("mine/a.xml", b"HARROW", b"BARROW")
    if ordered_in_place:
        reorder("mine", "--in-place")
    assert reorder("pages", "-o", "mine").exit_code == invoke("restore", "ordered", "-o", "mine").exit_code == 1
    assert b"BARROW" in Path("mine/a.xml").read_bytes()


@pytest.mark.parametrize("way", ["file", "folder", "desk"])
def test_an_original_ordered_in_place_is_known_without_receipts(ordered, layout, way):
    mine = Path("mine/a.xml")
    write_page(mine, "my only", "transcription")
    if way == "desk":
        open_file(mine).save(layout, [Review()])
    else:
        reorder(mine if way == "file" else "mine", "--in-place")
    first = mine.read_bytes()
    assert reorder(mine, "--in-place").exit_code == reorder(mine, "-o", "copy/a.xml").exit_code == 0
    Path("mine", JOURNAL).unlink(missing_ok=True)
    for folder in ("mine", "copy"):
        for result in (reorder("pages", "-o", folder), invoke("restore", "ordered", "-o", folder)):
            assert (result.exit_code, "ordered in place" in result.stderr) == (1, True)
        assert Path(folder, "a.xml").read_bytes() == first
    assert reorder("pages", "-o", "mine", "--force").exit_code == 0
    assert mine.read_bytes() == PAGE.read_bytes()


def test_a_file_that_is_no_page_is_kept(ordered):
    Path("notes.txt").write_text("my notes")
    assert reorder(SAMPLE, "-o", "notes.txt").exit_code == 1
    assert Path("notes.txt").read_text() == "my notes"


def swap_columns():
    data = PAGE.read_text().replace('regionRef="column_left"', "@").replace('Ref="column_right"', 'Ref="column_left"')
    PAGE.write_text(data.replace("@", 'regionRef="column_right"'))


@pytest.mark.parametrize("first", [in_place, lambda: None])
def test_an_order_and_a_caption_from_an_editor_are_held(ordered, first):
    swap_columns()
    change(PAGE, b'caption="main text (1)"', b'caption="The miller"')
    theirs = order_of(PAGE)
    assert theirs.lines.index("right1") < theirs.lines.index("left1")
    first()
    for option in ([], ["--force"]):
        assert reorder("pages", "-o", "ordered", *option).exit_code == 0
        assert order_of(PAGE).streams == theirs.streams
        assert b'caption="The miller"' in PAGE.read_bytes()
    assert set(formats.load(PAGE).reviews()[0].sources.values()) == {"editor"}
    reorder("pages", "-o", "ordered", "--forget-corrections")
    assert order_of(PAGE).lines.index("right1") > order_of(PAGE).lines.index("left1")


def test_a_caption_that_names_a_role_changes_the_role(ordered):
    PAGE.write_text(re.sub(r'"commentary or note \(', '"page furniture (', PAGE.read_text()))
    in_place()
    assert {stream.role for stream in order_of(PAGE).streams if "notea1" in stream.lines} == {"furniture"}


def test_pins_last_until_they_are_replaced(ordered):
    write_corrections("c.json", {"a.xml": {"left2": "left4"}})
    reorder("pages", "-o", "ordered", "--corrections", "c.json")
    pinned = PAGE.read_bytes()
    for arguments in (("pages", "-o", "ordered"), ("pages", "-o", "ordered", "--force"), ("ordered", "--in-place")):
        assert reorder(*arguments).exit_code == 0
        assert PAGE.read_bytes() == pinned
    assert '"id": "left2", "text": ' in (text := invoke("text", PAGE, "--json").stdout)
    assert text.count('"confidence": null') == 1
    assert "removed 1 decision" in invoke("restore", "ordered", "-o", "restored").stderr
    write_corrections("c.json", {"a.xml": {}})
    reorder("pages", "-o", "ordered", "--corrections", "c.json")
    assert successors(order_of(PAGE))["left2"] == "left3"


def test_pins_do_not_pass_to_another_page_with_the_same_ids():
    write_page("pages/a.xml", "one", "two", "three")
    write_corrections("c.json", {"a.xml": {"l0": "l2"}})
    reorder("pages", "-o", "ordered", "--corrections", "c.json")
    write_page("pages/a.xml", "four", "five", "six")
    change("pages/a.xml", b"900,", b"800,")
    assert "holds 1 decision" in reorder("pages", "-o", "ordered").stderr


def test_conflicting_corrections_cost_one_page():
    copy_sample("pages/a.xml", "pages/b.xml")
    write_corrections("one.json", {"a.xml": {"left2": "left4"}})
    write_corrections("two.json", {"a.xml": {"left2": "left5"}})
    result = reorder("pages", "-o", "ordered", "--corrections", "one.json", "--corrections", "two.json")
    assert (result.exit_code, sorted(contents("ordered"))) == (1, [JOURNAL, "b.xml"])
    assert "pages/a.xml: one.json and two.json contradict" in result.stderr


def test_later_pins_overrule_earlier_ones():
    assert list(joined_pins({"a": "b", "c": "d", "e": "f"}, {"x": "b", "c": None}).items()) == [
        ("e", "f"),
        ("x", "b"),
        ("c", None),
    ]
    assert joined_pins({"a": "b", "b": "c"}, {"c": "a"}) == {"b": "c", "c": "a"}


def test_restore_after_all_ids_were_renamed(ordered):
    def renamed(data):
        return re.sub(rb'\b(id|regionRef)="', rb'\1="x_', data)

    PAGE.write_bytes(renamed(PAGE.read_bytes()))
    assert invoke("restore", "ordered", "--in-place").exit_code == 0
    assert s.canonical(PAGE.read_bytes()) == s.canonical(renamed(SAMPLE.read_bytes()))


def test_an_output_follows_its_renamed_input(ordered):
    os.rename("pages/a.xml", "pages/b.xml")
    assert "ordered/a.xml: is now ordered/b.xml" in reorder("pages", "-o", "ordered").stderr
    change("ordered/b.xml", b"HARROW", b"BARROW")
    os.rename("pages/b.xml", "pages/c.xml")
    assert "no input accounts for: b.xml" in reorder("pages", "-o", "ordered").stderr
    assert sorted(contents("ordered")) == [JOURNAL, "b.xml", "c.xml"]


def test_our_own_order_is_truth_only_where_decided(ordered, layout):
    def links(*options):
        result = invoke("evaluate", "ordered", "--method", "layout", "--kraken-max-lines", 0, "--json", *options)
        return int(re.search(r'"link_count": (\d+)', result.stdout)[1]) if result.exit_code == 0 else result.stderr

    assert "nobody checked" in links()
    file = open_file(PAGE).save(layout, [Review(Decisions({"left2": "left4"}))])
    assert links() == 1
    file.save(layout, [replace(file.reviews[0], checked=True)])
    assert links() == links("--corrected") > 15


def test_training_that_learns_nothing_keeps_the_profile():
    write_page("pages/a.xml", "one", "two")
    arguments = ("train", "pages", "-o", "own.npz", "--method", "layout", "--uncorrected", "--effort", 0.01)
    assert "which changes nothing" in invoke(*arguments).stdout
    with ZipFile("own.npz", "a") as profile:
        profile.comment = b"an earlier profile"
    earlier = Path("own.npz").read_bytes()
    result = invoke(*arguments)
    assert (result.exit_code, Path("own.npz").read_bytes()) == (1, earlier)
    assert "nothing was learned" in result.stderr


def test_saving_decisions(ordered, layout):
    first = open_file(PAGE)
    assert summaries(Path("ordered"))["a.xml"].lines == len(first.orders[0].lines)
    decisions = Decisions({"left3": None, "left1": "left2"}, {"title": "main"}, {"left2": True}, continues=False)
    review = Review(replace(decisions, anchors={"notea1": Anchor("left4", 0, 3)}), {("pins", "left1"): "editor"})
    first.save(layout, [review])
    with pytest.raises(ConflictError, match="changed while"):
        first.save(layout, [Review()])
    assert reorder("pages", "-o", "ordered").exit_code == 0
    assert open_file(PAGE).reviews == [review]
    assert list(open_file(PAGE).reviews[0].decisions.pins) == ["left3", "left1"]


def test_an_export_replaces_neither_an_edit_nor_a_decision(ordered, layout):
    exported = PAGE.read_bytes()
    assert draft_export(PAGE, exported.replace(b"HARROW", b"NARROW")).target.data == exported
    open_file(PAGE).save(layout, [Review(checked=True)])
    with pytest.raises(OutputError, match="holds 1 decision"):
        draft_export(PAGE, exported)
    PAGE.write_bytes(exported.replace(b"HARROW", b"BARROW"))
    with pytest.raises(OutputError, match="was edited"):
        draft_export(PAGE, exported)


def test_control_characters_in_a_name_are_spelled_out():
    Path("a\x1b[2J.xml").touch()
    assert "a\\u001b[2J.xml: the file is empty" in reorder("a\x1b[2J.xml", "-o", "out.xml").stderr


def test_what_release_0_2_stored():
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)
    invoke("restore", "ordered", "-o", "now")
    assert contents("now") == contents("restored")

    assert reorder("pages", "-o", "edited").exit_code == 1
    assert reorder("edited", "--in-place").exit_code == 0
    assert reorder("pages", "-o", "edited").exit_code == 1
    record = etree.parse("edited/a.xml").find(".//{*}MetadataItem").get("value")
    assert b"better" in Path("edited/a.xml").read_bytes()
    assert "JANE" not in record and "text a" not in record

    assert reorder("pages", "-o", "ordered").exit_code == 0
    invoke("restore", "ordered", "-o", "again")
    assert contents("again") == contents("restored")


def test_a_receipt_of_release_0_2_vouches_for_its_output():
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)
    change("pages/a.xml", b"text d", b"newer")
    assert reorder("pages", "-o", "ordered").exit_code == 0
    assert list(contents(f"ordered/{SPARES}").values()) == [(RELEASE / PAGE).read_bytes()]


def test_an_edit_that_release_0_2_ordered_in_place_under_unknown_settings_is_not_lost():
    shutil.copytree(RELEASE, ".", dirs_exist_ok=True)
    journal, edited = Path("edited", JOURNAL), Path("edited/a.xml").read_bytes()
    journal.write_text(re.sub(r'("a.xml", ")\w+', r"\1unknown", journal.read_text()))
    result = reorder("pages/a.xml", "-o", "edited/a.xml")
    ((name, spare),) = contents(f"edited/{SPARES}").items()
    assert spare == edited and name in result.stderr


def cut_off(path, before):
    data = Path(path).read_bytes()
    Path(path).write_bytes(data[: data.index(before)])
    return data


@pytest.mark.parametrize("sample", ["columns.xml", "alto.xml"])
@pytest.mark.parametrize("before", [b"<ReadingOrder", b"Line "])
def test_a_cut_off_output_is_remade_with_its_decisions(layout, sample, before):
    layout.order_file(SAMPLE.with_name(sample), PAGE)
    lines = order_of(PAGE).lines
    review = Review(Decisions({lines[0]: lines[2]}, {lines[4]: "note"}), checked=True)
    saved = open_file(PAGE).save(layout, [review])
    cut_off(PAGE, before)
    assert reorder(SAMPLE.with_name(sample), "-o", PAGE).exit_code == 0
    assert (formats.load(PAGE).reviews(), [order_of(PAGE)]) == ([review], saved.orders)


def test_decisions_of_a_cut_off_output_go_to_no_other_page(layout):
    write_page("one.xml", *"abcd")
    layout.order_file("one.xml", PAGE, pins={"l0": "l2"})
    cut_off(PAGE, b"<ReadingOrder")
    change("one.xml", b'"100,', b'"150,')
    assert "holds 1 decision about lines" in reorder("one.xml", "-o", PAGE).stderr


@pytest.mark.parametrize("command", [reorder, lambda *words: invoke("restore", *words)])
def test_what_is_left_of_an_edited_output_is_kept(ordered, command):
    change(PAGE, b"HARROW", b"BARROW")
    cut_off(PAGE, b"</Page>")
    left, result = PAGE.read_bytes(), command("pages", "-o", "ordered")
    ((name, spare),) = contents(f"ordered/{SPARES}").items()
    assert (result.exit_code, spare, name in result.stderr) == (0, left, True)


def test_an_output_that_was_cut_off_before_its_decisions_asks_for_a_backup():
    write_page("pages/a.xml", *"abcd")
    write_corrections("pins.json", {"a.xml": {"l0": "l2"}})
    reorder("pages", "-o", "ordered", "--corrections", "pins.json")
    cut_off(PAGE, b"review")
    result = reorder("pages", "-o", "ordered")
    assert (result.exit_code, "put a backup in its place" in result.stderr) == (1, True)
    assert reorder("pages", "-o", "ordered", "--force").exit_code == 0


class Killed(BaseException):
    pass


def work_in(path):
    """The edits and decisions that a file holds."""
    if not Path(path).exists():
        return set()
    document = formats.load(path)
    links = successors(document.orders()[0])
    pins = {pin for pin in document.decisions()[0].pins.items() if pin in links.items()}
    return set(re.findall(r"edit\d+", Path(path).read_text())) | pins


@pytest.mark.parametrize("seed", range(20))
def test_random_sequences_lose_nothing(seed, monkeypatch):
    rng = random.Random(seed)
    write_page("pages/a.xml", *(f"line {n} of the page" for n in range(8)))
    folders, unpinned = ["pages", "one", "two"], list(range(7))
    reorder("pages", "-o", "one")
    owed = {folder: set() for folder in folders}  # the work that was done in each folder, or moved there by hand

    def kill(*_):
        raise Killed

    for step in range(25):
        here = rng.choice([folder for folder in folders if Path(folder, "a.xml").exists()])
        there = rng.choice([folder for folder in folders[1:] if folder != here])
        page = Path(here, "a.xml")
        owed = {folder: owed[folder] & work_in(f"{folder}/a.xml") for folder in folders}
        in_place = (page if rng.random() < 0.5 else here, "--in-place")
        onward = rng.choice([(here, "-o", there), (page, "-o", f"{there}/a.xml")])
        action = rng.choice(["order"] * 3 + ["edit", "edit", "pin", "pin", "copy", "rename", "restore", "kill"])
        if here == "pages" and action not in ("order", "kill"):
            continue
        arguments = onward if here == "pages" else rng.choice([in_place, onward])
        if action == "edit":
            change(page, b"of the page", f"edit{step} of the page".encode())
            owed[here] |= {f"edit{step}"}
        elif action == "pin" and unpinned:
            line = unpinned.pop(rng.randrange(len(unpinned)))
            pins = {**formats.load(page).decisions()[0].pins, f"l{line}": None}
            write_corrections("c.json", {"a.xml": pins})
            assert reorder(*in_place, "--corrections", "c.json").exit_code == 0
            owed[here] |= set(pins.items())
        elif action in ("copy", "rename") and not owed[there]:
            shutil.rmtree(there, ignore_errors=True)
            (shutil.copytree if action == "copy" else os.rename)(here, there)
            owed[there], owed[here] = set(owed[here]), owed[here] if action == "copy" else set()
            if rng.random() < 0.5:
                Path(there, JOURNAL).unlink(missing_ok=True)
        elif action == "restore":
            if "removed" in invoke("restore", *arguments).stderr:  # which is what restoring is for
                owed[here if "--in-place" in arguments else there] -= {(f"l{n}", None) for n in range(8)}
        elif action == "kill":
            with monkeypatch.context() as patch, pytest.raises(Killed):
                patch.setattr(*rng.choice([(atomic.os, "replace"), (Progress, "add")]), kill)  # before or after a swap
                reorder(*arguments)
                kill()
        elif action == "order":
            reorder(*arguments)
        if action in ("order", "kill", "restore") and "-o" in arguments:
            owed[there] -= work_in(page)  # What an input holds lives on there.
        for folder in folders:
            assert owed[folder] <= work_in(f"{folder}/a.xml"), (step, action, arguments)
