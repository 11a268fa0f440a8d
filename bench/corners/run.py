"""Looks for slow corners of the CPU conversions, and prints a table for each rule."""

import argparse
import sys
from pathlib import Path

sys.path += [str(Path(__file__).parents[1]), str(Path(__file__).parents[1] / "cpu")]
from cpu.run import describe_run, list_of, select_pairs
from library import BenchmarkError, Library
from rules import RULES


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, required=True, help="a build folder with -Dbenchmarks=true")
    add("--rules", nargs="+", choices=RULES, default=list(RULES), help="(default: all)")
    add("--from", dest="sources", type=list_of(str), default="*", help="such as 'float8*'")
    add("--to", dest="targets", type=list_of(str), default="*", help="as for --from")
    add("--cpu-target", help="such as avx2")
    parser.set_defaults(data="normal")
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    library = Library(arguments.build, arguments.cpu_target)
    pairs = select_pairs(library, arguments.sources, arguments.targets)
    print(describe_run(library, [], arguments)[0])
    for name in arguments.rules:
        print(f"\n{RULES[name](library, pairs).report()}", flush=True)


if __name__ == "__main__":
    try:
        run(parse_arguments())
    except BenchmarkError as error:
        sys.exit(f"error: {error}")
