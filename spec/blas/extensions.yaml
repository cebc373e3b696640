title: Beyond BLAS
library: cublas
routines:
  gemm3m:
    of: gemm
    doc: >
      Complex matrix product that may take three real products in place of four. Its error is small
      against the whole of each element, but not against the real and imaginary parts apart.
    types: c z

  geam:
    doc: Sum of two matrices, either of which may be transposed.
    types: s d c z h b
    math: C = alpha * transa(A) + beta * transb(B)
    args:
      transa, transb: op
      m, n: dim
      alpha: scalar
      A: in matrix(m, n, transa)
      beta: scalar
      B: in matrix(m, n, transb)
      C: out matrix(m, n) in_place(A, B)
    host: own
    cuda: own

  dgmm:
    doc: Product of a general and a diagonal matrix.
    types: s d c z
    math: C = diag(x) * A on the left, A * diag(x) on the right
    args:
      mode: side
      m, n: dim
      A: in matrix(m, n)
      x: in vector(m if mode is LEFT else n, any)
      C: out matrix(m, n) in_place(A)
    host: own

  syrkx:
    of: syr2k
    doc: One triangle of a product that is known to be symmetric.
    math: C = alpha * trans(A) * transpose(trans(B)) + beta * C
    host: own
    cuda: own

  herkx:
    of: her2k
    doc: One triangle of a product that is known to be Hermitian.
    math: C = alpha * trans(A) * adj(trans(B)) + beta * C
    host: own
    cuda: own
    real: syrkx

  tpttr:
    doc: Unpacks a triangle. The other triangle of A stays as it is.
    types: s d c z
    math: A = AP
    args:
      uplo: fill
      n: dim
      AP: in packed triangular(n, uplo)
      A: out triangular(n, uplo)
    host: own
    cuda: own
    int64: no

  trttp:
    doc: Packs a triangle.
    types: s d c z
    math: AP = A
    args:
      uplo: fill
      n: dim
      A: in triangular(n, uplo)
      AP: out packed triangular(n, uplo)
    host: own
    cuda: own
    int64: no

  divide:
    doc: >
      Divides two scalars and scales the quotient. In device memory they can feed a _dev function
      without a wait.
    types: s d c z
    math: result = alpha * (a / b)
    args:
      alpha: number
      a, b: in values(1)
      result: out values(1)
    vendor: none
    host: own
    cuda: own
