# The pages of the dense routines. docs/spec.md describes this format.
says:
  job: Whether to find the vectors too.
  side, mode: The side from which the square or diagonal matrix multiplies.
  nrhs: "Right-hand sides: the columns of B."
  pivots, P, devIpiv: "The row exchanges: in step i, row i changed places with the row named there."
  tau: The factor of each reflector.
  w: Receives the eigenvalues in ascending order.
  result: Receives the answer.
  c: The cosine of the rotation.
  s: The sine of the rotation.
  bias: What is added to each column before the activation.
  sb: The number that the sum starts from.
  param: A flag, and then H by columns.
  d1, d2: The square of a weight. It is updated.
  x1, y1: An element of the vector to be rotated.
  devInfoArray: Receives 0, or the first column that depends on the earlier ones.

given:
  m, n, k, nrhs, batch, batchCount, batchSize: 2
  alpha: 2
  beta: 0
  x: 1 2; 3 4
  y: 10 20; 30 40
  z: 0 0
  A: 4 2 2 5; 1 0 0 2
  AP: 4 2 5
  B: 6 7 4 2; 1 2 3 4
  C, Ainv, U, VT: 0 0 0 0; 0 0 0 0
  pivots, P, devIpiv, tau, w: 0 0; 0 0
  info, devInfoArray: 0; 0
  result, status: 0

