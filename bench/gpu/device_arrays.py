"""Times arrays in device memory against a copy, PyTorch and CUB."""

import itertools
import statistics
from collections.abc import Iterator

import torch
from native import ROUND_STOCHASTIC, ROUND_TOWARD_ZERO, Call, Format, Native

MAIN_FORMATS = ("float32", "bfloat16", "float16")
COPY_SHARE = 0.9
# A gap smaller than this between two kernels at the speed of memory is noise.
TIE = 0.99


def median_seconds(calls: dict[str, Call], rounds: int = 7, batch: int = 3) -> dict[str, float]:
    """Device time for one call of each. They take turns, so that drift hits all alike."""
    events = []
    for _, (name, call) in itertools.product(range(rounds), calls.items()):
        start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))  # type: ignore[no-untyped-call, unused-ignore]
        call()  # keeps the device busy while the timed calls are issued
        start.record()
        for _ in range(batch):
            call()
        end.record()
        events.append((name, start, end))
    torch.cuda.synchronize()
    return {
        name: statistics.median(s.elapsed_time(e) for n, s, e in events if n == name) / batch / 1e3
        for name in calls
    }


class DeviceBench:
    def __init__(self, native: Native, count: int) -> None:
        self.native = native
        self.count = count
        self.values = torch.randn(count, device="cuda")
        self.src, self.dst = (
            torch.empty(8 * count + 64, dtype=torch.uint8, device="cuda") for _ in range(2)
        )

    def fill(self, source: Format) -> None:
        values = self.values.abs() if source.name == "float8_e8m0fnu" else self.values
        self.native.convert(values, self.native.formats["float32"], self.src, source, self.count)()

    def copy(self, source: Format, target: Format) -> Call:
        half = (source.bytes_for(self.count) + target.bytes_for(self.count)) // 2
        return lambda: self.dst[:half].copy_(self.src[:half])

    def torch_convert(self, source: Format, target: Format) -> Call | None:
        if not all(hasattr(torch, side.name) for side in (source, target)):
            return None
        src = self.src[: source.bytes_for(self.count)].view(getattr(torch, source.name))
        dst = self.dst[: target.bytes_for(self.count)].view(getattr(torch, target.name))
        return lambda: dst.copy_(src)

    def time_pair(self, source: Format, target: Format) -> dict[str, float]:
        arrays = (self.src, source, self.dst, target, self.count)
        calls = {
            "lowp": self.native.convert(*arrays),
            "copy": self.copy(source, target),
            "PyTorch": self.torch_convert(source, target),
            "CUB": self.native.cub_convert(*arrays),
        }
        return median_seconds({name: call for name, call in calls.items() if call})

    def pairs(self) -> Iterator[str]:
        """Prints the table, and yields each target missed."""
        print(
            f"\nDevice arrays, {self.count} elements, default rounding; percent of a copy's speed"
        )
        print(f"{'':45}{'G/s':>7}{'copy GB/s':>10}{'lowp':>7}{'PyTorch':>8}{'CUB':>7}")
        for source in self.native.formats.values():
            self.fill(source)
            for target in self.native.formats.values():
                if source == target or not {source.name, target.name} & set(MAIN_FORMATS):
                    continue
                seconds = self.time_pair(source, target)
                share = {name: seconds["copy"] / taken for name, taken in seconds.items()}
                pair = f"{source.name} -> {target.name}"
                moved = source.bytes_for(self.count) + target.bytes_for(self.count)
                print(
                    f"{pair:45}{self.count / seconds['lowp'] / 1e9:7.0f}",
                    f"{moved / seconds['copy'] / 1e9:9.0f}",
                    *(
                        f"{100 * share[n]:6.1f}" if n in share else "     -"
                        for n in ("lowp", "PyTorch", "CUB")
                    ),
                    flush=True,
                )
                yield from (f"{pair}: {miss}" for miss in misses(share))

    def other_work(self) -> None:
        print("\nOther work on device arrays; percent of a copy's speed")
        cases: list[tuple[str, str, str, dict[str, int]]] = [
            ("stochastic", "float32", "bfloat16", {"rounding": ROUND_STOCHASTIC}),
            ("stochastic", "float32", "float8_e4m3fn", {"rounding": ROUND_STOCHASTIC}),
            ("stochastic", "bfloat16", "float4_e2m1fn_packed", {"rounding": ROUND_STOCHASTIC}),
            ("toward zero", "float32", "bfloat16", {"rounding": ROUND_TOWARD_ZERO}),
            ("toward zero", "bfloat16", "float8_e4m3fn", {"rounding": ROUND_TOWARD_ZERO}),
            ("no saturation", "bfloat16", "float8_e5m2", {"overflow": 2}),
            ("default", "float64", "float8_e4m3fn", {}),
            ("default", "float8_e4m3fn", "float8_e5m2", {}),
            ("default", "float8_e4m3fn", "float4_e2m1fn_packed", {}),
            ("unaligned src", "float32", "float8_e4m3fn", {}),
            ("unaligned src", "bfloat16", "float8_e4m3fn", {}),
            ("unaligned dst", "float8_e4m3fn", "bfloat16", {}),
        ]
        for label, source_name, target_name, fields in cases:
            source, target = self.native.formats[source_name], self.native.formats[target_name]
            self.fill(source)
            src = self.src[source.bytes_for(1) :] if label == "unaligned src" else self.src
            dst = self.dst[target.bytes_for(1) :] if label == "unaligned dst" else self.dst
            call = self.native.convert(src, source, dst, target, self.count, **fields)
            seconds = median_seconds({"lowp": call, "copy": self.copy(source, target)})
            print(
                f"{source_name + ' -> ' + target_name:45}{label:14}",
                f"{100 * seconds['copy'] / seconds['lowp']:6.1f}",
            )

    def small_tensors(self, tensors: int = 1000) -> None:
        print(f"\n{tensors} device tensors, float32 -> float8_e4m3fn; microseconds for all")
        source, target = self.native.formats["float32"], self.native.formats["float8_e4m3fn"]
        for length in (64, 4096, 65536):
            srcs = list(self.values[: tensors * length].split(length))
            dsts = list(self.dst[: tensors * length].view(torch.float8_e4m3fn).split(length))
            seconds = median_seconds(self.ways_to_convert_all(srcs, source, dsts, target), rounds=3)
            print(
                f"{length:6} elements each:", *(f" {n} {s * 1e6:.0f}" for n, s in seconds.items())
            )

    def ways_to_convert_all(
        self, srcs: list[torch.Tensor], source: Format, dsts: list[torch.Tensor], target: Format
    ) -> dict[str, Call]:
        pairs = list(zip(srcs, dsts, strict=True))
        singles = [self.native.convert(s, source, d, target, s.numel()) for s, d in pairs]
        return {
            "lowp list": self.native.convert_list(srcs, source, dsts, target),
            "lowp each": lambda: [call() for call in singles],
            "PyTorch foreach": lambda: torch._foreach_copy_(dsts, srcs),
            "PyTorch each": lambda: [d.copy_(s) for s, d in pairs],
        }


def misses(share: dict[str, float]) -> Iterator[str]:
    lowp = share["lowp"]
    if lowp < COPY_SHARE:
        yield f"{lowp:.1%} of the copy"
    for peer in ("PyTorch", "CUB"):
        if lowp < TIE * share.get(peer, 0):
            yield f"{lowp / share[peer]:.1%} of {peer}"
    if share.get("CUB", 1) < COPY_SHARE / 2 and lowp < 2 * share["CUB"]:
        yield f"only {lowp / share['CUB']:.2f}x CUB"
