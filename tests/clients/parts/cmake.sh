# A C project finds the CMake package and links each library.
need cmake ninja
cp "$here/client.c" "$here/cmake/CMakeLists.txt" .
cmake -G Ninja -B build -DCMAKE_PREFIX_PATH="$prefix"
cmake --build build
says converted build/shared_client
says converted build/static_client
says liblowp.so.1 ldd build/shared_client
[[ $(ldd build/static_client) != *liblowp* ]] || fail "lowp::lowp_static is not static"
