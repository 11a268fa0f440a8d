! Without `status`, a failure must stop the program and say why.
program test_stop
  use lowp
  implicit none
  type(lowp_float16) :: codes(2)
  call lowp_convert([1.0, 2.0, 3.0], codes)
end program
