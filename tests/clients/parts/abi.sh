# The installed library keeps the recorded interface, and the check notices when one does not.
need abidiff abidw
check=("$root/abi/check.py" --include)
"${check[@]}" "$includedir" "$libdir/liblowp.so"

with_edited_header() {
  mkdir -p edited/lowp
  sed -E "$1" "$includedir/lowp/lowp.h" >edited/lowp/lowp.h
  ! cmp -s "$includedir/lowp/lowp.h" edited/lowp/lowp.h || fail "the edit changed nothing"
  "${check[@]}" edited "$libdir/liblowp.so"
}
append='s/^\} lowp_options;/uint64_t appended; &/'
with_edited_header "$append"
with_edited_header 's/LOWP_SUCCESS = 0,/& LOWP_ADDED = 99,/'
refuses lowp_options with_edited_header 's/uint64_t seed;/uint64_t inserted; &/'
refuses lowp_options with_edited_header "$append; s/uint64_t seed;/double seed;/"
refuses lowp_options with_edited_header '/lowp_statistics\* statistics;/d'
refuses lowp_statistics with_edited_header 's/^\} lowp_statistics;/uint64_t appended; &/'
refuses lowp_quantized with_edited_header 's/^  size_t rows;/uint32_t rows;/'
refuses LOWP_ROUND_UP with_edited_header 's/LOWP_ROUND_UP = 4/LOWP_ROUND_UP = 9/'
refuses lowp_gpu_init with_edited_header 's/(lowp_gpu_init.*)int32_t device/\1int64_t device/'

# The real code, linked again with another version script or soname.
with_edited_link() {
  sed "$1" "$root/abi/lowp.map" >edited.map
  c++ -shared -x c - -x none -Wl,--whole-archive "$libdir/liblowp.a" -Wl,--no-whole-archive \
    -Wl,--version-script=edited.map,-soname,"${2:-liblowp.so.1}" -o liblowp.so <<<'int stray;'
  "${check[@]}" "$includedir" liblowp.so
}
with_edited_link ''
refuses stray with_edited_link 's/lowp_\*;/& stray;/'
refuses lowp_abs with_edited_link 's/local:/& lowp_abs;/'
refuses LOWP_1 with_edited_link 's/LOWP_1/LOWP_2/'
refuses SONAME with_edited_link '' liblowp.so.2
