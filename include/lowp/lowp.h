/* lowp: correctly rounded conversions between float64, float32, float16, bfloat16, FP8, FP6 and
 * FP4. The bytes do not depend on the processor, the thread count or the floating-point mode.
 *
 * Every function may be called from many threads at once and after fork. None prints, aborts or
 * throws. Arguments are checked before anything is written, so after any status other than
 * LOWP_SUCCESS and LOWP_ERROR_DEVICE the output is as it was; but see lowp_convert_list. */
#ifndef LOWP_LOWP_H
#define LOWP_LOWP_H

/* NOLINTBEGIN(modernize-*,performance-enum-size): this header is C99. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LOWP_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses ------------------------------------------------------------------------------- */

typedef int32_t lowp_status;
enum {
  LOWP_SUCCESS = 0,
  LOWP_ERROR_INVALID_ARGUMENT = 1,    /* or an invalid environment variable */
  LOWP_ERROR_UNSUPPORTED = 2,         /* a well-formed request that has no defined result */
  LOWP_ERROR_BACKEND_UNAVAILABLE = 3, /* no such plug-in, driver, device or instruction set here */
  LOWP_ERROR_DEVICE = 4,              /* the GPU failed; the output may be partly written */
  LOWP_ERROR_OUT_OF_MEMORY = 5
};

/* A static name for any status. Never NULL. */
LOWP_API const char* lowp_status_string(lowp_status status);

/* The cause of the calling thread's latest failure, or "" if it has had none. The text stays
 * valid until that thread's next failure. */
LOWP_API const char* lowp_last_error(void);

/* ---- Formats -------------------------------------------------------------------------------- */

/* Values are consecutive from 1 and are never reused. */
typedef int32_t lowp_format;
enum {
  LOWP_FORMAT_FLOAT64 = 1,
  LOWP_FORMAT_FLOAT32 = 2,
  LOWP_FORMAT_FLOAT16 = 3,
  LOWP_FORMAT_BFLOAT16 = 4,
  LOWP_FORMAT_FLOAT8_E4M3FN = 5,
  LOWP_FORMAT_FLOAT8_E4M3FNUZ = 6,
  LOWP_FORMAT_FLOAT8_E5M2 = 7,
  LOWP_FORMAT_FLOAT8_E5M2FNUZ = 8,
  LOWP_FORMAT_FLOAT8_E8M0FNU = 9,
  /* One code in the low bits of each byte. Higher bits are written as 0 and ignored on reading. */
  LOWP_FORMAT_FLOAT6_E2M3FN = 10,
  LOWP_FORMAT_FLOAT6_E3M2FN = 11,
  LOWP_FORMAT_FLOAT4_E2M1FN = 12,
  /* Element i starts at bit i * bits, least significant first. Spare bits are written as 0. */
  LOWP_FORMAT_FLOAT6_E2M3FN_PACKED = 13,
  LOWP_FORMAT_FLOAT6_E3M2FN_PACKED = 14,
  LOWP_FORMAT_FLOAT4_E2M1FN_PACKED = 15
};

/* clang-format off */
typedef struct lowp_float16         { uint16_t data; } lowp_float16;
typedef struct lowp_bfloat16        { uint16_t data; } lowp_bfloat16;
typedef struct lowp_float8_e4m3fn   { uint8_t data; } lowp_float8_e4m3fn;
typedef struct lowp_float8_e4m3fnuz { uint8_t data; } lowp_float8_e4m3fnuz;
typedef struct lowp_float8_e5m2     { uint8_t data; } lowp_float8_e5m2;
typedef struct lowp_float8_e5m2fnuz { uint8_t data; } lowp_float8_e5m2fnuz;
typedef struct lowp_float8_e8m0fnu  { uint8_t data; } lowp_float8_e8m0fnu;
typedef struct lowp_float6_e2m3fn   { uint8_t data; } lowp_float6_e2m3fn;
typedef struct lowp_float6_e3m2fn   { uint8_t data; } lowp_float6_e3m2fn;
typedef struct lowp_float4_e2m1fn   { uint8_t data; } lowp_float4_e2m1fn;
/* clang-format on */

/* The library owns these, and later versions may append fields. */
typedef struct lowp_format_info {
  const char* name;     /* such as "float8_e4m3fn" or "float4_e2m1fn_packed" */
  int32_t bits;         /* of one code */
  int32_t storage_bits; /* from one element of an array to the next */
  int32_t exponent_bits;
  int32_t mantissa_bits;
  int32_t bias;
  bool has_sign;
  bool has_negative_zero;
  bool has_infinity;
  bool has_nan;
  double max;
  double min_normal;
  double min_positive;
  double epsilon; /* from 1 to the next value */
} lowp_format_info;

