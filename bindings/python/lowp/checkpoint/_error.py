"""Measures what quantising a matrix lost."""

import math

import numpy as np

import lowp
from lowp.checkpoint._layouts import TILE, Tensor

# Bands of about this many elements stay in cache between the passes over them.
BAND_ELEMENTS = 1 << 17


def relative_error(weight: Tensor, q: lowp.Quantized[Tensor]) -> float:
    """The norm of the difference over that of the weight; NaN if a weight is not finite."""
    rows, cols = weight.shape
    block_rows = 1 if len(q.scales) == rows else TILE
    band_rows = max(1, BAND_ELEMENTS // max(cols, 1) // block_rows) * block_rows
    scratch = np.empty((2, band_rows, cols), np.float32)
    lost = total = 0.0
    for start in range(0, rows, band_rows):
        end = min(start + band_rows, rows)
        exact, decoded = scratch[:, : end - start]
        scales = q.scales[start // block_rows : math.ceil(end / block_rows)]
        band = lowp.Quantized(q.data[start:end], scales, q.scheme, exact.shape, q.tensor_scale)
        lowp.dequantize(band, out=decoded, threads=1)
        lowp.convert(weight[start:end], "float32", out=exact, threads=1)
        decoded -= exact
        lost += float(np.vdot(decoded, decoded))
        total += float(np.vdot(exact, exact))
    return math.sqrt(lost / total) if total else 0.0
