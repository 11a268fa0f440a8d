# The archive that `meson dist` makes of HEAD, built as a subproject of a C project.
need git ninja
[ -e "$root/.git" ] || skip "not a git checkout"
meson dist -C "$build" --no-tests --allow-dirty --formats gztar
mkdir -p subprojects/lowp
tar -xf "$build/meson-dist/lowp-$(pkg-config --modversion lowp).tar.gz" \
  -C subprojects/lowp --strip-components 1
cp "$here/client.c" "$here/meson/meson.build" .

# Without the installed lowp in sight, and unoptimised only to save time.
unset PKG_CONFIG_PATH
meson setup build --force-fallback-for lowp -Dlowp:cuda=disabled -Dlowp:hip=disabled \
  -Dlowp:optimization=0
says '[]' meson introspect build --tests
says '["c","cpp"]' python3 -c 'import json, sys
print(json.dumps(sorted(json.load(open(sys.argv[1]))["host"]), separators=",:"))' \
  build/meson-info/intro-compilers.json
ninja -C build shared_client static_client
says converted build/shared_client
says converted build/static_client
says liblowp.so.1 ldd build/shared_client
[[ $(ldd build/static_client) != *liblowp* ]] || fail "static: true gave the shared library"
