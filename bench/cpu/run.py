"""Times lowp's CPU conversions beside the limit of memory and other libraries."""

import argparse
import fnmatch
import itertools
import platform
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import chart
import numpy as np
import report
from agreement import Disagreement, find_disagreements
from arrays import Arrays
from data import KINDS, MODELS, model_weights, normal_values
from library import BenchmarkError, Format, Library, Pair
from measure import Bench
from peers import Peer, load_peers

MAIN_FORMATS = {"float32", "bfloat16", "float16"}

Item = TypeVar("Item")


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return int(text)


def size(text: str) -> int:
    unit = report.SIZE_UNITS.get(text[-1:].upper())
    return positive(text[:-1]) * unit if unit else positive(text)


def thread_count(text: str) -> int | None:
    return None if text == "all" else positive(text)


def list_of(parse: Callable[[str], Item]) -> Callable[[str], list[Item]]:
    return lambda text: [parse(item) for item in text.split(",")]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Lists are separated by commas.")
    add = parser.add_argument
    add("--build", type=Path, required=True, help="a build folder with -Dbenchmarks=true")
    add("--from", dest="sources", type=list_of(str), default="*", help="such as float32,'float8*'")
    add(
        "--to",
        dest="targets",
        type=list_of(str),
        default="*",
        help="as for --from (without either: the pairs with float32, bfloat16 or float16)",
    )
    add("--sizes", type=list_of(size), help="elements (default: 64,4K,64K,1M,64M)")
    add("--threads", type=list_of(thread_count), default="1,all", help="(default: 1,all)")
    add("--data", choices=KINDS, default="normal", help="the input that is timed")
    add("--skip", type=int, default=0, help="start this many elements past an aligned address")
    add("--cpu-target", help="such as avx2; also holds back the peers that allow it")
    add("--no-peers", action="store_true", help="time only lowp and the limit")
    add("--no-check", action="store_true", help="do not download the weights to compare bytes")
    add("--rounds", type=positive, help="turns for each contestant (default: 12)")
    add("--quick", action="store_true", help="3 rounds, no 64M, and a sample of the weights")
    add("--json", type=Path, help="write every cell to this file")
    add("--markdown", type=Path, help="write a summary to this file")
    add("--chart", type=Path, help="draw float32 to and from E4M3FN in this SVG or PNG file")
    arguments = parser.parse_args()
    default_sizes = "64,4K,64K,1M" if arguments.quick else "64,4K,64K,1M,64M"
    arguments.sizes = arguments.sizes or list_of(size)(default_sizes)
    arguments.rounds = arguments.rounds or (3 if arguments.quick else 12)
    return arguments


def matching_formats(library: Library, patterns: list[str]) -> list[Format]:
    names: list[str] = []
    for pattern in patterns:
        if not (matches := fnmatch.filter(library.formats, pattern)):
            raise BenchmarkError(f"{pattern!r} matches none of {', '.join(library.formats)}")
        names += matches
    return [library.formats[name] for name in dict.fromkeys(names)]


def select_pairs(library: Library, sources: list[str], targets: list[str]) -> list[Pair]:
    sides = (matching_formats(library, patterns) for patterns in (sources, targets))
    pairs = [Pair(*pair) for pair in itertools.product(*sides) if pair[0] != pair[1]]
    if not pairs:
        raise BenchmarkError("a pair needs two different formats")
    return pairs


def describe_run(library: Library, peers: list[Peer], arguments: argparse.Namespace) -> list[str]:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    data = MODELS.get(arguments.data, f"random data ({arguments.data})")
    notes = [
        f"lowp {library.version} ({library.cpu_target}) on "
        f"{model[1] if model else platform.machine()}, {library.all_threads} threads in all",
        f"G elements a second on {data}, best of repeats",
    ]
    for peer in peers:
        note = f"{peer.name} {peer.version}: {peer.interface}"
        if not peer.has_threads:
            note += "; it has no threads, so every row shows one"
        if arguments.cpu_target and not peer.follows_cpu_target:
            note += f"; not held to {arguments.cpu_target}"
        notes.append(note)
    if peers and not any(peer.name == "CUDA" for peer in peers):
        notes.append("CUDA's host converters are left out: the build did not find its headers")
    return notes


def check_bytes(
    library: Library, peers: list[Peer], pairs: list[Pair], model: str, quick: bool
) -> list[Disagreement]:
    weights = model_weights(model)[:: 32 if quick else 1]
    # Nearly every weight is zero in FP4, so random values follow them to reach the other codes.
    values = np.concatenate([weights, normal_values(1 << 16)])
    print(f"\nComparing the peers' bytes with lowp's on {len(weights)} weights", flush=True)
    disagreements = find_disagreements(library, peers, pairs, values)
    for disagreement in disagreements:
        print(f"! {disagreement}")
    print("All other bytes are equal." if disagreements else "All bytes are equal.")
    return disagreements


def run(arguments: argparse.Namespace) -> None:
    library = Library(arguments.build, arguments.cpu_target)
    pairs = select_pairs(library, arguments.sources, arguments.targets)
    if arguments.sources == arguments.targets == ["*"]:
        pairs = [pair for pair in pairs if MAIN_FORMATS & {side.name for side in pair}]
    with_peers = not arguments.no_peers
    peers = load_peers(library, arguments.cpu_target) if with_peers else []
    peer_names = [peer.name for peer in peers]
    notes = describe_run(library, peers, arguments)
    print(*notes, *[report.PEER_LEGEND] * with_peers, sep="\n")

    checking = with_peers and not arguments.no_check
    model = arguments.data if arguments.data in MODELS else "minilm"
    disagreements = check_bytes(library, peers, pairs, model, arguments.quick) if checking else []

    bench = Bench(
        library,
        Arrays(library, KINDS[arguments.data](max(arguments.sizes) + arguments.skip)),
        peers,
        differing={(disagreement.peer, disagreement.pair) for disagreement in disagreements},
        thread_counts=sorted({threads or library.all_threads for threads in arguments.threads}),
        rounds=arguments.rounds,
        skip=arguments.skip,
    )
    cells = []
    for pair in pairs:
        report.print_heading(str(pair), peer_names)
        for count in arguments.sizes:
            for cell in bench.measure(pair, count):
                report.print_cell(cell, peer_names)
                cells.append(cell)
    report.print_shortfalls(cells)

    if arguments.json:
        report.write_json(arguments.json, notes + list(map(str, disagreements)), cells)
    if arguments.markdown:
        report.write_markdown(arguments.markdown, notes, cells)
    if arguments.chart:
        chart.draw(arguments.chart, notes[0], cells)
    if disagreements:
        raise BenchmarkError("\n".join(["a peer's bytes are not lowp's", *map(str, disagreements)]))


if __name__ == "__main__":
    try:
        run(parse_arguments())
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
