! The constants and structs of lowp.h, for the module lowp_types.

integer(c_int32_t), parameter, public :: &
  LOWP_SUCCESS = 0, &
  LOWP_ERROR_INVALID_ARGUMENT = 1, &
  LOWP_ERROR_UNSUPPORTED = 2, &
  LOWP_ERROR_BACKEND_UNAVAILABLE = 3, &
  LOWP_ERROR_DEVICE = 4, &
  LOWP_ERROR_OUT_OF_MEMORY = 5

integer(c_int32_t), parameter, public :: &
  LOWP_FORMAT_FLOAT64 = 1, &
  LOWP_FORMAT_FLOAT32 = 2, &
  LOWP_FORMAT_FLOAT16 = 3, &
  LOWP_FORMAT_BFLOAT16 = 4, &
  LOWP_FORMAT_FLOAT8_E4M3FN = 5, &
  LOWP_FORMAT_FLOAT8_E4M3FNUZ = 6, &
  LOWP_FORMAT_FLOAT8_E5M2 = 7, &
  LOWP_FORMAT_FLOAT8_E5M2FNUZ = 8, &
  LOWP_FORMAT_FLOAT8_E8M0FNU = 9, &
  LOWP_FORMAT_FLOAT6_E2M3FN = 10, &
  LOWP_FORMAT_FLOAT6_E3M2FN = 11, &
  LOWP_FORMAT_FLOAT4_E2M1FN = 12, &
  LOWP_FORMAT_FLOAT6_E2M3FN_PACKED = 13, &
  LOWP_FORMAT_FLOAT6_E3M2FN_PACKED = 14, &
  LOWP_FORMAT_FLOAT4_E2M1FN_PACKED = 15

integer(c_int32_t), parameter, public :: &
  LOWP_ROUND_DEFAULT = 0, &
  LOWP_ROUND_NEAREST_EVEN = 1, &
  LOWP_ROUND_NEAREST_AWAY = 2, &
  LOWP_ROUND_TOWARD_ZERO = 3, &
  LOWP_ROUND_UP = 4, &
  LOWP_ROUND_DOWN = 5, &
  LOWP_ROUND_STOCHASTIC = 6

integer(c_int32_t), parameter, public :: &
  LOWP_OVERFLOW_DEFAULT = 0, &
  LOWP_OVERFLOW_SATURATE = 1, &
  LOWP_OVERFLOW_NONFINITE = 2

integer(c_int32_t), parameter, public :: &
  LOWP_BACKEND_DEFAULT = 0, &
  LOWP_BACKEND_AUTO = 1, &
  LOWP_BACKEND_CPU = 2, &
  LOWP_BACKEND_CUDA = 3, &
  LOWP_BACKEND_HIP = 4

integer(c_int32_t), parameter, public :: &
  LOWP_CPU_TARGET_DEFAULT = 0, &
  LOWP_CPU_TARGET_SSE2 = 1, &
  LOWP_CPU_TARGET_AVX2 = 2, &
  LOWP_CPU_TARGET_AVX512 = 3, &
  LOWP_CPU_TARGET_AVX512_VBMI = 4, &
  LOWP_CPU_TARGET_NEON = 5, &
  LOWP_CPU_TARGET_SVE = 6

integer(c_int32_t), parameter, public :: &
  LOWP_MEMORY_DETECT = 0, &
  LOWP_MEMORY_HOST = 1, &
  LOWP_MEMORY_DEVICE = 2

integer(c_int32_t), parameter, public :: &
  LOWP_FLAG_STREAM = 1

integer(c_int32_t), parameter, public :: &
  LOWP_MX_FLOOR = 0, &
  LOWP_MX_RCEIL = 1, &
  LOWP_MX_CEIL = 2, &
  LOWP_MX_EVEN = 3

integer(c_int32_t), parameter, public :: &
  LOWP_SCALES_PLAIN = 0, &
  LOWP_SCALES_SWIZZLED = 1

integer(c_int32_t), parameter, public :: &
  LOWP_SUPPLY_SCALES = 1, &
  LOWP_SUPPLY_TENSOR_SCALE = 2

integer(c_int32_t), parameter, public :: &
  LOWP_CURRENT_DEVICE = -1

type, bind(c), public :: lowp_float16
  integer(c_int16_t) :: data
end type

type, bind(c), public :: lowp_bfloat16
  integer(c_int16_t) :: data
end type

type, bind(c), public :: lowp_float8_e4m3fn
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float8_e4m3fnuz
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float8_e5m2
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float8_e5m2fnuz
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float8_e8m0fnu
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float6_e2m3fn
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float6_e3m2fn
  integer(c_int8_t) :: data
end type

type, bind(c), public :: lowp_float4_e2m1fn
  integer(c_int8_t) :: data
end type

! Each call fills in `size`. Unsigned fields are signed here, with the same bits.
type, bind(c), public :: lowp_options
  integer(c_int32_t) :: size = 0
  integer(c_int32_t) :: rounding = LOWP_ROUND_DEFAULT
  integer(c_int32_t) :: overflow = LOWP_OVERFLOW_DEFAULT
  integer(c_int32_t) :: threads = 0
  integer(c_int64_t) :: seed = 0
  integer(c_int64_t) :: first_index = 0
  integer(c_int32_t) :: backend = LOWP_BACKEND_DEFAULT
  integer(c_int32_t) :: cpu_target = LOWP_CPU_TARGET_DEFAULT
  integer(c_int32_t) :: memory = LOWP_MEMORY_DETECT
  integer(c_int32_t) :: flags = 0
  type(c_ptr) :: stream = c_null_ptr
  integer(c_int64_t) :: gpu_threshold = 0
  type(c_funptr) :: parallel_for = c_null_funptr
  type(c_ptr) :: parallel_context = c_null_ptr
  type(c_ptr) :: ran_on = c_null_ptr
  type(c_ptr) :: statistics = c_null_ptr
end type

type, bind(c), public :: lowp_statistics
  real(c_double) :: largest_magnitude = 0
  integer(c_int64_t) :: overflows = 0, nans = 0, flushed_to_zero = 0
end type

! In the three types below, as in C, a row is contiguous: it is a column of the Fortran matrix.
type, bind(c), public :: lowp_scheme
  integer(c_int32_t) :: size = 0
  integer(c_int32_t) :: element = 0, scale = 0
  integer(c_int32_t) :: rule = LOWP_MX_FLOOR
  integer(c_int64_t) :: block_rows = 0, block_cols = 0
  integer(c_int32_t) :: layout = LOWP_SCALES_PLAIN
  integer(c_int32_t) :: flags = 0
  real(c_double) :: element_max = 0
end type

type, bind(c), public :: lowp_quantized
  integer(c_size_t) :: rows = 0, cols = 0
  type(c_ptr) :: data = c_null_ptr
  integer(c_size_t) :: row_bytes = 0
  type(c_ptr) :: scales = c_null_ptr, tensor_scale = c_null_ptr
end type

type, bind(c), public :: lowp_quantized_sizes
  integer(c_size_t) :: row_bytes = 0, data_bytes = 0
  integer(c_size_t) :: scale_rows = 0, scale_cols = 0, scale_bytes = 0
end type
