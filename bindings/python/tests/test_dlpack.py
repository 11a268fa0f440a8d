"""Arrays in host memory that are neither NumPy's nor PyTorch's."""

import jax
import lowp
import numpy as np
import pytest
import torch
from support import VIEWS, OnlyDLPack, assert_same, assert_same_quantized, normal

E4M3 = "float8_e4m3fn"


class BeforeVersion1(OnlyDLPack):
    def __dlpack__(self, stream=None):
        return self.array.__dlpack__(stream=stream)


class OnMetal(OnlyDLPack):
    def __dlpack_device__(self):
        return 8, 0


@pytest.mark.parametrize("wrap", [OnlyDLPack, BeforeVersion1])
@pytest.mark.parametrize("view", VIEWS)
def test_an_unknown_library_gets_numpy_arrays_or_its_own_out(wrap, view):
    x = VIEWS[view](normal(6, 40))
    expected = lowp.convert(x, E4M3)
    assert lowp.convert(wrap(x), E4M3).dtype == expected.dtype
    out = np.zeros(x.shape, np.uint8)
    lowp.convert(wrap(x), E4M3, out=wrap(out))
    assert_same(out, expected)
    assert_same_quantized(lowp.quantize(wrap(x), "nvfp4"), lowp.quantize(x, "nvfp4"))


@pytest.mark.parametrize(
    "name", [name for name in lowp.FORMATS if hasattr(torch, name)] + ["float4_e2m1fn_packed"]
)
def test_dlpack_type_codes_agree_with_torch(name):
    codes = lowp.convert(torch.from_numpy(normal(64)), name)
    assert_same(lowp.convert(OnlyDLPack(codes), "float32"), lowp.convert(codes, "float32"))


def test_refusals_name_the_cause():
    x = normal(4)
    read_only = OnlyDLPack(np.broadcast_to(x, 4))
    assert_same(lowp.convert(read_only, "float32"), x)
    with pytest.raises(ValueError, match="out is read-only"):
        lowp.convert(x, "float32", out=read_only)
    with pytest.raises(TypeError, match="x has dtype"):
        lowp.convert(OnlyDLPack(np.arange(4)), "float32")
    with pytest.raises(TypeError, match="device type 8"):
        lowp.convert(OnMetal(x), "float32")


@pytest.mark.parametrize("name", [name for name in lowp.FORMATS if name != "float64"])
def test_jax_arrays_come_back(name):
    host = normal(3, 32)
    codes, expected = lowp.convert(jax.device_put(host), name), lowp.convert(host, name)
    assert isinstance(codes, jax.Array)
    assert codes.dtype == (np.uint8 if name.startswith(("float6", "float4")) else expected.dtype)
    assert_same(codes, expected)
    assert_same(
        lowp.convert(codes, "float32", source=name), lowp.convert(expected, "float32", source=name)
    )


def test_jax_results_share_no_memory():
    hosts = [normal(3, 32), 5 * normal(3, 32)]
    results = [lowp.quantize(jax.device_put(host), "nvfp4") for host in hosts]
    for q, host in zip(results, hosts, strict=True):
        assert_same_quantized(q, lowp.quantize(host, "nvfp4"))
    assert jax.numpy.zeros(()) == 0


def test_jax_refusals_name_the_cause():
    x = jax.device_put(normal(4))
    with pytest.raises(ValueError, match="read-only"):
        lowp.convert(x, "float32", out=x)
    with pytest.raises(TypeError, match="outside jit"):
        jax.jit(lambda traced: lowp.convert(traced, E4M3))(x)
    with pytest.warns(UserWarning, match="jax_enable_x64"), pytest.raises(TypeError, match="64"):
        lowp.convert(x, "float64")
