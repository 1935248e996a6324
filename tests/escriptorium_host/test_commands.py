"""What the management command and the REST client both do."""

import re

import pytest
from escriptorium_host.glossed import BOX, GEOMETRIC, MAIN, NOTE, STREAM_AFTER_STREAM

from kraken_readorder import InputError, Orderer

OCR = ("--layer", "ocr")
BY_HAND = NOTE + MAIN


def test_orders_stream_after_stream_and_undoes(command, book):
    before = book.state()
    result = command(book.pk, *OCR, "--details")
    assert result.exit_code == 0
    assert book.text() == STREAM_AFTER_STREAM
    assert [line["order"] for line in book.state()[0]] == list(range(16))
    assert "16 lines, 2 streams" in result.output
    assert '4 lines from line 13 "This miller"' in result.output

    assert "1 unchanged" in command(book.pk, *OCR).output
    assert "1 undone" in command(book.pk, "--undo").output
    assert book.state() == before
    assert "no run to undo" in command(book.pk, "--undo").output


def test_dry_run_writes_nothing(command, book, tmp_path):
    before = book.state()
    assert "1 ordered (dry run" in command(book.pk, *OCR, "--dry-run", "--split-blocks").output
    assert book.state() == before
    assert not list(tmp_path.iterdir())
    assert command(book.pk, "--undo").exit_code == 2

    command(book.pk, *OCR)
    assert "1 undone (dry run" in command(book.pk, "--undo", "--dry-run").output
    assert book.text() == STREAM_AFTER_STREAM


def test_only_the_chosen_pages(command, make_book):
    book = make_book(pages=12)
    command(book.pk, *OCR, "--pages", "2-3,12")
    assert [page + 1 for page in range(12) if book.text(page) != GEOMETRIC] == [2, 3, 12]
    command(book.pk, "--undo", "--pages", "1-3")
    assert [page + 1 for page in range(12) if book.text(page) != GEOMETRIC] == [12]


@pytest.mark.parametrize("ours_first", [False, True])
def test_a_persons_order_is_kept_unless_told(command, book, ours_first):
    if ours_first:
        command(book.pk, *OCR)
    book.arrange(BY_HAND)
    result = command(book.pk, *OCR)
    assert (result.exit_code, book.text()) == (0, BY_HAND)
    assert "page 1 skipped" in result.output and "person" in result.output

    command(book.pk, *OCR, "--overwrite")
    assert book.text() == STREAM_AFTER_STREAM
    command(book.pk, "--undo")
    assert book.text() == BY_HAND


def test_undo_keeps_a_later_correction(command, book):
    command(book.pk, *OCR)
    book.arrange(BY_HAND)
    assert "1 skipped" in command(book.pk, "--undo").output
    assert book.text() == BY_HAND


@pytest.mark.parametrize("edit", ["drawn", "deleted", "moved"])
def test_orders_again_after_the_editors_automatic_sort(command, book, edit):
    draw = book.cut_out(MAIN[5])
    if edit != "drawn":
        draw(order=7)
    command(book.pk, *OCR, "--overwrite")
    if edit == "drawn":
        draw()
    elif edit == "deleted":
        book.line(MAIN[5]).delete()
    else:
        book.parts[0].lines.update(block=book.parts[0].blocks.create(box=BOX))
    book.sort()
    assert "1 ordered" in command(book.pk, *OCR).output
    assert book.text() == [text for text in STREAM_AFTER_STREAM if (edit, text) != ("deleted", MAIN[5])]


@pytest.mark.parametrize("how", ["dragged", "button"])
def test_the_geometric_order_is_a_persons_while_the_lines_are_as_we_left_them(command, book, how):
    command(book.pk, *OCR, "--split-blocks" if how == "dragged" else "--details")
    book.arrange(GEOMETRIC) if how == "dragged" else book.sort()
    for arguments in (OCR, OCR, ["--undo"]):
        assert "skipped: a person has changed its order" in command(book.pk, *arguments).output
        assert book.text() == GEOMETRIC


def test_a_persons_order_that_a_run_has_seen_comes_back_after_the_editors_sort(command, book):
    draw = book.cut_out(MAIN[5])
    command(book.pk, *OCR)
    book.arrange([text for text in BY_HAND if text != MAIN[5]])
    assert "1 skipped" in command(book.pk, *OCR).output
    draw()
    book.sort()
    assert "1 ordered" in command(book.pk, *OCR).output
    assert book.text() == BY_HAND
    assert "1 skipped" in command(book.pk, *OCR).output


