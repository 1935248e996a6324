"""Likelihoods of continuations under any Hugging Face causal model."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from kraken_readorder.language.runtime import load, unusable
from kraken_readorder.language.text import Junction

ROW_TOKENS, BATCH_TOKENS, LOGITS_AT_ONCE = 160, 768, 12_000_000
LINE_TOKENS = 64


class Tree(NamedTuple):
    """A context and its continuations, as token ids. None of them is empty."""

    context: list[int]
    branches: list[list[int]]


class _Row:
    """A context followed by several of its branches. The mask lets each branch see only the context and itself."""

    def __init__(self, context: list[int]) -> None:
        self.context = len(context)
        self.tokens, self.positions, self.parts = list(context), list(range(len(context))), [0] * len(context)
        self.read_at: list[int] = []
        self.targets: list[int] = []
        self.branches: list[tuple[int, int]] = []

    def add(self, number: int, branch: list[int]) -> None:
        fed, start = len(branch) - 1, len(self.tokens)
        self.branches.append((number, len(branch)))
        self.read_at += [self.context - 1, *range(start, start + fed)]
        self.targets += branch
        self.tokens += branch[:fed]
        self.positions += range(self.context, self.context + fed)
        self.parts += [len(self.branches)] * fed


class CausalModel:
    def __init__(self, name: str, device: str) -> None:
        self.model, self.tokenizer, self.revision = load(name, "AutoModelForCausalLM", device)
        self.limit = getattr(self.model.config, "max_position_embeddings", None) or 1024
        bos = self.tokenizer.bos_token_id
        self.start = [bos] if bos is not None and self.tokenizer("a")["input_ids"][0] == bos else []
        self.logits_at_once = max(1, LOGITS_AT_ONCE // len(self.tokenizer))
        self.shares_context = False
        try:
            self.shares_context = self._can_share_context()
        except Exception as error:  # whatever an architecture raises on its first text
            raise unusable(name, f"it cannot score text ({error})") from error

    def _can_share_context(self) -> bool:
        """Models that take no free-form mask or positions, such as ALiBi and state-space ones, get a row per branch."""
        context, first, second = self.encode(["It was a long", " way to the old town by the", " time ago, and then"])
        trees = [Tree(context, [first, second])]
        apart = np.concatenate(self.log_probs(trees))
        self.shares_context = True
        try:
            return bool(np.abs(np.concatenate(self.log_probs(trees)) - apart).max() < 0.3)
        except (RuntimeError, TypeError, ValueError, IndexError):
            return False

    def encode(self, texts: Sequence[str]) -> list[list[int]]:
        """Tokens of texts as they would be inside a document: some tokenizers add a space where a text starts."""
        marker, *encoded = self.tokenizer(
            ["a\n", *("a\n" + text for text in texts)], add_special_tokens=False, split_special_tokens=True
        )["input_ids"]
        unknown = [self.tokenizer.unk_token_id or 0]
        return [ids[len(marker) if ids[: len(marker)] == marker else 1 :] or unknown for ids in encoded]

    def _rows(self, trees: Sequence[Tree]) -> Iterator[_Row]:
        number, half = 0, self.limit // 2 - 1
        for context, branches in trees:
            row = None
            for branch in branches:
                if row and (not self.shares_context or len(row.tokens) + len(branch) > min(ROW_TOKENS, self.limit)):
                    yield row
                    row = None
                row = row or _Row(self.start + context[-half:])
                row.add(number, branch[:half])
                number += 1
            if row:
                yield row

    def _run(self, rows: list[_Row]) -> np.ndarray:
        width, device = len(rows[-1].tokens), self.model.device

        def padded(name: str) -> Any:
            return torch.tensor([getattr(row, name) + [0] * (width - len(row.tokens)) for row in rows], device=device)

        extra = {}
        if self.shares_context:
            parts = padded("parts")
            sees = ((parts[:, None, :] == 0) | (parts[:, None, :] == parts[:, :, None])).tril()
            mask = torch.zeros(sees.shape, dtype=self.model.dtype, device=device)
            extra = {
                "attention_mask": mask.masked_fill_(~sees, torch.finfo(mask.dtype).min)[:, None],
                "position_ids": padded("positions"),
            }
        places = torch.tensor([n * width + at for n, row in enumerate(rows) for at in row.read_at], device=device)
        places, back = places.unique(return_inverse=True)
        # The vocabulary is large, so logits are computed only where they are read.
        hook = self.model.get_output_embeddings().register_forward_pre_hook(
            lambda _, inputs: inputs[0].flatten(0, 1)[places][None]
        )
        try:
            logits = self.model(padded("tokens"), use_cache=False, **extra).logits[0]
        finally:
            hook.remove()
        totals = torch.cat([part.float().logsumexp(dim=1) for part in logits.split(16)])
        targets = torch.tensor([token for row in rows for token in row.targets], device=device)
        return (logits[back, targets].float() - totals[back]).cpu().numpy()

    def log_probs(self, trees: Sequence[Tree]) -> list[np.ndarray]:
        """The log probability of each token of each branch, with the branches of all trees end to end."""
        batches: list[list[_Row]] = []
        for row in sorted(self._rows(trees), key=lambda row: len(row.tokens)):
            batch = [*batches[-1], row] if batches else []
            size, read = len(batch) * len(row.tokens), sum(len(part.targets) for part in batch)
            padding = size - sum(len(part.tokens) for part in batch)
            if batch and size <= BATCH_TOKENS and read <= 2 * self.logits_at_once and padding < 64:
                batches[-1] = batch
            else:
                batches.append([row])
        found: dict[int, np.ndarray] = {}
        with torch.inference_mode():
            for batch in batches:
                numbers, sizes = zip(*(branch for row in batch for branch in row.branches), strict=True)
                found.update(zip(numbers, np.split(self._run(batch), np.cumsum(sizes)[:-1]), strict=True))
        return [found[number] for number in range(len(found))]

    def score(self, junctions: Sequence[Junction]) -> np.ndarray:
        """The published signal: the mean log likelihood of a line's tokens after the line before."""
        trees = []
        for junction in junctions:
            context, *branches = self.encode([junction.context, *(" " + option for option in junction.options)])
            trees.append(Tree(context[-LINE_TOKENS:], [branch[:LINE_TOKENS] for branch in branches]))
        return np.array([tokens.mean() for tokens in self.log_probs(trees)])
