"""torchao's MX, NVFP4, swizzle and FP8 recipes, and each way in which it departs from lowp's."""

import math

import pytest
import torch
from quantized import MX_RULES, SUPPLY_TENSOR_SCALE, SWIZZLED, Quantized
from recipes import FP8_BLOCKS, FP8_ELEMENTS, MX_ELEMENTS, recipe_for
from scaled import (
    LOWP,
    SOURCES,
    WIDE,
    as_bytes,
    assert_same_bytes,
    block_of,
    dequantize,
    format_named,
    matrix,
    quantize,
)
from torchao.prototype.mx_formats.nvfp4_tensor import NVFP4Tensor

# ceil(log2(v)) in float32 loses up to 64 ln 2 last places of v.
LOG2_ULPS = 45


def quantize_mx(name: str, wide: torch.Tensor, rule: str) -> Quantized:
    fields = {"rule": MX_RULES.index(rule)}
    if name.startswith("mxfp6"):  # torchao does not pack it
        fields["element"] = format_named(f"float6_{name[6:10]}fn")
    return quantize(name, wide, **fields)


def assert_same_parts(ours: Quantized, wide: torch.Tensor, rule: str = "floor") -> None:
    recipe = recipe_for(ours.name, rule)
    parts = recipe.quantize(wide)
    for our_part, part in zip((ours.data, ours.scales, ours.tensor_scale), parts, strict=False):
        assert_same_bytes(our_part, part)
    assert_same_bytes(dequantize(ours, wide.dtype), recipe.dequantize(parts, wide.dtype))


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("dtype", WIDE, ids=str)
@pytest.mark.parametrize("rule", MX_RULES)
@pytest.mark.parametrize("name", MX_ELEMENTS)
def test_mx(name: str, rule: str, dtype: torch.dtype, source: str) -> None:
    wide = matrix(source).to(dtype)
    assert_same_parts(quantize_mx(name, wide, rule), wide, rule)


@pytest.mark.parametrize("rule", MX_RULES)
@pytest.mark.parametrize("name", MX_ELEMENTS)
def test_mx_scales_in_every_binade(name: str, rule: str) -> None:
    # Every finite bfloat16 as a block's maximum, and the float32 just below each.
    bits = torch.arange(1, 0x7F80, dtype=torch.int32) << 16
    wide = torch.cat([bits, bits - 1]).view(torch.float32)[:, None] * block_of(1)
    _, scales = recipe_for(name, rule).quantize(wide)
    assert_same_bytes(quantize_mx(name, wide, rule).scales, scales)


@pytest.mark.parametrize("shape", [(1, 32), (130, 160), (256, 384), (500, 96)], ids=str)
@pytest.mark.parametrize("name", ["mxfp8_e4m3", "mxfp4", "nvfp4"])
def test_swizzle(name: str, shape: tuple[int, int]) -> None:
    wide = matrix("random")[: shape[0], : shape[1]].contiguous()
    assert_same_parts(quantize(name + SWIZZLED, wide), wide)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("dtype", WIDE, ids=str)
@pytest.mark.parametrize("name", ["nvfp4", "nvfp4" + SWIZZLED])
def test_nvfp4(name: str, dtype: torch.dtype, source: str) -> None:
    wide = matrix(source).to(dtype)
    assert_same_parts(quantize(name, wide), wide)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("tensor_scale", [1, 3e-4, 0.37])
def test_nvfp4_with_a_supplied_tensor_scale(tensor_scale: float, source: str) -> None:
    wide = matrix(source)
    ours = Quantized(LOWP, "nvfp4", wide, flags=SUPPLY_TENSOR_SCALE)
    ours.tensor_scale.fill_(tensor_scale)
    ours.quantize(wide)
    theirs = NVFP4Tensor.to_nvfp4(wide, per_tensor_scale=ours.tensor_scale)
    assert_same_bytes(ours.data, theirs.qdata)
    assert_same_bytes(ours.scales, theirs.scale)
    assert_same_bytes(dequantize(ours), theirs.dequantize())


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("block", FP8_BLOCKS)
@pytest.mark.parametrize("element", FP8_ELEMENTS)
def test_fp8(element: str, block: str, source: str) -> None:
    wide = matrix(source)
    assert_same_parts(quantize(f"fp8_{element}_{block}", wide), wide)


@pytest.mark.parametrize("block", FP8_BLOCKS)
def test_fp8_from_bfloat16_has_bfloat16_scales_there(block: str) -> None:
    name, wide = f"fp8_e4m3_{block}", matrix("weights").bfloat16()
    data, scales = recipe_for(name).quantize(wide)
    ours = quantize(name, wide, scale=format_named("bfloat16"))
    assert_same_bytes(ours.data, data)
    assert_same_bytes(ours.scales.view(torch.bfloat16).float(), scales)


@pytest.mark.parametrize("exponent", [-100, -20, 20, 100])
def test_rceil_there_misses_a_maximum_just_past_the_format(exponent: int) -> None:
    edge = torch.tensor(448 * 2.0**exponent).view(torch.int32)
    maxima = (edge + torch.arange(2 * LOG2_ULPS, dtype=torch.int32)).view(torch.float32)
    wide = maxima[:, None] * block_of(1)
    ours = quantize_mx("mxfp8_e4m3", wide, "rceil").scales
    theirs = as_bytes(recipe_for("mxfp8_e4m3", "rceil").quantize(wide)[1])
    assert ours.tolist() == [127 + exponent] + [128 + exponent] * (len(wide) - 1)
    assert theirs[:2].tolist() == [127 + exponent] * 2
    assert_same_bytes(ours[LOG2_ULPS:], theirs[LOG2_ULPS:])


@pytest.mark.parametrize(("rule", "their_element"), [("floor", 0.5), ("rceil", 0)])
def test_scale_00_is_not_applied_there(rule: str, their_element: float) -> None:
    wide = block_of(2.0**-127)
    ours = quantize_mx("mxfp8_e4m3", wide, rule)
    data, scales = recipe_for("mxfp8_e4m3", rule).quantize(wide)
    assert ours.scales.item() == as_bytes(scales).item() == 0
    assert data[0, 0].item() == their_element
    assert_same_bytes(dequantize(ours), wide)


@pytest.mark.parametrize(("rule", "their_scale"), [("floor", 247), ("rceil", 254)])
def test_an_infinity_gets_a_finite_scale_there(rule: str, their_scale: int) -> None:
    wide = block_of(math.inf)
    assert quantize_mx("mxfp8_e4m3", wide, rule).scales.item() == 0xFF
    assert as_bytes(recipe_for("mxfp8_e4m3", rule).quantize(wide)[1]).item() == their_scale


def test_a_nan_gets_the_same_scale_and_other_elements() -> None:
    wide = block_of(math.nan, 1)
    ours = quantize("mxfp8_e4m3", wide)
    data, scales = recipe_for("mxfp8_e4m3").quantize(wide)
    assert_same_bytes(ours.scales, scales)
    assert (ours.data[0, 1].item(), as_bytes(data)[1].item()) == (0x7F, 0)


@pytest.mark.parametrize("name", ["nvfp4", "fp8_e4m3_row"])
def test_zeros_decode_as_nan_there(name: str) -> None:
    wide, recipe = block_of(), recipe_for(name)
    assert recipe.dequantize(recipe.quantize(wide), torch.float32).isnan().all()
    assert_same_bytes(dequantize(quantize(name, wide)), wide)