/* NULL for an unknown format, so counting up from 1 until NULL lists them all. */
LOWP_API const lowp_format_info* lowp_get_format_info(lowp_format format);

/* The format whose lowp_format_info has this name. */
LOWP_API lowp_status lowp_format_from_name(const char* name, lowp_format* format);

/* The bytes that `count` elements take. Fails if that is more than PTRDIFF_MAX. */
LOWP_API lowp_status lowp_buffer_size(lowp_format format, size_t count, size_t* bytes);

/* ---- Options -------------------------------------------------------------------------------- */

typedef int32_t lowp_rounding;
enum {
  LOWP_ROUND_DEFAULT = 0, /* nearest-even, but up for E8M0 */
  LOWP_ROUND_NEAREST_EVEN = 1,
  LOWP_ROUND_NEAREST_AWAY = 2,
  LOWP_ROUND_TOWARD_ZERO = 3,
  LOWP_ROUND_UP = 4,        /* toward +infinity */
  LOWP_ROUND_DOWN = 5,      /* toward -infinity */
  LOWP_ROUND_STOCHASTIC = 6 /* unsupported into E8M0 */
};

typedef int32_t lowp_overflow;
enum {
  LOWP_OVERFLOW_DEFAULT = 0,  /* saturate into 8 bits or fewer, else non-finite */
  LOWP_OVERFLOW_SATURATE = 1, /* overflow and infinity give the largest value; NaN stays NaN */
  LOWP_OVERFLOW_NONFINITE = 2 /* infinity, or else NaN; FP6 and FP4 have neither and clamp */
};

typedef int32_t lowp_backend;
enum {
  LOWP_BACKEND_DEFAULT = 0, /* the variable LOWP_BACKEND, or else automatic */
  LOWP_BACKEND_AUTO = 1,
  LOWP_BACKEND_CPU = 2,
  LOWP_BACKEND_CUDA = 3,
  LOWP_BACKEND_HIP = 4
};

typedef int32_t lowp_cpu_target;
enum {
  LOWP_CPU_TARGET_DEFAULT = 0, /* the variable LOWP_CPU_TARGET, or else the best that runs here */
  LOWP_CPU_TARGET_SSE2 = 1,
  LOWP_CPU_TARGET_AVX2 = 2,
  LOWP_CPU_TARGET_AVX512 = 3,
  LOWP_CPU_TARGET_AVX512_VBMI = 4,
  LOWP_CPU_TARGET_NEON = 5,
  LOWP_CPU_TARGET_SVE = 6
};

typedef int32_t lowp_memory;
enum {
  LOWP_MEMORY_DETECT = 0,
  LOWP_MEMORY_HOST = 1,  /* a promise that the CPU can reach both arrays */
  LOWP_MEMORY_DEVICE = 2 /* a promise that both are on the calling thread's current device */
};

enum {
  LOWP_FLAG_STREAM = 1 /* `stream` is given; a flag, because NULL is the default stream */
};

/* Must call task(task_context, i) once for each i below task_count, on any threads and in any
 * order, and return when all of those calls have returned. */
typedef void (*lowp_parallel_for)(void* context, size_t task_count,
                                  void (*task)(void* task_context, size_t index),
                                  void* task_context);

/* What a conversion met. Each call overwrites all of it. */
typedef struct lowp_statistics {
  double largest_magnitude; /* of the source, less its NaNs; 0 if there is none */
  uint64_t overflows;       /* finite values that rounded past the target's largest */
  uint64_t nans;            /* in the source */
  uint64_t flushed_to_zero; /* nonzero values that became zero, or lay below E8M0's range */
} lowp_statistics;

/* Start from LOWP_OPTIONS_INIT. Zero means the default in every field but `size`. A struct from
 * an older header is accepted, and so is one from a newer header whose extra fields are zero. */
