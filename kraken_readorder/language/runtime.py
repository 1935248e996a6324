"""Load Hugging Face models safely, on the right device and in the quickest precision that it has."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn.utils.parametrize import register_parametrization

from kraken_readorder.errors import ModelError


class Loaded(NamedTuple):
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
    """Never runs code that comes with a model."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "cpu"
    try:
        torch.empty(0, device=device)
    except Exception as error:  # torch raises a different type for each kind of device
        raise ModelError(f"cannot use the device {device!r}: {_first_line(error)}. Try --device cpu.") from error
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        attention = "eager" if device == "cpu" else None  # quicker there on texts this short
        widen = device == "cpu" and quick_dtype(device) == torch.float32
        model, report = getattr(transformers, auto_class).from_pretrained(
            name,
            trust_remote_code=False,
            dtype="auto" if widen else quick_dtype(device),
            attn_implementation=attention,
            output_loading_info=True,
        )
        if report["missing_keys"]:
            raise ValueError(f"it has no weights for {min(report['missing_keys'])}")
        if not tokenizer("text", add_special_tokens=False)["input_ids"]:
            raise ValueError("it has no tokenizer")
        if widen:
            _compute_in_float32(model)
        model.to(device).eval()
    except Exception as error:  # the hub, the file readers and each architecture have their own
        raise unusable(name, _first_line(error)) from error
    return Loaded(model, tokenizer, None if Path(name).is_dir() else getattr(model.config, "_commit_hash", None))


def unusable(name: str, cause: str) -> ModelError:
    return ModelError(
        f"cannot load the language model {name!r}: {cause}. Connect to huggingface.co once to download it, "
        "give a local copy or another model with --model, or use --method layout, which needs none."
    )


def _first_line(error: Exception) -> str:
    return (str(error).strip().splitlines() or [type(error).__name__])[0].rstrip(".")
