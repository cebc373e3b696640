title: Sparse triangular and tridiagonal solves
library: cusparse
defaults: {types: s d c z}
routines:
  createSolveAnalysisInfo:
    doc: Makes an empty analysis for csrsv, csrsm, hybsv, csrilu0 and csric0.
    types: none
    args:
      info: new(solveAnalysisInfo)
    removed: 11.0

  destroySolveAnalysisInfo:
    doc: Frees an analysis for csrsv, csrsm, hybsv, csrilu0 and csric0. Takes NULL.
    types: none
    args:
      info: delete(solveAnalysisInfo)
    removed: 11.0

  csrsv_analysis:
    doc: Prepares solves with the triangle that the descriptor names. It keeps the structure alone.
    args:
      transA: op
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: fills(solveAnalysisInfo)
    removed: 11.0
    rests_on: Csr2cscEx2

  csrsm_analysis:
    of: csrsv_analysis
    removed: 11.0
    rests_on: Csr2cscEx2

  csrsv_solve:
    doc: >
      Solves a triangular system. It uses the values and the diagonal type that it is given now, and
      may work in place.
    math: x = alpha * inverse(transA(A)) * f
    args:
      transA: op
      m: dim
      alpha: number
      descrA: descr
      csrValA: in list(later)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(later)
      info: needs(solveAnalysisInfo)
      f: in list(m)
      x: out list(m) in_place(f)
    removed: 11.0

  csrsm_solve:
    doc: >
      Solves a triangular system for n vectors. It uses the values and the diagonal type that it is
      given now, and may work in place.
    math: X = alpha * inverse(transA(A)) * B
    args:
      transA: op
      m, n: dim
      alpha: number
      descrA: descr
      csrValA: in list(later)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(later)
      info: needs(solveAnalysisInfo)
      B: in matrix(m, n)
      X: out matrix(m, n) in_place(B)
    removed: 11.0

  csrsv_analysisEx:
    doc: csrsv_analysis with types chosen at run time.
    types: none
    args:
      transA: op
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: fills(solveAnalysisInfo)
      executiontype: datatype
    type_args: {csrValAtype: csrValA}
    typed: no
    removed: 11.0
    rests_on: Csr2cscEx2

  csrsv_solveEx:
    doc: csrsv_solve with types chosen at run time.
    types: none
    math: x = alpha * inverse(transA(A)) * f
    args:
      transA: op
      m: dim
      alpha: number
      descrA: descr
      csrValA: in list(later)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(later)
      info: needs(solveAnalysisInfo)
      f: in list(m)
      x: out list(m) in_place(f)
      executiontype: datatype
    type_args: {alphatype: alpha, csrValAtype: csrValA, ftype: f, xtype: x}
    typed: no
    removed: 11.0

  getLevelInfo:
    doc: >
      Gives the levels of an analysis: sets of rows that depend only on earlier levels. levelPtr has
      nlevels + 1 offsets into the rows of levelInd. Both count from 0.
    types: none
    args:
      info: needs(solveAnalysisInfo)
      nlevels: count
      levelPtr, levelInd: loan
    removed: 11.0

  hybsv_analysis:
    doc: Prepares solves with the triangle that the descriptor names. It keeps the structure alone.
    args:
      transA: op
      descrA: descr
      hybA: needs(hybMat)
      info: fills(solveAnalysisInfo)
    removed: 11.0
    rests_on: Csr2cscEx2

  hybsv_solve:
    doc: Solves a triangular system with a HYB matrix.
    math: x = alpha * inverse(trans(A)) * f
    args:
      trans: op
      alpha: number
      descrA: descr
      hybA: needs(hybMat)
      info: needs(solveAnalysisInfo)
      f: in list(later)
      x: out list(later) in_place(f)
    removed: 11.0

  createCsrsv2Info:
    doc: Makes an empty analysis for csrsv2.
    types: none
    args:
      info: new(csrsv2Info)
    removed: 12.0

  destroyCsrsv2Info:
    doc: Frees an analysis for csrsv2. Takes NULL.
    types: none
    args:
      info: delete(csrsv2Info)
    removed: 12.0

  csrsv2_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      transA: op
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz) loose
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: object(csrsv2Info)
      pBufferSizeInBytes: bytes
    removed: 12.0

  csrsv2_bufferSizeExt:
    doc: Reports the size of the work buffer.
    args:
      transA: op
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz) loose
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: object(csrsv2Info)
      pBufferSize: bytes(wide)
    typed: no
    removed: 10.0

  csrsv2_analysis:
    doc: Prepares solves with the triangle that the descriptor names. It keeps the structure alone.
    args:
      transA: op
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: fills(csrsv2Info)
      policy: hint solve_policy
      pBuffer: buffer
    removed: 12.0
    rests_on: Csr2cscEx2

  csrsv2_solve:
    doc: >
      Solves a triangular system. It uses the values and the diagonal type that it is given now, and
      may work in place.
    math: x = alpha * inverse(transA(A)) * f
    args:
      transA: op
      m, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: needs(csrsv2Info)
      f: in list(m)
      x: out list(m) in_place(f)
      policy: hint solve_policy
      pBuffer: buffer
    removed: 12.0

  xcsrsv2_zeroPivot:
    doc: >
      Gives the first row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(csrsv2Info)
      position: pivot
    removed: 12.0

  createCsrsm2Info:
    doc: Makes an empty analysis for csrsm2.
    types: none
    args:
      info: new(csrsm2Info)
    removed: 12.0

  destroyCsrsm2Info:
    doc: Frees an analysis for csrsm2. Takes NULL.
    types: none
    args:
      info: delete(csrsm2Info)
    removed: 12.0

  csrsm2_bufferSizeExt:
    doc: Reports the size of the work buffer.
    args:
      algo: integer
      transA, transB: op
      m, nrhs, nnz: dim
      alpha: optional number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      B: in optional matrix(m, nrhs, transB)
      info: object(csrsm2Info)
      policy: hint solve_policy
      pBufferSize: bytes(wide)
    removed: 12.0

  csrsm2_analysis:
    doc: Prepares solves with the triangle that the descriptor names. It keeps the structure alone.
    args:
      algo: integer
      transA, transB: op
      m, nrhs, nnz: dim
      alpha: optional number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      B: in optional matrix(m, nrhs, transB)
      info: fills(csrsm2Info)
      policy: hint solve_policy
      pBuffer: buffer
    removed: 12.0
    rests_on: Csr2cscEx2

  csrsm2_solve:
    doc: Solves a triangular system for nrhs vectors, in place.
    math: transB(B) = alpha * inverse(transA(A)) * transB(B)
    args:
      algo: integer
      transA, transB: op
      m, nrhs, nnz: dim
      alpha: number
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      B: inout matrix(m, nrhs, transB)
      info: needs(csrsm2Info)
      policy: hint solve_policy
      pBuffer: buffer
    removed: 12.0

  xcsrsm2_zeroPivot:
    doc: >
      Gives the first row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(csrsm2Info)
      position: pivot
    removed: 12.0

  createBsrsv2Info:
    doc: Makes an empty analysis for bsrsv2.
    types: none
    args:
      info: new(bsrsv2Info)
    deprecated: 12.9

  destroyBsrsv2Info:
    doc: Frees an analysis for bsrsv2. Takes NULL.
    types: none
    args:
      info: delete(bsrsv2Info)
    deprecated: 12.9

  bsrsv2_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      dirA: direction
      transA: op
      mb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim) loose
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: object(bsrsv2Info)
      pBufferSizeInBytes: bytes
    deprecated: 12.9

  bsrsv2_bufferSizeExt: {widens: bsrsv2_bufferSize, removed: 10.0}

  bsrsv2_analysis:
    doc: Prepares solves with the triangle that the descriptor names. It keeps the structure alone.
    args:
      dirA: direction
      transA: op
      mb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: fills(bsrsv2Info)
      policy: hint solve_policy
      pBuffer: buffer(bsrsv2_bufferSize)
    cuda: own
    deprecated: 12.9

  bsrsv2_solve:
    doc: Solves a triangular system with a block sparse matrix.
    math: x = alpha * inverse(transA(A)) * f
    args:
      dirA: direction
      transA: op
      mb, nnzb: dim
      alpha: number
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: needs(bsrsv2Info)
      f: in list(mb * blockDim)
      x: out list(mb * blockDim) in_place(f)
      policy: hint solve_policy
      pBuffer: buffer(bsrsv2_bufferSize)
    cuda: own
    deprecated: 12.9

  xbsrsv2_zeroPivot:
    doc: >
      Gives the first block row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(bsrsv2Info)
      position: pivot
    cuda: own
    deprecated: 12.9

  bsrsm2_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      dirA: direction
      transA, transB: op
      mb, n, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim) loose
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: object(bsrsm2Info)
      pBufferSizeInBytes: bytes
    typed: no
    deprecated: 12.9

  bsrsm2_bufferSizeExt: {widens: bsrsm2_bufferSize, removed: 10.0}

  gtsv:
    doc: >
      Solves a tridiagonal system for n vectors, with pivoting. dl[0] and du[m - 1] are ignored, and
      the diagonals stay as they are.
    math: B = inverse(tridiagonal(dl, d, du)) * B
    args:
      m, n: dim
      dl, d, du: in list(m)
      B: inout matrix(m, n)
    removed: 11.0

  gtsv_nopivot:
    of: gtsv
    doc: gtsv, but faster for a matrix that needs no pivoting, and far slower for one that does.
    math: B = inverse(tridiagonal(dl, d, du)) * B
    removed: 11.0

  gtsvStridedBatch:
    doc: >
      Solves tridiagonal systems. In all four arrays they lie batchStride apart, which is at least
      m. One that needs pivoting takes longer.
    math: x = inverse(tridiagonal(dl, d, du)) * x
    args:
      m: dim
      dl, d, du: in list(later)
      x: inout list(later)
      batchCount, batchStride: dim
    removed: 11.0
