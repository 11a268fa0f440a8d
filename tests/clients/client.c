/* Converts enough to start the library's threads, then prints what became of the CUDA plug-in. */
#include <lowp/lowp.h>

#include <stdio.h>

enum { COUNT = 1 << 21 };
static float values[COUNT];
static lowp_float8_e4m3fn codes[COUNT];

int main(void) {
  int32_t devices = 0;
  values[COUNT - 1] = 0.3F;
  if (lowp_float_to_float8_e4m3fn(values, codes, COUNT, true) != LOWP_SUCCESS) return 1;
  if (codes[COUNT - 1].data != 0x2A) return 1;
  lowp_get_device_count(LOWP_BACKEND_CUDA, &devices);
  printf("converted; %d CUDA devices; %s\n", (int)devices, lowp_last_error());
  return 0;
}
