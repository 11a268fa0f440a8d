"""Times lowp on a CUDA device beside the limits and the peers, and lists the targets missed."""

import argparse
import time
from pathlib import Path

import torch
from device_arrays import DeviceBench
from host_arrays import HostBench
from native import Native
from scaled_arrays import ScaledBench


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help="Meson's build folder")
    parser.add_argument("--count", type=int, default=1 << 28, help="elements (default: 256M)")
    parts = ["device", "host", "scaled"]
    parser.add_argument("--only", choices=parts, nargs="+", default=parts)
    parser.add_argument("--no-peers", action="store_true", help="leave torchao out of scaled")
    parser.add_argument(
        "--scaled-seconds",
        type=float,
        default=55,
        help="when the scaled part stops starting peers; compiled ones are cached for the next run",
    )
    arguments = parser.parse_args()

    native = Native(arguments.build.resolve())
    torch.zeros(1, device="cuda")  # so that creating the context is not counted as lowp's
    start = time.perf_counter()
    native.start()
    print(f"lowp_gpu_init took {(time.perf_counter() - start) * 1e3:.0f} ms")
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")

    misses: list[str] = []
    if "device" in arguments.only:
        device = DeviceBench(native, arguments.count)
        misses += device.pairs()
        device.other_work()
        device.small_tensors()
    if "host" in arguments.only:
        host = HostBench(native, arguments.count)
        misses += host.transfers()
        misses += host.crossover()
    if "scaled" in arguments.only:
        scaled = ScaledBench(native.lowp, arguments.count)
        misses += scaled.beside_copy()
        if not arguments.no_peers:
            misses += scaled.beside_peers(arguments.scaled_seconds)
    print(f"\n{len(misses)} targets missed", *misses, sep="\n")


if __name__ == "__main__":
    main()
