! What does not depend on an array's type: errors, options and the calls into C.

public :: lowp_convert, lowp_buffer_size, lowp_gpu_init, lowp_version
public :: array_view, max_rank, describe, convert_views, c_options, report, refuse, fail

integer, parameter :: max_rank = 15

! Where an array's elements lie. It is valid while the array is, which must be a target.
type :: array_view
  type(c_ptr) :: first
  integer(c_int32_t) :: format, rank, element_bytes
  logical :: dense
  integer(c_size_t) :: count, extents(max_rank)
  integer(c_ptrdiff_t) :: strides(max_rank) ! in bytes
end type

! Not a function, as copying the result would take longer than a short conversion.
interface describe
  module procedure describe_real32, describe_real64
end interface

interface lowp_convert
  module procedure convert_pointers
end interface

interface
  integer(c_int32_t) function c_convert(src, from, dst, to, count, options) &
      bind(c, name='lowp_convert')
    import
    type(c_ptr), value :: src, dst
    integer(c_int32_t), value :: from, to
    integer(c_size_t), value :: count
    type(lowp_options), intent(in) :: options
  end function

  integer(c_int32_t) function c_convert_strided(src, from, src_strides, dst, to, dst_strides, &
      shape, rank, options) bind(c, name='lowp_convert_strided')
    import
    type(c_ptr), value :: src, dst
    integer(c_int32_t), value :: from, to, rank
    integer(c_ptrdiff_t), intent(in) :: src_strides(*), dst_strides(*)
    integer(c_size_t), intent(in) :: shape(*)
    type(lowp_options), intent(in) :: options
  end function

  integer(c_int32_t) function c_buffer_size(format, count, bytes) bind(c, name='lowp_buffer_size')
    import
    integer(c_int32_t), value :: format
    integer(c_size_t), value :: count
    integer(c_size_t), intent(inout) :: bytes
  end function

  integer(c_int32_t) function c_gpu_init(backend, device) bind(c, name='lowp_gpu_init')
    import
    integer(c_int32_t), value :: backend, device
  end function

  type(c_ptr) function c_last_error() bind(c, name='lowp_last_error')
    import
  end function

  type(c_ptr) function c_version() bind(c, name='lowp_version')
    import
  end function

  integer(c_size_t) function c_strlen(text) bind(c, name='strlen')
    import
    type(c_ptr), value :: text
  end function
end interface

contains

subroutine describe_real32(array, view)
  real(c_float), intent(in), target :: array(..)
  type(array_view), intent(out) :: view
  integer, parameter :: array_format = LOWP_FORMAT_FLOAT32
  include 'lowp_view.inc'
end subroutine

subroutine describe_real64(array, view)
  real(c_double), intent(in), target :: array(..)
  type(array_view), intent(out) :: view
  integer, parameter :: array_format = LOWP_FORMAT_FLOAT64
  include 'lowp_view.inc'
end subroutine

! A subroutine, because gfortran keeps a function result's length in static memory, which threads
! would share.
subroutine read_c_string(pointer, text)
  type(c_ptr), intent(in) :: pointer
  character(:), allocatable, intent(out) :: text
  character(kind=c_char), pointer :: characters(:)
  call c_f_pointer(pointer, characters, [c_strlen(pointer)])
  allocate (character(size(characters)) :: text)
  text = transfer(characters, text)
end subroutine

subroutine fail(code, cause, status, message)
  integer(c_int32_t), intent(in) :: code
  character(*), intent(in) :: cause
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  if (.not. present(status)) error stop 'lowp: '//cause
  status = code
  if (present(message)) message = cause
end subroutine

subroutine refuse(cause, status, message)
  character(*), intent(in) :: cause
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  call fail(LOWP_ERROR_INVALID_ARGUMENT, cause, status, message)
end subroutine

! Hands on what a C function returned.
subroutine report(code, status, message)
  integer(c_int32_t), intent(in) :: code
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  character(:), allocatable :: cause
  if (code == LOWP_SUCCESS) then
    if (present(status)) status = code
  else
    call read_c_string(c_last_error(), cause)
    call fail(code, cause, status, message)
  end if
end subroutine

type(lowp_options) function c_options(options, saturate)
  type(lowp_options), intent(in), optional :: options
  logical, intent(in), optional :: saturate
  c_options = lowp_options()
  if (present(options)) c_options = options
  c_options%size = int(c_sizeof(c_options), c_int32_t)
  if (present(saturate)) then
    c_options%overflow = merge(LOWP_OVERFLOW_SATURATE, LOWP_OVERFLOW_NONFINITE, saturate)
  end if
end function

subroutine convert_pointers(src, from, dst, to, count, saturate, status, options, message)
  type(c_ptr), intent(in) :: src, dst
  integer(c_int32_t), intent(in) :: from, to
  integer(c_size_t), intent(in) :: count
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  call report(c_convert(src, from, dst, to, count, c_options(options, saturate)), status, message)
end subroutine

logical function conformable(a, b)
  type(array_view), intent(in) :: a, b
  if (a%rank == b%rank) then
    conformable = all(a%extents(:a%rank) == b%extents(:b%rank))
  else
    conformable = a%count == b%count .and. (a%rank == 1 .or. b%rank == 1)
  end if
end function

! The strides of `view` over the axes of `shaped`, last axis first. A vector is folded to fit.
function c_strides(view, shaped) result(strides)
  type(array_view), intent(in) :: view, shaped
  integer(c_ptrdiff_t) :: strides(max_rank), step
  integer :: axis
  step = view%strides(1)
  do axis = 1, shaped%rank
    if (view%rank == shaped%rank) step = view%strides(axis)
    strides(shaped%rank + 1 - axis) = step
    step = step * shaped%extents(axis)
  end do
end function

! With the axes reversed, C's row-major indices are Fortran's array element order.
integer(c_int32_t) function convert_sections(src, dst, shaped, options) result(code)
  type(array_view), intent(in) :: src, dst, shaped
  type(lowp_options), intent(in) :: options
  integer(c_size_t) :: extents(max_rank)
  extents(:shaped%rank) = shaped%extents(shaped%rank:1:-1)
  code = c_convert_strided(src%first, src%format, c_strides(src, shaped), dst%first, dst%format, &
                           c_strides(dst, shaped), extents, shaped%rank, options)
end function

subroutine convert_views(src, dst, saturate, status, options, message)
  type(array_view), intent(in) :: src, dst
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  if (min(src%count, dst%count) < 0) then
    call refuse('an assumed-size array has no known size; pass a section of it', status, message)
  else if (.not. conformable(src, dst)) then
    call refuse('src and dst differ in shape', status, message)
  else if (src%dense .and. dst%dense) then
    call convert_pointers(src%first, src%format, dst%first, dst%format, src%count, saturate, &
                          status, options, message)
  else if (src%rank >= dst%rank) then
    call report(convert_sections(src, dst, src, c_options(options, saturate)), status, message)
  else
    call report(convert_sections(src, dst, dst, c_options(options, saturate)), status, message)
  end if
end subroutine

subroutine lowp_buffer_size(format, count, bytes, status, message)
  integer(c_int32_t), intent(in) :: format
  integer(c_size_t), intent(in) :: count
  integer(c_size_t), intent(out) :: bytes
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  bytes = 0
  call report(c_buffer_size(format, count, bytes), status, message)
end subroutine

subroutine lowp_gpu_init(backend, device, status, message)
  integer(c_int32_t), intent(in) :: backend, device
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  call report(c_gpu_init(backend, device), status, message)
end subroutine

function lowp_version() result(version)
  character(:), allocatable :: version
  call read_c_string(c_version(), version)
end function
