"""Every kind of decision, made in a real browser against the real server, and read back from the file."""

import random
import shutil

import pytest
from review.pages import column, columns, hold, line, region, run, stored, write_book, write_page

from kraken_readorder import files, formats
from kraken_readorder.decisions import Review
from kraken_readorder.profile import load_profile
from kraken_readorder.review.learning import PROFILE_NAME

Keys = pytest.importorskip("selenium.webdriver").Keys
from review.browser import running_desk  # noqa: E402

A, B = column("a"), column("b")


@pytest.fixture(scope="module")
def served(tmp_path_factory, samples):
    """One desk for most tests, on three plain pages and the glossed book."""
    root = tmp_path_factory.mktemp("desk")
    write_book(root / "fresh")
    run("reorder", samples / "book", "-o", root / "fresh/bees", "--method", "layout", "--jobs", 1)
    shutil.copytree(root / "fresh", root / "pages")
    with running_desk(root / "pages", "--images", samples / "book") as desk:
        yield root, desk.address


class Sitting:
    """A page that is open in the browser."""

    def __init__(self, browser, address, folder, name):
        self.browser, self.address, self.file = browser, address, folder / name
        browser.open(address, name)

    def id_of(self, text):
        return next(line.id for line in formats.load(self.file).pages()[0].lines if line.text.startswith(text))

    def select(self, first, more=0):
        self.browser.click(self.browser.row(first))
        self.browser.press(*[Keys.DOWN] * more, holding=Keys.SHIFT)

    def streams(self):
        """What the screen shows, which must be what the file holds."""
        assert self.browser.one("#problem").text == ""
        assert self.browser.streams() == stored(self.file)
        return self.browser.streams()

    @property
    def review(self):
        return formats.load(self.file).reviews()[0]

    def passage(self, line):
        return next(passage for passage in formats.load(self.file).orders()[0].passages if line in passage.lines)

    def lemma(self, gloss):
        anchor = self.passage(gloss).anchor
        texts = {line.id: line.text for line in formats.load(self.file).pages()[0].lines}
        word = anchor and texts[anchor.line][anchor.start : anchor.end]
        assert [each.text for each in self.browser.every(f'[data-line="{gloss}"] .lemma')] == [word] * bool(word)
        return word


@pytest.fixture
def sit(browser, served):
    root, address = served
    shutil.copytree(root / "fresh", root / "pages", dirs_exist_ok=True)
    return lambda name: Sitting(browser, address, root / "pages", name)


def test_enter_accepts_a_link_changes_nothing_else_and_leads_to_the_next_doubt(browser, sit):
    page = sit("3.xml")
    browser.press(Keys.ENTER)
    assert page.streams() == [("main", A), ("main", B)] and page.review.decisions.pins == {"a4": "a5"}
    assert browser.one("li.selected").get_attribute("data-line") == "a1"
    browser.click(".card.first")
    assert page.review.decisions.pins == {"a4": "a5", "a1": "a2"} and not browser.every("#text li .doubt")


def test_the_runner_up_is_one_key_away_and_so_are_undo_and_redo(browser, sit):
    page = sit("2.xml")
    before = formats.load(page.file).orders()
    browser.press("2")
    assert page.streams() == [("main", A + B)]
    browser.press("z")
    assert page.streams() == [("main", A), ("main", B)]
    assert formats.load(page.file).orders() == before and not page.review
    browser.press("q", "y")
    assert browser.title == "2.xml" and page.streams() == [("main", A + B)]


def test_another_line_is_chosen_on_the_scan_or_by_keys(browser, sit):
    page = sit("1.xml")
    page.select("b7")
    browser.press("3")
    browser.click(browser.shape("a0"))
    assert page.streams() == [("main", B + A)]
    browser.press("z")
    page.select("a7")
    browser.press("3", Keys.ESCAPE, "3", Keys.DOWN, Keys.ENTER)
    assert page.streams() == [("main", A + B)]


def test_a_stream_is_ended_and_joined_and_a_decision_withdrawn(browser, sit):
    page = sit("1.xml")
    page.select("a3")
    browser.press("e")
    assert page.streams() == [("main", A[:4]), ("main", A[4:]), ("main", B)]
    browser.press("j")
    assert page.streams() == [("main", A), ("main", B)]
    browser.press("e", Keys.DELETE)
    assert page.streams() == [("main", A), ("main", B)] and not page.review


