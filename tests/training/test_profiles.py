import json
import pickle
import random
import re
import zipfile
from dataclasses import asdict

import numpy as np
import pytest
from click.testing import CliRunner
from ordering.drawn import column, page_of
from training import format2

from kraken_readorder import Order, Orderer, Settings, SettingsError, Step, Stream
from kraken_readorder.cli import main
from kraken_readorder.language.fusion import log_odds
from kraken_readorder.language.ngrams import NgramCounts, code_points, count_collection, ngram_hashes
from kraken_readorder.ordering.frame import make_frame
from kraken_readorder.ordering.graph import Pool
from kraken_readorder.ordering.network import Evidence
from kraken_readorder.ordering.scores import network_scores
from kraken_readorder.profile import SHIPPED, Profile, complete_profile, load_profile, save_profile
from kraken_readorder.training.adapt import adapt_layout
from kraken_readorder.training.build import Recipe


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def write_pages(folder, count, seed):
    """A collection with a habit that no base model expects: the right column is read first."""
    folder.mkdir()
    rng = random.Random(seed)
    for page in range(count):
        rows, width = rng.randint(10, 16), rng.randint(600, 800)
        lines = column(200 + width, 200 + 2 * width, 0, rows) + column(100, 100 + width, 0, rows)
        body = "".join(
            f'<TextLine id="l{n}"><Coords points="{" ".join(f"{x:.0f},{y:.0f}" for x, y in line.polygon)}"/></TextLine>'
            for n, line in enumerate(lines)
        )
        (folder / f"{page}.xml").write_text(
            '<PcGts xmlns="http://schema.primaresearch.org/PAGE/gts/pagecontent/2019-07-15"><Metadata/>'
            f'<Page><TextRegion id="r">{body}</TextRegion></Page></PcGts>'
        )
    return folder


def missed(folder, *options):
    result = run("evaluate", folder, "--method", "layout", "--kraken-max-lines", 0, "--json", *options)
    return json.loads(result.stdout)["methods"]["layout"]["missed_count"]


def test_corrected_pages_teach_the_layout(tmp_path):
    pages, others, profile = write_pages(tmp_path / "a", 6, 0), write_pages(tmp_path / "b", 4, 1), tmp_path / "own"
    result = run("train", pages, "--corrected", "--method", "layout", "--effort", 0.3, "-o", profile)
    assert "Layout: 6 of" in result.stdout
    assert (missed(others), missed(others, "--profile", profile)) == (4, 0)


def test_a_habit_that_only_one_half_of_a_few_pages_shows_is_learned():
    def corrected(*columns):
        page = page_of([line for left in columns for line in column(left, left + 700, 0, 12)])
        return page, Order((Stream("main", tuple(Step(str(n)) for n in range(len(page.lines)))),))

    pages = [corrected(900, 100), corrected(100), corrected(950, 100), corrected(200)]
    layout, check = adapt_layout(Settings(method="layout"), complete_profile(None), pages, effort=0.15)
    assert layout and (check.before, check.after) == (2, 0)


def test_element_order_is_not_taken_for_a_person_s_unless_said(tmp_path):
    result = run("train", write_pages(tmp_path / "a", 3, 0), "--method", "layout", "-o", tmp_path / "own")
    assert "--corrected" in result.stdout
    assert load_profile(tmp_path / "own") == Profile()


def test_plain_text_teaches_a_language_that_the_model_does_not_know(tmp_path, samples):
    rng = random.Random(0)
    words = ["".join(rng.choices("bdgklmnrstaeiou", k=5)) for _ in range(5000)]
    followers = {word: rng.sample(words, 2) for word in words}
    text = [words[0]]
    while len(text) < 30_000:
        text.append(rng.choice(followers[text[-1]]))
    (tmp_path / "prose.txt").write_text(" ".join(text), encoding="utf-8-sig")
    result = run("train", tmp_path / "prose.txt", "--effort", 0.15, "-o", tmp_path / "own")
    assert "after; kept" in result.stdout
    again = run("train", tmp_path / "prose.txt", "--profile", tmp_path / "own", "-o", tmp_path / "again")
    first, second = (int(re.search(r"Language: (\d+) of", each.stdout)[1]) for each in (result, again))
    assert second < first / 2, "the check starts from the profile that was given"
    profile = load_profile(tmp_path / "own")
    assert profile.characters and profile.associations and not profile.layout
    assert Orderer(Settings(profile=tmp_path / "own")).order_file(samples / "columns.xml", tmp_path / "o.xml").orders


def test_training_never_overwrites_a_file_that_is_no_profile(tmp_path):
    pages = write_pages(tmp_path / "a", 2, 0)
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as export:
        export.write(pages / "0.xml", "0.xml")
    for target in (pages / "0.xml", tmp_path / "export.zip"):
        before = target.read_bytes()
        assert run("train", pages, "-o", target).exit_code == 2
        assert target.read_bytes() == before