typedef struct lowp_options {
  uint32_t size;
  lowp_rounding rounding;
  lowp_overflow overflow;
  int32_t threads;      /* the most to use; 0: LOWP_NUM_THREADS, or else the affinity mask */
  uint64_t seed;        /* stochastic rounding draws from the seed and each element's index */
  uint64_t first_index; /* the index of src[0], so that shards equal one call */
  lowp_backend backend;
  lowp_cpu_target cpu_target;
  lowp_memory memory;
  uint32_t flags;
  /* A cudaStream_t or hipStream_t whose earlier work the call follows. If both arrays are on a
   * device, the call only enqueues. Otherwise it returns when done. */
  void* stream;
  /* Host arrays of this many elements or more go to a GPU, if there is one, and smaller ones do
   * not. 0: LOWP_GPU_THRESHOLD, or else whichever side measures faster. */
  uint64_t gpu_threshold;
  lowp_parallel_for parallel_for; /* replaces the library's own threads */
  void* parallel_context;
  lowp_backend* ran_on; /* on success, receives the back end that did the arithmetic */
  /* Filled by lowp_convert and lowp_convert_strided, and refused by the rest. It must be on the
   * device if both arrays are, and else in host memory. */
  lowp_statistics* statistics;
} lowp_options;

/* clang-format off */
#ifdef __cplusplus
#define LOWP_OPTIONS_INIT \
  {sizeof(lowp_options), 0, 0, 0, 0, 0, 0, 0, 0, 0, nullptr, 0, nullptr, nullptr, nullptr, nullptr}
#else
#define LOWP_OPTIONS_INIT {.size = sizeof(lowp_options)}
#endif
/* clang-format on */

/* ---- Arrays --------------------------------------------------------------------------------- */

/* Converts `count` elements, rounding once. NULL options are the defaults.
 *
 * Each array may be in host, pinned, managed or device memory, and must be aligned to its
 * element. With a count of 0 the pointers may be NULL. `dst == src` works between formats of equal
 * width and, in host memory, into a narrower one. Any other overlap is refused. */
LOWP_API lowp_status lowp_convert(const void* src, lowp_format from, void* dst, lowp_format to,
                                  size_t count, const lowp_options* options);

enum { LOWP_MAX_RANK = 16 };

/* lowp_convert on arrays of `rank` dimensions, both in host memory or both on one device. Element
 * indices are row-major over `shape`. A rank of 0 is one element.
 *
 * Strides are in bytes, and multiples of the element's size. They may be negative, and in the
 * source 0. NULL strides mean row-major without gaps. In a packed array the last stride is 1, and
 * each row starts on a byte. No two elements of dst may coincide. The spans of src and dst must
 * not overlap, unless they are the same array with the same strides and width. */
LOWP_API lowp_status lowp_convert_strided(const void* src, lowp_format from,
                                          const ptrdiff_t* src_strides, void* dst, lowp_format to,
                                          const ptrdiff_t* dst_strides, const size_t* shape,
                                          int32_t rank, const lowp_options* options);

typedef struct lowp_list_item {
  const void* src;
  void* dst;
  size_t count;
} lowp_list_item;

/* lowp_convert on each item, with many small device arrays sharing one launch. Element indices run
 * on from one item to the next. `items` is in host memory and is not needed after the call. No
 * item's dst may overlap another item's src or dst. A list with a host array runs item by item, so
 * if a GPU turns out to be unusable or full, the items before that one have been written. */
LOWP_API lowp_status lowp_convert_list(const lowp_list_item* items, size_t item_count,
                                       lowp_format from, lowp_format to,
                                       const lowp_options* options);

/* Flip or clear the sign of each element, NaNs included; arrays are as for lowp_convert. FNUZ zero
 * and NaN stay as they are. E8M0 has no negative values, so negating one gives NaN. */
LOWP_API lowp_status lowp_negate(const void* src, void* dst, lowp_format format, size_t count,
                                 const lowp_options* options);
LOWP_API lowp_status lowp_abs(const void* src, void* dst, lowp_format format, size_t count,
                              const lowp_options* options);

/* ---- Scaled and block formats -------------------------------------------------------------- */

/* How an E8M0 scale follows from its block's largest magnitude. */
typedef int32_t lowp_mx_rule;
enum { LOWP_MX_FLOOR = 0, LOWP_MX_RCEIL = 1, LOWP_MX_CEIL = 2, LOWP_MX_EVEN = 3 };

typedef int32_t lowp_scale_layout;
enum {
  LOWP_SCALES_PLAIN = 0,   /* row-major, without gaps */
  LOWP_SCALES_SWIZZLED = 1 /* the 128 x 4 tiles of Blackwell's GEMMs; for MX and NVFP4 */
};

enum {
  LOWP_SUPPLY_SCALES = 1,      /* lowp_quantize reads `scales` and does not write them */
  LOWP_SUPPLY_TENSOR_SCALE = 2 /* likewise NVFP4's `tensor_scale`; implied by the flag above */
};

