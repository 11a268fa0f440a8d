"""Scaled and block formats."""

from dataclasses import KW_ONLY, dataclass, field
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from lowp import _core

Array = TypeVar("Array")


@dataclass(frozen=True, slots=True)
class Scheme:
    """A named scheme, such as "mxfp4", "nvfp4" or "fp8_e4m3_row", and any departures from it."""

    name: str
    _: KW_ONLY
    element: str | None = None
    scale: str | None = None
    block: tuple[int, int] | None = None  # rows and columns; 0 means all
    rule: Literal["floor", "rceil", "ceil", "even"] = "floor"  # for MX scales
    swizzled: bool = False
    element_max: float = 0.0  # what float scales map a block's largest to; 0 means the format's
    _described: bytes = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        described = _core.describe_scheme(
            self.name,
            self.element,
            self.scale,
            self.block,
            self.rule,
            self.swizzled,
            self.element_max,
        )
        object.__setattr__(self, "_described", described)


_named = cache(Scheme)


@dataclass(slots=True, eq=False)
class Quantized(Generic[Array]):
    """The codes and scales of an array of this `shape`. Only NVFP4 has a `tensor_scale`."""

    data: Array
    scales: Array
    scheme: Scheme
    shape: tuple[int, ...]
    tensor_scale: Array | float | None = None


def quantize(
    x: Array,
    scheme: str | Scheme,
    *,
    scales: Array | None = None,
    tensor_scale: Array | float | None = None,
    rounding: Literal["nearest_even", "stochastic"] | None = None,
    seed: int = 0,
    first_index: int = 0,
    threads: int = 0,
) -> Quantized[Array]:
    """Quantise float32, bfloat16 or float16 in blocks along the last axis.

    The other axes count as rows. `scales` and `tensor_scale` are computed unless they are given.
    """
    if not isinstance(scheme, Scheme):
        scheme = _named(scheme)
    data, used_scales, used_tensor_scale, shape = _core.quantize(
        x, scheme._described, scales, tensor_scale, rounding, seed, first_index, threads
    )
    return Quantized(data, used_scales, scheme, shape, used_tensor_scale)


def dequantize(
    q: Quantized[Array],
    to: Any = None,
    *,
    saturate: bool = False,
    out: Array | None = None,
    threads: int = 0,
) -> Array:
    """Decode to float32, bfloat16 or float16: by default to the dtype of `out`, or float32."""
    return _core.dequantize(
        q.data, q.scales, q.tensor_scale, q.shape, q.scheme._described, to, out, saturate, threads
    )
