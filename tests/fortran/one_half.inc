! Takes 0.5 to `codes` and back through both kinds of real; `half` is the code to expect.
real(c_float) :: single
real(c_double) :: double
call lowp_convert(0.5_c_float, codes(1))
call lowp_convert(0.5_c_double, codes(2))
call check(all(codes%data == half), 'the code of 0.5')
call lowp_convert(codes(1), single)
call lowp_convert(codes(2), double)
call check(abs(single - 0.5) + abs(double - 0.5) <= 0, 'the value of the code of 0.5')
