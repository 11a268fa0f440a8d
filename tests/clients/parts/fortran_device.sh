# Device pointers from Fortran, through the copy of the library that drives the emulated GPU.
need gfortran
emulator=$build/tests/gpu/emulator
helper=$build/tests/clients/libdevice_memory.so
[ -e "$helper" ] && [ -e "$emulator/liblowp-cuda.so" ] || skip "the GPU emulator was not built"
gfortran -std=f2018 "${strict[@]}" -fsanitize=address,alignment -fcheck=bounds "$fortran_source" \
  "$root"/tests/fortran/{checks,test_device}.f90 "$helper" "$emulator/liblowp.so" \
  -Wl,--disable-new-dtags,-rpath,"$emulator:${helper%/*}" -o test_device
says ' 0 failed' ./test_device
