"""Measure how much a context raises the likelihood of the text that might follow it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from kraken_readorder.language.text import UNMARKED_BREAKS, Junction, is_broken, is_unspaced

if TYPE_CHECKING:
    from kraken_readorder.language.causal import CausalModel

CONTEXT_TOKENS, OPTION_TOKENS = (20, 72), (5, 20)
"""For a glance and for a deep look."""
CHARACTERS_PER_TOKEN = 8
NEAR_TOKENS = 4
"""So many tokens after an option's first word are near the junction, and the rest are far."""
FAR_GAIN_SCALE, TOKEN_COUNT_SCALE = 4, 10
SUBJECT_WEIGHT, USUAL_GAIN_PER_TOKEN = 0.2, 0.2


def _primer(texts: Sequence[str]) -> str:
    """Words from the middles of a few lines. They tell a model the page's language, and nothing of any junction."""
    longest = sorted(texts, key=len)[-6:]
    middles = [text.split()[len(text.split()) // 2] if " " in text else text[len(text) // 2 :][:2] for text in longest]
    return " ".join(middles) + " ..."


class _Option(NamedTuple):
    """One option of one junction. `glue_odds` is the chance that its first word completes the context's last."""

    context: str
    text: str
    deep: bool
    broken: bool
    glue_odds: float
    spaced: tuple[int, ...]
    glued: tuple[int, ...]
    head: int


class OptionMeasures(NamedTuple):
    """Each is scaled to about 1. A gain is the log likelihood after the context, less that after the primer."""

    first_word_gain: float
    next_token_gain: float
    near_gain: float
    far_gain: float
    clipped_gain: float
    first_word_likelihood: float
    first_token_likelihood: float
    tokens_after_first_word: float
    tokens_of_first_word: float
    likelihood_per_character: float
    characters_per_token: float
    deep: float
    broken: float
    ends_letter: float
    ends_stop: float
    opens_upper: float
    context_length: float
    opens_ascii: float


def same_subject_log_odds(rows: np.ndarray) -> np.ndarray:
    """From rows that start with `OptionMeasures`: whether an option belongs to the context's text or to another.

    That shows far from the junction, in names, words and manner. A glance does not read so far, and gives 0.
    """
    measures = OptionMeasures(*rows.T[: len(OptionMeasures._fields)])
    far_tokens = np.maximum(TOKEN_COUNT_SCALE * measures.tokens_after_first_word - NEAR_TOKENS, 0)
    return np.asarray(SUBJECT_WEIGHT * (FAR_GAIN_SCALE * measures.far_gain - USUAL_GAIN_PER_TOKEN * far_tokens))


class Continuity:
    """For the page with these repaired texts.

    An option is scored as its first word, with and without a space before it, and then the rest.
    """

    def __init__(self, model: CausalModel, texts: Sequence[str]) -> None:
        self.model = model
        self.primer = model.encode([_primer(texts)])[0][-14:]
        self.alone: dict[tuple[int, ...], np.ndarray] = {}

    def _branches(self, option: str, deep: bool) -> tuple[list[int], list[int], int]:
        """The option's tokens after a space; its first word's with no space; how many of the former that word takes."""
        most = OPTION_TOKENS[deep]
        space = "" if is_unspaced(option[:1]) else " "
        word = option.split(" ")[0][:12] if space else option[:1]
        spaced, head, glued = self.model.encode([space + option[: most * CHARACTERS_PER_TOKEN], space + word, word])
        spaced = spaced[: max(most, len(head))]
        return spaced, glued, min(len(head), len(spaced))

    def measure(self, junctions: Sequence[Junction]) -> np.ndarray:
        """A row of `OptionMeasures` per option."""
        from kraken_readorder.language.causal import Tree

        trees, plans = [], []
        for context, options, deep in junctions:
            broken, most = is_broken(context), CONTEXT_TOKENS[deep]
            tokens = self.model.encode([context[-most * CHARACTERS_PER_TOKEN : -1 if broken else None]])[0][-most:]
            trees.append(Tree(tokens, []))
            for option in options:
                spaced, glued, head = self._branches(option, deep)
                may_glue = context[-1:].isalpha() and option[:1].isalpha() and not option[:1].isupper()
                odds = 0.97 if broken else UNMARKED_BREAKS * (may_glue and not is_unspaced(context))
                # Past its first word, the option is read in the likelier of the two ways.
                main = glued + spaced[head:] if broken else spaced
                trees[-1].branches.extend([main, spaced[:head] if broken else glued][: 1 + bool(odds)])
                plans.append(_Option(context, option, deep, broken, odds, tuple(spaced), tuple(glued), head))
        unseen = sorted({branch for plan in plans for branch in (plan.spaced, plan.glued)} - set(self.alone))
        scored = iter(self.model.log_probs([Tree(self.primer, [list(branch) for branch in unseen]), *trees]))
        self.alone.update(zip(unseen, scored, strict=False))

        rows = []
        for context, option, deep, broken, odds, spaced_tokens, glued_tokens, head in plans:
            main_scores, alone = next(scored), self.alone[spaced_tokens]
            cut = len(glued_tokens) if broken else head
            first = main_scores[:cut].sum()
            if odds:
                share = odds if broken else 1 - odds
                first = np.logaddexp(first + math.log(share), next(scored).sum() + math.log(1 - share))
            first_alone = np.logaddexp(alone[:head].sum(), self.alone[glued_tokens].sum() + math.log(UNMARKED_BREAKS))
            rest = main_scores[cut:] - alone[head:]
            read = len(self.model.tokenizer.decode(spaced_tokens)) or 1
            rows.append(
                OptionMeasures(
                    first_word_gain=(first - first_alone) / 4,
                    next_token_gain=rest[:1].sum() / 2,
                    near_gain=rest[1:NEAR_TOKENS].sum() / 2,
                    far_gain=rest[NEAR_TOKENS:].sum() / FAR_GAIN_SCALE,
                    clipped_gain=np.clip(rest, -1, 2).sum() / 3,
                    first_word_likelihood=first / 10,
                    first_token_likelihood=main_scores[0] / 8,
                    tokens_after_first_word=len(rest) / TOKEN_COUNT_SCALE,
                    tokens_of_first_word=head / 3,
                    likelihood_per_character=alone.sum() / read / 2,
                    characters_per_token=read / len(alone) / 3,
                    deep=deep,
                    broken=broken,
                    ends_letter=context[-1:].isalpha(),
                    ends_stop=context[-1:] in ".!?",
                    opens_upper=option[:1].isupper(),
                    context_length=min(len(context), 200) / 100,
                    opens_ascii=option[:2].isascii(),
                )
            )
        return np.array(rows, np.float32)
