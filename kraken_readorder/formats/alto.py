"""ALTO, 2.0 to 4.4."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise

from kraken_readorder.formats import tree, values
from kraken_readorder.formats.markup import CAPTIONS, PRODUCT, Listing, Marks, Markup
from kraken_readorder.formats.tree import Element, name_of, parent_of, set_attribute, text_of
from kraken_readorder.hyphens import HYPHENS
from kraken_readorder.page import Direction, Points, Role

_BOX = ("HPOS", "VPOS", "WIDTH", "HEIGHT")
_INHERITED = ("STYLEREFS", "TAGREFS", "ROTATION", "language", "LANG", "BASEDIRECTION")
_DIRECTIONS: dict[str | None, Direction] = {"ltr": "ltr", "rtl": "rtl", "ttb": "ttb-rtl"}
_STREAM_TAG = "reading-stream"
_BEFORE_READING_ORDER = {
    "{http://www.w3.org/2001/XMLSchema-instance}schemaLocation": re.compile(r"(?<=alto-4-)[012](?=\.xsd)"),
    "SCHEMAVERSION": re.compile(r"(?<=^4\.)[012]$"),
}
"""Where a file names a minor version that has no ReadingOrder yet."""


class Alto(Markup):
    namespace = re.compile(r"\{https?://www\.loc\.gov/standards/alto/ns-v[234]#\}alto")
    id_name = "ID"
    ref_name = "REF"
    other_ref_names = ("IDNEXT",)
    text_block = "TextBlock"
    block_names = ("TextBlock", "ComposedBlock", "Illustration", "GraphicalElement")

    @property
    def _is_version_4(self) -> bool:
        return self.ns.endswith("v4#}")

    def pages(self) -> list[Element]:
        return self.root.findall(f"{self.ns}Layout/{self.ns}Page")

    def sheet(self, page: Element) -> tuple[float | None, float | None, str | None]:
        width, height = (values.number(page.get(name)) or None for name in ("WIDTH", "HEIGHT"))
        return width, height, text_of(self.child(self.metadata(), "sourceImageInformation", "fileName")).strip() or None

    def text(self, line: Element) -> str:
        """Strings are parted by SP elements or, in a line that has none, always. HYP adds one hyphen to its word."""
        spaced = self.child(line, "SP") is not None
        parts: list[str] = []
        gap = False
        for child in line.iterchildren(self.ns + "String", self.ns + "SP", self.ns + "HYP"):
            name, content = name_of(child), child.get("CONTENT", "")
            if name == "String" and content:
                parts.append(" " + content if parts and (gap or not spaced) else content)
            elif name == "HYP" and not (parts and parts[-1].endswith(tuple(HYPHENS))):
                parts.append(content)
            gap = name == "SP" or (gap and not content)
        return "".join(parts)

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
        captions = {self.id(tag): tag.get("LABEL", "") for tag in self._stream_tags()}
        return next(filter(None, map(captions.get, group.get("TAGREFS", "").split())), "")

    def _tags(self) -> list[Element]:
        return self.root.findall(f"{self.ns}Tags/*")

    @cached_property
    def _labels(self) -> dict[str, str]:
        tags = (tag for tag in self._tags() if tag.get("TYPE") != _STREAM_TAG)
        return {self.id(tag): tag.get("LABEL", "") for tag in tags}

    def label(self, member: Element) -> str:
        return next(filter(None, map(self._labels.get, member.get("TAGREFS", "").split())), "")

    def direction(self, element: Element) -> Direction | None:
        declared = _DIRECTIONS.get(element.get("BASEDIRECTION"))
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
        return paths if any(len(path) > 1 for path in paths) else []

    def sequences(self) -> list[list[str]]:
        return [[name for path in self._paths() for name in path]]

    def new_region(self, name: str, like: Element, outline: Sequence[tuple[int, int]]) -> Element:
        left, top, right, bottom = _bounds(outline)
        box = dict(zip(_BOX, map(str, (left, top, right - left, bottom - top))))
        block = self.new("TextBlock", ID=name, **box)
        for key in _INHERITED:
            set_attribute(block, key, like.get(key))
        self.new("Polygon", self.new("Shape", block), POINTS=" ".join(f"{x} {y}" for x, y in outline))
        return block

    def write_order(self, pages: Sequence[Listing], by_line: bool) -> None:
        if not self._is_version_4 or any("IDNEXT" in block.attrib for block in self.all_blocks().values()):
            self._chain(pages)
        if not self._is_version_4:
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
        for page, listing in zip(self.pages(), pages):
            if not listing:
                continue
            here = {self.id(block): block for block in self.blocks(page)}
            for block in here.values():
                if (target := block.get("IDNEXT")) in here or target not in everywhere:
                    set_attribute(block, "IDNEXT", None)
            for _, entries, _ in listing:
                for block, successor in pairwise(entry.block for entry in entries if entry.block is not None):
                    block.set("IDNEXT", self.id(successor))

    def _stream_tags(self) -> list[Element]:
        return self.root.findall(f"{self.ns}Tags/{self.ns}OtherTag[@TYPE='{_STREAM_TAG}']")

    def _stream_tag(self, role: Role, caption: str) -> str:
        caption = caption or CAPTIONS[role]
        for tag in self._stream_tags():
            if tag.get("LABEL") == caption:
                return self.id(tag)
        tag = self.new("OtherTag", ID=self.fresh_id(f"readorder_{role}"), TYPE=_STREAM_TAG, LABEL=caption)
        if (tags := self.child(self.root, "Tags")) is None:
            tags = self.new("Tags")
            tags.append(tag)
            tree.append(self.root, tags, following=("Description", "Styles"))
        else:
            tree.append(tags, tag)
        return self.id(tag)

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
            marks["Tags"] = {"": " ".join(map(self.id, self._stream_tags()))}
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
        wanted = set(str(marks.get("Tags", {}).get("", "")).split())
        wanted.update(ref for member in self.members() for ref in member.get("TAGREFS", "").split())
        for tag in self._stream_tags():
            if self.id(tag) not in wanted:
                tree.remove(tag)
        if (tags := self.child(self.root, "Tags")) is not None and not len(tags) and "Tags" not in marks:
            tree.remove(tags)

    # The record is the settings of a processing step.

    def metadata(self) -> Element | None:
        return self.child(self.root, "Description")

    def is_ours(self, node: Element) -> bool:
        if name_of(node) in ("Processing", "OCRProcessing"):
            return any(node is step for step, _ in self._steps())
        return super().is_ours(node) or (name_of(node) == "OtherTag" and node.get("TYPE") == _STREAM_TAG)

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
    xs, ys = zip(*points)
    return min(xs), min(ys), max(xs), max(ys)


def _corners(left: float, top: float, right: float, bottom: float) -> Points:
    return (left, top), (right, top), (right, bottom), (left, bottom)
