"""How to read, allocate and order work on the arrays of each library.

The extension asks once for each type of array, and then calls back only off its fast path. No
library but NumPy is imported before one of its arrays has been seen.
"""

import sys
from collections.abc import Callable
from functools import cache
from typing import Any

import ml_dtypes
import numpy as np

from lowp import _core
from lowp._formats import BY_NAME, PACKED_FP4, TORCH_PACKED_FP4

# As in extension/library.hpp and extension/formats.hpp.
BUFFER, TORCH, DLPACK = range(3)
RAW_CODES = 0

# DLPack's device types.
HOST_DEVICES = {1, 3, 11}  # the CPU; pinned by CUDA; pinned by ROCm
GPU_DEVICES = {2, 10, 13}  # CUDA; ROCm; managed by CUDA
# DLPack's type code, bits and lanes.
DLPACK_FORMATS = {
    (2, 64, 1): "float64",
    (2, 32, 1): "float32",
    (2, 16, 1): "float16",
    (4, 16, 1): "bfloat16",
    (10, 8, 1): "float8_e4m3fn",
    (11, 8, 1): "float8_e4m3fnuz",
    (12, 8, 1): "float8_e5m2",
    (13, 8, 1): "float8_e5m2fnuz",
    (14, 8, 1): "float8_e8m0fnu",
    (17, 4, 2): PACKED_FP4,
}
DLPACK_CODES = {(1, 8, 1), (1, 16, 1)}


def numpy_dtype(name: str) -> Any:
    scalar = getattr(ml_dtypes, name, None) or getattr(np, name, None)
    return None if scalar is None else np.dtype(scalar)


def unreadable(name: str, dtype: Any) -> TypeError:
    return TypeError(f"{name} has dtype {dtype}, which is not one of lowp.FORMATS")


class Library:
    access: int
    empty_on_host: Callable[..., Any] | None = None  # called without a Python frame between

    def __init__(self, dtype_named: Callable[[str], Any]) -> None:
        """A format that the library has no dtype for is stored as unsigned integers."""
        codes = {size: dtype_named(f"uint{8 * size}") for size in (1, 2)}
        self.readable = [(dtype, RAW_CODES, size) for size, dtype in codes.items()]
        self.dtypes: list[Any] = [None]
        for name, number, item_bytes in BY_NAME.values():
            dtype = dtype_named(name)
            if dtype is not None:
                self.readable.append((dtype, number, item_bytes))
            self.dtypes.append(codes.get(item_bytes) if dtype is None else dtype)

    def reads(self, dtype: Any) -> bool:
        return any(dtype is known for known, _, _ in self.readable)

    def stream(self, array: Any) -> int | None:
        """The handle of the stream that the library's own work on the array would go on."""
        return None


class NumPy(Library):
    access = BUFFER

    def __init__(self) -> None:
        super().__init__(numpy_dtype)
        self.empty_on_host = np.empty

    def prepare_to_write(self, array: Any, name: str) -> None:
        if not array.flags.writeable:
            raise ValueError(f"{name} is read-only")

    def plain(self, array: Any, name: str, may_copy: bool) -> Any:
        """The same values, aligned, in the processor's byte order, with NumPy's own dtype."""
        dtype = np.dtype(array.dtype.type)
        if not self.reads(dtype):
            raise unreadable(name, array.dtype)
        if array.dtype.isnative and array.flags.aligned:
            return array.view(dtype)
        if not may_copy:
            raise ValueError(f"{name} must be aligned and in the processor's byte order")
        bits = np.dtype(f"u{dtype.itemsize}")
        return array.view(bits.newbyteorder(array.dtype.byteorder)).astype(bits).view(dtype)


class PyTorch(Library):
    access = TORCH

    def __init__(self) -> None:
        torch = self.torch = sys.modules["torch"]
        super().__init__(
            lambda name: getattr(torch, name.replace(PACKED_FP4, TORCH_PACKED_FP4), None)
        )
        # As TorchInductor's generated code does: torch.empty takes three times as long.
        self.empty_on_host = torch._C._dynamo.guards._empty_strided_cpu

    def allocate(self, shape: tuple[int, ...], dtype: Any, like: Any) -> Any:
        return self.torch.empty(size=shape, dtype=dtype, device=like.device)

    def prepare_to_write(self, tensor: Any, name: str) -> None:
        if tensor.requires_grad and self.torch.is_grad_enabled():
            raise ValueError(f"{name} requires grad; write to it under torch.no_grad()")
        # So that autograd notices if it had saved the old values.
        self.torch.autograd.graph.increment_version(tensor)

    def plain(self, tensor: Any, name: str, may_copy: bool) -> Any:
        if not self.reads(tensor.dtype):
            raise unreadable(name, tensor.dtype)
        if not (tensor.is_cpu or tensor.is_cuda):
            raise TypeError(f"{name} is on the device {tensor.device}, which lowp cannot reach")
        if not may_copy:
            raise ValueError(f"{name} is a negated view, which cannot be written")
        return tensor.resolve_neg()

    def stream(self, tensor: Any) -> int:
        # As Triton does: torch.cuda.current_stream takes longer than the launch.
        return int(self.torch._C._cuda_getCurrentRawStream(tensor.get_device()))


