import gzip
import random
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np
import pytest
import torch
from click.testing import CliRunner

from kraken_readorder import Orderer, Settings, formats
from kraken_readorder.ordering.network import forward
from kraken_readorder.profile import complete_profile, load_profile
from kraken_readorder.training import batches
from kraken_readorder.training import fit as fitting
from kraken_readorder.training.batches import each_array, make_batch
from kraken_readorder.training.books import Book, prose_books
from kraken_readorder.training.build import build
from kraken_readorder.training.examples import make_example
from kraken_readorder.training.loss import network_loss
from kraken_readorder.training.mixture import generated_lesson
from kraken_readorder.training.torch_ops import TorchOps

LIBRARY = [Book("The river rose in the night, and by morning the lower field was gone. " * 100, "en")]


def test_the_model_is_built_from_the_train_split_alone(shared, samples, tmp_path):
    (tmp_path / "corpus").mkdir()
    for name in ("ehri-english", "timeus", "poilus-wills", "syriac-onb1"):
        (tmp_path / "corpus" / f"{name}.jsonl.gz").symlink_to(shared / "corpus" / f"{name}.jsonl.gz")
    for name in ("text", "SOURCES.md"):
        (tmp_path / name).symlink_to(shared / name)
    arguments = list(map(str, [tmp_path, "--work", tmp_path / "work", "-o", tmp_path / "model.npz", "--effort", 0.002]))
    assert CliRunner().invoke(build, arguments, catch_exceptions=False).exit_code == 0
    credits = str(load_profile(tmp_path / "model.npz").about["credits"])
    assert "ehri-dataset" in credits and "syriac" not in credits
    assert len(complete_profile(tmp_path / "model.npz").peers["lines"]) == 3
    page = formats.load(samples / "columns.xml").pages()[0]
    order = Orderer(Settings(method="layout", profile=tmp_path / "model.npz")).order(page)
    assert len(order.streams[0].lines) > len(page.lines) / 4
    assert "another recipe" in CliRunner().invoke(build, [*arguments[:-1], "0.5"]).output


@pytest.fixture(scope="module")
def examples():
    profile, rng = complete_profile(None), random.Random(0)
    lessons = (generated_lesson(LIBRARY, rng) for _ in range(40))
    small = (lesson for lesson in lessons if len(lesson.labelled.page.lines) < 80)
    return [make_example(lesson, profile.text_model, profile.layout) for lesson in islice(small, 8)]


def network():
    return {name: value for name, value in complete_profile(None).layout.items() if not name.startswith("prune")}


def test_a_stopped_run_goes_on_to_the_same_weights(examples, monkeypatch, tmp_path):
    start = network()
    arguments = start, partial(network_loss, noise=0.1), examples, np.ones(len(examples)), fitting.Schedule(6, 0.001)
    monkeypatch.setattr(fitting, "CHECKPOINT_STEPS", 4)
    whole, resumed = (fitting.fit(*arguments, tmp_path / "checkpoint") for _ in range(2))
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not np.array_equal(whole["lines"], start["lines"])


def test_in_a_batch_a_page_is_scored_as_it_is_alone_by_numpy(examples, monkeypatch):
    monkeypatch.setattr(batches, "SHARE_WITH_PINS", 0)
    batch, weights = make_batch(examples, np.random.default_rng(0)), network()
    tensors = each_array(lambda a: torch.from_numpy(a.astype(np.float32) if a.dtype == np.float16 else a), batch)
    together = forward({n: torch.tensor(a) for n, a in weights.items()}, tensors.graph, tensors.evidence, TorchOps())
    first, (graph, evidence, *_) = len(examples[0].graph.u), examples[1]
    alone = forward(weights, graph, evidence).rounds[-1].onward
    assert np.allclose(together.rounds[-1].onward[first : first + len(alone)].exp(), np.exp(alone), atol=0.01)


def test_a_true_link_that_is_no_candidate_is_counted():
    profile, lesson = complete_profile(None), generated_lesson(LIBRARY, random.Random(3))
    lines = [line.id for line in lesson.labelled.page.lines]
    scrambled = [lesson.labelled.chains[0]._replace(lines=random.Random(0).sample(lines, len(lines)))]
    example = make_example(
        lesson._replace(labelled=replace(lesson.labelled, chains=scrambled)), profile.text_model, profile.layout
    )
    assert example.lost > 0
    assert example.lost + example.truth.true.sum() == len(lines) - 1


@pytest.mark.parametrize(("kept_out", "left"), [([], 1200), (["w500 w501 w502 w503 w504 w505 w506 w507"], 800)])
def test_prose_that_stands_on_a_tested_page_is_left_out(tmp_path, kept_out, left):
    (tmp_path / "xx.txt.gz").write_bytes(gzip.compress(" ".join(f"w{n}" for n in range(1200)).encode()))
    assert sum(len(book.text.split()) for book in prose_books(tmp_path, kept_out)) == left
