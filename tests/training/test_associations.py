import random

import pytest

from kraken_readorder.language.associations import line_vectors, words
from kraken_readorder.training.associate import learn_associations


def scores(text, context, *options):
    ends, starts = line_vectors(learn_associations(text)["vectors"], [context, *options])
    return (starts[1:] @ ends[0]).tolist()


def test_endings_agree_on_words_never_seen():
    rng = random.Random(0)

    def phrase(ending):
        return " ".join("".join(rng.choices("bcdglmnprstv", k=5)) + ending for _ in range(3))

    text = "\n".join(phrase(rng.choice(("orum", "ibus", "arum", "ae"))) for _ in range(4000))
    agreeing, *others = scores(text, "omnium sanctorum", "apostolorum", "fratribus", "gratiae")
    assert agreeing > max(others)


@pytest.mark.parametrize(("ships", "laws", "space"), [("舟港水帆岸潮", "王法令民官罪", ""), ("ابتثجح", "سشصضطظ", " ")])
def test_a_subject_is_known_by_other_words_than_the_context_s(ships, laws, space):
    rng = random.Random(0)
    text = "\n".join(space.join(rng.choices(rng.choice((ships, laws)), k=20)) for _ in range(400))
    same, other = scores(text, space.join(ships[:3]), space.join(ships[3:]), space.join(laws[3:]))
    assert same > other


def test_words_of_mixed_scripts():
    assert words("Liber 3, 論語abc") == ["liber", "3", ",", "論", "語", "abc"]


@pytest.mark.parametrize("text", ["", "unum", "unum\nduo"])
def test_next_to_no_text_says_next_to_nothing(text):
    assert scores(text, "", "", "unum") == [0, 0]
