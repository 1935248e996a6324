"""The stages that order one page inside kraken's pipeline."""

from __future__ import annotations

import dataclasses
import json
import os
import sys
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import click
from kraken.containers import Segmentation
from kraken.lib.util import open_image
from kraken.serialization import serialize

from kraken_readorder import formats
from kraken_readorder.atomic import write_atomic
from kraken_readorder.errors import InputError, OutputError, ReadOrderError
from kraken_readorder.files import Options, Result, draft_order
from kraken_readorder.formats import source, tree
from kraken_readorder.formats.markup import PRODUCT
from kraken_readorder.guard import Target
from kraken_readorder.hosts.kraken.request import FLAG, UnsupportedKraken
from kraken_readorder.hosts.kraken.segmentation import apply_order, in_logical_order, to_page
from kraken_readorder.messages import complain, note
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import CONTEXT_PAGES, Order, Page

Stage = Callable[..., None]
"""Kraken calls it once per page, with the paths `input` and `output` as keywords."""

XML_ROOTS = {"pagexml": "PcGts", "alto": "alto"}
"""Kraken's names for the formats that can hold streams, with their root elements."""


class _Listener:
    """Stands in for the recognition model and keeps what passes through it."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self.result: Segmentation | None = None

    def predict(self, im: Any, segmentation: Segmentation, **keywords: Any) -> Iterator[Any]:
        records = []
        for record in self.model.predict(im=im, segmentation=segmentation, **keywords):
            records.append(record)
            yield record
        self.result = replace(segmentation, lines=records)


class OrderingStages:
    """Kraken's last stage only ever writes to a scratch file, so no unordered result reaches an output unannounced."""

    def __init__(self, meta: dict[str, Any], orderer: Orderer, options: Options, *, keep_display_order: bool) -> None:
        self.meta = meta
        self.mode = meta["output_mode"]
        self.orderer = orderer
        self.options = options
        self.keep_display_order = keep_display_order
        self.texts_before: deque[list[str]] = deque(maxlen=CONTEXT_PAGES)
        self.failed = False

    def watch(self, stage: Stage, input: Path, output: Path) -> None:
        """Run a stage and note its failure, which kraken would log and then answer with status 0."""
        try:
            stage(input=input, output=output)
        except ReadOrderError as error:
            self._fail(error, str(error))
        except Exception:
            self.failed = True
            raise

    def rewrite(self, input: Path, output: Path) -> None:
        """Order a PAGE or ALTO file. Kraken's own reader and writer would lose its text and much else."""
        with formats.naming(str(input)):
            data = source.read_bytes(input)
            if self.mode in XML_ROOTS and tree.name_of(source.parse_xml(data)) != XML_ROOTS[self.mode]:
                raise InputError(f"'reorder' on its own does not convert to --{self.mode}")
        context = tuple(self.texts_before)
        self.texts_before.append(formats.parse(data, str(input)).line_texts())
        draft = draft_order(
            self.orderer, input, os.devnull if is_stream(output) else output, self.options, context=context
        )
        _tell(str(input), draft.result)
        if is_stream(output):
            _deliver(output, draft.data)
        else:
            draft.write()

    def segment(self, stage: Stage, input: Path, output: Path) -> None:
        """Run kraken's `segment`, and order its lines."""
        self._spare_edits(output)
        with self._scratch() as scratch:
            stage(input=input, output=scratch)
            segmentation = Segmentation(**json.loads(scratch.read_bytes()))
        self._write(segmentation, output, native=lambda result: json.dumps(dataclasses.asdict(result)))

    def recognize(self, stage: partial[None], input: Path, output: Path) -> None:
        """Run kraken's `ocr`, and order its records."""
        self._spare_edits(output)
        listener = _Listener(stage.keywords["model"])
        with self._scratch() as scratch:
            stage(input=input, output=scratch, model=listener)
        if listener.result is None:
            raise UnsupportedKraken("'ocr' does not use its model as we expect")
        segmentation = replace(listener.result, imagename=self.meta["base_image"])
        if not self.keep_display_order:
            segmentation = replace(segmentation, lines=list(map(in_logical_order, segmentation.lines)))
            for step in self.meta["steps"]:
                if step.settings.get("bidi_reordering", True) is None:  # ALTO records it
                    step.settings["bidi_reordering"] = True
        self._write(segmentation, output, native=lambda result: "\n".join(line.prediction for line in result.lines))

    def _spare_edits(self, output: Path) -> None:
        """Kraken replaces any output. We keep one that a person has corrected, as its lines would be made anew."""
        if self.options.force or is_stream(output):
            return
        target = Target.at(output)
        if (
            target.document
            and target.document.has_proof()
            and (target.decision_count or target.document.may_hold_edits())
        ):
            raise target.refuse("holds a person's corrections", f"{FLAG}-force replaces it")
        if target.is_damaged and PRODUCT.encode() in (target.data or b""):
            raise target.refuse("is cut off, and may hold a person's corrections", f"{FLAG}-force replaces it")

    @contextmanager
    def _scratch(self) -> Iterator[Path]:
        """A file for kraken's stage to write to, in its cheap native format."""
        self.meta["output_mode"] = "native"
        try:
            with tempfile.TemporaryDirectory() as folder:
                yield Path(folder, "result")
        finally:
            self.meta["output_mode"] = self.mode

    def _write(self, result: Segmentation, output: Path, native: Callable[[Segmentation], str]) -> None:
        render = native if self.mode == "native" else self._serialize
        result = replace(result, line_orders=[])  # kraken writes invalid ALTO for several
        try:
            texts = {line.id: line.text for line in to_page(result).lines} if self.keep_display_order else {}
            if self.mode in XML_ROOTS:
                data = self._order_xml(render(result).encode(), texts)
            else:
                # Read through ALTO, the page is the one that `reorder` would see, and so gets the same order.
                alto = self._serialize(result, template="alto", template_source="native", sub_line_segmentation=False)
                (order,) = self._orders(formats.parse(alto.encode(), str(self.meta["orig_file"])), texts)
                data = render(apply_order(result, order)).encode()
        except Exception as error:
            _deliver(output, render(result).encode())
            cause = str(error) if isinstance(error, ReadOrderError) else repr(error)
            if not isinstance(error, InputError):
                cause = f"{self.meta['orig_file']}: {cause}"
            self._fail(error, f"{cause} (not ordered: {output} holds the result in kraken's own order)")
        else:
            _deliver(output, data)

    def _serialize(self, result: Segmentation, **overrides: Any) -> str:
        """What kraken's last stage would have written. `overrides` are arguments of its serializer."""
        with open_image(self.meta["base_image"]) as image:
            size = image.size
        arguments = {
            "writing_mode": self.meta.get("text_direction", "horizontal-tb"),  # only `ocr` sets it
            "template": self.meta["output_template"],
            "template_source": "custom" if self.mode == "template" else "native",
            "processing_steps": self.meta["steps"],
            "sub_line_segmentation": self.meta["subline_segmentation"],
        } | overrides
        text = serialize(result, image_size=size, **arguments)
        if arguments["template"] == "alto" and all(line.base_dir != "R" for line in result.lines):
            return text.replace(' BASEDIRECTION="rtl"', ' BASEDIRECTION="ltr"')  # kraken writes rtl for "L" too
        return text

    def _orders(self, document: formats.Document, texts: Mapping[str, str]) -> list[Order]:
        """The order of each page, reading `texts` for the lines that they name."""
        pages = [
            replace(page, lines=[replace(line, text=texts.get(line.id, line.text)) for line in page.lines])
            for page in document.pages()
        ]
        with formats.naming(document.name):
            return [self._order(page) for page in pages]

    def _order(self, page: Page) -> Order:
        """The pages before it in this run are a page's context."""
        context = tuple(self.texts_before)
        self.texts_before.append([line.text for line in page.lines])
        return self.orderer.order(page, context=context)

    def _order_xml(self, data: bytes, texts: Mapping[str, str]) -> bytes:
        """What `kraken-readorder reorder` makes of this file."""
        document = formats.parse(data, str(self.meta["orig_file"]))
        orders = self._orders(document, texts)
        _tell(document.name, document.apply(orders, keep_regions=self.options.keep_regions))
        return document.to_bytes()

    def _fail(self, error: Exception, message: str) -> None:
        """Go on to the next page, unless it would fail too or the user gave --raise-on-error."""
        self.failed = True
        complain(message)
        status = error.exit_status if isinstance(error, ReadOrderError) else 1
        if status != 1 or self.meta["raise_failed"]:
            sys.exit(status)  # kraken would catch the exception of ctx.exit


def _tell(name: str, result: Result) -> None:
    replaced = ["replaced its ReadingOrder, which 'kraken-readorder restore' puts back"] if result.replaced else []
    for remark in (*result.notes, *replaced):
        note(f"{name}: {remark}")


def is_stream(output: Path) -> bool:
    """Whether an output is the terminal, a pipe or the like, which cannot be replaced in one step."""
    return str(output) in ("-", "/dev/stdout") or (os.path.exists(output) and not os.path.isfile(output))


def _deliver(output: Path, data: bytes) -> None:
    if not is_stream(output):
        return write_atomic(output, data)
    try:
        with click.open_file(output, "ab") as file:
            file.write(data)
            file.flush()
    except OSError as error:
        raise OutputError(f"{output}: cannot be written: {error.strerror}") from error