/* The scale's format picks the recipe, which docs/scaling.md gives in full:
 *
 *   scale                       element                             block
 *   float32, bfloat16, float16  E4M3FN, E4M3FNUZ, E5M2, E5M2FNUZ    any
 *   E8M0 (MX)                   E4M3FN, E5M2, E2M3, E3M2, E2M1      1 x 32
 *   E4M3FN (NVFP4)              E2M1                                1 x 16
 *
 * FP6 and FP4 elements may be packed or not. Start from lowp_scheme_from_name or
 * LOWP_SCHEME_INIT. `size` works as in lowp_options. */
typedef struct lowp_scheme {
  uint32_t size;
  lowp_format element;
  lowp_format scale;
  lowp_mx_rule rule;
  uint64_t block_rows; /* 0: all of them */
  uint64_t block_cols;
  lowp_scale_layout layout;
  uint32_t flags;
  double element_max; /* what float scales map a block's largest magnitude to; 0: the format's */
} lowp_scheme;

/* clang-format off */
#define LOWP_SCHEME_INIT {sizeof(lowp_scheme), 0, 0, 0, 0, 0, 0, 0, 0}
/* clang-format on */

/* "mxfp8_e4m3", "mxfp8_e5m2", "mxfp6_e2m3", "mxfp6_e3m2", "mxfp4" and "nvfp4", with packed
 * elements; and "fp8_E_B", with float32 scales, where E is e4m3, e4m3fnuz, e5m2 or e5m2fnuz and B
 * is tensor, row, group (1 x 128) or tile (128 x 128). `scheme->size` must be set. */
LOWP_API lowp_status lowp_scheme_from_name(const char* name, lowp_scheme* scheme);

/* A quantised matrix. The caller owns its memory. */
typedef struct lowp_quantized {
  size_t rows;
  size_t cols;
  void* data;
  size_t row_bytes;    /* from one row of `data` to the next; 0: the least that holds a row */
  void* scales;        /* one for each block */
  float* tensor_scale; /* NVFP4 only */
} lowp_quantized;

typedef struct lowp_quantized_sizes {
  size_t row_bytes; /* the least */
  size_t data_bytes;
  size_t scale_rows; /* of blocks, without the swizzle's padding */
  size_t scale_cols;
  size_t scale_bytes; /* with it */
} lowp_quantized_sizes;

LOWP_API lowp_status lowp_get_quantized_sizes(const lowp_scheme* scheme, size_t rows, size_t cols,
                                              lowp_quantized_sizes* sizes);

/* The four functions below run where their arrays are, which must be all in host memory or all on
 * one device, and apart from each other. With a stream they only enqueue. A tensor scale that is
 * only read may be in host memory all the same. With no rows or no columns, nothing is read or
 * written but lowp_amax's result.
 *
 * The wide matrix is float32, bfloat16 or float16. Its `row_stride` is in elements; 0 means cols.
 * options.rounding may be nearest-even or, for the elements of lowp_quantize, stochastic.
 * Elements always saturate, and decoded values overflow to infinity unless options.overflow is
 * LOWP_OVERFLOW_SATURATE. */
LOWP_API lowp_status lowp_quantize(const void* src, lowp_format from, size_t row_stride,
                                   const lowp_quantized* dst, const lowp_scheme* scheme,
                                   const lowp_options* options);

LOWP_API lowp_status lowp_dequantize(const lowp_quantized* src, const lowp_scheme* scheme,
                                     void* dst, lowp_format to, size_t row_stride,
                                     const lowp_options* options);

/* The largest magnitude, or 0 if there is none. Any NaN makes it NaN, unless `finite_only`, which
 * passes over NaNs and infinities as NVFP4's tensor scale does. */
LOWP_API lowp_status lowp_amax(const void* src, lowp_format from, size_t rows, size_t cols,
                               size_t row_stride, bool finite_only, float* amax,
                               const lowp_options* options);

/* Re-encodes E4M3FN elements with float scales as E4M3FNUZ with those scales doubled, which decodes
 * to the same values, but for the sign of zero. `scheme` describes `src`. `dst` has the same shape,
 * and may share its data, its scales or both. A finite scale too large to double is refused in
 * host memory; on a device, where lowp does not look, it becomes NaN. */
LOWP_API lowp_status lowp_reencode_as_fnuz(const lowp_quantized* src, const lowp_quantized* dst,
                                           const lowp_scheme* scheme, const lowp_options* options);

/* ---- Typed functions ------------------------------------------------------------------------ */

