"""The published method's other signals: BERT's next-sentence score, and the similarity of sentence embeddings."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch

from kraken_readorder.language.runtime import Loaded, load
from kraken_readorder.language.text import Junction

BATCH, MOST_TOKENS = 32, 128


def _in_batches(loaded: Loaded, items: Sequence[Any], read: Callable[[Any, Any], Any]) -> np.ndarray:
    """`read` turns the model's output and attention mask into a row per text or pair. Like lengths go together."""
    order = np.argsort([len("".join(item)) for item in items], kind="stable")
    rows = []
    with torch.inference_mode():
        for start in range(0, len(items), BATCH):
            batch = [items[n] for n in order[start : start + BATCH].tolist()]
            inputs = loaded.tokenizer(batch, padding=True, truncation=True, max_length=MOST_TOKENS, return_tensors="pt")
            inputs = inputs.to(loaded.model.device)
            rows.append(read(loaded.model(**inputs), inputs["attention_mask"]).cpu().numpy())
    return np.concatenate(rows)[np.argsort(order)]


def _pairs(junctions: Sequence[Junction]) -> list[tuple[str, str]]:
    return [(junction.context, option) for junction in junctions for option in junction.options]


class NextSentence:
    def __init__(self, name: str, device: str) -> None:
        self.loaded = load(name, "AutoModelForNextSentencePrediction", device)

    def score(self, junctions: Sequence[Junction]) -> np.ndarray:
        return _in_batches(self.loaded, _pairs(junctions), lambda output, _: output.logits.float().log_softmax(1)[:, 0])


class Embedding:
    def __init__(self, name: str, device: str) -> None:
        self.loaded = load(name, "AutoModel", device)

    def score(self, junctions: Sequence[Junction]) -> np.ndarray:
        def direction(output: Any, mask: Any) -> Any:
            return torch.nn.functional.normalize((output.last_hidden_state.float() * mask[:, :, None]).sum(dim=1))

        pairs = _pairs(junctions)
        texts = sorted({text for pair in pairs for text in pair})
        vectors = dict(zip(texts, _in_batches(self.loaded, texts, direction), strict=True))
        return np.array([vectors[a] @ vectors[b] for a, b in pairs])
