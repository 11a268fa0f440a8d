"""Prints cells as a table, and writes them as JSON or a Markdown summary."""

import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from cells import SMALL_CALL_COUNT, Cell, PeerSpeed

SIZE_UNITS = {"G": 1 << 30, "M": 1 << 20, "K": 1 << 10}
PEER_LEGEND = (
    "~ timed on a prefix that stays in cache; u timed on the unpacked format; "
    "! its bytes differ, as listed"
)


def size_label(count: int) -> str:
    labels = (f"{count // size}{unit}" for unit, size in SIZE_UNITS.items() if count % size == 0)
    return next(labels, str(count))


def figure(speed: float) -> str:
    return f"{speed:.{0 if speed >= 100 else 1 if speed >= 10 else 2}f}"


def peer_figure(peer: PeerSpeed | None) -> str:
    if peer is None:
        return "-"
    return "!" * peer.differs + "u" * peer.unpacked + "~" * peer.on_prefix + figure(peer.speed)


def standing(cell: Cell) -> str:
    parts = [f"{cell.share_of_limit:4.0%} of limit"]
    if cell.factor is not None:
        wanted = 1 if cell.count == SMALL_CALL_COUNT else cell.required_factor
        parts.append(f"{cell.factor:6.2f}x/{wanted}x")
    if cell.count == SMALL_CALL_COUNT:
        parts.append(f"{cell.nanoseconds:.1f} ns")
    return " ".join(parts)


def table_line(size: str, threads: str, call: str, figures: Iterable[str], end: str) -> str:
    columns = "".join(f"{text:>10}" for text in figures)
    return f"{size:>6} {threads:>7} {call:<12}{columns}  {end}"


def print_heading(title: str, peer_names: list[str]) -> None:
    print(f"\n{title}")
    print(table_line("size", "threads", "call", ["lowp", "limit", *peer_names], "verdict"))


def print_cell(cell: Cell, peer_names: list[str]) -> None:
    figures = [figure(cell.lowp), figure(cell.limit)]
    figures += [peer_figure(cell.peers.get(name)) for name in peer_names]
    end = f"{cell.verdict:<6} {standing(cell)}"
    print(
        table_line(size_label(cell.count), str(cell.threads), cell.call, figures, end), flush=True
    )


def tally(cells: list[Cell]) -> str:
    verdicts = Counter(cell.verdict for cell in cells)
    return f"{len(cells)} cells: " + ", ".join(f"{n} {name}" for name, n in verdicts.most_common())


def shortfalls(cells: list[Cell]) -> list[Cell]:
    short = (cell for cell in cells if cell.attainment < 1)
    return sorted(short, key=lambda cell: cell.attainment)


def print_shortfalls(cells: list[Cell]) -> None:
    print(f"\n{tally(cells)}")
    if worst_first := shortfalls(cells):
        print("Worst first, as lowp's speed over the speed to reach:")
    for cell in worst_first:
        peer = cell.fastest_peer
        rival = f"  {peer} {peer_figure(cell.peers[peer])}" if peer else ""
        print(
            f"{cell.attainment:4.0%} {cell.verdict:<6} {cell.source + ' -> ' + cell.target:<33}"
            f"{size_label(cell.count):>4} x{cell.threads} {cell.call:<8}"
            f"{figure(cell.lowp):>5} of {figure(cell.lowp / cell.attainment):<5}"
            f"{standing(cell)}{rival}"
        )


def write_json(path: Path, notes: list[str], cells: list[Cell]) -> None:
    records = [asdict(cell) | {"needed": cell.needed, "verdict": cell.verdict} for cell in cells]
    path.write_text(json.dumps({"notes": notes, "cells": records}, indent=1) + "\n")


def family(name: str) -> str:
    """Formats that behave alike share a row of the summary."""
    if name.endswith("_packed"):
        return "packed FP6, FP4"
    if name.startswith(("float6_", "float4_")):
        return "FP6, FP4"
    if name.startswith("float8_"):
        return "E8M0" if "e8m0" in name else "FP8"
    return name


def summary_entry(cells: list[Cell]) -> str:
    if not cells:
        return ""
    if cells[0].count == SMALL_CALL_COUNT:
        speed = f"{statistics.median(cell.nanoseconds for cell in cells):.1f} ns"
        details = []
    else:
        speed = figure(statistics.median(cell.lowp for cell in cells))
        details = [f"{min(cell.share_of_limit for cell in cells):.0%}"]
    if factors := [cell.factor for cell in cells if cell.factor is not None]:
        details.insert(0, f"{min(factors):.1f}x")
    missed = any(cell.verdict in ("MISS", "SLOWER") for cell in cells)
    return speed + (f" ({', '.join(details)})" if details else "") + " †" * missed


def markdown_table(title: str, columns: list[str], rows: dict[str, list[str]]) -> str:
    lines = [f"| {' | '.join([name, *row])} |" for name, row in {title: columns, **rows}.items()]
    return "\n".join([lines[0], "|---" + "|--:" * len(columns) + "|", *lines[1:]])


def write_markdown(path: Path, notes: list[str], cells: list[Cell]) -> None:
    tables: dict[int, dict[str, list[Cell]]] = defaultdict(lambda: defaultdict(list))
    for cell in cells:
        row = f"{family(cell.source)} to {family(cell.target)}"
        if cell.call not in ("typed", "C++"):
            tables[cell.threads][row].append(cell)

    lines = [f"- {note}" for note in notes]
    lines += [
        "",
        f"{tally(cells)}. An entry is the median speed of its formats, then their least factor",
        "over the fastest peer and their least share of the limit. † marks a missed target.",
    ]
    for threads, rows in tables.items():
        sizes = sorted({cell.count for members in rows.values() for cell in members})
        title = "1 thread" if threads == 1 else f"{threads} threads"
        entries = {
            row: [summary_entry([c for c in members if c.count == size]) for size in sizes]
            for row, members in rows.items()
        }
        lines += ["", markdown_table(title, list(map(size_label, sizes)), entries)]
    path.write_text("\n".join(lines) + "\n")
