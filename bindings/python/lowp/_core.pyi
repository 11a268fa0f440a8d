from typing import Any, TypeVar, overload

from lowp._formats import Rounding

_Array = TypeVar("_Array")

version: str
formats: list[tuple[str, int, int]]

@overload
def convert(
    x: _Array,
    to: Any,
    *,
    saturate: bool | None = None,
    rounding: Rounding | None = None,
    out: None = None,
    source: Any = None,
    seed: int = 0,
    first_index: int = 0,
    threads: int = 0,
) -> _Array: ...
@overload
def convert(
    x: Any,
    to: Any,
    *,
    saturate: bool | None = None,
    rounding: Rounding | None = None,
    out: _Array,
    source: Any = None,
    seed: int = 0,
    first_index: int = 0,
    threads: int = 0,
) -> _Array: ...
def amax(x: _Array, *, finite_only: bool = False, threads: int = 0) -> _Array: ...
def is_writable(capsule: object, /) -> bool: ...
def describe_scheme(
    name: str,
    element: str | None,
    scale: str | None,
    block: tuple[int, int] | None,
    rule: str,
    swizzled: bool,
    element_max: float,
) -> bytes: ...
def quantize(
    x: _Array,
    scheme: bytes,
    scales: _Array | None,
    tensor_scale: _Array | float | None,
    rounding: str | None,
    seed: int,
    first_index: int,
    threads: int,
) -> tuple[_Array, _Array, _Array | float | None, tuple[int, ...]]: ...
def dequantize(
    data: _Array,
    scales: _Array,
    tensor_scale: _Array | float | None,
    shape: tuple[int, ...],
    scheme: bytes,
    to: Any,
    out: _Array | None,
    saturate: bool | None,
    threads: int,
) -> _Array: ...
