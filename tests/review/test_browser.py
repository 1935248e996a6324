"""What the desk and the report show, in a real browser. The same code draws both."""

import io
import json
import shutil
from contextlib import ExitStack

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont
from review.pages import column, columns, hold, line, region, run, write_book, write_page

from kraken_readorder import Step, corrections, formats
from kraken_readorder.formats import display_order

pytest.importorskip("selenium")
from review.browser import running_desk  # noqa: E402


def report(pages, *words):
    run("report", pages, "-o", pages.parent / "report", *words)
    return pages.parent / "report" / "index.html"


@pytest.fixture
def desk(browser):
    with ExitStack() as stack:
        yield lambda *words: stack.enter_context(running_desk(*words)).address
        browser.get("about:blank")


@pytest.fixture
def show(request):
    """The report, unless a test asks for both."""
    return request.getfixturevalue("desk") if getattr(request, "param", None) == "desk" else report


in_both = pytest.mark.parametrize("show", ["report", "desk"], indirect=True)


def picture(browser, selector):
    browser.wait_for_pictures()
    return Image.open(io.BytesIO(browser.one(selector).screenshot_as_png)).convert("RGB")


@in_both
def test_the_queue_has_the_worst_first_and_names_what_could_not_be_read(browser, show, tmp_path):
    (write_book(tmp_path / "pages") / "4.xml").write_text("<PcGts")
    browser.open(show(tmp_path / "pages"))
    browser.wait(lambda: browser.every("tr.failed") and not browser.every("#overview small"))
    assert [cell.text for cell in browser.every("#rows td:first-child")] == ["4.xml", "3.xml", "2.xml", "1.xml"]
    assert "not well-formed" in browser.one("tr.failed").text
    seen = []
    for _ in range(3):
        browser.press(" ")
        seen.append((browser.title, browser.one("li.selected").get_attribute("data-line")))
    assert seen == [("3.xml", "a4"), ("3.xml", "a1"), ("2.xml", "a7")]


def test_an_index_of_50000_pages_holds_one_screenful(browser, tmp_path):
    index = report(write_book(tmp_path / "pages"))
    rows = (json.dumps([f"{n:016x}", f"book/{n}.xml", n + 3, [40, 1, n + 1]]) + "," for n in range(49_997))
    index.write_text(index.read_text().replace('"rows":[', '"rows":[' + "".join(rows)))
    browser.open(index)
    assert len(browser.every("#rows tr")) == 100
    browser.click("#later")
    assert (browser.one("#shown").text, browser.one("#rows a").text) == ("101–200 of 50,000", "book/49896.xml")
    browser.one("#filter").send_keys("k/12345")
    assert [link.text for link in browser.every("#rows a")] == ["book/12345.xml"]


def test_a_doubt_shows_far_ends_side_by_side_and_the_text_of_each_choice(browser, tmp_path):
    lines = [line("a", 50, 50, "the keeper wrote"), line("b", 50, 90, "down each ship"), line("c", 550, 550, "far off")]
    hold(write_page(tmp_path / "pages/1.xml", [region("r", lines)]), [Step("a", 0.6, "c", 0.3), "b"], ["c"])
    browser.open(report(tmp_path / "pages"), "1.xml")
    assert [each.text for each in browser.every(".card .reading bdi")] == [
        *("the keeper wrote", "down each ship"),
        *("the keeper wrote", "far off"),
    ]
    for card, windows in ((".first", 1), (".second", 2)):
        shown = [each for each in browser.every(f".card{card} .window") if each.is_displayed()]
        assert len(shown) == windows
        rims = [(window, rim) for window in shown for rim in window.find_elements("css selector", ".wiped")]
        assert len(rims) == 2
        for window, rim in rims:
            assert rim.rect["height"] >= 20
            assert window.rect["y"] < rim.rect["y"] < window.rect["y"] + window.rect["height"] - 20


def test_a_report_has_no_decisions_and_stores_nothing(browser, tmp_path):
    browser.open(report(write_book(tmp_path / "pages")), "2.xml")
    before = browser.streams()
    browser.press("2", "e", "c")
    assert browser.streams() == before and not browser.every("#decisions button, .card:enabled")
    assert browser.execute_script("return localStorage.length + sessionStorage.length") == 0


