"""Checks that each peer writes lowp's bytes, so that the race is between equal results.

Peers differ in their default rounding and overflow, so lowp runs in each one's mode. They also
differ on NaN and on negative inputs to E8M0, which the data does not have.
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from arrays import Arrays, Bytes, Conversion
from data import Floats
from library import ONCE, Library, Mode, Pair
from numpy.typing import NDArray
from peers import Peer


@dataclass(frozen=True)
class Disagreement:
    peer: str
    pair: Pair
    where: str

    def __str__(self) -> str:
        return f"{self.peer}, {self.pair}: {self.where}"


def codes_of(output: Bytes, bits: int) -> NDArray[Any]:
    """One entry an element. FP4 is the only format that a peer packs."""
    if bits == 4:
        return np.stack([output & 0xF, output >> 4], axis=1).ravel()
    return output.view(f"uint{bits}")


def input_values(library: Library, conversion: Conversion) -> NDArray[np.float64]:
    values = np.empty(conversion.count, np.float64)
    pair = Pair(conversion.pair.source, library.formats["float64"])
    widening = Conversion(pair, conversion.src, values.view(np.uint8), conversion.count)
    library.convert(widening.job, Mode())
    return values


def compare(
    library: Library, peer: Peer, conversion: Conversion, scratch: Bytes
) -> Disagreement | None:
    target = conversion.pair.target
    expected = scratch[: conversion.dst.size]
    library.convert(replace(conversion, dst=expected).job, peer.mode(target))
    np.invert(expected, out=conversion.dst)  # so that writing nothing cannot pass
    peer.timer(conversion, library.all_threads)(ONCE)
    if np.array_equal(expected, conversion.dst):
        return None

    ours, theirs = (codes_of(array, target.storage_bits) for array in (expected, conversion.dst))
    indices = np.flatnonzero(ours != theirs)
    values = input_values(library, conversion)[indices]
    return Disagreement(
        peer.name,
        conversion.pair,
        f"{indices.size} inputs in [{values.min():.9g}, {values.max():.9g}]; {values[0]:.9g} gives "
        f"{theirs[indices[0]]:#x} and lowp gives {ours[indices[0]]:#x}",
    )


def find_disagreements(
    library: Library, peers: list[Peer], pairs: list[Pair], values: Floats
) -> list[Disagreement]:
    arrays = Arrays(library, values)
    count = len(values) // 2 * 2  # CUDA packs whole bytes only
    checks = dict.fromkeys(
        (peer, peer_pair)
        for pair in pairs
        for peer in peers
        if (peer_pair := peer.nearest_pair(pair))
    )
    scratch = np.empty(8 * count, np.uint8)
    return [
        disagreement
        for peer, pair in checks
        if (disagreement := compare(library, peer, arrays.conversion(pair, count), scratch))
    ]