@pytest.mark.parametrize(
    ("key", "target", "expected"),
    [("m", "b1", [*B[:2], "a2", "a3", *B[2:]]), ("m", "b7", [*B, "a2", "a3"]), ("b", "b0", ["a2", "a3", *B])],
)
def test_a_run_of_lines_is_moved(browser, sit, key, target, expected):
    page = sit("1.xml")
    page.select("a2", 1)
    browser.press(key)
    browser.click(browser.row(target))
    assert sorted(page.streams()) == sorted([("main", A[:2] + A[4:]), ("main", expected)])


def test_a_role_is_changed_even_after_a_link_was_accepted(browser, sit):
    page = sit("1.xml")
    page.select("b6")
    browser.press(Keys.ENTER, Keys.DOWN, "f")
    assert page.streams() == [("main", A), ("main", B[:7]), ("furniture", ["b7"])]
    page.select("b0")
    browser.press("w")
    browser.click("#role-note")
    assert page.streams() == [("main", A), ("note", B[:7]), ("furniture", ["b7"])]


def test_a_passage_is_split_and_merged(browser, sit):
    page = sit("bees/bees_2.xml")
    first, second = page.id_of("the keeper must"), page.id_of("because the swarm")
    before = page.streams()
    page.select(second)
    browser.press("s")
    assert page.passage(second).lines[0] == second == browser.one("li.selected:first-child").get_attribute("data-line")
    browser.press("s")
    assert page.passage(second) == page.passage(first) and page.streams() == before


def test_an_anchor_is_moved_by_a_click_or_a_key_and_text_prints_it_there(browser, sit):
    page = sit("bees/bees_2.xml")
    gloss, main = page.id_of("doorway"), page.id_of("threshold for")
    before = page.streams()
    page.select(gloss)
    browser.press("a")
    browser.click(browser.shape(main), browser.shape(main).rect["width"] * 0.46)
    assert page.lemma(gloss) == "Then"
    browser.press("[")
    assert page.lemma(gloss) == "together"
    browser.press("]", "]")
    assert page.lemma(gloss) == "the"
    browser.press("a")
    words = browser.one(f'[data-line="{main}"] .words')
    browser.click(words, -words.rect["width"] * 0.45)
    assert page.lemma(gloss) == "threshold"
    browser.press("]")
    assert "threshold for [gloss: doorway] two" in run("text", page.file, "--notes").stdout
    browser.press("d")
    assert page.lemma(gloss) is None and page.streams() == before


def test_two_pages_are_parted_and_linked(browser, sit):
    page = sit("bees/bees_2.xml")
    browser.click("#seam")
    browser.wait(lambda: "for the honey that" in browser.one(".card.first .reading").text)
    browser.press("2")
    assert page.review.decisions.continues is False and browser.one("#seam").text.startswith("Does not go on")
    joins = run("text", page.file.parent, "--json").stdout
    browser.press("l")
    assert run("text", page.file.parent, "--json").stdout != joins
    assert page.review.decisions.continues is True and browser.one("#seam").text.startswith("Goes on")


def test_a_checked_page_leaves_the_head_of_the_queue_until_it_is_changed(browser, sit):
    page = sit("3.xml")
    browser.press("c", "q")
    assert page.review.checked and browser.one("#counts").text == "1 of 8 pages checked"
    assert browser.every("#rows a")[-1].text == "3.xml"
    page = sit("3.xml")
    page.select("a3")
    browser.press("e")
    assert not page.review.checked and "no longer checked" in browser.one("#status").text


def test_a_decision_that_makes_no_sense_is_refused_in_words(browser, sit):
    page = sit("1.xml")
    before = page.file.read_bytes()
    page.select("a2", 1)
    browser.press("m")
    browser.click(browser.row("a3"))
    assert browser.one("#problem").text == "Not saved: choose a line outside those that you move."
    assert page.file.read_bytes() == before


def test_an_edit_by_another_program_is_shown_and_not_overwritten(browser, sit):
    page = sit("2.xml")
    browser.execute_script("window.poll = () => {}")  # or it might notice before the key is pressed
    edited = page.file.read_bytes().replace(b"keeper", b"warden")
    page.file.write_bytes(edited)
    browser.press("2")
    assert "Not saved: 2.xml was changed" in browser.one("#problem").text
    assert page.file.read_bytes() == edited and "warden" in browser.row("a7").text
    browser.press("2")
    assert page.streams() == [("main", A + B)] and b"keeper" not in page.file.read_bytes()


