"""ALTO's tags: the types that a file has, and ours for streams, anchors and split-off blocks."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cached_property

from kraken_readorder.formats import tree
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.tree import Element, name_of, set_attribute

STREAM, ANCHOR, REGION_TYPE = "reading-stream", "reading-anchor", "reading-region"
"""The values of TYPE that mark a tag as ours."""


class Tags:
    def __init__(self, markup: Markup) -> None:
        self._markup = markup

    def of_type(self, kind: str) -> list[Element]:
        ns = self._markup.ns
        return self._markup.root.findall(f"{ns}Tags/{ns}OtherTag[@TYPE='{kind}']")

    @cached_property
    def _by_id(self) -> dict[str, Element]:
        return {self._markup.id(tag): tag for tag in self._markup.root.findall(f"{self._markup.ns}Tags/*")}

    def on(self, element: Element) -> list[Element]:
        return [self._by_id[ref] for ref in element.get("TAGREFS", "").split() if ref in self._by_id]

    def types_on(self, element: Element) -> list[Element]:
        """The tags that say what an element is, those about layout first. A name that it mentions is none of them."""
        tags = (tag for tag in self.on(element) if tag.get("LABEL") and tag.get("TYPE") not in (STREAM, ANCHOR))
        return sorted((t for t in tags if name_of(t) != "NamedEntityTag"), key=lambda t: name_of(t) != "LayoutTag")

    def add(self, stem: str, kind: str, label: str, **more: str) -> str:
        """The id of a new tag."""
        markup = self._markup
        tag = markup.new("OtherTag", ID=markup.fresh_id(f"readorder_{stem}"), TYPE=kind, LABEL=label, **more)
        self._by_id[markup.id(tag)] = tag
        if (tags := markup.child(markup.root, "Tags")) is None:
            tags = markup.new("Tags")
            tags.append(tag)
            tree.append(markup.root, tags, following=("Description", "Styles"))
        else:
            tree.append(tags, tag)
        return markup.id(tag)

    def shared(self, stem: str, kind: str, label: str) -> str:
        """The id of the one tag with this label. The file's own types are used where it has them."""
        kinds = (kind, None, "region", "block") if kind == REGION_TYPE else (kind,)
        fitting = (name for name, tag in self._by_id.items() if tag.get("LABEL") == label and tag.get("TYPE") in kinds)
        return next(fitting, None) or self.add(stem, kind, label)

    def attach(self, element: Element, name: str) -> None:
        """It goes last, as eScriptorium takes the first tag for the type."""
        element.set("TAGREFS", name if (old := element.get("TAGREFS")) is None else f"{old} {name}")

    def detach(self, element: Element, names: Collection[str]) -> None:
        for name in filter(names.__contains__, element.get("TAGREFS", "").split()):
            refs = element.get("TAGREFS", "")
            rest = re.sub(rf"(^|\s){re.escape(name)}(?!\S)", "", refs)
            set_attribute(element, "TAGREFS", None if refs == name else rest)

    def remove_unused(self, kind: str, wanted: Collection[str] = ()) -> None:
        used = {*wanted, *self._markup.all_refs("TAGREFS")}
        for tag in self.of_type(kind):
            if self._markup.id(tag) not in used:
                tree.remove(tag)
                self._by_id.pop(self._markup.id(tag), None)
