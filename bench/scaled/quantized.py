"""lowp's scaled functions on PyTorch's tensors, through ctypes."""

import ctypes
from ctypes import byref, c_char_p, c_double, c_int32, c_size_t, c_uint32, c_uint64, c_void_p

import torch

MX_RULES = ("floor", "rceil", "ceil", "even")
SWIZZLED = "_swizzled"
SUPPLY_SCALES, SUPPLY_TENSOR_SCALE = 1, 2


class Scheme(ctypes.Structure):
    _fields_ = (
        ("size", c_uint32),
        ("element", c_int32),
        ("scale", c_int32),
        ("rule", c_int32),
        ("block_rows", c_uint64),
        ("block_cols", c_uint64),
        ("layout", c_int32),
        ("flags", c_uint32),
        ("element_max", c_double),
    )


class View(ctypes.Structure):
    """lowp_quantized."""

    _fields_ = (
        ("rows", c_size_t),
        ("cols", c_size_t),
        ("data", c_void_p),
        ("row_bytes", c_size_t),
        ("scales", c_void_p),
        ("tensor_scale", c_void_p),
    )


class Sizes(ctypes.Structure):
    _fields_ = tuple(
        (name, c_size_t)
        for name in ("row_bytes", "data_bytes", "scale_rows", "scale_cols", "scale_bytes")
    )


class Quantized:
    """A scheme, and arrays for one matrix in it. `name` may end in _swizzled.

    `fields` replace the named scheme's. `storage`, if given, is bytes to hold the elements.
    """

    def __init__(
        self,
        lowp: ctypes.CDLL,
        name: str,
        wide: torch.Tensor,
        storage: torch.Tensor | None = None,
        **fields: int,
    ) -> None:
        self._lowp = lowp
        lowp.lowp_last_error.restype = c_char_p
        self.name = name
        self.scheme = Scheme(size=ctypes.sizeof(Scheme))
        self._call(
            "lowp_scheme_from_name", name.removesuffix(SWIZZLED).encode(), byref(self.scheme)
        )
        for field, value in {"layout": name.endswith(SWIZZLED), **fields}.items():
            setattr(self.scheme, field, value)

        rows, cols = wide.shape
        self.sizes = Sizes()
        self._call(
            "lowp_get_quantized_sizes",
            byref(self.scheme),
            c_size_t(rows),
            c_size_t(cols),
            byref(self.sizes),
        )
        if storage is None:
            storage = wide.new_empty(self.sizes.data_bytes, dtype=torch.uint8)
        self.data = storage[: self.sizes.data_bytes].view(rows, self.sizes.row_bytes)
        self.scales = wide.new_empty(self.sizes.scale_bytes, dtype=torch.uint8)
        self.tensor_scale = wide.new_ones((), dtype=torch.float32)
        tensor_scale = self.tensor_scale.data_ptr() if name.startswith("nvfp4") else None
        self.view = View(rows, cols, self.data.data_ptr(), 0, self.scales.data_ptr(), tensor_scale)

    def format_of(self, dtype: torch.dtype) -> int:
        found = c_int32()
        self._call(
            "lowp_format_from_name", str(dtype).removeprefix("torch.").encode(), byref(found)
        )
        return found.value

    def quantize(self, wide: torch.Tensor, options: ctypes.Structure | None = None) -> None:
        matrix, quantized = self._arguments(wide)
        self._call("lowp_quantize", *matrix, *quantized, byref(options) if options else None)

    def dequantize(self, wide: torch.Tensor, options: ctypes.Structure | None = None) -> None:
        matrix, quantized = self._arguments(wide)
        self._call("lowp_dequantize", *quantized, *matrix, byref(options) if options else None)

    def bytes_moved(self, wide: torch.Tensor, quantizing: bool) -> int:
        """The input counts twice where a scale needs the whole tensor's maximum."""
        twice = quantizing and (self.name.startswith("nvfp4") or self.name.endswith("_tensor"))
        return int(wide.nbytes * (2 if twice else 1) + self.data.nbytes + self.scales.nbytes)

    def _arguments(self, wide: torch.Tensor) -> tuple[list[object], list[object]]:
        matrix = [c_void_p(wide.data_ptr()), self.format_of(wide.dtype), c_size_t(wide.stride(0))]
        return matrix, [byref(self.view), byref(self.scheme)]

    def _call(self, function: str, *arguments: object) -> None:
        if getattr(self._lowp, function)(*arguments) != 0:
            raise RuntimeError(self._lowp.lowp_last_error().decode())
