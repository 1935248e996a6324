"""ALTO, 1 to 4.4, also under the namespaces of CCS, Gallica and pdfalto."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from urllib.parse import quote, unquote

from kraken_readorder.formats import tree, values
from kraken_readorder.formats.alto_tags import ANCHOR, REGION_TYPE, STREAM, Tags
from kraken_readorder.formats.markup import CAPTIONS, PRODUCT, Listing, Marks, Markup, Tie, span_text, stated_tie
from kraken_readorder.formats.tree import Element, name_of, parent_of, set_attribute, text_of
from kraken_readorder.formats.vocabulary import SEGMONTO_TYPES
from kraken_readorder.formats.words import Word, logical_order, wants_glyphs
from kraken_readorder.hyphens import HYPHENS
from kraken_readorder.page import Direction, Points, Role

_BOX = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
_INHERITED = ("STYLEREFS", "TAGREFS", "ROTATION", "language", "LANG", "BASEDIRECTION")
_DIRECTIONS: dict[str | None, Direction] = {"ltr": "ltr", "rtl": "rtl", "ttb": "ttb-rtl"}
_BEFORE_READING_ORDER = {
    "{http://www.w3.org/2001/XMLSchema-instance}schemaLocation": re.compile(r"(?<=alto-4-)[012](?=\.xsd)"),
    "SCHEMAVERSION": re.compile(r"(?<=^4\.)[012]$"),
}
"""Where a file names a minor version that has no ReadingOrder yet."""


class Alto(Markup):
    namespace = re.compile(
        r"(\{https?://(www\.loc\.gov/standards/alto/(ns-v[234]#|v3/alto\.xsd)"
        r"|schema\.ccs-gmbh\.com/ALTO|bibnum\.bnf\.fr/ns/alto_prod)\})?alto"
    )
    id_name = "ID"
    ref_name = "REF"
    other_ref_names = ("IDNEXT",)
    text_block = "TextBlock"
    usual_types = SEGMONTO_TYPES
    block_names = ("TextBlock", "ComposedBlock", "Illustration", "GraphicalElement")

    @property
    def _is_version_4(self) -> bool:
        return self.ns.endswith("v4#}")

    @property
    def _has_tags(self) -> bool:
        """They came in 2.1."""
        is_2_1 = any("alto-2-1" in str(value) for value in self.root.attrib.values())
        return self.ns.endswith(("v3#}", "v4#}", "v3/alto.xsd}")) or is_2_1

    @cached_property
    def _tags(self) -> Tags:
        return Tags(self)

    def pages(self) -> list[Element]:
        return self.root.findall(f"{self.ns}Layout/{self.ns}Page")

    def sheet(self, page: Element) -> tuple[float | None, float | None, str | None]:
        width, height = (values.number(page.get(name)) or None for name in ("WIDTH", "HEIGHT"))
        return width, height, text_of(self.child(self.metadata(), "sourceImageInformation", "fileName")).strip() or None

    def _strings(self, line: Element) -> tuple[list[Element], bool]:
        """Its String, SP and HYP elements in reading order, and whether every two words have a space between them."""
        children = list(line.iterchildren(self.ns + "String", self.ns + "SP", self.ns + "HYP"))
        if len(children) > 1 and not all(child.get("CONTENT", "").isascii() for child in children):
            strings = [child for child in children if child.tag == self.ns + "String"]
            with suppress(ValueError):
                if order := logical_order([Word(s.get("CONTENT", ""), float(s.get("HPOS", ""))) for s in strings]):
                    return [*(strings[n] for n in order), *line.iterchildren(self.ns + "HYP")], True
        return children, self.child(line, "SP") is None

    def text(self, line: Element) -> str:
        """Strings are parted by SP elements or, in a line that has none, always. A broken word ends in one hyphen."""
        children, always_spaced = self._strings(line)
        parts: list[str] = []
        gap = broken = False
        for child in children:
            name, content = name_of(child), child.get("CONTENT", "")
            if name == "String" and content:
                parts.append(" " + content if parts and (gap or always_spaced) else content)
                broken = child.get("SUBS_TYPE") == "HypPart1"
            elif name == "HYP" and not (parts and parts[-1].endswith(tuple(HYPHENS))):
                parts.append(content)
            gap = name == "SP" or (gap and not content)
        text = "".join(parts)
        return text + "-" if broken and not text.rstrip().endswith(tuple(HYPHENS)) else text

    def words(self, line: Element) -> Iterator[tuple[str, Points]]:
        strings = [child for child in self._strings(line)[0] if child.tag == self.ns + "String"]
        for string in strings:
            glyphs = list(string.iterchildren(self.ns + "Glyph")) if wants_glyphs(string.get("CONTENT", "")) else []
            for part in glyphs or [string] * (len(strings) > 1):
                yield part.get("CONTENT", ""), self._box(part) or self.polygon(part)

    def _box(self, element: Element) -> Points:
        left, top, width, height = (values.number(element.get(name)) for name in _BOX)
        if left is None or top is None or width is None or height is None or not (width or height):
            return ()
        return _corners(left, top, left + width, top + height)

    def polygon(self, member: Element) -> Points:
        shape = self.child(member, "Shape", "Polygon")
        if points := (shape is not None and values.points(shape.get("POINTS", ""))) or self._box(member):
            return points
        words = [point for word in member.iterchildren(self.ns + "String") for point in self._box(word)]
        return _corners(*_bounds(words)) if words else ()

    def baseline(self, line: Element) -> Points:
        """Before 4.2 a baseline is one height. Some writers put 0 or an offset there, which says nothing."""
        text = line.get("BASELINE", "")
        if len(heights := values.numbers(text)) != 1:
            return values.points(text)
        if not (polygon := self.polygon(line)):
            return ()
        left, top, right, bottom = _bounds(polygon)
        plausible = top <= heights[0] <= bottom + (bottom - top)
        return ((left, heights[0]), (right, heights[0])) if plausible else ()

    def outline_text(self, member: Element) -> str:
        shape = self.child(member, "Shape", "Polygon")
        return " ".join([*(member.get(name, "") for name in _BOX), "" if shape is None else shape.get("POINTS", "")])

    def caption(self, group: Element) -> str:
        return next((tag.get("LABEL", "") for tag in self._tags.on(group) if tag.get("TYPE") == STREAM), "")

    def block_caption(self, block: str) -> str:
        return self._chain_captions.get(block, "")

    @cached_property
    def _chain_captions(self) -> dict[str, str]:
        tagged = not self._is_version_4 and self._tags.of_type(STREAM)
        return {name: self.caption(block) for name, block in self.all_blocks().items()} if tagged else {}

    def label(self, member: Element) -> str:
        return next((tag.get("LABEL", "") for tag in self._tags.types_on(member)), "")

    @cached_property
    def _kraken_means_ltr(self) -> bool:
        """Kraken writes 'rtl' for either value of its --base-dir."""
        settings = self.root.iterfind(f"{self.ns}Description//{self.ns}processingStepSettings")
        return any(re.search(r"\bbidi_reordering: L\b", text_of(each)) for each in settings)

    def direction(self, element: Element) -> Direction | None:
        declared = _DIRECTIONS.get(element.get("BASEDIRECTION"))
        declared = "ltr" if declared == "rtl" and self._kraken_means_ltr else declared
        return declared or values.direction_of_script(element.get("LANG") or element.get("language"))

    def is_table(self, block: Element) -> bool:
        kind = block.get("TYPE") or self.label(block)
        return name_of(block) == "ComposedBlock" and kind.lower() in ("table", "tablezone")

    def refs(self, element: Element) -> list[str]:
        return element.get(self.ref_name, "").split()

    def order_place(self) -> tuple[Element, Collection[str]]:
        return self.root, ("Description", "Styles", "Tags")

    def _paths(self) -> list[list[str]]:
        """Every block once, along IDNEXT."""
        following = {name: block.get("IDNEXT", "") for name, block in self.all_blocks().items()}
        targets = set(following.values())
        paths = []
        for name in sorted(following, key=targets.__contains__):
            path = []
            while name in following:
                path.append(name)
                name = following.pop(name)
            paths.append(path)
        return [path for path in paths if path]

    def chains(self) -> list[list[str]]:
        paths = self._paths()
        return paths if any(len(path) > 1 for path in paths) or any(self._chain_captions.values()) else []

    def sequences(self) -> list[list[str]]:
        return [[name for path in self._paths() for name in path]]

    def new_region(self, name: str, like: Element, outline: Sequence[tuple[int, int]]) -> Element:
        left, top, right, bottom = _bounds(outline)
        box = dict(zip(_BOX, map(str, (left, top, right - left, bottom - top)), strict=True))
        block = self.new("TextBlock", ID=name, **box)
        for key in _INHERITED:
            set_attribute(block, key, like.get(key))
        self.new("Polygon", self.new("Shape", block), POINTS=" ".join(f"{x} {y}" for x, y in outline))
        return block

    def retype(self, region: Element, label: str) -> None:
        if self._has_tags:
            inherited = set(map(self.id, self._tags.types_on(region)[:1]))
            others = [ref for ref in region.get("TAGREFS", "").split() if ref not in inherited]
            region.set("TAGREFS", " ".join([self._tags.shared(values.as_id(label), REGION_TYPE, label), *others]))

    def write_ties(self, ties: Sequence[Tie]) -> None:
        for n, (note, kind, anchor) in enumerate(ties if self._has_tags else (), 1):
            span = {"DESCRIPTION": span_text(anchor)} if span_text(anchor) else {}
            self._tags.attach(note, self._tags.add(f"anchor{n}", ANCHOR, kind, URI=f"#{quote(anchor.line)}", **span))

    def ties(self) -> list[Tie]:
        stated = (
            stated_tie(member, tag.get("LABEL", ""), unquote(tag.get("URI", "")[1:]), tag.get("DESCRIPTION", ""))
            for member in (self.members() if self._tags.of_type(ANCHOR) else ())
            for tag in self._tags.on(member)
            if tag.get("TYPE") == ANCHOR
        )
        return list(filter(None, stated))

    def tied(self) -> list[Element]:
        return [member for member in self.members() if any(tag.get("TYPE") == ANCHOR for tag in self._tags.on(member))]

    def remove_ties(self) -> None:
        kinds = (ANCHOR,) if self._is_version_4 else (ANCHOR, STREAM)
        if names := {self.id(tag) for kind in kinds for tag in self._tags.of_type(kind)}:
            for member in self.members():
                self._tags.detach(member, names)
            for kind in kinds:
                self._tags.remove_unused(kind)

    def _caption_chains(self, listing: Listing) -> None:
        """Without a ReadingOrder, the first block of a chain has the tag of its stream. Main text needs none."""
        for role, entries, caption in listing:
            if (role != "main" or caption) and (block := entries[0].block) is not None:
                self._tags.attach(block, self._stream_tag(role, caption))

    def write_order(self, pages: Sequence[Listing], by_line: bool) -> None:
        if not self._is_version_4 or any("IDNEXT" in block.attrib for block in self.all_blocks().values()):
            self._chain(pages)
        if not self._is_version_4:
            if self._has_tags and len(pages) == 1 and not by_line:
                self._caption_chains(pages[0])
            return
        order = self.new("ReadingOrder")
        for p, listing in enumerate(pages, 1):
            stem, parent = f"readorder_page{p}", order
            if len(listing) > 1:
                parent = self.new("UnorderedGroup", order, ID=self.fresh_id(stem))
            for s, (role, entries, caption) in enumerate(listing, 1):
                name = self.fresh_id(f"{stem}_stream{s}")
                group = self.new("OrderedGroup", parent, ID=name, TAGREFS=self._stream_tag(role, caption))
                for n, member in enumerate((member for entry in entries for member in entry.finest), 1):
                    self.new("ElementRef", group, ID=self.fresh_id(f"ro{p}_{s}_{n}"), REF=self.id(member))
        self.set_reading_order(order)
        tree.indent(order)
        for attribute, old_version in _BEFORE_READING_ORDER.items():
            if value := self.root.get(attribute):
                self.root.set(attribute, old_version.sub("3", value))

    def _chain(self, pages: Sequence[Listing]) -> None:
        """Link the blocks of each stream. The last keeps a link that continues on another page."""
        everywhere = self.all_blocks()
        for page, listing in zip(self.pages(), pages, strict=False):
            if not listing:
                continue
            here = {self.id(block): block for block in self.blocks(page)}
            for block in here.values():
                if (target := block.get("IDNEXT")) in here or target not in everywhere:
                    set_attribute(block, "IDNEXT", None)
            for _, entries, _ in listing:
                for block, successor in pairwise(entry.block for entry in entries if entry.block is not None):
                    block.set("IDNEXT", self.id(successor))

    def _stream_tag(self, role: Role, caption: str) -> str:
        return self._tags.shared(role, STREAM, caption or CAPTIONS[role])

    def add_ref(self, name: str, after: Element) -> Element:
        ref = self.new("ElementRef", ID=self.fresh_id("readorder_ref"), REF=name)
        tree.insert(parent_of(after), ref, after=after)
        return ref

    def marks(self) -> Marks:
        blocks = self.all_blocks().items()
        marks: Marks = {"IDNEXT": {name: block.get("IDNEXT", "") for name, block in blocks if "IDNEXT" in block.attrib}}
        for attribute, old_version in _BEFORE_READING_ORDER.items():
            if old_version.search(self.root.get(attribute, "")):
                marks[attribute.rpartition("}")[2]] = {"": self.root.get(attribute, "")}
        if self.child(self.root, "Tags") is not None:
            marks["Tags"] = {"": " ".join(map(self.id, self._tags.of_type(STREAM)))}
        return marks

    def reset_marks(self, marks: Marks, known: Collection[str]) -> None:
        blocks = self.all_blocks()
        for name, block in blocks.items():
            target = block.get("IDNEXT")
            if name in known and (target in known or target not in blocks):
                target = str(marks.get("IDNEXT", {}).get(name, "")) or None
            set_attribute(block, "IDNEXT", None if target in known and target not in blocks else target)
        for attribute, old_version in _BEFORE_READING_ORDER.items():
            old = str(marks.get(attribute.rpartition("}")[2], {}).get("", ""))
            if old and self.root.get(attribute) == old_version.sub("3", old):
                self.root.set(attribute, old)
        self._tags.remove_unused(STREAM, str(marks.get("Tags", {}).get("", "")).split())
        self._tags.remove_unused(REGION_TYPE)
        if (tags := self.child(self.root, "Tags")) is not None and not len(tags) and "Tags" not in marks:
            tree.remove(tags)

    # The record is the settings of a processing step.

    def metadata(self) -> Element | None:
        return self.child(self.root, "Description")

    def is_ours(self, node: Element) -> bool:
        if name_of(node) in ("Processing", "OCRProcessing"):
            return any(node is step for step, _ in self._steps())
        return super().is_ours(node) or (name_of(node) == "OtherTag" and node.get("TYPE") == STREAM)

    def _steps(self) -> list[tuple[Element, Element]]:
        """Our children of Description, each with its settings."""
        return [
            (step, settings)
            for step in self.root.iterfind(f"{self.ns}Description/*")
            if self.id(step).startswith(PRODUCT) or step.findtext(f".//{self.ns}softwareName") == PRODUCT
            for settings in step.iter(self.ns + "processingStepSettings")
        ]

    def read_record(self) -> str | None:
        steps = self._steps()
        return text_of(steps[-1][1]) if steps else None

    def write_record(self, metadata: Element, record: str) -> None:
        outer = step = self.new("Processing" if self._is_version_4 else "OCRProcessing", ID=self.fresh_id(PRODUCT))
        if not self._is_version_4:
            step = self.new("ocrProcessingStep", outer)
        self.new("processingStepDescription", step).text = "reading order"
        self.new("processingStepSettings", step).text = record
        self.new("softwareName", self.new("processingSoftware", step)).text = PRODUCT
        tree.append(metadata, outer)

    def remove_record(self, metadata: Element) -> None:
        for step in dict(self._steps()):
            tree.remove(step)


def _bounds(points: Points) -> tuple[float, float, float, float]:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _corners(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)
