from dataclasses import replace

import pytest
from edition.made import main, page, passage, printed

from kraken_readorder import Anchor, Line, Step
from kraken_readorder.book.catchwords import PAGES_AHEAD
from kraken_readorder.book.texts import REACH, follow_texts

LATIN = """apes primum sedem stationemque quaerunt quo neque sit uentis aditus / nam pabula uenti ferre domum prohibent
neque oues haedique petulci / floribus insultent aut errans bucula campo decutiat rorem et surgentes / atterat herbas
absint et picti squalentia terga lacerti pinguibus a / stabulis meropesque aliaeque uolucres et manibus procne pectus /
signata cruentis omnia late uastant ipsasque uolantes ore ferunt dulcem"""
ENGLISH = """whoever would keep the bees must choose a yard that lies open to the / morning and is sheltered from the
north with a stream near it and flat / stones laid in the water on which the weary may alight and drink while / the
hive should stand upon a bench well above the ground so that neither / toad nor damp can creep in at the door and they
should plant thyme there / with other herbs that flower through the whole of the summer for them"""


def rows(text):
    return [" ".join(row.split()) for row in text.split("/")]


def followed(*pages):
    return list(follow_texts(pages))


def sources(book):
    return [[join.page for _, join in sorted(page.joins_back.items())] for page in book]


def test_a_translation_on_facing_pages_is_a_text_of_its_own():
    book = followed(*(page(main(*rows(text))) for text in (LATIN, ENGLISH) * 2))
    assert [page.texts[0] for page in book] == ["main1", "main2", "main1", "main2"]
    assert sources(book) == [[], [], [1], [2]]


def test_a_change_of_layout_starts_no_new_text():
    verse = [" ".join(ENGLISH.split()[n : n + 3]) for n in range(0, 60, 3)]
    book = followed(page(main("THE BEES-", "A Treatise", x=700)), page(main(*rows(ENGLISH))), page(main(*verse, x=600)))
    assert [page.texts[0] for page in book] == ["main1"] * 3


def test_two_texts_are_followed_when_they_change_sides():
    first = page(main(*rows(LATIN), x=50), main(*rows(ENGLISH), x=500))
    second = page(main(*rows(ENGLISH), x=50), main(*rows(LATIN), x=500))
    assert printed(first, second, text="main2") == rows(ENGLISH) * 2
    assert second.texts == {0: "main2", 1: "main1"}


def test_broken_words_tell_two_texts_of_one_language_apart():
    left, right = [*rows(ENGLISH), "all of it is shel-"], [*rows(ENGLISH), "so we came to the mor-"]
    first = page(main(*left, x=50), main(*right, x=100))
    second = page(main("ning of that day", *rows(ENGLISH), x=50), main("tered from wind", *rows(ENGLISH), x=100))
    assert followed(first, second)[1].texts == {0: "main2", 1: "main1"}


def test_a_footnote_runs_over_unless_the_next_has_its_own_mark():
    def foot(*texts):
        return page(main(*rows(ENGLISH)), passage("footnote", *texts))

    book = followed(foot("1) See the author, who"), foot("says the same."), foot("2) And another."))
    assert [page.joins_back[1].runs_on for page in book[1:]] == [True, False]


@pytest.mark.parametrize(
    ("numbers", "gaps"),
    [
        (["7", "8", "11", "12"], [3]),
        (["7", "8", "9", "10"], []),
        (["7", "8", "93", "10"], []),
        (["7", "", "8", "", "9"], []),
        (["7", "", "8", "", "10"], [5]),
        (["7r", "7v", "8r", "8v", "10r"], [5]),
        (["٧", "٨", "١١"], [3]),
    ],
)
def test_page_numbers_show_a_missing_leaf(numbers, gaps):
    book = followed(*(page(main(*rows(LATIN)), *[passage("page-number", n)] * bool(n)) for n in numbers))
    assert [page.number for page in book if page.gap] == gaps
    assert [page.number for page in book if not page.joins_back] == [1, *gaps]
    assert {page.texts[0] for page in book} == {"main1"}


@pytest.mark.parametrize(("catchword", "missing"), [("Apes", False), ("B 3 apcs pri-", False), ("mella", True)])
def test_a_catchword_shows_a_missing_leaf(catchword, missing):
    _, second = followed(page(main(*rows(LATIN)), passage("catchword", catchword)), page(main(*rows(LATIN))))
    assert second.gap == (f"it does not start with the catchword “{catchword}”" if missing else None)


@pytest.mark.parametrize("signature", ["B iiij", "k.iij.", "ã 5", "Cc2", "Bij", "K"])
def test_a_signature_that_is_typed_as_a_catchword_shows_none(signature):
    _, second = followed(page(main(*rows(LATIN)), passage("catchword", signature)), page(main(*rows(LATIN))))
    assert second.gap is None


