title: Incomplete factorisations
library: cusparse
defaults: {types: s d c z}
routines:
  csrilu0:
    doc: >
      Incomplete LU factorisation without fill. L, with ones on its diagonal, and U replace A. Rows
      may be unsorted, and repeated entries are refused.
    math: trans(A) = L * U, where A has entries
    args:
      trans: op
      m: dim
      descrA: descr(general)
      csrValA_ValM: inout list(later)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(later)
      info: needs(solveAnalysisInfo)
    removed: 11.0
    rests_on: Csr2cscEx2

  csrilu0Ex:
    doc: csrilu0 with types chosen at run time.
    types: none
    math: trans(A) = L * U, where A has entries
    args:
      trans: op
      m: dim
      descrA: descr(general)
      csrValA_ValM: inout list(later)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(later)
      info: needs(solveAnalysisInfo)
      executiontype: datatype
    type_args: {csrValA_ValMtype: csrValA_ValM}
    typed: no
    removed: 11.0
    rests_on: Csr2cscEx2

  csric0:
    of: csrilu0
    doc: >
      Incomplete Cholesky factorisation without fill. The factor replaces the triangle that the
      descriptor names. Rows may be unsorted, and repeated entries are refused.
    math: A = L * adj(L) = adj(U) * U, where A has entries
    args:
      trans: op(N, C, real T)
      descrA: descr
    removed: 11.0
    rests_on: Csr2cscEx2

  createCsrilu02Info:
    doc: Makes an empty analysis for csrilu02.
    types: none
    args:
      info: new(csrilu02Info)
    deprecated: 12.9

  destroyCsrilu02Info:
    doc: Frees an analysis for csrilu02. Takes NULL.
    types: none
    args:
      info: delete(csrilu02Info)
    deprecated: 12.9

  csrilu02_numericBoost:
    doc: While enable_boost is not 0, a pivot whose magnitude is at most tol becomes boost_val.
    args:
      info: object(csrilu02Info)
      enable_boost: integer
      tol: number type(R_64F) loose
      boost_val: number loose
    deprecated: 12.9

  csrilu02_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz) loose
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: object(csrilu02Info)
      pBufferSizeInBytes: bytes
    deprecated: 12.9

  csrilu02_bufferSizeExt: {widens: csrilu02_bufferSize, removed: 10.0}

  csrilu02_analysis:
    doc: Prepares csrilu02.
    args:
      m, nnz: dim
      descrA: descr(general)
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: fills(csrilu02Info)
      policy: hint solve_policy
      pBuffer: buffer(csrilu02_bufferSize)
    cuda: own
    deprecated: 12.9

  csrilu02:
    doc: >
      Incomplete LU factorisation without fill. L, with ones on its diagonal, and U replace A. Rows
      may be unsorted, and repeated entries are refused.
    math: A = L * U, where A has entries
    args:
      m, nnz: dim
      descrA: descr(general)
      csrValA: inout list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: needs(csrilu02Info)
      policy: hint solve_policy
      pBuffer: buffer(csrilu02_bufferSize)
    cuda: own
    deprecated: 12.9

  xcsrilu02_zeroPivot:
    doc: >
      Gives the first row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(csrilu02Info)
      position: pivot
    cuda: own
    deprecated: 12.9

  createCsric02Info:
    doc: Makes an empty analysis for csric02.
    types: none
    args:
      info: new(csric02Info)
    deprecated: 12.9

  destroyCsric02Info:
    doc: Frees an analysis for csric02. Takes NULL.
    types: none
    args:
      info: delete(csric02Info)
    deprecated: 12.9

  csric02_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz) loose
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: object(csric02Info)
      pBufferSizeInBytes: bytes
    deprecated: 12.9

  csric02_bufferSizeExt: {widens: csric02_bufferSize, removed: 10.0}

  csric02_analysis:
    doc: Prepares csric02.
    args:
      m, nnz: dim
      descrA: descr
      csrValA: in list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: fills(csric02Info)
      policy: hint solve_policy
      pBuffer: buffer(csric02_bufferSize)
    cuda: own
    deprecated: 12.9

  csric02:
    doc: >
      Incomplete Cholesky factorisation without fill. L replaces the lower triangle. Rows may be
      unsorted, and repeated entries are refused.
    math: A = L * adj(L), where A has entries
    args:
      m, nnz: dim
      descrA: descr
      csrValA: inout list(nnz)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
      info: needs(csric02Info)
      policy: hint solve_policy
      pBuffer: buffer(csric02_bufferSize)
    cuda: own
    deprecated: 12.9

  xcsric02_zeroPivot:
    doc: >
      Gives the first row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(csric02Info)
      position: pivot
    cuda: own
    deprecated: 12.9

  createBsrilu02Info:
    doc: Makes an empty analysis for bsrilu02.
    types: none
    args:
      info: new(bsrilu02Info)
    deprecated: 12.9

  destroyBsrilu02Info:
    doc: Frees an analysis for bsrilu02. Takes NULL.
    types: none
    args:
      info: delete(bsrilu02Info)
    deprecated: 12.9

  bsrilu02_numericBoost:
    doc: While enable_boost is not 0, a pivot whose magnitude is at most tol becomes boost_val.
    args:
      info: object(bsrilu02Info)
      enable_boost: integer
      tol: number type(R_64F) loose
      boost_val: number loose
    deprecated: 12.9

  bsrilu02_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      dirA: direction
      mb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim) loose
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: object(bsrilu02Info)
      pBufferSizeInBytes: bytes
    deprecated: 12.9

  bsrilu02_bufferSizeExt: {widens: bsrilu02_bufferSize, removed: 10.0}

  bsrilu02_analysis:
    doc: Prepares bsrilu02.
    args:
      dirA: direction
      mb, nnzb: dim
      descrA: descr(general)
      bsrValA: in list(nnzb * blockDim * blockDim) loose
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: fills(bsrilu02Info)
      policy: hint solve_policy
      pBuffer: buffer(bsrilu02_bufferSize)
    cuda: own
    deprecated: 12.9

  bsrilu02:
    doc: >
      Incomplete LU factorisation without fill. L, with ones on its diagonal, and U replace A. Rows
      may be unsorted, and repeated entries are refused.
    math: A = L * U, where A has entries
    args:
      dirA: direction
      mb, nnzb: dim
      descrA: descr(general)
      bsrValA: inout list(nnzb * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: needs(bsrilu02Info)
      policy: hint solve_policy
      pBuffer: buffer(bsrilu02_bufferSize)
    cuda: own
    deprecated: 12.9

  xbsrilu02_zeroPivot:
    doc: >
      Gives the first block row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(bsrilu02Info)
      position: pivot
    cuda: own
    deprecated: 12.9

  createBsric02Info:
    doc: Makes an empty analysis for bsric02.
    types: none
    args:
      info: new(bsric02Info)
    deprecated: 12.9

  destroyBsric02Info:
    doc: Frees an analysis for bsric02. Takes NULL.
    types: none
    args:
      info: delete(bsric02Info)
    deprecated: 12.9

  bsric02_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      dirA: direction
      mb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim) loose
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: object(bsric02Info)
      pBufferSizeInBytes: bytes
    deprecated: 12.9

  bsric02_bufferSizeExt: {widens: bsric02_bufferSize, removed: 10.0}

  bsric02_analysis:
    doc: Prepares bsric02.
    args:
      dirA: direction
      mb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: fills(bsric02Info)
      policy: hint solve_policy
      pBuffer: buffer(bsric02_bufferSize)
    cuda: own
    deprecated: 12.9

  bsric02:
    doc: >
      Incomplete Cholesky factorisation without fill. L replaces the lower triangle. What the blocks
      on the diagonal then hold above it is unspecified. Rows may be unsorted, and repeated entries
      are refused.
    math: A = L * adj(L), where A has entries
    args:
      dirA: direction
      mb, nnzb: dim
      descrA: descr
      bsrValA: inout list(nnzb * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      blockDim: dim(from 1)
      info: needs(bsric02Info)
      policy: hint solve_policy
      pBuffer: buffer(bsric02_bufferSize)
    cuda: own
    deprecated: 12.9

  xbsric02_zeroPivot:
    doc: >
      Gives the first block row whose pivot is missing or zero, in the matrix's base, and returns
      LAM_ERROR_ZERO_PIVOT; or gives -1. A missing one shows after the analysis. It waits for the
      stream, and clears that fault from the context.
    types: none
    args:
      info: object(bsric02Info)
      position: pivot
    cuda: own
    deprecated: 12.9