class DLPack(Library):
    """Any other array. With no way to make one of its kind, results are NumPy's."""

    access = DLPACK
    # None has the producer order its work before the default stream, on which lowp then runs.
    export_stream: int | None = None

    def __init__(self, dtype_named: Callable[[str], Any] = numpy_dtype) -> None:
        super().__init__(dtype_named)

    def allocate(self, shape: tuple[int, ...], dtype: Any, like: Any) -> Any:
        if like.__dlpack_device__()[0] not in HOST_DEVICES:
            raise TypeError(f"lowp cannot allocate a {type(like).__name__} on a GPU; pass out=")
        return np.empty(shape, dtype)

    def export(self, array: Any, name: str) -> Any:
        device = int(array.__dlpack_device__()[0])
        if device not in HOST_DEVICES | GPU_DEVICES:
            raise TypeError(f"{name} is on DLPack's device type {device}, which lowp cannot reach")
        try:
            return array.__dlpack__(stream=self.export_stream, max_version=(1, 1))
        except TypeError:  # DLPack's way of finding a producer from before version 1
            return array.__dlpack__(stream=self.export_stream)

    def exported_format(self, name: str, code: int, bits: int, lanes: int) -> int:
        dtype = code, bits, lanes
        if dtype in DLPACK_FORMATS:
            return BY_NAME[DLPACK_FORMATS[dtype]].number
        if dtype not in DLPACK_CODES:
            raise unreadable(name, f"{dtype} (DLPack's code, bits and lanes)")
        return RAW_CODES

    def prepare_to_write(self, array: Any, name: str) -> None:
        if not _core.is_writable(self.export(array, name)):
            raise ValueError(f"{name} is read-only")


class ArrayApi(DLPack):
    """A library of the array API standard, whose namespace allocates."""

    def __init__(self, namespace: Any) -> None:
        # Libraries disagree on whether FP6 and FP4 are packed, so those stay as codes.
        exchanged = {*DLPACK_FORMATS.values(), "uint8", "uint16"}
        super().__init__(lambda name: getattr(namespace, name, None) if name in exchanged else None)
        self.namespace = namespace

    def allocate(self, shape: tuple[int, ...], dtype: Any, like: Any) -> Any:
        return self.namespace.empty(shape, dtype=dtype, device=like.device)


class Jax(ArrayApi):
    def prepare_to_write(self, array: Any, name: str) -> None:
        raise ValueError(f"{name} is read-only, as every JAX array is")


class CuPy(DLPack):
    export_stream = -1  # no waiting, since lowp runs on CuPy's own stream

    def __init__(self) -> None:
        self.cupy = sys.modules["cupy"]
        exchanged = {"float64", "float32", "float16", "bfloat16", "uint8", "uint16"}
        super().__init__(lambda name: numpy_dtype(name) if name in exchanged else None)

    def allocate(self, shape: tuple[int, ...], dtype: Any, like: Any) -> Any:
        with like.device:
            return self.cupy.empty(shape, dtype)

    def stream(self, array: Any) -> int:
        with array.device:
            return int(self.cupy.cuda.get_current_stream().ptr)


@cache
def shared(kind: Callable[..., Library], *arguments: Any) -> Library:
    """One object for all of a library's types, which is how arrays are known to share streams."""
    return kind(*arguments)


def is_instance(array: Any, module: str, name: str) -> bool:
    return isinstance(array, getattr(sys.modules.get(module), name, ()))


def library_of(array: Any) -> Library:
    kind = type(array).__name__
    if is_instance(array, "numpy.ma", "MaskedArray"):
        raise TypeError("a masked array would lose its mask; pass its .data or .filled()")
    if isinstance(array, np.ndarray):
        return shared(NumPy)
    if is_instance(array, "torch", "Tensor"):
        if type(array).__torch_dispatch__ is not sys.modules["torch"].Tensor.__torch_dispatch__:
            raise TypeError(f"a {kind} has no plain memory; pass the tensor inside it")
        return shared(PyTorch)
    if is_instance(array, "cupy", "ndarray"):
        return shared(CuPy)
    if is_instance(array, "jax.core", "Tracer"):
        raise TypeError("a traced JAX value has no memory; call lowp outside jit, vmap and grad")
    if not hasattr(array, "__dlpack__"):
        raise TypeError(f"expected an array of NumPy, PyTorch or DLPack, not a {kind}")
    # A NumPy scalar has a namespace, but one without the dtypes of ml_dtypes.
    if isinstance(array, np.generic) or not hasattr(array, "__array_namespace__"):
        return shared(DLPack)
    api = Jax if is_instance(array, "jax", "Array") else ArrayApi
    return shared(api, array.__array_namespace__())
