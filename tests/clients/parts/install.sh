# The installed files stand alone.
for file in "$libdir"/liblowp.{so,so.1,a} "$includedir"/lowp/lowp.{h,hpp,f90}; do
  [ -f "$file" ] || fail "$file was not installed"
done

# Debug information names its sources, as it should, so it is taken out of a copy first.
cp -r "$prefix" stripped
find stripped -type f \( -name 'liblowp*' -o -name lowp-info \) -exec strip --strip-debug {} +
if grep -rlF -e "$root/" -e "$build/" -e /.env/ stripped; then
  fail "the files above mention the checkout or the build folder"
fi
if ldd "$libdir/liblowp.so" | grep -e hwy -e cuda -e hip -e 'not found'; then
  fail "liblowp.so needs the libraries above"
fi

info=$(find "$prefix" -name lowp-info)
says "$(pkg-config --modversion lowp)" env -i "$info"
says "$libdir/liblowp.so.1" realpath "$(ldd "$info" | awk '/liblowp/ { print $3 }')"

for example in $(find "$examples" -type f ! -name meson.build -printf '%f\n'); do
  grep -qw "${example%.*}" "$here"/parts/*.sh || fail "no part runs the example $example"
done
