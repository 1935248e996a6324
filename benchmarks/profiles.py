#!/usr/bin/env python3
"""What a profile gains on material that neither it nor its base model has seen.

python benchmarks/profiles.py DATA --folds FOLDS --layout lectaurep-repertoires peraire
python benchmarks/profiles.py DATA --latin
"""

from __future__ import annotations

import argparse
import gzip
import tempfile
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter

from kraken_readorder import Order, Orderer, Settings, Step, Stream
from kraken_readorder.evaluation import order_blind, score
from kraken_readorder.profile import Profile, complete_profile, load_profile, save_profile
from kraken_readorder.training.adapt import adapt
from kraken_readorder.training.collection import Collection
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.folds import fold_of


def truth(labelled: Labelled) -> Order:
    """The corpus's chains as streams. Lines that may stand anywhere are furniture, and other loose ones notes."""
    chains = [list(chain.lines) for chain in labelled.chains]
    chained = {line for chain in chains for line in chain}
    chains += [[line.id] for line in labelled.page.lines if line.id not in chained]
    roles = {"main": "main", "aside": "note", "free": "furniture"}
    return Order(tuple(Stream(roles[labelled.row["lines"][int(c[0])]["role"]], tuple(map(Step, c))) for c in chains))


def ten_of(pages: Sequence[Labelled]) -> set[int]:
    return {n * len(pages) // 10 for n in range(10)}


def missed(settings: Settings, pages: Sequence[Labelled]) -> int:
    order = Orderer(settings).order
    return sum(len(score(truth(page), order_blind(order, page.page)).missed) for page in pages)


def learn(settings: Settings, collection: Collection, path: Path) -> Settings:
    start = perf_counter()
    learned = adapt(settings, complete_profile(settings.profile), collection, lambda line: print("   ", line))
    save_profile(learned.over(load_profile(settings.profile) if settings.profile else Profile()), path)
    print(f"    trained in {perf_counter() - start:.0f} s")
    return Settings(method=settings.method, profile=path)


def layout(pages: list[Labelled], folds: Path, scratch: Path) -> None:
    """Ten evenly spaced pages, bare, teach the model of the fold that left their source out."""
    base = Settings(method="layout", profile=folds / f"fold{fold_of(pages[0])}.npz")
    chosen = ten_of(pages)
    collection = Collection(Orderer(base), True)
    for n in sorted(chosen):
        collection.corrected.offer((pages[n].page, truth(pages[n])))
    others = [page for n, page in enumerate(pages) if n not in chosen]
    adapted = learn(base, collection, scratch / "layout.npz")
    print(f"{pages[0].source}, {len(others)} other pages: {missed(base, others)} -> {missed(adapted, others)} wrong")


def latin(pages: list[Labelled], data: Path, scratch: Path, most: int | None) -> None:
    """The Latin text, less every stretch that shares eight words with a Latin page, teaches the language."""

    def phrases(words: list[str]) -> set[tuple[str, ...]]:
        return set(zip(*(words[n:] for n in range(8))))

    streams = (" ".join(p.page.lines[int(n)].text for n in chain.lines) for p in pages for chain in p.chains)
    used = set().union(*(phrases(stream.split()) for stream in streams))
    words = gzip.decompress((data / "text" / "la.txt.gz").read_bytes()).decode().split()
    starts = [n for n in range(0, len(words), 50) if not used & phrases(words[max(n - 20, 0) : n + 70])]
    (scratch / "latin.txt").write_text("\n".join(" ".join(words[n : n + 50]) for n in starts), encoding="utf-8")
    collection = Collection(Orderer(), False)
    collection.add_text_file(scratch / "latin.txt")
    adapted = learn(Settings(), collection, scratch / "latin.npz")
    for source in sorted({page.source for page in pages}):
        some = [page for page in pages if page.source == source][:most]
        print(f"{source}, {len(some)} pages: {missed(Settings(), some)} -> {missed(adapted, some)} wrong", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--folds", type=Path, help="folder of fold0.npz to fold3.npz, for --layout")
    parser.add_argument("--layout", nargs="+", default=[], metavar="SOURCE")
    parser.add_argument("--latin", action="store_true")
    parser.add_argument("--pages", type=int, help="for --latin, score only the first pages of each layout")
    options = parser.parse_args()
    if options.layout and not options.folds:
        parser.error("--layout needs --folds")
    corpus = [page.bare() for page in read_corpus(options.data / "corpus")]
    with tempfile.TemporaryDirectory() as scratch:
        for source in options.layout:
            layout([page for page in corpus if page.source == source], options.folds, Path(scratch))
        if options.latin:
            latin(
                [page for page in corpus if page.generated and page.source.endswith("-la")],
                options.data,
                Path(scratch),
                options.pages,
            )


if __name__ == "__main__":
    main()
