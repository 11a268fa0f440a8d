"""Runs clang-format and clang-tidy on all C and C++, ruff on all Python, and mypy on its source.

usage: lint.py BUILD_DIR [FILE...]
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Command = list[str]
NATIVE = {".c", ".cpp", ".cu", ".h", ".hip", ".hpp"}
INCLUDES = ["-I.", "-Iinclude", '-DLOWP_VERSION=""']
# Flags that only gcc knows, or that only slow the analysis.
DROPPED = ("-mtune-ctrl", "-fno-predictive", "-fsanitize", "-fno-sanitize", "-W", "-O")


def compile_flags(build: Path) -> dict[Path, list[Command]]:
    """Each source's flags. Kernels differ by instruction set, so they keep the two main ones."""
    found: dict[Path, list[Command]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(os.path.relpath((build / entry["file"]).resolve()))
        words = shlex.split(entry["command"])
        flags = [
            w
            for w in words[: words.index("-MD")]
            if w.startswith("-") and not w.startswith(DROPPED)
        ]
        targets = [flag for flag in flags if "HWY_BASELINE_TARGETS" in flag]
        if targets[0].endswith(("AVX2", "AVX3_DL", "SVE")) if targets else not found[source]:
            found[source].append([f"-working-directory={build}", *flags])
    return found


def flags_outside_the_build(source: Path) -> list[Command]:
    """For what Meson does not compile itself. Empty if its toolkit is missing."""
    hip = ["-x", "hip", "-nogpuinc", "-nogpulib", "--offload-arch=gfx950", "-std=c++20", *INCLUDES]
    cuda = ["-x", "cuda", "--cuda-host-only", "-nocudalib", "-std=c++20", *INCLUDES]
    choices: list[Command] = []
    if source.suffix == ".cu" and (nvcc := shutil.which("nvcc")):
        toolkit = Path(nvcc).parents[1]
        choices.append(
            [
                *cuda,
                f"--cuda-path={toolkit}",
                f"-isystem{toolkit}/include/cccl",
                "-Ikernels/gpu/cuda",
                "-Wno-unknown-cuda-version",
            ]
        )
    if source.name == "kernels.cu" and Path("/usr/include/hip").exists():
        choices.append([*hip, "-D__HIP_PLATFORM_AMD__", "-Ikernels/gpu/hip"])
    if source.suffix in (".hip", ".c"):
        choices.append(hip if source.suffix == ".hip" else ["-std=c99", *INCLUDES])
    if source.suffix == ".cpp" and (
        nanobind := list(Path(".venv").glob("lib/*/*/nanobind/include"))
    ):
        python = sysconfig.get_path("include")
        choices.append(["-std=c++20", *INCLUDES, f"-isystem{nanobind[0]}", f"-isystem{python}"])
    return choices


def commands_for(files: list[Path], build: Path) -> list[Command]:
    native = [file for file in files if file.suffix in NATIVE]
    python = [file for file in files if file.suffix in (".py", ".pyi")]
    commands = [["clang-format", "--dry-run", "--Werror", *map(str, native)]] if native else []
    if python:
        commands += [
            ["ruff", *verb, *map(str, python)] for verb in (["check"], ["format", "--check"])
        ]

    # Scripts import their neighbours by name, so each folder is checked apart.
    folders = {file.parent for file in python if "tests" not in file.parts}
    mypy = [
        "mypy",
        "--strict",
        "--ignore-missing-imports",
        "--python-version=3.12",
        "--cache-dir=/dev/null",
    ]
    commands += [[*mypy, str(folder)] for folder in sorted(folders)]

    known = compile_flags(build)
    for source in sorted(native, key=lambda file: -file.stat().st_size):
        if source.suffix in (".h", ".hpp"):
            continue
        choices = known.get(source) or flags_outside_the_build(source)
        if not choices:
            print(f"Skipped: clang-tidy on {source}, whose toolkit is not installed")
        commands += [
            ["clang-tidy", "--quiet", str(source.resolve()), "--", *flags] for flags in choices
        ]
    return commands


def passes(command: Command) -> bool:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(f"FAILED: {shlex.join(command)[:200]}\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def main(build: str, *chosen: str) -> int:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard"]
    names = chosen or subprocess.check_output(listing, text=True).splitlines()
    commands = commands_for([Path(name) for name in names], Path(build).resolve())
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = list(pool.map(passes, commands))
    print(f"lint: {sum(results)} of {len(results)} checks are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
