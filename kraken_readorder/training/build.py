"""Build the shipped weights: python -m kraken_readorder.training.build --help

Every stage is seeded and keeps its result in the work folder, so a run that is stopped goes on where it was.
"""

from __future__ import annotations

import json
import logging
import pickle
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import TypeVar

import click
import numpy as np
import torch
from threadpoolctl import threadpool_limits

from kraken_readorder.language.cheap import Arrays, TextModel
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.ordering.network import Weights
from kraken_readorder.page import pages_around
from kraken_readorder.profile import SHIPPED, Profile, save_profile
from kraken_readorder.settings import Settings
from kraken_readorder.training import calibrate
from kraken_readorder.training.associate import learn_associations
from kraken_readorder.training.books import FOLDS, Book, corpus_books, original_source, prose_books
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.credits import credits_for
from kraken_readorder.training.examples import Example, Shard, make_example
from kraken_readorder.training.fit import Schedule, fit, initial_weights
from kraken_readorder.training.mixture import Lesson, generated_lesson, narrow_columns_lesson, real_lessons
from kraken_readorder.training.synthetic.multistream import grid, interlinear, jump
from kraken_readorder.training.synthetic.pages import generate

T = TypeVar("T")
SHARDS = 4 * FOLDS
log = logging.getLogger("kraken_readorder.training.build")


@dataclass(frozen=True)
class Recipe:
    """`effort` scales the counts. `variants` is how often each real page is shown, each time changed in another way."""

    effort: float = 1.0
    leave_out: str = ""
    generated_pages: int = 36_000
    variants: int = 10
    real_share: float = 0.45
    pruner_pages: int = 4500
    pruner_steps: int = 4000
    network_steps: int = 23_000
    rate: float = 0.004
    noise: float = 0.1
    narrow_pages: int = 2400
    narrow_share: float = 0.1
    refining_steps: int = 1500
    refining_rate: float = 0.0005
    pretrained_pages: int = 150

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.effort))


def _training_pages(corpus: list[Labelled], leave_out: str) -> list[Labelled]:
    """The train split. Every third page with true anchors stays out, with its machine-segmented twin, to measure on."""
    anchored = [page.row["name"] for page in corpus if "notes" in page.row and original_source(page) == page.source]
    return [
        page
        for page in corpus
        if page.row.get("split") == "train"
        and page.row["name"].removeprefix("seg-") not in anchored[2::3]
        and not re.fullmatch(leave_out, original_source(page))
    ]


