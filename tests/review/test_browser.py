"""The report in a real browser, opened from files as a reviewer opens it."""

import json
import shutil

import pytest
from PIL import Image
from review.pages import columns, line, region, run, write_page

from kraken_readorder import Order, Step, Stream, corrections, formats

selenium = pytest.importorskip("selenium.webdriver")
from review.browser import CHROMIUM, DRIVER, Browser  # noqa: E402

pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs chromium and chromedriver")


@pytest.fixture(scope="module")
def chromium():
    with Browser() as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.execute_script("localStorage.clear()")
    assert chromium.get_log("browser") == []


def hold(path, *streams, direction="ltr"):
    """Write a given order into a page. A stream lists line ids, or Steps where a link is not sure."""
    steps = [tuple(step if isinstance(step, Step) else Step(step, 0.99) for step in stream) for stream in streams]
    document = formats.load(path)
    document.apply([Order(tuple(Stream("main", stream) for stream in steps), direction, "layout")])
    path.write_bytes(document.to_bytes())


def column(name, *doubts):
    return [next((step for step in doubts if step.line == f"{name}{n}"), f"{name}{n}") for n in range(8)]


def report(tmp_path, *words, pages="pages", into="report"):
    run("report", tmp_path / pages, "-o", tmp_path / into, *words)
    return tmp_path / into / "index.html"


def pin(browser, first, second):
    browser.row(first).click()
    browser.press("Pin another line…")
    browser.row(second).click()


def end(browser, name):
    browser.row(name).click()
    browser.press("End the stream here")


def saved(browser, folder):
    return corrections.load(browser.save(folder)).pages


@pytest.fixture
def book(tmp_path):
    for name, doubts in (("1", []), ("2", [Step("a2", 0.7, "b5", 0.25)]), ("3", [Step("a1", 0.5), Step("a4", 0.6)])):
        hold(write_page(tmp_path / f"pages/{name}.xml", columns()), column("a", *doubts), column("b"))
    return tmp_path


def test_the_index_ranks_by_doubt_and_names_what_could_not_be_read(browser, book):
    (book / "pages/4.xml").write_bytes((book / "pages/1.xml").read_bytes()[:900])
    assert run("report", book / "pages", "-o", book / "report").exit_code == 1
    browser.open(book / "report/index.html")
    assert [cell.text for cell in browser.every("#rows td:nth-child(2)")] == ["4.xml", "3.xml", "2.xml", "1.xml"]
    assert browser.every("#rows tr")[1].text.split() == ["2", "3.xml", "0.9", "2", "50%", "16"]
    browser.follow("3.xml")
    browser.one("#next-page").click()
    browser.wait(lambda: browser.one("#title").text == "2.xml" and len(browser.every("li.doubtful")) == 1)


def test_an_index_of_50000_pages_holds_one_screenful(browser, book):
    index = report(book)
    rows = "".join(json.dumps([f"book/{n}.xml", f"{n:016x}", 40, 1, n / 1e4, 0.5]) + "," for n in range(49_997))
    index.write_text(index.read_text().replace('"rows":[', '"rows":[' + rows))
    browser.open(index)
    assert len(browser.every("#rows tr")) == 100
    browser.press("Later")
    assert (browser.one("#shown").text, browser.one("#rows a").text) == ("101–200 of 50,000", "book/49896.xml")
    browser.one("#filter").send_keys("k/12345")
    assert [link.text for link in browser.every("#rows a")] == ["book/12345.xml"]


def test_pointing_at_a_line_marks_it_in_both_places(browser, book):
    browser.open(report(book), "1.xml")
    for element, name in ((browser.shape("b3"), "b3"), (browser.row("a1"), "a1")):
        selenium.ActionChains(browser, duration=0).move_to_element(element).perform()
        assert browser.every(".pointed") == [browser.shape(name), browser.row(name)]


def test_a_doubtful_link_shows_its_runner_up_and_can_take_it(browser, book):
    browser.open(report(book), "2.xml")
    assert len(browser.every(".link.doubt")) == len(browser.every(".link.rival")) == 1
    assert "runner-up, 25%: 2.6" in browser.one("li.doubtful").text
    browser.one("body").send_keys("n")
    browser.press("Pin the runner-up")
    assert not browser.every("li.doubtful") and browser.every(".link.pin")
    assert saved(browser, book / "saved") == {"2.xml": {"a2": "b5"}}


