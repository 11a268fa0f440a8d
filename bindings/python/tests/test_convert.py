"""lowp.convert on NumPy and PyTorch arrays. The library's own tests prove the rounding."""

import pickle
import sys
import threading

import lowp
import ml_dtypes
import numpy as np
import pytest
import torch
from support import VIEWS, assert_same, normal, numpy_dtype

E4M3 = "float8_e4m3fn"
FP4 = "float4_e2m1fn_packed"
UNPACKED = [name for name in lowp.FORMATS if not name.endswith("_packed")]
KINDS = pytest.mark.parametrize("kind", [np.asarray, torch.from_numpy], ids=["numpy", "torch"])


@pytest.mark.parametrize("name", [name for name in UNPACKED if "e8m0" not in name])
def test_numpy_matches_ml_dtypes(name):
    x = normal(5, 33)
    codes = lowp.convert(x, name)
    assert type(codes) is np.ndarray
    assert codes.dtype == numpy_dtype(name)
    assert_same(codes, x.astype(codes.dtype))
    assert_same(lowp.convert(codes, "float32"), codes.astype(np.float32))


@pytest.mark.parametrize("name", UNPACKED)
def test_torch_has_its_own_dtype_or_else_codes(name):
    x = np.abs(normal(5, 33))
    codes, expected = lowp.convert(torch.from_numpy(x), name), lowp.convert(x, name)
    assert codes.dtype == getattr(torch, name, torch.uint8)
    assert_same(codes, expected)
    assert_same(lowp.convert(codes, torch.float32, source=name), expected.astype(np.float32))


def test_a_dtype_names_a_format():
    x = normal(9)
    for to in (ml_dtypes.bfloat16, np.dtype(ml_dtypes.bfloat16), torch.bfloat16):
        assert_same(lowp.convert(x, to), lowp.convert(x, "bfloat16"))
    assert lowp.convert(torch.ones(4), torch.float4_e2m1fn_x2).dtype == torch.float4_e2m1fn_x2


def test_saturation():
    x = np.array([1e6], np.float32)
    assert lowp.convert(x, E4M3)[0] == 448
    assert np.isnan(lowp.convert(x, E4M3, saturate=False)[0])
    assert lowp.convert(x, "float16")[0] == np.inf
    assert lowp.convert(x, "float16", saturate=True)[0] == 65504


@pytest.mark.parametrize(
    ("rounding", "expected"),
    [
        ("nearest_even", [1, -1, 1.125]),
        ("nearest_away", [1.125, -1.125, 1.125]),
        ("toward_zero", [1, -1, 1]),
        ("up", [1.125, -1, 1.125]),
        ("down", [1, -1.125, 1]),
    ],
)
def test_rounding(rounding, expected):
    x = np.array([1.0625, -1.0625, 1.1], np.float32)
    assert lowp.convert(x, E4M3, rounding=rounding).tolist() == expected


def test_stochastic_shards_equal_one_call():
    x = normal(1000)
    whole = lowp.convert(x, E4M3, rounding="stochastic", seed=7)
    tail = lowp.convert(x[300:], E4M3, rounding="stochastic", seed=7, first_index=300)
    assert_same(tail, whole[300:])
    assert (whole != lowp.convert(x, E4M3, rounding="stochastic", seed=8)).any()


@KINDS
@pytest.mark.parametrize("view", VIEWS)
def test_views_as_input_and_output(kind, view):
    x, select = normal(6, 40), VIEWS[view]
    assert_same(lowp.convert(select(kind(x)), "float16"), select(x).astype(np.float16))
    whole, expected = np.zeros((2, 6, 40), np.float16)
    select(expected)[...] = select(x)
    out = select(kind(whole))
    assert lowp.convert(select(kind(x)), "float16", out=out) is out
    assert_same(whole, expected)


def unaligned(x):
    return np.frombuffer(bytearray(b"\0" + x.tobytes()), x.dtype, offset=1)


def field(x):
    records = np.zeros(len(x), [("value", x.dtype), ("tag", np.uint8)])
    records["value"] = x
    return records["value"]


def byte_swapped(x):
    return x.view(f"u{x.itemsize}").byteswap().view(x.dtype.newbyteorder())


@pytest.mark.parametrize("source", ["float64", "float32", "bfloat16"])
@pytest.mark.parametrize(
    "store",
    [
        unaligned,
        field,
        byte_swapped,
        lambda x: np.frombuffer(x.tobytes(), x.dtype),
        lambda x: x[::-1].copy()[::-1],
        lambda x: pickle.loads(pickle.dumps(x)),
    ],
    ids=["unaligned", "field", "byte-swapped", "read-only", "reversed", "unpickled"],
)
def test_numpy_reads_any_storage(source, store):
    x = normal(70).astype(numpy_dtype(source))
    assert_same(lowp.convert(store(x), E4M3), lowp.convert(x, E4M3))


@KINDS
def test_no_dimensions_and_broadcasts(kind):
    assert_same(lowp.convert(kind(np.array(1.5)), "float16"), np.array(1.5, np.float16))
    repeated = np.lib.stride_tricks.as_strided(normal(8), (3, 8), (0, 4))
    assert_same(lowp.convert(kind(repeated), "float16"), repeated.astype(np.float16))


def test_a_numpy_scalar_gives_the_dtype_of_ml_dtypes():
    code = lowp.convert(np.float32(1.3), E4M3)
    assert (code.dtype, code.shape, float(code)) == (numpy_dtype(E4M3), (), 1.25)


