"""Bytes to an XML tree and back, within stated limits and without expanding entities."""

from __future__ import annotations

import contextlib
import os
import re
from typing import Any, cast

from lxml import etree

from kraken_readorder.errors import InputError
from kraken_readorder.formats.archives import opened
from kraken_readorder.formats.tree import Element, name_of

MAX_BYTES = 128 * 2**20
MAX_TAGS = 8_000_000
MAX_LINES = 100_000
MAX_LINE_LENGTH = 10_000
MAX_DEPTH = 256
MAX_VALUE_BYTES = 10_000_000
"""The last two are libxml2's own limits, on nesting and on one text or attribute."""

_SAFE: dict[str, Any] = {"resolve_entities": False, "load_dtd": False, "no_network": True, "strip_cdata": False}


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The file, or just enough of it for `parse_xml` to see that it is too large."""
    try:
        with opened(path) as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error


def _check_size(data: bytes, what: str) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MB")
    if data.count(b"<") > MAX_TAGS:
        raise InputError(f"{what} has more than the limit of {MAX_TAGS:,} tags")


def parse_xml(data: bytes) -> Element:
    _check_size(data, "the file")
    if not data or data.isspace():
        raise InputError("the file is empty")
    parser: Any = etree.XMLParser(**_SAFE)
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(_cause(error)) from error
    # An entity of an external DTD only gets a warning, and in an attribute it is dropped without a trace in the tree.
    dtd: Any = root.getroottree().docinfo.internalDTD
    if dtd is not None and (
        dtd.entities()
        or any(entry.type_name == "WAR_UNDECLARED_ENTITY" for entry in parser.error_log)
        or next(root.iter(etree.Entity), None) is not None
    ):
        raise InputError("the file uses XML entities, which are never expanded: replace them with their text")
    return root


def parse_start(data: bytes) -> Element | None:
    """As much of a file that was cut off as makes a tree."""
    _check_size(data, "the file")
    try:
        return etree.fromstring(data, etree.XMLParser(recover=True, **_SAFE))
    except etree.XMLSyntaxError:
        return None


def _cause(error: etree.XMLSyntaxError) -> str:
    said = " ".join(error.msg.split())
    if "Excessive depth" in said:
        return f"elements are nested deeper than the limit of {MAX_DEPTH}"
    if any(sign in said for sign in ("XML_PARSE_HUGE", "huge text node", "AttValue length too long")):
        return f"a text or attribute is longer than the limit of {MAX_VALUE_BYTES:,} bytes"
    if error.code == etree.ErrorTypes.ERR_NO_MEMORY:  # type: ignore[attr-defined]
        return "there is not enough memory to read the file"
    return f"not well-formed XML: {said}"


def encoding_of(root: Element) -> str:
    """The one that the file declares. Writing in it keeps the bytes, even where the declaration is wrong."""
    declared = root.getroottree().docinfo.encoding or "utf-8"
    return "utf-8" if declared.upper() in ("UTF-8", "UTF8") else declared


def serialize(root: Element) -> bytes:
    """A result past the limits is refused, since it could be neither read nor restored."""
    tree = root.getroottree()
    options: dict[str, Any] = {"standalone": True} if tree.docinfo.standalone else {}
    data = cast(bytes, etree.tostring(tree, encoding=encoding_of(root), xml_declaration=True, **options))
    data += b"\n" * (b"\0" not in data[:8])  # not in UTF-16
    _check_size(data, "the result")
    return data


def is_cut_off(data: bytes) -> bool:
    """Whether a file is empty, or starts as a page and lacks its last tag. A slip in an editor leaves that tag."""
    if data[-16:].rstrip().endswith((b"PcGts>", b"alto>")):
        return False
    data = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")  # UTF-16 has a NUL beside each letter
    root = re.search(rb"<(?:[\w.-]+:)?([\w.-]+)[\s>/]", data)
    starts_as_page = root[1] in (b"PcGts", b"alto") if root else data[:1] in (b"", b"<")
    return starts_as_page and not re.search(rb"[/:](PcGts|alto)\s*>", data)


def is_page_file(path: str | os.PathLike[str]) -> bool:
    """False for METS and other XML. A file too broken to tell counts as a page, so that loading it reports why."""
    parser: Any = etree.XMLPullParser(events=("start",), **_SAFE)
    with contextlib.suppress(OSError, etree.XMLSyntaxError), opened(path) as file:
        while file.tell() < MAX_BYTES and (chunk := file.read(512)):
            parser.feed(chunk)
            for _, root in parser.read_events():
                return name_of(root) in ("PcGts", "alto")
    return True
