"""Build the shipped weights: python -m kraken_readorder.training.build --help

Every stage is seeded and keeps its result in the work folder, so a run that is stopped goes on where it was.
"""

from __future__ import annotations

import json
import logging
import pickle
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from random import Random
from typing import TypeVar

import click
import numpy as np
import torch
from threadpoolctl import threadpool_limits

from kraken_readorder.language.cheap import Arrays, TextModel
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.ordering.ensemble import stacked
from kraken_readorder.ordering.network import Weights
from kraken_readorder.page import pages_around
from kraken_readorder.profile import SHIPPED, Profile, save_profile
from kraken_readorder.settings import Settings
from kraken_readorder.training import calibrate
from kraken_readorder.training.associate import learn_associations
from kraken_readorder.training.books import FOLDS, corpus_books, original_source, prose_books
from kraken_readorder.training.corpus import Labelled, read_corpus
from kraken_readorder.training.credits import credits_for
from kraken_readorder.training.examples import Example, make_example
from kraken_readorder.training.fit import Schedule, fit
from kraken_readorder.training.loss import Loss, network_loss, pruner_loss
from kraken_readorder.training.mixture import Lesson, Mixture, RealPage
from kraken_readorder.training.synthetic.multistream import grid, interlinear, jump
from kraken_readorder.training.synthetic.pages import generate
from kraken_readorder.training.weights import initial_network, initial_pruner

T = TypeVar("T")
SHARDS = 4 * FOLDS
log = logging.getLogger("kraken_readorder.training.build")


@dataclass(frozen=True)
class Recipe:
    """`effort` scales the counts. Pages are lessons drawn from the mixture, where a real one comes in many variants."""

    effort: float = 1.0
    leave_out: str = ""
    real_share: float = 0.4
    cheap_pages: int = 9000
    pruner_pages: int = 9000
    pruner: Schedule = field(default=Schedule(3000, 0.01))
    network_pages: int = 72_000
    network: Schedule = field(default=Schedule(26_000, 0.004))
    peer: Schedule = field(default=Schedule(7000, 0.004))
    noise: float = 0.1
    pretrained_pages: int = 150

    def scaled(self, count: int, least: int = 1) -> int:
        return max(least, round(count * self.effort))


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

    def _mixture(self, fold: int) -> Mixture:
        library = [book for book in self.books if book.fold == fold]
        names, sources = {book.language for book in library}, defaultdict(list)
        for page in self.pages:
            if original_source(page) in names:
                sources[page.source].append(page)
        real = [
            RealPage(page, [other.texts for other in pages_around(pages, n)])
            for pages in sources.values()
            for n, page in enumerate(pages)
        ]
        return Mixture(real, library, self.recipe.real_share)

    @cached_property
    def mixtures(self) -> list[Mixture]:
        """One for each fold of the books."""
        return [self._mixture(fold) for fold in range(FOLDS)]

    def _fit_cheap(self) -> Arrays:
        groups, pages = [], self.recipe.scaled(self.recipe.cheap_pages // FOLDS, 10)
        for fold, mixture in enumerate(self.mixtures):
            lessons = islice(mixture.lessons(Random(f"cheap {fold}")), pages)
            groups.append(calibrate.cheap_measures(lessons, TextModel({}, self.associations(fold), {}), 16, Random(0)))
        return calibrate.fit_log_odds(np.concatenate(groups), calibrate.CHEAP_HIDDEN)

    @cached_property
    def cheap(self) -> Arrays:
        return self.stage("cheap", self._fit_cheap)

    def text_model(self, fold: int) -> TextModel:
        """The cheap models as they score a fold's pages: with word vectors that have not seen them."""
        return TextModel(self.cheap, self.associations(fold), {})

    def examples(self, number: int, pages: int, pruner: Weights | None) -> list[Example]:
        """A shard of so many. Without a pruner, the graphs are whole pools."""
        lessons = self.mixtures[number % FOLDS].lessons(Random(f"{number} {pruner is None}"))
        model = self.text_model(number % FOLDS)
        return [make_example(lesson, model, pruner) for lesson in islice(lessons, pages)]

    def _fit(self, name: str, start: Weights, loss: Loss, examples: list[Example], schedule: Schedule) -> Weights:
        lost, held = sum(one.lost for one in examples), sum(one.truth.true.sum() for one in examples)
        log.info("%s: %.3f%% of the true links are candidates", name, 100 * held / (held + lost))
        schedule = replace(schedule, steps=self.recipe.scaled(schedule.steps))
        return fit(start, loss, examples, np.ones(len(examples)), schedule, self.work / f"{name}.checkpoint")

    def pruner(self) -> Weights:
        pages = self.recipe.scaled(self.recipe.pruner_pages // FOLDS, 5)
        examples = [example for fold in range(FOLDS) for example in self.examples(fold, pages, None)]
        return self._fit("pruner", initial_pruner(examples[0].graph), pruner_loss, examples, self.recipe.pruner)

    def shard(self, number: int) -> list[Example]:
        pages, pruner = self.recipe.scaled(self.recipe.network_pages // SHARDS), self.stage("pruner", self.pruner)
        return self.stage(f"examples-{number}", partial(self.examples, number, pages, pruner))

    def _fit_network(self, name: str, shards: Iterable[int], schedule: Schedule, seed: int = 0) -> Weights:
        examples = [example for number in shards for example in self.shard(number)]
        start, loss = initial_network(examples[0].graph, seed), partial(network_loss, noise=self.recipe.noise)
        return self._fit(name, start, loss, examples, schedule)

    def network(self) -> Weights:
        return {**self.stage("pruner", self.pruner), **self._fit_network("network", range(SHARDS), self.recipe.network)}

    def peer(self, fold: int) -> Weights:
        """A network that has seen no page of one fold, so that it can also be tested on them."""
        name, shards = f"peer-{fold}", (number for number in range(SHARDS) if number % FOLDS != fold)
        return self.stage(name, partial(self._fit_network, name, shards, self.recipe.peer, fold))

    def _pretrained_groups(self, fold: int, pretrained: PretrainedModels) -> np.ndarray:
        """Mostly from pages of several texts, which are those that the pretrained model is asked about."""
        rng, count = Random(fold), self.recipe.scaled(self.recipe.pretrained_pages) // FOLDS + 1
        mixture = self.mixtures[fold]
        real = [(page.labelled, page.neighbours) for page in mixture.pages]
        pages = [generate(mixture.library, rng, rng.choice((grid, interlinear, jump))) for _ in range(count)]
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
            layout=self.stage("network", self.network),
            peers=stacked([self.peer(fold) for fold in range(FOLDS)]),
            cheap=self.cheap,
            fusion=self.stage("fusion", self.fusion),
            associations=self.associations(None),
            about={name: np.array(text) for name, text in about.items()},
        )


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--work", required=True, type=Path, help="A folder of your own for the stages' results; about 6 GB.")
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
