"""Correctly rounded float16, bfloat16, FP8, FP6 and FP4, with the same bytes on every processor."""

from lowp import _core
from lowp._core import amax, convert
from lowp._formats import FORMATS
from lowp._scaled import Quantized, Scheme, dequantize, quantize

__all__ = ["FORMATS", "Quantized", "Scheme", "amax", "convert", "dequantize", "quantize"]
__version__ = _core.version
