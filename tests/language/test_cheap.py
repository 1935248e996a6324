"""The cheap text models, on an invented language that only the page and its context can teach."""

import random
import textwrap

import numpy as np
import pytest

from kraken_readorder.language import cheap
from kraken_readorder.language.cheap import CheapScorer
from kraken_readorder.language.ngrams import NgramCounts, code_points, ngram_hashes
from kraken_readorder.language.wording import Wording
from kraken_readorder.profile import complete_profile

LATIN, SYRIAC, CHINESE = "bdgklmnrstaeiou", "ܐܒܓܕܗܘܙܚܛܝܟܠܡܢܣܥܦܨܩܪܫܬ", "".join(map(chr, range(0x5000, 0x5200)))


def book(letters, count, seed=0):
    """Lines of a language in which each word has two followers."""
    rng, space = random.Random(seed), "" if letters == CHINESE else " "
    words = ["".join(rng.choices(letters, k=5 if space else 2)) for _ in range(250)]
    followers, text = {word: rng.sample(words, 2) for word in words}, [words[0]]
    while len(text) < 12 * count:
        text.append(rng.choice(followers[text[-1]]))
    return textwrap.wrap(space.join(text), 40 if space else 15)[:count]


def share_right(page, context):
    """How often two true links beat the same four lines crossed over."""
    odds, u = CheapScorer(page, context, complete_profile(None).text_model).log_odds, np.arange(len(page) - 1)
    other = np.roll(u, 7)
    return np.mean(odds(u, u + 1) + odds(other, other + 1) > odds(u, other + 1) + odds(other, u + 1))


@pytest.mark.parametrize("letters", [LATIN, SYRIAC, CHINESE], ids=["Latin", "Syriac", "Chinese"])
def test_a_book_teaches_its_own_language(letters):
    books = [book(letters, 300, seed) for seed in range(5)]
    alone = np.mean([share_right(lines[:30], []) for lines in books])
    assert np.mean([share_right(lines[:30], lines[30:]) for lines in books]) > max(0.95, alone)


def test_another_book_in_the_context_does_no_harm():
    lines = book(LATIN, 60)
    assert share_right(lines, book(LATIN, 300, seed=1)) >= share_right(lines, []) - 0.06


@pytest.mark.parametrize("limit", [500, 100_000])
def test_the_order_of_the_context_does_not_matter(monkeypatch, limit):
    monkeypatch.setattr(cheap, "MOST_CONTEXT_CHARACTERS", limit)
    lines, model, u = book(LATIN, 200), complete_profile(None).text_model, np.arange(19)
    forwards, backwards = (CheapScorer(lines[:20], lines[20:][::way], model).log_odds(u, u + 1) for way in (1, -1))
    assert forwards.tolist() == backwards.tolist()


def test_no_ngram_spans_two_lines():
    counts = NgramCounts(["abc", "def", "xabc"])
    assert counts.count(ngram_hashes(code_points("abcdef"), 3)[-1], 3).tolist() == [2, 0, 0, 1]


@pytest.mark.parametrize("texts", [["", ""], ["a", ""], ["\ud800", "\0"], ["-", "x" * 5000, "¬"]])
def test_odd_texts_get_finite_odds_and_empty_ones_none(texts):
    odds = CheapScorer(texts, [""], complete_profile(None).text_model).log_odds(np.array([0, 1]), np.array([1, 0]))
    assert np.isfinite(odds).all()
    assert all(texts) or odds.tolist() == [0, 0]


def test_columns_in_two_languages_differ_more_than_two_of_one():
    wording = Wording(book(LATIN, 60) + book(LATIN, 30, seed=1))
    same, other = wording.language_gap(np.arange(90) // 30, np.array([0, 0]), np.array([30, 60]))
    assert other > same + 0.5
