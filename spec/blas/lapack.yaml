title: Batched factorisations
library: cublas
defaults: {types: s d c z, batch: table, count: batchSize, host: own, int64: no, split: no}
routines:
  getrfBatched:
    doc: >
      LU factorisation with row exchanges, or without them where P is NULL. info is 0, or the first
      position, counted from 1, at which U has a zero on its diagonal.
    math: A = permutation(P) * L * U
    args:
      n: dim
      A: inout matrix(n, n)
      P: out optional pivots(n)
      info: out info
    cuda: own

  getrsBatched:
    doc: Solves with the factors from getrf_batched. devIpiv is NULL if they have no row exchanges.
    math: B = inverse(trans(A)) * B
    args:
      trans: op
      n, nrhs: dim
      A: in matrix(n, n)
      devIpiv: in optional pivots(n)
      B: inout matrix(n, nrhs)
      info: status
    cuda: own

  getriBatched:
    doc: >
      Inverse from the factors of getrf_batched. P is NULL if they have no row exchanges. Where info
      is not 0, U has a zero at that position and C is unspecified.
    math: C = inverse(A)
    args:
      n: dim
      A: in matrix(n, n)
      P: in optional pivots(n)
      C: out matrix(n, n)
      info: out info
    cuda: own

  matinvBatched:
    doc: Inverse of a matrix of any size. Where info is not 0, A is singular and Ainv is unspecified.
    math: Ainv = inverse(A)
    args:
      n: dim
      A: in matrix(n, n)
      Ainv: out matrix(n, n) ld(lda_inv)
      info: out info
    cuda: own

  geqrfBatched:
    doc: >
      QR factorisation. R is left on and above the diagonal of A. Q is a product of reflectors
      1 - tau[j] * v * adj(v), where v is 1 in row j and column j of A below that.
    math: A = Q * R
    args:
      m, n: dim
      A: inout matrix(m, n)
      tau: out array(min(m, n))
      info: status
    cuda: own

  gelsBatched:
    doc: >
      Least-squares solution of a system with at least as many equations as unknowns. The first n
      rows of C receive it; the other rows and A are overwritten. Where devInfoArray is not 0, that
      column of A depends on the earlier ones and the solution is unspecified. If devInfoArray is
      NULL, such an item leaves LAM_ERROR_ZERO_PIVOT with the context.
    math: C = argmin over X of norm(A * X - C)
    args:
      trans: op(N)
      m: dim
      n: dim(up to m)
      nrhs: dim
      A: inout matrix(m, n)
      C: inout matrix(m, nrhs)
      info: status
      devInfoArray: out optional info
    cuda: own
