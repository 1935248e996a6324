import pytest

from kraken_readorder import formats
from kraken_readorder.formats.display_order import warning

HEBREW = ["בראשית ברא אלהים את השמים ואת הארץ", "והארץ היתה תהו ובהו וחשך על פני תהום"]
POINTED = ["בְּרֵאשִׁית בָּרָא אֱלֹהִים אֵת הַשָּׁמַיִם וְאֵת הָאָרֶץ", "וְהָאָרֶץ הָיְתָה תֹהוּ וָבֹהוּ וְחֹשֶׁךְ עַל־פְּנֵי תְהוֹם"]


def test_only_backward_text_gets_the_warning(samples):
    arabic = [line.text for line in formats.load(samples / "arabic.xml").pages()[0].lines]
    for texts in (arabic, HEBREW, POINTED):
        assert warning(texts) is None
        assert "--base-dir" in warning(text[::-1] for text in texts)


@pytest.mark.parametrize("texts", [[], ["In principio erat uerbum"], ["天地玄黃"], ["a quoted word: باتكلا"]])
def test_too_little_to_tell(texts):
    assert warning(texts) is None
