"""Reversible edits to an XML tree.

The white space before a node is treated as part of it. Indentation therefore survives every move, and undoing a move
gives back the same bytes.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from lxml import etree

Element = etree._Element


def name_of(node: Element) -> str:
    """The tag without its namespace; empty for comments and processing instructions."""
    return tag.rpartition("}")[2] if isinstance(tag := node.tag, str) else ""


def parent_of(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent


def text_of(element: Element | None) -> str:
    """The element's own text, across any comments in it."""
    if element is None:
        return ""
    text = element.text or ""
    return text + "".join([child.tail or "" for child in element]) if len(element) else text


def set_text(element: Element, text: str) -> None:
    """Among comments, the text goes where most of it was."""
    old = [element.text or "", *(child.tail or "" for child in element)]
    place = old.index(max(old, key=len))
    element.text, *tails = ((text or None) if n == place else None for n in range(len(old)))
    for child, tail in zip(element, tails, strict=True):
        child.tail = tail


def set_attribute(element: Element, name: str, value: str | None) -> None:
    if value is not None:
        element.set(name, value)
    elif name in element.attrib:
        del element.attrib[name]


def _lead(node: Element) -> str | None:
    previous = node.getprevious()
    return parent_of(node).text if previous is None else previous.tail


def _set_lead(node: Element, lead: str | None) -> None:
    previous = node.getprevious()
    if previous is None:
        parent_of(node).text = lead
    else:
        previous.tail = lead


def _indent(element: Element, lead: str | None) -> str | None:
    """Indent a new element like the node that has this lead, and return the lead to give it."""
    if not lead or "\n" not in lead or not lead.isspace():
        return None
    lead = lead[lead.rindex("\n") :]
    for child in element:
        _set_lead(child, _indent(child, lead + "  "))
        child.tail = lead
    return lead


def insert(parent: Element, element: Element, *, after: Element | None) -> None:
    """Add a new element after a child of `parent`, or else as its first child."""
    if after is None:
        lead, element.tail = parent.text, parent.text
        parent.insert(0, element)
    else:
        lead, element.tail = _lead(after), after.tail
        after.tail = None
        after.addnext(element)
    _set_lead(element, _indent(element, lead))


def append(parent: Element, element: Element, *, following: Collection[str] | None = None) -> None:
    """Add a new element after the last child, or after the last one with any of the given names."""
    earlier = (child for child in reversed(parent) if following is None or name_of(child) in following)
    insert(parent, element, after=next(earlier, None))


def remove(element: Element) -> None:
    _set_lead(element, ((_lead(element) or "").strip() + (element.tail or "")) or None)
    parent_of(element).remove(element)


def replace(old: Element, new: Element) -> None:
    new.tail = old.tail
    parent_of(old).replace(old, new)


def indent(element: Element) -> None:
    _indent(element, _lead(element))


def rearrange(wanted: Mapping[Element, Sequence[Element]], tags: Collection[str]) -> None:
    """Make the given elements each parent's children of these tags, in the places that such children have now.

    Elements may be new or come from another of the parents, and bring along the comments before them. Those that no
    parent wants are dropped, but not their comments. Children with other tags stay where they are.
    """
    leads: dict[Element, str | None] = {}
    comments: dict[Element, list[Element]] = {}
    frames = []
    for parent, members in wanted.items():
        if list(parent.iterchildren(*tags)) == list(members):
            continue
        places: list[Element | None] = []
        waiting: list[Element] = []
        lead = parent.text
        for child in parent:
            leads[child], lead = lead, child.tail
            if not name_of(child):
                waiting.append(child)
                continue
            if child.tag in tags:
                comments[child] = waiting
                places.append(None)
            else:
                places += [*waiting, child]
            waiting = []
        frames.append((parent, members, places + waiting, lead))

    kept = {member for members in wanted.values() for member in members}
    for parent, members, places, closing in frames:
        dropped = [child for child in parent.iterchildren(*tags) if child not in kept]
        nodes = [node for member in _fill(places, members) for node in (*comments.get(member, ()), member)]
        nodes += [comment for child in dropped for comment in comments[child]]
        for child in dropped:
            parent.remove(child)
        usual = next((leads[member] for member in members if member in leads), None)
        for node in nodes:
            parent.append(node)
        spaces = [leads[node] if node in leads else _indent(node, usual) for node in nodes] + [closing]
        parent.text = spaces[0]
        for node, space in zip(nodes, spaces[1:], strict=False):
            node.tail = space


def _fill(places: list[Element | None], members: Sequence[Element]) -> list[Element]:
    """Put members in the free places. More go after the last, or else before a PAGE region's text and style."""
    free = [n for n, node in enumerate(places) if node is None]
    closers = (n for n, node in enumerate(places) if node is not None and name_of(node) in ("TextEquiv", "TextStyle"))
    end = free[-1] + 1 if free else next(closers, len(places))
    filled = list(places)
    for n, member in zip(free, members, strict=False):
        filled[n] = member
    filled[end:end] = members[len(free) :]
    return [node for node in filled if node is not None]
