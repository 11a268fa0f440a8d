"""gfloat rounds float64 once, in every direction."""

import gfloat
import pytest
from gfloat import formats
from library import Rounding, assert_same_but_for_nan_bits, convert, doubles_near_boundaries


def fnuz(precision: int, bias: int) -> gfloat.FormatInfo:
    return gfloat.FormatInfo(
        "fnuz",
        k=8,
        precision=precision,
        bias=bias,
        is_signed=True,
        domain=gfloat.Domain.Finite,
        has_nz=False,
        num_high_nans=0,
        has_subnormals=True,
        is_twos_complement=False,
    )


FORMATS = {
    "float32": formats.format_info_binary32,
    "float16": formats.format_info_binary16,
    "bfloat16": formats.format_info_bfloat16,
    "float8_e4m3fn": formats.format_info_ocp_e4m3,
    "float8_e4m3fnuz": fnuz(precision=4, bias=8),
    "float8_e5m2": formats.format_info_ocp_e5m2,
    "float8_e5m2fnuz": fnuz(precision=3, bias=16),
    "float6_e2m3fn": formats.format_info_ocp_e2m3,
    "float6_e3m2fn": formats.format_info_ocp_e3m2,
    "float4_e2m1fn": formats.format_info_ocp_e2m1,
}
ROUND_MODES = {
    Rounding.NEAREST_EVEN: gfloat.RoundMode.TiesToEven,
    Rounding.NEAREST_AWAY: gfloat.RoundMode.TiesToAway,
    Rounding.TOWARD_ZERO: gfloat.RoundMode.TowardZero,
    Rounding.UP: gfloat.RoundMode.TowardPositive,
    Rounding.DOWN: gfloat.RoundMode.TowardNegative,
}


@pytest.mark.parametrize("saturate", [False, True])
@pytest.mark.parametrize("rounding", Rounding, ids=lambda rounding: rounding.name)
@pytest.mark.parametrize("to", FORMATS)
def test_float64_in_every_mode(to: str, rounding: Rounding, saturate: bool) -> None:
    values = doubles_near_boundaries(to)
    # gfloat raises on overflow in a format that has no NaN, where lowp clamps.
    clamps = saturate or FORMATS[to].num_nans == 0
    rounded = gfloat.round_ndarray(FORMATS[to], values, ROUND_MODES[rounding], clamps)
    assert_same_but_for_nan_bits(
        values, convert(values, to, rounding, saturate), rounded.astype(to)
    )
