"""The editor's sort on a tagged document. Tasks wait in a list until a test lets the edits pause."""

import pytest
from escriptorium_host.glossed import BOX, GEOMETRIC, MAIN, NOTE, STREAM_AFTER_STREAM

from kraken_readorder import Orderer

OCR = ("--layer", "ocr")


@pytest.fixture
def book(make_book):
    return make_book(tags=["reading-order"])


@pytest.fixture(autouse=True)
def pause(core, monkeypatch):
    """Runs the waiting tasks, and returns how often a page was ordered."""
    from kraken_readorder.hosts.escriptorium.server import tasks

    waiting, pages = [], []
    monkeypatch.setattr(tasks.await_pause, "apply_async", lambda arguments, **_: waiting.append(arguments))
    monkeypatch.setattr(tasks.settle_page, "apply_async", lambda kwargs, **_: pages.append(tasks.settle_page(**kwargs)))

    def run():
        while waiting:
            tasks.await_pause(*waiting.pop(0))
        return len(pages)

    return run


def without(texts, *gone):
    return [text for text in texts if text not in gone]


@pytest.mark.parametrize("order", [STREAM_AFTER_STREAM, NOTE + MAIN, GEOMETRIC], ids=["ours", "theirs", "geometric"])
@pytest.mark.parametrize("edit", ["drawn", "deleted", "merged", "moved"])
def test_an_edit_leaves_the_order_as_it_was(manage, book, pause, order, edit):
    draw = book.cut_out(MAIN[9]) if edit == "drawn" else None
    manage(book.pk, *OCR)
    book.arrange(without(order, MAIN[9]) if draw else order)
    if draw:
        draw()
    elif edit == "deleted":
        book.line(MAIN[9]).delete()
    elif edit == "merged":
        book.cut_out(MAIN[9])(order=order.index(MAIN[9]) + 1)
    else:
        book.core.Line.objects.filter(pk=book.line(MAIN[9]).pk).update(block=None)
    expected = without(order, MAIN[9]) if edit == "deleted" else order
    book.sort()
    assert book.text() == expected
    assert (pause(), book.text()) == (1, expected)
    assert ("1 unchanged" if order is STREAM_AFTER_STREAM else "1 skipped") in manage(book.pk, *OCR).output


def test_many_edits_cost_one_ordering(manage, book, pause):
    manage(book.pk, *OCR)
    for text in MAIN[-3:]:
        book.line(text).delete()
        book.sort()
    assert (pause(), book.text()) == (1, MAIN[:-3] + NOTE)


@pytest.mark.parametrize("order", [STREAM_AFTER_STREAM, NOTE + MAIN])
def test_the_pause_mends_where_layout_put_a_new_line(manage, book, pause, order):
    draw = book.cut_out(MAIN[5])
    manage(book.pk, *OCR)
    book.arrange(without(order, MAIN[5]))
    draw(baseline=[[1200, 565], [1450, 565]], mask=None, typology=book.line(NOTE[0]).typology)
    book.sort()
    assert book.text() != order
    book.core.Line.objects.filter(pk=book.line(MAIN[5]).pk).update(
        **{name: draw.keywords[name] for name in ("baseline", "mask", "typology")}
    )
    assert (pause(), book.text()) == (1, order)


def test_lines_dragged_during_the_pause_stay(manage, book, pause):
    manage(book.pk, *OCR)
    book.line(MAIN[-1]).delete()
    book.sort()
    book.arrange(NOTE + MAIN[:-1])
    pause()
    assert book.text() == NOTE + MAIN[:-1]


def test_the_sort_button_sorts(manage, book, pause):
    manage(book.pk, *OCR)
    book.sort()
    assert (pause(), book.text()) == (0, GEOMETRIC)


def test_a_page_that_was_segmented_anew_is_sorted_and_can_be_ordered(manage, book, pause):
    manage(book.pk, *OCR)
    for text in reversed(GEOMETRIC):
        book.cut_out(text)()
    book.sort()
    assert (pause(), book.text()) == (0, GEOMETRIC)
    assert "1 ordered" in manage(book.pk, *OCR).output


def test_a_line_moved_out_of_a_block_of_ours_stays_where_it_was_put(manage, book, pause):
    manage(book.pk, *OCR, "--split-blocks")
    main = book.line(MAIN[0]).block
    book.core.Line.objects.filter(pk=book.line(NOTE[0]).pk).update(block=main)
    book.sort()
    assert (pause(), book.text(), book.line(NOTE[0]).block) == (1, STREAM_AFTER_STREAM, main)


def test_a_fault_of_ours_leaves_the_editor_its_sort(manage, book, monkeypatch, caplog):
    draw = book.cut_out(MAIN[5])
    manage(book.pk, *OCR)
    draw(block=book.parts[0].blocks.get(box=BOX))
    monkeypatch.setattr(Orderer, "order", lambda *_, **__: 1 / 0)
    book.sort()
    assert book.text() == GEOMETRIC and "Cannot hold the reading order" in caplog.text
