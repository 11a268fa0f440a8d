/* Loads lowp at run time, with neither its header nor a link to it.
 *
 *   cc dlopen.c -ldl -o dlopen && ./dlopen [PATH/liblowp.so.1] */
#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { COUNT = 3 };

int main(int argc, char** argv) {
  int32_t (*encode)(const float* src, uint8_t* dst, size_t count, bool saturate) = NULL;
  const char* (*last_error)(void) = NULL;
  const float values[COUNT] = {1.0F, 0.3F, 1000.0F};
  uint8_t codes[COUNT];

  void* lowp = dlopen(argc > 1 ? argv[1] : "liblowp.so.1", RTLD_NOW | RTLD_LOCAL);
  if (lowp != NULL) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    *(void**)&encode = dlsym(lowp, "lowp_float_to_float8_e4m3fn");
    *(void**)&last_error = dlsym(lowp, "lowp_last_error");
  }
  if (encode == NULL || last_error == NULL) {
    fprintf(stderr, "%s\n", dlerror());
    return 1;
  }
  if (encode(values, codes, COUNT, true) != 0) {
    fprintf(stderr, "%s\n", last_error());
    return 1;
  }
  for (int i = 0; i < COUNT; ++i) printf("%g -> 0x%02x\n", values[i], codes[i]);
  return dlclose(lowp);
}
