"""Reads a plug-in's machine code, for the architectures that no card is at hand for.

usage: check_machine_code.py cuda|hip PLUGIN ARCHITECTURE...
"""

import heapq
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# By lowp_format value.
F32, F16, BF16, E4M3, E4M3FNUZ, E5M2, E5M2FNUZ, E8M0, E2M3, E3M2, E2M1 = range(2, 13)
BITS = dict(enumerate([64, 32, 16, 16, 8, 8, 8, 8, 8, 8, 8, 8, 6, 6, 4], 1))

HALVES = {F16: r"F2FP\.F16|F2FP\.PACK_AB", BF16: r"F2FP\.BF16"}
OCP = {**HALVES, E4M3: r"F2FP\S*\.E4M3", E5M2: r"F2FP\S*\.E5M2"}
BLACKWELL = {**OCP, E2M3: r"F2FP\S*\.E2M3", E3M2: r"F2FP\S*\.E3M2", E2M1: r"F2FP\S*\.E2M1"}
AMD_HALF = {F16: "v_cvt_(pk_)?f16_f32"}
AMD_OCP = {**AMD_HALF, E4M3: "v_cvt_pk_fp8_f32", E5M2: "v_cvt_pk_bf8_f32"}
NATIVE = {
    "75": {F16: r"F2F\.F16"},
    "80": HALVES,
    "89": OCP,
    "90": OCP,
    "100f": BLACKWELL,
    "120f": BLACKWELL,
    "gfx90a": AMD_HALF,
    "gfx942": {**AMD_HALF, E4M3FNUZ: "v_cvt_pk_fp8_f32", E5M2FNUZ: "v_cvt_pk_bf8_f32"},
    "gfx950": {**AMD_OCP, BF16: "v_cvt_pk_bf16_f32", E2M1: "v_cvt_scalef32_pk_fp4_f32"},
    "gfx1100": AMD_HALF,
    "gfx1201": AMD_OCP,
}

WIDE_LOAD = re.compile(r"LDG\S*\.128|global_load_(dwordx4|b128)")
WIDE_STORE = re.compile(r"STG\S*\.128|global_store_(dwordx4|b128)")
SPILL = re.compile(r"\b(LDL|STL)\b|scratch_|buffer_store")


@dataclass
class Instruction:
    address: int
    text: str
    target: int | None


def output_of(*command: str | Path, cwd: Path | None = None) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True, cwd=cwd).stdout


def nvidia_kernels(plugin: Path, architecture: str) -> Iterator[tuple[str, list[Instruction]]]:
    listing = output_of("cuobjdump", "-sass", "-arch", f"sm_{architecture}", plugin)
    for part in listing.split("Function : ")[1:]:
        code = []
        for address, text in re.findall(r"^\s+/\*([0-9a-f]{4,})\*/\s+(.*?) *;", part, re.MULTILINE):
            branch = re.search(r"\bBRA\b.*0x([0-9a-f]+)", text)
            code.append(Instruction(int(address, 16), text, branch and int(branch[1], 16)))
        yield part.split()[0], code


def amd_kernels(plugin: Path, architecture: str) -> Iterator[tuple[str, list[Instruction]]]:
    with tempfile.TemporaryDirectory() as folder:
        output_of("llvm-objdump-22", "--offloading", shutil.copy(plugin, folder))
        listing = output_of("llvm-objdump-22", "-d", *Path(folder).glob(f"*{architecture}"))
    parts = re.split(r"^([0-9a-f]+) <(\w+)>:$", listing, flags=re.MULTILINE)
    for start, name, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        code = []
        for text, address, rest in re.findall(r"^\t(.*?) *// ([0-9A-F]+):(.*)", body, re.MULTILINE):
            branch = re.search(r"\+0x([0-9a-f]+)>", rest)
            code.append(
                Instruction(int(address, 16), text, branch and int(start, 16) + int(branch[1], 16))
            )
        yield name, code


def shortest_way(code: list[Instruction], wide: re.Pattern[str], accesses: int) -> list[str]:
    """The fewest instructions that make this many wide accesses and exit, without looping."""
    index_of = {instruction.address: i for i, instruction in enumerate(code)}
    queue: list[tuple[int, int, int, tuple]] = [(0, 0, 0, ())]
    seen = set()
    while queue:
        length, at, made, trail = heapq.heappop(queue)
        if (at, made) in seen or at == len(code):
            continue
        seen.add((at, made))
        text, target = code[at].text, code[at].target
        made, trail = min(accesses, made + bool(wide.search(text))), (text, trail)
        if re.search(r"\bEXIT|s_endpgm", text) and made == accesses:
            way = []
            while trail:
                way.append(trail[0])
                trail = trail[1]
            return way
        if target is not None and index_of[target] > at:
            heapq.heappush(queue, (length + 1, index_of[target], made, trail))
        if not re.match(r"EXIT|BRA(\.U)? 0x|s_endpgm|s_branch", text):
            heapq.heappush(queue, (length + 1, at + 1, made, trail))
    return []


def faults_of(name: str, code: list[Instruction], architecture: str) -> Iterator[str]:
    if any(SPILL.search(instruction.text) for instruction in code):
        yield "spills"
    if any(re.match("v_(fma|mad)_mix(lo|hi)", instruction.text) for instruction in code):
        yield "folds a product into a float16 cast, which loses -0"
    hot = re.search(r"(EncodeSmall|ConvertWide|LookUp)ILi(\d+)ELi(\d+)E", name)
    if not hot:
        return
    by_table, source, target = hot[1] == "LookUp", int(hot[2]), int(hot[3])
    src_bits, dst_bits = (source, target) if by_table else (BITS[source], BITS[target])
    wider = max(src_bits, dst_bits)
    if wider not in (16, 32):
        return
    # Each thread makes at least this many 16-byte accesses to the wider array.
    accesses = 8 if by_table else 4
    way = shortest_way(code, WIDE_LOAD if src_bits == wider else WIDE_STORE, accesses)
    if not way:
        yield "lacks 16-byte accesses"
        return
    # What an H100 can issue in the time that its memory takes: 49 for float32 to FP8.
    budget = 49 * (src_bits + dst_bits) / 40
    per_element = len(way) / (accesses * 128 / wider)
    print(
        f"{architecture} {hot[1]}<{source}, {target}>: {per_element:.1f} of {budget:.1f} an element"
    )
    if per_element > budget:
        yield f"takes {per_element:.1f} instructions an element"
    native = (
        None
        if by_table
        else NATIVE.get(architecture, {}).get(target - 3 if target > E2M1 else target)
    )
    if native and not any(re.search(native, instruction.text) for instruction in code):
        yield f"lacks {native}"


def main(vendor: str, plugin: str, *architectures: str) -> int:
    read, tool = (
        (nvidia_kernels, "cuobjdump") if vendor == "cuda" else (amd_kernels, "llvm-objdump-22")
    )
    if not shutil.which(tool):
        print(f"Skipped: {tool} is not installed")
        return 77
    faults = []
    for architecture in architectures:
        kernels = list(read(Path(plugin), architecture))
        if len(kernels) < 60:
            faults.append(f"{architecture} has only {len(kernels)} kernels")
        for name, code in kernels:
            faults += [
                f"{architecture} {name} {fault}" for fault in faults_of(name, code, architecture)
            ]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
