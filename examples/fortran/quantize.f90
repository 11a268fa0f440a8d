! Stores a matrix in bfloat16 and in three scaled formats, and prints the size and error of each.
program quantize
  use, intrinsic :: iso_fortran_env, only: real32
  use lowp
  implicit none
  character(*), parameter :: names(3) = [character(12) :: 'fp8_e4m3_row', 'nvfp4', 'mxfp4']
  real(real32), allocatable :: weights(:, :), decoded(:, :)
  type(lowp_bfloat16), allocatable :: codes(:, :)
  type(lowp_scheme) :: scheme
  type(lowp_matrix) :: quantized
  integer :: i

  allocate (weights(512, 256), decoded(512, 256), codes(512, 256))
  call random_number(weights)
  weights = weights - 0.5

  call lowp_convert(weights, codes)
  call lowp_convert(codes, decoded)
  call show('bfloat16', 2 * size(codes))

  do i = 1, size(names)
    call lowp_scheme_from_name(names(i), scheme)
    call lowp_quantize(weights, quantized, scheme)
    call lowp_dequantize(quantized, decoded)
    call show(names(i), size(quantized%data) + size(quantized%scales))
  end do

contains

  subroutine show(name, bytes)
    character(*), intent(in) :: name
    integer, intent(in) :: bytes
    print '(a, t14, f6.2, a, f6.2, a)', name, 8.0 * bytes / size(weights), ' bits a value,', &
      100 * norm2(decoded - weights) / norm2(weights), '% RMS error'
  end subroutine
end program
