"""The small languages inside attributes: numbers, lists of points, names of scripts, and PAGE's `custom`."""

from __future__ import annotations

import re
import unicodedata
from typing import Annotated

import msgspec

from kraken_readorder.errors import InputError
from kraken_readorder.page import Direction

MAX_COORDINATE = 1e9

_PLAIN_NUMBERS = msgspec.json.Decoder(list[Annotated[float, msgspec.Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]])
_INTEGER = re.compile(r"\s*-?[0-9]{1,18}\s*")
_PLAIN_ORDER_TAG = re.compile(r"readingOrder \{index:([0-9]{1,18});\}")
_SEPARATORS = str.maketrans(",()", "   ")
_ORDER_TAG = re.compile(r"(?<![^\s}])readingOrder\s*\{([^{}]*)\}\s*")
_STRUCTURE_TAG = re.compile(r"(?<![^\s}])(?:structure|type)\s*\{([^{}]*)\}")  # Kraken writes the second.
_ANY_TAG = re.compile(r"(?<![^\s}])([^\s{}]+)\s*\{([^{}]*)\}")
_RIGHT_TO_LEFT = re.compile(
    r"(?i)(arabic|hebrew|syriac|persian|urdu|yiddish|pashto|ar|ara|he|heb|fa|fas|per|ur|urd|yi|yid|ps|syr|syc)$"
    r"|(ar|he|fa|ur|yi|ps|syr)-(?!latn)|(\w+-)?(arab|aran|hebr|syr[cejn]|thaa|nkoo|samr|mand)\b"
)


def numbers(text: str) -> list[float]:
    try:  # Nearly all lists are plain enough for a JSON parser, which is several times quicker.
        return _PLAIN_NUMBERS.decode(f"[{text.replace(' ', ',')}]")
    except msgspec.DecodeError:
        pass
    try:
        values = list(map(float, text.translate(_SEPARATORS).split()))
    except ValueError:
        raise _unreadable(text) from None
    if not all(map(MAX_COORDINATE.__ge__, map(abs, values))):  # Also false for NaN.
        raise _unreadable(text)
    return values


def number(text: str | None) -> float | None:
    values = numbers(text or "")
    if len(values) > 1:
        raise _unreadable(text or "")
    return values[0] if values else None


def points(text: str) -> tuple[tuple[float, float], ...]:
    """Read 'x,y x,y', 'x y x y' or '(x,y) (x,y)'."""
    values = numbers(text)
    if len(values) % 2:
        raise _unreadable(text)
    return tuple(zip(values[::2], values[1::2], strict=True))


def _unreadable(text: str) -> InputError:
    return InputError(f"unreadable coordinates {text[:40] + '...' * (len(text) > 40)!r}")


def integer(text: str | None) -> int | None:
    return int(text) if text and _INTEGER.fullmatch(text) else None


def _property(tag: re.Pattern[str], custom: str, name: str) -> str:
    found = tag.search(custom)
    pairs = (entry.partition(":") for entry in found[1].split(";")) if found else ()
    return next((value.strip() for key, _, value in pairs if key.strip() == name), "")


def structure_type(custom: str) -> str:
    return _property(_STRUCTURE_TAG, custom, "type") if "type" in custom else ""


def with_structure_type(custom: str, label: str) -> str:
    """It goes last, as eScriptorium reads a type up to the last brace."""
    return f"{_STRUCTURE_TAG.sub('', custom).strip()} structure {{type:{label};}}".strip()


def as_id(name: str) -> str:
    """The name with just what XML allows in an id."""
    return re.sub(r"^(?![A-Za-z_])|[^\w.-]", "_", name)


def inheritable(custom: str) -> str:
    """The tags that hold for any part of a region: not its place in the order, nor those on a stretch of its text."""
    return " ".join(tag[0] for tag in _ANY_TAG.finditer(custom) if tag[1] != "readingOrder" and "offset" not in tag[2])


def order_index(custom: str) -> int | None:
    if plain := _PLAIN_ORDER_TAG.match(custom):
        return int(plain[1])
    return integer(_property(_ORDER_TAG, custom, "index")) if "readingOrder" in custom else None


def with_order_index(custom: str, index: int | None) -> str:
    """Set or remove the readingOrder tag. It goes first, as eScriptorium reads a type up to the last brace."""
    rest = (_ORDER_TAG.sub("", custom) if "readingOrder" in custom else custom).strip()
    return rest if index is None else f"readingOrder {{index:{index};}} {rest}".strip()


def custom_template(custom: str) -> list[int | str]:
    """How `custom` is put together, without what it says: order tags and outer blanks, and lengths for the rest."""
    outer = rf"(?:{_ORDER_TAG.pattern}|\s)+"
    template: list[int | str] = []
    position = 0
    for found in re.finditer(rf"\A{outer}|{outer}\Z|{_ORDER_TAG.pattern}", custom):
        template += [found.start() - position, found[0]]
        position = found.end()
    return [*template, len(custom) - position]


def filled_template(template: list[int | str], custom: str) -> str:
    """`custom` as it was put together before, or just with its earlier index if the rest has changed since."""
    rest, filled = (_ORDER_TAG.sub("", custom, count=1).strip(), "")
    if sum(part for part in template if isinstance(part, int)) != len(rest):
        return with_order_index(rest, order_index(" ".join(part for part in template if isinstance(part, str))))
    for part in template:
        filled, rest = (filled + part, rest) if isinstance(part, str) else (filled + rest[:part], rest[part:])
    return filled


def is_right_to_left(text: str) -> bool:
    """Whether most letters are."""
    if text.isascii():
        return False
    classes = list(map(unicodedata.bidirectional, text))
    return classes.count("R") + classes.count("AL") > classes.count("L")


def direction_of_script(name: str | None) -> Direction | None:
    """'rtl' for the name or code of a right-to-left script or language."""
    return "rtl" if name and _RIGHT_TO_LEFT.match(name) else None
