/* A program as it was compiled against lowp 0.1, with that version's layouts and numbers in place
 * of the header. Every liblowp.so.1 must run it unchanged. Do not edit it. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

/* Nonzero bytes follow each sized struct, so a library that reads past `size` fails. */
struct options {
  uint32_t size;
  int32_t rounding, overflow, threads;
  uint64_t seed, first_index;
  int32_t backend, cpu_target, memory;
  uint32_t flags;
  void* stream;
  uint64_t gpu_threshold;
  void *parallel_for, *parallel_context;
  int32_t* ran_on;
  void* statistics;
  uint8_t beyond[64];
};
struct scheme {
  uint32_t size;
  int32_t element, scale, rule;
  uint64_t block_rows, block_cols;
  int32_t layout;
  uint32_t flags;
  double element_max;
  uint8_t beyond[64];
};
struct quantized {
  size_t rows, cols;
  void* data;
  size_t row_bytes;
  void *scales, *tensor_scale;
};
struct statistics {
  double largest_magnitude;
  uint64_t overflows, nans, flushed_to_zero;
};

int32_t lowp_convert(const void*, int32_t, void*, int32_t, size_t, const struct options*);
int32_t lowp_convert_strided(const void*, int32_t, const ptrdiff_t*, void*, int32_t,
                             const ptrdiff_t*, const size_t*, int32_t, const struct options*);
int32_t lowp_float_to_float16(const float*, uint16_t*, size_t, bool);
int32_t lowp_scheme_from_name(const char*, struct scheme*);
int32_t lowp_quantize(const void*, int32_t, size_t, const struct quantized*, const struct scheme*,
                      const struct options*);
int32_t lowp_dequantize(const struct quantized*, const struct scheme*, void*, int32_t, size_t,
                        const struct options*);

enum { FLOAT32 = 2, E4M3FN = 5, E8M0 = 9, FP4_PACKED = 15 };
enum { TOWARD_ZERO = 3, STOCHASTIC = 6, NONFINITE = 2, CPU = 2, INVALID_ARGUMENT = 1 };

static int failures;
static void check(bool holds, const char* claim) {
  if (holds) return;
  ++failures;
  fprintf(stderr, "FAILED: %s\n", claim);
}

static struct options default_options(void) {
  struct options options = {.size = 96};
  memset(options.beyond, 0xA5, sizeof options.beyond);
  return options;
}

static void conversions(void) {
  const float values[4] = {1.0F, 0.3F, 70000.0F, 1e-9F};
  const ptrdiff_t backwards = -4;
  const size_t count = 4;
  uint16_t halves[4];
  uint8_t codes[4];
  int32_t ran_on = 0;
  struct statistics seen = {0};
  struct options options = default_options();

  check(lowp_float_to_float16(values, halves, 4, true) == 0 && halves[2] == 0x7BFF, "typed call");
  check(lowp_convert(values, FLOAT32, codes, 0, 4, NULL) == INVALID_ARGUMENT, "refusal");

  options.overflow = NONFINITE;
  options.ran_on = &ran_on;
  options.statistics = &seen;
  check(lowp_convert(values, FLOAT32, codes, E4M3FN, 4, &options) == 0 &&
            memcmp(codes, "\x38\x2A\x7F\x00", 4) == 0 && ran_on == CPU,
        "options");
  check(seen.largest_magnitude == 70000 && seen.overflows == 1 && seen.nans == 0 &&
            seen.flushed_to_zero == 1,
        "statistics");

  options = default_options();
  options.rounding = TOWARD_ZERO;
  check(lowp_convert_strided(values + 3, FLOAT32, &backwards, codes, E4M3FN, NULL, &count, 1,
                             &options) == 0 &&
            memcmp(codes, "\x00\x7E\x29\x38", 4) == 0,
        "strides");
}

/* Each value lies halfway between two codes, so it shows one bit of the frozen generator. */
static void stochastic_rounding(void) {
  float values[32];
  uint8_t codes[32];
  uint32_t rounded_up = 0;
  struct options options = default_options();
  options.rounding = STOCHASTIC;
  options.seed = 7;
  options.first_index = 1000;
  for (int i = 0; i < 32; ++i) values[i] = 1.0625F;
  check(lowp_convert(values, FLOAT32, codes, E4M3FN, 32, &options) == 0, "stochastic call");
  for (int i = 0; i < 32; ++i) rounded_up |= (codes[i] & 1U) << i;
  check(rounded_up == 0x2076FE5FU, "stochastic bits");
}

static void scaling(void) {
  float values[32], decoded[32] = {0};
  uint8_t data[16] = {0}, scale = 0;
  const struct quantized matrix = {.rows = 1, .cols = 32, .data = data, .scales = &scale};
  struct scheme scheme = {.size = 48};
  memset(scheme.beyond, 0xA5, sizeof scheme.beyond);
  for (int i = 0; i < 32; ++i) values[i] = i % 2 ? 24.0F : -4.0F;

  check(lowp_scheme_from_name("mxfp4", &scheme) == 0 && scheme.element == FP4_PACKED &&
            scheme.scale == E8M0 && scheme.block_cols == 32 && scheme.beyond[0] == 0xA5,
        "scheme");
  check(lowp_quantize(values, FLOAT32, 0, &matrix, &scheme, NULL) == 0 && data[15] == 0x7A &&
            scale == 129,
        "quantize");
  check(lowp_dequantize(&matrix, &scheme, decoded, FLOAT32, 0, NULL) == 0 && decoded[30] == -4 &&
            decoded[31] == 24,
        "dequantize");
}

int main(void) {
  conversions();
  stochastic_rounding();
  scaling();
  return failures != 0;
}
