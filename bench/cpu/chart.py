"""Draws the headline conversions against the size of the array."""

from pathlib import Path

from cells import Cell
from matplotlib.figure import Figure
from report import size_label

PAIRS = (("float32", "float8_e4m3fn"), ("float8_e4m3fn", "float32"))


def draw(path: Path, title: str, cells: list[Cell]) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    figure.suptitle(f"{title.split(',')[0]}, one thread", fontsize=10)
    for axes, pair in zip(figure.subplots(1, 2, sharey=True), PAIRS, strict=True):
        row = [c for c in cells if (c.source, c.target, c.threads, c.call) == (*pair, 1, "convert")]
        sizes = [size_label(cell.count) for cell in row]
        axes.plot(sizes, [cell.limit for cell in row], "k--", label="limit")
        axes.plot(sizes, [cell.lowp for cell in row], "o-", linewidth=2.5, label="lowp")
        for peer in row[0].peers if row else ():
            axes.plot(sizes, [cell.peers[peer].speed for cell in row], ".-", label=peer)
        axes.set(title=" to ".join(pair), xlabel="elements", yscale="log")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.grid(alpha=0.3)
    figure.axes[0].set_ylabel("G elements a second")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center")
    figure.savefig(path)
