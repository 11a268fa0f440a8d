# The static library, and where a program that holds it looks for the plug-ins.
read -ra static <<<"$(pkg-config --cflags --static --libs lowp)"
client=$here/client.c
mkdir program elsewhere

cc "$client" "${static[@]/#-llowp/-l:liblowp.a}" -o program/client
[[ $(ldd program/client) != *liblowp* ]] || fail "the program needs the shared library"
says "$(pwd -P)/program/liblowp-cuda.so" program/client

# Started through PATH, its argv[0] also names a file in the working directory.
touch elsewhere/client
says "$(pwd -P)/program/liblowp-cuda.so" env -C elsewhere PATH="$PWD/program" client

for plugin in "$libdir"/liblowp-*.so; do
  [ ! -e "$plugin" ] || ln -s "$plugin" program
done
cc "$client" "${with_lowp[@]}" -o shared_client
if [ -e "$libdir/liblowp-cuda.so" ]; then
  says "$(./shared_client)" program/client
else
  says "$libdir/liblowp-cuda.so" ./shared_client
fi

cc -static "$client" "${static[@]}" -o wholly_static
says 'converted' ./wholly_static

# Inside someone else's shared library, the plug-ins belong beside that.
cc -shared -fPIC "$client" "${static[@]/#-llowp/-l:liblowp.a}" -o elsewhere/libclient.so
cc elsewhere/libclient.so -o program/wrapped
says "$(pwd -P)/elsewhere/liblowp-cuda.so" program/wrapped
