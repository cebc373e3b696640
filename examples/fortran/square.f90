! Squares a complex matrix through the generated interfaces, and takes the norm of the result.
program square
  use lamina
  implicit none
  integer(c_int64_t), parameter :: n = 2, step = 1
  complex(c_double_complex), parameter :: one = (1, 0), zero = (0, 0)
  complex(c_double_complex) :: A(n, n) = reshape([(1, 1), (2, 0), (0, 3), (4, 0)], [n, n]), C(n, n)
  real(c_double) :: norm
  type(c_ptr) :: ctx

  call check(lam_create(ctx, LAM_BACKEND_HOST))
  call check(lam_zgemm(ctx, LAM_OP_N, LAM_OP_N, n, n, n, one, A, n, A, n, zero, C, n))
  call check(lam_dznrm2(ctx, n * n, C, step, norm))
  print '(*(f6.1))', C, norm
  if (lam_zgemm(ctx, LAM_OP_N, LAM_OP_N, n, n, n, one, A, n - 1, A, n, zero, C, n) /= LAM_OK) then
    print '(a)', lam_last_error()
  end if
  call lam_destroy(ctx)

contains
  subroutine check(status)
    integer(c_int32_t), intent(in) :: status

    if (status /= LAM_OK) error stop lam_last_error()
  end subroutine
end program
