"""Times lowp's scaled formats on the CPU beside the limit of memory, torchao and torch.compile."""

import argparse
import fnmatch
import itertools
import os
import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

# Long enough for PyTorch's workers to stay awake between calls, and no longer.
os.environ["GOMP_SPINCOUNT"] = "20000"
sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "cpu")]
import report
from cpu.run import describe_run, list_of, positive, thread_count
from data import KINDS
from library import BenchmarkError, Library
from matrices import PEERS, ScaledBench
from schemes import DIRECTIONS, SCHEMES, WIDE_FORMATS

SHAPES = "1x4096,64x4096,1024x1024,1000x4099,32768x128,128x32768,8192x8192"


def shape(text: str) -> tuple[int, int]:
    if not (match := re.fullmatch(r"(\d+)x(\d+)", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not ROWSxCOLS")
    return positive(match[1]), positive(match[2])


def some_of(names: Iterable[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        matches = {pattern: fnmatch.filter(names, pattern) for pattern in text.split(",")}
        for pattern, found in matches.items():
            if not found:
                raise argparse.ArgumentTypeError(f"{pattern!r} matches none of {', '.join(names)}")
        return list(dict.fromkeys(itertools.chain(*matches.values())))

    return parse


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Lists are separated by commas.")
    add = parser.add_argument
    add("--build", type=Path, required=True, help="a build folder with -Dbenchmarks=true")
    add(
        "--schemes",
        type=list_of(str),
        default=",".join(SCHEMES),
        help="any of lowp's names, with _swizzled for that layout (default: %(default)s)",
    )
    add("--wide", type=some_of(WIDE_FORMATS), default="*", help=", ".join(WIDE_FORMATS))
    add("--directions", type=some_of(DIRECTIONS), default="*", help=", ".join(DIRECTIONS))
    add("--shapes", type=list_of(shape), default=SHAPES, help="(default: %(default)s)")
    add(
        "--compiled-shapes",
        type=list_of(shape),
        default="1x4096,1024x1024",
        help="always compiled for; the last stands in for the rest (default: %(default)s)",
    )
    add("--threads", type=list_of(thread_count), default="1,all", help="(default: 1,all)")
    add("--cpu-target", help="such as avx2; for lowp only")
    add("--peers", type=some_of(PEERS), default="*", help=", ".join(PEERS))
    add("--no-peers", dest="peers", action="store_const", const=[], help="only lowp and the limit")
    add("--rounds", type=positive, default=9, help="turns for each contestant (default: 9)")
    add("--json", type=Path, help="write every cell to this file")
    add("--data", choices=KINDS, default="normal", help="the input that is timed")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    library = Library(arguments.build, arguments.cpu_target)
    bench = ScaledBench(
        library,
        arguments.build,
        arguments.shapes,
        arguments.compiled_shapes,
        sorted({threads or library.all_threads for threads in arguments.threads}),
        arguments.peers,
        arguments.rounds,
        arguments.data,
    )
    notes = describe_run(library, [], arguments) + bench.notes()
    print(*notes, sep="\n")
    cells = []
    for case in itertools.product(arguments.schemes, arguments.wide, arguments.directions):
        measured = bench.measure(*case)
        report.print_heading(f"{measured[0].source} -> {measured[0].target}", arguments.peers)
        for cell in measured:
            report.print_cell(cell, arguments.peers)
        cells += measured
    report.print_shortfalls(cells)
    if arguments.json:
        report.write_json(arguments.json, notes, cells)


if __name__ == "__main__":
    try:
        run(parse_arguments())
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
