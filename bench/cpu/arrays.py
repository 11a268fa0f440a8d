"""The input data, and the buffers that every contestant shares."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from library import E8M0, Format, Job, Library, Mode, Pair
from numpy.typing import NDArray

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
HUGE_PAGE = 2 << 20

Bytes: TypeAlias = NDArray[np.uint8]
Floats: TypeAlias = NDArray[np.float32]


def normal_values(count: int) -> Floats:
    return np.random.default_rng(0).standard_normal(count, dtype=np.float32)


def model_weights() -> Floats:
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    tensors = load_file(hf_hub_download(MODEL, "model.safetensors"))
    weights: Floats = np.concatenate(
        [tensor.ravel() for _, tensor in sorted(tensors.items()) if tensor.dtype == np.float32]
    )
    return weights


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
        self._output = new_buffer(8 * len(values))
        self._inputs: dict[int, Bytes] = {}
        self._contents: dict[int, tuple[Format, bool]] = {}

    def conversion(self, pair: Pair, count: int) -> Conversion:
        # E8M0 holds scales. It has no sign, and no two libraries treat a negative input alike.
        src = self._input(pair.source, magnitudes=E8M0 in (pair.source.name, pair.target.name))
        dst = self._output[: pair.target.bytes_for(count)]
        return Conversion(pair, src[: pair.source.bytes_for(count)], dst, count)

    def _input(self, source: Format, magnitudes: bool) -> Bytes:
        width, count = source.storage_bits, len(self._values)
        if width not in self._inputs:
            self._inputs[width] = new_buffer(source.bytes_for(count))
        if self._contents.get(width) != (source, magnitudes):
            values = (self._magnitudes if magnitudes else self._values).view(np.uint8)
            pair = Pair(self._library.formats["float32"], source)
            self._library.convert(Conversion(pair, values, self._inputs[width], count).job, Mode())
            self._contents[width] = (source, magnitudes)
        return self._inputs[width]
