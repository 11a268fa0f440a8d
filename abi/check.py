#!/usr/bin/env python3
"""Fails if a built library and its header break the interface recorded in baseline.xml.

abidiff needs debug information, which a release build lacks. So it is shown a small stand-in,
compiled from the header: a typed pointer for each symbol that the library exports, named with that
symbol's version, and an enumeration for each constant, under the library's soname.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

HERE = Path(__file__).resolve().parent
BASELINE = HERE / "baseline.xml"
# These carry their size or belong to the library, so fields may be appended to them.
GROWABLE = ["lowp_options", "lowp_scheme", "lowp_format_info", "lowp_device_info"]


def output_of(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def exported_symbols(library: Path) -> list[str]:
    """Each as name@version. The absolute symbols left out are the versions themselves."""
    rows = map(str.split, output_of("nm", "-D", "--defined-only", library).splitlines())
    return sorted(name for _, kind, name in rows if not (kind == "A" and name.startswith("LOWP_")))


def describe(library: Path, include: Path, scratch: Path) -> ET.Element:
    header = output_of("cc", "-E", "-P", include / "lowp/lowp.h")
    lines = ["#include <lowp/lowp.h>"]
    # Apart, because abidiff overlooks a changed enumerator whose value another one shares.
    for name in sorted(set(re.findall(r"\bLOWP_\w+", header))):
        lines += [f"enum type_of_{name} {{ value_of_{name} = {name} }} constant_{name};"]
    for symbol in exported_symbols(library):
        name, _, version = symbol.partition("@")
        lines += [f"__typeof__({name})* {name}_in_{version.lstrip('@')};"]
    (scratch / "interface.c").write_text("\n".join(lines))

    (soname,) = re.findall(r"SONAME\s+(\S+)", output_of("objdump", "-p", library))
    flags = ["-g", "-shared", "-fPIC", f"-I{include}", f"-Wl,-soname,{soname}"]
    output_of("cc", *flags, "interface.c", "-o", "interface.so", folder=scratch)
    omitted = ["architecture", "corpus-path", "comp-dir-path", "show-locs", "elf-needed"]
    flags = [*(f"--no-{detail}" for detail in omitted), "--type-id-style", "hash"]
    return ET.fromstring(output_of("abidw", *flags, scratch / "interface.so"))


def drop_appended_fields(current: ET.Element, baseline: ET.Element) -> None:
    """abidiff's own suppression for appended fields would hide other changes to the struct."""
    for name in GROWABLE:
        old, new = (tree.find(f".//class-decl[@name='{name}']") for tree in (baseline, current))
        if old is None or new is None:
            continue
        old_bits = int(old.attrib["size-in-bits"])
        for field in new.findall("data-member"):
            if int(field.attrib["layout-offset-in-bits"]) >= old_bits:
                new.remove(field)
                new.set("size-in-bits", str(old_bits))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", type=Path, help="liblowp.so; plug-ins beside it are checked too")
    parser.add_argument("--include", type=Path, default=HERE.parent / "include")
    parser.add_argument("--update", action="store_true", help="rewrite the baseline")
    args = parser.parse_args()

    for library in [args.library, *args.library.parent.glob("liblowp-*.so")]:
        if strays := [name for name in exported_symbols(library) if not name.startswith("lowp_")]:
            sys.exit(f"{library.name} exports symbols without the prefix lowp_: {' '.join(strays)}")

    with tempfile.TemporaryDirectory() as folder:
        current = describe(args.library, args.include.resolve(), Path(folder))
        if args.update:
            BASELINE.write_bytes(ET.tostring(current) + b"\n")
            return 0
        drop_appended_fields(current, ET.parse(BASELINE).getroot())
        description = Path(folder, "current.xml")
        description.write_bytes(ET.tostring(current))
        return subprocess.run(["abidiff", "--no-added-syms", BASELINE, description]).returncode


if __name__ == "__main__":
    sys.exit(main())
