! Scaled and block formats. C's rows are the columns of a Fortran matrix.

public :: lowp_matrix, lowp_quantize, lowp_dequantize
public :: lowp_scheme_from_name, lowp_get_quantized_sizes

! A quantised matrix in host memory.
type :: lowp_matrix
  type(lowp_scheme) :: scheme
  integer(c_size_t) :: extents(2) = 0
  integer(c_int8_t), allocatable :: data(:, :) ! the bytes of each column
  integer(c_int8_t), allocatable :: scales(:)  ! the bytes of the scales
  real(c_float) :: tensor_scale = 1            ! NVFP4 only
end type

interface lowp_quantize
  module procedure quantize_real32, quantize_float16, quantize_bfloat16, quantize_pointers
end interface

interface lowp_dequantize
  module procedure dequantize_real32, dequantize_float16, dequantize_bfloat16, dequantize_pointers
end interface

interface
  integer(c_int32_t) function c_scheme_from_name(name, scheme) bind(c, name='lowp_scheme_from_name')
    import
    character(kind=c_char), intent(in) :: name(*)
    type(lowp_scheme), intent(inout) :: scheme
  end function

  integer(c_int32_t) function c_get_quantized_sizes(scheme, rows, cols, sizes) &
      bind(c, name='lowp_get_quantized_sizes')
    import
    type(lowp_scheme), intent(in) :: scheme
    integer(c_size_t), value :: rows, cols
    type(lowp_quantized_sizes), intent(inout) :: sizes
  end function

  integer(c_int32_t) function c_quantize(src, from, row_stride, dst, scheme, options) &
      bind(c, name='lowp_quantize')
    import
    type(c_ptr), value :: src
    integer(c_int32_t), value :: from
    integer(c_size_t), value :: row_stride
    type(lowp_quantized), intent(in) :: dst
    type(lowp_scheme), intent(in) :: scheme
    type(lowp_options), intent(in) :: options
  end function

  integer(c_int32_t) function c_dequantize(src, scheme, dst, to, row_stride, options) &
      bind(c, name='lowp_dequantize')
    import
    type(lowp_quantized), intent(in) :: src
    type(lowp_scheme), intent(in) :: scheme
    type(c_ptr), value :: dst
    integer(c_int32_t), value :: to
    integer(c_size_t), value :: row_stride
    type(lowp_options), intent(in) :: options
  end function
end interface

contains

type(lowp_scheme) function c_scheme(scheme)
  type(lowp_scheme), intent(in) :: scheme
  c_scheme = scheme
  c_scheme%size = int(c_sizeof(scheme), c_int32_t)
end function

