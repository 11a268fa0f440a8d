says '0.3 -> 0x2a' python3 "$examples/with_ctypes.py" "$libdir/liblowp.so.1"