def test_text_that_is_not_utf8_is_named(tmp_path):
    (tmp_path / "old.txt").write_bytes("été".encode("latin-1"))
    result = run("train", tmp_path / "old.txt", "-o", tmp_path / "own")
    assert result.exit_code == 1
    assert "old.txt: not UTF-8" in result.output


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a profile"),
        (lambda path: path.write_bytes(pickle.dumps({"version": 1})), "not a profile"),
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:9999]), "not a profile"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not a profile"),
        (lambda path: np.savez(path, version=1, x=np.array([{}])), "not a profile"),
        (lambda path: np.savez(path, version=4), "format 4"),
        (lambda path: save_profile(Profile({"lines": np.zeros(3, np.float32)}), path), "do not fit"),
        (lambda path: save_profile(Profile(associations={"vectors": np.zeros(3, np.float16)}), path), "word vectors"),
        (lambda path: save_profile(Profile(characters={"keys1": np.zeros(3)}), path), "character counts"),
        (lambda path: np.savez(path, version=2, **{"layout/lines": np.zeros(3)}), "not a profile"),
        (lambda path: None, "cannot read"),
    ],
)
def test_a_broken_profile_is_refused(tmp_path, write, cause):
    write(tmp_path / "own.npz")
    with pytest.raises(SettingsError, match=f"own.npz: .*{cause}"):
        Orderer(Settings(profile=tmp_path / "own.npz")).check()


@pytest.mark.parametrize(("version", "measures"), [(1, 18), (2, 22)])
@pytest.mark.parametrize("own", [0, 4])
def test_an_old_fusion_hears_the_pretrained_model_as_it_did(tmp_path, version, measures, own):
    """After the pretrained model's measures it had four of the profile's own character counts."""
    rng, inputs = np.random.default_rng(0), measures + own
    shapes = {"hidden": (inputs, 16), "hidden.bias": 16, "output": 16, "direct": inputs, "bias": 1}
    fusion = {name: rng.normal(0, 0.3, shape).astype(np.float32) for name, shape in shapes.items()}
    np.savez(tmp_path / "old.npz", version=version, **{f"fusion/{name}": array for name, array in fusion.items()})

    measured = rng.normal(0, 1, (5, 22))
    now = log_odds(complete_profile(tmp_path / "old.npz").fusion, np.pad(measured, ((0, 0), (0, 1))))
    assert np.allclose(now, log_odds(fusion, np.pad(measured[:, :measures], ((0, 0), (0, own)))))


def test_the_counts_and_vectors_of_format_2_become_cheap_models(tmp_path):
    counted = count_collection("in principio erat verbum et verbum erat apud deum")
    assert 972623980 in counted["keys3"], "0.2.0 stored 'era' under this key"
    stored = {name: np.column_stack([a, a * 0 + 1]) if "counts" in name else a for name, a in counted.items()}
    vectors = np.ones((9, 48), np.float16)
    arrays = {f"characters/{name}": array for name, array in stored.items()} | {"associations/vectors": vectors}
    np.savez(tmp_path / "old.npz", version=2, **arrays)
    model = complete_profile(tmp_path / "old.npz").text_model
    assert NgramCounts([], model.characters).count(ngram_hashes(code_points("verbum"), 6)[-1], 6).tolist() == [2]
    assert np.array_equal(model.associations["vectors"], vectors)


def test_a_network_of_format_2_gives_the_scores_that_it_gave(tmp_path):
    np.savez(tmp_path / "old.npz", version=2, **format2.network())
    weights, page = complete_profile(tmp_path / "old.npz").layout, format2.page()
    graph, _ = Pool(page, make_frame(page)).pruned(weights)
    scored = graph.u > 0
    scores = network_scores(weights, graph, Evidence(((graph.u - graph.v) * scored).astype(np.float32), scored))
    assert scores.end == pytest.approx([0.7937, 0.8436, 0.5804, 0.4579, 0.1344], abs=1e-3)
    assert scores.probability("main") == pytest.approx([0.3288, 0.4652, 0.4303, 0.4648, 0.3636], abs=1e-3)
    order = Orderer(Settings(method="layout", profile=tmp_path / "old.npz")).order(page)
    assert {passage.kind for passage in order.passages} <= {"paragraph", "note", "gloss", "other"}


def test_the_shipped_peers_vote_only_with_the_shipped_network(tmp_path):
    shipped = complete_profile(None)
    save_profile(Profile(layout=shipped.layout), tmp_path / "layout.npz")
    save_profile(Profile(cheap=shipped.cheap), tmp_path / "language.npz")
    assert not complete_profile(tmp_path / "layout.npz").peers
    assert complete_profile(tmp_path / "language.npz").peers.keys() == shipped.peers.keys() != set()


def test_the_shipped_model_is_small_and_says_how_it_was_made():
    about = load_profile(SHIPPED).about
    assert SHIPPED.stat().st_size < 10_000_000
    assert "malamatenia/Eutyches (Apache-2.0): Malamatenia Vlachou-Efstathiou" in str(about["credits"])
    assert str(about["recipe"]) == json.dumps(asdict(Recipe()))
