"""What the CPU and GPU benchmarks both time."""

import torch

SCHEMES = (
    "mxfp8_e4m3",
    "mxfp4",
    "nvfp4_swizzled",
    "fp8_e4m3_row",
    "fp8_e4m3_tile",
    "fp8_e4m3_group",
    "fp8_e4m3_tensor",
    "mxfp6_e2m3",
)
WIDE_FORMATS = {"bfloat16": torch.bfloat16, "float32": torch.float32}
DIRECTIONS = ("quantize", "dequantize")
