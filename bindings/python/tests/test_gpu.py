"""GPU arrays of PyTorch, CuPy and JAX give the CPU's bytes, in order with their library's work.

In each test of ordering, the input is right only after a slow kernel on a non-blocking stream, so
a conversion on any other stream would read zeros.
"""

import os

import lowp
import numpy as np
import pytest
import torch
from support import SCHEMES, VIEWS, OnlyDLPack, assert_same, assert_same_quantized, normal

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="PyTorch finds no GPU")
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")

HOST = normal(130, 288)
E4M3 = "float8_e4m3fn"
SLOW_KERNEL_CYCLES = 400_000_000  # about 0.2 s


@pytest.fixture(scope="module")
def cupy():
    return pytest.importorskip("cupy")


@pytest.fixture(scope="module")
def jax():
    jax = pytest.importorskip("jax")
    if jax.default_backend() != "gpu":
        pytest.skip("JAX finds no GPU")
    return jax


def on_gpu():
    return torch.from_numpy(HOST).cuda()


def fill_slowly(target, values):
    torch.cuda._sleep(SLOW_KERNEL_CYCLES)
    target.copy_(values)


def convert_and_quantize(x):
    q = lowp.quantize(x, "nvfp4")
    return lowp.convert(x, E4M3), q, lowp.dequantize(q)


def assert_as_on_the_cpu(results):
    expected = convert_and_quantize(HOST)
    assert_same(results[0], expected[0])
    assert_same_quantized(results[1], expected[1])
    assert_same(results[2], expected[2])


@pytest.mark.parametrize("name", lowp.FORMATS)
def test_torch_converts_each_format_both_ways(name):
    codes, expected = lowp.convert(on_gpu(), name), lowp.convert(HOST, name)
    assert codes.is_cuda
    assert codes.dtype == lowp.convert(torch.zeros(4), name).dtype
    assert_same(codes, expected)
    assert_same(
        lowp.convert(codes, "float32", source=name), lowp.convert(expected, "float32", source=name)
    )


@pytest.mark.parametrize("view", VIEWS)
def test_torch_views(view):
    x, host = VIEWS[view](on_gpu()), VIEWS[view](HOST)
    assert_same(lowp.convert(x, E4M3), lowp.convert(host, E4M3))
    assert_same_quantized(lowp.quantize(x, "nvfp4"), lowp.quantize(host, "nvfp4"))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_torch_quantizes(scheme):
    x = on_gpu().bfloat16()
    q, expected = lowp.quantize(x, scheme), lowp.quantize(x.cpu(), scheme)
    assert q.data.is_cuda
    assert q.scales.is_cuda
    assert_same_quantized(q, expected)
    assert_same(lowp.dequantize(q, "bfloat16"), lowp.dequantize(expected, "bfloat16"))


def test_torch_tensor_scale_from_the_host_or_the_device():
    x, expected = on_gpu(), lowp.quantize(HOST, "nvfp4", tensor_scale=0.25)
    for scale in (0.25, torch.tensor(0.25), torch.tensor(0.25, device="cuda")):
        q = lowp.quantize(x, "nvfp4", tensor_scale=scale)
        assert_same_quantized(q, expected)
        assert_same(lowp.dequantize(q), lowp.dequantize(expected))
    assert lowp.amax(x).item() == np.abs(HOST).max()


def test_torch_converts_between_host_and_device():
    expected = lowp.convert(HOST, E4M3)
    assert_same(lowp.convert(on_gpu(), E4M3, out=np.empty_like(expected)), expected)
    out = torch.empty(HOST.shape, dtype=torch.float8_e4m3fn, device="cuda")
    assert_same(lowp.convert(torch.from_numpy(HOST).pin_memory(), E4M3, out=out), expected)


def test_torch_only_enqueues_on_the_current_stream():
    values, x, stream = on_gpu(), on_gpu(), torch.cuda.Stream()
    with torch.cuda.stream(stream):
        # Loading a kernel or growing the allocator's pool may wait for the device.
        fill_slowly(x, values)
        convert_and_quantize(x.zero_())
        torch.cuda.synchronize()
        fill_slowly(x, values)
        results = convert_and_quantize(x)
        was_busy = not stream.query()
    torch.cuda.synchronize()
    assert_as_on_the_cpu(results)
    assert was_busy


def test_an_unknown_library_is_waited_for_through_dlpack():
    values, x = on_gpu(), on_gpu().zero_()
    out = torch.zeros(HOST.shape, dtype=torch.uint8, device="cuda")
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        fill_slowly(x, values)
        lowp.convert(OnlyDLPack(x), E4M3, out=OnlyDLPack(out))
    assert_same(out, lowp.convert(HOST, E4M3))
    with pytest.raises(TypeError, match="pass out="):
        lowp.convert(OnlyDLPack(x), E4M3)
    with pytest.raises(TypeError, match="different libraries"):
        lowp.convert(OnlyDLPack(x), E4M3, out=out)


@pytest.mark.parametrize(("name", "dtype"), [("float16",) * 2, ("bfloat16",) * 2, (E4M3, "uint8")])
def test_cupy_converts_both_ways(cupy, name, dtype):
    codes, expected = lowp.convert(cupy.asarray(HOST), name), lowp.convert(HOST, name)
    assert isinstance(codes, cupy.ndarray)
    assert codes.dtype.name == dtype
    assert_same(codes, expected)
    assert_same(lowp.convert(codes, "float32", source=name), expected.astype(np.float32))


def test_cupy_views(cupy):
    x = cupy.asarray(HOST)
    for view in (*VIEWS.values(), lambda array: array[::-1, ::-2]):
        assert_same(lowp.convert(view(x), E4M3), lowp.convert(view(HOST), E4M3))


def test_cupy_only_enqueues_on_the_current_stream(cupy):
    values, tensor, stream = on_gpu(), on_gpu(), cupy.cuda.Stream(non_blocking=True)
    x = cupy.from_dlpack(tensor)
    with stream:
        convert_and_quantize(x)
        torch.cuda.synchronize()
        tensor.zero_()
        torch.cuda.synchronize()
        # PyTorch supplies the slow kernel, since CuPy would have to compile one.
        with torch.cuda.stream(torch.cuda.ExternalStream(stream.ptr)):
            fill_slowly(tensor, values)
        results = convert_and_quantize(x)
        was_busy = not stream.done
    torch.cuda.synchronize()
    assert_as_on_the_cpu(results)
    assert was_busy


def test_jax_arrays_come_back_on_their_device(jax):
    x = jax.device_put(HOST)
    results = convert_and_quantize(x)
    assert results[0].dtype == jax.numpy.float8_e4m3fn
    assert results[0].device == results[1].data.device == x.device
    assert_as_on_the_cpu(results)


def test_jax_work_in_flight_is_waited_for(jax):
    @jax.jit
    def slow_identity(x, steps):
        return jax.lax.fori_loop(0, 2 * steps, lambda _, y: -y, x)

    x = slow_identity(jax.device_put(HOST), 2000)
    assert_same(lowp.convert(x, E4M3), lowp.convert(HOST, E4M3))


def test_torch_captures_a_graph():
    """Last, since a capture that fails can spoil the context for other tests."""
    x, graph = on_gpu().zero_(), torch.cuda.CUDAGraph()
    convert_and_quantize(x)
    with torch.cuda.graph(graph, capture_error_mode="thread_local"):
        results = convert_and_quantize(x)
    x.copy_(on_gpu())
    graph.replay()
    assert_as_on_the_cpu(results)
