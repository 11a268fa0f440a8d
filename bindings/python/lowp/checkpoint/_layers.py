"""Tells Linear layers from other matrices, which a checkpoint shows only by their names."""

import re
from collections.abc import Iterable, Sequence

from lowp.checkpoint._source import Source, find_in_config

QUANTIZABLE_DTYPES = {"F32", "BF16", "F16"}

# A list of what is known, since quantising an embedding by mistake gives a model that cannot load.
LINEAR = re.compile(
    r"(^|\.)(\w*proj\w*|\w*linear\w*|dense\w*|\w*fc\d?|fc_(in|out)|\w+_lin|lin\d|query|key|value"
    r"|query_key_value|W?qkv|Wo|Wi|[qkvo]|w[qkvoi123]|wi_\d|[cq]_attn)$"
)
# Tied to an embedding, a head is a Linear layer that has no weight in the checkpoint.
HEADS = (
    r"(.*\.)?(\w*lm_head|embed_out|proj_out|output_projection|vocab_projector|lm_loss|decoder"
    r"|classifier|score)$"
)
HEAD_PARTS = re.compile(r"(^|\.)(lm_head|classifier|classification_head|pooler)\.")
ROUTER = re.compile(r"(^|\.)(\w*router\w*|gate|shared_expert_gate)(\.|$)")
EXPERT = re.compile(r"(^|\.)experts\.\d+\.")
EMBEDDING = re.compile(r"(^|\.)(\w*embed\w*|wte|wpe|shared|relative_attention_bias)$")
# Other models use the same names for Linear layers.
CONV1D_MODELS = ("gpt2", "openai-gpt", "imagegpt", "decision_transformer", "clvp_decoder")
CONV1D = re.compile(r"(^|\.)(c_attn|q_attn|c_proj|c_fc)$")

# Servers run each of these groups as one matrix.
FUSED = (
    ("q_proj", "k_proj", "v_proj"),
    ("gate_proj", "up_proj"),
    ("q_a_proj", "kv_a_proj_with_mqa"),
    ("query", "key", "value"),
    ("q_lin", "k_lin", "v_lin"),
    ("q", "k", "v"),
    ("wq", "wk", "wv"),
    ("w1", "w3"),
    ("wi_0", "wi_1"),
)


def fused_group(layer: str) -> str:
    parent, dot, leaf = layer.rpartition(".")
    return parent + dot + next((group[0] for group in FUSED if leaf in group), leaf)


def expert_blocks(layers: Iterable[str]) -> set[str]:
    """The mixtures of experts that these layers belong to."""
    return {layer[: found.start()] for layer in layers if (found := EXPERT.search(layer))}


def sort_layers(
    source: Source, ignore: Sequence[str], linear: Sequence[str]
) -> tuple[list[str], dict[str, str]]:
    """The layers to quantise, and each other layer that has a matrix, with the reason."""
    model_types = [name for _, name in find_in_config(source.config, "model_type")]
    has_conv1d = any(name in CONV1D_MODELS for name in model_types)

    def reason_to_keep(layer: str, dtype: str) -> str | None:
        if any(re.search(pattern, layer) for pattern in ignore):
            return "ignored on request"
        if dtype not in QUANTIZABLE_DTYPES:
            return f"stored as {dtype}"
        if has_conv1d and CONV1D.search(layer):
            return "Conv1D, which compressed-tensors cannot load"
        if re.match(HEADS, layer):
            return "output head"
        if any(re.search(pattern, layer) for pattern in linear):
            return None
        if HEAD_PARTS.search(layer):
            return "output head"
        if EMBEDDING.search(layer):
            return "embedding"
        if ROUTER.search(layer):
            return "router"
        return None if LINEAR.search(layer) else "not known to be Linear (see --linear)"

    chosen, kept = [], {}
    for name, header in source.headers.items():
        layer = name.removesuffix(".weight")
        if len(header.shape) == 3 and "experts" in name:
            kept[name] = "experts stacked in one tensor"
        elif len(header.shape) == 2 and layer != name:
            if reason := reason_to_keep(layer, header.dtype):
                kept[layer] = reason
            else:
                chosen.append(layer)
    return chosen, kept


def endings(layer: str) -> list[tuple[str, ...]]:
    """Shortest first, and without the parts named "model", which loaders add, drop and move."""
    parts = tuple(part for part in layer.split(".") if part != "model")
    return [parts[start:] for start in reversed(range(len(parts)))]


def loader_ignore_list(kept: Iterable[str], quantized: Iterable[str]) -> list[str]:
    """Loaders rename the outer modules, so each kept layer goes by its shortest telling ending."""
    taken = {ending for layer in quantized for ending in endings(layer)}

    def pattern(layer: str) -> str:
        for ending in endings(layer):
            if ending not in taken:
                return r"re:(.*\.)?" + r"\.(model\.)?".join(map(re.escape, ending)) + "$"
        return layer

    return [f"re:{HEADS}", *dict.fromkeys(map(pattern, kept))]
