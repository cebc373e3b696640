title: Vectors (BLAS level 1)
library: cublas
defaults: {suffix: _v2, netlib: yes}
routines:
  axpy:
    doc: Adds a multiple of one vector to another.
    types: s d c z h b
    math: y = alpha * x + y
    args:
      n: dim
      alpha: scalar
      x: in vector(n, any)
      y: inout vector(n, any)
    cuda: own
    via: {h b: axpyEx}
    dev: yes
    torch: s d

  scal:
    doc: Multiplies a vector by a number. A factor of zero leaves NaN as it is.
    types: s d c z h b
    math: x = alpha * x
    args:
      n: dim
      alpha: number
      x: inout vector(n, positive)
    host: own
    cuda: own
    via: {h b: scalEx}
    dev: yes
    torch: s d

  scalReal:
    of: scal
    doc: Multiplies a complex vector by a real number.
    types: c z
    names: {c: csscal, z: zdscal}
    math: x = alpha * x
    args: {alpha: number(real)}
    host: own
    real: scal

  copy:
    doc: Copies a vector.
    types: s d c z h b
    math: y = x
    args:
      n: dim
      x: in vector(n, any)
      y: out vector(n, any)
    cuda: own
    via: {h b: copyEx}
    torch: s d

  swap:
    doc: Exchanges two vectors.
    types: s d c z h b
    math: x, y = y, x
    args:
      n: dim
      x, y: inout vector(n, any)
    cuda: own
    via: {h b: swapEx}
    torch: s d

  dot:
    doc: Dot product, without conjugation.
    types: s d c z h b
    names: {c: cdotu, z: zdotu}
    math: result = sum(x[i] * y[i])
    args:
      n: dim
      x, y: in vector(n, any)
      result: result(sum)
    cuda: own
    torch: s d

  dotc:
    of: dot
    doc: Dot product with the first vector conjugated.
    types: c z
    math: result = sum(conj(x[i]) * y[i])
    real: dot

  dsdot:
    doc: Dot product of single-precision vectors, summed and returned in double precision.
    types: s
    names: dsdot
    vendor: none
    math: result = sum(x[i] * y[i])
    args:
      n: dim
      x, y: in vector(n, any)
      result: result(sum) type(R_64F)
    host: own
    cuda: own

  sdsdot:
    doc: A number plus a dot product, summed in double precision and rounded to single.
    types: s
    names: sdsdot
    vendor: none
    math: result = sb + sum(x[i] * y[i])
    args:
      n: dim
      sb: number
      x, y: in vector(n, any)
      result: result(sum, sb)
    host: own
    cuda: own

  nrm2:
    doc: Euclidean norm, free of overflow and underflow on the way.
    types: s d c z h b
    names: {c: scnrm2, z: dznrm2}
    math: result = sqrt(sum(abs(x[i])^2))
    args:
      n: dim
      x: in vector(n, unordered)
      result: result(norm) type(real)
    host: own
    cuda: own

  asum:
    doc: Sum of magnitudes.
    types: s d c z
    names: {c: scasum, z: dzasum}
    math: result = sum(abs(re(x[i])) + abs(im(x[i])))
    args:
      n: dim
      x: in vector(n, positive)
      result: result(sum) type(real)

  amax:
    doc: Position of the first element of largest magnitude, counted from 1, or 0 for no elements.
    types: s d c z
    names: i{t}amax
    math: result = argmax(abs(re(x[i])) + abs(im(x[i])))
    args:
      n: dim
      x: in vector(n, positive)
      result: result(argmax)

  amin:
    doc: Position of the first element of smallest magnitude, counted from 1, or 0 for no elements.
    types: s d c z
    names: i{t}amin
    math: result = argmin(abs(re(x[i])) + abs(im(x[i])))
    args:
      n: dim
      x: in vector(n, positive)
      result: result(argmin)
    netlib: no

  rot:
    doc: Applies a plane rotation.
    types: s d c z h b
    math: x, y = c * x + s * y, c * y - conj(s) * x
    args:
      n: dim
      x, y: inout vector(n, any)
      c: number(real)
      s: number
    host: {c z: own}
    cuda: own

  rotReal:
    of: rot
    doc: Applies a real plane rotation to complex vectors.
    types: c z
    names: {c: csrot, z: zdrot}
    math: x, y = c * x + s * y, c * y - s * x
    args: {s: number(real)}
    cuda: own
    real: rot

  rotg:
    doc: >
      Finds the plane rotation that zeroes b, and leaves the length r in a. For real types b
      receives s where a was the larger in magnitude, else 1 / c, or 1 where c is zero.
    types: s d c z
    math: c * a + s * b = r, c * b - conj(s) * a = 0
    args:
      a, b: inout values(1)
      c: out values(1) type(real)
      s: out values(1)
    host: own
    cuda: own
    int64: no

  rotm:
    doc: >
      Applies a modified Givens rotation H. param holds a flag, then H by columns. The flag is -1
      for a full H, 0 for ones on its diagonal, 1 for -1 below and 1 above the diagonal, and -2 for
      the identity.
    types: s d
    math: x, y = H[1,1] * x + H[1,2] * y, H[2,1] * x + H[2,2] * y
    args:
      n: dim
      x, y: inout vector(n, any)
      param: in values(5)

  rotmg:
    doc: >
      Finds the modified Givens rotation that zeroes the second element of (x1, y1), whose weights
      are the square roots of d1 and d2. It updates d1, d2 and x1, and stores H as rotm takes it.
    types: s d
    math: H[2,1] * x1 + H[2,2] * y1 = 0
    args:
      d1, d2, x1: inout values(1)
      y1: in values(1)
      param: out values(5)
    host: own
    int64: no
