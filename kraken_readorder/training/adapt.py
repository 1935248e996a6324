"""Adapt to one collection, check each part on material kept aside, and keep what helps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from kraken_readorder.evaluation import order_blind, score
from kraken_readorder.language.models import PretrainedModels
from kraken_readorder.language.ngrams import count_collection
from kraken_readorder.language.text import repair
from kraken_readorder.ordering.engine import Engine
from kraken_readorder.ordering.network import Weights
from kraken_readorder.page import CONTEXT_PAGES, Line, Order, Page
from kraken_readorder.profile import Profile
from kraken_readorder.settings import Settings
from kraken_readorder.training import calibrate
from kraken_readorder.training.associate import learn_associations
from kraken_readorder.training.books import Book, running_text
from kraken_readorder.training.collection import Collection, labelled_from
from kraken_readorder.training.corpus import Chain, Labelled
from kraken_readorder.training.examples import make_example
from kraken_readorder.training.fit import Schedule, fit
from kraken_readorder.training.loss import network_loss, pruner_loss
from kraken_readorder.training.mixture import Lesson, RealPage, generated_lesson

Tell = Callable[[str], None]
Corrected = Sequence[tuple[Page, Order]]
FEWEST_CHARACTERS, MOST_PAGES_ASIDE, GROUPS_PER_PAGE, PRETRAINED_GROUPS = 5000, 80, 40, 240
STEPS, RATE, PRUNER_RATE, GENERATED_SHARE = 160, 0.0015, 0.004, 0.25
FOLDS, FOLDS_OF_A_FEW, FEW_PAGES = 2, 5, 20
FILLER = (
    "Plain words fill the pages that keep the model in practice. They are read for their shape alone, and no more. "
)


class Check(NamedTuple):
    """Errors out of `total` on material kept aside."""

    before: int
    after: int
    total: int

    @property
    def helps(self) -> bool:
        return self.after < self.before

    def describe(self, part: str, what: str) -> str:
        verdict = "kept" if self.helps else "left out, since it does not help"
        return f"{part}: {self.before:,} of {self.total:,} {what} before, {self.after:,} after; {verdict}"


def _missed(settings: Settings, profile: Profile, pages: Corrected) -> int:
    engine = Engine(settings, profile)

    def order(page: Page) -> Order:
        return engine.order(page, settings.direction, quick=True).order

    return sum(len(score(truth, order_blind(order, page)).missed) for page, truth in pages)


def adapt_layout(settings: Settings, base: Profile, pages: Corrected, effort: float) -> tuple[Weights, Check]:
    """Cross-validate, and if that shows a gain, learn from all the pages.

    Half of a few pages may be too few to learn from, so then a check that fails is made again on smaller folds.
    """
    before, total = _missed(settings, base, pages), sum(score(truth, truth).links for _, truth in pages)
    if not before:
        return {}, Check(0, 0, total)
    rng, steps = Random(0), max(1, round(STEPS * effort))
    labelled = [replace(labelled_from(*pair), direction=settings.direction) for pair in pages]
    copies = max(2, min(16, 300 // len(pages)))
    # Generated pages are mixed in, so that the model does not forget other layouts or how to listen to the text.
    text = "\n".join(map(running_text, labelled))
    library = [Book(text if len(text) > FEWEST_CHARACTERS else FILLER * 100, "", edited=False)]
    generated = [generated_lesson(library, rng) for _ in range(3 * steps)]

    def learn(chosen: list[Labelled]) -> Weights:
        texts, weights = [page.texts for page in chosen], dict(base.layout)
        real = [RealPage(page, texts[:n] + texts[n + 1 :]) for n, page in enumerate(chosen)]
        own = [page.lesson((), rng, changed=0.5) for page in real for _ in range(copies)]
        for loss, rate, others in ((pruner_loss, PRUNER_RATE, generated[:steps]), (network_loss, RATE, generated)):
            prunes = loss is pruner_loss
            examples = [make_example(a, base.text_model, None if prunes else weights) for a in own + others]
            start = {name: value for name, value in weights.items() if name.startswith("prune") == prunes}
            counts = [len(own), len(others)]
            shares = np.repeat(np.divide([1 - GENERATED_SHARE, GENERATED_SHARE], counts), counts)
            weights |= fit(start, loss, examples, shares, Schedule(steps, rate))
        return weights

    def cross_validated(folds: int) -> Check:
        parts = ([page for n, page in enumerate(labelled) if n % folds != fold] for fold in range(folds))
        models = (Profile(layout=learn(part)).over(base) for part in parts)
        return Check(before, sum(_missed(settings, model, pages[n::folds]) for n, model in enumerate(models)), total)

    check = cross_validated(FOLDS)
    if not check.helps and FOLDS < len(pages) <= FEW_PAGES:
        check = cross_validated(min(FOLDS_OF_A_FEW, len(pages)))
    return (learn(labelled) if check.helps else {}), check


def _as_page(passage: str, rng: Random) -> Labelled:
    """Plain text cut into lines, between words where it has any."""
    width, texts = rng.randint(30, 70), []
    while len(passage) > width:
        cut = passage.rfind(" ", width // 2, width) + 1 or width // 3
        texts.append(passage[:cut].strip())
        passage = passage[cut:]
    lines = [Line(str(n), text, ((0, n), (20, n))) for n, text in enumerate([*texts, passage])]
    return Labelled(Page(lines), [Chain([line.id for line in lines], True)], {}, "ltr")


def _language_of(pages: Sequence[Labelled], base: Profile) -> Profile:
    """Lines are counted apart: a junction that the counts knew by heart could never be ordered otherwise."""
    characters = count_collection("\n".join(repair(text) for page in pages for text in page.texts))
    associations = learn_associations("\n".join(map(running_text, pages)), base.associations)
    return Profile(characters=characters, associations=associations)


def adapt_language(
    settings: Settings, base: Profile, collection: Collection, effort: float
) -> tuple[Profile, Check] | None:
    """Teach the cheap text models the collection's language, and how far to trust them. None: too little text."""
    rng = Random(0)
    pages = [*collection.transcribed.items, *(_as_page(passage, rng) for passage in collection.passages.items)]
    texts = {text: page for page in rng.sample(pages, len(pages)) if (text := running_text(page)).strip()}
    if len(texts) < 3 or sum(map(len, texts)) < FEWEST_CHARACTERS:
        return None
    aside, pages = min(max(1, len(texts) // 5), MOST_PAGES_ASIDE), list(texts.values())
    trial = _language_of(pages[2 * aside :], base).over(base)
    # Pages have their neighbours for context with or without a profile, so the check gives them some too.
    context = [text for page in pages[2 * aside :][: 2 * CONTEXT_PAGES] for text in page.texts]

    def measured(part: Sequence[Labelled], profile: Profile, context: list[str]) -> np.ndarray:
        lessons = (Lesson(page, context) for page in part)
        return calibrate.cheap_measures(lessons, profile.text_model, GROUPS_PER_PAGE, Random(0))

    fitting, checking = measured(pages[:aside], trial, []), measured(pages[aside : 2 * aside], trial, [])
    if not len(fitting) or not len(checking):
        return None
    before, _ = calibrate.crossed_pairs(base.cheap, measured(pages[aside : 2 * aside], base, context))
    refit = partial(calibrate.fit_log_odds, hidden=calibrate.CHEAP_HIDDEN, start=base.cheap)
    check = Check(before, *calibrate.crossed_pairs(refit(fitting), checking))
    trial = replace(trial, cheap=refit(np.concatenate([fitting, checking])))
    learned = replace(_language_of(pages, base), cheap=trial.cheap) if check.helps else Profile()
    if settings.model:  # The shipped fusion is calibrated for the default model alone.
        lessons, per_page = (
            [Lesson(page, []) for page in pages[:aside]],
            max(1, round(PRETRAINED_GROUPS * effort / aside)),
        )
        model = (trial if check.helps else base).text_model
        groups = calibrate.pretrained_measures(lessons, model, PretrainedModels(settings), per_page, rng)
        learned = replace(learned, fusion=calibrate.fit_log_odds(groups, calibrate.PRETRAINED_HIDDEN, base.fusion))
    return learned, check


def adapt(settings: Settings, base: Profile, collection: Collection, tell: Tell, effort: float = 1) -> Profile:
    """The parts that help. `tell` gets a line about each."""
    profile, corrected = Profile(), collection.corrected.items
    if settings.method == "layout":
        tell("Language: not learned with --method layout")
    elif language := adapt_language(settings, base, collection, effort):
        tell(language[1].describe("Language", "pairs of links confused"))
        profile = language[0]
    else:
        tell(f"Language: not learned; it takes three pages or passages and {FEWEST_CHARACTERS:,} characters of text")
    if len(corrected) < 2:
        hint = "; give --corrected if the order of their elements is right" if collection.transcribed.items else ""
        tell(f"Layout: not learned; it takes two corrected pages{hint}")
        return profile
    layout, check = adapt_layout(settings, base, corrected, effort)
    tell(check.describe("Layout", f"links wrong on {len(corrected)} corrected pages"))
    return replace(profile, layout=layout)
