! Arrays by address with a result in either form, and a section that is not contiguous.
program addresses
  use lamina
  implicit none
  integer(c_int64_t), parameter :: n = 2, step = 1
  real(c_double), target :: values(n, n) = reshape([3, 12, 4, 0], [n, n]), norms(3)
  real(c_double), target :: sides(n) = [3, 4]
  type(c_ptr) :: ctx, x

  call check(lam_create(ctx, LAM_BACKEND_HOST))
  call check(lam_malloc(ctx, x, c_sizeof(sides)))
  call check(lam_upload(ctx, x, c_loc(sides), c_sizeof(sides)))
  call check(lam_dnrm2(ctx, n, x, step, norms(1)))
  call check(lam_dscal(ctx, n, 2.0_c_double, x, step))
  call check(lam_dnrm2(ctx, n, x, step, c_loc(norms(2))))
  call check(lam_dnrm2(ctx, n * n, values, step, norms(3)))
  call check(lam_dscal(ctx, n, 2.0_c_double, values(1, :), step))
  print '(*(f6.1))', norms
  print '(*(f6.1))', values
  call check(lam_free(ctx, x))
  call lam_destroy(ctx)

contains
  subroutine check(status)
    integer(c_int32_t), intent(in) :: status

    if (status /= LAM_OK) error stop lam_last_error()
  end subroutine
end program