def test_undo_passes_over_a_run_that_changed_nothing(command, book):
    command(book.pk, *OCR)
    line = book.line(MAIN[1])
    line.baseline = [[x, y + 2] for x, y in line.baseline]
    line.save()
    assert "1 unchanged" in command(book.pk, *OCR).output
    assert "1 undone" in command(book.pk, "--undo").output
    assert book.text() == GEOMETRIC
    assert "no run to undo" in command(book.pk, "--undo").output


def test_the_lines_of_an_annotation_stay_together_and_in_order(command, book):
    covered = [MAIN[2], NOTE[0], MAIN[3]]
    book.annotate(covered[0], covered[-1])
    book.annotate(MAIN[8], MAIN[10])
    assert "1 ordered" in command(book.pk, *OCR).output
    text = book.text()
    assert text[text.index(MAIN[2]) :][:3] == covered
    assert [line for line in text if line in MAIN] == MAIN


def test_a_page_is_skipped_where_an_annotation_would_change(command, book):
    command(book.pk, *OCR)
    book.annotate(NOTE[0], NOTE[1])
    result = command(book.pk, "--undo", "--overwrite")
    assert "skipped: the annotation from line 13 to line 14 would cover other text" in result.output
    assert book.text() == STREAM_AFTER_STREAM


def test_an_annotation_that_covers_nothing_does_not_come_to_cover_something(command, book):
    book.annotate(MAIN[3], NOTE[0])
    assert "skipped: an annotation starts on line 5 and ends before that, on line 4" in command(book.pk, *OCR).output
    assert book.text() == GEOMETRIC


def test_a_page_learns_from_four_pages_on_each_side(command, make_book, monkeypatch, layout):
    book, order, seen = make_book(pages=11), Orderer.order, []
    for number, part in enumerate(book.parts, 1):
        book.core.LineTranscription.objects.filter(line__document_part=part).update(content=f"<em>page</em> {number}")

    def watch(self, page, context, decisions):
        seen.append([lines[0] for lines in context])
        return order(layout, page)

    monkeypatch.setattr(Orderer, "order", watch)
    command(book.pk, *OCR, "--pages", "1,6", "--method", "semantic")
    assert seen == [[f"page {n}" for n in numbers] for numbers in ((2, 3, 4, 5), (2, 3, 4, 5, 7, 8, 9, 10))]


def test_undo_survives_deleted_and_added_lines(command, book):
    command(book.pk, *OCR)
    book.line(MAIN[5]).delete()
    book.draw("new", baseline=[[100, 1100], [300, 1100]])
    command(book.pk, "--undo", "--overwrite")
    expected = [text for text in GEOMETRIC if text != MAIN[5]]
    expected.insert(expected.index(NOTE[-1]) + 1, "new")
    assert book.text() == expected


def test_a_deleted_line_leaves_the_order_ours(command, book):
    command(book.pk, *OCR)
    book.line(MAIN[5]).delete()
    assert "1 undone" in command(book.pk, "--undo").output


def test_runs_are_undone_newest_first(command, book):
    first = re.search(r"\(run (\w+)\)", command(book.pk, *OCR).output)[1]
    command(book.pk, *OCR, "--split-blocks")
    assert "undo that first" in command(book.pk, "--undo", "--run", first).output
    command(book.pk, "--undo")
    assert (book.text(), book.parts[0].blocks.count()) == (STREAM_AFTER_STREAM, 1)
    command(book.pk, "--undo", "--run", first)
    assert book.text() == GEOMETRIC


def test_splits_a_mixed_block_once_and_joins_it_again(command, book):
    before = book.state()
    command(book.pk, *OCR, "--split-blocks")
    split = book.state()
    old, new = book.parts[0].blocks.order_by("pk")
    assert split[1][0] == before[1][0] and new.typology == old.typology
    assert list(new.lines.values_list("transcriptions__content", flat=True)) == NOTE
    assert min(x for x, _ in new.box) > 1050

    assert "1 unchanged" in command(book.pk, *OCR).output
    assert book.state() == split
    command(book.pk, "--undo")
    assert book.state() == before


def test_a_block_of_ours_that_a_person_reshaped_is_theirs(command, book):
    command(book.pk, *OCR, "--split-blocks")
    block = book.line(NOTE[0]).block
    block.box = [[1150, 280], [1480, 280], [1480, 540], [1150, 540]]
    block.save()
    command(book.pk, "--undo")
    assert (book.text(), block.lines.count()) == (GEOMETRIC, 4)


