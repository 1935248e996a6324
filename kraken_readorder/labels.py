"""What the type labels of lines and regions mean, in the vocabularies of PAGE, SegmOnto and Transkribus."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from kraken_readorder.page import PLAIN_KIND, Kind, Role


class Meanings(NamedTuple):
    """What a label speaks of. It may speak of several things, or of none."""

    main: bool
    margin: bool
    footnote: bool
    heading: bool
    furniture: bool
    drop_capital: bool
    table: bool
    interlinear: bool


_WORDS = {
    "main": "main|paragraph|^text|body|column",
    "margin": "margin(?!alia_meta)|gloss|comment|scholi|^notes?$",
    "footnote": "foot.?note|end.?note|apparatus",
    "heading": "heading|head$|rubric|(?<!running)(?<!running.)title",
    "furniture": "header|footer|running|number|folio|feuillet|catch|signature|quire|metadata|stamp|artefact",
    "drop_capital": "drop.?cap|initial",
    "table": "table(?!ofc)|cell",
    "interlinear": "interlin",
}
_FURNITURE: dict[Kind, str] = {
    "page-number": "number|folio|feuillet",
    "running-title": "running|header",
    "catchword": "catch",
    "signature": "signature|quire",
}


@lru_cache(4096)
def meanings(label: str) -> Meanings:
    return Meanings(**{name: bool(re.search(words, label.lower())) for name, words in _WORDS.items()})


@lru_cache(4096)
def joint_meanings(line_type: str, region_type: str) -> Meanings:
    """What either label speaks of."""
    return Meanings(*map(any, zip(meanings(line_type), meanings(region_type), strict=True)))


def is_caption(label: str) -> bool:
    return "caption" in label.lower()


def role_of(line_type: str, region_type: str) -> Role:
    """The role that a line's labels give it. Without any, it is main text.

    A region of main text overrules a line's type of note: an inline commentary is read where it stands.
    """
    either, region = joint_meanings(line_type, region_type), meanings(region_type)
    if either.furniture or either.drop_capital:
        return "furniture"
    if either.interlinear:
        return "gloss"
    aside = either.footnote or either.table or region.margin or is_caption(region_type)
    return "note" if aside or (either.margin and not region.main) else "main"


def kind_of(line_type: str, region_type: str, role: Role | None = None) -> Kind:
    """The kind of passage that a line's labels give it, within its `role` where that is known otherwise."""
    role, either = role or role_of(line_type, region_type), joint_meanings(line_type, region_type)
    both = f"{line_type} {region_type}".lower()
    named: dict[Role, dict[Kind, object]] = {
        "main": {"heading": either.heading, "table": either.table},
        "note": {
            "footnote": either.footnote,
            "table": either.table,
            "caption": is_caption(both),
            "commentary": "comment" in both,
        },
        "gloss": {},
        "furniture": {kind: re.search(words, both) for kind, words in _FURNITURE.items()},
    }
    return next((kind for kind, said in named[role].items() if said), PLAIN_KIND[role])