subroutine lowp_scheme_from_name(name, scheme, status, message)
  character(*), intent(in) :: name
  type(lowp_scheme), intent(out) :: scheme
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  scheme = c_scheme(lowp_scheme())
  call report(c_scheme_from_name(trim(name)//c_null_char, scheme), status, message)
end subroutine

subroutine lowp_get_quantized_sizes(scheme, rows, cols, sizes, status, message)
  type(lowp_scheme), intent(in) :: scheme
  integer(c_size_t), intent(in) :: rows, cols
  type(lowp_quantized_sizes), intent(out) :: sizes
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  call report(c_get_quantized_sizes(c_scheme(scheme), rows, cols, sizes), status, message)
end subroutine

subroutine quantize_pointers(src, from, row_stride, dst, scheme, status, options, message)
  type(c_ptr), intent(in) :: src
  integer(c_int32_t), intent(in) :: from
  integer(c_size_t), intent(in) :: row_stride
  type(lowp_quantized), intent(in) :: dst
  type(lowp_scheme), intent(in) :: scheme
  include 'lowp_optional.inc'
  call report(c_quantize(src, from, row_stride, dst, c_scheme(scheme), c_options(options)), &
              status, message)
end subroutine

subroutine dequantize_pointers(src, scheme, dst, to, row_stride, saturate, status, options, message)
  type(lowp_quantized), intent(in) :: src
  type(lowp_scheme), intent(in) :: scheme
  type(c_ptr), intent(in) :: dst
  integer(c_int32_t), intent(in) :: to
  integer(c_size_t), intent(in) :: row_stride
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  call report(c_dequantize(src, c_scheme(scheme), dst, to, row_stride, &
                           c_options(options, saturate)), status, message)
end subroutine

logical function failed(status)
  integer, intent(in), optional :: status
  failed = .false.
  if (present(status)) failed = status /= LOWP_SUCCESS
end function

logical function has_data(matrix, sizes, columns)
  type(lowp_matrix), intent(in) :: matrix
  type(lowp_quantized_sizes), intent(in) :: sizes
  integer(c_size_t), intent(in) :: columns
  has_data = allocated(matrix%data)
  if (has_data) has_data = all(shape(matrix%data, c_size_t) == [sizes%row_bytes, columns])
end function

logical function has_scales(matrix, sizes)
  type(lowp_matrix), intent(in) :: matrix
  type(lowp_quantized_sizes), intent(in) :: sizes
  has_scales = allocated(matrix%scales)
  if (has_scales) has_scales = size(matrix%scales, kind=c_size_t) == sizes%scale_bytes
end function

type(lowp_quantized) function c_quantized(matrix, extents)
  type(lowp_matrix), intent(in), target :: matrix
  integer(c_size_t), intent(in) :: extents(2)
  c_quantized = lowp_quantized(rows=extents(2), cols=extents(1))
  c_quantized%tensor_scale = c_loc(matrix%tensor_scale)
  if (any(extents == 0)) return
  c_quantized%data = c_loc(matrix%data)
  c_quantized%scales = c_loc(matrix%scales)
end function

! C takes contiguous columns that ascend at any distance. Other sections are given `scratch`.
subroutine find_columns(view, scratch, columns, status, message)
  type(array_view), intent(in) :: view
  integer(c_int8_t), allocatable, target, intent(out) :: scratch(:)
  type(array_view), intent(out) :: columns
  integer, intent(out), optional :: status
  character(*), intent(inout), optional :: message
  integer :: allocation
  columns = view
  call report(LOWP_SUCCESS, status)
  if (view%dense) return
  if (view%strides(1) == view%element_bytes .and. view%strides(2) > 0 .and. &
      mod(view%strides(2), view%strides(1)) == 0) return
  allocate (scratch(view%count * view%element_bytes), stat=allocation)
  if (allocation /= 0) then
    call fail(LOWP_ERROR_OUT_OF_MEMORY, 'no memory to copy the section', status, message)
    return
  end if
  columns%first = c_loc(scratch)
  columns%strides(:2) = view%element_bytes * [1_c_size_t, view%extents(1)]
  columns%dense = .true.
end subroutine

subroutine copy_columns(src, dst, status, options, message)
  type(array_view), intent(in) :: src, dst
  include 'lowp_optional.inc'
  type(lowp_options) :: given
  given = c_options(options)
  call convert_views(src, dst, status=status, message=message, &
                     options=lowp_options(threads=given%threads, backend=LOWP_BACKEND_CPU))
end subroutine

subroutine quantize_view(src, dst, scheme, status, options, message)
  type(array_view), intent(in) :: src
  type(lowp_matrix), intent(inout), target :: dst
  type(lowp_scheme), intent(in) :: scheme
  include 'lowp_optional.inc'
  integer(c_int8_t), allocatable, target :: scratch(:)
  type(lowp_matrix), target :: resized ! so that a refused call leaves dst as it was
  type(lowp_matrix), pointer :: output
  type(lowp_quantized_sizes) :: sizes
  type(array_view) :: columns
  logical :: scales_supplied
  integer :: allocation

  call lowp_get_quantized_sizes(scheme, src%extents(2), src%extents(1), sizes, status, message)
  if (failed(status)) return
  scales_supplied = iand(scheme%flags, LOWP_SUPPLY_SCALES) /= 0
  if (scales_supplied .and. .not. has_scales(dst, sizes)) then
    call refuse('dst%scales does not have the size that the scheme needs', status, message)
    return
  end if

  output => dst
  if (.not. (has_data(dst, sizes, src%extents(2)) .and. has_scales(dst, sizes))) then
    output => resized
    allocate (resized%data(sizes%row_bytes, src%extents(2)), resized%scales(sizes%scale_bytes), &
              stat=allocation)
    if (allocation /= 0) then
      call fail(LOWP_ERROR_OUT_OF_MEMORY, 'no memory for dst', status, message)
      return
    end if
    resized%tensor_scale = dst%tensor_scale
    if (scales_supplied) resized%scales(:) = dst%scales
  end if

  call find_columns(src, scratch, columns, status, message)
  if (allocated(scratch)) call copy_columns(src, columns, status, options, message)
  if (failed(status)) return
  call quantize_pointers(columns%first, src%format, columns%strides(2) / src%element_bytes, &
                         c_quantized(output, src%extents(:2)), scheme, status, options, message)
  if (failed(status)) return

  dst%scheme = scheme
  dst%extents = src%extents(:2)
  if (associated(output, resized)) then
    call move_alloc(resized%data, dst%data)
    call move_alloc(resized%scales, dst%scales)
    dst%tensor_scale = resized%tensor_scale
  end if
end subroutine

subroutine dequantize_view(src, dst, saturate, status, options, message)
  type(lowp_matrix), intent(in), target :: src
  type(array_view), intent(in) :: dst
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  integer(c_int8_t), allocatable, target :: scratch(:)
  type(lowp_quantized_sizes) :: sizes
  type(array_view) :: columns

  if (any(src%extents /= dst%extents(:2))) then
    call refuse('src and dst differ in shape', status, message)
    return
  end if
  call lowp_get_quantized_sizes(src%scheme, src%extents(2), src%extents(1), sizes, status, message)
  if (failed(status)) return
  if (.not. (has_data(src, sizes, src%extents(2)) .and. has_scales(src, sizes))) then
    call refuse('src%data or src%scales does not have the size that the scheme needs', status, &
                message)
    return
  end if

  call find_columns(dst, scratch, columns, status, message)
  if (failed(status)) return
  call dequantize_pointers(c_quantized(src, src%extents), src%scheme, columns%first, dst%format, &
                           columns%strides(2) / dst%element_bytes, saturate, status, options, &
                           message)
  if (failed(status)) return
  if (allocated(scratch)) call copy_columns(columns, dst, status, options, message)
end subroutine

subroutine quantize_real32(src, dst, scheme, status, options, message)
  real(c_float), intent(in), target :: src(:, :)
  type(lowp_matrix), intent(inout) :: dst
  type(lowp_scheme), intent(in) :: scheme
  include 'lowp_optional.inc'
  type(array_view) :: view
  call describe(src, view)
  call quantize_view(view, dst, scheme, status, options, message)
end subroutine

subroutine dequantize_real32(src, dst, saturate, status, options, message)
  type(lowp_matrix), intent(in) :: src
  real(c_float), intent(inout), target :: dst(:, :)
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  type(array_view) :: view
  call describe(dst, view)
  call dequantize_view(src, view, saturate, status, options, message)
end subroutine

subroutine quantize_float16(src, dst, scheme, status, options, message)
  type(lowp_float16), intent(in), target :: src(:, :)
  type(lowp_matrix), intent(inout) :: dst
  type(lowp_scheme), intent(in) :: scheme
  include 'lowp_optional.inc'
  type(array_view) :: view
  call describe(src, view)
  call quantize_view(view, dst, scheme, status, options, message)
end subroutine

subroutine dequantize_float16(src, dst, saturate, status, options, message)
  type(lowp_matrix), intent(in) :: src
  type(lowp_float16), intent(inout), target :: dst(:, :)
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  type(array_view) :: view
  call describe(dst, view)
  call dequantize_view(src, view, saturate, status, options, message)
end subroutine

subroutine quantize_bfloat16(src, dst, scheme, status, options, message)
  type(lowp_bfloat16), intent(in), target :: src(:, :)
  type(lowp_matrix), intent(inout) :: dst
  type(lowp_scheme), intent(in) :: scheme
  include 'lowp_optional.inc'
  type(array_view) :: view
  call describe(src, view)
  call quantize_view(view, dst, scheme, status, options, message)
end subroutine

subroutine dequantize_bfloat16(src, dst, saturate, status, options, message)
  type(lowp_matrix), intent(in) :: src
  type(lowp_bfloat16), intent(inout), target :: dst(:, :)
  logical, intent(in), optional :: saturate
  include 'lowp_optional.inc'
  type(array_view) :: view
  call describe(dst, view)
  call dequantize_view(src, view, saturate, status, options, message)
end subroutine