def test_a_second_tab_follows_the_first(browser, sit):
    page, first = sit("3.xml"), browser.current_window_handle
    browser.switch_to.new_window("tab")
    browser.open(page.address, "3.xml")
    browser.press(Keys.ENTER)
    browser.close()
    browser.switch_to.window(first)
    browser.wait(lambda: browser.every("li .decided"))
    page.select("a1")
    browser.press(Keys.ENTER)
    assert page.review.decisions.pins == {"a4": "a5", "a1": "a2"}


def test_a_reload_a_kill_and_reorder_lose_nothing(browser, tmp_path):
    write_page(tmp_path / "in/1.xml", columns())
    reorder = ("reorder", tmp_path / "in", "-o", tmp_path / "out", "--method", "layout", "--jobs", 1)
    run(*reorder)
    with running_desk(tmp_path / "out") as desk:
        page = Sitting(browser, desk.address, tmp_path / "out", "1.xml")
        page.select("a2")
        browser.press("e")
        browser.refresh()
        browser.settle()
        page.select("b2")
        browser.press("e")
        decided = page.streams()
    browser.press(Keys.DELETE)
    assert "does not answer" in browser.one("#problem").text and browser.streams() == decided
    assert run(*reorder).exit_code == 0
    with running_desk(tmp_path / "out") as desk:
        page = Sitting(browser, desk.address, tmp_path / "out", "1.xml")
        assert page.streams() == decided and page.review.decisions.pins == {"a2": None, "b2": None}


def test_learning_needs_checked_pages(browser, sit):
    sit("1.xml")
    browser.click("#learn")
    browser.click("#begin")
    browser.wait(lambda: "mark at least 2 pages" in browser.one("#said").text)


def test_learning_keeps_a_profile_orders_the_unchecked_pages_again_and_can_be_undone(browser, tmp_path, layout):
    """The book is in a language of its own, in which each word has one successor."""
    rng, checked = random.Random(0), Review(checked=True)
    words = ["".join(rng.choices("bdgklmnrstaeiou", k=5)) for _ in range(1500)]
    ids = [f"a{n}" for n in range(14)]
    swapped = [ids[0], ids[2], ids[1], *ids[3:]]
    for n in range(62):
        start = rng.randrange(len(words) - 7 * len(ids))
        texts = (" ".join(words[start + 7 * k : start + 7 * k + 7]) for k in range(len(ids)))
        lines = [line(name, 50, 40 + 40 * k, text) for k, (name, text) in enumerate(zip(ids, texts, strict=True))]
        file = files.open_file(hold(write_page(tmp_path / f"{n}.xml", [region("a", lines)]), swapped if n < 2 else ids))
        file.save(layout, [Review() if n < 2 else checked], orders=file.orders)
    before = {name: (tmp_path / name).read_bytes() for name in ("1.xml", "2.xml")}
    with running_desk(tmp_path, "--method", "semantic", "--effort", 0.05) as desk:
        page = Sitting(browser, desk.address, tmp_path, "0.xml")
        page.select("a9")
        browser.press("e")
        browser.wait(lambda: browser.one("#counts").text.startswith("60 of 62"))
        browser.click("#learn")
        browser.click("#begin")
        browser.wait(lambda: browser.one("#said").text and browser.one("#begin").is_enabled(), 600)
        said = browser.one("#said").text
        assert "after; kept" in said and "2 of 2 unchecked pages changed their order" in said
        browser.wait(lambda: browser.streams() == [("main", ids[:10]), ("main", ids[10:])])
        assert stored(tmp_path / "1.xml") == [("main", ids)] and (tmp_path / "2.xml").read_bytes() == before["2.xml"]
        assert load_profile(tmp_path / PROFILE_NAME).characters

        browser.click("#close-learning")
        page.select("a11")
        browser.press("e")
        decided = page.file.read_bytes()
        browser.click("#learn")
        browser.click("#undo-learning")
        browser.wait(lambda: "1 page(s) have been changed since" in browser.one("#said").text)
        assert not browser.one("#undo-learning").is_displayed()
    assert (tmp_path / "1.xml").read_bytes() == before["1.xml"] and page.file.read_bytes() == decided
    assert not (tmp_path / PROFILE_NAME).exists()
