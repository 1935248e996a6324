"""What PAGE and ALTO have in common, and what each must supply.

A *block* is any region of the page, with or without text. Lines and blocks together are the *members* of a file.
"""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, cast

from lxml import etree

from kraken_readorder.errors import InputError
from kraken_readorder.formats import tree
from kraken_readorder.formats.source import MAX_LINES
from kraken_readorder.formats.tree import Element, name_of, parent_of
from kraken_readorder.page import KINDS, Anchor, Direction, Kind, Points, Role

PRODUCT = "kraken-readorder"
CAPTIONS: dict[Role, str] = {
    "main": "main text",
    "note": "commentary or note",
    "gloss": "interlinear gloss",
    "furniture": "page furniture",
}

_OUR_CAPTION = re.compile(rf"({'|'.join(CAPTIONS.values())})( \(\d+\))?")
_STATED_ATTRIBUTES = frozenset({"id", "index", "regionRef", "caption", "ID", "REF", "TAGREFS"})

Marks = dict[str, dict[str, str | int | list[int | str]]]
"""Earlier values of attributes that ordering rewrites: by attribute, then by member id, or '' for the whole file."""


def is_our_caption(caption: str) -> bool:
    return bool(_OUR_CAPTION.fullmatch(caption))


def role_in_caption(caption: str) -> Role | None:
    """The role that a caption names, in our words or by its own name."""
    words = caption.partition("(")[0].strip().lower()
    return next((role for role, ours in CAPTIONS.items() if words in (role, ours, *ours.split(" or "))), None)


@dataclass(frozen=True)
class Entry:
    """One place in a stream: a block, consecutive lines, or a block with just those lines."""

    block: Element | None
    lines: Sequence[Element] = ()

    @property
    def finest(self) -> Sequence[Element]:
        return self.lines or ([] if self.block is None else [self.block])


class Listed(NamedTuple):
    """A stream as the file lists it. `caption` is one that a person gave it."""

    role: Role
    entries: list[Entry]
    caption: str = ""


Listing = list[Listed]
"""The streams of one page."""


class Tie(NamedTuple):
    """A note or gloss, as its region or else its first line, with what it explains."""

    note: Element
    kind: Kind
    anchor: Anchor


def stated_tie(note: Element | None, kind: str, line: str, span: str) -> Tie | None:
    """From what a file says, with `span` as in '12-19'."""
    found = re.fullmatch(r"([0-9]{1,5})-([0-9]{1,5})", span)
    anchor = Anchor(line, int(found[1]), int(found[2])) if found else Anchor(line)
    return None if note is None or kind not in KINDS else Tie(note, KINDS[KINDS.index(kind)], anchor)


def span_text(anchor: Anchor) -> str:
    return "" if anchor.start is None or anchor.end is None else f"{anchor.start}-{anchor.end}"


