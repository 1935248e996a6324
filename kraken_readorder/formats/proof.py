"""Digests that tell whether anyone has edited a file, or renamed its lines, since we wrote it."""

from __future__ import annotations

import hashlib
import re
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence

from lxml import etree

from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.source import encoding_of
from kraken_readorder.formats.tree import Element, name_of
from kraken_readorder.formats.values import with_order_index

_INDENTATION = re.compile(rb">\s*\n\s*<")
_LINE_INDEX = re.compile(rb' index="-?\d+"| custom="[^"]*"')
_MARK_LENGTH = 4


def content_digest(markup: Markup) -> str:
    """Changes with any edit but one to the order or a caption, which are decisions, or to indentation or dates."""
    members: list[bytes] = []
    order = markup.reading_order()

    def content(node: Element) -> bytes:
        if node.tag == markup.line_tag:  # Its words and glyphs can be thousands, so libxml2 does the walking.
            head, _, rest = etree.tostring(node, encoding="utf-8", with_tail=False).partition(b">")
            inside = _LINE_INDEX.sub(b"", head) + _INDENTATION.sub(b"><", b">" + rest)
            return inside + with_order_index(node.get("custom", ""), None).encode()
        if not isinstance(node.tag, str):
            return b"" if markup.is_ours(node) else (node.text or "").encode()
        attributes = {key: value for key, value in node.items() if key != "IDNEXT"}
        attributes["custom"] = with_order_index(node.get("custom", ""), None)
        parts = [repr((node.tag, sorted(attributes.items()), markup.own_text(node).strip())).encode()]
        for child in node:
            if child.tag == markup.line_tag or child.tag in markup.block_tags:
                members.append(markup.id(node).encode() + content(child))
            elif child is order:
                parts += map(str.encode, markup.remarks())
            elif not markup.is_ours(child) and name_of(child) not in ("Created", "LastChange"):
                parts.append(content(child))
        is_ours = name_of(node) == "Comments" and len(parts) == 1 and not markup.own_text(node)
        return b"" if is_ours else b"(" + b"".join(parts) + b")"

    around = [*markup.root.itersiblings(preceding=True), markup.root, *markup.root.itersiblings()]
    frame = b"".join([encoding_of(markup.root).upper().encode(), *map(content, around)])
    return hashlib.sha256(b"\0".join([frame, *sorted(members)])).hexdigest()[:32]


def shape_marks(markup: Markup, members: Sequence[Element]) -> str:
    """A few characters for the outline of each member, by which it is known again under another id."""
    return "".join(_shape_mark(markup, member) for member in members)


def _shape_mark(markup: Markup, member: Element) -> str:
    shape = f"{name_of(member)} {markup.outline_text(member).replace(',', ' ')}".rstrip()
    if "  " in shape or not shape.isprintable():
        shape = " ".join(shape.split())
    return b64encode(zlib.crc32(shape.encode()).to_bytes(4))[:_MARK_LENGTH].decode()


def _marks_by_id(ids: list[str], marks: str) -> dict[str, str]:
    return {name: marks[n * _MARK_LENGTH : (n + 1) * _MARK_LENGTH] for n, name in enumerate(ids)}


def of_same_shape(markup: Markup, ids: list[str], marks: str) -> set[str]:
    """The recorded ids that this file gives to members of the same outline."""
    then = _marks_by_id(ids, marks)
    return {name for name, member in markup.by_id().items() if then.get(name) == _shape_mark(markup, member)}


def present_ids(markup: Markup, ids: list[str], marks: str) -> list[str]:
    """The recorded ids as the members are called now: tools rename them, and even hand them round."""
    now = markup.by_id()
    if not marks:  # Version 1 has none, so only a file that kept its order and lost every id can be matched.
        lines_first = sorted(now, key=lambda name: now[name].tag != markup.line_tag)
        return lines_first if len(now) == len(ids) and now.keys().isdisjoint(ids) else ids
    then = _marks_by_id(ids, marks)
    shapes = {name: _shape_mark(markup, member) for name, member in now.items()}
    lost: dict[str, list[str]] = defaultdict(list)
    found: dict[str, list[str]] = defaultdict(list)
    for own, other, unmatched in ((then, shapes, lost), (shapes, then, found)):
        for name, mark in own.items():
            if other.get(name) != mark:
                unmatched[mark].append(name)
    pairs = (zip(old, found[mark], strict=True) for mark, old in lost.items() if len(old) == len(found[mark]))
    names = {old: new for each in pairs for old, new in each}
    taken = set(names.values())
    return [names.get(name) or (f"{name} (deleted)" if name in taken else name) for name in ids]
