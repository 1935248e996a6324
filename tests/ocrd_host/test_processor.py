"""The processor on a workspace, made and validated by the real `ocrd`."""

import json
import subprocess
import sys
from dataclasses import replace

import pytest
from lxml import etree
from ocrd import Resolver, run_processor
from ocrd_models.ocrd_page import parse, to_xml
from ocrd_utils import MIMETYPE_PAGE
from ocrd_validators import OcrdToolValidator, WorkspaceValidator
from PIL import Image

from kraken_readorder import Decisions, Orderer, formats
from kraken_readorder.files import open_file
from kraken_readorder.hosts.ocrd.processor import ReadingOrderProcessor
from kraken_readorder.page import DIRECTIONS
from kraken_readorder.settings import METHODS

EXECUTABLE = [sys.executable, "-c", "from kraken_readorder.hosts.ocrd.entry import main; main()"]
SAMPLES = ("columns", "gloss", "arabic")


def make_workspace(folder, files):
    workspace = Resolver().workspace_from_nothing(str(folder))
    workspace.mets.unique_identifier = "samples"
    for group in ("IMG", "OCR"):
        (folder / f"OCR-D-{group}").mkdir()
    for number, file in enumerate(files, 1):
        tree, scan = etree.parse(file), f"OCR-D-IMG/{number}.png"
        page = tree.find("{*}Page")
        page.set("imageFilename", scan)
        tree.getroot().set("pcGtsId", f"OCR-D-OCR_{number}")
        Image.new("1", (int(page.get("imageWidth")), int(page.get("imageHeight")))).save(folder / scan, dpi=(300, 300))
        tree.write(folder / f"OCR-D-OCR/{number}.xml", encoding="UTF-8")
        for group, path, kind in (("IMG", scan, "image/png"), ("OCR", f"OCR-D-OCR/{number}.xml", MIMETYPE_PAGE)):
            names = {"file_id": f"OCR-D-{group}_{number}", "page_id": f"P_{number}"}
            workspace.add_file(f"OCR-D-{group}", local_filename=path, mimetype=kind, **names)
    workspace.save_mets()
    return workspace


@pytest.fixture
def workspace(samples, tmp_path):
    return make_workspace(tmp_path, [samples / f"{name}.xml" for name in SAMPLES])


@pytest.fixture
def process(workspace, monkeypatch):
    def run(source="OCR-D-OCR", target="OCR-D-ORDER", pages=None, overwrite=False, on=workspace, **parameter):
        monkeypatch.setenv("OCRD_EXISTING_OUTPUT", "OVERWRITE" if overwrite else "SKIP")
        groups = {"input_file_grp": source, "output_file_grp": target, "page_id": pages}
        run_processor(ReadingOrderProcessor, workspace=on, parameter={"method": "layout", **parameter}, **groups)

    return run


def output(folder, number, group="OCR-D-ORDER"):
    return folder / group / f"{group}_{number}.xml"


def test_the_executable_orders_a_workspace_as_reorder_does_and_it_stays_valid(workspace, tmp_path, layout):
    arguments = ["-m", tmp_path / "mets.xml", "-I", "OCR-D-OCR", "-O", "OCR-D-ORDER", "-P", "method", "layout"]
    subprocess.run([*EXECUTABLE, *arguments], check=True)
    report = WorkspaceValidator.validate(Resolver(), str(tmp_path / "mets.xml"), page_strictness="strict")
    assert report.errors == []

    for number in range(1, len(SAMPLES) + 1):
        expected = layout.order_file(tmp_path / f"OCR-D-OCR/{number}.xml", tmp_path / f"{number}.xml").orders
        document = formats.load(output(tmp_path, number))
        assert document.orders() == expected
        assert not document.may_hold_edits()
        page = parse(str(output(tmp_path, number)), silence=True)
        assert [line.id for line in page.get_Page().get_AllTextLines("reading-order-only")] == expected[0].lines
        assert "ocrd-kraken-readorder" in [item.value for item in page.get_Metadata().get_MetadataItem()]
    assert "ocrd-kraken-readorder" in (tmp_path / "mets.xml").read_text()