class Markup(ABC):
    """One parsed file. Methods read the tree as it is when they are called."""

    id_name: ClassVar[str]
    ref_name: ClassVar[str]
    other_ref_names: ClassVar[Sequence[str]] = ()
    text_block: ClassVar[str]
    block_names: ClassVar[Sequence[str]]
    usual_types: ClassVar[Mapping[Kind, str]]

    def __init__(self, root: Element) -> None:
        self.root = root
        self.ns = root.tag[: root.tag.find("}") + 1]
        self.line_tag = self.ns + "TextLine"
        self.block_tags = frozenset(self.ns + name for name in self.block_names)
        self._members: list[Element] = []
        """Held only so that lxml need not make their Python objects and tags again at each walk."""

    # Members

    def id(self, element: Element) -> str:
        return element.get(self.id_name, "")

    def child(self, parent: Element | None, *names: str) -> Element | None:
        """The first child with the first name, its first child with the second, and so on."""
        for name in names:
            if parent is not None:
                parent = next(parent.iterchildren(self.ns + name), None)
        return parent

    def lines(self, within: Element) -> list[Element]:
        return list(within.iter(self.line_tag))

    def own_lines(self, parent: Element) -> list[Element]:
        return list(parent.iterchildren(self.line_tag))

    def blocks(self, within: Element) -> list[Element]:
        return list(within.iter(*self.block_tags))

    def all_blocks(self) -> dict[str, Element]:
        return {self.id(block): block for page in self.pages() for block in self.blocks(page)}

    def members(self) -> list[Element]:
        self._members = [member for page in self.pages() for member in page.iter(self.line_tag, *self.block_tags)]
        return self._members

    def by_id(self) -> dict[str, Element]:
        return {member.get(self.id_name, ""): member for member in self.members()}

    def region_of(self, line: Element) -> str | None:
        parent = parent_of(line)
        return self.id(parent) if parent.tag in self.block_tags else None

    def table_of(self, block: Element) -> Element | None:
        """The outermost table that the block is, or is in."""
        around = [*reversed(list(block.iterancestors(*self.block_tags))), block]
        return next(filter(self.is_table, around), None)

    def _values(self, attribute: str) -> list[str]:
        return cast("list[str]", self.root.xpath(f"descendant-or-self::*/@{attribute}", smart_strings=False))

    def all_ids(self) -> list[str]:
        return [*self._values(self.id_name), self.root.get("pcGtsId", "")]

    def all_refs(self, *attributes: str) -> list[str]:
        return [ref for attribute in attributes for value in self._values(attribute) for ref in value.split()]

    @cached_property
    def _taken(self) -> set[str]:
        """Ids in use, and those of dangling references, which must not come to life."""
        return {*self.all_ids(), *self.all_refs(self.ref_name, *self.other_ref_names)}

    def fresh_id(self, stem: str) -> str:
        name, n = stem, 1
        while name in self._taken:
            n += 1
            name = f"{stem}_{n}"
        self._taken.add(name)
        return name

    def new(self, name: str, parent: Element | None = None, /, **attributes: str) -> Element:
        if parent is None:
            return self.root.makeelement(self.ns + name, attributes)
        return etree.SubElement(parent, self.ns + name, attributes)

    def check(self) -> None:
        if not self.pages():
            raise InputError("the file has no Page element")
        for page in self.pages():
            if (count := len(self.lines(page))) > MAX_LINES:
                raise InputError(f"a page has {count:,} lines, more than the limit of {MAX_LINES:,}")

    def mint_ids(self) -> dict[str, str | None]:
        """Give an id to each member that has none, or one that is taken. Return them, each with what it replaces."""
        members = self.members()
        minted: dict[str, str | None] = {}
        for n, member in enumerate([member for member in members if not self.id(member)], 1):
            member.set(self.id_name, self.fresh_id(f"readorder_{name_of(member)}{n}"))
            minted[self.id(member)] = None
        taken = set(Counter(self.all_ids()) - Counter(map(self.id, members)))
        for member in members:
            if (name := self.id(member)) in taken:
                member.set(self.id_name, self.fresh_id(name))
                minted[self.id(member)] = name
            taken.add(name)
        return minted

    # The ReadingOrder element

    def reading_order(self) -> Element | None:
        return self.child(self.order_place()[0], "ReadingOrder")

    def set_reading_order(self, new: Element | None) -> None:
        old = self.reading_order()
        if old is not None and new is not None:
            tree.replace(old, new)
        elif old is not None:
            tree.remove(old)
        elif new is not None:
            parent, earlier = self.order_place()
            tree.append(parent, new, following=earlier)

    def remarks(self) -> list[str]:
        """What the ReadingOrder says besides an order and captions."""
        found = []
        for node in () if (order := self.reading_order()) is None else order.iter():
            if not any(word in name_of(node) for word in ("Order", "Group", "Ref")):
                found.append(f"{name_of(node)} {node.text or ''}")
            found += (f"{key!s}={value!s}" for key, value in node.attrib.items() if key not in _STATED_ATTRIBUTES)
        return found

    # Our record

    def is_ours(self, node: Element) -> bool:
        """Whether a node is our record, or holds a stream's caption."""
        return node.tag is etree.PI and node.target == PRODUCT  # type: ignore[attr-defined]

    def own_text(self, element: Element) -> str:
        """The element's text, without our record."""
        return tree.text_of(element)

    def record(self) -> str | None:
        note = self._instruction()
        return self.read_record() if note is None else note.text

    def set_record(self, record: str | None) -> None:
        """Store the record in the metadata or, in a file that has none, in a processing instruction."""
        if (note := self._instruction()) is not None:
            tree.remove(note)
        if (metadata := self.metadata()) is not None:
            self.remove_record(metadata)
            if record is not None:
                self.write_record(metadata, record)
        elif record is not None:
            tree.insert(self.root, etree.PI(PRODUCT, record.replace("?>", "?\\u003e")), after=None)

    def _instruction(self) -> Element | None:
        notes = self.root.iterchildren(etree.PI)
        return next((note for note in notes if note.target == PRODUCT), None)  # type: ignore[attr-defined]

    # What each format supplies

    @abstractmethod
    def pages(self) -> list[Element]: ...

    @abstractmethod
    def sheet(self, page: Element) -> tuple[float | None, float | None, str | None]:
        """Width, height and image name."""

    @abstractmethod
    def text(self, line: Element) -> str: ...

    @abstractmethod
    def words(self, line: Element) -> Iterator[tuple[str, Points]]:
        """The text and outline of each word, or of its glyphs, in reading order."""

    @abstractmethod
    def baseline(self, line: Element) -> Points: ...

    @abstractmethod
    def polygon(self, member: Element) -> Points: ...

    @abstractmethod
    def outline_text(self, member: Element) -> str:
        """The member's coordinates as they are written."""

    @abstractmethod
    def caption(self, group: Element) -> str: ...

    def block_caption(self, block: str) -> str:
        """The caption of the chain that starts with this block."""
        return ""

    @abstractmethod
    def label(self, member: Element) -> str: ...

    @abstractmethod
    def direction(self, element: Element) -> Direction | None:
        """What the element itself declares."""

    @abstractmethod
    def is_table(self, block: Element) -> bool: ...

    @abstractmethod
    def refs(self, element: Element) -> list[str]:
        """The ids that a group or a reference names itself."""

    @abstractmethod
    def order_place(self) -> tuple[Element, Collection[str]]:
        """The parent of the ReadingOrder, and the names of the children that precede it."""

    @abstractmethod
    def sequences(self) -> list[list[str]]:
        """The orders of members that attributes state."""

    def chains(self) -> list[list[str]]:
        """Sequences of blocks that stand in for a ReadingOrder."""
        return []

    @abstractmethod
    def new_region(self, name: str, like: Element, outline: Sequence[tuple[int, int]]) -> Element: ...

    @abstractmethod
    def retype(self, region: Element, label: str) -> None:
        """Give a new region this type in place of the one that it inherited."""

    @abstractmethod
    def write_ties(self, ties: Sequence[Tie]) -> None: ...

    @abstractmethod
    def ties(self) -> list[Tie]:
        """Those that we wrote, as the file has them now."""

    @abstractmethod
    def tied(self) -> list[Element]:
        """The members from which a tie starts, whoever wrote it."""

    @abstractmethod
    def remove_ties(self) -> None:
        """Undo `write_ties`, and whatever else tags a member with its stream."""

    @abstractmethod
    def write_order(self, pages: Sequence[Listing], by_line: bool) -> None:
        """Write the ReadingOrder and every attribute that states an order. The elements are already in place."""

    @abstractmethod
    def add_ref(self, name: str, after: Element) -> Element:
        """Refer to one more member, after an existing reference."""

    @abstractmethod
    def marks(self) -> Marks: ...

    @abstractmethod
    def reset_marks(self, marks: Marks, known: Collection[str]) -> None:
        """Undo `write_order`'s attributes, on the file and on those members that it knew."""

    @abstractmethod
    def metadata(self) -> Element | None: ...

    @abstractmethod
    def read_record(self) -> str | None: ...

    @abstractmethod
    def write_record(self, metadata: Element, record: str) -> None: ...

    @abstractmethod
    def remove_record(self, metadata: Element) -> None: ...
