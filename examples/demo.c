/* Converts a large array to each format and back, and prints the back end, speed and error. */
#define _POSIX_C_SOURCE 199309L /* NOLINT(bugprone-reserved-identifier): for clock_gettime */
#include <lowp/lowp.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { COUNT = 1 << 24 };
static float values[COUNT], decoded[COUNT];
static uint16_t codes[COUNT];

static void check(lowp_status status) {
  if (status == LOWP_SUCCESS) return;
  fprintf(stderr, "%s: %s\n", lowp_status_string(status), lowp_last_error());
  exit(1);
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Converts a few times, and prints where the last call ran and the best speed. */
static void encode(lowp_format format, size_t count, lowp_options options) {
  lowp_backend ran_on = 0;
  double best = INFINITY;
  options.ran_on = &ran_on;
  for (int i = 0; i < 6; ++i) {
    const double start = now();
    check(lowp_convert(values, LOWP_FORMAT_FLOAT32, codes, format, count, &options));
    best = fmin(best, now() - start);
  }
  printf("%-8s %6.1f G/s", lowp_backend_name(ran_on), (double)count / best / 1e9);
}

static double relative_error(lowp_format format) {
  double error = 0, total = 0;
  check(lowp_convert(codes, format, decoded, LOWP_FORMAT_FLOAT32, COUNT, NULL));
  for (size_t i = 0; i < COUNT; ++i) {
    error += pow((double)decoded[i] - values[i], 2);
    total += pow(values[i], 2);
  }
  return sqrt(error / total);
}

int main(void) {
  const lowp_options defaults = LOWP_OPTIONS_INIT;
  const lowp_format_info* format;
  const lowp_device_info* gpu = NULL;
  lowp_cpu_target target;
  int32_t threads;

  check(lowp_get_cpu_defaults(&target, &threads));
  printf("lowp %s; CPU: %s on %d threads; ", lowp_version(), lowp_cpu_target_name(target), threads);
  if (lowp_gpu_init(LOWP_BACKEND_DEFAULT, LOWP_CURRENT_DEVICE) == LOWP_SUCCESS) {
    check(lowp_get_device_info(LOWP_BACKEND_DEFAULT, LOWP_CURRENT_DEVICE, &gpu));
  }
  printf("GPU: %s\n", gpu ? gpu->name : "none");

  /* Positive, so that the unsigned E8M0 can hold them too. */
  for (size_t i = 0; i < COUNT; ++i) values[i] = 2.5F + 2 * sinf((float)i);
  printf("\n%d floats to       back end      speed  RMS error\n", COUNT);
  for (lowp_format to = LOWP_FORMAT_FLOAT16; (format = lowp_get_format_info(to)) != NULL; ++to) {
    printf("%-25s", format->name);
    encode(to, COUNT, defaults);
    printf("  %8.4f%%\n", 100 * relative_error(to));
  }

  printf("\nFloats to float8_e4m3fn  by default%s\n",
         gpu ? "           with a GPU threshold of 1M" : "");
  for (size_t count = 1 << 12; count <= COUNT; count *= 16) {
    lowp_options with_threshold = defaults;
    with_threshold.gpu_threshold = 1 << 20;
    printf("%-25zu", count);
    encode(LOWP_FORMAT_FLOAT8_E4M3FN, count, defaults);
    printf("  ");
    if (gpu) encode(LOWP_FORMAT_FLOAT8_E4M3FN, count, with_threshold);
    printf("\n");
  }
  return 0;
}
