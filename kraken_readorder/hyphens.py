"""Words that are broken at the end of a line."""

import re
import unicodedata

AMBIGUOUS = "-‐‑="
"""After a space or a digit, these are a dash or a sign."""
CERTAIN = "¬⸗⹀\u00ad"
HYPHENS = AMBIGUOUS + CERTAIN

_BREAK = re.compile(
    rf"(?<=[^\s\d{re.escape(HYPHENS)}])(?:[{re.escape(AMBIGUOUS)}]|\s*[{re.escape(AMBIGUOUS)}]?[{CERTAIN}]+)\s*$"
)


def before_break(text: str) -> str | None:
    """A line up to the mark that breaks its last word, or None where it ends in no such mark."""
    if text.rstrip()[-1:] not in HYPHENS:
        return None
    found = _BREAK.search(text)
    return text[: found.start()] if found else None


def joining_stem(text: str, following: str) -> str | None:
    """What of a line joins the next with no space, or None where no word runs over.

    The mark goes, unless it belongs to a compound such as Nord-Amerika.
    """
    stem, first = before_break(text), following.lstrip()[:1]
    if stem is None or not first.isalpha():
        return None
    letter = next((c for c in reversed(stem) if not unicodedata.combining(c)), "")
    return stem + text.rstrip()[-1] if letter.islower() and first.isupper() else stem
