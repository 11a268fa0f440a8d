module checks
  use, intrinsic :: iso_fortran_env, only: error_unit
  implicit none
  private
  public :: check, finish
  integer :: made = 0, failures = 0

contains

  subroutine check(holds, claim)
    logical, intent(in) :: holds
    character(*), intent(in) :: claim
    made = made + 1
    if (holds) return
    failures = failures + 1
    write (error_unit, '(2a)') 'FAILED: ', claim
  end subroutine

  subroutine finish()
    print '(i0, a, i0, a)', made, ' checks, ', failures, ' failed'
    if (failures > 0) error stop 1
  end subroutine
end module