@KINDS
def test_packed_rows_start_on_a_byte(kind):
    x = np.array([[0.5, 1, 1.5], [2, 3, -6]], np.float32)
    packed = lowp.convert(kind(x), FP4)
    assert_same(packed, np.array([[0x21, 0x03], [0x54, 0x0F]], np.uint8))
    assert_same(lowp.convert(packed, "float32", source=FP4), np.pad(x, ((0, 0), (0, 1))))
    assert_same(lowp.convert(packed, "float32", source=FP4, out=kind(np.zeros_like(x))), x)


def test_in_place_and_across_libraries():
    x = normal(100).astype(np.float16)
    expected = lowp.convert(x, "bfloat16")
    assert_same(lowp.convert(x, "bfloat16", out=torch.empty(100, dtype=torch.bfloat16)), expected)
    assert_same(lowp.convert(x, "bfloat16", out=x.view(ml_dtypes.bfloat16)), expected)


@KINDS
def test_a_large_result_on_threads(kind):
    x = np.resize(normal(1001), 5_000_001)
    assert_same(lowp.convert(kind(x), "bfloat16", threads=2), x.astype(ml_dtypes.bfloat16))


def test_torch_parameters_and_negated_views():
    weight = torch.nn.Parameter(torch.from_numpy(normal(4, 4)))
    codes = lowp.convert(weight, "bfloat16")
    assert not codes.requires_grad
    assert_same(codes, weight.bfloat16())
    negated = torch.tensor([1 + 2j]).conj().imag
    assert lowp.convert(negated, "float16").tolist() == [-2]


def test_torch_result_follows_its_input_and_not_the_default_device():
    x = torch.ones(3)
    with torch.device("meta"):
        assert lowp.convert(x, "float16").tolist() == [1, 1, 1]


def test_torch_results_are_ordinary_tensors():
    result = lowp.convert(torch.ones(2, 1, 3).transpose(0, 2), "float32")
    assert result.stride() == torch.empty(3, 1, 2).stride()
    assert result.resize_(100).requires_grad_().sum().requires_grad
    with torch.inference_mode():
        out = lowp.convert(torch.ones(3), "float16")
        assert lowp.convert(torch.zeros(3), "float16", out=out).tolist() == [0, 0, 0]


def test_autograd_notices_an_overwritten_tensor():
    weight, saved = torch.ones(3, requires_grad=True), torch.ones(3)
    loss = (weight * saved).sum()
    lowp.convert(torch.zeros(3), "float32", out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


ONES = np.ones(4, np.float32)
OVERLAPPING = np.ones(5, np.float32)


@pytest.mark.parametrize(
    ("x", "arguments", "error", "message"),
    [
        ([1.0], {}, TypeError, "not a list"),
        (None, {}, TypeError, "not a NoneType"),
        (np.arange(4), {}, TypeError, "x has dtype int64"),
        (torch.arange(4), {}, TypeError, "x has dtype torch.int64"),
        (np.ones(4, np.uint8), {}, TypeError, "source="),
        (np.ma.ones(4), {}, TypeError, "mask"),
        (torch.ones(4, device="meta"), {}, TypeError, "device meta"),
        (torch.ones(4).to_sparse(), {}, RuntimeError, "storage"),
        (np.ones((1,) * 17), {}, ValueError, "at most 16 dimensions"),
        (np.array(1.0), {"to": FP4}, ValueError, "at least one dimension"),
        (ONES, {"to": "fp8"}, ValueError, "'fp8' is not one of: float64"),
        (ONES, {"to": np.dtype(">f2")}, ValueError, "'>f2' is not one of"),
        (ONES, {"rounding": "odd"}, ValueError, "not one of: nearest_even"),
        (ONES, {"to": "float8_e8m0fnu", "rounding": "stochastic"}, ValueError, "(?i)stochastic"),
        (ONES, {"threads": -1}, ValueError, "threads"),
        (ONES, {"source": "float16"}, TypeError, "x holds float32"),
        (ONES, {"out": np.ones(4)}, TypeError, "out holds float64, but must hold float32$"),
        (ONES, {"out": np.ones(5, np.float32)}, ValueError, r"shape \(5,\), but must have \(4,\)"),
        (ONES, {"out": np.broadcast_to(ONES, 4)}, ValueError, "out is read-only"),
        (ONES, {"out": byte_swapped(ONES)}, ValueError, "byte order"),
        (ONES, {"out": unaligned(ONES)}, ValueError, "aligned"),
        (ONES, {"out": torch.ones(4, requires_grad=True)}, ValueError, "requires grad"),
        (ONES, {"out": torch.ones(1).expand(4)}, ValueError, "dst"),
        (OVERLAPPING[1:], {"out": OVERLAPPING[:4]}, ValueError, "overlap"),
    ],
)
def test_refusals_name_the_cause(x, arguments, error, message):
    with pytest.raises(error, match=message):
        lowp.convert(x, **{"to": "float32", **arguments})


@KINDS
def test_no_reference_is_leaked(kind):
    x, out = kind(normal(4)), kind(normal(4))
    before = sys.getrefcount(x), sys.getrefcount(out)
    lowp.convert(x, "float32", out=out)
    result = lowp.convert(x, E4M3)
    assert (sys.getrefcount(x), sys.getrefcount(out)) == before
    assert sys.getrefcount(result) == sys.getrefcount(x)


def test_another_thread_runs_during_a_call():
    x, out = np.zeros(1 << 22), np.empty(1 << 22, np.float16)
    lowp.convert(x, "float16", out=out)
    woken, ran = threading.Event(), []
    other = threading.Thread(target=lambda: ran.append(woken.wait()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that it runs only if this thread lets go of the GIL
    try:
        other.start()
        woken.set()
        for _ in range(2000):
            if not ran:
                lowp.convert(x, "float16", out=out, threads=1)
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()
