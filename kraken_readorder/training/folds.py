"""The cross-validation folds of the benchmark corpus. They decide what is left out, never how a page is ordered."""

from __future__ import annotations

from kraken_readorder.training.corpus import Labelled

FOLDS = (
    ("boccace-j845", "ehri-english", "gallicorpora-orange", "ocrd-notes"),
    ("bucer-exegesis", "gent-monotessaron", "peraire"),
    ("fondue-en", "htromance-lat", "rasam1"),
    ("cremma-fro", "gallicorpora-incunables", "lectaurep-repertoires", "reichsanzeiger"),
)


def fold_of(labelled: Labelled) -> int | None:
    """None for generated pages, which are never trained on. A source in no fold is cut into consecutive quarters."""
    if labelled.generated:
        return None
    named = (k for k, sources in enumerate(FOLDS) if labelled.source in sources)
    return next(named, int(labelled.position * len(FOLDS)))
