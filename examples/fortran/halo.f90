! Heat diffusion on a ring of MPI ranks that exchange their halos in float16, followed by a
! snapshot in FP8 that each rank rounds stochastically by itself.
!
!   mpifort $(pkg-config --variable=fortran_source lowp) halo.f90 $(pkg-config --libs lowp) -o halo
!   mpirun -n 2 ./halo
program halo
  use, intrinsic :: iso_fortran_env, only: int64, real64
  use mpi_f08
  use lowp
  implicit none
  integer, parameter :: nx = 256, ny = 64, steps = 100 ! each rank owns ny columns
  real(real64), allocatable :: u(:, :), exact(:, :)
  real(real64) :: error
  integer :: me, ranks, left, right, i, j

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, me)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  left = modulo(me - 1, ranks)
  right = modulo(me + 1, ranks)

  allocate (u(0:nx + 1, 0:ny + 1), source=0.0_real64)
  do concurrent (i = 1:nx, j = 1:ny)
    u(i, j) = sin(0.1_real64 * i) * cos(0.1_real64 * (j + me * ny))
  end do
  exact = u

  do i = 1, steps
    call exchange_float16(u(1:nx, ny), right, u(1:nx, 0), left)
    call exchange_float16(u(1:nx, 1), left, u(1:nx, ny + 1), right)
    call diffuse(u)
    call exchange_real64(exact(1:nx, ny), right, exact(1:nx, 0), left)
    call exchange_real64(exact(1:nx, 1), left, exact(1:nx, ny + 1), right)
    call diffuse(exact)
  end do

  error = maxval(abs(u - exact))
  call MPI_Allreduce(MPI_IN_PLACE, error, 1, MPI_REAL8, MPI_MAX, MPI_COMM_WORLD)
  if (me == 0) print '(a, es8.1)', 'A quarter of the halo bytes; largest error:', error
  if (.not. error < 2e-3) error stop 'the 16-bit halo drifted'

  call compare_snapshots(u(1:nx, 1:ny))
  call MPI_Finalize()

contains

  subroutine exchange_float16(edge, to, ghost, from)
    real(real64), intent(in) :: edge(:)
    real(real64), intent(inout) :: ghost(:)
    integer, intent(in) :: to, from
    type(lowp_float16) :: message(size(edge))
    call lowp_convert(edge, message)
    call MPI_Sendrecv_replace(message, size(message), MPI_INTEGER2, to, 0, from, 0, &
                              MPI_COMM_WORLD, MPI_STATUS_IGNORE)
    call lowp_convert(message, ghost)
  end subroutine

  subroutine exchange_real64(edge, to, ghost, from)
    real(real64), intent(in) :: edge(nx)
    real(real64), intent(inout) :: ghost(nx)
    integer, intent(in) :: to, from
    call MPI_Sendrecv(edge, nx, MPI_REAL8, to, 0, ghost, nx, MPI_REAL8, from, 0, MPI_COMM_WORLD, &
                      MPI_STATUS_IGNORE)
  end subroutine

  subroutine diffuse(t)
    real(real64), intent(inout) :: t(0:, 0:)
    t(1:nx, 1:ny) = 0.2_real64 * (t(1:nx, 1:ny) + t(0:nx - 1, 1:ny) + t(2:nx + 1, 1:ny) + &
                                  t(1:nx, 0:ny - 1) + t(1:nx, 2:ny + 1))
  end subroutine

  ! first_index is where this rank's shard starts in the whole field, counted from 0.
  subroutine compare_snapshots(interior)
    real(real64), intent(in) :: interior(:, :)
    real(real64), allocatable :: copy(:, :), field(:, :)
    type(lowp_float8_e4m3fn), allocatable :: shard(:, :), gathered(:, :), whole(:, :)
    type(lowp_options) :: options
    allocate (shard(nx, ny), gathered(nx, ny * ranks), whole(nx, ny * ranks), field(nx, ny * ranks))

    options = lowp_options(rounding=LOWP_ROUND_STOCHASTIC, seed=2024)
    options%first_index = int(me, int64) * nx * ny
    call lowp_convert(interior, shard, options=options)
    call MPI_Gather(shard, nx * ny, MPI_BYTE, gathered, nx * ny, MPI_BYTE, 0, MPI_COMM_WORLD)

    allocate (copy, source=interior)
    call MPI_Gather(copy, nx * ny, MPI_REAL8, field, nx * ny, MPI_REAL8, 0, MPI_COMM_WORLD)
    if (me /= 0) return
    options%first_index = 0
    call lowp_convert(field, whole, options=options)
    if (any(gathered%data /= whole%data)) error stop 'the shards differ from one call'
    print '(i0, a)', ranks, ' stochastically rounded shards equal one call, byte for byte'
  end subroutine
end program
