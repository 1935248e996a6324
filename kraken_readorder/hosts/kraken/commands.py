"""What we add to kraken's command line. Loaded at each start of kraken, so it imports nothing heavy."""

from __future__ import annotations

from functools import partial
from types import ModuleType
from typing import Any

import click

from kraken_readorder.hosts.kraken.request import FLAG, KrakenRequest, UnsupportedKraken
from kraken_readorder.options import SETTING_OPTIONS
from kraken_readorder.settings import Settings

# Kraken passes all of ctx.meta to its configuration classes as keywords, so the key must not look like one of theirs.
_KEY = "kraken_readorder.request"

_FOLLOWS_KRAKEN = {"device": "kraken's --device", "direction": "--text-direction if given, else detected per page"}


def attach(host: ModuleType | None) -> None:
    """Add our options to kraken's group and to `ocr`. Nothing else changes until one of them is used."""
    for name in ("cli", "ocr"):
        command = getattr(host, name, None)
        if isinstance(command, click.Command) and not any(FLAG in param.opts for param in command.params):
            command.params.extend(_options(method_flag=FLAG, prefix=FLAG + "-"))
    for name in ("segment", "ocr"):
        for param in getattr(getattr(host, name, None), "params", ()):
            if param.name == "text_direction" and param.callback is None:
                param.callback = _note_stage


def _options(method_flag: str, prefix: str) -> list[click.Parameter]:
    """One option per setting. None has a default value, so that we can tell which the user gave."""
    keep_regions = {"is_flag": True, "help": "Move no line out of its region; refer to lines instead."}
    force = {"is_flag": True, "help": "Replace outputs even if they hold a person's edits."}
    options: list[click.Parameter] = []
    for name, keywords in {**SETTING_OPTIONS, "keep_regions": keep_regions, "force": force}.items():
        flag = method_flag if name == "method" else prefix + name.replace("_", "-")
        text, default = keywords["help"], _FOLLOWS_KRAKEN.get(name, getattr(Settings, name, None))
        if flag == FLAG:
            text = f"Put the lines in reading order, stream after stream. {text}"
        elif default is not None:
            text = f"{text.partition('  [default')[0]}  [default: {default}]"
        keywords = {**keywords, "help": text, "expose_value": False, "callback": partial(_note_option, name)}
        options.append(click.Option([flag], **keywords))
    return options


def _request(ctx: click.Context) -> KrakenRequest:
    return ctx.meta.setdefault(_KEY, KrakenRequest())


def _note_stage(ctx: click.Context, param: click.Parameter, value: Any) -> Any:
    _request(ctx).stages[ctx.command.name or ""] = ctx
    return value


def _note_option(name: str, ctx: click.Context, param: click.Parameter, value: Any) -> None:
    if value is not None and value is not False:
        _request(ctx).options[name] = value
        _take_over(ctx)


def _take_over(ctx: click.Context) -> None:
    """Step in before the function to which kraken's group hands its stages, until this command line is done."""
    root = ctx.find_root()
    process = getattr(root.command, "_result_callback", None)
    if process is None or not getattr(root.command, "chain", False):
        raise UnsupportedKraken("its command is not a chain of stages")
    if getattr(process, "func", None) is not _process:
        set_callback = partial(setattr, root.command, "_result_callback")
        set_callback(partial(_process, process))
        root.call_on_close(partial(set_callback, process))


def _process(process: Any, stages: list[Any], /, **params: Any) -> None:
    ctx = click.get_current_context()
    request = _request(ctx)
    if not request.options:  # left behind in this process by a command line that did not parse
        return process(stages, **params)
    try:
        from kraken_readorder.hosts.kraken.pipeline import run
    except ImportError as error:
        raise UnsupportedKraken(str(error)) from error
    return run(ctx, request, [stage for stage in stages if stage is not reorder], partial(process, **params))


@click.command("reorder", params=_options(method_flag="--method", prefix="--"))
@click.pass_context
def reorder(ctx: click.Context) -> click.Command:
    """Puts lines in reading order, stream after stream.

    On its own it orders PAGE or ALTO input (-f page, alto or xml) and changes nothing else in it. After `segment`
    it orders by layout. With `ocr` it orders the recognized text, as --reading-order does.
    """
    request = _request(ctx)
    request.has_reorder = True
    request.options.setdefault("method", Settings.method)
    _take_over(ctx)
    return reorder  # kraken wants a stage of each command; the pipeline decides what runs
