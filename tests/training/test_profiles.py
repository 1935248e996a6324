import json
import pickle
import random
import zipfile

import numpy as np
import pytest
from click.testing import CliRunner
from ordering.drawn import column

from kraken_readorder import Orderer, Settings, SettingsError
from kraken_readorder.cli import main
from kraken_readorder.language.characters import count_characters
from kraken_readorder.language.fusion import log_odds
from kraken_readorder.profile import SHIPPED, Profile, complete_profile, load_profile, save_profile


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


def test_element_order_is_not_taken_for_a_person_s_unless_said(tmp_path):
    result = run("train", write_pages(tmp_path / "a", 3, 0), "--method", "layout", "-o", tmp_path / "own")
    assert "--corrected" in result.stdout
    assert load_profile(tmp_path / "own") == Profile()


def test_plain_text_teaches_a_language_that_the_model_does_not_know(tmp_path, samples):
    rng = random.Random(0)
    words = ["".join(rng.choices("bdgklmnrstaeiou", k=5)) for _ in range(400)]
    followers = {word: rng.sample(words, 2) for word in words}
    text = [words[0]]
    while len(text) < 9000:
        text.append(rng.choice(followers[text[-1]]))
    (tmp_path / "prose.txt").write_text(" ".join(text), encoding="utf-8-sig")
    result = run("train", tmp_path / "prose.txt", "--effort", 0.15, "-o", tmp_path / "own")
    assert "after; kept" in result.stdout
    profile = load_profile(tmp_path / "own")
    assert profile.characters and profile.associations and not profile.layout
    assert Orderer(Settings(profile=tmp_path / "own")).order_file(samples / "columns.xml", tmp_path / "o.xml").orders


def test_training_never_overwrites_a_file_that_is_no_profile(tmp_path):
    pages = write_pages(tmp_path / "a", 2, 0)
    before = (pages / "0.xml").read_bytes()
    assert run("train", pages, "-o", pages / "0.xml").exit_code == 2
    assert (pages / "0.xml").read_bytes() == before


def test_text_that_is_not_utf8_is_named(tmp_path):
    (tmp_path / "old.txt").write_bytes("été".encode("latin-1"))
    result = run("train", tmp_path / "old.txt", "-o", tmp_path / "own")
    assert result.exit_code == 1
    assert "old.txt: not UTF-8" in result.output


def with_word_vectors(vectors):
    fusion = dict(load_profile(SHIPPED).fusion)
    fusion |= {name: np.concatenate([fusion[name], fusion[name][:1]]) for name in ("hidden", "direct")}
    return Profile(fusion=fusion, associations={"vectors": vectors})


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda path: path.write_bytes(b""), "not a profile"),
        (lambda path: path.write_bytes(pickle.dumps({"version": 1})), "not a profile"),
        (lambda path: path.write_bytes(SHIPPED.read_bytes()[:9999]), "not a profile"),
        (lambda path: zipfile.ZipFile(path, "w").close(), "not a profile"),
        (lambda path: np.savez(path, version=1, x=np.array([{}])), "not a profile"),
        (lambda path: np.savez(path, version=3), "format 3"),
        (lambda path: save_profile(Profile({"lines": np.zeros(3, np.float32)}), path), "do not fit"),
        (lambda path: save_profile(with_word_vectors(np.zeros(3, np.float16)), path), "word vectors"),
        (lambda path: None, "cannot read"),
    ],
)
def test_a_broken_profile_is_refused(tmp_path, write, cause):
    write(tmp_path / "own.npz")
    with pytest.raises(SettingsError, match=f"own.npz: .*{cause}"):
        Orderer(Settings(profile=tmp_path / "own.npz")).check()


@pytest.mark.parametrize("with_characters", [False, True])
def test_a_profile_of_version_1_gives_the_odds_that_it_gave(tmp_path, with_characters):
    """Its fusion heard 18 measures of the language model, and then four of the character model."""
    rng, inputs = np.random.default_rng(0), 18 + 4 * with_characters
    shapes = {"hidden": (inputs, 16), "hidden.bias": 16, "output": 16, "direct": inputs, "bias": 1}
    fusion = {name: rng.normal(0, 0.3, shape).astype(np.float32) for name, shape in shapes.items()}
    characters = count_characters("in principio erat verbum") if with_characters else {}
    parts = {"layout": load_profile(SHIPPED).layout, "fusion": fusion, "characters": characters}
    arrays = {f"{part}/{name}": array for part, held in parts.items() for name, array in held.items()}
    np.savez(tmp_path / "old.npz", version=1, **arrays)

    profile, measured = complete_profile(tmp_path / "old.npz"), rng.normal(0, 1, (5, inputs + 4))
    heard_before = np.delete(measured, range(18, 22), axis=1)
    assert np.allclose(log_odds(profile.fusion, measured), log_odds(fusion, heard_before))
    assert (profile.layout.keys(), profile.characters.keys()) == (parts["layout"].keys(), characters.keys())


def test_the_shipped_model_is_small():
    assert SHIPPED.stat().st_size < 5_000_000