def test_a_new_pin_drops_those_that_contradict_it(browser, book):
    browser.open(report(book), "1.xml")
    for first, second in (("a0", "b0"), ("a1", "b0"), ("b0", "b1"), ("b1", "a1")):
        pin(browser, first, second)
    assert saved(browser, book / "saved") == {"1.xml": {"a1": "b0", "b1": "a1"}}


def test_corrections_accumulate_over_pages_and_rounds_and_bind_reorder(browser, tmp_path):
    for name in ("one/1.xml", "two/1.xml"):
        write_page(tmp_path / "input" / name, columns())
    reorder = ("reorder", tmp_path / "input", "-o", tmp_path / "pages", "--method", "layout", "--jobs", 1)
    run(*reorder)
    browser.open(report(tmp_path), "one/1.xml")
    pin(browser, "a3", "b4")
    browser.open(tmp_path / "report/index.html", "two/1.xml")
    end(browser, "a5")
    first = browser.save(tmp_path / "first")

    assert run(*reorder, "--corrections", first).exit_code == 0
    (one,), (two,) = (formats.load(tmp_path / "pages" / name).orders() for name in ("one/1.xml", "two/1.xml"))
    assert any("a3 b4" in " ".join(stream.lines) for stream in one.streams)
    assert "a5" in [stream.lines[-1] for stream in two.streams]

    earlier = {"one/1.xml": {"a3": "b4"}, "two/1.xml": {"a5": None}}
    browser.open(report(tmp_path, into="same-browser"))
    assert saved(browser, tmp_path / "again") == earlier

    browser.execute_script("localStorage.clear()")
    (tmp_path / "pages/two/1.xml").unlink()
    browser.open(report(tmp_path, "--corrections", first, into="other-browser"), "one/1.xml")
    end(browser, "b1")
    assert saved(browser, tmp_path / "second") == {**earlier, "one/1.xml": {"a3": "b4", "b1": None}}


def test_newer_corrections_outrank_saved_changes_but_not_unsaved_ones(browser, book):
    browser.open(report(book), "1.xml")
    end(browser, "a1")
    file = browser.save(book / "first")
    browser.open(book / "report/index.html", "2.xml")
    end(browser, "a1")
    newer = {"1.xml": {"a1": "b0"}, "2.xml": {"a1": "b0", "b2": None}}
    file.write_text(json.dumps({**json.loads(file.read_text()), "pages": newer}))
    browser.open(report(book, "--corrections", file))
    assert saved(browser, book / "second") == {"1.xml": {"a1": "b0"}, "2.xml": {"a1": None, "b2": None}}


def test_two_tabs_share_their_pins(browser, book):
    browser.open(report(book), "1.xml")
    first_tab = browser.current_window_handle
    browser.switch_to.new_window("tab")
    browser.open(book / "report/index.html", "2.xml")
    end(browser, "a1")
    browser.close()
    browser.switch_to.window(first_tab)
    browser.wait(lambda: browser.one("#tally").text == "1 pin on 1 page, not saved")
    end(browser, "b1")
    assert saved(browser, book / "saved") == {"1.xml": {"b1": None}, "2.xml": {"a1": None}}


def test_a_pin_on_a_deleted_line_can_be_removed(browser, book):
    file = book / "given.json"
    file.write_text(json.dumps({"format": corrections.FORMAT, "version": 1, "pages": {"1.xml": {"a1": "gone"}}}))
    browser.open(report(book, "--corrections", file), "1.xml")
    browser.press("Unpin")
    assert saved(browser, book / "saved") == {}


def test_transcriptions_names_and_ids_stay_text(browser, tmp_path):
    texts = ["</script><script>document.title='x'</script>", "<img src=x onerror=alert(1)> &lt; \\ \" ' @DATA@ <!--"]
    name = "<!--<script> & #1 %20 é.xml"
    lines = [line("__proto__", 50, 100, texts[0]), line("constructor", 50, 140, texts[1])]
    write_page(tmp_path / "pages" / name, [region("a", lines)])
    browser.open(report(tmp_path), name)
    assert [element.text for element in browser.every(".words")] == texts
    assert browser.title == name and not browser.every("main img, main script")
    pin(browser, "__proto__", "constructor")
    assert saved(browser, tmp_path / "saved") == {name: {"__proto__": "constructor"}}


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


