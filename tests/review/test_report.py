import zipfile

import pytest
from PIL import Image
from review.pages import columns, run, write_page


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def page_data(report):
    return "".join(path.read_text() for path in report.glob("report-files/pages/*/*.js"))


def test_a_report_replaces_its_own_files_and_no_others(tmp_path):
    pages, report = tmp_path / "pages", tmp_path / "report"
    write_page(pages / "1.xml", columns())
    run("report", pages, "-o", report)
    (report / "corrections.json").write_text("kept")
    first = contents(report)
    extra = write_page(pages / "2.xml", columns())
    run("report", pages, "-o", report)
    assert contents(report) != first
    extra.unlink()
    run("report", pages, "-o", report)
    assert contents(report) == first


def test_somebody_elses_index_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("our home page")
    result = run("report", write_page(tmp_path / "1.xml", columns()), "-o", tmp_path)
    assert result.exit_code == 1 and "index.html" in result.stderr
    assert (tmp_path / "index.html").read_text() == "our home page"


def test_a_refused_run_leaves_the_earlier_report(tmp_path):
    one, two = (write_page(tmp_path / book / "1.xml", columns()) for book in ("one", "two"))
    report = tmp_path / "report"
    assert run("report", one, one.parent, "-o", report).stderr.startswith("1 read")
    before = contents(report)
    (tmp_path / "broken.json").write_text("{")
    for words, cause in (([two], "share a name"), (["--corrections", tmp_path / "broken.json"], "broken.json")):
        result = run("report", one, *words, "-o", report)
        assert result.exit_code == 2 and cause in result.stderr and result.stderr.count("\n") == 1
        assert contents(report) == before


def test_an_unwritable_output_gets_one_line(tmp_path):
    page = write_page(tmp_path / "1.xml", columns())
    result = run("report", page, "-o", page / "report")
    assert result.exit_code == 1 and "cannot write the report" in result.stderr and result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("named", "stored"),
    [
        ("scan.png", "pages/book/scan.png"),
        ("scan.png", "pages/scan.png"),
        ("C:\\scans\\scan.png", "pages/book/scan.png"),
        ("https://example.org/iiif/default.jpg", "pages/book/1.png"),
        ("scan.png", "images/book/scan.png"),
    ],
)
def test_the_scan_is_found_and_linked(tmp_path, named, stored):
    write_page(tmp_path / "pages/book/1.xml", columns(), image=named)
    (tmp_path / "images/book").mkdir(parents=True)
    Image.new("L", (10, 6)).save(tmp_path / stored)
    run("report", tmp_path / "pages", "--images", tmp_path / "images", "-o", tmp_path / "report")
    assert f'"url":"../{stored}"' in page_data(tmp_path / "report")


@pytest.mark.parametrize("named", ["../../private.tif", "../private/1.tif", "{root}/private.tif", "link.tif"])
@pytest.mark.parametrize("images", [False, True])
def test_a_page_cannot_name_an_image_elsewhere(tmp_path, named, images):
    page = write_page(tmp_path / "work/pages/1.xml", columns(), image=named.format(root=tmp_path))
    for folder in ("private", "scans"):
        (tmp_path / "work" / folder).mkdir()
    for private in ("private.tif", "work/private/1.tif"):
        Image.new("L", (10, 6)).save(tmp_path / private)
    (page.parent / "link.tif").symlink_to(tmp_path / "private.tif")
    run("report", page.parent, "-o", tmp_path / "report", *["--images", tmp_path / "work/scans"] * images)
    assert '"scan":null' in page_data(tmp_path / "report") and not list((tmp_path / "report").rglob("*.jpg"))


def test_a_workspace_keeps_its_scans_in_a_folder_beside_the_pages(tmp_path):
    write_page(tmp_path / "book/OCR/1.xml", columns(), image="IMG/scan.png")
    (tmp_path / "book/IMG").mkdir()
    (tmp_path / "book/mets.xml").write_text("<mets/>")
    Image.new("L", (10, 6)).save(tmp_path / "book/IMG/scan.png")
    run("report", tmp_path / "book/OCR", "-o", tmp_path / "report")
    assert '"url":"../book/IMG/scan.png"' in page_data(tmp_path / "report")


def test_the_scans_of_a_zip_are_copied(tmp_path):
    Image.new("L", (10, 6), 128).save(tmp_path / "scan.png")
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.write(write_page(tmp_path / "1.xml", columns()), "page/1.xml")
        archive.write(tmp_path / "scan.png", "scan.png")
    assert run("report", tmp_path / "export.zip", "-o", tmp_path / "report").exit_code == 0
    assert len(list((tmp_path / "report").rglob("*.jpg"))) == 1


def test_a_sixteen_bit_tiff_becomes_a_jpeg_of_the_same_grey(tmp_path):
    Image.new("I;16", (3000, 1800), 128 * 256).save(tmp_path / "scan.tif")
    run("report", write_page(tmp_path / "1.xml", columns(), image="scan.tif"), "-o", tmp_path / "report")
    (copy,) = (tmp_path / "report").rglob("*.jpg")
    with Image.open(copy) as image:
        assert (image.size, image.getpixel((5, 5))) == ((2400, 1440), 128)


def test_a_photo_that_browsers_would_turn_is_copied_as_stored(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (100, 60)).save(tmp_path / "scan.jpg", exif=exif)
    run("report", write_page(tmp_path / "1.xml", columns(), image="scan.jpg"), "-o", tmp_path / "report")
    (copy,) = (tmp_path / "report").rglob("*.jpg")
    with Image.open(copy) as image:
        assert (image.size, dict(image.getexif())) == ((100, 60), {})


def test_a_zip_is_not_taken_for_the_scan_of_a_page_that_names_none(tmp_path):
    with zipfile.ZipFile(tmp_path / "book.zip", "w") as archive:
        archive.write(write_page(tmp_path / "1.xml", columns(), image=""), "1.xml")
    assert run("report", tmp_path / "book.zip", "-o", tmp_path / "report").stderr.startswith("1 read")


def test_a_broken_scan_is_named_and_its_page_still_shown(tmp_path):
    (tmp_path / "scan.png").write_text("not an image")
    result = run("report", write_page(tmp_path / "1.xml", columns()), "-o", tmp_path / "report")
    assert result.exit_code == 0 and "scan.png: cannot read this scan" in result.stderr
    assert '"scan":null' in page_data(tmp_path / "report")
