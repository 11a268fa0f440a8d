"""The buffers that every contestant shares."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from data import Floats
from library import E8M0, Format, Job, Library, Mode, Pair
from numpy.typing import NDArray

HUGE_PAGE = 2 << 20
HALF_PAGE = 2048

Bytes: TypeAlias = NDArray[np.uint8]


def new_buffer(size: int) -> Bytes:
    """Aligned, touched, and padded for the limit's last vector and its prefetches.

    NumPy asks for huge pages from 4 MiB up. On small pages, speeds in cache would depend on where
    the kernel happened to put each one.
    """
    block = np.ones(size + 2 * HUGE_PAGE, np.uint8)
    return block[-block.ctypes.data % HUGE_PAGE :][:size]


@dataclass(frozen=True)
class Conversion:
    pair: Pair
    src: Bytes
    dst: Bytes
    count: int

    @property
    def job(self) -> Job:
        source, target = self.pair
        return Job(self.src.ctypes.data, self.dst.ctypes.data, self.count, source.code, target.code)


class Arrays:
    """Holds the values in the latest source format of each width, and one output."""

    def __init__(self, library: Library, values: Floats) -> None:
        self._library = library
        self._values = values
        self._magnitudes = np.abs(values)
        # Half a page on. In step with the input, each load would seem to wait for a recent store.
        self._output = new_buffer(8 * len(values) + HALF_PAGE)[HALF_PAGE:]
        self._inputs: dict[int, Bytes] = {}
        self._contents: dict[int, tuple[Format, bool]] = {}

    def conversion(self, pair: Pair, count: int, skip: int = 0) -> Conversion:
        """Of `count` elements that start `skip` elements past an aligned address."""
        # E8M0 holds scales. It has no sign, and no two libraries treat a negative input alike.
        src = self._input(pair.source, magnitudes=E8M0 in (pair.source.name, pair.target.name))
        src, dst = (
            buffer[side.bytes_for(skip) : side.bytes_for(skip + count)]
            for buffer, side in zip((src, self._output), pair, strict=True)
        )
        return Conversion(pair, src, dst, count)

    def _input(self, source: Format, magnitudes: bool) -> Bytes:
        width, count = source.storage_bits, len(self._values)
        if width not in self._inputs:
            self._inputs[width] = new_buffer(source.bytes_for(count))
        if self._contents.get(width) != (source, magnitudes):
            values = (self._magnitudes if magnitudes else self._values).view(np.uint8)
            pair = Pair(self._library.formats[self._values.dtype.name], source)
            self._library.convert(Conversion(pair, values, self._inputs[width], count).job, Mode())
            self._contents[width] = (source, magnitudes)
        return self._inputs[width]