class Build:
    def __init__(self, data: Path, work: Path, recipe: Recipe) -> None:
        self.data, self.work, self.recipe = data, work, recipe
        corpus = list(read_corpus(data / "corpus"))
        self.pages = _training_pages(corpus, recipe.leave_out)
        # The corpus's generated pages are filled from the same prose, and no model here may have read them.
        tested = [text for page in corpus if page.row.get("split") is None for text in page.texts]
        self.books = self.stage("books", lambda: prose_books(data / "text", tested) + corpus_books(self.pages))

    def stage(self, name: str, make: Callable[[], T]) -> T:
        """The result kept under this name, made now if there is none."""
        path = self.work / f"{name}.pickle"
        if path.exists():
            return pickle.loads(path.read_bytes())
        log.info("making %s", name)
        result = make()
        (draft := path.with_suffix(".tmp")).write_bytes(pickle.dumps(result))
        draft.replace(path)
        return result

    def associations(self, without: int | None) -> Arrays:
        """Word vectors from all books but those of one fold."""
        share = min(1, 10 * self.recipe.effort)
        texts = (book.text[: round(share * len(book.text))] for book in self.books if book.fold != without)
        return self.stage(f"associations-{without}", lambda: learn_associations("\n".join(texts)))

    def library(self, fold: int) -> list[Book]:
        return [book for book in self.books if book.fold == fold]

    def real(self, fold: int) -> Iterator[tuple[Labelled, list[list[str]]]]:
        """The pages of a fold's books, each with its neighbours' texts."""
        names, sources = {book.language for book in self.library(fold)}, defaultdict(list)
        for page in self.pages:
            if original_source(page) in names:
                sources[page.source].append(page)
        for pages in sources.values():
            for n, page in enumerate(pages):
                yield page, [other.texts for other in pages_around(pages, n)]

    def lessons(self, fold: int, generated: int, variants: float, seed: str) -> Iterator[tuple[str, Lesson]]:
        """So many generated pages, and about so many variants of each real one; fewer of a very large one."""
        rng, library = Random(seed), self.library(fold)
        for _ in range(generated):
            yield "", generated_lesson(library, rng)
        for page, neighbours in self.real(fold):
            count = int(variants * min(1, 250 / len(page.page.lines)) + rng.random())
            yield from ((page.source, lesson) for lesson in real_lessons(page, neighbours, library, count, rng))

    def _fit_cheap(self) -> Arrays:
        groups, pages, variants = [], self.recipe.scaled(4500) // FOLDS + 5, min(1, 10 * self.recipe.effort)
        for fold in range(FOLDS):
            lessons = (lesson for _, lesson in self.lessons(fold, pages, variants, f"cheap {fold}"))
            groups.append(calibrate.cheap_measures(lessons, TextModel({}, self.associations(fold), {}), 16, Random(0)))
        return calibrate.fit_log_odds(np.concatenate(groups), calibrate.CHEAP_HIDDEN)

    @cached_property
    def cheap(self) -> Arrays:
        return self.stage("cheap", self._fit_cheap)

    def text_model(self, fold: int) -> TextModel:
        """The cheap models as they score a fold's pages: with word vectors that have not seen them."""
        return TextModel(self.cheap, self.associations(fold), {})

    def shard(self, number: int, generated: int, variants: float, pruner: Weights | None) -> Shard:
        fold, shard = number % FOLDS, Shard([], [])
        model = self.text_model(fold)
        for source, lesson in self.lessons(fold, generated, variants, f"shard {number} {pruner is None}"):
            shard.examples.append(make_example(lesson, model, pruner))
            shard.sources.append(source)
        return shard

    def mixture(self, shards: list[Shard], name: str) -> tuple[list[Example], np.ndarray]:
        """Examples and their shares. A source counts by the root of its size, so that small ones are heard."""
        examples = [example for shard in shards for example in shard.examples]
        sources = [source for shard in shards for source in shard.sources]
        counts, real = Counter(sources), np.array(list(map(bool, sources)))
        shares = np.array([counts[source] ** -0.5 for source in sources])
        for part, total, title in (
            (real, self.recipe.real_share, "real"),
            (~real, 1 - self.recipe.real_share, "generated"),
        ):
            shares[part] *= total / (shares[part].sum() or 1)
            lost, held = np.array([(e.lost, e.truth.true.sum()) for e in examples])[part].sum(axis=0)
            log.info("%s: %.3f%% of the true links of %s pages are there", name, 100 * held / (held + lost or 1), title)
        return examples, shares

    def train(self, start: Weights, shards: list[Shard], schedule: Schedule, name: str) -> Weights:
        examples, shares = self.mixture(shards, name)
        weights = {**start, **initial_weights(examples[0], schedule.pruner)}
        return fit(weights, examples, shares, schedule, self.work / f"{name}.checkpoint")

    def pruner(self) -> Weights:
        recipe = self.recipe
        pages, variants = recipe.scaled(recipe.pruner_pages) // FOLDS + 1, min(1, 5 * recipe.effort)
        shards = [self.shard(fold, pages, variants, None) for fold in range(FOLDS)]
        return self.train({}, shards, Schedule(recipe.scaled(recipe.pruner_steps), 0.01, pruner=True), "pruner")

    @cached_property
    def shards(self) -> list[Shard]:
        recipe, pruner = self.recipe, self.stage("pruner", self.pruner)
        pages, variants = recipe.scaled(recipe.generated_pages) // SHARDS + 1, recipe.variants * recipe.effort
        make = partial(self.shard, generated=pages, variants=variants * FOLDS / SHARDS, pruner=pruner)
        return [self.stage(f"examples-{n}", partial(make, n)) for n in range(SHARDS)]

    def network(self) -> Weights:
        schedule = Schedule(self.recipe.scaled(self.recipe.network_steps), self.recipe.rate, noise=self.recipe.noise)
        return self.train(self.stage("pruner", self.pruner), self.shards, schedule, "network")

    def refined(self) -> Weights:
        """A short second run that adds narrow columns, which the first mixture lets pass for verse in half-lines."""
        recipe, weights, rng, narrow = self.recipe, self.stage("network", self.network), Random(0), []
        for fold in range(FOLDS):
            library, model = self.library(fold), self.text_model(fold)
            for _ in range(recipe.scaled(recipe.narrow_pages) // FOLDS + 1):
                narrow.append(make_example(narrow_columns_lesson(library, rng), model, weights))
        examples, shares = self.mixture(self.shards, "refined")
        shares = np.append(shares, np.full(len(narrow), recipe.narrow_share / len(narrow)))
        schedule = Schedule(recipe.scaled(recipe.refining_steps), recipe.refining_rate, noise=recipe.noise)
        return fit(weights, examples + narrow, shares, schedule, self.work / "refined.checkpoint")

    def _pretrained_groups(self, fold: int, pretrained: PretrainedModels) -> np.ndarray:
        """Mostly from pages of several texts, which are those that the pretrained model is asked about."""
        rng, count = Random(fold), self.recipe.scaled(self.recipe.pretrained_pages) // FOLDS + 1
        real = list(self.real(fold))
        pages = [generate(self.library(fold), rng, rng.choice((grid, interlinear, jump))) for _ in range(count)]
        lessons = (
            Lesson(page, [line for lines in neighbours for line in lines])
            for page, neighbours in [*pages, *rng.sample(real, min(count // 3, len(real)))]
        )
        return calibrate.pretrained_measures(lessons, self.text_model(fold), pretrained, 2, rng)

    def fusion(self) -> Arrays:
        measure = partial(self._pretrained_groups, pretrained=PretrainedModels(Settings()))
        groups = [self.stage(f"pretrained-{fold}", partial(measure, fold)) for fold in range(FOLDS)]
        return calibrate.fit_log_odds(
            np.concatenate([part for part in groups if len(part)]), calibrate.PRETRAINED_HIDDEN
        )

    def profile(self) -> Profile:
        sources = {original_source(page) for page in self.pages}
        about = {"credits": credits_for(sources, self.data / "SOURCES.md"), "recipe": json.dumps(asdict(self.recipe))}
        return Profile(
            layout=self.stage("refined", self.refined),
            cheap=self.cheap,
            fusion=self.stage("fusion", self.fusion),
            associations=self.associations(None),
            about={name: np.array(text) for name, text in about.items()},
        )


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", required=True, type=Path, help="A folder of your own for the stages' results; about 4 GB.")
@click.option("-o", "--output", type=Path, default=SHIPPED, help="The model file.  [default: the shipped one]")
@click.option("--effort", default=1.0, help="Scales the number of pages and steps.")
@click.option("--leave-out", default="", metavar="PATTERN", help="Sources to keep out of training, to develop on.")
def build(data: Path, work: Path, output: Path, effort: float, leave_out: str) -> None:
    """Train on the train split of DATA/corpus and on pages generated from DATA/text. Credits: DATA/SOURCES.md."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("kraken_readorder").setLevel(logging.INFO)
    work.mkdir(parents=True, exist_ok=True)
    recipe = Recipe(effort, leave_out)
    noted, wanted = work / "recipe.json", json.dumps(asdict(recipe))
    if noted.exists() and noted.read_text() != wanted:
        raise click.UsageError(f"{work} holds the stages of another recipe; choose another folder")
    noted.write_text(wanted)
    # More threads would round differently.
    torch.set_num_threads(1)
    with threadpool_limits(1):
        save_profile(Build(data, work, recipe).profile(), output)


if __name__ == "__main__":
    build()