def ending_in(word, x=650, confidence=0.9):
    """A page whose main text has swallowed a short last line."""
    made = page(main(*rows(ENGLISH), "sheltered mor-", word))
    lines = [*made.page.lines[:-1], Line(word, word, [(x, 600), (x + 10 * len(word), 600)])]
    stream = replace(made.order.streams[0], steps=tuple(Step(line.id, confidence) for line in lines))
    return replace(made, page=replace(made.page, lines=lines), order=replace(made.order, streams=(stream,)))


def overleaf():
    return page(main("ning sun", *rows(ENGLISH)))


def test_a_last_line_that_the_next_page_repeats_is_a_catchword():
    assert printed(ending_in("ning"), overleaf(), role="main")[6:8] == ["sheltered morning", "sun"]
    assert followed(ending_in("ning"), overleaf())[0].order.passages[-1].kind == "catchword"


def test_any_other_last_line_stays_in_its_text():
    decided = replace(ending_in("ning"), decided={"ning"})
    for first in (ending_in("Amen"), ending_in("ning", x=100), ending_in("ning", confidence=None), decided):
        first, second = followed(first, overleaf())
        assert (len(first.order.streams), second.gap) == (1, None)


def test_in_a_book_with_catchwords_one_that_is_not_met_shows_a_missing_leaf():
    book = followed(ending_in("whoever"), ending_in("whoever"), ending_in("mella"), overleaf())
    assert [bool(page.gap) for page in book] == [False, False, False, True]


def test_scans_of_another_size_and_hand_are_another_book():
    def second(width, height):
        made = page(main(*rows(ENGLISH)))
        return followed(page(main(*rows(ENGLISH))), replace(made, page=replace(made.page, width=width, height=height)))[
            1
        ]

    assert second(1050, 1380).joins_back
    assert not second(3500, 2600).joins_back


def test_a_person_links_and_parts_pages():
    first = page(main(*rows(LATIN)), passage("catchword", "mella"))
    book = followed(first, page(main(*rows(ENGLISH)), continues=True), page(main(*rows(ENGLISH)), continues=False))
    assert sources(book) == [[], [1], []]
    assert (book[1].gap, book[1].joins_back[0].confidence) == (None, None)


def test_only_a_few_pages_are_held():
    read = []
    pages = (read.append(n) or page(main("a line")) for n in range(50))
    assert all(len(read) - page.number <= REACH + PAGES_AHEAD for page in follow_texts(pages))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["in prin¬", "cipio erat"], ["in principio", "erat"]),
        (["ver ¬", "bum caro"], ["verbum", "caro"]),
        (["Ge⸗", "ſchich⸗", "te, und"], ["Geſchichte,", "und"]),
        (["e\u0301te\u0301-", "", "s"], ["e\u0301te\u0301s"]),
        (["in Nord-", "Amerika war"], ["in Nord-Amerika", "war"]),
        (["la Comte\u0301-", "Nord"], ["la Comte\u0301-Nord"]),
        (["non\u2011", "breaking"], ["nonbreaking"]),
        (["CHAP-", "TER"], ["CHAPTER"]),
        (["a pause -", "then"], None),
        (["a pause--", "then"], None),
        (["from 1914-", "on"], None),
        (["number-", "12"], None),
        (["¬", "word"], None),
    ],
)
def test_joining_words(lines, expected):
    assert printed(page(main(*lines)), role="main") == (expected or lines)


def test_words_are_not_joined_between_texts_or_over_a_lost_page():
    assert printed(page(main("bro-"), main("ken", x=500)), role="main") == ["bro-", "", "ken"]
    assert printed(page(main("bro-")), None, page(main("ken")), role="main") == ["bro-", "ken"]
    assert printed(page(main("bro-")), page(main("ken"))) == ["[main]", "bro-", "", "[main]", "ken"]
    assert printed(page(main("bro-")), page(), page(main("ken")), role="main") == ["broken"]


def test_notes_are_printed_in_place():
    glossed = page(
        main("choose a garth for your neigh-", "bours, and a skep"),
        passage("gloss", "yard", on=Anchor("choose", 9, 14)),
        passage("gloss", "friends", on=Anchor("bours,", 0, 5)),
        passage("note", "A bas-", "ket of straw", on=Anchor("bours,")),
        passage("gloss", "stalks", on=Anchor("ket", 7, 12)),
        passage("note", "Owned by me"),
    )
    assert printed(glossed, notes=True) == [
        "choose a garth [gloss: yard] for your neighbours [gloss: friends],",
        "and a skep [note: A basket of straw [gloss: stalks]]",
        "[note: Owned by me]",
    ]


def test_a_note_does_not_cut_a_broken_word():
    glossed = page(main("your neigh-", "bours"), passage("gloss", "friends", on=Anchor("your", 5, 10)))
    assert printed(glossed, notes=True) == ["your [gloss: friends] neighbours"]