def test_the_tool_description_is_valid_and_offers_the_settings_choices():
    processor = ReadingOrderProcessor(None)
    assert OcrdToolValidator.validate(processor.metadata_rawdict).errors == []
    parameters = json.loads(subprocess.check_output([*EXECUTABLE, "--dump-json"]))["parameters"]
    assert (parameters["method"]["enum"], parameters["direction"]["enum"]) == (list(METHODS), ["", *DIRECTIONS])


def test_a_later_processor_passes_streams_and_confidences_on(process, tmp_path):
    process()
    passed_on = to_xml(parse(str(output(tmp_path, 2)), silence=True)).encode()
    assert formats.parse(passed_on, "next.xml").orders() == formats.load(output(tmp_path, 2)).orders()


@pytest.mark.parametrize("again", [{"overwrite": True}, {"source": "OCR-D-ORDER", "target": "OCR-D-AGAIN"}])
def test_a_persons_decision_is_held(process, tmp_path, layout, again):
    process()
    file = open_file(output(tmp_path, 1))
    first, _, third, *_ = file.orders[0].lines
    file.save(layout, [replace(file.reviews[0], decisions=Decisions({first: third}))])
    process(**again)
    lines = formats.load(output(tmp_path, 1, again.get("target", "OCR-D-ORDER"))).orders()[0].lines
    assert lines[lines.index(first) + 1] == third


def test_an_edited_output_is_kept_unless_forced(process, tmp_path, monkeypatch):
    monkeypatch.setenv("OCRD_MISSING_OUTPUT", "COPY")
    process()
    file = output(tmp_path, 1)
    file.write_bytes(edited := file.read_bytes().replace(b"HARROW FORD", b"HARROWFORD"))
    process(overwrite=True)
    assert file.read_bytes() == edited
    process(overwrite=True, force=True)
    assert b"HARROW FORD" in file.read_bytes()


def test_a_group_is_ordered_in_place(process, workspace, tmp_path):
    process(target="OCR-D-OCR", overwrite=True)
    assert formats.load(tmp_path / "OCR-D-OCR/2.xml").has_record()
    assert len(workspace.mets.find_all_files(fileGrp="OCR-D-OCR")) == len(SAMPLES)


def test_a_page_learns_from_four_pages_on_each_side_whichever_are_chosen(
    process, samples, tmp_path, layout, monkeypatch
):
    files, seen, order = [], [], Orderer.order
    for number in range(1, 12):
        files.append(tmp_path / f"{number}.xml")
        files[-1].write_bytes((samples / "columns.xml").read_bytes().replace(b"THE MILL", b"#%d" % number))

    def watch(self, page, context, decisions):
        seen.append([min(lines).split()[0] for lines in context])
        return order(layout, page)

    monkeypatch.setattr(Orderer, "order", watch)
    (tmp_path / "book").mkdir()
    process(pages="P_1,P_6", on=make_workspace(tmp_path / "book", files), method="semantic")
    assert seen == [[f"#{n}" for n in numbers] for numbers in ((2, 3, 4, 5), (2, 3, 4, 5, 7, 8, 9, 10))]


def test_a_broken_page_stops_no_other(process, tmp_path, monkeypatch):
    monkeypatch.setenv("OCRD_MAX_MISSING_OUTPUTS", "0.5")
    (tmp_path / "OCR-D-OCR/1.xml").write_text("<PcGts")
    process()
    assert [output(tmp_path, number).exists() for number in (1, 2, 3)] == [False, True, True]


def test_a_broken_profile_stops_the_run_before_any_page(workspace, tmp_path):
    (profile := tmp_path / "broken.profile").write_text("not a profile")
    arguments = ["-m", tmp_path / "mets.xml", "-I", "OCR-D-OCR", "-O", "OCR-D-ORDER", "-P", "profile", profile]
    result = subprocess.run([*EXECUTABLE, *arguments], capture_output=True, text=True)
    assert result.returncode == 2 and "broken.profile" in result.stderr
    assert not (tmp_path / "OCR-D-ORDER").exists()
