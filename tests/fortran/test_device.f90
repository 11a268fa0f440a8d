! Device pointers, on the emulated GPU.
program test_device
  use, intrinsic :: iso_c_binding
  use checks
  use lowp
  implicit none

  interface
    integer(c_int) function device_allocate(pointer, bytes) bind(c)
      import
      type(c_ptr), intent(out) :: pointer
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function device_copy(dst, src, bytes) bind(c)
      import
      type(c_ptr), value :: dst, src
      integer(c_size_t), value :: bytes
    end function

    integer(c_int) function device_free(pointer) bind(c)
      import
      type(c_ptr), value :: pointer
    end function
  end interface

  integer(c_size_t), parameter :: count = 5000
  real(c_float), target :: values(count)
  type(lowp_float8_e4m3fn), target :: expected(count), codes(count)
  integer(c_int32_t), target :: ran_on = 0
  type(c_ptr) :: device_values, device_codes
  type(lowp_options) :: options
  integer :: i

  values = [(100 * sin(real(i)), i = 1, int(count))]
  call lowp_convert(values, expected)
  call lowp_gpu_init(LOWP_BACKEND_CUDA, LOWP_CURRENT_DEVICE)
  call check(device_allocate(device_values, 4 * count) == 0, 'allocating the values')
  call check(device_allocate(device_codes, count) == 0, 'allocating the codes')
  call check(device_copy(device_values, c_loc(values), 4 * count) == 0, 'the upload')

  options = lowp_options(flags=LOWP_FLAG_STREAM, stream=c_null_ptr)
  options%ran_on = c_loc(ran_on)
  call lowp_convert(device_values, LOWP_FORMAT_FLOAT32, device_codes, LOWP_FORMAT_FLOAT8_E4M3FN, &
                    count, options=options)
  call check(device_copy(c_loc(codes), device_codes, count) == 0, 'the download')
  call check(ran_on == LOWP_BACKEND_CUDA, 'the device did the work')
  call check(all(codes%data == expected%data), 'the device agrees with the host')

  call check(device_free(device_values) == 0, 'freeing the values')
  call check(device_free(device_codes) == 0, 'freeing the codes')
  call finish()
end program