def test_a_report_shows_what_corrections_would_make_of_a_page(browser, tmp_path):
    pages, file = write_book(tmp_path / "pages"), tmp_path / "given.json"
    before = (pages / "1.xml").read_bytes()
    file.write_text(json.dumps({"format": corrections.FORMAT, "version": 1, "pages": {"1.xml": {"a7": "b0"}}}))
    browser.open(report(pages, "--corrections", file), "1.xml")
    assert browser.streams() == [("main", column("a") + column("b"))]
    assert "✓" in browser.row("a7").text and (pages / "1.xml").read_bytes() == before


@in_both
def test_transcriptions_names_and_ids_stay_text(browser, show, tmp_path):
    texts = ["</script><script>document.title='x'</script>", "<img src=x onerror=alert(1)> &lt; \\ \" ' @DATA@ <!--"]
    name, folder = "<!--<script> & #1 %20 é.xml", tmp_path / "<script>@DATA@"
    lines = [line("__proto__", 50, 100, texts[0]), line("constructor", 50, 140, texts[1])]
    hold(write_page(folder / name, [region("a", lines)]), [Step("__proto__", 0.5), "constructor"])
    browser.open(show(folder), name)
    assert [element.text for element in browser.every(".words")] == texts
    assert browser.title == name and not browser.every("main img, main script")


def letter_places(browser, name):
    """The top left corners of a line's first and last letters."""
    return browser.execute_script(
        """const text = arguments[0].querySelector(".words").firstChild, range = new Range();
        return [0, text.length - 1].map((at) => {
          range.setStart(text, at); range.setEnd(text, at + 1);
          return range.getBoundingClientRect().toJSON();
        });""",
        browser.row(name),
    )


def test_arabic_runs_leftwards_even_after_a_latin_siglum(browser, show, tmp_path):
    page = write_page(tmp_path / "pages/1.xml", [region("a", [line("a0", 50, 100, "B كتب الحارس كل سفينة.")])])
    hold(page, ["a0"], direction="rtl")
    browser.open(show(tmp_path / "pages"), "1.xml")
    first, last = letter_places(browser, "a0")
    assert last["x"] < first["x"] - 50
    assert browser.one(".label").rect["x"] > first["x"]


def test_arabic_that_is_stored_backwards_is_pointed_out(browser, samples, tmp_path):
    texts = formats.load(samples / "arabic.xml").line_texts()
    lines = [line(f"a{n}", 50, 40 * n + 40, text[::-1]) for n, text in enumerate(texts)]
    write_page(tmp_path / "pages/1.xml", [region("a", lines)])
    browser.open(report(tmp_path / "pages"), "1.xml")
    assert display_order.warning(text[::-1] for text in texts) in browser.one("#notices").text


def test_vertical_lines_run_down_and_follow_each_other_leftwards(browser, show, tmp_path):
    lines = [line(f"a{n}", 500 - 40 * n, 100, "守塔人記下過往的船", vertical=True) for n in range(2)]
    hold(write_page(tmp_path / "pages/1.xml", [region("a", lines)]), ["a0", "a1"], direction="ttb-rtl")
    browser.open(show(tmp_path / "pages"), "1.xml")
    (first, last), (second, _) = letter_places(browser, "a0"), letter_places(browser, "a1")
    assert last["x"] == first["x"] > second["x"] and last["y"] > first["y"] + 50


def test_marks_leave_the_writing_untouched_and_can_be_hidden(browser, tmp_path):
    """The runner-up's arrow crosses half of the lines."""
    hold(write_page(tmp_path / "pages/1.xml", columns()), column("a", Step("a0", 0.5, "b7", 0.4)), column("b"))
    scan = Image.new("RGB", (1000, 600), (230, 220, 190))
    for x in (50, 550):
        for n in range(8):
            ImageDraw.Draw(scan).rectangle((x, 74 + 40 * n, x + 400, 108 + 40 * n), (250, 0, 0))
    scan.save(tmp_path / "pages/scan.png")
    browser.open(report(tmp_path / "pages"), "1.xml")
    marked = picture(browser, "#scan")
    browser.press("h")
    bare = picture(browser, "#scan")
    writing = bare.getchannel("G").point(lambda green: 255 * (green < 5))
    changed = ImageChops.difference(marked, bare).convert("L").point(lambda value: 255 * (value > 8))
    assert writing.histogram()[255] > 50_000 and changed.histogram()[255] > 1000
    assert ImageChops.darker(writing, changed).getbbox() is None


