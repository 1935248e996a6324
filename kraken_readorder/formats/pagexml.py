"""PAGE-XML, 2010 to 2024."""

from __future__ import annotations

import copy
import re
from collections.abc import Callable, Collection, Iterator, Sequence

from lxml import etree

from kraken_readorder.formats import tree, values
from kraken_readorder.formats.markup import CAPTIONS, PRODUCT, Listing, Marks, Markup, Tie, span_text, stated_tie
from kraken_readorder.formats.tree import Element, name_of, parent_of, set_attribute, text_of
from kraken_readorder.formats.vocabulary import PAGE_TYPES
from kraken_readorder.formats.words import wants_glyphs
from kraken_readorder.page import Direction, Points

_KINDS = "Text Image LineDrawing Graphic Table Chart Map Separator Maths Chem Music Advert Noise Unknown Custom Frame"
_REVERSED = "bottom-to-top"
_NOT_INHERITED = ("id", "custom", "comments", "continuation")
_RECORD_LINE = re.compile(rf"(\n?){PRODUCT} (\{{.*)")
_OUR_RELATION = re.compile(r"readorder \{kind:([a-z-]+);(?: span:([\d-]+);)?\}")
_BEFORE_ORDER = ("AlternativeImage", "Border", "PrintSpace")


def _points_text(shape: Element) -> str:
    """Before 2013 each point is an element."""
    return shape.get("points") or " ".join(f"{at.get('x')},{at.get('y')}" for at in shape.iterchildren("{*}Point"))


def _custom_index(member: Element) -> int | None:
    return values.order_index(member.get("custom", ""))


def _own_index(member: Element) -> int | None:
    return values.integer(member.get("index"))


def _sorted_by(index: Callable[[Element], int | None], members: list[Element]) -> list[Element]:
    """Members with an index, sorted among the places that they have."""
    if len(members) < 2:
        return members
    indices = [index(member) for member in members]
    ranked = iter(sorted((value, n) for n, value in enumerate(indices) if value is not None))
    return [
        member if value is None else members[next(ranked)[1]] for member, value in zip(members, indices, strict=True)
    ]


