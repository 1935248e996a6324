"""Other tools read the full text of our output, in our order, wherever they could read the input.

OCR-D and dinglehopper have pins of their own. Install both in another environment and name its Python in
CONSUMERS_PYTHON.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest
from formats import support as s


@pytest.fixture(params=["samples", "real files"])
def pages(request, samples):
    folder = samples if request.param == "samples" else request.getfixturevalue("shared") / "real_files"
    return [path for path in sorted(folder.rglob("*.xml")) if path.name != "odd-duplicate-ids.xml"]


def consume(paths):
    command = [os.environ["CONSUMERS_PYTHON"], Path(__file__).with_name("read_with_consumers.py"), *paths]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def rows(text):
    return [row.strip() for row in text.split("\n") if row.strip()]


@pytest.mark.skipif("CONSUMERS_PYTHON" not in os.environ, reason="CONSUMERS_PYTHON is not set")
def test_ocrd_and_dinglehopper(pages, tmp_path):
    sources = [path for path in pages if b"PcGts" in path.read_bytes()]
    orders = []
    for seed, source in enumerate(sources):
        output, changes = s.shuffled(source.read_bytes(), seed)
        (tmp_path / source.name).write_bytes(output)
        orders.append([line for order in changes.orders for line in order.lines])
    results = consume(sources + [tmp_path / source.name for source in sources])

    compared = 0
    for source, order, before, after in zip(sources, orders, results, results[len(sources) :], strict=False):
        for reader in ("ocrd", "ocrd, listed only"):
            if before[reader]:
                seen = {*before["ocrd"]}
                assert after[reader] == [line for line in order if line in seen], (source.name, reader)
                compared += 1
        if before["dinglehopper, lines"]:
            texts = dict(after["dinglehopper, lines"])
            assert all(texts[line] == text for line, text in before["dinglehopper, lines"] if text), source.name
            assert list(texts) == [line for line in order if line in texts], source.name
            if before["dinglehopper, regions"]:
                assert rows(after["dinglehopper, regions"]) == rows("\n".join(texts.values())), source.name
                compared += 1
    assert compared >= 2 * len(sources)


@pytest.mark.kraken
def test_kraken(pages, tmp_path):
    from kraken.lib import xml

    compared = 0
    for seed, source in enumerate(pages):
        try:
            seen = {line.id for line in xml.XMLPage(source).to_container().lines}
        except Exception:
            continue
        output, changes = s.shuffled(source.read_bytes(), seed)
        (tmp_path / source.name).write_bytes(output)
        found = [line.id for line in xml.XMLPage(tmp_path / source.name).to_container().lines]
        assert seen <= set(found), source.name
        assert found == [line for order in changes.orders for line in order.lines if line in found], source.name
        compared += 1
    assert compared > len(pages) / 2
