"""Shared contexts must give the scores of plain, separate passes, whatever the architecture or tokenizer."""

import json

import numpy as np
import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from kraken_readorder import ModelError
from kraken_readorder.language import runtime
from kraken_readorder.language.causal import CausalModel, Tree
from kraken_readorder.language.continuity import Continuity
from kraken_readorder.language.text import Junction

SMALL = {
    "vocab_size": 40,
    "hidden_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "initializer_range": 0.5,
}
ARCHITECTURES = {
    "llama": {"intermediate_size": 16},
    "gpt2": {"n_positions": 48},
    "gpt_neox": {"intermediate_size": 16},
    "opt": {"ffn_dim": 16, "word_embed_proj_dim": 16},
    "bloom": {},
    "mamba": {},
}


def tiny_model(folder, kind, start_token=False, stored=torch.float32):
    """A random model whose tokenizer knows letters, and has no padding token."""
    vocabulary = {token: n for n, token in enumerate(["<unk>", "<s>", "▁", *"abcdefghijklmnopqrstuvwxyz"])}
    tokenizer = Tokenizer(models.BPE(vocabulary, [], unk_token="<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    if start_token:
        tokenizer.post_processor = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])
    special = {"bos_token": "<s>"} if start_token else {}
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.AutoConfig.for_model(kind, **SMALL, **ARCHITECTURES[kind])
    transformers.AutoModelForCausalLM.from_config(config).to(stored).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_scores_equal_separate_passes(tmp_path, monkeypatch, kind):
    monkeypatch.setattr(runtime, "quick_dtype", lambda device: torch.float32)
    causal = CausalModel(tiny_model(tmp_path, kind, start_token=kind == "llama"), "cpu")
    assert causal.start == ([1] if kind == "llama" else [])
    assert causal.shares_context == (kind not in ("bloom", "mamba"))
    trees = [Tree([5, 6, 7], [[8], [9, 10, 11], [12, 13]]), Tree([20] * 9, [[3, 4, 5, 6]] * 15)]
    pairs = [(causal.start + tree.context, branch) for tree in trees for branch in tree.branches]
    for (context, branch), found in zip(pairs, causal.log_probs(trees), strict=True):
        logits = causal.model(torch.tensor([context + branch])).logits[0, len(context) - 1 : -1]
        assert found == pytest.approx(logits.log_softmax(1)[range(len(branch)), branch].tolist(), abs=1e-3)


@pytest.mark.parametrize("stored", [torch.bfloat16, torch.float16])
@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_weights_kept_in_16_bits_compute_as_in_32(tmp_path, monkeypatch, kind, stored):
    monkeypatch.setattr(runtime, "quick_dtype", lambda device: torch.float32)
    model = CausalModel(tiny_model(tmp_path, kind, stored=stored), "cpu").model
    wide = transformers.AutoModelForCausalLM.from_pretrained(tmp_path, dtype=torch.float32, attn_implementation="eager")
    tokens = torch.tensor([[5, 6, 7, 20, 3, 9]])
    torch.testing.assert_close(model(tokens).logits, wide(tokens).logits)
    if kind != "gpt2":  # Its layers are not torch's Linear.
        assert model.get_memory_footprint() < wide.get_memory_footprint()


def test_texts_past_the_context_limit_and_outside_the_vocabulary(tmp_path):
    causal = CausalModel(tiny_model(tmp_path, "gpt2"), "cpu")
    junctions = [
        Junction("word " * 300 + "bro-", ("ken " * 200, "中文", "<s>"), deep=True),
        Junction("中", ("x" * 99,)),
    ]
    measured = Continuity(causal, ["some words here"]).measure(junctions)
    assert len(measured) == 4
    assert np.isfinite(measured).all()


def test_a_model_s_own_code_is_never_run(tmp_path):
    tiny_model(tmp_path, "gpt2")
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}}
    (tmp_path / "config.json").write_text(json.dumps(config))
    with pytest.raises(ModelError):
        CausalModel(str(tmp_path), "cpu")
    assert not (tmp_path / "ran").exists()
