# The module's tests and the serial examples. FC picks another compiler, such as flang.
fc=("${FC:-gfortran}" -std=f2018)
need "${fc[0]}"
[[ ${fc[0]} != *gfortran* ]] || fc+=("${strict[@]}")
cp "$root"/tests/fortran/*.{f90,inc} .
"${fc[@]}" -O2 -c "$fortran_source" checks.f90
compile() { "${fc[@]}" "$1" lowp.o checks.o "${with_lowp[@]}" -o "$(basename -s .f90 "$1")"; }

for source in test_{arrays,scaling,stop}.f90 "$examples"/fortran/{quantize,timing}.f90; do
  compile "$source"
done
says ' 0 failed' ./test_arrays
says ' 0 failed' ./test_scaling
refuses 'differ in shape' ./test_stop
says '4.25 bits' ./quantize
says 1048576 ./timing

constants() { grep -oE 'LOWP_\w+ = -?[0-9]+' "$1" | grep -v -e FP8_FAMILY -e MAX_RANK; }
diff <(constants "$includedir/lowp/lowp.h") <(constants "$includedir/lowp/lowp_types.inc")
