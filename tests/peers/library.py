"""lowp through ctypes, and the inputs and comparison that the peers' tests share."""

import ctypes
import os
from enum import IntEnum
from functools import cache

import ml_dtypes
import numpy as np

_library = ctypes.CDLL(os.environ["LOWP_TEST_LIBRARY"])
_library.lowp_last_error.restype = ctypes.c_char_p

FP8 = ["float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2", "float8_e5m2fnuz"]
FP6_AND_FP4 = ["float6_e2m3fn", "float6_e3m2fn", "float4_e2m1fn"]
SIGNED_FORMATS = ["float16", "bfloat16", *FP8, *FP6_AND_FP4]
E8M0 = "float8_e8m0fnu"


class Rounding(IntEnum):
    NEAREST_EVEN = 1
    NEAREST_AWAY = 2
    TOWARD_ZERO = 3
    UP = 4
    DOWN = 5


class _Options(ctypes.Structure):
    """The first fields of lowp_options, which is all that a caller need declare."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("rounding", ctypes.c_int32),
        ("overflow", ctypes.c_int32),
    )


def _check(status: int) -> None:
    assert status == 0, _library.lowp_last_error().decode()


def _format(dtype: np.dtype) -> ctypes.c_int32:
    found = ctypes.c_int32()
    _check(_library.lowp_format_from_name(dtype.name.encode(), ctypes.byref(found)))
    return found


def convert(
    values: np.ndarray, to: str, rounding: Rounding = Rounding.NEAREST_EVEN, saturate: bool = False
) -> np.ndarray:
    result = np.empty(values.shape, to)
    options = _Options(ctypes.sizeof(_Options), rounding, 1 if saturate else 2)
    _check(
        _library.lowp_convert(
            ctypes.c_void_p(values.ctypes.data),
            _format(values.dtype),
            ctypes.c_void_p(result.ctypes.data),
            _format(result.dtype),
            ctypes.c_size_t(values.size),
            ctypes.byref(options),
        )
    )
    return result


def codes(values: np.ndarray) -> np.ndarray:
    return values.view(f"u{values.itemsize}")


def inputs(name: str) -> np.ndarray:
    """Every code of a narrow format, or float32 on and beside the narrower formats' boundaries."""
    if name != "float32":
        unsigned = f"u{np.dtype(name).itemsize}"
        return np.arange(2 ** ml_dtypes.finfo(name).bits).astype(unsigned).view(name)
    # float16's values and midpoints are multiples of 2^12, and the other formats' are among them.
    boundaries = np.arange(2**20, dtype=np.uint32) << 12
    return np.concatenate([boundaries - 1, boundaries, boundaries + 1]).view(np.float32)


@cache
def doubles_near_boundaries(to: str) -> np.ndarray:
    """Values and midpoints of the format (a sample, for float32), each with its two neighbours."""
    info = ml_dtypes.finfo(to)
    own = inputs(to)[::61] if to == "float32" else inputs(to)
    values = own[np.isfinite(own)].astype(np.float64)
    values = np.append(values, np.array([1, -1]) * float(info.max))
    _, exponents = np.frexp(np.maximum(np.abs(values), float(info.smallest_normal)))
    half_steps = np.copysign(np.ldexp(1.0, exponents - info.nmant - 2), values)
    points = np.concatenate([values, values + half_steps, [1e300, -1e300, np.inf, -np.inf]])
    return np.concatenate([np.nextafter(points, -np.inf), points, np.nextafter(points, np.inf)])


def assert_same_codes(source: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> None:
    assert source.size > 0
    wrong = np.flatnonzero(codes(ours) != codes(theirs))
    examples = [
        f"{codes(source)[i]:X} gives {codes(ours)[i]:X} in lowp, {codes(theirs)[i]:X} in the peer"
        for i in wrong[:: max(1, wrong.size // 4)]
    ]
    assert not examples, f"{wrong.size} inputs differ: {'; '.join(examples)}"


def assert_same_but_for_nan_bits(source: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> None:
    numbers = ~(np.isnan(ours) & np.isnan(theirs))
    assert_same_codes(source[numbers], ours[numbers], theirs[numbers])
