import unicodedata

import pytest

from kraken_readorder.language.cohesion import Cohesion
from kraken_readorder.language.text import Junction, joined, repair


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["die Unterſu⸗", "chung  war"], "die Untersuchung war"),
        (["ﬁrst -", "second"], "first - second"),
        ([unicodedata.normalize("NFD", "été"), "q\u0303 \uf1ac x"], "été q x"),
        (["erat ver ¬", "bum"], "erat verbum"),
        (["山中有", "古寺"], "山中有古寺"),
        (["\u200fكَتَبَ", "", "الولد"], "كتب الولد"),
    ],
)
def test_repair_for_scoring(lines, text):
    assert joined(map(repair, lines)) == text


@pytest.mark.parametrize(
    "texts",
    [
        ["navis ad portum venit et nautae", "rex legem populo dedit", "nautae navem in portum", "populus legem regis"],
        ["舟至港口水手登岸", "王頒法令於百姓", "水手繫舟於港口", "百姓遵王之法令"],
    ],
)
def test_shared_wording_pairs_the_texts_of_one_subject(texts):
    junctions = [Junction(context, tuple(texts[2:])) for context in texts[:2]]
    (ships, crossed), (crossed_too, laws) = Cohesion(texts).measure(junctions)[:, 0].reshape(2, 2)
    assert min(ships, laws) > 0 > max(crossed, crossed_too)


def test_shared_wording_of_next_to_no_text():
    assert Cohesion(["a", ""]).measure([Junction("a", ("",))]).tolist() == [[0, 0, 0, 0]]
