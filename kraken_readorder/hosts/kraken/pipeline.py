"""One run of kraken with ordering: check the command line, then put our stage in the place of kraken's last."""

from __future__ import annotations

import glob
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import click

from kraken_readorder.errors import ReadOrderError
from kraken_readorder.files import Options
from kraken_readorder.hosts.kraken.request import FLAG, KrakenRequest, UnsupportedKraken
from kraken_readorder.hosts.kraken.segmentation import TEXT_DIRECTIONS
from kraken_readorder.hosts.kraken.stages import XML_ROOTS, OrderingStages, Stage, is_stream
from kraken_readorder.messages import complain, note
from kraken_readorder.orderer import Orderer
from kraken_readorder.page import Direction
from kraken_readorder.settings import Settings

_META = ("input_format_type", "output_mode", "output_template", "raise_failed", "steps", "subline_segmentation")
_PARAMS = ("input", "batch_input", "suffix", "device")


def run(ctx: click.Context, request: KrakenRequest, stages: list[Any], process: Callable[[list[Stage]], None]) -> None:
    """Have kraken `process` its pages with its own `stages`, of which the last also orders."""
    missing = [key for key in _META if key not in ctx.meta] + [key for key in _PARAMS if key not in ctx.params]
    if missing:
        raise UnsupportedKraken(f"it has no {missing[0]!r} setting")
    options = dict(request.options)
    if "method" not in options:
        raise click.UsageError(f"The {FLAG}-... options need {FLAG} METHOD.")
    last = _last_stage(stages, request)
    writing = Options(options.pop("keep_regions", False), options.pop("force", False))
    _check_formats(ctx.meta, last, writing.keep_regions)
    _check_outputs(ctx.params)

    if last == "segment" and options["method"] != "layout":
        note("no text has been recognized yet, so lines are ordered by layout alone")
        options["method"] = "layout"
    from_kraken = {"device": ctx.params["device"].split(",")[0].strip(), "direction": _given_direction(request)}
    try:
        orderer = Orderer(Settings(**{**from_kraken, **options}))
        orderer.check()
    except ReadOrderError as error:
        complain(error)
        ctx.exit(error.exit_status)

    keep_display_order = request.given("ocr", "bidi_reordering") is False
    ours = OrderingStages(ctx.meta, orderer, writing, keep_display_order=keep_display_order)
    final: Stage = ours.rewrite
    if last:
        final = partial(ours.recognize if last == "ocr" else ours.segment, stages[-1])
    process([partial(ours.watch, stage) for stage in (*stages[:-1], final)])
    if ours.failed:
        ctx.exit(1)


def _last_stage(stages: list[Any], request: KrakenRequest) -> str | None:
    """The name of the stage whose result is ordered, or None where `reorder` stands alone."""
    if not stages:
        return None
    host = sys.modules.get("kraken.kraken")
    functions = {"ocr": getattr(host, "recognizer", None), "segment": getattr(host, "segmenter", None)}
    if None in functions.values():
        raise UnsupportedKraken("its stages are not the ones we know")
    last = next((name for name, known in functions.items() if getattr(stages[-1], "func", None) is known), None)
    if last is None and "ocr" in request.stages:
        raise UnsupportedKraken("'ocr' is not the last stage, or not the one we know")
    if last != "ocr" and not request.has_reorder:
        raise click.UsageError(f"{FLAG} needs an 'ocr' stage. To order without recognizing, add 'reorder' instead.")
    if last is None:
        raise click.UsageError("'reorder' stands alone, or follows 'segment' or 'ocr'.")
    if last not in request.stages:
        raise UnsupportedKraken(f"'{last}' has no text direction that we can follow")
    if last == "ocr" and not hasattr(stages[-1].keywords.get("model"), "predict"):
        raise UnsupportedKraken("'ocr' has no model that we can listen to")
    return last


def _check_formats(meta: dict[str, Any], last: str | None, keep_regions: bool) -> None:
    mode = meta["output_mode"]
    if last is None and meta["input_format_type"] == "image":
        raise click.UsageError("'reorder' needs lines: put 'segment' before it, or give XML input with -f xml.")
    if last is None and mode not in ("native", *XML_ROOTS):
        raise click.UsageError("'reorder' on its own writes the format that it reads. Other formats need 'ocr'.")
    plain_text = last == "ocr" and mode == "native"
    if keep_regions and last and mode not in XML_ROOTS and not plain_text:
        raise click.UsageError("Only PAGE (-x) and ALTO (-a) can hold streams without splitting regions.")


def _check_outputs(params: dict[str, Any]) -> None:
    """Refuse two inputs with one output file, as `-I 'page.*' -o .xml` gives. PDF pages get names of their own."""
    if params.get("format_type") == "pdf":
        return
    pairs = list(params["input"])
    for pattern in params["batch_input"] if params["suffix"] else ():
        matches = map(Path, glob.glob(os.path.expanduser(pattern), recursive=True))
        pairs += [(path, path.with_suffix(params["suffix"])) for path in matches]
    sources: dict[str, Path] = {}
    for source, target in pairs:
        if not is_stream(target):
            first = sources.setdefault(os.path.realpath(target), source)
            if os.path.realpath(first) != os.path.realpath(source):
                raise click.UsageError(f"{first} and {source} would both be written to {target}.")


def _given_direction(request: KrakenRequest) -> Direction | None:
    """The first text direction that the user gave to kraken."""
    given = (TEXT_DIRECTIONS.get(request.given(stage, "text_direction")) for stage in request.stages)
    return next(filter(None, given), None)
