! The body of each `describe`: fills `view` from `array`, whose format is `array_format`.

integer(c_size_t) :: i(max_rank), step(0:max_rank), next(0:max_rank)
integer(c_intptr_t) :: addresses(0:max_rank)
type(c_ptr) :: element
integer :: axis

view%format = array_format
view%element_bytes = storage_size(array) / 8
view%rank = rank(array)
view%count = 1
do axis = 1, view%rank
  view%extents(axis) = size(array, axis, c_size_t)
  view%strides(axis) = view%count * view%element_bytes
  view%count = view%count * view%extents(axis)
end do
view%first = c_null_ptr
view%dense = view%count <= 0 ! empty, or assumed-size, whose last extent is -1
if (view%dense) return
view%dense = is_contiguous(array)
if (view%dense) then
  view%first = c_loc(array)
  return
end if

! Fortran does not tell strides, so they are measured from the first element to its neighbours.
! The lower bounds should all be 1, but for an expression gfortran 12 leaves those of its temporary.
element = c_null_ptr
addresses(0) = 0
next(0) = 0
next(1:view%rank) = min(1_c_size_t, view%extents(:view%rank) - 1)
step = 0
do axis = 0, view%rank
  step(axis) = next(axis)
  select rank (a => array)
  rank (1)
    i(:1) = lbound(a, kind=c_size_t) + step(1:1)
    element = c_loc(a(i(1)))
  rank (2)
    i(:2) = lbound(a, kind=c_size_t) + step(1:2)
    element = c_loc(a(i(1), i(2)))
  rank (3)
    i(:3) = lbound(a, kind=c_size_t) + step(1:3)
    element = c_loc(a(i(1), i(2), i(3)))
  rank (4)
    i(:4) = lbound(a, kind=c_size_t) + step(1:4)
    element = c_loc(a(i(1), i(2), i(3), i(4)))
  rank (5)
    i(:5) = lbound(a, kind=c_size_t) + step(1:5)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5)))
  rank (6)
    i(:6) = lbound(a, kind=c_size_t) + step(1:6)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6)))
  rank (7)
    i(:7) = lbound(a, kind=c_size_t) + step(1:7)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7)))
  rank (8)
    i(:8) = lbound(a, kind=c_size_t) + step(1:8)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8)))
  rank (9)
    i(:9) = lbound(a, kind=c_size_t) + step(1:9)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9)))
  rank (10)
    i(:10) = lbound(a, kind=c_size_t) + step(1:10)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9), i(10)))
  rank (11)
    i(:11) = lbound(a, kind=c_size_t) + step(1:11)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9), i(10), i(11)))
  rank (12)
    i(:12) = lbound(a, kind=c_size_t) + step(1:12)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9), i(10), i(11), &
                      i(12)))
  rank (13)
    i(:13) = lbound(a, kind=c_size_t) + step(1:13)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9), i(10), i(11), &
                      i(12), i(13)))
  rank (14)
    i(:14) = lbound(a, kind=c_size_t) + step(1:14)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9), i(10), i(11), &
                      i(12), i(13), i(14)))
  rank (15)
    i(:15) = lbound(a, kind=c_size_t) + step(1:15)
    element = c_loc(a(i(1), i(2), i(3), i(4), i(5), i(6), i(7), i(8), i(9), i(10), i(11), &
                      i(12), i(13), i(14), i(15)))
  end select
  addresses(axis) = transfer(element, addresses(0))
  step(axis) = 0
end do

view%first = transfer(addresses(0), element)
do axis = 1, view%rank
  if (next(axis) /= 0) view%strides(axis) = addresses(axis) - addresses(0)
end do
