from collections import Counter
from random import Random

import lxml.html
import pytest
from edition.made import html, main, page, passage, tei
from lxml import etree

from kraken_readorder import Anchor, Line, Order, Page, Passage, Step, Stream
from kraken_readorder.book.pages import BookPage
from kraken_readorder.page import DIRECTIONS, KINDS, ROLES

PIECES = ["apis", "Mel", "ſe", "e\u0301", "-", "¬", " ", " ", ".", "<b>", "&amp;", "]]>", "1)", "經", "كتاب", "\n", '"']


def find(tree, path):
    return tree.xpath(path, namespaces={"t": "http://www.tei-c.org/ns/1.0"})


def letters(text):
    return Counter(filter(str.isalnum, text))


def random_page(rng, number):
    """Any kind in any role, with anchors to anything: other notes, circles, lost lines and spans out of range."""
    ids = [f"{n}l" for n in range(rng.choice((0, 1, 5, 14)))]
    lines = [
        Line(name, "".join(rng.choices(PIECES, k=rng.randrange(8))), rng.choice(((), [(-3, y * 9.5), (90, y * 9.5)])))
        for y, name in enumerate(ids)
    ]
    waiting, streams = list(ids), []
    while waiting:
        passages = []
        while waiting and (not passages or rng.random() < 0.6):
            taken = rng.randint(1, 3)
            span = rng.choice(((), sorted(rng.sample(range(20), 2))))
            anchor = rng.choice((None, Anchor(rng.choice([*ids, "lost"]), *(span or (None, None)), rng.random())))
            kind = rng.choice((rng.choice(KINDS), "paragraph", "heading", "footnote"))
            passages.append(Passage(kind, tuple(waiting[:taken]), anchor))
            del waiting[:taken]
        steps = tuple(Step(line, rng.choice((None, rng.random()))) for p in passages for line in p.lines)
        streams.append(Stream(rng.choice(("main", *ROLES)), steps, tuple(passages)))
    size, image = (
        rng.choice((None, 1000)),
        rng.choice((None, "a b#%.png", "C:\\scans\\é[1].tif", "https://x.org/a?b=c")),
    )
    content = Page(lines, width=size, height=size, image=image)
    return BookPage(f"{number}\x1b\udc80.xml", content, Order(tuple(streams), rng.choice(DIRECTIONS), "layout"))


def random_book(seed):
    rng = Random(seed)
    return [random_page(rng, n) for n in range(rng.randrange(9))]


def written(book):
    return letters("".join(line.text for page in book for line in page.page.lines))


def test_every_letter_is_there_exactly_once_and_every_pointer_leads_somewhere():
    for seed in range(150):
        tree, expected = tei(*random_book(seed)), written(random_book(seed))
        assert letters(find(tree, "string(t:text)")) == expected, seed
        names = find(tree, "//@xml:id")
        assert len(names) == len(set(names))
        assert {pointer[1:] for pointer in find(tree, "//@facs | //@target | //@prev | //@next")} <= set(names), seed
        assert sorted(find(tree, "//t:lb/@facs")) == sorted(f"#{zone}" for zone in find(tree, "//t:zone/@xml:id"))

        edition = lxml.html.document_fromstring(html(*random_book(seed)))
        for ours in edition.xpath("//header/a | //p[@class='gap']"):
            ours.drop_tree()
        assert letters(edition.xpath("string(//main)")) == expected, seed


def test_tei_is_valid(shared):
    schema = etree.RelaxNG(file=str(shared / "schemas" / "tei" / "tei_all.rng"))
    missing_leaf = [page(main("a b"), passage("page-number", n)) for n in ("1", "2", "5")]
    for book in (missing_leaf, glossed_book(), *map(random_book, range(40))):
        schema.assertValid(tei(*book))


def glossed_book():
    return [
        page(
            passage("heading", "Of Bees"),
            main("choose a garth for the skep, and neigh-"),
            passage("gloss", "yard", on=Anchor("choose", 9, 14, 0.99)),
            passage("note", "Skep is a bas-", "ket.", on=Anchor("choose", 23, 27, 0.5)),
            passage("footnote", "1) As the poet", on=Anchor("choose"), x=90),
            passage("catchword", "bours"),
        ),
        page(main("bours will come."), passage("footnote", "has it.", x=90), passage("page-number", "2")),
    ]


def test_tei_sets_notes_at_their_words_and_runs_on_over_the_page():
    tree = tei(*glossed_book())
    (paragraph,) = find(tree, "//t:div[t:head]/t:p")
    text = "".join(find(paragraph, "text()"))
    assert text.split() == ["choose", "a", "garth", "for", "the", "skep,", "and", "neighbours", "will", "come."]
    gloss, note, footnote, rest = find(tree, "//t:note")
    assert [(n.get("place"), n.get("cert")) for n in (gloss, note)] == [("above", None), ("margin", "0.50")]
    assert [n.getprevious().tail for n in (gloss, note)] == ["garth", "skep"]
    assert find(note, "normalize-space()") == "Skep is a basket."
    assert (footnote.get("next"), rest.get("prev")) == tuple(f"#{find(n, '@xml:id')[0]}" for n in (rest, footnote))
    assert find(paragraph, "t:fw/@type") == ["catch", "pageNum"]
    assert find(paragraph, "t:pb/following-sibling::t:lb/@break") == ["no"]


def test_users_text_stays_text():
    attack = '</title><script>alert(1)</script>"onmouseover="'
    edition = lxml.html.document_fromstring(html(page(main(attack), name=attack), title=attack))
    assert not edition.xpath("//script | //@onmouseover")
    assert edition.xpath("string(//span[@class='line'])") == edition.findtext(".//title") == attack


@pytest.mark.parametrize("writer", [tei, html])
def test_a_long_chain_of_notes_on_notes_is_written(writer):
    chain = [passage("note", f"n{n}", on=Anchor(f"n{n - 1}")) for n in range(1, 600)]
    result = writer(page(main("n0"), *chain))
    assert "n599" in (result if writer is html else find(result, "string(t:text)"))
