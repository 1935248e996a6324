"""Adapt to one collection, check each part on material kept aside, and keep what helps."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np

from kraken_readorder.evaluation import order_blind, score
from kraken_readorder.language.characters import count_characters
from kraken_readorder.language.models import LanguageModels
from kraken_readorder.ordering.engine import Engine
from kraken_readorder.ordering.network import Weights
from kraken_readorder.page import Line, Order, Page
from kraken_readorder.profile import Profile
from kraken_readorder.settings import Settings
from kraken_readorder.training.associate import learn_associations
from kraken_readorder.training.calibrate import crossed_pairs, fit_fusion, measure_groups
from kraken_readorder.training.collection import Collection, labelled_from, running_text
from kraken_readorder.training.corpus import Chain, Labelled
from kraken_readorder.training.fit import fit
from kraken_readorder.training.mixture import generated_examples, uniform, variants, with_replay

Tell = Callable[[str], None]
Corrected = Sequence[tuple[Page, Order]]
FEWEST_CHARACTERS, GROUPS_TO_FIT, GROUPS_TO_CHECK = 5000, 240, 160
STEPS, RATE, SCREEN_RATE, REPLAY = 160, 0.0015, 0.004, 0.25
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
    order = partial(Engine(settings, profile).order, pins={}, direction=settings.direction)
    return sum(len(score(truth, order_blind(order, page)).missed) for page, truth in pages)


def adapt_layout(settings: Settings, base: Profile, pages: Corrected, effort: float) -> tuple[Weights, Check]:
    """Each half of the pages is checked by a model that learned from the other. The result learns from all."""
    rng, settings = Random(0), replace(settings, method="layout")
    labelled = [replace(labelled_from(*pair), direction=settings.direction) for pair in pages]
    copies, steps = max(2, min(12, 300 // len(pages))), max(1, round(STEPS * effort))
    # Generated pages are mixed in, so that the model does not forget other layouts or how to listen to language.
    texts = [[FILLER * 100]]
    pools = generated_examples(texts, steps, None, seed=0)

    def learn(chosen: list[Labelled]) -> Weights:
        own = uniform([example for page in chosen for example in variants(page, None, 3, rng)])
        weights = fit(base.layout, with_replay(own, pools, 0.5), steps, SCREEN_RATE, screening=True)
        own = uniform([example for page in chosen for example in variants(page, weights, copies, rng)])
        return fit(
            weights, with_replay(own, generated_examples(texts, 3 * steps, weights, seed=1), REPLAY), steps, RATE
        )

    before, total = _missed(settings, base, pages), sum(score(truth, truth).links for _, truth in pages)
    halves = (Profile(learn(labelled[half::2])) for half in (0, 1)) if before else ()
    check = Check(before, sum(_missed(settings, half, pages[1 - n :: 2]) for n, half in enumerate(halves)), total)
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


def _language_of(texts: Sequence[str]) -> Profile:
    text = "\n".join(texts)
    return Profile(characters=count_characters(text), associations=learn_associations(text))


def adapt_language(
    settings: Settings, base: Profile, collection: Collection, effort: float
) -> tuple[Profile, Check] | None:
    """Learn the text's ways, and how far to trust them beside the language model. None: too little text."""
    rng = Random(0)
    pages = [*collection.transcribed.items, *(_as_page(passage, rng) for passage in collection.passages.items)]
    texts = {text: page for page in rng.sample(pages, len(pages)) if (text := running_text(page)).strip()}
    if len(texts) < 3 or sum(map(len, texts)) < FEWEST_CHARACTERS:
        return None
    aside, pages = min(max(1, len(texts) // 5), 80), list(texts.values())
    models = LanguageModels(settings, _language_of(list(texts)[2 * aside :]))
    fitting, checking = (
        measure_groups(part, models, max(1, round(groups * effort / aside)), rng)
        for part, groups in ((pages[:aside], GROUPS_TO_FIT), (pages[aside : 2 * aside], GROUPS_TO_CHECK))
    )
    if not len(fitting) or not len(checking):
        return None
    fusion = fit_fusion(fitting, base.fusion)
    check = Check(crossed_pairs(base.fusion, checking)[0], *crossed_pairs(fusion, checking))
    fusion = fit_fusion(np.concatenate([fitting, checking]), base.fusion)
    return replace(_language_of(list(texts)), fusion=fusion), check


def adapt(settings: Settings, base: Profile, collection: Collection, tell: Tell, effort: float = 1) -> Profile:
    """The parts that help. `tell` gets a line about each."""
    profile, corrected = Profile(), collection.corrected.items
    if settings.method == "layout":
        tell("Language: not learned with --method layout")
    elif language := adapt_language(settings, base, collection, effort):
        tell(language[1].describe("Language", "pairs of links confused"))
        profile = language[0] if language[1].helps else profile
    else:
        tell(f"Language: not learned; it takes three pages or passages and {FEWEST_CHARACTERS:,} characters of text")
    if len(corrected) < 2:
        hint = "; give --corrected if the order of their elements is right" if collection.transcribed.items else ""
        tell(f"Layout: not learned; it takes two corrected pages{hint}")
        return profile
    layout, check = adapt_layout(settings, base, corrected, effort)
    tell(check.describe("Layout", f"links wrong on {len(corrected)} corrected pages"))
    return replace(profile, layout=layout)
