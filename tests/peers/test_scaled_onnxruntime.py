"""ONNX Runtime's QuantizeLinear and DequantizeLinear, which take their scales from the caller."""

import math

import numpy as np
import onnxruntime
import pytest
import torch
from onnx import helper
from quantized import SUPPLY_SCALES, Quantized
from recipes import FP8_ELEMENTS
from scaled import LOWP, SOURCES, assert_same_bytes, block_of, dequantize, format_named, matrix

# lowp's block, and the node's attributes for it.
BLOCKS = {
    "tensor": ((0, 0), {}),
    "row": ((1, 0), {"axis": 0}),
    "column": ((0, 1), {"axis": 1}),
    "group": ((1, 128), {"axis": 1, "block_size": 128}),
    "ragged group": ((1, 100), {"axis": 1, "block_size": 100}),
    "column group": ((64, 1), {"axis": 0, "block_size": 64}),
}


def name_of(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def run(
    operator: str, x: torch.Tensor, scale: torch.Tensor, to: torch.dtype, **attributes: int
) -> torch.Tensor:
    y = torch.empty(x.shape, dtype=to)
    inputs = {"x": x, "scale": scale}
    if operator == "QuantizeLinear":
        inputs["zero"] = torch.zeros(scale.shape, dtype=to)
    facts = {
        name: (helper.np_dtype_to_tensor_dtype(np.dtype(name_of(t.dtype))), list(t.shape))
        for name, t in {**inputs, "y": y}.items()
    }
    *declared, result = (helper.make_tensor_value_info(name, *facts[name]) for name in facts)
    node = helper.make_node(operator, list(inputs), ["y"], **attributes)
    model = helper.make_model_gen_version(
        helper.make_graph([node], operator, declared, [result]),
        opset_imports=[helper.make_opsetid("", 21)],
    )
    session = onnxruntime.InferenceSession(model.SerializeToString())
    binding = session.io_binding()
    for name, tensor in inputs.items():
        binding.bind_input(name, "cpu", 0, *facts[name], tensor.data_ptr())
    binding.bind_output("y", "cpu", 0, *facts["y"], y.data_ptr())
    session.run_with_iobinding(binding)
    return y


def with_supplied_scales(
    wide: torch.Tensor, element: str, block: str
) -> tuple[Quantized, torch.Tensor]:
    """The scales are in the wide format, and some are small enough for elements to saturate."""
    (rows, cols), attributes = BLOCKS[block]
    ours = Quantized(
        LOWP,
        f"fp8_{element}_tensor",
        wide,
        scale=format_named(name_of(wide.dtype)),
        block_rows=rows,
        block_cols=cols,
        flags=SUPPLY_SCALES,
    )
    scales = ours.scales.view(wide.dtype)
    scales.copy_(2 ** torch.empty(len(scales)).uniform_(-14, 0, generator=torch.manual_seed(5)))
    ours.quantize(wide)
    if "block_size" in attributes:
        return ours, scales.view(ours.sizes.scale_rows, -1)
    return ours, scales.squeeze()


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("dtype", [torch.float32, torch.float16], ids=str)
@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize("element", FP8_ELEMENTS)
def test_supplied_scales(element: str, block: str, dtype: torch.dtype, source: str) -> None:
    wide = matrix(source)[-1024:].to(dtype)
    ours, scales = with_supplied_scales(wide, element, block)
    attributes = BLOCKS[block][1]
    data = run("QuantizeLinear", wide, scales, FP8_ELEMENTS[element], **attributes)
    assert_same_bytes(ours.data, data)
    decoded = run("DequantizeLinear", data, scales, dtype, **attributes)
    assert_same_bytes(dequantize(ours, dtype), decoded)


@pytest.mark.parametrize("element", FP8_ELEMENTS)
def test_infinities_saturate_and_nan_stays(element: str) -> None:
    wide = block_of(math.inf, -math.inf, math.nan, -0.0, 1e-45, 3e38)
    ours, scales = with_supplied_scales(wide, element, "tensor")
    assert_same_bytes(ours.data, run("QuantizeLinear", wide, scales, FP8_ELEMENTS[element]))


def test_a_nan_keeps_its_sign_there() -> None:
    wide = block_of(-math.nan)
    ours, scales = with_supplied_scales(wide, "e4m3", "tensor")
    theirs = run("QuantizeLinear", wide, scales, torch.float8_e4m3fn).view(torch.uint8)
    assert (ours.data[0, 0].item(), theirs[0, 0].item()) == (0x7F, 0xFF)
