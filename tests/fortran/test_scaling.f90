program test_scaling
  use, intrinsic :: iso_c_binding
  use checks
  use lowp
  implicit none
  real(c_float), target :: weights(192, 6)
  integer :: i

  weights = reshape([(sin(real(i)) * (1 + i / 50.0), i = 1, size(weights))], shape(weights))
  call known_codes()
  call check_scheme('mxfp4', 0.2)
  call check_scheme('nvfp4', 0.15)
  call check_scheme('mxfp6_e2m3', 0.05)
  call check_scheme('fp8_e4m3_row', 0.04)
  call sixteen_bits()
  call supplied_scales()
  call refusals()
  call finish()

contains

  type(lowp_scheme) function named(name)
    character(*), intent(in) :: name
    call lowp_scheme_from_name(name, named)
  end function

  logical function same(a, b)
    type(lowp_matrix), intent(in) :: a, b
    same = all(a%data == b%data) .and. all(a%scales == b%scales) .and. &
           abs(a%tensor_scale - b%tensor_scale) <= 0
  end function

  subroutine known_codes()
    real(c_float) :: values(32, 2)
    type(lowp_matrix) :: q
    type(lowp_scheme) :: scheme
    values(:, 1) = 6
    values(:, 2) = 16
    call lowp_quantize(values, q, named('mxfp4   '))
    call check(all(q%data(:, 1) == int(z'77')) .and. all(q%data(:, 2) == int(z'66')) .and. &
               all(iand(int(q%scales), 255) == [127, 129]), 'blocks run down the columns')
    scheme = named('fp8_e4m3_row')
    scheme%element_max = 2
    call lowp_quantize(values, q, scheme)
    call check(all(nint(transfer(q%scales, [0.0])) == [3, 8]), 'element_max reaches C')
  end subroutine

  subroutine check_section(section, name)
    real(c_float), intent(in) :: section(:, :)
    character(*), intent(in) :: name
    real(c_float) :: copy(size(section, 1), size(section, 2))
    real(c_float) :: padded(2 * size(section, 1), size(section, 2))
    type(lowp_matrix) :: q, expected
    copy = section
    call lowp_quantize(copy, expected, named(name))
    call lowp_quantize(section, q, named(name))
    call check(same(q, expected), name//': a section equals its copy')

    call lowp_dequantize(q, copy)
    padded = 1e9
    call lowp_dequantize(q, padded(::2, :))
    call check(maxval(abs(padded(::2, :) - copy)) <= 0 .and. all(padded(2::2, :) > 1e8), &
               name//': decoding with a step')
    call lowp_dequantize(q, padded(:size(copy, 1), :))
    call check(maxval(abs(padded(:size(copy, 1), :) - copy)) <= 0, name//': decoding to columns')
  end subroutine

  subroutine check_scheme(name, tolerance)
    character(*), intent(in) :: name
    real, intent(in) :: tolerance
    real(c_float) :: decoded(size(weights, 1), size(weights, 2))
    type(lowp_matrix) :: q
    call lowp_quantize(weights(:, :0), q, named(name))
    call check(size(q%data) == 0, name//': no columns')
    call lowp_quantize(weights, q, named(name))
    call lowp_dequantize(q, decoded)
    call check(norm2(decoded - weights) < tolerance * norm2(weights), name//': the round trip')
    call check_section(weights(33:96, 2::2), name)
    call check_section(weights(::3, :), name)
    call check_section(2 * weights, name)
    call check_section(weights(:, 6:1:-1), name)
  end subroutine

  subroutine sixteen_bits()
    type(lowp_float16) :: halves(192, 6)
    type(lowp_bfloat16) :: brains(192, 6)
    real(c_float) :: widened(192, 6), decoded(192, 6)
    type(lowp_matrix) :: q, expected
    call lowp_convert(weights, brains)
    call lowp_convert(brains, widened)
    call lowp_convert(widened, halves)
    call lowp_quantize(widened, expected, named('mxfp4'))
    call lowp_quantize(brains, q, named('mxfp4'))
    call check(same(q, expected), 'from bfloat16')
    call lowp_quantize(halves, q, named('mxfp4'))
    call check(same(q, expected), 'from float16')

    call lowp_dequantize(q, decoded)
    call lowp_dequantize(q, brains)
    call lowp_convert(brains, widened)
    call check(maxval(abs(widened - decoded)) <= 0, 'to bfloat16')
    call lowp_dequantize(q, halves)
    call lowp_convert(halves, widened)
    call check(maxval(abs(widened - decoded)) <= 0, 'to float16')
  end subroutine

  subroutine supplied_scales()
    type(lowp_scheme) :: scheme
    type(lowp_matrix) :: q
    integer :: status
    scheme = named('fp8_e4m3_tensor')
    scheme%flags = LOWP_SUPPLY_SCALES
    call lowp_quantize(weights, q, scheme, status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'supplied scales must be there')
    q%scales = transfer(4.0, [0_c_int8_t])
    call lowp_quantize(reshape([4.0, 8.0], [2, 1]), q, scheme)
    call check(all(q%data(:, 1) == [int(z'38'), int(z'40')]), 'supplied scales are used')
  end subroutine

  subroutine refusals()
    real(c_float) :: decoded(192, 6)
    type(lowp_scheme) :: scheme
    type(lowp_matrix) :: q, before
    character(200) :: message
    integer :: status
    call lowp_scheme_from_name('mxfp5', scheme, status, message)
    call check(status /= LOWP_SUCCESS .and. index(message, 'mxfp5') > 0, 'an unknown scheme')
    call lowp_dequantize(q, decoded, status=status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'a matrix that was never filled')

    call lowp_quantize(weights, q, named('mxfp4'))
    before = q
    call lowp_quantize(weights(:32, :), q, named('nvfp4'), status, lowp_options(rounding=99))
    call check(status /= LOWP_SUCCESS .and. same(q, before), 'a refused call leaves the matrix')
    q%scales = q%scales(2:)
    call lowp_dequantize(q, decoded, status=status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'too few scales')
  end subroutine
end program
