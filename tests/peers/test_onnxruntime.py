"""ONNX Runtime's Cast at opset 24, whose rules and NaN bytes lowp follows."""

import numpy as np
import onnxruntime
import pytest
from library import (
    E8M0,
    FP8,
    Rounding,
    assert_same_but_for_nan_bits,
    assert_same_codes,
    codes,
    convert,
    inputs,
)
from onnx import helper

# Magnitudes that ONNX Runtime gets wrong without saturation, and the code that it gives them.
KNOWN_FAULTS = {"float8_e4m3fn": (480, 496, 0x7E), "float8_e5m2": (61440, 65536, 0x7F)}


def cast(values: np.ndarray, to: str, **attributes: int | str) -> np.ndarray:
    result = np.empty(values.shape, to)
    source, target = (helper.np_dtype_to_tensor_dtype(x.dtype) for x in (values, result))
    graph = helper.make_graph(
        [helper.make_node("Cast", ["x"], ["y"], to=target, **attributes)],
        "cast",
        [helper.make_tensor_value_info("x", source, values.shape)],
        [helper.make_tensor_value_info("y", target, values.shape)],
    )
    model = helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 24)])
    session = onnxruntime.InferenceSession(
        model.SerializeToString(), providers=["CPUExecutionProvider"]
    )
    # Binding by address works for types that NumPy itself lacks.
    binding = session.io_binding()
    binding.bind_input("x", "cpu", 0, source, values.shape, values.ctypes.data)
    binding.bind_output("y", "cpu", 0, target, result.shape, result.ctypes.data)
    session.run_with_iobinding(binding)
    return result


@pytest.mark.parametrize("saturate", [False, True])
@pytest.mark.parametrize("to", FP8)
@pytest.mark.parametrize("source", ["float32", "float16", "bfloat16"])
def test_into_fp8(source: str, to: str, saturate: bool) -> None:
    values = inputs(source)
    if to in KNOWN_FAULTS and not saturate:
        low, high, _ = KNOWN_FAULTS[to]
        sizes = np.abs(values.astype(np.float32))
        values = values[~((sizes >= low) & (sizes < high))]
        if source == "bfloat16":
            values = values[~np.isnan(values)]  # it drops their sign on this path alone
    ours = convert(values, to, saturate=saturate)
    assert_same_codes(values, ours, cast(values, to, saturate=int(saturate)))


@pytest.mark.parametrize("to", KNOWN_FAULTS)
def test_documented_faults(to: str) -> None:
    low, _, their_code = KNOWN_FAULTS[to]
    values = np.array([low], np.float32)
    assert codes(cast(values, to, saturate=0))[0] == their_code
    assert codes(convert(values, to))[0] != their_code


def test_into_bfloat16() -> None:
    values = inputs("float32")
    assert_same_codes(values, convert(values, "bfloat16"), cast(values, "bfloat16"))


def test_into_float16() -> None:
    values = inputs("float32")
    assert_same_but_for_nan_bits(values, convert(values, "float16"), cast(values, "float16"))


@pytest.mark.parametrize("saturate", [False, True])
@pytest.mark.parametrize(
    ("round_mode", "rounding"),
    [("up", Rounding.UP), ("down", Rounding.DOWN), ("nearest", Rounding.NEAREST_EVEN)],
)
def test_into_e8m0(round_mode: str, rounding: Rounding, saturate: bool) -> None:
    values = inputs("float32")
    theirs = cast(values, E8M0, saturate=int(saturate), round_mode=round_mode)
    assert_same_codes(values, convert(values, E8M0, rounding, saturate), theirs)


@pytest.mark.parametrize("source", ["bfloat16", *FP8, E8M0])
def test_into_float32(source: str) -> None:
    values = inputs(source)
    assert_same_codes(values, convert(values, "float32"), cast(values, "float32"))


def test_float64_is_rounded_twice_there() -> None:
    values = np.array([1.0625000001])
    assert codes(cast(values, "float8_e4m3fn"))[0] == 0x38
    assert codes(convert(values, "float8_e4m3fn"))[0] == 0x39
