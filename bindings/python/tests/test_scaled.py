"""lowp.quantize, lowp.dequantize and lowp.amax. The library's own tests prove the recipes."""

import dataclasses
import pickle

import lowp
import ml_dtypes
import numpy as np
import pytest
import torch
from support import SCHEMES, VIEWS, assert_same, assert_same_quantized, normal

X = normal(2, 70, 160)


@pytest.mark.parametrize(
    ("scheme", "data_cols", "data_dtype", "scale_shape", "scale_dtype"),
    [
        ("mxfp8_e4m3", 160, "float8_e4m3fn", (2, 70, 5), "float8_e8m0fnu"),
        ("mxfp6_e2m3", 120, "uint8", (2, 70, 5), "float8_e8m0fnu"),
        ("mxfp4", 80, "uint8", (2, 70, 5), "float8_e8m0fnu"),
        ("nvfp4", 80, "uint8", (2, 70, 10), "float8_e4m3fn"),
        ("fp8_e5m2_tensor", 160, "float8_e5m2", (1, 1), "float32"),
        ("fp8_e4m3_row", 160, "float8_e4m3fn", (2, 70, 1), "float32"),
        ("fp8_e4m3_tile", 160, "float8_e4m3fn", (2, 2), "float32"),
        (
            lowp.Scheme("mxfp4", element="float4_e2m1fn", swizzled=True),
            *(160, "float4_e2m1fn", (256 * 8,), "float8_e8m0fnu"),
        ),
        (
            lowp.Scheme("fp8_e4m3_tile", scale="bfloat16", block=(0, 64)),
            *(160, "float8_e4m3fn", (1, 3), "bfloat16"),
        ),
    ],
)
def test_shapes_and_dtypes(scheme, data_cols, data_dtype, scale_shape, scale_dtype):
    q = lowp.quantize(X, scheme)
    assert (q.data.shape, q.data.dtype.name) == ((2, 70, data_cols), data_dtype)
    assert (q.scales.shape, q.scales.dtype.name) == (scale_shape, scale_dtype)
    assert np.linalg.norm(lowp.dequantize(q) - X) < 0.13 * np.linalg.norm(X)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_torch_equals_numpy(scheme):
    q = lowp.quantize(torch.from_numpy(X).bfloat16(), scheme)
    expected = lowp.quantize(X.astype(ml_dtypes.bfloat16), scheme)
    assert_same_quantized(q, expected)
    decoded = lowp.dequantize(q, torch.bfloat16)
    assert decoded.dtype == torch.bfloat16
    assert_same(decoded, lowp.dequantize(expected, "bfloat16"))


def test_torch_dtypes():
    q = lowp.quantize(torch.from_numpy(X), "mxfp4")
    assert (q.data.dtype, q.scales.dtype) == (torch.float4_e2m1fn_x2, torch.float8_e8m0fnu)


def test_rows_follow_the_recipe():
    q = lowp.quantize(X, lowp.Scheme("fp8_e4m3_row", element_max=224))
    scales = np.abs(X).max(axis=-1, keepdims=True) / np.float32(224)
    assert_same(q.scales, scales)
    assert_same(q.data, (X / scales).astype(ml_dtypes.float8_e4m3fn))
    assert_same(lowp.dequantize(q), q.data.astype(np.float32) * scales)


@pytest.mark.parametrize(
    ("rule", "scales"),
    [("floor", [1, 1, 1]), ("rceil", [1, 2, 2]), ("ceil", [2, 2, 2]), ("even", [1, 1, 2])],
)
def test_mx_rules(rule, scales):
    x = np.array([[5], [6.5], [7.5]], np.float32)
    assert lowp.quantize(x, lowp.Scheme("mxfp4", rule=rule)).scales.ravel().tolist() == scales


@pytest.mark.parametrize("kind", [np.asarray, torch.from_numpy], ids=["numpy", "torch"])
@pytest.mark.parametrize("scheme", ["mxfp4", "nvfp4", "fp8_e4m3_tile"])
@pytest.mark.parametrize("view", VIEWS)
def test_views_equal_their_copies(kind, scheme, view):
    q = lowp.quantize(VIEWS[view](kind(X[0])), scheme)
    copy = VIEWS[view](X[0]).copy()
    assert_same_quantized(q, lowp.quantize(copy, scheme))
    assert tuple(lowp.dequantize(q).shape) == copy.shape


