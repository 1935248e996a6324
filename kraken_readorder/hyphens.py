"""The marks that break a word at the end of a line."""

AMBIGUOUS = "-‐‑="
"""After a space or a digit, these are a dash or a sign."""
CERTAIN = "¬⸗⹀\u00ad"
HYPHENS = AMBIGUOUS + CERTAIN
