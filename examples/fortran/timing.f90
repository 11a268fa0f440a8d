! Times real32 to float16 through the module, through the C function, and for a strided section.
program timing
  use, intrinsic :: iso_c_binding
  use, intrinsic :: iso_fortran_env, only: int64
  use lowp
  implicit none

  interface
    integer(c_int32_t) function c_convert(src, from, dst, to, count, options) &
        bind(c, name='lowp_convert')
      import
      type(c_ptr), value :: src, dst
      integer(c_int32_t), value :: from, to
      integer(c_size_t), value :: count
      type(lowp_options), intent(in) :: options
    end function
  end interface

  integer, parameter :: from_c = 1, from_module = 2, section = 3, copied_section = 4
  integer(c_size_t), parameter :: sides(3) = [8, 64, 1024]
  real(c_float), allocatable, target :: values(:, :), padded(:, :)
  type(lowp_float16), allocatable, target :: codes(:, :)
  type(lowp_options) :: options
  integer(c_size_t) :: n
  integer :: i, way

  options = lowp_options(size=int(c_sizeof(options)), threads=1)
  print '(5a16)', 'elements', 'C, ns', 'module', 'section', 'copied first'
  do i = 1, size(sides)
    n = sides(i)
    allocate (values(n, n), padded(0:n + 1, n), source=1.5)
    allocate (codes(n, n))
    print '(i16, 4f16.0)', n * n, [(best_nanoseconds(way), way = from_c, copied_section)]
    deallocate (values, padded, codes)
  end do

contains

  real function best_nanoseconds(way) result(best)
    integer, intent(in) :: way
    integer(int64) :: start, finish, rate, calls, k
    integer :: round
    calls = 1 + 200000 / (n * n)
    best = huge(best)
    do round = 1, 50
      call system_clock(start, rate)
      do k = 1, calls
        select case (way)
        case (from_c)
          if (c_convert(c_loc(values), LOWP_FORMAT_FLOAT32, c_loc(codes), LOWP_FORMAT_FLOAT16, &
                        n * n, options) /= LOWP_SUCCESS) error stop 'lowp_convert failed'
        case (from_module)
          call lowp_convert(values, codes, options=options)
        case (section)
          call lowp_convert(padded(1:n, :), codes, options=options)
        case (copied_section)
          values(:, :) = padded(1:n, :)
          call lowp_convert(values, codes, options=options)
        end select
      end do
      call system_clock(finish)
      best = min(best, 1e9 * real(finish - start) / real(rate * calls))
    end do
  end function
end program