@pytest.mark.parametrize("copied", [False, True])
def test_a_cropped_scan_keeps_its_proportions_and_says_so(browser, tmp_path, copied):
    write_page(tmp_path / "pages/1.xml", columns(), image="a scan #1.png")
    scan = Image.new("RGB", (1000, 588), "white")
    ImageDraw.Draw(scan).rectangle((50, 354, 450, 388), (250, 0, 0))  # where the line a7 stands
    scan.save(tmp_path / "pages/a scan #1.png")
    index = report(tmp_path / "pages", *["--copy-scans"] * copied)
    if copied:
        shutil.rmtree(tmp_path / "pages")
    browser.open(index, "1.xml")
    browser.press("h")
    _, top, _, bottom = picture(browser, "#scan").getchannel("G").point(lambda green: green < 100).getbbox()
    outline = browser.shape("a7").rect
    assert browser.one("#scan").rect["y"] + (top + bottom) / 2 == pytest.approx(
        outline["y"] + outline["height"] / 2, abs=2
    )
    assert "keeps its proportions" in browser.one("#notices").text


def test_zooming_into_a_large_scan_brings_its_own_pixels(browser, desk, tmp_path):
    write_page(tmp_path / "1.xml", columns(), image="scan.tif")
    stripes = Image.frombytes("L", (5000, 1), bytes([0, 255] * 2500))  # an even grey in any reduced copy
    stripes.resize((5000, 3000)).save(tmp_path / "scan.tif")
    browser.open(desk(tmp_path), "1.xml")
    browser.press("h")

    def contrast():
        darkest, lightest = picture(browser, "#scan").crop((300, 300, 340, 340)).convert("L").getextrema()
        return lightest - darkest

    assert contrast() < 30
    browser.execute_script("view.drawing.viewer.map.setZoom(1.5, {animate: false})")
    browser.wait(lambda: contrast() > 150)


@in_both
def test_a_font_of_ones_own_is_used(browser, show, tmp_path):
    font = ImageFont.truetype("DejaVuSansMono.ttf").path
    lines = [line("narrow", 50, 100, "iiii"), line("wide", 50, 140, "mmmm")]
    write_page(tmp_path / "pages/1.xml", [region("a", lines)])
    browser.open(show(tmp_path / "pages", "--font", font), "1.xml")
    narrow, wide = (words.rect["width"] for words in browser.every(".words"))
    assert narrow == wide


def test_every_sample_page_opens_with_all_its_lines(browser, samples, tmp_path):
    run("reorder", samples, "-o", tmp_path / "pages", "--method", "layout", "--jobs", 1)
    index = report(tmp_path / "pages")
    pages = sorted((tmp_path / "pages").glob("*.xml"))
    assert pages
    for path in pages:
        browser.open(index, path.name)
        assert (
            len(browser.every("#text li")) == len(browser.every(".blank")) == len(formats.load(path).pages()[0].lines)
        )


def test_each_page_of_an_alto_file_is_shown_and_decided_apart(browser, desk, tmp_path):
    lines = '<TextLine ID="l{0}{1}" HPOS="9" VPOS="{1}0" WIDTH="80" HEIGHT="8"><String CONTENT="word"/></TextLine>'
    pages = "".join(
        f'<Page ID="p{n}" WIDTH="99" HEIGHT="99"><PrintSpace><TextBlock ID="b{n}">'
        f"{lines.format(n, 1)}{lines.format(n, 2)}</TextBlock></PrintSpace></Page>"
        for n in (1, 2)
    )
    file = tmp_path / "1.xml"
    file.write_text(f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout>{pages}</Layout></alto>')
    browser.open(desk(file, "--method", "layout"), "1.xml")
    browser.press(".", "c")
    assert (browser.title, browser.streams()) == ("1.xml, page 2", [("main", ["l21", "l22"])])
    assert [review.checked for review in formats.load(file).reviews()] == [False, True]
