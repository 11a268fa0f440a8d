"""The values that are converted."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]

MODELS = {"minilm": "sentence-transformers/all-MiniLM-L6-v2", "gpt2": "distilbert/distilgpt2"}


def normal_values(count: int) -> Floats:
    return np.random.default_rng(0).standard_normal(count, dtype=np.float32)


def model_weights(model: str) -> Floats:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    tensors = load_file(hf_hub_download(MODELS[model], "model.safetensors"))
    weights: Floats = np.concatenate(
        [
            tensor.ravel()
            for name, tensor in sorted(tensors.items())
            # GPT-2 stores its causal mask as a bias.
            if tensor.dtype == np.float32 and not name.endswith(".attn.bias")
        ]
    )
    return weights


def sprinkled(count: int, values: Floats | float) -> Floats:
    """In half of the places, chosen at random so that no branch can learn them."""
    chosen = np.random.default_rng(1).random(count, dtype=np.float32) < 0.5
    return np.where(chosen, values, normal_values(count))


def sample_of(model: str, count: int) -> Floats:
    weights = model_weights(model)
    return np.resize(weights[:: max(1, len(weights) // count)], count)


KINDS: dict[str, Callable[[int], Floats]] = {
    "normal": normal_values,
    "zeros": lambda count: np.zeros(count, np.float32),
    "subnormals": lambda count: normal_values(count) * np.float32(2**-129),
    "NaNs": lambda count: sprinkled(count, np.nan),
    "overflows": lambda count: sprinkled(count, normal_values(count) * np.float32(2**120)),
    "infinities": lambda count: sprinkled(count, np.inf),
    "minilm": lambda count: sample_of("minilm", count),
    "gpt2": lambda count: sample_of("gpt2", count),
}