pages:
  axpy: {also: [vector update, add vectors], prints: {y: 12 24}}
  scal: {also: [scale a vector], says: {alpha: The factor.}, prints: {x: 2 4}}
  scalReal: {given: {x: 1+1i 2-3i}, prints: {x: 2+2i 4-6i}}
  copy: {prints: {y: 1 2}}
  swap: {prints: {x: 10 20, y: 1 2}}
  dot: {also: [dot product, inner product], prints: {result: 50}}
  dotc: {given: {x: 1+1i 2-3i}, prints: {result: 50+50i}}
  dsdot: {prints: {result: 50}}
  sdsdot: {given: {sb: 0.5}, prints: {result: 50.5}}
  nrm2: {also: [norm, length of a vector], given: {x: 3 4}, prints: {result: 5}}
  asum: {given: {x: 3 -4}, prints: {result: 7}}
  amax: {also: [argmax, largest element], given: {x: 3 -4}, prints: {result: 2}}
  amin: {also: [argmin, smallest element], given: {x: 3 -4}, prints: {result: 1}}
  rot: {also: [Givens rotation], given: {c: 0.6, s: 0.8}, prints: {x: 8.6 17.2, y: 5.2 10.4}}
  rotReal: {given: {x: 1+1i 2-3i, c: 0.6, s: 0.8}, prints: {x: 8.6+0.6i 17.2-1.8i, y: 5.2-0.8i 10.4+2.4i}}
  rotg:
    says: &rotg {a: The element that takes the length., b: The element to be zeroed.}
    given: &triangle {a: 3, b: 4, c: 0, s: 0}
    prints: {a: 5, c: 0.6, s: 0.8}
  rotm: {given: &modified {param: -1 1 2 3 4}, prints: {x: 31 62, y: 42 84}}
  rotmg:
    given: &weights {d1: 1, d2: 1, x1: 4, y1: 3, param: 0 0 0 0 0}
    prints: {x1: 6.25, param: 0 0 -0.75 0.75 0}

  gemv:
    also: [matrix vector product, dense matrix times vector]
    says: {trans: What is done to A before it is used.}
    given: {n: 3, A: 1 4 2 5 3 6, x: 1 1 1}
    prints: {y: 12 30}
  gbmv:
    also: [banded matrix vector product]
    given: {m: 3, n: 3, kl: 1, ku: 1, lda: 3, A: 0 2 -1 -1 2 -1 -1 2 0, x: 1 2 3, y: 0 0 0}
    prints: {y: 0 0 8}
  symv: {prints: {y: 16 24}}
  hemv: {given: {A: 4 2+1i 0 5}, prints: {y: 16-4i 24+2i}}
  sbmv: {given: &band {n: 3, k: 1, lda: 2, A: 2 -1 2 -1 2 0, x: 2 3 4, y: 0 0 0}, prints: {y: 2 0 10}}
  hbmv: {given: *band, prints: {y: 2+0i 0+0i 10+0i}}
  spmv: {also: [packed symmetric], prints: {y: 16 24}}
  hpmv: {given: {AP: 4 2+1i 5}, prints: {y: 16-4i 24+2i}}
  trmv: {prints: {x: 4 12}}
  tbmv: {given: *band, prints: {x: 4 4 5}}
  tpmv: {prints: {x: 4 12}}
  trsv: {also: [forward substitution, back substitution], given: {x: 4 12}, prints: {x: 1 2}}
  tbsv: {given: *band, prints: {x: 1 2 3}}
  tpsv: {given: {x: 4 12}, prints: {x: 1 2}}
  ger: {also: [outer product], prints: {A: 24 42 42 85}}
  gerc: {given: {y: 1+1i 2-3i}, prints: {A: 6-2i 6-4i 6+6i 13+12i}}
  syr: {prints: {A: 6 6 2 13}}
  her: {given: {x: 1+1i 2-3i}, prints: {A: 8+0i 0-10i 2+0i 31+0i}}
  spr: {prints: {AP: 6 6 13}}
  hpr: {given: {x: 1+1i 2-3i}, prints: {AP: 8+0i 0-10i 31+0i}}
  syr2: {prints: {A: 44 82 2 165}}
  her2: {given: {x: 1+1i 2-3i}, prints: {A: 44+0i 82-100i 2+0i 165+0i}}
  spr2: {prints: {AP: 44 82 165}}
  hpr2: {given: {x: 1+1i 2-3i}, prints: {AP: 44+0i 82-100i 165+0i}}

  gemm:
    also: [matrix multiply, matrix multiplication, matmul, cublasLtMatmul]
    given: {k: 3, alpha: 1, A: 1 4 2 5 3 6, B: 1 1 1 1 0 -1}
    prints: {C: 6 15 -2 -2}
  symm: {prints: {C: 76 94 40 36}}
  hemm: {given: {A: 4 2+1i 0 5}, prints: {C: 76-14i 94+12i 40-4i 36+8i}}
  syrk: {also: [Gram matrix, covariance], prints: {C: 40 36 0 58}}
  herk: {given: {A: 4 2+1i 2 5}, prints: {C: 40+0i 36+8i 0+0i 60+0i}}
  syr2k: {prints: {C: 128 128 0 96}}
  her2k: {given: {A: 4 2+1i 2 5}, prints: {C: 128+0i 128+12i 0+0i 96+0i}}
  trmm: {prints: {C: 48 94 32 36}}
  trsm: {also: [dense triangular solve], prints: {B: 3 1.6 2 0}}

  gemm3m: {given: {A: 4 2+1i 2 5}, prints: {C: 76+0i 94+12i 40+0i 36+8i}}
  geam:
    also: [transpose, add matrices]
    given: {transa: T, alpha: 1, beta: 10, A: 1 2 3 4}
    prints: {C: 61 73 42 24}
  dgmm: {also: [scale rows, scale columns], says: {x: The diagonal.}, prints: {C: 4 4 2 10}}
  syrkx: {given: {B: 4 2 2 5}, prints: {C: 40 36 0 58}}
  herkx: {given: {A: 4 2+1i 2 5, B: 4 2+1i 2 5}, prints: {C: 40+0i 36+8i 0+0i 60+0i}}
  tpttr: {given: {A: 0 0 0 0}, prints: {A: 4 2 0 5}}
  trttp: {given: {AP: 0 0 0}, prints: {AP: 4 2 5}}
  divide: {says: {a: The dividend., b: The divisor.}, given: {a: 3, b: 4}, prints: {result: 1.5}}

  set: {also: [fill a vector], says: {alpha: The number.}, prints: {x: 2 2}}
  axpby: {given: {beta: 0.5}, prints: {y: 7 14}}
  vmul: {also: [elementwise product, Hadamard product], prints: {z: 10 40}}
  vdiv: {prints: {z: 0.1 0.1}}
  gemmFused:
    also: [linear layer, bias, ReLU, GELU, epilogue]
    given: {alpha: 1, bias: -30 1, activation: RELU}
    prints: {C: 8 48 0 19}

  getrf:
    also: [LU factorization, LU decomposition, cusolverDnDgetrf]
    says: &singular {info: "Receives 0, or where U has its first zero, counted from 1."}
    given: {A: 1 2 3 4}
    prints: {A: 2 0.5 4 1, pivots: 2 2}
  getrs:
    also: [solve a linear system, cusolverDnDgetrs]
    says: {op: What is done to A before the solve., A: The factors from getrf.}
    calls: [getrf, getrs]
    prints: {B: 1 1 1 0}
  potrf:
    also: [Cholesky, Cholesky factorization, cusolverDnDpotrf]
    says: &indefinite {info: "Receives 0, or the order of the first leading minor that is not positive."}
    prints: {A: 2 1 2 2}
  potrs:
    also: [cusolverDnDpotrs]
    says: {A: The factor from potrf.}
    calls: [potrf, potrs]
    prints: {B: 1 1 1 0}
  geqrf: {also: [QR factorization, cusolverDnDgeqrf], given: &qr {A: 3 4 1 2}, prints: {A: -5 0.5 -2.2 0.4}}
  orgqr:
    says: &reflectors {k: The reflectors that make up Q., A: The reflectors from geqrf.}
    calls: [geqrf, orgqr]
    given: *qr
    prints: {A: -0.6 -0.8 -0.8 0.6}
  ungqr: {says: *reflectors, given: {k: 1, A: -5 0.5 0 0, tau: 1.6}, prints: {A: -0.6+0i -0.8-0i -0.8+0i 0.6+0i}}
  ormqr: {says: *reflectors, calls: [geqrf, ormqr], given: {A: 3 4 1 2, C: 5 0 0 5}, prints: {C: -3 -4 -4 3}}
  unmqr: {says: *reflectors, given: {k: 1, A: -5 0.5, tau: 1.6, C: 5 0 0 5}, prints: {C: -3+0i -4+0i -4+0i 3+0i}}
  syevd:
    also: [eigenvalues, eigenvectors, symmetric eigenproblem, cusolverDnDsyevd]
    says: &spectral
      uplo: Which triangle is read.
      info: Receives 0, or a number above 0 after a failure.
    given: {A: 2 1 1 2}
    prints: {w: 1 3}
  heevd: {says: *spectral, given: {A: 2 0+1i 0 2}, prints: {w: 1 3}}
  sygvd:
    also: [generalized eigenproblem, cusolverDnDsygvd]
    says: *spectral
    given: {A: 2 1 1 2, B: 2 0 0 2}
    prints: {w: 0.5 1.5}
  hegvd: {says: *spectral, given: {A: 2 0+1i 0 2, B: 2 0 0 2}, prints: {w: 0.5 1.5}}
  gesvd:
    also: [SVD, singular values, cusolverDnDgesvd]
    says:
      s: Receives the singular values.
      U: Receives the left singular vectors.
      VT: Receives the adjoint of the right singular vectors.
      info: Receives 0, or a number above 0 after a failure.
    given: {A: 2 1 1 2, s: 0 0}
    prints: {s: 3 1}

  gemvBatched: {prints: {y: 16 24 6 16}}
  gemvStridedBatched: {prints: {y: 16 24 6 16}}
  gemmBatched: {also: [batched matrix multiply], prints: {C: 76 94 40 36 2 8 6 16}}
  gemmStridedBatched: {also: [bmm, strided batched gemm], prints: {C: 76 94 40 36 2 8 6 16}}
  gemm3mBatched: {prints: {C: 76+0i 94+0i 40+0i 36+0i 2+0i 8+0i 6+0i 16+0i}}
  gemm3mStridedBatched: {prints: {C: 76+0i 94+0i 40+0i 36+0i 2+0i 8+0i 6+0i 16+0i}}
  trsmBatched: {prints: {B: 3 1.6 2 0 2 2 6 4}}

  getrfStridedBatched: {says: *singular, prints: {A: 4 0.5 2 4 1 0 0 2}}
  getrsStridedBatched:
    says: {op: What is done to A before the solve., A: The factors from getrf_strided_batched.}
    calls: [getrfStridedBatched, getrsStridedBatched]
    prints: {B: 1 1 1 0 1 1 3 2}
  gesvStridedBatched:
    also: [many small systems, batched solve]
    says: *singular
    prints: {B: 1 1 1 0 1 1 3 2, info: 0 0}
  potrfStridedBatched:
    also: [batched Cholesky, cusolverDnDpotrfBatched]
    says: *indefinite
    prints: {A: 2 1 2 2 1 0 0 1.414}
  potrsStridedBatched:
    says: {A: The factor from potrf_strided_batched.}
    calls: [potrfStridedBatched, potrsStridedBatched]
    prints: {B: 1 1 1 0 1 1 3 2}
  posvStridedBatched: {says: *indefinite, prints: {B: 1 1 1 0 1 1 3 2, info: 0 0}}
  matinvStridedBatched: {also: [inverse, invert a matrix], says: *singular, prints: {Ainv: 0.3125 -0.125 -0.125 0.25 1 0 0 0.5}}
  trsmStridedBatched: {prints: {B: 3 1.6 2 0 2 2 6 4}}

  getrfBatched: {also: [batched LU], says: *singular, prints: {A: 4 0.5 2 4 1 0 0 2}}
  getrsBatched:
    says: {A: The factors from getrf_batched., info: &status "Receives 0, since bad arguments are refused."}
    calls: [getrfBatched, getrsBatched devIpiv=P info=status]
    prints: {B: 1 1 1 0 1 1 3 2}
  getriBatched:
    says: {A: The factors from getrf_batched., info: "Receives 0, or where U has its first zero."}
    calls: [getrfBatched, getriBatched]
    prints: {C: 0.3125 -0.125 -0.125 0.25 1 0 0 0.5}
  matinvBatched: {also: [batched inverse], says: *singular, prints: {Ainv: 0.3125 -0.125 -0.125 0.25 1 0 0 0.5}}
  geqrfBatched:
    also: [batched QR]
    says: {info: *status}
    given: {n: 1, A: 3 4; 5 12, tau: 0; 0, info: 0}
    prints: {A: -5 0.5 -13 0.6667, tau: 1.6 1.385}
  gelsBatched:
    also: [least squares]
    says: {nrhs: "Right-hand sides: the columns of C.", info: *status}
    given: {batchSize: 1, nrhs: 1, C: 6 7, info: 0, devInfoArray: 0}
    prints: {C: 1 1}

  axpyEx: {prints: {y: 12 24}}
  scalEx: {says: {alpha: The factor.}, prints: {x: 2 4}}
  copyEx: {also: [convert, cast, float to half], prints: {y: 1 2}}
  swapEx: {prints: {x: 10 20, y: 1 2}}
  dotEx: {prints: {result: 50}}
  dotcEx: {prints: {result: 50}}
  nrm2Ex: {given: {x: 3 4}, prints: {result: 5}}
  asumEx: {given: {x: 3 -4}, prints: {result: 7}}
  iamaxEx: {given: {x: 3 -4}, prints: {result: 2}}
  iaminEx: {given: {x: 3 -4}, prints: {result: 1}}
  rotEx: {given: {c: 0.6, s: 0.8}, prints: {x: 8.6 17.2, y: 5.2 10.4}}
  rotgEx: {says: *rotg, given: *triangle, prints: {a: 5, c: 0.6, s: 0.8}}
  rotmEx: {given: *modified, prints: {x: 31 62, y: 42 84}}
  rotmgEx: {given: *weights, prints: {x1: 6.25, param: 0 0 -0.75 0.75 0}}
  gemmEx: {also: [mixed precision, int8, tensor cores], prints: {C: 76 94 40 36}}
  gemmBatchedEx: {prints: {C: 76 94 40 36 2 8 6 16}}
  gemmStridedBatchedEx: {prints: {C: 76 94 40 36 2 8 6 16}}
  sgemmEx: {prints: {C: 76 94 40 36}}
  cgemmEx: {prints: {C: 76+0i 94+0i 40+0i 36+0i}}
  cgemm3mEx: {prints: {C: 76+0i 94+0i 40+0i 36+0i}}
  csyrkEx: {prints: {C: 40+0i 36+0i 0+0i 58+0i}}
  csyrk3mEx: {prints: {C: 40+0i 36+0i 0+0i 58+0i}}
  cherkEx: {prints: {C: 40+0i 36+0i 0+0i 58+0i}}
  cherk3mEx: {prints: {C: 40+0i 36+0i 0+0i 58+0i}}
