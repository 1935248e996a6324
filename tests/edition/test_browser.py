"""The HTML edition, as Chromium lays it out."""

import pytest
from edition.made import html, main, page, passage
from review.browser import CHROMIUM, DRIVER, Browser

from kraken_readorder import Anchor

pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")
WORDS = {"ltr": "one two three", "rtl": "كتب قرأ سمع", "ttb-rtl": "學而時 習之不 亦說乎", "ttb-ltr": "ᠮᠣᠩ ᠭᠣᠯ ᠪᠢᠴ"}
UPRIGHT = {
    "ltr": lambda x, y: (x, y),
    "rtl": lambda x, y: (-x, y),
    "ttb-rtl": lambda x, y: (y, -x),
    "ttb-ltr": lambda x, y: (y, x),
}
BOX = """const range = document.createRange();
range.selectNodeContents(arguments[1] ? arguments[0].firstChild : arguments[0]);
const box = range.getBoundingClientRect();
return [box.left + box.width / 2, box.top + box.height / 2];"""


@pytest.fixture(scope="module")
def browser():
    with Browser() as browser:
        browser.set_window_size(1200, 1000)
        yield browser


@pytest.mark.parametrize("direction", WORDS)
def test_a_gloss_stands_at_its_word_and_a_note_beside_its_line(browser, tmp_path, direction):
    first, second, third = WORDS[direction].split()
    glossed = page(
        main("0", WORDS[direction], "2"),
        passage("gloss", second, on=Anchor(first, 4, 7)),
        passage("note", third, on=Anchor(first, 0, 3)),
        direction=direction,
    )
    (tmp_path / "edition.html").write_text(html(glossed), encoding="utf-8")
    browser.get((tmp_path / "edition.html").as_uri())

    def middle(selector, first_child=False):
        return UPRIGHT[direction](*browser.execute_script(BOX, browser.one(selector), first_child))

    lemma, word, gloss, note = middle(".lemma", True), middle("ruby", True), middle("rt bdi"), middle(".beside bdi")
    assert lemma[0] < word[0] < note[0] - 100
    assert gloss[0] == pytest.approx(word[0], abs=3)
    assert 5 < (gloss[1] - word[1]) * (1 if direction == "ttb-ltr" else -1) < 30  # ruby is right of vertical text
    assert note[1] == pytest.approx(word[1], abs=15)
