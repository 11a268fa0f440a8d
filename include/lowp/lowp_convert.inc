! The body of each lowp_convert for arrays, given `src` and `dst`.
logical, intent(in), optional :: saturate
include 'lowp_optional.inc'
type(array_view) :: from, to
call describe(src, from)
call describe(dst, to)
call convert_views(from, to, saturate, status, options, message)
