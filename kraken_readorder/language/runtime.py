"""Load Hugging Face models safely, on the right device and in the quickest precision that it has."""

from __future__ import annotations

import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn.utils.parametrize import register_parametrization

from kraken_readorder.errors import ModelError

PINNED_REVISIONS = {
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
    "EleutherAI/pythia-410m": "9879c9b5f8bea9051dcb0e68dff21493d67e9d4f",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
"""The commit of each model that our settings name, so that a change on the hub changes nobody's results."""


class Loaded(NamedTuple):
    """A model ready to run. Its revision is the hub's commit, or None if it came from the user's own folder."""

    model: Any
    tokenizer: Any
    revision: str | None


@cache
def quick_dtype(device: str) -> Any:
    """bfloat16 where the hardware computes in it; elsewhere it is emulated, and slower than float32."""
    if device.startswith("cuda"):
        native = torch.cuda.is_available() and torch.cuda.get_device_capability(device)[0] >= 8
    else:
        native = device == "cpu" and getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if native else torch.float32


class _Widened(torch.nn.Module):
    def forward(self, weight: torch.Tensor) -> torch.Tensor:
        return weight.float()


def _compute_in_float32(model: Any) -> None:
    """Inner matrices stay as stored and are widened at each use, which halves their memory for 3% more time."""
    head = model.get_output_embeddings()
    inner = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear) and layer is not head]
    narrow = {layer.weight for layer in inner if layer.weight.dtype != torch.float32}
    for tensor in (*model.parameters(), *model.buffers()):
        if tensor.is_floating_point() and tensor not in narrow:
            tensor.data = tensor.data.float()
    for layer in inner:
        if layer.weight in narrow:
            register_parametrization(layer, "weight", _Widened(), unsafe=True)


def load(name: str, auto_class: str, device: str) -> Loaded:
    """Load a folder or a hub model with the named transformers class. Never runs code that comes with a model.

    The hub is called only for a model that the cache lacks, and stderr is told.
    """
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        torch.empty(0, device=device)
    except Exception as error:  # torch raises a different type for each kind of device
        raise ModelError(f"cannot use the device {device!r}: {_first_line(error)}. Try --device cpu.") from error
    try:
        if Path(name).is_dir():
            return Loaded(*_read(name, auto_class, device), revision=None)
        return _from_cache_or_hub(name, auto_class, device)
    except Exception as error:  # the hub, the file readers and each architecture have their own
        raise unusable(name, _first_line(error)) from error


def _from_cache_or_hub(name: str, auto_class: str, device: str) -> Loaded:
    revision = PINNED_REVISIONS.get(name, "main")
    if snapshot := _cached_snapshot(name, revision):
        # Read as a folder: given a name, transformers asks the hub about it. An interrupted download lacks files.
        with suppress(OSError, ValueError):
            return Loaded(*_read(str(snapshot), auto_class, device), revision=snapshot.name)
    _reach_hub(name, revision)
    print(f"Downloading the language model {name}. Later runs need no network.", file=sys.stderr, flush=True)
    model, tokenizer = _read(name, auto_class, device, revision=revision)
    snapshot = _cached_snapshot(name, revision)
    return Loaded(model, tokenizer, snapshot.name if snapshot else None)


def _reach_hub(name: str, revision: str) -> None:
    """Fail at once without a network, where transformers would retry for a minute."""
    import huggingface_hub as hub
    from huggingface_hub.errors import HfHubHTTPError

    url = hub.hf_hub_url(name, "config.json", revision=revision)
    try:
        with suppress(HfHubHTTPError):  # The hub has answered, and transformers explains a refusal better.
            hub.get_hf_file_metadata(url, timeout=hub.constants.HF_HUB_ETAG_TIMEOUT)
    except Exception as error:  # each release of the hub's client has other types
        raise OSError(f"it is not in the cache, and the hub cannot be reached ({_first_line(error)})") from error


def _cached_snapshot(name: str, revision: str) -> Path | None:
    """The cache's folder for this revision, which is named after its commit."""
    from huggingface_hub import try_to_load_from_cache

    config = try_to_load_from_cache(name, "config.json", revision=revision)
    return Path(config).parent if isinstance(config, str) else None


def _read(source: str, auto_class: str, device: str, **hub_options: str) -> tuple[Any, Any]:
    """The model and its tokenizer."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False, **hub_options)
    widen = device == "cpu" and quick_dtype(device) == torch.float32
    model, report = getattr(transformers, auto_class).from_pretrained(
        source,
        trust_remote_code=False,
        dtype="auto" if widen else quick_dtype(device),
        attn_implementation="eager" if device == "cpu" else None,  # quicker there on texts this short
        output_loading_info=True,
        **hub_options,
    )
    if report["missing_keys"]:
        raise ValueError(f"it has no weights for {min(report['missing_keys'])}")
    if not tokenizer("text", add_special_tokens=False)["input_ids"]:
        raise ValueError("it has no tokenizer")
    if widen:
        _compute_in_float32(model)
    return model.to(device).eval(), tokenizer


def unusable(name: str, cause: str) -> ModelError:
    """The error for a model that cannot serve, with the ways out."""
    return ModelError(
        f"cannot load the language model {name!r}: {cause}. Connect to huggingface.co once to download it, "
        "give a local copy or another model with --model, or use --method layout, which needs none."
    )


def _first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
