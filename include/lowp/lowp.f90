! lowp for Fortran 2018. Compile this one file with the program's own compiler, `use lowp`, and
! link with -llowp. docs/fortran.md is the manual; lowp.h says what each constant and field means.

module lowp_types
  use, intrinsic :: iso_c_binding
  implicit none
  private
  include 'lowp_types.inc'
end module

module lowp_core
  use, intrinsic :: iso_c_binding
  use lowp_types
  implicit none
  private
  include 'lowp_core.inc'
end module

! Fortran has no templates. Each module below gives one type the name `narrow` and includes the
! same procedures, and `use` merges their generic names.

module lowp_float16_arrays
  use lowp_types, only: narrow => lowp_float16, narrow_format => LOWP_FORMAT_FLOAT16
  include 'lowp_typed.inc'
end module

module lowp_bfloat16_arrays
  use lowp_types, only: narrow => lowp_bfloat16, narrow_format => LOWP_FORMAT_BFLOAT16
  include 'lowp_typed.inc'
end module

module lowp_float8_e4m3fn_arrays
  use lowp_types, only: narrow => lowp_float8_e4m3fn, narrow_format => LOWP_FORMAT_FLOAT8_E4M3FN
  include 'lowp_typed.inc'
end module

module lowp_float8_e4m3fnuz_arrays
  use lowp_types, only: narrow => lowp_float8_e4m3fnuz, narrow_format => LOWP_FORMAT_FLOAT8_E4M3FNUZ
  include 'lowp_typed.inc'
end module

module lowp_float8_e5m2_arrays
  use lowp_types, only: narrow => lowp_float8_e5m2, narrow_format => LOWP_FORMAT_FLOAT8_E5M2
  include 'lowp_typed.inc'
end module

module lowp_float8_e5m2fnuz_arrays
  use lowp_types, only: narrow => lowp_float8_e5m2fnuz, narrow_format => LOWP_FORMAT_FLOAT8_E5M2FNUZ
  include 'lowp_typed.inc'
end module

module lowp_float8_e8m0fnu_arrays
  use lowp_types, only: narrow => lowp_float8_e8m0fnu, narrow_format => LOWP_FORMAT_FLOAT8_E8M0FNU
  include 'lowp_typed.inc'
end module

module lowp_float6_e2m3fn_arrays
  use lowp_types, only: narrow => lowp_float6_e2m3fn, narrow_format => LOWP_FORMAT_FLOAT6_E2M3FN
  include 'lowp_typed.inc'
end module

module lowp_float6_e3m2fn_arrays
  use lowp_types, only: narrow => lowp_float6_e3m2fn, narrow_format => LOWP_FORMAT_FLOAT6_E3M2FN
  include 'lowp_typed.inc'
end module

module lowp_float4_e2m1fn_arrays
  use lowp_types, only: narrow => lowp_float4_e2m1fn, narrow_format => LOWP_FORMAT_FLOAT4_E2M1FN
  include 'lowp_typed.inc'
end module

module lowp_scaling
  use, intrinsic :: iso_c_binding
  use lowp_types
  use lowp_core
  use lowp_float16_arrays, only: describe
  use lowp_bfloat16_arrays, only: describe
  implicit none
  private
  include 'lowp_scaling.inc'
end module

module lowp
  use lowp_types
  use lowp_core, only: lowp_convert, lowp_buffer_size, lowp_gpu_init, lowp_version
  use lowp_float16_arrays, only: lowp_convert
  use lowp_bfloat16_arrays, only: lowp_convert
  use lowp_float8_e4m3fn_arrays, only: lowp_convert
  use lowp_float8_e4m3fnuz_arrays, only: lowp_convert
  use lowp_float8_e5m2_arrays, only: lowp_convert
  use lowp_float8_e5m2fnuz_arrays, only: lowp_convert
  use lowp_float8_e8m0fnu_arrays, only: lowp_convert
  use lowp_float6_e2m3fn_arrays, only: lowp_convert
  use lowp_float6_e3m2fn_arrays, only: lowp_convert
  use lowp_float4_e2m1fn_arrays, only: lowp_convert
  use lowp_scaling
  implicit none
end module