def test_a_wrong_split_heals_and_undo_brings_it_back(command, book):
    stray = book.line(MAIN[-1])
    place = {"baseline": stray.baseline, "mask": stray.mask, "typology": stray.typology}
    margin = book.line(NOTE[-1])
    book.core.Line.objects.filter(pk=stray.pk).update(
        baseline=[[x, y + 60] for x, y in margin.baseline],
        mask=[[x, y + 60] for x, y in margin.mask],
        typology=margin.typology,
    )
    command(book.pk, *OCR, "--split-blocks", "--overwrite")
    wrong = book.line(MAIN[-1]).block
    assert wrong.external_id != "b1"

    book.core.Line.objects.filter(pk=stray.pk).update(**place)
    command(book.pk, *OCR)
    assert (book.text(), book.parts[0].blocks.count()) == (STREAM_AFTER_STREAM, 2)
    assert book.line(MAIN[-1]).block.external_id == "b1"

    command(book.pk, "--undo")
    assert book.line(MAIN[-1]).block.box == wrong.box
    command(book.pk, "--undo")
    assert [block.external_id for block in book.parts[0].blocks.all()] == ["b1"]


def test_a_page_edited_while_we_compute_is_left_alone(command, book, monkeypatch):
    order = Orderer.order

    def order_while_a_line_goes(self, page, **_):
        book.line(MAIN[0]).delete()
        return order(self, page)

    monkeypatch.setattr(Orderer, "order", order_while_a_line_goes)
    assert "changed in the meantime" in command(book.pk, *OCR).output
    assert book.text() == GEOMETRIC[1:]
    assert "no run to undo" in command(book.pk, "--undo").output


def test_one_bad_page_stops_no_other(command, make_book, monkeypatch):
    book, order = make_book(pages=3), Orderer.order
    book.parts[2].lines.all().delete()

    def refuse_the_first(self, page, **_):
        if page.image == "f1.png":
            raise InputError("too many lines")
        return order(self, page)

    monkeypatch.setattr(Orderer, "order", refuse_the_first)
    result = command(book.pk, *OCR)
    assert (result.exit_code, book.text(0), book.text(1)) == (1, GEOMETRIC, STREAM_AFTER_STREAM)
    assert "page 1 failed: too many lines" in result.output
    assert "1 failed, 1 ordered, 1 skipped" in result.output


@pytest.mark.parametrize("release", [2025, 2026], indirect=True)
def test_the_engine_gets_the_layer_the_types_the_script_and_the_profile(command, book, monkeypatch, tmp_path):
    seen = []

    def watch(self, page, **_):
        seen.append((self.settings, page))
        raise InputError("seen")

    monkeypatch.setattr(Orderer, "order", watch)
    monkeypatch.setattr(Orderer, "check", lambda self: None)
    other = book.document.transcriptions.create(name="édition")
    book.line(MAIN[0]).transcriptions.create(transcription=other, content="<em>In</em> princ<i>pio")
    book.document.main_script = book.core.Script.objects.create(name="Mongolian", iso_code="Mong", text_direction="ttb")
    book.document.save()
    (profile := tmp_path / "profile").touch()
    command(book.pk, "--layer", "édition", "--profile", profile)
    [(settings, page)] = seen
    assert settings.profile == str(profile)
    assert [line.text for line in page.lines] == ["In princ<i>pio"] + [""] * 15
    assert (page.direction, page.lines[0].type, page.regions[0].type) == ("ttb-ltr", "DefaultLine", "Text")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--layer", "orc"], "no transcription layer 'orc'; its layers are 'ocr'"),
        ([], "--layer is missing"),
        ([*OCR, "--pages", "1-99999999"], "give numbers from 1 to 1"),
        ([*OCR, "--pages", ""], "give numbers from 1 to 1"),
        (["--undo", "--run", "nothing"], "no run 'nothing'"),
        ([*OCR, "--run", "x"], "--run goes with --undo"),
        (["--undo", "--split-blocks"], "only one of"),
        ([*OCR, "--export", "x", "--format", "hocr"], "unknown format 'hocr'"),
    ],
)
def test_wrong_options_are_named(command, book, arguments, message):
    result = command(book.pk, *arguments)
    assert (result.exit_code, book.text()) == (2, GEOMETRIC)
    assert message in result.output


def test_a_broken_profile_stops_the_run_before_any_page(command, book, tmp_path):
    (profile := tmp_path / "broken.profile").write_text("not a profile")
    result = command(book.pk, *OCR, "--profile", profile)
    assert (result.exit_code, book.text()) == (2, GEOMETRIC)
    assert "broken.profile" in result.output


def test_a_wrong_document_is_named(command):
    result = command(987654, *OCR)
    assert result.exit_code == 2 and "no document 987654" in result.output