def test_reversed_broadcast_and_byte_swapped_input():
    for x in (X[0, ::-1], np.broadcast_to(X[0, 0], (3, 160)), X.astype(">f4")):
        expected = lowp.quantize(np.ascontiguousarray(x, np.float32), "mxfp4")
        assert_same_quantized(lowp.quantize(x, "mxfp4"), expected)


def test_supplied_scales_are_used_and_left_alone():
    scales = np.full((1, 1), 0.5, np.float32)
    q = lowp.quantize(X, "fp8_e4m3_tensor", scales=scales)
    assert scales[0, 0] == 0.5
    assert_same(q.data, lowp.convert(2 * X, "float8_e4m3fn"))


def test_halves_with_a_shared_tensor_scale_equal_the_whole():
    whole = lowp.quantize(X, "nvfp4")
    for scale in (whole.tensor_scale, float(whole.tensor_scale)):
        for index in range(2):
            half = lowp.quantize(X[index], "nvfp4", tensor_scale=scale)
            assert_same(lowp.dequantize(half), lowp.dequantize(whole)[index])


@pytest.mark.parametrize("number", [int, np.int64, np.float16, np.float32, np.float64])
def test_a_tensor_scale_may_be_any_number(number):
    expected = lowp.quantize(X, "nvfp4", tensor_scale=np.array(2, np.float32))
    q = lowp.quantize(X, "nvfp4", tensor_scale=number(2))
    assert_same_quantized(q, expected)
    assert_same(lowp.dequantize(q), lowp.dequantize(expected))


def test_stochastic_elements_follow_the_seed():
    first, again, other = (
        lowp.quantize(X, "mxfp4", rounding="stochastic", seed=seed) for seed in (1, 1, 2)
    )
    assert_same_quantized(first, again)
    assert (first.data != other.data).any()


def test_out_may_have_gaps_between_rows():
    q, padded = lowp.quantize(X[0], "mxfp4"), np.zeros((70, 200), np.float16)
    lowp.dequantize(q, out=padded[:, :160])
    assert_same(padded, np.pad(lowp.dequantize(q, "float16"), ((0, 0), (0, 40))))


def test_decoding_saturates_on_request():
    q = lowp.quantize(np.array([1e6], np.float32), "mxfp4")
    assert lowp.dequantize(q, "float16")[0] == np.inf
    assert lowp.dequantize(q, "float16", saturate=True)[0] == 65504


def test_a_result_survives_pickling_and_rebuilding_from_bytes():
    q = lowp.quantize(X, lowp.Scheme("nvfp4", swizzled=True))
    rebuilt = lowp.Quantized(q.data, q.scales.view(np.uint8), q.scheme, q.shape, q.tensor_scale)
    for copy in (pickle.loads(pickle.dumps(q)), rebuilt):
        assert_same(lowp.dequantize(copy), lowp.dequantize(q))


def test_amax():
    x = np.array([[1, -3], [np.nan, np.inf]], np.float32)
    assert np.isnan(lowp.amax(x))
    assert lowp.amax(x.T, finite_only=True) == 3
    assert lowp.amax(x[:0]) == 0
    assert lowp.amax(torch.from_numpy(x[0])).item() == 3


def altered(**fields):
    return lowp.dequantize(dataclasses.replace(lowp.quantize(X, "nvfp4"), **fields))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: lowp.quantize(X, "fp4"), ValueError, "fp4"),
        (lambda: lowp.Scheme("mxfp4", rule="near"), ValueError, "not one of: floor"),
        (lambda: lowp.Scheme("mxfp4", block=(2, 2)), ValueError, "block"),
        (lambda: lowp.quantize(np.ones(4), "mxfp4"), TypeError, "x holds float64"),
        (lambda: lowp.quantize(X[0, 0, 0, ...], "mxfp4"), ValueError, "one dimension"),
        (lambda: lowp.quantize(X, "mxfp4", rounding="up"), ValueError, "rounding"),
        (lambda: lowp.quantize(X, "mxfp4", tensor_scale=1.0), ValueError, "only NVFP4"),
        (lambda: lowp.quantize(X, "fp8_e4m3_row", scales=X), ValueError, "scales has shape"),
        (lambda: altered(tensor_scale=None), ValueError, "tensor_scale"),
        (lambda: altered(tensor_scale=X), ValueError, "one element"),
        (lambda: altered(shape=(2, 70, 320)), ValueError, "data has shape"),
        (lambda: altered(scales=X), TypeError, "scales holds float32"),
        (lambda: altered(data=np.zeros((80, 70, 2), np.uint8).T), ValueError, "contiguous"),
    ],
)
def test_refusals_name_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
