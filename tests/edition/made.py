"""Small ordered pages, made by hand."""

import io

from lxml import etree

from kraken_readorder import Line, Order, Page, Passage, Step, Stream
from kraken_readorder.book.pages import BookPage
from kraken_readorder.book.printing import Selection, plain_text
from kraken_readorder.book.texts import follow_texts
from kraken_readorder.export.html import write_html
from kraken_readorder.export.tei import write_tei

ROLES = {"paragraph": "main", "heading": "main", "gloss": "gloss", "page-number": "furniture", "catchword": "furniture"}


def passage(kind, *texts, on=None, role=None, x=100):
    """Each line's id is its first word."""
    return role or ROLES.get(kind, "note"), kind, texts, on, x


def main(*texts, x=100):
    return passage("paragraph", *texts, x=x)


def page(*passages, name="p", direction="ltr", continues=None):
    """Passages of one role that stand at the same `x` make a stream."""
    lines, streams = [], {}
    for role, kind, texts, anchor, x in passages:
        held = streams.setdefault((role, x), [])
        ids = [(text.split() or ["blank"])[0] for text in texts]
        for row, (name_, text) in enumerate(zip(ids, texts, strict=True), sum(len(p.lines) for p in held)):
            y = 100 + 50 * row
            lines.append(Line(name_, text, [(x, y), (x + 10 * len(text), y)]))
        held.append(Passage(kind, tuple(ids), anchor))
    order = tuple(
        Stream(role, tuple(Step(line) for p in held for line in p.lines), tuple(held))
        for (role, _), held in streams.items()
    )
    return BookPage(name, Page(lines, width=1000, height=1400), Order(order, direction, "layout"), continues)


def printed(*pages, join_words=True, **selection):
    return list(plain_text(follow_texts(pages), Selection(**selection), marks=False, join_words=join_words))


def tei(*pages, title="Title"):
    file = io.BytesIO()
    write_tei(follow_texts(pages), file, title)
    return etree.fromstring(file.getvalue())


def html(*pages, title="Title"):
    file = io.BytesIO()
    write_html(follow_texts(pages), file, title)
    return file.getvalue().decode()