/* For each type t, four exported functions:
 *   lowp_float_to_<t>, lowp_<t>_to_float   lowp_convert with default options but for `saturate`
 *   lowp_<t>_from_float, lowp_<t>_value    the same for one value, which cannot fail */
#define LOWP_FOR_EACH_TYPE(X)         \
  X(float16, FLOAT16)                 \
  X(bfloat16, BFLOAT16)               \
  X(float8_e4m3fn, FLOAT8_E4M3FN)     \
  X(float8_e4m3fnuz, FLOAT8_E4M3FNUZ) \
  X(float8_e5m2, FLOAT8_E5M2)         \
  X(float8_e5m2fnuz, FLOAT8_E5M2FNUZ) \
  X(float8_e8m0fnu, FLOAT8_E8M0FNU)   \
  X(float6_e2m3fn, FLOAT6_E2M3FN)     \
  X(float6_e3m2fn, FLOAT6_E3M2FN)     \
  X(float4_e2m1fn, FLOAT4_E2M1FN)

#define LOWP_DECLARE_TYPED_FUNCTIONS(t, T)                                                 \
  LOWP_API lowp_status lowp_float_to_##t(const float* src, lowp_##t* dst, size_t count,    \
                                         bool saturate);                                   \
  LOWP_API lowp_status lowp_##t##_to_float(const lowp_##t* src, float* dst, size_t count); \
  LOWP_API lowp_##t lowp_##t##_from_float(float value, bool saturate);                     \
  LOWP_API float lowp_##t##_value(lowp_##t code);
LOWP_FOR_EACH_TYPE(LOWP_DECLARE_TYPED_FUNCTIONS)
#undef LOWP_DECLARE_TYPED_FUNCTIONS

/* ---- The library and its back ends ---------------------------------------------------------- */

/* "major.minor.patch" of the library that is loaded. */
LOWP_API const char* lowp_version(void);

/* The names that LOWP_BACKEND and LOWP_CPU_TARGET take. NULL for an unknown value, so counting up
 * from 1 until NULL lists them all. */
LOWP_API const char* lowp_backend_name(lowp_backend backend);
LOWP_API const char* lowp_cpu_target_name(lowp_cpu_target target);

/* Whether this build has the target and this processor runs it. */
LOWP_API bool lowp_cpu_target_available(lowp_cpu_target target);

/* The target and the most threads that calls use by default. */
LOWP_API lowp_status lowp_get_cpu_defaults(lowp_cpu_target* target, int32_t* threads);

/* The three functions below take LOWP_BACKEND_CUDA or LOWP_BACKEND_HIP, or _AUTO for the first of
 * those that has a device, or _DEFAULT. `device` is the vendor's ordinal. They start the vendor's
 * runtime, after which a forked child cannot use it. */
enum { LOWP_CURRENT_DEVICE = -1 };

/* Succeeds only if there is a device. Otherwise lowp_last_error says what is missing. */
LOWP_API lowp_status lowp_get_device_count(lowp_backend backend, int32_t* count);

typedef int32_t lowp_fp8_family;
enum {
  LOWP_FP8_FAMILY_NONE = 0, /* no FP8 arithmetic; lowp converts every format there all the same */
  LOWP_FP8_FAMILY_OCP = 1,  /* E4M3FN and E5M2 */
  LOWP_FP8_FAMILY_FNUZ = 2  /* E4M3FNUZ and E5M2FNUZ */
};

/* The library owns these, and later versions may append fields. */
typedef struct lowp_device_info {
  const char* name;
  const char* architecture; /* such as "sm_90" or "gfx942" */
  uint64_t memory_bytes;
  lowp_backend backend;
  lowp_fp8_family fp8_family;
} lowp_device_info;

LOWP_API lowp_status lowp_get_device_info(lowp_backend backend, int32_t device,
                                          const lowp_device_info** info);

/* Loads the kernels and checks them against the CPU, which the first use of a device otherwise
 * does. Call it before capturing a graph. A device that disagrees with the CPU is refused. Host
 * arrays that this thread offloads afterwards go to this device, and not to its current one. */
LOWP_API lowp_status lowp_gpu_init(lowp_backend backend, int32_t device);

/* The least count at which host arrays, pinned or pageable, go to a GPU under these options: the
 * threshold if one is set, or else the crossover in this process's timings so far. UINT64_MAX if
 * the CPU has been faster at every size. Starts no runtime. */
LOWP_API lowp_status lowp_get_gpu_threshold(lowp_format from, lowp_format to, bool pinned,
                                            const lowp_options* options, uint64_t* count);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*,performance-enum-size) */

#endif /* LOWP_LOWP_H */
