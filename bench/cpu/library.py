"""lowp and the C++ timing loops, through ctypes."""

import ctypes
import itertools
import os
from collections.abc import Callable
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_int32, c_size_t, c_void_p
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

E8M0 = "float8_e8m0fnu"


class Rounding(IntEnum):
    DEFAULT = 0
    NEAREST_EVEN = 1
    NEAREST_AWAY = 2
    TOWARD_ZERO = 3
    UP = 4
    DOWN = 5
    STOCHASTIC = 6


class Overflow(IntEnum):
    DEFAULT = 0
    SATURATE = 1
    NONFINITE = 2


class Mode(NamedTuple):
    rounding: Rounding = Rounding.DEFAULT
    overflow: Overflow = Overflow.DEFAULT


@dataclass(frozen=True)
class Format:
    code: int
    name: str
    storage_bits: int
    min_normal: float

    def bytes_for(self, count: int) -> int:
        return (count * self.storage_bits + 7) // 8


class Pair(NamedTuple):
    source: Format
    target: Format

    def __str__(self) -> str:
        return f"{self.source.name} -> {self.target.name}"


class Job(ctypes.Structure):
    _fields_ = (
        ("src", c_void_p),
        ("dst", c_void_p),
        ("count", c_size_t),
        ("source", c_int32),
        ("target", c_int32),
    )


class Repeats(ctypes.Structure):
    _fields_ = (("calls", c_size_t), ("batches", c_size_t))


class FormatInfo(ctypes.Structure):
    """The leading fields of lowp_format_info."""

    _fields_ = (
        ("name", c_char_p),
        *((name, c_int32) for name in ("bits", "storage_bits", "exponent", "mantissa", "bias")),
        ("has", c_bool * 4),
        ("max", c_double),
        ("min_normal", c_double),
    )


# Runs a conversion and returns the seconds that one call took in the fastest batch.
Timer = Callable[[Repeats], float]
ONCE = Repeats(1, 1)

# The arguments of each timing loop, before its Repeats.
TIMING_LOOPS: dict[str, list[type]] = {
    "time_lowp_convert": [Job, c_int32, c_int32, c_int32],
    "time_lowp_typed": [Job],
    "time_lowp_cpp": [Job],
    "time_limit": [Job, c_int32, c_bool, c_bool],
    "time_numkong": [c_void_p, Job, c_int, c_int],
    "time_torch": [c_void_p, c_void_p, c_void_p],
    "time_cuda": [Job],
}


class BenchmarkError(Exception):
    """Ends the run with its message."""


class Library:
    def __init__(self, build: Path, cpu_target: str | None) -> None:
        os.environ["LOWP_BACKEND"] = "cpu"
        if cpu_target:
            os.environ["LOWP_CPU_TARGET"] = cpu_target
        suffix = "_avx2" if cpu_target == "avx2" else ""
        path = build.resolve() / f"bench/cpu/liblowp_timing{suffix}.so"
        if not path.exists():
            raise BenchmarkError(f"{path} is missing: build with -Dbenchmarks=true")
        # lowp's own symbols resolve through this handle too.
        self.native = ctypes.CDLL(str(path))
        self.native.lowp_get_format_info.restype = POINTER(FormatInfo)
        for name in ("lowp_last_error", "lowp_version", "lowp_cpu_target_name"):
            getattr(self.native, name).restype = c_char_p

        target, threads = c_int32(), c_int32()
        if self.native.lowp_get_cpu_defaults(ctypes.byref(target), ctypes.byref(threads)):
            raise BenchmarkError(self.native.lowp_last_error().decode())
        self.version: str = self.native.lowp_version().decode()
        self.cpu_target: str = self.native.lowp_cpu_target_name(target).decode()
        self.all_threads = threads.value

        infos = itertools.takewhile(bool, map(self.native.lowp_get_format_info, itertools.count(1)))
        self.formats = {
            info.name.decode(): Format(code, info.name.decode(), info.storage_bits, info.min_normal)
            for code, info in enumerate((pointer[0] for pointer in infos), start=1)
        }

    def unpacked(self, pair: Pair) -> Pair:
        return Pair(*(self.formats[side.name.removesuffix("_packed")] for side in pair))

    def timer(self, loop_name: str, *arguments: object) -> Timer:
        loop = getattr(self.native, loop_name)
        loop.argtypes = [*TIMING_LOOPS[loop_name], Repeats]
        loop.restype = c_double

        def run(repeats: Repeats) -> float:
            seconds: float = loop(*arguments, repeats)
            if seconds < 0:
                raise BenchmarkError(f"{loop_name} failed {self.native.lowp_last_error().decode()}")
            return seconds

        return run

    def convert_timer(self, job: Job, threads: int, mode: Mode) -> Timer:
        automatic = threads == self.all_threads > 1
        return self.timer("time_lowp_convert", job, 0 if automatic else threads, *mode)

    def convert(self, job: Job, mode: Mode) -> None:
        self.convert_timer(job, self.all_threads, mode)(ONCE)
