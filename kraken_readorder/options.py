"""The command-line form of Settings, shared by our commands and kraken's. Imports only click."""

from __future__ import annotations

from typing import Any

import click

from kraken_readorder.page import DIRECTIONS
from kraken_readorder.settings import DEFAULT_MODELS, METHODS, SOLVERS, Settings

SETTING_OPTIONS: dict[str, dict[str, Any]] = {
    "method": {
        "type": click.Choice(METHODS),
        "help": "semantic: layout and text. layout: no text models, no download. paper: the published method.",
    },
    "model": {
        "metavar": "NAME_OR_FOLDER",
        "help": "Hugging Face causal language model.  [default: {semantic}; for paper, {paper}]".format(
            **DEFAULT_MODELS
        ),
    },
    "device": {"metavar": "DEVICE", "help": "Where the language model runs: auto, cpu, cuda, cuda:1, mps."},
    "direction": {"type": click.Choice(DIRECTIONS), "help": "Writing direction.  [default: detected per page]"},
    "profile": {
        "type": click.Path(exists=True, dir_okay=False),
        "help": "A profile made by 'kraken-readorder train'.",
    },
    "solver": {"type": click.Choice(SOLVERS), "help": "How links are chosen.  [default: exact; for paper, max-regret]"},
    "causal_weight": {"type": float, "help": "For paper: weight of the causal likelihood."},
    "next_sentence_model": {"metavar": "NAME_OR_FOLDER", "help": "For paper: the next-sentence model."},
    "next_sentence_weight": {"type": float, "help": "For paper: weight of the next-sentence score."},
    "embedding_model": {"metavar": "NAME_OR_FOLDER", "help": "For paper: the sentence-embedding model."},
    "embedding_weight": {"type": float, "help": "For paper: weight of embedding similarity."},
}
"""Keyword arguments of click.Option for each field of Settings."""


def setting_options(*, without: tuple[str, ...] = ()) -> Any:
    """Decorate a command with one option per field of Settings; it gets them as keywords of the same names."""

    def decorate(command: Any) -> Any:
        for name, keywords in reversed(SETTING_OPTIONS.items()):
            if name not in without:
                flag = "--" + name.replace("_", "-")
                command = click.option(flag, default=getattr(Settings, name), show_default=True, **keywords)(command)
        return command

    return decorate
