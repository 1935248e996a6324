import unicodedata

import pytest

from kraken_readorder.language.characters import CharacterModel, count_characters
from kraken_readorder.language.text import Junction, joined, repair


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["die Unterſu⸗", "chung  war"], "die Untersuchung war"),
        (["ﬁrst -", "second"], "first - second"),
        ([unicodedata.normalize("NFD", "été"), "q\u0303 \uf1ac x"], "été q x"),
        (["山中有", "古寺"], "山中有古寺"),
        (["\u200fكَتَبَ", "", "الولد"], "كتب الولد"),
    ],
)
def test_repair_for_scoring(lines, text):
    assert joined(map(repair, lines)) == text


@pytest.mark.parametrize(
    ("context", "right", "wrong"),
    [
        ("qui est in", "caelis sanctus", "verbum erat"),
        ("erat ver-", "bum et", "lis sanctus"),
        ("in prin", "cipio erat", "ter noster"),
    ],
)
def test_characters_prefer_what_the_collection_says(context, right, wrong):
    model = CharacterModel(
        count_characters("pater noster qui est in caelis sanctus. in principio erat verbum et lux. " * 3)
    )
    gains = model.measure([Junction(context, (right, wrong))])[:, 2]
    assert gains[0] > 0 > gains[1]
