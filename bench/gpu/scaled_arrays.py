"""Times the scaled formats in device memory against a copy, torchao and torch.compile."""

import ctypes
import itertools
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import torch
from device_arrays import TIE, median_seconds
from native import FLAG_STREAM, Call, Options

sys.path.append(str(Path(__file__).parents[1] / "scaled"))
from quantized import Quantized
from schemes import DIRECTIONS, SCHEMES, WIDE_FORMATS

COPY_SHARE = 0.85
EAGER_FACTOR = 2


@dataclass
class Case:
    scheme: str
    wide: str
    direction: str
    # lowp's speed over each peer's.
    factors: dict[str, float] = field(default_factory=dict)

    def __str__(self) -> str:
        arrow = "->" if self.direction == "quantize" else "<-"
        return f"{self.wide} {arrow} {self.scheme}"


def shapes_of(count: int) -> dict[str, tuple[int, int]]:
    """The peers are timed on the first."""
    side = 1 << (count.bit_length() - 1) // 2
    return {
        "square": (count // side, side),
        "4096 wide": (count // 4096, 4096),
        "tall": (count // 128, 128),
        "wide": (128, count // 128),
        "ragged": (count // 4099, 4099),
    }


class ScaledBench:
    def __init__(self, lowp: ctypes.CDLL, count: int, device: str = "cuda") -> None:
        self.started = time.monotonic()
        self.lowp = lowp
        self.shapes = shapes_of(count)
        values = torch.randn(count, device=device)
        self.values = {name: values.to(dtype) for name, dtype in WIDE_FORMATS.items()}
        self.src, self.dst = (values.new_empty(5 * count, dtype=torch.uint8) for _ in range(2))
        self.options = Options(size=ctypes.sizeof(Options), flags=FLAG_STREAM * values.is_cuda)
        self.cases = [
            Case(scheme, wide, direction)
            for wide, direction, scheme in itertools.product(WIDE_FORMATS, DIRECTIONS, SCHEMES)
        ]
        self.failures: list[str] = []

    def prepare(self, case: Case, shape: str) -> tuple[torch.Tensor, Quantized, Call]:
        rows, cols = self.shapes[shape]
        wide = self.values[case.wide][: rows * cols].view(rows, cols)
        ours = Quantized(self.lowp, case.scheme, wide)
        ours.quantize(wide, self.options)
        if case.direction == "quantize":
            return wide, ours, lambda: ours.quantize(wide, self.options)
        result = torch.empty_like(wide)
        return wide, ours, lambda: ours.dequantize(result, self.options)

    def time_beside_copy(self, case: Case, shape: str) -> dict[str, float]:
        wide, ours, call = self.prepare(case, shape)
        half = ours.bytes_moved(wide, case.direction == "quantize") // 512 * 256
        return median_seconds(
            {"lowp": call, "copy": lambda: self.dst[:half].copy_(self.src[:half])}
        )

    def beside_copy(self) -> Iterator[str]:
        """Prints the table, and yields each target missed."""
        print("\nScaled formats; percent of the speed of a copy of the bytes moved")
        print(", ".join(f"{name}: {rows} x {cols}" for name, (rows, cols) in self.shapes.items()))
        print(f"{'':30}{'square, us':>11}", *(f"{name:>9}" for name in self.shapes))
        for case in self.cases:
            seconds = {shape: self.time_beside_copy(case, shape) for shape in self.shapes}
            shares = {shape: taken["copy"] / taken["lowp"] for shape, taken in seconds.items()}
            figures = (f"{100 * share:9.1f}" for share in shares.values())
            print(f"{case!s:30}{seconds['square']['lowp'] * 1e6:11.0f}", *figures, flush=True)
            if short := [f"{s:.0%} ({shape})" for shape, s in shares.items() if s < COPY_SHARE]:
                yield f"{case}: {', '.join(short)} of the copy"

    @contextmanager
    def surviving(self, what: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.failures.append(f"{what}: not timed")
            print(f"{what} failed: {error!r:.400}", flush=True)

    def time_peer(self, case: Case, peer: str) -> None:
        import recipes

        wide, ours, call = self.prepare(case, "square")
        recipe = recipes.recipe_for(case.scheme)
        parts = recipe.quantize(wide)
        function = getattr(recipe, case.direction)
        if peer == "torch.compile":
            function = recipes.compiled(function)
        arguments = (wide,) if case.direction == "quantize" else (parts, wide.dtype)
        result = function(*arguments)
        calls = {"lowp": call, peer: lambda: function(*arguments)}
        seconds = median_seconds(calls, rounds=2 if peer == "eager" else 7)
        case.factors[peer] = seconds[peer] / seconds["lowp"]
        line = f"{case!s:30}{peer:14}{seconds[peer] * 1e6:9.0f} us{case.factors[peer]:8.2f}x"
        if case.direction == "quantize":
            line += f"{recipes.share_of_equal_bytes(ours, result):11.4%} of bytes equal"
        print(line, flush=True)

    def beside_peers(self, seconds: float) -> Iterator[str]:
        """Starts nothing new once this whole part has taken `seconds`."""
        with self.surviving("torchao"):
            import recipes  # noqa: F401
        if self.failures:
            yield from self.failures
            return
        print("\nScaled formats, square; torchao's time, and lowp's speed over its")
        for peer, wanted in (("eager", EAGER_FACTOR), ("torch.compile", TIE)):
            for done, case in enumerate(self.cases):
                if time.monotonic() - self.started > seconds:
                    yield f"{peer}: out of time, so {len(self.cases) - done} cases are not timed"
                    break
                with self.surviving(f"{case}, {peer}"):
                    self.time_peer(case, peer)
                if case.factors.get(peer, wanted) < wanted:
                    yield f"{case}: only {case.factors[peer]:.2f}x {peer}"
        yield from self.failures
