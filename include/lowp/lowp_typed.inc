! lowp_convert between the type `narrow` and both kinds of real.

use, intrinsic :: iso_c_binding
use lowp_types, only: lowp_options
use lowp_core, only: array_view, convert_views, max_rank, describe
implicit none
private
public :: lowp_convert, describe

interface lowp_convert
  module procedure from_real32, from_real64, to_real32, to_real64
end interface

interface describe
  module procedure describe_narrow
end interface

contains

subroutine describe_narrow(array, view)
  type(narrow), intent(in), target :: array(..)
  type(array_view), intent(out) :: view
  integer, parameter :: array_format = narrow_format
  include 'lowp_view.inc'
end subroutine

subroutine from_real32(src, dst, saturate, status, options, message)
  real(c_float), intent(in), target :: src(..)
  type(narrow), intent(inout), target :: dst(..)
  include 'lowp_convert.inc'
end subroutine

subroutine from_real64(src, dst, saturate, status, options, message)
  real(c_double), intent(in), target :: src(..)
  type(narrow), intent(inout), target :: dst(..)
  include 'lowp_convert.inc'
end subroutine

subroutine to_real32(src, dst, saturate, status, options, message)
  type(narrow), intent(in), target :: src(..)
  real(c_float), intent(inout), target :: dst(..)
  include 'lowp_convert.inc'
end subroutine

subroutine to_real64(src, dst, saturate, status, options, message)
  type(narrow), intent(in), target :: src(..)
  real(c_double), intent(inout), target :: dst(..)
  include 'lowp_convert.inc'
end subroutine
