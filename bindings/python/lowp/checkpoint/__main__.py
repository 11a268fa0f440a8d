"""Quantise the Linear layers of a safetensors checkpoint into a compressed-tensors one."""

import argparse
import re
import signal
import sys
import time

from lowp.checkpoint import SCHEMES, CheckpointError, LayerReport, plan_checkpoint, write_checkpoint


def pattern(text: str) -> str:
    try:
        return re.compile(text).pattern
    except re.error as error:
        raise argparse.ArgumentTypeError(f"{text!r} is no regular expression: {error}") from error


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m lowp.checkpoint", description=__doc__)
    parser.add_argument("model_dir", metavar="MODEL_DIR", help="holds config.json and safetensors")
    parser.add_argument("out_dir", metavar="OUT_DIR", help="a new or empty folder")
    parser.add_argument("--scheme", required=True, choices=SCHEMES)
    for flag, meaning in (
        ("--ignore", "keep the layers whose names match as they are"),
        ("--linear", "the layers whose names match are Linear, so quantise them too"),
    ):
        parser.add_argument(
            flag, action="append", default=[], type=pattern, metavar="REGEX", help=meaning
        )
    return parser.parse_args()


def run(arguments: argparse.Namespace) -> None:
    start = time.perf_counter()
    plan = plan_checkpoint(
        arguments.model_dir, arguments.scheme, ignore=arguments.ignore, linear=arguments.linear
    )
    for line in plan.kept_by_reason():
        print(f"Kept, {line}")
    done: list[LayerReport] = []
    total = str(len(plan.layers))
    width = max(map(len, plan.layers))

    def show(report: LayerReport) -> None:
        done.append(report)
        progress = f"[{len(done):{len(total)}}/{total}]"
        shape = " x ".join(f"{size:5}" for size in report.shape)
        print(f"{progress} {report.layer:{width}}  {shape}  error {report.error:6.2%}", flush=True)

    write_checkpoint(plan, arguments.out_dir, show)
    worst = max(done, key=lambda report: report.error)
    print(
        f"Wrote {arguments.out_dir} in {time.perf_counter() - start:.2f} s. "
        f"The largest error is {worst.error:.2%}, in {worst.layer}."
    )
    for note in plan.loading_notes():
        print(f"Note: {note}.")


def main() -> None:
    arguments = parse_arguments()
    # Leave by an exception, which removes the partial output.
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, lambda number, _: sys.exit(128 + number))
    try:
        run(arguments)
    except (CheckpointError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
