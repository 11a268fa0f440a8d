program test_arrays
  use, intrinsic :: iso_c_binding
  use checks
  use lowp
  implicit none
  type(lowp_options), parameter :: stochastic = &
    lowp_options(rounding=LOWP_ROUND_STOCHASTIC, seed=7)

  call every_type()
  call rounding_and_overflow()
  call ranks()
  call sections()
  call expressions()
  call sections_are_not_copied()
  call options_reach_c()
  call pointers()
  call refusals()
  call finish()

contains

  ! Each type's four procedures, against its code for 0.5.
  subroutine every_type()
    block
      type(lowp_float16) :: codes(2)
      integer, parameter :: half = int(z'3800')
      include 'one_half.inc'
    end block
    block
      type(lowp_bfloat16) :: codes(2)
      integer, parameter :: half = int(z'3F00')
      include 'one_half.inc'
    end block
    block
      type(lowp_float8_e4m3fn) :: codes(2)
      integer, parameter :: half = int(z'30')
      include 'one_half.inc'
    end block
    block
      type(lowp_float8_e4m3fnuz) :: codes(2)
      integer, parameter :: half = int(z'38')
      include 'one_half.inc'
    end block
    block
      type(lowp_float8_e5m2) :: codes(2)
      integer, parameter :: half = int(z'38')
      include 'one_half.inc'
    end block
    block
      type(lowp_float8_e5m2fnuz) :: codes(2)
      integer, parameter :: half = int(z'3C')
      include 'one_half.inc'
    end block
    block
      type(lowp_float8_e8m0fnu) :: codes(2)
      integer, parameter :: half = int(z'7E')
      include 'one_half.inc'
    end block
    block
      type(lowp_float6_e2m3fn) :: codes(2)
      integer, parameter :: half = int(z'04')
      include 'one_half.inc'
    end block
    block
      type(lowp_float6_e3m2fn) :: codes(2)
      integer, parameter :: half = int(z'08')
      include 'one_half.inc'
    end block
    block
      type(lowp_float4_e2m1fn) :: codes(2)
      integer, parameter :: half = int(z'01')
      include 'one_half.inc'
    end block
  end subroutine

  subroutine rounding_and_overflow()
    type(lowp_float16) :: half
    type(lowp_float8_e4m3fn) :: byte
    call lowp_convert(1.0625000001_c_double, byte)
    call check(byte%data == int(z'39'), 'real64 rounds once')
    call lowp_convert(70000.0, half)
    call check(half%data == int(z'7C00'), 'float16 overflows by default')
    call lowp_convert(70000.0, half, saturate=.true.)
    call check(half%data == int(z'7BFF'), 'float16 saturates on request')
    call lowp_convert(500.0, byte)
    call check(byte%data == int(z'7E'), 'FP8 saturates by default')
    call lowp_convert(500.0, byte, .false., options=lowp_options(overflow=LOWP_OVERFLOW_SATURATE))
    call check(byte%data == int(z'7F'), 'saturate overrides the options')
  end subroutine

  subroutine ranks()
    real(c_float) :: deep(2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 1, 3), flat(256), none(3, 0)
    type(lowp_float16) :: codes(256), no_codes(3, 0)
    integer :: i, status
    deep = reshape([(real(i), i = 1, size(deep))], shape(deep))
    call lowp_convert(deep(:, :, :, :, :, :, :, :, :, :, :, :, :, :, 3:1:-2), codes)
    call lowp_convert(codes, flat)
    call check(all(nint(flat) == [(i, i = 257, 384), (i, i = 1, 128)]), 'a section of rank 15')
    call lowp_convert(none, no_codes, status=status)
    call check(status == LOWP_SUCCESS, 'empty arrays')
  end subroutine

  ! Stochastic rounding shows the index that each element was given, as well as its place.
  subroutine check_section(section, claim)
    real(c_double), intent(in) :: section(:, :, :)
    character(*), intent(in) :: claim
    real(c_double) :: copy(size(section)), decoded(size(section))
    real(c_double) :: padded(2 * size(section, 1), size(section, 2), size(section, 3))
    type(lowp_float8_e5m2) :: expected(size(section)), spaced(2 * size(section))
    type(lowp_float8_e5m2) :: shaped(size(section, 1), size(section, 2), size(section, 3))
    copy = reshape(section, shape(copy))
    call lowp_convert(copy, expected, options=stochastic)
    call lowp_convert(expected, decoded)

    call lowp_convert(section, shaped, options=stochastic)
    call check(all(reshape(shaped%data, shape(copy)) == expected%data), claim//', to its shape')

    spaced = lowp_float8_e5m2(-1)
    call lowp_convert(section, spaced(size(spaced):2:-2), options=stochastic)
    call check(all(spaced(size(spaced):2:-2)%data == expected%data) .and. &
               all(spaced(1::2)%data == -1), claim//', to a reversed vector')

    padded = -1
    call lowp_convert(expected, padded(2::2, :, :))
    call check(maxval(abs(reshape(padded(2::2, :, :), shape(copy)) - decoded)) <= 0 .and. &
               all(padded(1::2, :, :) < 0), claim//', from a vector')
  end subroutine

  subroutine sections()
    type :: particle
      real(c_double) :: mass, charge
    end type
    real(c_double), target :: field(-1:70, 0:6, 5)
    type(particle), target :: particles(100)
    real(c_double), pointer :: charges(:), window(:, :, :)
    type(lowp_float16) :: codes(100), expected(100)
    integer :: i
    field = reshape([(1.5 + sin(real(i)), i = 1, size(field))], shape(field))
    call check_section(field, 'a whole array')
    call check_section(field(1:68, 1:5, 2:4), 'an interior')
    call check_section(field(3:3, :, :), 'a face')
    call check_section(field(::3, ::2, :), 'steps')
    call check_section(field(70:-1:-1, :, 5:1:-2), 'negative steps')
    call check_section(field(4:4, 2:2, 3:3), 'one element')
    window(-5:, 3:, 0:) => field(2:9, ::2, :)
    call check_section(window, 'a pointer with its own bounds')

    particles = [(particle(-1, i), i = 1, 100)]
    charges => particles%charge
    call lowp_convert([(real(i), i = 1, 100)], expected)
    call lowp_convert(particles%charge, codes)
    call check(all(codes%data == expected%data), 'a component')
    call lowp_convert(charges(100:1:-1), codes)
    call check(all(codes(100:1:-1)%data == expected%data), 'a pointer to a component')
    call lowp_convert(codes, particles%mass)
    call check(all(nint(particles%mass + particles%charge) == 101), 'a component as the target')
  end subroutine

  subroutine expressions()
    real(c_float) :: values(2, 3), decoded(6)
    type(lowp_float16) :: codes(6)
    values = reshape([1, 2, 3, 4, 5, 6], shape(values))
    call lowp_convert(2 * values, codes)
    call lowp_convert(codes([6, 5, 4, 3, 2, 1]), decoded)
    call check(all(nint(decoded) == [12, 10, 8, 6, 4, 2]), 'a product and a vector subscript')
    call lowp_convert(transpose(values), codes)
    call lowp_convert(codes, decoded)
    call check(all(nint(decoded) == [1, 3, 5, 2, 4, 6]), 'a transpose')
  end subroutine

  ! The library sees that these two sections overlap only if it is given the arrays themselves.
  subroutine sections_are_not_copied()
    real(c_float), target :: values(8, 8)
    type(lowp_float16), pointer :: same_memory(:, :)
    integer :: status
    values = 1
    call c_f_pointer(c_loc(values), same_memory, [16, 8])
    call lowp_convert(values(::2, :), same_memory(2::4, :), status=status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'sections reach C without a temporary')
  end subroutine

  subroutine options_reach_c()
    real(c_float) :: values(1000)
    type(lowp_float8_e4m3fn) :: whole(1000), tail(400)
    type(lowp_statistics), target :: statistics
    integer(c_int32_t), target :: ran_on
    type(lowp_options) :: options
    values = 1.06
    options = stochastic
    call lowp_convert(values, whole, options=options)
    call check(any(whole%data /= whole(1)%data), 'rounding is stochastic')
    options%first_index = 600
    call lowp_convert(values(601:), tail, options=options)
    call check(all(tail%data == whole(601:)%data), 'first_index counts from 0')

    values(:6) = [1000.0, -2000.0, 1e-9, 0.0, 1e-9, 1e-9]
    ran_on = 0
    options = lowp_options(backend=LOWP_BACKEND_CPU)
    options%ran_on = c_loc(ran_on)
    options%statistics = c_loc(statistics)
    call lowp_convert(values, whole, options=options)
    call check(ran_on == LOWP_BACKEND_CPU, 'ran_on')
    call check(nint(statistics%largest_magnitude) == 2000 .and. statistics%overflows == 2 .and. &
               statistics%nans == 0 .and. statistics%flushed_to_zero == 3, 'statistics')
  end subroutine

  subroutine pointers()
    real(c_float), target :: values(3)
    integer(c_int8_t), target :: packed(2)
    integer(c_size_t) :: bytes
    values = [1.0, 2.0, 6.0]
    call lowp_buffer_size(LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, 3_c_size_t, bytes)
    call lowp_convert(c_loc(values), LOWP_FORMAT_FLOAT32, c_loc(packed), &
                      LOWP_FORMAT_FLOAT4_E2M1FN_PACKED, 3_c_size_t)
    call check(bytes == 2 .and. all(packed == [int(z'42'), 7]), 'a packed format, by pointers')
    call check(scan(lowp_version(), '.') > 1, 'the version')
  end subroutine

  subroutine convert_assumed_size(values, codes, status)
    real(c_float), intent(in) :: values(*)
    type(lowp_float16), intent(inout) :: codes(*)
    integer, intent(out) :: status
    call lowp_convert(values, codes, status=status)
  end subroutine

  subroutine refusals()
    real(c_float) :: values(3, 4)
    type(lowp_float16) :: codes(4, 3)
    character(200) :: message
    integer :: status
    values = 1
    codes = lowp_float16(5)
    call lowp_convert(values, codes, status=status, message=message)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT .and. index(message, 'shape') > 0, 'shapes')
    call lowp_convert(values, codes(:, 1), status=status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'a short vector')
    call convert_assumed_size(values, codes, status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'assumed size')
    call lowp_convert(values(1, :), codes(:, 1), status=status, message=message, &
                      options=lowp_options(rounding=99))
    call check(status == LOWP_ERROR_INVALID_ARGUMENT .and. index(message, 'rounding') > 0, &
               'the library names the cause')
    call check(all(codes%data == 5), 'a refused call writes nothing')
    call lowp_gpu_init(LOWP_BACKEND_CPU, LOWP_CURRENT_DEVICE, status)
    call check(status == LOWP_ERROR_INVALID_ARGUMENT, 'the CPU is not a GPU')
  end subroutine
end program
