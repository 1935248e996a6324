"""Notice Arabic or Hebrew that is stored backwards, as kraken writes it unless it is given `--base-dir`."""

import re
import unicodedata
from collections.abc import Iterable

FEWEST_WORDS = 5
"""How many words must look backwards before a page does."""
ODDS = 4
"""How many times they must outnumber the words that look right."""

_WORD = re.compile("[\u05d0-\u05ea\u0621-\u064a\u0671-\u06d3]{3,}")
_VOWEL_MARK = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670]")
_FINAL_LETTERS = (*"ךםןףץ", *"ةى")
_ARABIC_ARTICLE = "ال"


def warning(texts: Iterable[str]) -> str | None:
    """What to tell the user if a page's lines, whose texts these are, run backwards."""
    text = " ".join(texts)
    if text.isascii():
        return None
    words = _WORD.findall(_VOWEL_MARK.sub("", unicodedata.normalize("NFC", text)))
    forwards = sum(map(_looks_right, words))
    backwards = sum(_looks_right(word[::-1]) for word in words)
    if backwards < max(FEWEST_WORDS, ODDS * forwards):
        return None
    return (
        "its right-to-left text is stored backwards (in display order), as kraken writes it without --base-dir. "
        "Recognize it again with 'ocr --base-dir R' or with --reading-order."
    )


def _looks_right(word: str) -> bool:
    return word.startswith(_ARABIC_ARTICLE) or word.endswith(_FINAL_LETTERS)
