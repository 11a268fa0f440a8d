"""The library's formats, by name."""

from typing import Any, Literal, NamedTuple

import numpy as np

from lowp import _core

Rounding = Literal["nearest_even", "nearest_away", "toward_zero", "up", "down", "stochastic"]


class Format(NamedTuple):
    name: str
    number: int
    item_bytes: int


BY_NAME = {entry[0]: Format(*entry) for entry in _core.formats}
FORMATS = tuple(BY_NAME)
PACKED_FP4 = "float4_e2m1fn_packed"
TORCH_PACKED_FP4 = "float4_e2m1fn_x2"


def name_of(description: Any) -> str:
    """From a name, or a dtype of NumPy, ml_dtypes, JAX or PyTorch."""
    if isinstance(description, str):
        return description
    if type(description).__module__ == "torch":
        return str(description).removeprefix("torch.").replace(TORCH_PACKED_FP4, PACKED_FP4)
    dtype = np.dtype(description)
    return str(dtype.name if dtype.isnative else dtype.str)


def format_of(description: Any) -> int:
    name = name_of(description)
    if name not in BY_NAME:
        raise ValueError(f"the format {name!r} is not one of: {' '.join(FORMATS)}")
    return BY_NAME[name].number
