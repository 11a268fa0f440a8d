"""Races lowp, the limit and torchao on one scheme, wide format and direction."""

import ctypes
import functools
import math
from collections.abc import Callable
from ctypes import byref, c_bool, c_double, c_void_p
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch
from arrays import new_buffer
from cells import Cell, PeerSpeed
from data import KINDS
from library import BenchmarkError, Job, Library, Repeats, Timer
from measure import LARGE_COUNT, LEAST_COUNT_FOR_THREADS, fastest, limit_contestants
from peers import python_timer
from quantized import Quantized
from race import Contestant, race
from schemes import WIDE_FORMATS

PEERS = ("eager", "compiled")
FACTOR = 4

Shape = tuple[int, int]
Entries = dict[tuple[str, int], Contestant]


def on_threads(threads: int, call: Callable[[], object]) -> Timer:
    timer = python_timer(call)

    def run(repeats: Repeats) -> float:
        if torch.get_num_threads() != threads:
            torch.set_num_threads(threads)
        seconds: float = timer(repeats)
        return seconds

    return run


class ScaledBench:
    def __init__(
        self,
        library: Library,
        build: Path,
        shapes: list[Shape],
        compiled_shapes: list[Shape],
        thread_counts: list[int],
        peers: list[str],
        rounds: int,
        data: str,
    ) -> None:
        path = build.resolve() / "bench/scaled/liblowp_scaled_timing.so"
        if not path.exists():
            raise BenchmarkError(f"{path} is missing: build with -Dbenchmarks=true")
        self.loop = ctypes.CDLL(str(path)).time_lowp_scaled
        self.loop.restype = c_double
        self.library = library
        self.shapes = shapes
        self.compiled_shapes = compiled_shapes
        self.stand_in = compiled_shapes[-1]
        self.thread_counts = thread_counts
        self.peers = peers
        self.rounds = rounds
        count = max(map(math.prod, shapes + compiled_shapes))
        self.values = torch.from_numpy(KINDS[data](count))
        self.wide_bytes, self.data_bytes = (torch.from_numpy(new_buffer(n * count)) for n in (4, 1))

    def notes(self) -> list[str]:
        notes = ["The limit counts the scales, and a tensor-wide maximum as a second read"]
        if self.peers:
            notes += [
                f"torchao {version('torchao')} on PyTorch {torch.__version__}, which allocates its "
                "results, and gets ragged matrices already padded",
                "~ timed on {}x{}, as it was not compiled for this shape".format(*self.stand_in),
                "u timed on the unpacked format; ! some of its bytes differ (see docs/scaling.md)",
            ]
        return notes

    def measure(self, scheme: str, wide: str, direction: str) -> list[Cell]:
        functions = self._peer_functions(scheme, direction)
        race_on = functools.partial(self._race, scheme, wide, direction == "quantize", functions)
        cells = []
        for shape in self.shapes:
            measured = race_on(shape, shape if shape in self.compiled_shapes else self.stand_in)
            # The stand-in stays in cache, so it flatters the peer. A miss is worth a compilation.
            if any(
                c.verdict != "ok" and any(p.on_prefix for p in c.peers.values()) for c in measured
            ):
                measured = race_on(shape, shape)
            cells += measured
        return cells

    def _values(self, shape: Shape) -> torch.Tensor:
        return self.values[: math.prod(shape)].view(shape)

    def _peer_functions(self, scheme: str, direction: str) -> dict[str, Callable[..., object]]:
        if not self.peers:
            return {}
        import recipes
        import torch._inductor.config

        # One piece of compiled code then serves every thread count.
        torch._inductor.config.cpp.dynamic_threads = True
        torch._dynamo.config.recompile_limit = 64
        eager = getattr(recipes.recipe_for(scheme), direction)
        functions = {"eager": eager, "compiled": recipes.compiled(eager)}
        return {peer: functions[peer] for peer in self.peers}

    def _race(
        self,
        scheme: str,
        wide_name: str,
        quantizing: bool,
        functions: dict[str, Callable[..., object]],
        shape: Shape,
        compiled_shape: Shape,
    ) -> list[Cell]:
        count = math.prod(shape)
        wide = self.wide_bytes.view(WIDE_FORMATS[wide_name])[:count].view(shape)
        wide.copy_(self._values(shape))
        try:
            quantized = Quantized(self.library.native, scheme, wide, self.data_bytes)
        except RuntimeError as error:
            raise BenchmarkError(error) from error
        quantized.quantize(wide)

        useful_threads = (
            sorted({1, *self.thread_counts}) if count >= LEAST_COUNT_FOR_THREADS else [1]
        )
        ours = {
            threads: Contestant(
                self._lowp_timer(quantized, wide, quantizing, threads), count, threads
            )
            for threads in self.thread_counts
        }
        limits = self._limits(quantized, wide, quantizing, useful_threads)
        peers, differing = self._peers(
            functions, compiled_shape, quantized, wide, quantizing, useful_threads
        )
        rounds = self.rounds if count < LARGE_COUNT else max(1, self.rounds // 3)
        race([*ours.values(), *limits.values(), *peers.values()], rounds)

        cells = []
        for threads, contestant in ours.items():
            method, limit = max(fastest(limits, threads).items(), key=lambda entry: entry[1].speed)
            speeds = {
                peer: PeerSpeed(
                    best.speed,
                    on_prefix=peer == "compiled" and shape != compiled_shape,
                    unpacked=scheme.startswith("mxfp6"),
                    differs=peer in differing,
                )
                for peer, best in fastest(peers, threads).items()
            }
            source, target = (wide_name, scheme) if quantizing else (scheme, wide_name)
            label = "{}x{}".format(*shape)
            figures = (contestant.speed, limit.speed, method, FACTOR, speeds)
            cells.append(Cell(source, target, count, threads, label, *figures))
        return cells

    def _lowp_timer(
        self, ours: Quantized, wide: torch.Tensor, quantizing: bool, threads: int
    ) -> Timer:
        arguments = (
            c_bool(quantizing),
            c_void_p(wide.data_ptr()),
            ours.format_of(wide.dtype),
            byref(ours.view),
            byref(ours.scheme),
            0 if threads == self.library.all_threads > 1 else threads,
        )

        def run(repeats: Repeats) -> float:
            seconds: float = self.loop(*arguments, repeats)
            if seconds < 0:
                raise BenchmarkError(self.library.native.lowp_last_error().decode())
            return seconds

        return run

    def _limits(
        self, ours: Quantized, wide: torch.Tensor, quantizing: bool, thread_counts: list[int]
    ) -> Entries:
        """The limit of a plain conversion, slowed in proportion to the further bytes moved."""
        sides = [(wide, ours.format_of(wide.dtype)), (ours.data, ours.scheme.element)]
        (src, source), (dst, target) = sides if quantizing else sides[::-1]
        job = Job(src.data_ptr(), dst.data_ptr(), wide.numel(), source, target)
        slowing = ours.bytes_moved(wide, quantizing) / (src.nbytes + dst.nbytes)
        entries: Entries = limit_contestants(self.library, job, thread_counts)
        for entry in entries.values():
            entry.count = round(job.count / slowing)
        return entries

    def _peers(
        self,
        functions: dict[str, Callable[..., Any]],
        compiled_shape: Shape,
        ours: Quantized,
        wide: torch.Tensor,
        quantizing: bool,
        thread_counts: list[int],
    ) -> tuple[Entries, set[str]]:
        """Also the peers whose result is not lowp's."""
        if not functions:
            return {}, set()
        import recipes

        recipe = recipes.recipe_for(ours.name)
        if not quantizing:
            ours.dequantize(wide)
        entries, differing = {}, set()
        for peer, function in functions.items():
            own_shape = peer == "eager" or wide.shape == compiled_shape
            matrix = wide if own_shape else self._values(compiled_shape).to(wide.dtype)
            # A tensor of its own, since torch.compile would also guard on a view's base.
            padded = recipe.padded(matrix).clone()
            arguments = (padded,) if quantizing else (recipe.quantize(padded), wide.dtype)
            for threads in thread_counts:
                torch.set_num_threads(threads)
                result = function(*arguments)  # compiles it, if need be
                timer = on_threads(threads, functools.partial(function, *arguments))
                entries[peer, threads] = Contestant(timer, matrix.numel(), threads)
            if own_shape and not (
                recipes.share_of_equal_bytes(ours, result) == 1
                if quantizing
                else torch.equal(wide, result[: len(wide), : wide.shape[1]])
            ):
                differing.add(peer)
        return entries, differing
