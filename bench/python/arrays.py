"""Times lowp's Python calls beside ml_dtypes and PyTorch, with each result newly allocated."""

import argparse
import math
import timeit
from collections.abc import Callable
from typing import Any

import lowp
import ml_dtypes
import numpy as np
import torch

E4M3 = "float8_e4m3fn"
# Source, target, and the factor to reach over the peer.
PAIRS = [
    ("float32", E4M3, 4),
    ("float32", "float8_e5m2", 4),
    ("float32", "float4_e2m1fn", 4),
    ("bfloat16", E4M3, 3),
    (E4M3, "float32", 3),
    (E4M3, "bfloat16", 3),
    ("float32", "bfloat16", 2),
    ("float32", "float16", 2),
    ("bfloat16", "float32", 2),
    ("float16", "float32", 2),
]
BATCH_SECONDS = 1e-3


def best_seconds(statements: list[str], names: dict[str, Any], rounds: int) -> list[float]:
    """In turns, so that noise falls on all alike."""
    timers = [timeit.Timer(statement, globals={**globals(), **names}) for statement in statements]
    best = [timer.timeit(1) for timer in timers]
    for _ in range(rounds):
        for index, timer in enumerate(timers):
            calls = math.ceil(BATCH_SECONDS / best[index])
            best[index] = min(best[index], timer.timeit(calls) / calls)
    return best


def numpy_dtype(name: str) -> Any:
    return np.dtype(getattr(ml_dtypes, name, name))


def print_overheads(rounds: int) -> None:
    print("| Microseconds for 64 elements | NumPy | PyTorch |\n|---|---|---|")
    statements = [
        f'lowp.convert(x, "{E4M3}")',
        f'lowp.convert(x, "{E4M3}", out=out)',
        'lowp.quantize(x, "mxfp4")',
        'lowp.quantize(x, "nvfp4")',
        "lowp.dequantize(q)",
    ]
    columns = []
    for x in (np.ones(64, np.float32), torch.ones(64)):
        names = {"x": x, "out": lowp.convert(x, E4M3), "q": lowp.quantize(x, "mxfp4")}
        columns.append(best_seconds(statements, names, 10 * rounds))
    for statement, *seconds in zip(statements, *columns, strict=True):
        print(f"| `{statement}` |", *(f"{1e6 * time:.2f} |" for time in seconds))


def print_speeds(
    title: str,
    wrap: Callable[[Any], Any],
    dtype_named: Callable[[str], Any],
    cast: str,
    arguments: argparse.Namespace,
) -> None:
    counts = [1 << power for power in arguments.log2_counts]
    print(f"\n| G elements/s: lowp, {title}, factor | Target |", *(f"{n} |" for n in counts))
    print("|---" * (2 + len(counts)) + "|")
    values = wrap(np.resize(np.random.default_rng(0).standard_normal(1 << 20, "f"), max(counts)))
    for source, target, factor in PAIRS:
        if dtype_named(target) is None:
            continue
        cells = []
        for count in counts:
            names = {"x": lowp.convert(values[:count], source), "to": dtype_named(target)}
            ours = f"lowp.convert(x, to, threads={arguments.threads})"
            rounds = arguments.rounds if count < 1 << 24 else max(2, arguments.rounds // 8)
            mine, peer = best_seconds([ours, cast], names, rounds)
            verdict = "" if peer / mine >= factor else " (miss)"
            cells.append(f"{count / mine / 1e9:.1f}, {count / peer / 1e9:.2f}, ")
            cells[-1] += f"{peer / mine:.1f}x{verdict} |"
        print(f"| {source} to {target} | {factor}x |", *cells, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=1, help="for both lowp and PyTorch")
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--log2-counts", type=int, nargs="+", default=[16, 20, 26])
    arguments = parser.parse_args()
    torch.set_num_threads(arguments.threads)
    print_overheads(arguments.rounds)
    if arguments.threads == 1:
        print_speeds("ml_dtypes", np.asarray, numpy_dtype, "x.astype(to)", arguments)
    print_speeds(
        "PyTorch", torch.from_numpy, lambda name: getattr(torch, name, None), "x.to(to)", arguments
    )


if __name__ == "__main__":
    main()
