"""Matrices and comparisons that the scaled formats' peers share."""

import ctypes
import os
from functools import cache

import torch
from huggingface_hub import hf_hub_download
from quantized import Quantized
from safetensors.torch import load_file

LOWP = ctypes.CDLL(os.environ["LOWP_TEST_LIBRARY"])
SOURCES = ("random", "weights")
WIDE = (torch.float32, torch.bfloat16)


@cache
def matrix(source: str) -> torch.Tensor:
    """384 columns of float32, in whole tiles of 128 x 128."""
    if source == "random":
        generator = torch.Generator().manual_seed(5)
        exponents = torch.randint(-8, 8, (512, 24, 1), generator=generator)
        return (torch.randn(512, 24, 16, generator=generator) * 2.0**exponents).flatten(1)
    tensors = load_file(
        hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "model.safetensors")
    )
    layer = "encoder.layer.2."
    names = sorted(name for name in tensors if name.startswith(layer) and tensors[name].ndim == 2)
    return torch.cat([tensors[name].reshape(-1, 384) for name in names])


def quantize(name: str, wide: torch.Tensor, **fields: int) -> Quantized:
    ours = Quantized(LOWP, name, wide, **fields)
    ours.quantize(wide)
    return ours


def dequantize(ours: Quantized, dtype: torch.dtype = torch.float32) -> torch.Tensor:
    wide = torch.empty(ours.view.rows, ours.view.cols, dtype=dtype)
    ours.dequantize(wide)
    return wide


def format_named(name: str) -> int:
    found = ctypes.c_int32()
    assert LOWP.lowp_format_from_name(name.encode(), ctypes.byref(found)) == 0
    return found.value


def as_bytes(tensor: torch.Tensor) -> torch.Tensor:
    return tensor.flatten().view(torch.uint8)


def assert_same_bytes(ours: torch.Tensor, theirs: torch.Tensor) -> None:
    ours, theirs = as_bytes(ours), as_bytes(theirs)
    assert len(ours) == len(theirs) > 0
    wrong = (ours != theirs).nonzero().flatten().tolist()
    examples = [f"byte {i} is {ours[i]:X} in lowp, {theirs[i]:X} in the peer" for i in wrong[:3]]
    assert not examples, f"{len(wrong)} bytes differ: {'; '.join(examples)}"


def block_of(*values: float) -> torch.Tensor:
    """One row of 32 elements that starts with these."""
    return torch.tensor([[*values, *[0.0] * (32 - len(values))]])
