title: Matrices and vectors (BLAS level 2)
library: cublas
defaults: {suffix: _v2, netlib: yes}
routines:
  gemv:
    doc: General matrix times vector.
    types: s d c z h b
    math: y = alpha * trans(A) * x + beta * y
    args:
      trans: op
      m, n: dim
      alpha: scalar
      A: in matrix(m, n)
      x: in vector(n if trans is N else m)
      beta: scalar
      y: inout vector(m if trans is N else n)
    cuda: own
    via: {h b: gemvStridedBatched}
    dev: yes
    row_major: {swap: [m n], flip: trans}
    torch: s d

  gbmv:
    doc: Band matrix times vector, with kl diagonals below the main one and ku above.
    types: s d c z
    math: y = alpha * trans(A) * x + beta * y
    args:
      trans: op
      m, n, kl, ku: dim
      alpha: scalar
      A: in band(kl, ku) matrix(m, n)
      x: in vector(n if trans is N else m)
      beta: scalar
      y: inout vector(m if trans is N else n)
    host_long: own
    cuda: own

  symv:
    doc: Symmetric matrix times vector.
    types: s d c z
    math: y = alpha * A * x + beta * y
    args:
      uplo: fill
      n: dim
      alpha: scalar
      A: in symmetric(n, uplo)
      x: in vector(n)
      beta: scalar
      y: inout vector(n)
    host: {c z: own}
    cuda: own

  hemv:
    of: symv
    doc: Hermitian matrix times vector.
    types: c z
    math: y = alpha * A * x + beta * y
    args:
      A: in hermitian(n, uplo)
    cuda: own
    real: symv

  sbmv:
    doc: Symmetric band matrix times vector, with k diagonals on each side of the main one.
    types: s d
    math: y = alpha * A * x + beta * y
    args:
      uplo: fill
      n, k: dim
      alpha: scalar
      A: in band(k) symmetric(n, uplo)
      x: in vector(n)
      beta: scalar
      y: inout vector(n)
    host_long: own
    cuda: own

  hbmv:
    of: sbmv
    doc: Hermitian band matrix times vector, with k diagonals on each side of the main one.
    types: c z
    math: y = alpha * A * x + beta * y
    args:
      A: in band(k) hermitian(n, uplo)
    host_long: own
    cuda: own
    real: sbmv

  spmv:
    doc: Packed symmetric matrix times vector.
    types: s d
    math: y = alpha * AP * x + beta * y
    args:
      uplo: fill
      n: dim
      alpha: scalar
      AP: in packed symmetric(n, uplo)
      x: in vector(n)
      beta: scalar
      y: inout vector(n)
    cuda: own

  hpmv:
    of: spmv
    doc: Packed Hermitian matrix times vector.
    types: c z
    math: y = alpha * AP * x + beta * y
    args:
      AP: in packed hermitian(n, uplo)
    cuda: own
    real: spmv

  trmv:
    doc: Triangular matrix times vector.
    types: s d c z
    math: x = trans(A) * x
    args:
      uplo: fill
      trans: op
      diag: diag
      n: dim
      A: in triangular(n, uplo, diag)
      x: inout vector(n)
    cuda: own

  tbmv:
    doc: Triangular band matrix times vector, with k diagonals beside the main one.
    types: s d c z
    math: x = trans(A) * x
    args:
      uplo: fill
      trans: op
      diag: diag
      n, k: dim
      A: in band(k) triangular(n, uplo, diag)
      x: inout vector(n)
    host_long: own
    cuda: own

  tpmv:
    doc: Packed triangular matrix times vector.
    types: s d c z
    math: x = trans(AP) * x
    args:
      uplo: fill
      trans: op
      diag: diag
      n: dim
      AP: in packed triangular(n, uplo, diag)
      x: inout vector(n)
    cuda: own

  trsv:
    of: trmv
    doc: Solves a triangular system. A zero on the diagonal gives infinities or NaN.
    math: x = inverse(trans(A)) * x

  tbsv:
    of: tbmv
    doc: Solves a triangular band system. A zero on the diagonal gives infinities or NaN.
    math: x = inverse(trans(A)) * x
    host_long: own
    cuda: own

  tpsv:
    of: tpmv
    doc: Solves a packed triangular system. A zero on the diagonal gives infinities or NaN.
    math: x = inverse(trans(AP)) * x

  ger:
    doc: Rank-1 update, without conjugation.
    types: s d c z
    names: {c: cgeru, z: zgeru}
    math: A = alpha * x * transpose(y) + A
    args:
      m, n: dim
      alpha: scalar
      x: in vector(m)
      y: in vector(n)
      A: inout matrix(m, n)
    cuda: own
    torch: s d

  gerc:
    of: ger
    doc: Rank-1 update with the second vector conjugated.
    types: c z
    math: A = alpha * x * adj(y) + A
    cuda: own
    real: ger

  syr:
    doc: Symmetric rank-1 update.
    types: s d c z
    math: A = alpha * x * transpose(x) + A
    args:
      uplo: fill
      n: dim
      alpha: scalar
      x: in vector(n)
      A: inout symmetric(n, uplo)
    host: {c z: own}
    cuda: own

  her:
    of: syr
    doc: Hermitian rank-1 update.
    types: c z
    math: A = alpha * x * adj(x) + A
    args:
      alpha: scalar(real)
      A: inout hermitian(n, uplo)
    cuda: own
    real: syr

  spr:
    doc: Packed symmetric rank-1 update.
    types: s d
    math: AP = alpha * x * transpose(x) + AP
    args:
      uplo: fill
      n: dim
      alpha: scalar
      x: in vector(n)
      AP: inout packed symmetric(n, uplo)
    cuda: own

  hpr:
    of: spr
    doc: Packed Hermitian rank-1 update.
    types: c z
    math: AP = alpha * x * adj(x) + AP
    args:
      alpha: scalar(real)
      AP: inout packed hermitian(n, uplo)
    cuda: own
    real: spr

  syr2:
    doc: Symmetric rank-2 update.
    types: s d c z
    math: A = alpha * x * transpose(y) + alpha * y * transpose(x) + A
    args:
      uplo: fill
      n: dim
      alpha: scalar
      x, y: in vector(n)
      A: inout symmetric(n, uplo)
    host: {c z: own}
    cuda: own

  her2:
    of: syr2
    doc: Hermitian rank-2 update.
    types: c z
    math: A = alpha * x * adj(y) + conj(alpha) * y * adj(x) + A
    args:
      A: inout hermitian(n, uplo)
    cuda: own
    real: syr2

  spr2:
    doc: Packed symmetric rank-2 update.
    types: s d
    math: AP = alpha * x * transpose(y) + alpha * y * transpose(x) + AP
    args:
      uplo: fill
      n: dim
      alpha: scalar
      x, y: in vector(n)
      AP: inout packed symmetric(n, uplo)
    cuda: own

  hpr2:
    of: spr2
    doc: Packed Hermitian rank-2 update.
    types: c z
    math: AP = alpha * x * adj(y) + conj(alpha) * y * adj(x) + AP
    args:
      AP: inout packed hermitian(n, uplo)
    cuda: own
    real: spr2
