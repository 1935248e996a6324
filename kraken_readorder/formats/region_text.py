"""Keep the text of PAGE regions in step with their lines, where it is nothing but those lines joined."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence

from kraken_readorder.formats import tree
from kraken_readorder.formats.markup import Markup
from kraken_readorder.formats.record import Text, digest
from kraken_readorder.formats.spacing import Spacing, spacing_of
from kraken_readorder.formats.tree import Element, name_of, parent_of, text_of


def _region_of(node: Element) -> Element:
    return parent_of(parent_of(node))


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
    """Made before lines move, to note which texts are joined lines; `rewrite` or `restore` follows the moves.

    `recorded` are the texts as an earlier run left them. Unless someone has edited them they are still what they were
    then, even if the text of a line has been corrected since.
    """

    def __init__(self, markup: Markup, recorded: Iterable[Text] = ()) -> None:
        self._markup = markup
        self._joined: dict[Element, str] = {}
        self._irregular: dict[Element, Spacing | None] = {}
        self._ours: dict[Element, Text] = {}
        self._edited: dict[Element, None] = {}
        self._held: dict[Element, list[Element]] = {}
        earlier = {(text.region, text.number): text for text in recorded}
        for name, region in markup.all_blocks().items():
            for number, node in enumerate(self._nodes(region)):
                self._held[node] = self._lines(region)
                self._classify(node, earlier.get((name, number)))

    def _classify(self, node: Element, earlier: Text | None) -> None:
        text = text_of(node)
        untouched = earlier is not None and digest(text) == earlier.digest
        if earlier and earlier.separator is not None:
            if untouched or _separator(text, self._parts(node)) is not None:
                self._joined[node], self._ours[node] = earlier.separator, earlier
                return
        elif untouched or not text.strip():
            return
        elif (separator := self._joins(node, text)) is not None:
            self._joined[node] = separator
            if text != (joined := separator.join(self._parts(node))):
                self._irregular[node] = spacing_of(text, joined)
            return
        self._edited[node] = None

    def _has_moved(self, node: Element) -> bool:
        return self._held.get(node) != self._lines(_region_of(node))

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

        return [part(line) for line in self._lines(_region_of(node))]

    def _joins(self, node: Element, text: str) -> str | None:
        """The separator, if the text is the region's lines. With one line a row, they may be in any order."""
        parts = self._parts(node)
        separator = _separator(text, parts)
        return "\n" if separator is None and _rows(text) == _rows("\n".join(parts)) else separator

    def is_edited(self, region: Element) -> bool:
        return any(node in self._edited for node in self._nodes(region))

    def inherit(self, region: Element, sources: Iterable[Element]) -> None:
        """Give a new region the texts that the regions of its lines lose."""
        models: dict[str | None, Element] = {}
        for node in (node for source in sources for node in self._nodes(source)):
            if node in self._joined and name_of(node) == "Unicode":
                models.setdefault(parent_of(node).get("index"), node)
        for index, model in models.items():
            version = self._markup.new("TextEquiv")
            tree.set_attribute(version, "index", index)
            if "/2010-" in self._markup.ns:  # where it is required
                self._markup.new("PlainText", version)
            self._joined[self._markup.new("Unicode", version)] = self._joined[model]
            tree.append(region, version, following=("Coords", "TextLine", "TextEquiv"))

    def rewrite(self) -> list[Text]:
        """Join the lines anew where they have moved. Return those texts, and the edited ones whose lines moved."""

        def entry(node: Element, separator: str | None, original: Spacing | None) -> Text:
            region = _region_of(node)
            number = self._nodes(region).index(node)
            return Text(self._markup.id(region), number, separator, digest(text_of(node)), original)

        texts = [entry(node, None, None) for node in self._edited if self._has_moved(node)]
        for node, separator in self._joined.items():
            text, parts = text_of(node), self._parts(node)
            if self._has_moved(node) or _separator(text, parts) is None:
                tree.set_text(node, separator.join(parts))
                texts.append(entry(node, separator, self._irregular.get(node)))
        return texts

    def refresh(self) -> None:
        """Bring the texts that we wrote up to date with their lines."""
        for node in self._ours:
            tree.set_text(node, self._joined[node].join(self._parts(node)))

    def restore(self) -> None:
        for node, separator in self._joined.items():
            ours = self._ours.get(node)
            joined = separator.join(self._parts(node))
            original = ours.original if ours else None
            if isinstance(original, Spacing):
                original = original.laid_out(joined)
            if original is not None and self._joins(node, original) is not None:
                tree.set_text(node, original)
            elif ours or self._has_moved(node):
                tree.set_text(node, joined)
