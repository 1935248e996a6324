"""What must hold for any file and any order, on seeded random files and on real ones."""

import copy
import random

import pytest
from formats import support as s
from formats.random_files import random_file
from lxml import etree

from kraken_readorder import formats

SEEDS = range(120)
BLOCKS = ("TextRegion", "ImageRegion", "TableRegion", "TableCell", "TextBlock", "ComposedBlock", "Illustration")


def outlines(data):
    """Each block with its parent and its shape."""
    return {
        s.identity(block): (
            s.identity(block.getparent()) or block.getparent().tag,
            block.xpath("@HPOS|@WIDTH|*[local-name()='Coords']/@points|*[local-name()='Shape']/*/@POINTS"),
        )
        for block in etree.fromstring(data).iter(*("{*}" + name for name in BLOCKS))
    }


def referenced(data):
    return {ref for group in s.groups(data) for ref in group.split()}


def check(source, seed, keep_regions):
    output, changes = s.shuffled(source, seed, keep_regions)
    before, after = formats.parse(source, "in"), formats.parse(output, "out")

    assert s.line_contents(output) == s.line_contents(source)
    assert output.count(b"<!--") == source.count(b"<!--") or b"ReadingOrder" in source
    assert outlines(source).items() <= outlines(output).items()
    assert s.dangling(output) <= s.dangling(source)
    assert after.orders() == changes.orders
    assert after.pages() == before.pages()
    assert s.shuffled(output, seed, keep_regions)[0] == output
    assert s.canonical(s.restored(output)) == s.canonical(source)
    assert s.shuffled(s.shuffled(source, seed + 1, not keep_regions)[0], seed, keep_regions)[0] == output

    if keep_regions:
        assert outlines(output) == outlines(source)
    if s.held(output) and s.groups(output):
        assert set(s.ids(output, "TextRegion")) <= referenced(output)
        assert referenced(source) & set(s.ids(source, "ImageRegion", "TableRegion", "Illustration")) <= referenced(
            output
        )
        names, held = set(s.ids(output, "TextLine")), {} if keep_regions else s.held(output)
        expanded = (" ".join(held.get(ref, ref) for ref in group.split()).split() for group in s.groups(output))
        stated = [lines for group in expanded if (lines := [name for name in group if name in names])]
        if not s.ids(output, "TableCell"):
            assert stated == [stream.lines for order in changes.orders for stream in order.streams]
    return output


@pytest.mark.parametrize("seed", SEEDS)
def test_only_the_order_changes_and_it_can_be_undone(seed):
    check(random_file(seed), seed, keep_regions=seed % 5 == 0)


@pytest.mark.parametrize("seed", SEEDS)
def test_valid_stays_valid(seed, shared):
    source = random_file(seed)
    assert s.schema_errors(source, shared) == []
    output = s.shuffled(source, seed, keep_regions=seed % 5 == 0)[0]
    assert s.schema_errors(output, shared) == []
    assert s.schema_errors(s.restored(edited(output, seed)), shared) == []


@pytest.mark.parametrize("seed", range(40))
def test_a_second_run_of_the_real_method_changes_nothing(tmp_path, layout, seed):
    file, source = tmp_path / "page.xml", random_file(seed)
    file.write_bytes(source)
    layout.order_file(file, file, keep_regions=seed % 5 == 0)
    once = file.read_bytes()
    layout.order_file(file, file, keep_regions=seed % 5 == 0)
    assert file.read_bytes() == once
    assert s.line_contents(once) == s.line_contents(source)


@pytest.mark.parametrize("name", ["alto.xml", "arabic.xml", "columns.xml", "gloss.xml"])
def test_the_order_of_elements_in_the_input_does_not_matter(tmp_path, samples, layout, name):
    expected = layout.order_file(samples / name, tmp_path / "out.xml").orders
    for seed in range(3):
        rng, root = random.Random(seed), etree.parse(samples / name).getroot()
        for parent in list(root.iter(etree.Element)):
            if members := list(parent.iterchildren("{*}TextRegion", "{*}TextBlock", "{*}TextLine")):
                first = parent.index(members[0])
                for member in rng.sample(members, len(members)):
                    parent.insert(first, member)
        (tmp_path / name).write_bytes(etree.tostring(root))
        assert layout.order_file(tmp_path / name, tmp_path / "out.xml").orders == expected


def edited(data, seed):
    """Correct, add, delete or move a few lines, or delete a region, keeping the file valid."""
    rng = random.Random(seed)
    root = etree.fromstring(data)
    for n in range(2):
        if len(lines := list(root.iter("{*}TextLine"))) < 2:
            break
        line, action = rng.choice(lines), rng.choice(("correct", "add", "delete", "move", "clear"))
        if action == "correct":
            for node in line.iter("{*}Unicode"):
                node.text = "corrected"
        elif action == "add":
            twin = copy.deepcopy(line)
            for node in twin.xpath("descendant-or-self::*[@id or @ID]"):
                node.set("id" if node.get("id") else "ID", f"new{n}{s.identity(node)}")
            line.addnext(twin)
        elif action == "move":
            rng.choice([other for other in lines if other is not line]).addnext(line)
        else:
            gone = line if action == "delete" else line.getparent()
            gone.getparent().remove(gone)
    return etree.tostring(root)


@pytest.mark.parametrize("seed", SEEDS)
def test_edits_are_never_lost(seed):
    changed = edited(s.shuffled(random_file(seed), seed)[0], seed)
    back = s.restored(changed)
    again = s.shuffled(changed, seed + 1)[0]

    assert s.line_contents(back) == s.line_contents(again) == s.line_contents(changed)
    assert s.dangling(back) <= s.dangling(changed)
    assert sorted(" ".join(s.streams_of(changed)).split()) == sorted(s.ids(changed, "TextLine"))
    assert s.shuffled(again, seed + 1)[0] == again
    assert s.canonical(s.restored(again)) == s.canonical(back)


def test_every_real_file_comes_through_whole(shared):
    paths = sorted((shared / "real_files").rglob("*.xml"))
    assert len(paths) > 30
    for seed, path in enumerate(paths):
        source = path.read_bytes()
        if path.name == "odd-duplicate-ids.xml":  # `check` tells elements apart by their ids
            assert s.canonical(s.restored(s.shuffled(source, seed)[0])) == s.canonical(source)
            continue
        output = check(source, seed, keep_regions=False)
        if not s.schema_errors(source, shared):
            assert s.schema_errors(output, shared) == [], path.name
