need rustc
rustc --edition 2021 -D warnings "$examples/from_rust.rs" -L "$libdir"
says '0.3 -> 0x2a' env LD_LIBRARY_PATH="$libdir" ./from_rust
refuses LOWP_BACKEND env LD_LIBRARY_PATH="$libdir" LOWP_BACKEND=unknown ./from_rust
