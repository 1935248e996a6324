"""Keep the text of PAGE regions in step with their lines, where it is nothing but those lines joined."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence

from kraken_readorder.formats import tree
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.record import Rewritten, digest
from kraken_readorder.formats.tree import Element, name_of, parent_of, text_of


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()


def _rows(text: str) -> list[list[str]]:
    return sorted(filter(None, map(_words, text.splitlines())))


def _separator(text: str, parts: Sequence[str]) -> str | None:
    """What joins the parts in `text`, if it is just those parts, in that order."""
    words = _words(text)
    if words == _words(" ".join(parts)):
        return "\n" if "\n" in text.strip() or sum(map(bool, parts)) < 2 else " "
    return "" if words == _words("".join(parts)) else None


class RegionTexts:
    """Made before lines move, to note which texts are joined lines; `rewrite` follows the moves.

    `written` are the texts that we rewrote in an earlier run. Unless someone edited them they still count as joined,
    even if the text of a line has been corrected since.
    """

    def __init__(self, markup: Markup, written: Iterable[Rewritten] = ()) -> None:
        self._markup = markup
        self._joined: dict[Element, str] = {}
        self._irregular: set[Element] = set()
        self._earlier: dict[Element, Rewritten] = {}
        self._edited: dict[Element, list[Element]] = {}
        earlier = {(text.region, text.number): text for text in written}
        for name, region in markup.all_blocks().items():
            for number, node in enumerate(self._nodes(region)):
                text, ours = text_of(node), earlier.get((name, number))
                if ours and (digest(text) == ours.digest or _separator(text, self._parts(node)) is not None):
                    self._joined[node], self._earlier[node] = ours.separator, ours
                elif not ours and text.strip() and (separator := self._joins(node, text)) is not None:
                    self._joined[node] = separator
                    if text != separator.join(self._parts(node)):
                        self._irregular.add(node)
                elif text.strip():
                    self._edited[region] = self._lines(region)

    def _nodes(self, element: Element) -> list[Element]:
        ns = self._markup.ns
        versions = element.iterchildren(ns + "TextEquiv")
        return [node for version in versions for node in version.iterchildren(ns + "PlainText", ns + "Unicode")]

    def _lines(self, region: Element) -> list[Element]:
        return self._markup.own_lines(region) or self._markup.lines(region)

    def _parts(self, node: Element) -> list[str]:
        """Each line's counterpart of a region's text: the one of the same kind and index, or else its main text."""
        index = parent_of(node).get("index")

        def part(line: Element) -> str:
            if index is not None or name_of(node) == "PlainText":
                for own in self._nodes(line):
                    if own.tag == node.tag and parent_of(own).get("index") == index:
                        return text_of(own)
            return self._markup.text(line)

        return [part(line) for line in self._lines(parent_of(parent_of(node)))]

    def _joins(self, node: Element, text: str) -> str | None:
        """The separator, if the text is the region's lines. With one line a row, they may be in any order."""
        parts = self._parts(node)
        separator = _separator(text, parts)
        return "\n" if separator is None and _rows(text) == _rows("\n".join(parts)) else separator

    def is_edited(self, region: Element) -> bool:
        return region in self._edited

    def outdated(self) -> list[Element]:
        """Regions with a text of their own whose lines have moved."""
        return [region for region, lines in self._edited.items() if lines != self._lines(region)]

    def inherit(self, region: Element, sources: Iterable[Element]) -> None:
        """Give a new region the texts that the regions of its lines lose."""
        models: dict[str | None, Element] = {}
        for node in (node for source in sources for node in self._nodes(source)):
            if node in self._joined and name_of(node) == "Unicode":
                models.setdefault(parent_of(node).get("index"), node)
        for index, model in models.items():
            version = self._markup.new("TextEquiv")
            tree.set_attribute(version, "index", index)
            self._joined[self._markup.new("Unicode", version)] = self._joined[model]
            tree.append(region, version, following=("Coords", "TextLine", "TextEquiv"))

    def rewrite(self) -> list[Rewritten]:
        """Join the lines anew where they have moved. An original is kept only if joining cannot give it back."""
        written = []
        for node, separator in self._joined.items():
            text, parts = text_of(node), self._parts(node)
            if not text or _separator(text, parts) is None:
                tree.set_text(node, separator.join(parts))
                region = parent_of(parent_of(node))
                original = text if node in self._irregular else None
                number = self._nodes(region).index(node)
                written.append(Rewritten(self._markup.id(region), number, separator, digest(text_of(node)), original))
        return written

    def restore(self) -> None:
        for node, separator in self._joined.items():
            ours, parts = self._earlier.get(node), self._parts(node)
            if ours and ours.original is not None and self._joins(node, ours.original) is not None:
                tree.set_text(node, ours.original)
            elif ours or self._joins(node, text_of(node)) is None:
                tree.set_text(node, separator.join(parts))
