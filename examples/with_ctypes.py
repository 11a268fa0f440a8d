"""Calls lowp from Python's standard library alone: with_ctypes.py [PATH/liblowp.so.1]"""

import ctypes
import sys
from array import array
from ctypes import c_bool, c_char_p, c_int32, c_size_t, c_void_p

lowp = ctypes.CDLL(sys.argv[1] if len(sys.argv) > 1 else "liblowp.so.1")
lowp.lowp_last_error.restype = c_char_p
encode = lowp.lowp_float_to_float8_e4m3fn
encode.argtypes = [c_void_p, c_void_p, c_size_t, c_bool]
encode.restype = c_int32

values = array("f", [1.0, 0.3, 1000.0])
codes = array("B", bytes(len(values)))
if encode(values.buffer_info()[0], codes.buffer_info()[0], len(values), True) != 0:
    sys.exit(lowp.lowp_last_error().decode())

for value, code in zip(values, codes, strict=True):
    print(f"{value:g} -> {code:#04x}")
