# C programs, through pkg-config.
cc -std=c99 -O2 "${strict[@]}" "$examples/demo.c" "${with_lowp[@]}" -lm -o demo
says float4_e2m1fn_packed ./demo

cc -std=c99 "${strict[@]}" "$examples/dlopen.c" -ldl -o dlopen
says '0.3 -> 0x2a' ./dlopen "$libdir/liblowp.so.1"
says '1000 -> 0x7e' env LD_LIBRARY_PATH="$libdir" ./dlopen
refuses missing.so ./dlopen ./missing.so

cc -std=c99 "${strict[@]}" "$root/abi/frozen_client.c" "${with_lowp[@]}" -o frozen_client
./frozen_client
