"""lowp and the CUB peer, through ctypes, on PyTorch's tensors and default stream."""

import ctypes
import itertools
from collections.abc import Callable
from ctypes import POINTER, c_bool, c_char_p, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from dataclasses import dataclass
from pathlib import Path

import torch

BACKEND_AUTO, BACKEND_CPU, BACKEND_CUDA = 1, 2, 3
ROUND_TOWARD_ZERO, ROUND_STOCHASTIC = 3, 6
FLAG_STREAM = 1

Call = Callable[[], object]


class Options(ctypes.Structure):
    """The leading fields of lowp_options."""

    _fields_ = (
        ("size", c_uint32),
        ("rounding", c_int32),
        ("overflow", c_int32),
        ("threads", c_int32),
        ("seed", c_uint64),
        ("first_index", c_uint64),
        ("backend", c_int32),
        ("cpu_target", c_int32),
        ("memory", c_int32),
        ("flags", c_uint32),
    )


class FormatInfo(ctypes.Structure):
    """The leading fields of lowp_format_info."""

    _fields_ = (("name", c_char_p), ("bits", c_int32), ("storage_bits", c_int32))


@dataclass(frozen=True)
class Format:
    code: int
    name: str
    bits: int

    def bytes_for(self, count: int) -> int:
        return (count * self.bits + 7) // 8


class Native:
    def __init__(self, build: Path) -> None:
        self.lowp = ctypes.CDLL(str(build / "src/liblowp.so"))
        self.cub = ctypes.CDLL(str(build / "bench/gpu/libcub_transform.so"))
        arrays = (c_void_p, c_int32, c_void_p, c_int32, c_size_t)
        self.cub.cub_convert.argtypes = arrays
        self.cub.cub_convert.restype = c_bool
        self.lowp.lowp_convert.argtypes = [*arrays, POINTER(Options)]
        self.lowp.lowp_convert_list.argtypes = [
            c_void_p,
            c_size_t,
            c_int32,
            c_int32,
            POINTER(Options),
        ]
        self.lowp.lowp_last_error.restype = c_char_p
        self.lowp.lowp_get_format_info.restype = POINTER(FormatInfo)
        infos = itertools.takewhile(bool, map(self.lowp.lowp_get_format_info, itertools.count(1)))
        self.formats = {
            info[0].name.decode(): Format(code, info[0].name.decode(), info[0].storage_bits)
            for code, info in enumerate(infos, 1)
        }

    def check(self, status: int) -> None:
        if status != 0:
            raise RuntimeError(self.lowp.lowp_last_error().decode())

    def start(self) -> None:
        self.check(self.lowp.lowp_gpu_init(BACKEND_CUDA, 0))

    def convert(
        self,
        src: torch.Tensor,
        source: Format,
        dst: torch.Tensor,
        target: Format,
        count: int,
        **fields: int,
    ) -> Call:
        flags = FLAG_STREAM if src.is_cuda and dst.is_cuda else 0
        options = Options(size=ctypes.sizeof(Options), flags=flags, **fields)
        arguments = (src.data_ptr(), source.code, dst.data_ptr(), target.code, count, options)
        return lambda: self.check(self.lowp.lowp_convert(*arguments))

    def convert_list(
        self, srcs: list[torch.Tensor], source: Format, dsts: list[torch.Tensor], target: Format
    ) -> Call:
        options = Options(size=ctypes.sizeof(Options), flags=FLAG_STREAM)
        items = torch.tensor(
            [(s.data_ptr(), d.data_ptr(), s.numel()) for s, d in zip(srcs, dsts, strict=True)]
        )
        return lambda: self.check(
            self.lowp.lowp_convert_list(
                items.data_ptr(), len(srcs), source.code, target.code, options
            )
        )

    def cub_convert(
        self, src: torch.Tensor, source: Format, dst: torch.Tensor, target: Format, count: int
    ) -> Call | None:
        arguments = (src.data_ptr(), source.code, dst.data_ptr(), target.code, count)
        if not self.cub.cub_convert(*arguments):
            return None
        return lambda: self.cub.cub_convert(*arguments)
