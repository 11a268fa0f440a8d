"""The rules. Their arrays have odd lengths, and start off a cache line."""

import itertools
import re
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from arrays import Arrays, Conversion
from data import KINDS, normal_values
from findings import Findings
from library import E8M0, ONCE, Format, Library, Mode, Pair, Repeats, Rounding, Timer
from measure import limit_contestants
from race import Contestant

IN_CACHE = 60_013
LARGE = (64 << 20) + 13
SKIP = 12  # whole bytes in every format
DIRECTED = (Rounding.NEAREST_AWAY, Rounding.TOWARD_ZERO, Rounding.UP, Rounding.DOWN)
# One pair for each ratio of arithmetic to bytes.
TYPICAL = {
    ("float32", "float8_e4m3fn"),
    ("float32", "float16"),
    ("bfloat16", "float4_e2m1fn_packed"),
    ("float8_e4m3fn", "float32"),
    ("float8_e5m2", "float8_e4m3fn"),
}


def group(side: Format) -> str:
    if side.storage_bits > 8:
        return "16 bits" if side.storage_bits == 16 else side.name
    return "8 bits or fewer"


def row_of(pair: Pair) -> str:
    return " to ".join(map(group, pair))


def typical(pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if (pair.source.name, pair.target.name) in TYPICAL]


def roundings_of(pair: Pair) -> list[Rounding]:
    return [
        mode
        for mode in Rounding
        if mode and (mode, pair.target.name) != (Rounding.STOCHASTIC, E8M0)
    ]


def contestant(
    library: Library, work: Conversion, rounding: Rounding = Rounding.DEFAULT, threads: int = 1
) -> Contestant:
    return Contestant(library.convert_timer(work.job, threads, Mode(rounding)), work.count, threads)


def near_the_limit(library: Library, pairs: list[Pair]) -> Findings:
    findings = Findings("Share of the limit at 64M", least=0.7)
    arrays = Arrays(library, normal_values(SKIP + LARGE))
    for pair in pairs:
        work = arrays.conversion(pair, LARGE, SKIP)
        cases = {("Default rounding", str(pair)): contestant(library, work)}
        for mode in DIRECTED:
            cases["Other deterministic", f"{pair}, {mode.name}"] = contestant(library, work, mode)
        limits = limit_contestants(library, arrays.conversion(pair, LARGE).job, [1])
        findings.compare(row_of(pair), cases, list(limits.values()), rounds=1)
    return findings


def stochastic(library: Library, pairs: list[Pair]) -> Findings:
    findings = Findings("Stochastic over nearest-even", least=0.5)
    arrays = Arrays(library, normal_values(SKIP + LARGE))
    for pair, (column, count) in itertools.product(pairs, {"60K": IN_CACHE, "64M": LARGE}.items()):
        if Rounding.STOCHASTIC in roundings_of(pair):
            work = arrays.conversion(pair, count, SKIP)
            cases = {(column, str(pair)): contestant(library, work, Rounding.STOCHASTIC)}
            findings.compare(row_of(pair), cases, [contestant(library, work)], rounds=2)
    return findings


def refilling(work: Conversion, contents: Conversion, timer: Timer) -> Timer:
    """Every kind of data is timed at one address, as addresses alone move a speed by a fifth."""

    def run(repeats: Repeats) -> float:
        np.copyto(work.src, contents.src)
        return float(timer(repeats))

    return run


def any_data(library: Library, pairs: list[Pair]) -> Findings:
    findings = Findings("Speed over that on normal data", least=1 / 1.2)
    count = SKIP + IN_CACHE
    shared = Arrays(library, normal_values(count))
    fixed = {kind: Arrays(library, make(count)) for kind, make in KINDS.items()}
    subnormals = {
        side: Arrays(library, normal_values(count).astype(np.float64) * side.min_normal / 4)
        for side in library.formats.values()
    }
    for pair in pairs:
        work = shared.conversion(pair, IN_CACHE, SKIP)
        kinds = fixed | {
            "subnormals": subnormals[pair.source],
            "underflows": subnormals[pair.target],
        }
        for mode in {Rounding.NEAREST_EVEN, Rounding.UP, Rounding.STOCHASTIC} & {
            *roundings_of(pair)
        }:
            timer = contestant(library, work, mode).timer
            cases = {
                (kind, f"{pair}, {mode.name}"): Contestant(
                    refilling(work, arrays.conversion(pair, IN_CACHE, SKIP), timer), IN_CACHE
                )
                for kind, arrays in kinds.items()
            }
            normal = cases.pop(("normal", f"{pair}, {mode.name}"))
            findings.compare(row_of(pair), cases, [normal], rounds=2)
    return findings


def peak_kilobytes_of(call: Callable[[], object]) -> int:
    def peak() -> int:
        return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])

    Path("/proc/self/clear_refs").write_text("5")  # forgets the earlier peak
    before = peak()
    call()
    return peak() - before


def linear(library: Library, pairs: list[Pair]) -> Findings:
    """50M elements are beyond a cache of 100 MB in every typical pair."""
    findings = Findings("Speed at 500M over that at 50M", least=0.9)
    small, large = 50_000_017, 500_000_170
    arrays = Arrays(library, np.resize(normal_values(1 << 20), SKIP + large))
    for pair, threads in itertools.product(typical(pairs), sorted({1, library.all_threads})):
        short, long = (
            contestant(library, arrays.conversion(pair, count, SKIP), threads=threads)
            for count in (small, large)
        )
        findings.compare(str(pair), {(f"Threads: {threads}", str(pair)): long}, [short], rounds=2)
        print(f"{pair}, threads: {threads}: {peak_kilobytes_of(long.take_turn)} KB more memory")
    return findings


def after_a_pause(timer: Timer) -> Timer:
    """The median call that finds the workers asleep. The caller stays busy meanwhile."""

    def one_call() -> float:
        end = time.perf_counter() + 3e-4
        while time.perf_counter() < end:
            pass
        return float(timer(ONCE))

    return lambda _: float(np.median([one_call() for _ in range(15)]))


def threads_never_lose(library: Library, pairs: list[Pair]) -> Findings:
    # Calls that are alike differ by this much from one race to the next.
    findings = Findings("Automatic threads over one", least=0.95)
    # Shorter calls never ask about threads, and are too short for the clock to time singly.
    counts = [round(10 ** (step / 6)) | 1 for step in range(24, 49)]
    arrays = Arrays(library, normal_values(SKIP + counts[-1]))
    for pair, count in itertools.product(typical(pairs), counts):
        work = arrays.conversion(pair, count, SKIP)
        for column, paused in {"Back to back": False, "After a pause": True}.items():
            one, automatic = (
                contestant(library, work, threads=n) for n in (1, library.all_threads)
            )
            one.threads = automatic.threads  # so that both wait alike between turns
            if paused:
                one.timer, automatic.timer = map(after_a_pause, (one.timer, automatic.timer))
            findings.compare(str(pair), {(column, f"{pair}, {count}"): automatic}, [one], rounds=2)
    return findings


RULES = {
    "limit": near_the_limit,
    "stochastic": stochastic,
    "data": any_data,
    "linear": linear,
    "threads": threads_never_lose,
}
