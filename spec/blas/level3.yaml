title: Matrices (BLAS level 3)
library: cublas
defaults: {suffix: _v2, netlib: yes}
routines:
  gemm:
    doc: General matrix product.
    types: s d c z h b
    vendor: S D C Z H
    math: C = alpha * transa(A) * transb(B) + beta * C
    args:
      transa, transb: op
      m, n, k: dim
      alpha: scalar
      A: in matrix(m, k, transa)
      B: in matrix(k, n, transb)
      beta: scalar
      C: inout matrix(m, n)
    suffix: {S D C Z: _v2}
    cuda: own
    via: {h b: gemmEx}  # cublasHgemm would sum in half
    dev: yes
    row_major: {swap: [transa transb, m n, A B]}
    torch: s d

  symm:
    doc: Product of a symmetric and a general matrix.
    types: s d c z
    math: C = alpha * (A * B on the left, B * A on the right) + beta * C
    args:
      side: side
      uplo: fill
      m, n: dim
      alpha: scalar
      A: in symmetric(m if side is LEFT else n, uplo)
      B: in matrix(m, n)
      beta: scalar
      C: inout matrix(m, n)
    cuda: own
    row_major: {swap: [m n], flip: side uplo}

  hemm:
    of: symm
    doc: Product of a Hermitian and a general matrix.
    types: c z
    math: C = alpha * (A * B on the left, B * A on the right) + beta * C
    args:
      A: in hermitian(m if side is LEFT else n, uplo)
    cuda: own
    row_major: {swap: [m n], flip: side uplo}
    real: symm

  syrk:
    doc: Symmetric rank-k update.
    types: s d c z
    math: C = alpha * trans(A) * transpose(trans(A)) + beta * C
    args:
      uplo: fill
      trans: op(N, T, real C)
      n, k: dim
      alpha: scalar
      A: in matrix(n, k, trans)
      beta: scalar
      C: inout symmetric(n, uplo)
    cuda: own
    row_major: {flip: uplo trans}

  herk:
    doc: Hermitian rank-k update.
    types: c z
    math: C = alpha * trans(A) * adj(trans(A)) + beta * C
    args:
      uplo: fill
      trans: op(N, C)
      n, k: dim
      alpha: scalar(real)
      A: in matrix(n, k, trans)
      beta: scalar(real)
      C: inout hermitian(n, uplo)
    cuda: own
    row_major: {flip: uplo trans}
    real: syrk

  syr2k:
    doc: Symmetric rank-2k update.
    types: s d c z
    math: >
      C = alpha * trans(A) * transpose(trans(B)) + alpha * trans(B) * transpose(trans(A))
      + beta * C
    args:
      uplo: fill
      trans: op(N, T, real C)
      n, k: dim
      alpha: scalar
      A, B: in matrix(n, k, trans)
      beta: scalar
      C: inout symmetric(n, uplo)
    cuda: own

  her2k:
    doc: Hermitian rank-2k update.
    types: c z
    math: C = alpha * trans(A) * adj(trans(B)) + conj(alpha) * trans(B) * adj(trans(A)) + beta * C
    args:
      uplo: fill
      trans: op(N, C)
      n, k: dim
      alpha: scalar
      A, B: in matrix(n, k, trans)
      beta: scalar(real)
      C: inout hermitian(n, uplo)
    cuda: own
    real: syr2k

  trmm:
    doc: Product of a triangular and a general matrix.
    types: s d c z
    math: C = alpha * (trans(A) * B on the left, B * trans(A) on the right)
    args:
      side: side
      uplo: fill
      trans: op
      diag: diag
      m, n: dim
      alpha: scalar
      A: in triangular(m if side is LEFT else n, uplo, diag)
      B: in matrix(m, n)
      C: out matrix(m, n) replaces(B)
    cuda: own
    row_major: {swap: [m n], flip: side uplo}

  trsm:
    doc: Solves a triangular system for many vectors. A zero on the diagonal gives infinities or NaN.
    types: s d c z
    math: B = alpha * (inverse(trans(A)) * B on the left, B * inverse(trans(A)) on the right)
    args:
      side: side
      uplo: fill
      trans: op
      diag: diag
      m, n: dim
      alpha: scalar
      A: in triangular(m if side is LEFT else n, uplo, diag)
      B: inout matrix(m, n)
    cuda: own
    row_major: {swap: [m n], flip: side uplo}
