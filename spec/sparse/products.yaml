title: Sparse times dense
library: cusparse
defaults: {types: s d c z}
routines:
  csrmv:
    doc: >
      Sparse matrix times vector. A is m by n. A symmetric, Hermitian or triangular descriptor
      limits it to one triangle.
    types: s d c z h b
    math: y = alpha * transA(A) * x + beta * y
    args:
      transA: op
      m, n, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      x: in list(n if transA is N else m)
      beta: number
      y: inout list(m if transA is N else n)
    dev: yes
    removed: 11.0

  csrmv_mp: {of: csrmv, doc: The same as csrmv., removed: 11.0}

  csrmvEx_bufferSize:
    doc: Reports the size of the work buffer.
    types: none
    args:
      alg: alg_mode
      transA: op
      m, n, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      x: in list(n if transA is N else m)
      beta: number
      y: in list(m if transA is N else n) loose
      executiontype: datatype
      bufferSizeInBytes: bytes(wide)
    type_args: {alphatype: alpha, csrValAtype: csrValA, xtype: x, betatype: beta, ytype: y}
    typed: no
    removed: 12.0

  csrmvEx:
    doc: csrmv with types chosen at run time.
    types: none
    math: y = alpha * transA(A) * x + beta * y
    args:
      alg: alg_mode
      transA: op
      m, n, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      x: in list(n if transA is N else m)
      beta: number
      y: inout list(m if transA is N else n)
      executiontype: datatype
      buffer: buffer
    type_args: {alphatype: alpha, csrValAtype: csrValA, xtype: x, betatype: beta, ytype: y}
    typed: no
    removed: 12.0

  csrmm:
    doc: Sparse times dense matrix. A is m by k, and its descriptor is read as in csrmv.
    types: s d c z h b
    math: C = alpha * transA(A) * B + beta * C
    args:
      transA: op
      m, n, k, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      B: in matrix(k if transA is N else m, n)
      beta: number
      C: inout matrix(m if transA is N else k, n)
    removed: 11.0

  csrmm2:
    doc: csrmm with an op for the dense matrix too.
    math: C = alpha * transA(A) * transB(B) + beta * C
    args:
      transA, transB: op
      m, n, k, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      B: in matrix(k if transA is N else m, n, transB)
      beta: number
      C: inout matrix(m if transA is N else k, n)
    removed: 11.0

  gemmi:
    doc: Dense times sparse matrix. B is k by n, stored by columns and counted from 0.
    math: C = alpha * A * B + beta * C
    args:
      m, n, k, nnz: dim
      alpha: number
      A: in matrix(m, k)
      cscValB: in list(nnz)
      cscColPtrB: in offsets(n)
      cscRowIndB: in indices(nnz)
      beta: number
      C: inout matrix(m, n)
    removed: 12.0

  hybmv:
    doc: HYB matrix times vector.
    math: y = alpha * transA(A) * x + beta * y
    args:
      transA: op
      alpha: number
      descrA: descr
      hybA: needs(hybMat)
      x: in list(later)
      beta: number
      y: inout list(later)
    removed: 11.0

  bsrmv:
    doc: Block sparse matrix times vector. dirA says how each block is stored.
    math: y = alpha * A * x + beta * y
    args:
      dirA: direction
      transA: op(N)
      mb, nb, nnzb: dim
      alpha: number
      descrA: descr(general)
      bsrValA: in list(nnzb * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1, vendor from 2)
      x: in list(nb * blockDim)
      beta: number
      y: inout list(mb * blockDim)
    cuda: own
    deprecated: 13.2

  bsrxmv:
    doc: >
      bsrmv for the block rows that a mask lists, each with an end of its own. The other rows of y
      stay as they are.
    math: y[mask] = alpha * (A * x)[mask] + beta * y[mask]
    args:
      dirA: direction
      transA: op(N)
      sizeOfMask, mb, nb, nnzb: dim
      alpha: number
      descrA: descr(general)
      bsrValA: in list(nnzb * blockDim * blockDim)
      bsrMaskPtrA: in indices(sizeOfMask)
      bsrRowPtrA, bsrEndPtrA: in indices(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1, vendor from 2)
      x: in list(nb * blockDim)
      beta: number
      y: inout list(mb * blockDim)
    cuda: own
    deprecated: 12.9
