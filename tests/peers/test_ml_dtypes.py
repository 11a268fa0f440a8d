"""ml_dtypes and NumPy round to nearest-even and never saturate."""

import numpy as np
import pytest
from library import (
    E8M0,
    FP6_AND_FP4,
    SIGNED_FORMATS,
    assert_same_but_for_nan_bits,
    assert_same_codes,
    codes,
    convert,
    doubles_near_boundaries,
    inputs,
)


@pytest.mark.parametrize("to", SIGNED_FORMATS)
@pytest.mark.parametrize("source", ["float32", *SIGNED_FORMATS, E8M0])
def test_every_pair(source: str, to: str) -> None:
    values = inputs(source)
    if to in FP6_AND_FP4:
        values = values[~np.isnan(values)]  # ml_dtypes makes these zero
    # Not every pair has a cast of its own, and widening is exact.
    theirs = values.astype(np.float32).astype(to)
    assert_same_but_for_nan_bits(values, convert(values, to), theirs)


@pytest.mark.parametrize("to", SIGNED_FORMATS)
def test_float64(to: str) -> None:
    values = doubles_near_boundaries(to)
    assert_same_but_for_nan_bits(values, convert(values, to), values.astype(to))


@pytest.mark.parametrize("to", ["float32", "float64"])
@pytest.mark.parametrize("source", [*SIGNED_FORMATS, E8M0])
def test_widening(source: str, to: str) -> None:
    values = inputs(source)
    assert_same_but_for_nan_bits(values, convert(values, to), values.astype(to))


@pytest.mark.parametrize("to", ["bfloat16", "float8_e4m3fn", "float8_e4m3fnuz", "float8_e5m2fnuz"])
def test_nan_bytes(to: str) -> None:
    values = inputs("float32")
    nans = values[np.isnan(values)]
    assert_same_codes(nans, convert(nans, to), nans.astype(to))


def test_e8m0_within_its_range() -> None:
    values = inputs("float32")
    values = values[(values >= 2.0**-127) & (values <= 2.0**127)]
    assert_same_codes(values, convert(values, E8M0), values.astype(E8M0))


@pytest.mark.parametrize(
    ("value", "to", "ours", "theirs"),
    [
        (np.float32("nan"), "float8_e5m2", 0x7F, 0x7E),
        (np.float32("nan"), "float6_e2m3fn", 0x1F, 0x20),
        (np.float32("nan"), "float4_e2m1fn", 0x7, 0x8),
        (np.float32(0.75 * 2.0**-127), E8M0, 0xFF, 0x00),
        (np.float32(1.25 * 2.0**127), E8M0, 0xFF, 0xFE),
    ],
)
def test_documented_differences(value: np.floating, to: str, ours: int, theirs: int) -> None:
    values = np.array([value])
    assert (codes(convert(values, to))[0], codes(values.astype(to))[0]) == (ours, theirs)