class PageXml(Markup):
    namespace = re.compile(
        r"\{https?://schema\.primaresearch\.org/PAGE/gts/pagecontent/(201[03-9]|202\d)-[\d-]+\}PcGts"
    )
    id_name = "id"
    ref_name = "regionRef"
    text_block = "TextRegion"
    usual_types = PAGE_TYPES
    block_names = (*(kind + "Region" for kind in _KINDS.split()), "TableCell")  # The last is Transkribus's.

    @property
    def _year(self) -> int:
        return int(self.ns.rpartition("/")[2][:4])

    def pages(self) -> list[Element]:
        return list(self.root.iterchildren(self.ns + "Page"))

    def sheet(self, page: Element) -> tuple[float | None, float | None, str | None]:
        width, height = (values.number(page.get(name)) or None for name in ("imageWidth", "imageHeight"))
        return width, height, page.get("imageFilename") or None

    def text(self, line: Element) -> str:
        """The text with the lowest index, or else that of the words or glyphs."""
        versions = _sorted_by(_own_index, list(line.iterchildren(self.ns + "TextEquiv")))
        if versions and (text := text_of(self.child(versions[0], "Unicode"))):
            return text
        words = " ".join(filter(None, map(self.text, line.iterchildren(self.ns + "Word"))))
        return words or "".join(map(self.text, line.iterchildren(self.ns + "Glyph")))

    def words(self, line: Element) -> Iterator[tuple[str, Points]]:
        for word in line.iterchildren(self.ns + "Word"):
            text = self.text(word)
            glyphs = list(word.iterchildren(self.ns + "Glyph")) if wants_glyphs(text) else []
            yield from [(self.text(glyph), self.polygon(glyph)) for glyph in glyphs] or [(text, self.polygon(word))]

    def _points(self, member: Element, name: str) -> Points:
        shape = self.child(member, name)
        return () if shape is None else values.points(_points_text(shape))

    def baseline(self, line: Element) -> Points:
        return self._points(line, "Baseline")

    def polygon(self, member: Element) -> Points:
        return self._points(member, "Coords")

    def outline_text(self, member: Element) -> str:
        shapes = member.iterchildren(self.ns + "Coords", self.ns + "Baseline")
        return " ".join(map(_points_text, shapes))

    def caption(self, group: Element) -> str:
        return group.get("caption", "")

    def label(self, member: Element) -> str:
        return values.structure_type(member.get("custom", "")) or member.get("type", "")

    def direction(self, element: Element) -> Direction | None:
        reading, stacking = element.get("readingDirection"), element.get("textLineOrder")
        if reading in ("left-to-right", "right-to-left"):
            return "ltr" if reading == "left-to-right" else "rtl"
        if reading == "top-to-bottom" or stacking in ("left-to-right", "right-to-left"):
            stated = filter(None, (around.get("textLineOrder") for around in (element, *element.iterancestors())))
            return "ttb-ltr" if next(stated, None) == "left-to-right" else "ttb-rtl"
        return values.direction_of_script(element.get("primaryScript") or element.get("primaryLanguage"))

    def is_table(self, block: Element) -> bool:
        in_role = self.child(block, "Roles", "TableCellRole") is not None
        return in_role or name_of(block) in ("TableRegion", "TableCell")

    def refs(self, element: Element) -> list[str]:
        return [ref] if (ref := element.get(self.ref_name)) else []

    def order_place(self) -> tuple[Element, Collection[str]]:
        """Some tools write several Page elements, against the schema. Readers look for one ReadingOrder even then."""
        return self.pages()[0], _BEFORE_ORDER

    def sequences(self) -> list[list[str]]:
        blocks = self.all_blocks().values()
        regions = _sorted_by(_custom_index, [block for block in blocks if name_of(block) != "TableCell"])
        held = [self.own_lines(block) for block in blocks]
        lines = ([line for own in held for line in _sorted_by(index, own)] for index in (_custom_index, _own_index))
        return [[self.id(member) for member in members] for members in (regions, *lines)]

    def new_region(self, name: str, like: Element, outline: Sequence[tuple[int, int]]) -> Element:
        region = self.new("TextRegion", id=name)
        for key, value in like.items():
            if key not in _NOT_INHERITED:
                region.set(key, value)
        set_attribute(region, "custom", values.inheritable(like.get("custom", "")) or None)
        coords = self.new("Coords", region)
        if self._year >= 2013:
            coords.set("points", " ".join(f"{x},{y}" for x, y in outline))
        else:
            coords.extend([self.new("Point", x=str(x), y=str(y)) for x, y in outline])
        if (style := self.child(like, "TextStyle")) is not None:
            region.append(copy.deepcopy(style))
            region[-1].tail = None
        return region

    def retype(self, region: Element, label: str) -> None:
        custom = region.get("custom", "")
        if label in PAGE_TYPES.values() and (region.get("type") or not values.structure_type(custom)):
            region.set("type", label)
        else:
            set_attribute(region, "type", None)
        if values.structure_type(custom) or label not in PAGE_TYPES.values():
            region.set("custom", values.with_structure_type(custom, label))

    def write_ties(self, ties: Sequence[Tie]) -> None:
        """Relations came in 2013, and got their ids and the names of their ends in 2018."""
        page = self.pages()[0]
        relations = self.child(page, "Relations")
        related = set() if relations is None else {self._ends(each)[0] for each in relations.iterchildren("{*}*")}
        for note, kind, anchor in ties if self._year >= 2013 else ():
            if self.id(note) in related:
                continue
            span = span_text(anchor) and f" span:{span_text(anchor)};"
            relation = self.new("Relation", type="link", custom=f"readorder {{kind:{kind};{span}}}")
            if self._year >= 2018:
                relation.set("id", self.fresh_id(f"readorder_anchor_{values.as_id(self.id(note))}"))
            for end, name in (("Source", self.id(note)), ("Target", anchor.line)):
                self.new(end * (self._year >= 2018) + "RegionRef", relation, regionRef=name)
            if relations is None:
                (relations := self.new("Relations")).append(relation)
                tree.append(page, relations, following=(*_BEFORE_ORDER, "ReadingOrder", "Layers"))
            else:
                tree.append(relations, relation)

    def _ends(self, relation: Element) -> list[str]:
        return [ref for child in relation.iterchildren("{*}*") for ref in self.refs(child)] or [""]

    def _relations(self) -> list[Element]:
        return self.root.findall(f"{self.ns}Page/{self.ns}Relations/{self.ns}Relation")

    def _our_relations(self) -> list[tuple[Element, re.Match[str]]]:
        """One that someone has added to, or tied to a region, is theirs."""
        relations = self._relations()
        blocks = self.all_blocks() if relations else {}
        return [
            (relation, found)
            for relation in relations
            if (found := _OUR_RELATION.fullmatch(relation.get("custom", "")))
            and set(relation.keys()) <= {"id", "type", "custom"}
            and len(relation) == len(self._ends(relation)) == 2
            and self._ends(relation)[1] not in blocks
        ]

    def ties(self) -> list[Tie]:
        relations = self._our_relations()
        members = self.by_id() if relations else {}
        stated = ((*self._ends(relation), *found.groups("")) for relation, found in relations)
        return list(
            filter(None, (stated_tie(members.get(note), kind, line, span) for note, line, kind, span in stated))
        )

    def tied(self) -> list[Element]:
        sources = {self._ends(relation)[0] for relation in self._relations()}
        return [member for member in self.members() if self.id(member) in sources]

    def remove_ties(self) -> None:
        for relation, _ in self._our_relations():
            tree.remove(relation if len(parent_of(relation)) > 1 else parent_of(relation))

    def write_order(self, pages: Sequence[Listing], by_line: bool) -> None:
        groups: list[tuple[str, list[Element]]] = []
        listed: list[Element] = []
        for n, (role, entries, caption) in enumerate((stream for listing in pages for stream in listing), 1):
            regions = [e.block for e in entries if e.block is not None and name_of(e.block) != "TableCell"]
            lines = [line for entry in entries for line in entry.lines]
            groups.append((caption or f"{CAPTIONS[role]} ({n})", lines if by_line else regions or lines))
            listed += regions
        if by_line and listed:
            groups.append(("all regions", listed))

        order = parent = self.new("ReadingOrder")
        if len(groups) > 1:
            parent = self.new("UnorderedGroup", order, id=self.fresh_id("readorder"), caption="reading streams")
        for n, (caption, members) in enumerate(groups, 1):
            group = self.new("OrderedGroup", parent, id=self.fresh_id(f"readorder_stream{n}"), caption=caption)
            for index, member in enumerate(members):
                self.new("RegionRefIndexed", group, index=str(index), regionRef=self.id(member))
        self.set_reading_order(order)
        tree.indent(order)
        if self._year >= 2013:
            self._number(listed)
        else:  # which has neither captions nor `custom`
            etree.strip_attributes(order, "caption")

    def _number(self, listed: list[Element]) -> None:
        def tag(member: Element, index: int) -> None:
            member.set("custom", values.with_order_index(member.get("custom", ""), index))

        blocks = list(self.all_blocks().values())
        numbered = [block for block in blocks if _custom_index(block) is not None and name_of(block) != "TableCell"]
        for index, block in enumerate(dict.fromkeys(listed + numbered)):
            tag(block, index)
        has_index = self._year >= 2018
        for parent in (*self.pages(), *blocks):
            if parent.get("textLineOrder") == _REVERSED:
                del parent.attrib["textLineOrder"]
            for index, line in enumerate(self.own_lines(parent)):
                tag(line, index)
                if has_index or "index" in line.attrib:
                    line.set("index", str(index))

    def add_ref(self, name: str, after: Element) -> Element:
        ref = self.new(name_of(after), regionRef=name)
        if (index := _own_index(after)) is not None:
            for other in parent_of(after).iterchildren("{*}*"):
                if (later := _own_index(other)) is not None and later > index:
                    other.set("index", str(later + 1))
            ref.set("index", str(index + 1))
        tree.insert(parent_of(after), ref, after=after)
        return ref

    def marks(self) -> Marks:
        """`custom` may hold names, so only its index is kept, or else how it was put together."""
        marks: Marks = {"custom": {}, "index": {}, "textLineOrder": {}}
        if pages := [str(n) for n, page in enumerate(self.pages()) if page.get("textLineOrder") == _REVERSED]:
            marks["textLineOrder"][""] = " ".join(pages)
        for name, element in self.by_id().items():
            if element.get("textLineOrder") == _REVERSED:
                marks["textLineOrder"][name] = _REVERSED
            if (custom := element.get("custom")) is not None:
                index = values.order_index(custom)
                if not custom or custom != values.with_order_index(custom, index):
                    marks["custom"][name] = values.custom_template(custom)
                elif index is not None:
                    marks["custom"][name] = index
            if element.tag == self.line_tag and (own := element.get("index")) is not None:
                marks["index"][name] = int(own) if own == str(values.integer(own)) else own
        return marks

    def reset_marks(self, marks: Marks, known: Collection[str]) -> None:
        backwards = marks.get("textLineOrder", {})
        pages = [page for n, page in enumerate(self.pages()) if str(n) in str(backwards.get("", "")).split()]
        members = self.by_id()
        for element in pages + [members[name] for name in backwards if name in members]:
            element.set("textLineOrder", element.get("textLineOrder", _REVERSED))
        for name, element in members.items():
            if name not in known:
                continue
            custom, old = element.get("custom", ""), marks.get("custom", {}).get(name)
            if isinstance(old, list):
                element.set("custom", values.filled_template(old, custom))
            elif isinstance(old, str) and custom in (old, values.with_order_index(old, values.order_index(custom))):
                element.set("custom", old)
            else:
                index = values.order_index(old) if isinstance(old, str) else old
                set_attribute(element, "custom", values.with_order_index(custom, index) or None)
            if element.tag == self.line_tag:
                own = marks.get("index", {}).get(name)
                set_attribute(element, "index", None if own is None else str(own))

    # The record is a MetadataItem or, as that came in 2018, the last line of Comments. Tools that upgrade a file
    # leave it in Comments, so both places are read.

    def metadata(self) -> Element | None:
        return self.child(self.root, "Metadata")

    def is_ours(self, node: Element) -> bool:
        return super().is_ours(node) or (name_of(node) == "MetadataItem" and node.get("name") == PRODUCT)

    def own_text(self, element: Element) -> str:
        return _RECORD_LINE.sub("", text_of(element)) if name_of(element) == "Comments" else text_of(element)

    def _items(self) -> list[Element]:
        return self.root.findall(f"{self.ns}Metadata/{self.ns}MetadataItem[@name='{PRODUCT}']")

    def read_record(self) -> str | None:
        if items := self._items():
            return items[-1].get("value", "")
        found = _RECORD_LINE.search(text_of(self.child(self.metadata(), "Comments")))
        return found[2] if found else None

    def write_record(self, metadata: Element, record: str) -> None:
        if self._year >= 2018:
            tree.append(metadata, self.new("MetadataItem", type="processingStep", name=PRODUCT, value=record))
        elif (comments := self.child(metadata, "Comments")) is not None:
            tree.set_text(comments, f"{text_of(comments)}\n{PRODUCT} {record}")
        else:
            comments = self.new("Comments")
            comments.text = f"{PRODUCT} {record}"
            tree.append(metadata, comments, following=("Creator", "Created", "LastChange"))

    def remove_record(self, metadata: Element) -> None:
        for item in self._items():
            tree.remove(item)
        comments = self.child(metadata, "Comments")
        if comments is not None and (found := _RECORD_LINE.search(text_of(comments))):
            rest = _RECORD_LINE.sub("", text_of(comments))
            if rest or found[1]:
                tree.set_text(comments, rest)
            else:
                tree.remove(comments)
