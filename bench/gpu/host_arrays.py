"""Times host arrays against the bus, and the automatic choice against both sides."""

import statistics
import time
from collections.abc import Iterator

import torch
from native import BACKEND_AUTO, BACKEND_CPU, BACKEND_CUDA, Call, Native

BUS_SHARE = 0.85
CHOICE_SLACK = 1.1
SIDES = {"cpu": BACKEND_CPU, "gpu": BACKEND_CUDA, "auto": BACKEND_AUTO}


def median_seconds(calls: dict[str, Call], rounds: int = 3, batch: int = 3) -> dict[str, float]:
    """Wall time for one call of each. They take turns, each starting with an untimed call."""
    taken: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(rounds):
        for name, call in calls.items():
            call()
            for _ in range(batch):
                start = time.perf_counter()
                call()
                taken[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in taken.items()}


class HostBench:
    def __init__(self, native: Native, count: int) -> None:
        self.native = native
        self.count = count
        self.wide, self.narrow = native.formats["float32"], native.formats["float8_e4m3fn"]
        values = torch.randn(count, device="cuda")
        on_device = (values, values.to(torch.float8_e4m3fn).view(torch.uint8))
        self.arrays = {
            "device": on_device,
            "pageable": tuple(array.cpu() for array in on_device),
            "pinned": tuple(array.cpu().pin_memory() for array in on_device),
        }

    def call(
        self, encode: bool, wide_memory: str, narrow_memory: str, count: int, **fields: int
    ) -> Call:
        wide = (self.arrays[wide_memory][0], self.wide)
        narrow = (self.arrays[narrow_memory][1], self.narrow)
        src, dst = (wide, narrow) if encode else (narrow, wide)
        return self.native.convert(src[0], src[1], dst[0], dst[1], count, **fields)

    def bus(self, upload: bool) -> Call:
        host, device = self.arrays["pinned"][0], self.arrays["device"][0]
        return lambda: device.copy_(host) if upload else host.copy_(device)

    def transfers(self) -> Iterator[str]:
        """Prints the table, and yields each target missed."""
        print(
            f"\nHost float32 and float8_e4m3fn, {self.count} elements; G/s, and the GPU's share of"
        )
        print("the bus, which is a pinned copy of the float32 array in the same direction")
        for encode in (True, False):
            for memory in (
                ("pinned", "pinned"),
                ("pageable", "pageable"),
                ("pinned", "device"),
                ("pageable", "device"),
            ):
                calls = {
                    side: self.call(encode, *memory, self.count, backend=SIDES[side])
                    for side in ("gpu", "auto")
                }
                seconds = median_seconds({**calls, "bus": self.bus(encode)}, rounds=2)
                share = seconds["bus"] / seconds["gpu"]
                label = f"{memory[0]} float32 {'->' if encode else '<-'} {memory[1]} FP8"
                rates = (
                    f" {name} {self.count / taken / 1e9:5.1f}" for name, taken in seconds.items()
                )
                print(f"{label:36}", *rates, f" {share:.0%}", flush=True)
                if memory[0] == "pinned" and share < BUS_SHARE:
                    yield f"{label}: {share:.0%} of the bus"

    def crossover(self) -> Iterator[str]:
        """Prints the table, and yields each target missed."""
        print(
            "\nHost float32 -> float8_e4m3fn; microseconds on the CPU, on the GPU and automatically"
        )
        for memory, threads in (("pinned", 1), ("pinned", 0), ("pageable", 1), ("pageable", 0)):
            for count in (self.count >> shift for shift in range(16, -1, -2)):
                calls = {
                    side: self.call(True, memory, memory, count, backend=backend, threads=threads)
                    for side, backend in SIDES.items()
                }
                for _ in range(4):  # the calls from which the choice is learnt
                    calls["auto"]()
                seconds = median_seconds(calls, batch=3 if count > 1 << 24 else 15)
                ratio = seconds["auto"] / min(seconds["cpu"], seconds["gpu"])
                label = f"{memory}, {threads or 'all'} threads, {count}"
                print(
                    f"{label:34}",
                    *(f"{taken * 1e6:9.1f}" for taken in seconds.values()),
                    f"{ratio:6.2f}",
                    flush=True,
                )
                if ratio > CHOICE_SLACK:
                    yield f"{label}: the automatic choice took {ratio:.2f}x the faster side"
