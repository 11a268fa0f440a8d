"""How compressed-tensors names, stores and describes each scheme."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

import lowp

Tensor: TypeAlias = NDArray[Any]
TILE = 128


@dataclass(frozen=True)
class Layout:
    scheme: lowp.Scheme
    format: str
    arguments: dict[str, Any]  # compressed-tensors' QuantizationArgs
    column_multiple: int = 1

    @property
    def is_fp8(self) -> bool:
        return self.format == "float-quantized"

    @property
    def has_tensor_scale(self) -> bool:
        return self.scheme.name == "nvfp4"

    def scheme_for(self, weight: Tensor) -> lowp.Scheme:
        if not self.is_fp8:
            return self.scheme
        # The loader holds scales in the weight's dtype, so the codes must suit the rounded scales.
        return lowp.Scheme(self.scheme.name, scale=weight.dtype.name)

    def tensors(self, q: lowp.Quantized[Tensor]) -> dict[str, Tensor]:
        if self.is_fp8:
            return {"weight": q.data, "weight_scale": q.scales}
        if not self.has_tensor_scale:
            return {"weight_packed": q.data, "weight_scale": q.scales.view(np.uint8)}
        return {
            "weight_packed": q.data,
            "weight_scale": q.scales,
            "weight_global_scale": np.reciprocal(np.array([q.tensor_scale], np.float32)),
        }

    def quantization_config(self, ignore: list[str]) -> dict[str, Any]:
        weights = {"type": "float", "symmetric": True, "dynamic": False, **self.arguments}
        return {
            "quant_method": "compressed-tensors",
            "format": self.format,
            "quantization_status": "compressed",
            "config_groups": {
                "group_0": {"targets": ["Linear"], "format": self.format, "weights": weights}
            },
            "ignore": ignore,
        }


LAYOUTS = {
    layout.scheme.name: layout
    for layout in (
        Layout(
            lowp.Scheme("fp8_e4m3_row"),
            "float-quantized",
            {"num_bits": 8, "strategy": "channel"},
        ),
        Layout(
            lowp.Scheme("fp8_e4m3_tile"),
            "float-quantized",
            {"num_bits": 8, "strategy": "block", "block_structure": [TILE, TILE]},
        ),
        Layout(
            lowp.Scheme("nvfp4"),
            "nvfp4-pack-quantized",
            {
                "num_bits": 4,
                "strategy": "tensor_group",
                "group_size": 16,
                "scale_dtype": "torch.float8_e4m3fn",
            },
            column_multiple=16,
        ),
        Layout(
            lowp.Scheme("mxfp4", rule="even"),  # compressed-tensors' own rule
            "mxfp4-pack-quantized",
            {"num_bits": 4, "strategy": "group", "group_size": 32, "scale_dtype": "torch.uint8"},
            column_multiple=32,
        ),
    )
}