def test_arabic_runs_leftwards_even_after_a_latin_siglum(browser, tmp_path):
    page = write_page(tmp_path / "pages/1.xml", [region("a", [line("a0", 50, 100, "B كتب الحارس كل سفينة.")])])
    hold(page, ["a0"], direction="rtl")
    browser.open(report(tmp_path), "1.xml")
    first, last = letter_places(browser, "a0")
    assert last["x"] < first["x"] - 50
    assert browser.one(".label").rect["x"] > first["x"]


def test_vertical_lines_run_down_and_follow_each_other_leftwards(browser, tmp_path):
    lines = [line(f"a{n}", 500 - 40 * n, 100, "守塔人記下過往的船", vertical=True) for n in range(2)]
    hold(write_page(tmp_path / "pages/1.xml", [region("a", lines)]), ["a0", "a1"], direction="ttb-rtl")
    browser.open(report(tmp_path), "1.xml")
    (first, last), (second, _) = letter_places(browser, "a0"), letter_places(browser, "a1")
    assert last["x"] == first["x"] > second["x"] and last["y"] > first["y"] + 50


@pytest.mark.parametrize("copied", [False, True])
def test_the_scan_shows_behind_the_lines(browser, tmp_path, copied):
    write_page(tmp_path / "pages/1.xml", columns(), image="a scan #1.png")
    Image.new("RGB", (500, 300), (250, 0, 0)).save(tmp_path / "pages/a scan #1.png")
    index = report(tmp_path, *["--copy-scans"] * copied)
    if copied:
        shutil.rmtree(tmp_path / "pages")
    browser.open(index, "1.xml")

    def is_red():
        browser.one("svg").screenshot(str(tmp_path / "shot.png"))
        with Image.open(tmp_path / "shot.png") as shot:
            red, green, *_ = shot.getpixel((shot.width // 2, shot.height * 5 // 6))
        return red > 240 and green < 100

    assert browser.wait(is_red)


def test_every_sample_page_opens_with_all_its_lines(browser, samples, tmp_path):
    run("reorder", samples, "-o", tmp_path / "pages", "--method", "layout", "--jobs", 1)
    index = report(tmp_path)
    pages = sorted((tmp_path / "pages").glob("*.xml"))
    assert pages
    for path in pages:
        browser.open(index, path.name)
        lines = sum(len(page.lines) for page in formats.load(path).pages())
        assert len(browser.every("li")) == len(browser.every(".line")) == lines


def test_each_page_of_an_alto_file_is_drawn_and_no_pin_joins_two(browser, tmp_path):
    lines = '<TextLine ID="l{0}{1}" HPOS="9" VPOS="{1}0" WIDTH="80" HEIGHT="8"><String CONTENT="word"/></TextLine>'
    pages = "".join(
        f'<Page ID="p{n}" WIDTH="99" HEIGHT="99"><PrintSpace><TextBlock ID="b{n}">'
        f"{lines.format(n, 1)}{lines.format(n, 2)}</TextBlock></PrintSpace></Page>"
        for n in (1, 2)
    )
    (tmp_path / "1.xml").write_text(
        f'<alto xmlns="http://www.loc.gov/standards/alto/ns-v4#"><Layout>{pages}</Layout></alto>'
    )
    browser.open(report(tmp_path, pages="1.xml"), "1.xml")
    assert len(browser.every("svg")) == 2
    pin(browser, "l22", "l11")
    browser.row("l21").click()
    assert saved(browser, tmp_path / "saved") == {"1.xml": {"l22": "l21"}}


def test_pins_can_be_saved_when_the_browser_will_not_store_them(browser, book):
    browser.open(report(book), "1.xml")
    browser.execute_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }")
    end(browser, "a1")
    assert "will not keep them" in browser.one("#tally").text
    assert saved(browser, book / "saved") == {"1.xml": {"a1": None}}


def test_discarding_changes_asks_first(browser, book):
    browser.open(report(book), "1.xml")
    end(browser, "a1")
    for answer, tally in (("dismiss", "1 pin on 1 page, not saved"), ("accept", "0 pins on 0 pages")):
        browser.press("Discard my changes")
        getattr(browser.switch_to.alert, answer)()
        assert browser.one("#tally").text == tally
