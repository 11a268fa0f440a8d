"""torchao's functions for each of lowp's named schemes, without its tensor subclasses' overhead.

They allocate their results, and take only whole blocks. FP6 stays unpacked.
"""

import types
from collections.abc import Callable
from dataclasses import dataclass

import torch
from quantized import SWIZZLED, Quantized
from torchao.prototype.mx_formats import mx_tensor, nvfp4_tensor
from torchao.prototype.mx_formats.config import ScaleCalculationMode
from torchao.prototype.mx_formats.kernels import f4_unpacked_to_f32, unpack_uint4
from torchao.prototype.mx_formats.utils import from_blocked, to_blocked
from torchao.quantization import quant_primitives

MX_ELEMENTS = {
    "mxfp8_e4m3": torch.float8_e4m3fn,
    "mxfp8_e5m2": torch.float8_e5m2,
    "mxfp6_e2m3": "fp6_e2m3",
    "mxfp6_e3m2": "fp6_e3m2",
    "mxfp4": torch.float4_e2m1fn_x2,
}
FP8_ELEMENTS = {
    "e4m3": torch.float8_e4m3fn,
    "e4m3fnuz": torch.float8_e4m3fnuz,
    "e5m2": torch.float8_e5m2,
    "e5m2fnuz": torch.float8_e5m2fnuz,
}
# 0 is the whole extent.
FP8_BLOCKS = {"tensor": (0, 0), "row": (1, 0), "group": (1, 128), "tile": (128, 128)}

# The elements, the scales and, for NVFP4, the tensor scale.
Parts = tuple[torch.Tensor, ...]


@dataclass(frozen=True)
class Recipe:
    block: tuple[int, int]
    quantize: Callable[[torch.Tensor], Parts]
    dequantize: Callable[[Parts, torch.dtype], torch.Tensor]

    def padded(self, wide: torch.Tensor) -> torch.Tensor:
        """With zeros up to whole blocks. A block that is larger than the matrix shrinks instead."""
        below, right = (
            -size % block if 0 < block < size else 0
            for size, block in zip(wide.shape, self.block, strict=True)
        )
        return torch.nn.functional.pad(wide, (0, right, 0, below)) if below or right else wide


def mx(name: str, swizzled: bool, rule: str) -> Recipe:
    element, mode = MX_ELEMENTS[name], ScaleCalculationMode[rule.upper()]

    def quantize(wide: torch.Tensor) -> Parts:
        scales, data = mx_tensor.to_mx(wide, element, 32, mode, swizzled)
        return data, scales

    def dequantize(parts: Parts, dtype: torch.dtype) -> torch.Tensor:
        data, scales = parts
        if swizzled:
            scales = from_blocked(
                scales, len(data), data.shape[1] // (16 if name == "mxfp4" else 32)
            )
        wide: torch.Tensor = mx_tensor.to_dtype(data, scales, element, 32, dtype)
        return wide

    return Recipe((1, 32), quantize, dequantize)


def nvfp4(swizzled: bool) -> Recipe:
    def quantize(wide: torch.Tensor) -> Parts:
        tensor_scale = nvfp4_tensor.per_tensor_amax_to_scale(wide.abs().amax())
        scales, data = nvfp4_tensor.nvfp4_quantize(wide, 16, tensor_scale)
        if swizzled:
            # As bytes, because torch.compile cannot pad FP8 on the CPU.
            scales = to_blocked(scales.view(torch.uint8)).view(scales.dtype)
        return data, scales, tensor_scale

    # torchao has this only as a method of NVFP4Tensor, which takes the same steps.
    def dequantize(parts: Parts, dtype: torch.dtype) -> torch.Tensor:
        data, scales, tensor_scale = parts
        if swizzled:
            scales = from_blocked(scales, len(data), data.shape[1] // 8)
        values: torch.Tensor = f4_unpacked_to_f32(unpack_uint4(data)).view(len(data), -1, 16)
        return (values * (tensor_scale * scales.float()).unsqueeze(-1)).flatten(1).to(dtype)

    return Recipe((1, 16), quantize, dequantize)


def fp8(element: torch.dtype, block: tuple[int, int]) -> Recipe:
    def quantize(wide: torch.Tensor) -> Parts:
        rows, cols = wide.shape
        size = [
            block[0] if 0 < block[0] <= rows else rows,
            block[1] if 0 < block[1] <= cols else cols,
        ]
        scales = quant_primitives._choose_scale_float8(wide, size, element)
        return quant_primitives._quantize_affine_float8(wide, scales, element), scales

    def dequantize(parts: Parts, dtype: torch.dtype) -> torch.Tensor:
        wide: torch.Tensor = quant_primitives._dequantize_affine_float8(*parts, dtype)
        return wide

    return Recipe(block, quantize, dequantize)


def recipe_for(scheme: str, rule: str = "floor") -> Recipe:
    name, swizzled = scheme.removesuffix(SWIZZLED), scheme.endswith(SWIZZLED)
    if name in MX_ELEMENTS:
        return mx(name, swizzled, rule)
    if name == "nvfp4":
        return nvfp4(swizzled)
    _, element, block = name.split("_")
    return fp8(FP8_ELEMENTS[element], FP8_BLOCKS[block])


def compiled(function: Callable[..., object]) -> Callable[..., object]:
    """torch.compile keeps its results with the code object, which recipes share; so this copies it.

    Otherwise each call would first try the guards of other schemes. Shapes are fixed, because code
    for any shape is many times slower on tiles.
    """
    assert isinstance(function, types.FunctionType)
    own = types.FunctionType(
        function.__code__.replace(), function.__globals__, closure=function.__closure__
    )
    result: Callable[..., object] = torch.compile(own, fullgraph=True, dynamic=False)
    return result


def share_of_equal_bytes(ours: Quantized, theirs: Parts) -> float:
    """Of the bytes in lowp's rows, or in packed FP6 of the scales."""
    data, scales = (part.view(torch.uint8) for part in theirs[:2])
    if ours.name.startswith("mxfp6"):
        equal = ours.scales == scales.flatten()
    else:
        equal = ours.data == data[: len(ours.data), : ours.sizes.row_bytes]
    return int(equal.count_nonzero()) / int(equal.numel())
