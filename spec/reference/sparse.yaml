# The pages of the sparse routines. docs/spec.md describes this format.
says:
  m: Rows of A.
  n: Columns of A.
  mb: Block rows of A.
  nb: Block columns of A.
  nnz: Stored entries of A.
  nnzb: Stored blocks of A.
  "nnz{M}": Stored entries of {M}.
  "descr{M}": Describes {M}.
  "csrVal{M}": The entries of {M} in CSR, row by row.
  "csrRowPtr{M}": Where each row of {M} starts among its entries, and then where the last one ends.
  "csrColInd{M}": The column of each entry of {M}.
  csrValA_ValM: The entries of A in CSR. Those of the factors replace them.
  "cscVal{M}": The entries of {M} in CSC, column by column.
  "cscColPtr{M}": Where each column of {M} starts among its entries, and then where the last one ends.
  "cscRowInd{M}": The row of each entry of {M}.
  cooRowInd: The row of each entry, as in COO.
  "bsrVal{M}": The blocks of {M} in BSR, block row by block row.
  "bsrRowPtr{M}": Where each block row of {M} starts among its blocks, and then where the last one ends.
  "bsrColInd{M}": The block column of each block of {M}.
  blockDim: Rows, and columns, of a block.
  "rowBlockDim{M}": Rows of a block of {M}.
  "colBlockDim{M}": Columns of a block of {M}.
  dirA: Whether each block is stored by rows or by columns.
  transA, trans, op: What is done to A before it is used.
  transB: What is done to B before it is used.
  nnzTotalDevHostPtr: Receives the number of entries, or of blocks, of the result.
  nnzPerRow: The entries of each row, as nnz counts them.
  nnzPerCol: The entries of each column, as nnz counts them.
  hybA: The matrix A.
  info: The analysis.
  position: Receives the row, or -1.
  f, b: The right-hand side.
  xVal: The entries of the sparse vector.
  xInd: The index in y of each entry of the sparse vector.
  result: Receives the answer.
  userEllWidth, algo: Ignored.
  enable_boost: Whether small pivots are replaced.
  tol: The largest magnitude that counts as small.
  boost_val: What a small pivot becomes.
  executiontype: The type that the arithmetic is done in.
  index: The type of the indices and offsets.
  values: The entries, in the order of their indices.
  rows: The row of each entry.
  cols: The column of each entry.
  dl: The diagonal below the main one.
  du: The diagonal above the main one.

# The matrix [4 1 0; 2 5 0; 0 1 2] in each format. With blocks, it is [4 1 0 0; 2 5 0 0; 0 1 2 0; 0 0 1 4].
given:
  m, n, k: 3
  nnz, nnzA, nnzB: 6
  alpha: 1
  beta: 0
  values, csrVal, csrValA, csrValA_ValM, csrValB: 4 1 2 5 1 2
  offsets, csrRowPtr, csrRowPtrA, csrRowPtrB: 0 2 4 6
  cols, csrColInd, csrColIndA, csrColIndB: 0 1 0 1 1 2
  rows, cooRowInd: 0 0 1 1 2 2
  cscValA, cscValB: 4 2 1 5 1 2
  cscColPtrA, cscColPtrB: 0 2 5 6
  cscRowIndA, cscRowIndB: 0 1 0 1 2 2
  A: 4 2 0 1 5 1 0 0 2
  mb, nb, blockDim, rowBlockDim, colBlockDim: 2
  nnzb: 3
  bsrVal, bsrValA: 4 1 2 5 0 1 0 0 2 0 1 4
  bsrRowPtr, bsrRowPtrA: 0 1 3
  bsrColInd, bsrColIndA: 0 0 1
  x: 1 2 3
  y: 0 0 0
  b, f: 4 12 8
  B: 4 12 8 4 2 0
  C, X: 0 0 0 0 0 0
  ldb, ldc, ldx, ldy: 3
  xVal: 5 7
  xInd: 2 0
  nnzPerRow: 2 2 2
  nnzPerCol: 2 3 1
  userEllWidth, algo, result, nnzTotalDevHostPtr: 0
  outValues, outIndices: 0 0 0 0 0 0
  outOffsets: 0 0 0 0

pages:
  spmatFromCoo:
    with: createSpmat destroySpmat
    also: [triplets, build a sparse matrix, assemble, cusparseCreateCoo, cusparseXcoosortByRow]
    says: {A: The matrix., nnz: "Triplets, as in COO."}
    calls: [spmatFromCoo, &to_csr spmatToCsr values=outValues offsets=outOffsets cols=outIndices]
    given: {nnz: 4, values: 2 4 1 -1, rows: 2 0 2 0, cols: 1 0 1 1, outValues: 0 0 0, outIndices: 0 0 0}
    prints: {outValues: 4 -1 3, outOffsets: 0 2 2 3, outIndices: 0 1 1}
  spmatFromCsr:
    also: [cusparseCreateCsr]
    says: {A: The matrix., offsets: "Where each row starts, as in CSR, and then where the last one ends."}
    calls: [spmatFromCsr, spmatMv]
    prints: {y: 6 12 8}
  spmatFromCsc:
    also: [cusparseCreateCsc]
    says: {A: The matrix., offsets: "Where each column starts, as in CSC, and then where the last one ends."}
    calls: [spmatFromCsc, spmatMv]
    given: {values: 4 2 1 5 1 2, offsets: 0 2 5 6, rows: 0 1 0 1 2 2}
    prints: {y: 6 12 8}
  spmatSetValues:
    also: [cusparseSpMatSetValues]
    says: {A: The matrix., values: The new entries.}
    calls: [spmatFromCsr, spmatSetValues values=ones, spmatMv]
    given: {ones: 1 1 1 1 1 1}
    prints: {y: 3 3 5}
  spmatShape:
    also: [cusparseSpMatGetSize]
    says: {A: The matrix., m: Receives its rows., n: Receives its columns., nnz: Receives its entries.}
    calls: [spmatFromCsr, spmatShape m=height n=width nnz=entries]
    given: {"height, width, entries": 0}
    prints: {height: 3, width: 3, entries: 6}
  spmatToCsr:
    says:
      A: The matrix, of m rows and nnz entries.
      values: Receives the nnz entries in CSR, row by row.
      offsets: Receives the m + 1 offsets of the rows.
      cols: Receives the column of each of the nnz entries.
    calls: [spmatFromCoo, *to_csr]
    prints: {outValues: 4 1 2 5 1 2, outOffsets: 0 2 4 6, outIndices: 0 1 0 1 1 2}
  spmatDiagonal:
    says: {A: "The matrix, m by n.", d: "Receives the min(m, n) elements."}
    calls: [spmatFromCsr, spmatDiagonal]
    given: {d: 0 0 0}
    prints: {d: 4 5 2}
  spmatMv:
    also: [cusparseSpMV, SpMV, sparse matrix vector product]
    says:
      A: The sparse matrix.
      x: A vector with an element for each column of op(A).
      y: A vector with an element for each row of op(A). It is not read if beta is 0.
    calls: [spmatFromCsr, spmatMv]
    prints: {y: 6 12 8}
  spmatMm:
    also: [cusparseSpMM, SpMM, sparse times dense]
    says:
      k: Columns of B and C.
      A: The sparse matrix.
      B: A dense matrix with a row for each column of op(A).
      C: A dense matrix with a row for each row of op(A). It is not read if beta is 0.
    calls: [spmatFromCsr, spmatMm]
    given: {k: 2}
    prints: {C: 28 68 28 18 18 2}
  spmatSddmm:
    also: [cusparseSDDMM, SDDMM, sampled product]
    says:
      k: Columns of X and Y.
      X: A dense matrix, m by k.
      Y: A dense matrix, n by k.
      A: The sparse matrix, m by n. Its entries receive the result.
    calls: [spmatFromCsr, spmatSddmm, *to_csr]
    given: {k: 1, X: 1 2 3, Y: 1 10 100}
    prints: {outValues: 1 10 2 20 30 300}
  spmatTrsv:
    also: [cusparseSpSV_solve, cusparseSpSV, SpTRSV, sparse triangular solve]
    says:
      fill: Which triangle of A is read.
      A: The square sparse matrix.
      b: The right-hand side, with an element for each row of A.
      x: Receives the solution, of the same length.
    calls: [spmatFromCsr, spmatTrsv]
    given: {x: 0 0 0}
    prints: {x: 1 2 3}
  spmatTrsm:
    also: [cusparseSpSM_solve, cusparseSpSM]
    says:
      fill: Which triangle of A is read.
      k: Columns of B and X.
      A: The square sparse matrix.
      B: The right-hand sides, with a row for each of A's.
      X: Receives the solutions, in the same shape.
    calls: [spmatFromCsr, spmatTrsm]
    given: {k: 2}
    prints: {X: 1 2 3 1 0 0}
  spmatTranspose:
    also: [sparse transpose]
    says: {A: The matrix., T: Receives the result.}
    calls: [spmatFromCsr, spmatTranspose, spmatToCsr A=T values=outValues offsets=outOffsets cols=outIndices]
    given: {op: T}
    prints: {outValues: 4 2 1 5 1 2, outOffsets: 0 2 5 6, outIndices: 0 1 0 1 2 2}
  spmatGeam:
    also: [sparse sum]
    says: {"A, B": A term. Both have the same shape and precision., C: Receives the sum.}
    calls: [spmatFromCsr, spmatGeam B=A, spmatMv A=C beta=zero]
    given: {beta: 2, zero: 0}
    prints: {y: 18 36 24}
  spmatGemm:
    also: [cusparseSpGEMM_compute, cusparseSpGEMM, SpGEMM, sparse times sparse]
    says: {A: "The left factor, m by k.", B: "The right factor, k by n.", C: Receives the product.}
    calls: [spmatFromCsr, spmatGemm B=A, spmatMv A=C]
    prints: {y: 36 72 28}
  spmatIlu0:
    also: [ILU, incomplete LU, preconditioner]
    says: {A: The square matrix., LU: Receives both factors.}
    calls: [spmatFromCsr, spmatIlu0, spmatToCsr A=LU values=outValues offsets=outOffsets cols=outIndices]
    prints: {outValues: 4 1 0.5 4.5 0.2222 2}
  spmatIc0:
    also: [incomplete Cholesky]
    says: {A: The positive definite matrix., L: Receives the factor.}
    calls: [spmatFromCsr, spmatIc0, spmatDiagonal A=L]
    given: {d: 0 0 0}
    prints: {d: 2 2 1.323}

  axpyi:
    also: [cusparseAxpby]
    says: &sparse_vector {nnz: Entries of the sparse vector.}
    given: &spread {nnz: 2, y: 10 20 30}
    prints: {y: 17 20 35}
  doti: {also: [cusparseSpVV], says: *sparse_vector, given: *spread, prints: {result: 220}}
  dotci: {says: *sparse_vector, given: {nnz: 2, xVal: 5+1i 7, y: 10 20 30}, prints: {result: 220-30i}}
  gthr: {also: [gather, cusparseGather], says: *sparse_vector, given: *spread, prints: {xVal: 30 10}}
  gthrz: {says: *sparse_vector, given: *spread, prints: {xVal: 30 10, y: 0 20 0}}
  sctr: {also: [scatter, cusparseScatter], says: *sparse_vector, given: *spread, prints: {y: 7 20 5}}
  roti:
    also: [cusparseRot]
    says: {nnz: Entries of the sparse vector., c: The cosine of the rotation., s: Its sine.}
    given: {nnz: 2, y: 10 20 30, c: 0.6, s: 0.8}
    prints: {xVal: 27 12.2, y: 0.4 20 14}

  csrmv:
    with: csrmv_mp csrmvEx csrmvEx_bufferSize
    also: [cusparseSpMV, SpMV, sparse matrix vector product]
    says: &plain_vectors {x: The vector to multiply., y: Receives the result. It is not read if beta is 0.}
    prints: {y: 6 12 8}
  csrmm:
    also: [cusparseSpMM]
    says: &plain_matrices {n: Columns of C., k: Columns of A.}
    given: {n: 2}
    prints: {C: 28 68 28 18 18 2}
  csrmm2: {says: *plain_matrices, given: {n: 2}, prints: {C: 28 68 28 18 18 2}}
  gemmi:
    says: {n: Columns of B and C., k: Columns of A and rows of B., nnz: Stored entries of B.}
    given: {m: 1, ldc: 1, A: 1 2 3, C: 0 0 0}
    prints: {C: 8 14 6}
  hybmv:
    says:
      x: A vector with an element for each column of transA(A).
      y: A vector with an element for each row of transA(A). It is not read if beta is 0.
    calls: [csr2hyb, hybmv]
    prints: {y: 6 12 8}
  bsrmv:
    also: [block sparse matrix vector product]
    says: *plain_vectors
    given: {x: 1 2 3 4, y: 0 0 0 0}
    prints: {y: 6 12 8 19}
  bsrxmv:
    says:
      sizeOfMask: Block rows to compute.
      bsrMaskPtrA: Those block rows.
      bsrRowPtrA: Where each block row starts among the blocks.
      bsrEndPtrA: Where each block row ends.
      x: The vector to multiply.
    given: {sizeOfMask: 1, bsrMaskPtrA: 1, bsrRowPtrA: 0 1, bsrEndPtrA: 1 3, x: 1 2 3 4, y: 0 0 0 0}
    prints: {y: 0 0 8 19}

  csrsv_solve:
    with: >
      createSolveAnalysisInfo csrsv_analysis getLevelInfo destroySolveAnalysisInfo csrsv_analysisEx
      csrsv_solveEx
    says:
      m: &square Rows and columns of A.
      csrValA: &analysed_values The entries of A in CSR, as many as were analysed.
      csrColIndA: &analysed_columns The column of each entry, as it was analysed.
      nlevels: Receives the number of levels.
      levelPtr: Where each level starts.
      levelInd: The rows, level by level.
    calls: [csrsv_analysis, csrsv_solve]
    given: &solution {x: 0 0 0}
    prints: {x: 1 2 3}
  csrsm_solve:
    with: csrsm_analysis
    says: {m: *square, n: Columns of B and X., B: The right-hand sides., csrValA: *analysed_values, csrColIndA: *analysed_columns}
    calls: [csrsm_analysis, csrsm_solve n=vectors]
    given: {vectors: 2}
    prints: {X: 1 2 3 1 0 0}
  hybsv_solve:
    with: hybsv_analysis
    says: {f: "The right-hand side, with an element for each row of A.", x: "Receives the solution, of the same length."}
    calls: [csr2hyb, hybsv_analysis, hybsv_solve]
    given: *solution
    prints: {x: 1 2 3}
  csrsv2_solve:
    with: createCsrsv2Info csrsv2_bufferSize csrsv2_analysis xcsrsv2_zeroPivot destroyCsrsv2Info csrsv2_bufferSizeExt
    also: [csrsv2, cusparseSpSV]
    says: {m: *square}
    calls: [csrsv2_analysis, csrsv2_solve]
    given: *solution
    prints: {x: 1 2 3}
  csrsm2_solve:
    with: createCsrsm2Info csrsm2_bufferSizeExt csrsm2_analysis xcsrsm2_zeroPivot destroyCsrsm2Info
    also: [csrsm2, cusparseSpSM]
    says: {m: *square, nrhs: Right-hand sides., B: "The right-hand sides, which the solutions replace."}
    calls: [csrsm2_analysis, csrsm2_solve]
    given: {nrhs: 2}
    prints: {B: 1 2 3 1 0 0}
  bsrsv2_solve:
    with: >
      createBsrsv2Info bsrsv2_bufferSize bsrsv2_analysis xbsrsv2_zeroPivot destroyBsrsv2Info
      bsrsv2_bufferSizeExt bsrsm2_bufferSize bsrsm2_bufferSizeExt
    also: [bsrsv2]
    says: {n: Right-hand sides.}
    calls: [bsrsv2_analysis, bsrsv2_solve]
    given: {f: 4 12 8 19, x: 0 0 0 0}
    prints: {x: 1 2 3 4}
  gtsv:
    also: [tridiagonal, tridiagonal solve, cusparseDgtsv2]
    says: &tridiagonal {m: Equations., n: Right-hand sides., d: The main diagonal.}
    given: &laplacian {n: 1, dl: 0 -1 -1, d: 2 2 2, du: -1 -1 0, B: 0 0 4}
    prints: {B: 1 2 3}
  gtsv_nopivot: {says: *tridiagonal, given: *laplacian, prints: {B: 1 2 3}}
  gtsvStridedBatch:
    also: [batched tridiagonal, cusparseDgtsv2StridedBatch]
    says:
      m: Equations of each system.
      dl: The diagonal below the main one, m elements for each system. The first is ignored.
      d: The main diagonal, m elements for each system.
      du: The diagonal above the main one, m elements for each system. The last is ignored.
      x: The right-hand sides, m elements for each system. The solutions replace them.
      batchCount: Systems.
      batchStride: Elements from one system to the next, and no fewer than m.
    given: {m: 2, batchCount: 2, batchStride: 2, dl: 0 1 0 1, d: 2 2 3 3, du: 1 0 1 0, x: 3 3 5 7}
    prints: {x: 1 1 1 2}

  csrilu0:
    with: csrilu0Ex
    says: &in_place {m: *square, csrColIndA: *analysed_columns}
    calls: [csrsv_analysis, csrilu0 csrValA_ValM=csrValA]
    prints: {csrValA: 4 1 0.5 4.5 0.2222 2}
  csric0:
    says: *in_place
    calls: [csrsv_analysis, csric0 csrValA_ValM=csrValA]
    prints: {csrValA: 2 1 1 2 0.5 1.323}
  csrilu02:
    with: >
      createCsrilu02Info csrilu02_bufferSize csrilu02_analysis csrilu02_numericBoost xcsrilu02_zeroPivot
      destroyCsrilu02Info csrilu02_bufferSizeExt
    also: [incomplete LU]
    says: {m: *square}
    calls: [csrilu02_analysis, csrilu02]
    prints: {csrValA: 4 1 0.5 4.5 0.2222 2}
  csric02:
    with: >
      createCsric02Info csric02_bufferSize csric02_analysis xcsric02_zeroPivot destroyCsric02Info
      csric02_bufferSizeExt
    also: [incomplete Cholesky]
    says: {m: *square}
    calls: [csric02_analysis, csric02]
    prints: {csrValA: 2 1 1 2 0.5 1.323}
  bsrilu02:
    with: >
      createBsrilu02Info bsrilu02_bufferSize bsrilu02_analysis bsrilu02_numericBoost xbsrilu02_zeroPivot
      destroyBsrilu02Info bsrilu02_bufferSizeExt
    calls: [bsrilu02_analysis, bsrilu02]
    prints: {bsrValA: 4 1 0.5 4.5 0 0.2222 0 0 2 0 0.5 4}
  bsric02:
    with: >
      createBsric02Info bsric02_bufferSize bsric02_analysis xbsric02_zeroPivot destroyBsric02Info
      bsric02_bufferSizeExt
    calls: [bsric02_analysis, bsric02, bsrmv]
    given: {mb: 2, nnzb: 2, blockDim: 1, bsrValA: 4 9, bsrRowPtrA: 0 1 2, bsrColIndA: 0 1, x: 1 1, y: 0 0}
    prints: {y: 2 3}

  csrgeam:
    with: xcsrgeamNnz
    also: [cusparseDcsrgeam2]
    says: {m: "Rows of A, B and C.", n: "Columns of A, B and C."}
    calls: [xcsrgeamNnz, csrgeam]
    given: {beta: 2, csrValC: 0 0 0 0 0 0, csrRowPtrC: 0 0 0 0, csrColIndC: 0 0 0 0 0 0}
    prints: {csrValC: 12 3 6 15 3 6, csrRowPtrC: 0 2 4 6, csrColIndC: 0 1 0 1 1 2}
  csrgemm:
    with: xcsrgemmNnz csrgemm2 createCsrgemm2Info csrgemm2_bufferSizeExt xcsrgemm2Nnz destroyCsrgemm2Info
    also: [cusparseSpGEMM, SpGEMM]
    says:
      m: Rows of C.
      n: Columns of C.
      k: Columns of the left factor, and rows of the right one.
      info: The record of which terms there are.
    calls: [xcsrgemmNnz, csrgemm]
    given: {csrValC: 0 0 0 0 0 0 0, csrRowPtrC: 0 0 0 0, csrColIndC: 0 0 0 0 0 0 0}
    prints: {csrValC: 18 9 18 27 2 7 4, csrRowPtrC: 0 2 4 7, csrColIndC: 0 1 0 1 0 1 2}

  csrValidate: {calls: [csrValidate, csrmv], prints: {y: 6 12 8}}
  xcoo2csr: {also: [coo2csr, COO to CSR], given: {csrRowPtr: 0 0 0 0}, prints: {csrRowPtr: 0 2 4 6}}
  xcsr2coo: {also: [csr2coo, CSR to COO], given: {cooRowInd: 0 0 0 0 0 0}, prints: {cooRowInd: 0 0 1 1 2 2}}
  nnz:
    also: [count nonzeros]
    says: {dirA: Whether to count by rows or by columns., nnzPerRowCol: Receives each count.}
    given: {nnzPerRowCol: 0 0 0}
    prints: {nnzPerRowCol: 2 2 2, nnzTotalDevHostPtr: 6}
  dense2csr:
    also: [dense to sparse, cusparseDenseToSparse_convert]
    says:
      csrValA: Receives the entries in CSR, as many as nnzPerRow adds up to.
      csrColIndA: Receives the column of each.
    given: &empty_rows {"csrValA, csrColIndA": 0 0 0 0 0 0, csrRowPtrA: 0 0 0 0}
    prints: {csrValA: 4 1 2 5 1 2, csrRowPtrA: 0 2 4 6, csrColIndA: 0 1 0 1 1 2}
  dense2csc:
    says:
      cscValA: Receives the entries in CSC, as many as nnzPerCol adds up to.
      cscRowIndA: Receives the row of each.
    given: {"cscValA, cscRowIndA": 0 0 0 0 0 0, cscColPtrA: 0 0 0 0}
    prints: {cscValA: 4 2 1 5 1 2, cscColPtrA: 0 2 5 6, cscRowIndA: 0 1 0 1 2 2}
  csr2dense:
    also: [sparse to dense, cusparseSparseToDense]
    given: &empty {A: 0 0 0 0 0 0 0 0 0}
    prints: {A: 4 2 0 1 5 1 0 0 2}
  csc2dense: {given: *empty, prints: {A: 4 2 0 1 5 1 0 0 2}}
  csr2csc:
    with: csr2cscEx
    also: [CSR to CSC, cusparseCsr2cscEx2]
    given: &columns {copyValues: NUMERIC, "cscVal, cscRowInd": 0 0 0 0 0 0, cscColPtr: 0 0 0 0}
    prints: {cscVal: 4 2 1 5 1 2, cscColPtr: 0 2 5 6, cscRowInd: 0 1 0 1 2 2}
  csr2hyb: {with: createHybMat destroyHybMat, calls: [csr2hyb, hybmv], prints: {y: 6 12 8}}
  csc2hyb: {calls: [csc2hyb, hybmv], prints: {y: 6 12 8}}
  dense2hyb: {calls: [dense2hyb, hybmv], prints: {y: 6 12 8}}
  hyb2csr:
    says:
      csrValA: Receives all the entries in CSR.
      csrRowPtrA: Receives an offset for each row, and one more.
      csrColIndA: Receives the column of each entry.
    calls: [dense2hyb, hyb2csr]
    given: *empty_rows
    prints: {csrValA: 4 1 2 5 1 2, csrRowPtrA: 0 2 4 6, csrColIndA: 0 1 0 1 1 2}
  hyb2csc:
    says:
      cscVal: Receives all the entries in CSC.
      cscColPtr: Receives an offset for each column, and one more.
      cscRowInd: Receives the row of each entry.
    calls: [dense2hyb, hyb2csc]
    given: *columns
    prints: {cscVal: 4 2 1 5 1 2, cscColPtr: 0 2 5 6, cscRowInd: 0 1 0 1 2 2}
  hyb2dense:
    says: {A: "Receives the matrix, in the shape that it was made with."}
    calls: [csr2hyb, hyb2dense]
    given: {lda: 3, A: 0 0 0 0 0 0 0 0 0}
    prints: {A: 4 2 0 1 5 1 0 0 2}

  csr2bsr:
    with: xcsr2bsrNnz
    also: [CSR to BSR]
    calls: [xcsr2bsrNnz, csr2bsr]
    given: &blocks {bsrValC: 0 0 0 0 0 0 0 0 0 0 0 0, bsrRowPtrC: 0 0 0, bsrColIndC: 0 0 0}
    prints: {bsrValC: 4 1 2 5 0 1 0 0 2 0 0 0, bsrRowPtrC: 0 1 3, bsrColIndC: 0 0 1}
  bsr2csr:
    given: &rows {"csrValC, csrColIndC": 0 0 0 0 0 0 0 0 0 0 0 0, csrRowPtrC: 0 0 0 0 0}
    prints: {csrValC: 4 1 2 5 0 1 2 0 0 0 1 4, csrRowPtrC: 0 2 4 8 12, csrColIndC: 0 1 0 1 0 1 2 3 0 1 2 3}
  gebsr2csr: {given: *rows, prints: {csrValC: 4 1 2 5 0 1 2 0 0 0 1 4, csrRowPtrC: 0 2 4 8 12, csrColIndC: 0 1 0 1 0 1 2 3 0 1 2 3}}
  xgebsr2csr: {given: *rows, prints: {csrRowPtrC: 0 2 4 8 12, csrColIndC: 0 1 0 1 0 1 2 3 0 1 2 3}}
  csr2gebsr:
    with: csr2gebsr_bufferSize xcsr2gebsrNnz csr2gebsr_bufferSizeExt
    calls: [xcsr2gebsrNnz, csr2gebsr]
    given: *blocks
    prints: {bsrValC: 4 1 2 5 0 1 0 0 2 0 0 0, bsrRowPtrC: 0 1 3, bsrColIndC: 0 0 1}
  gebsr2gebsc:
    with: gebsr2gebsc_bufferSize gebsr2gebsc_bufferSizeExt
    says:
      bscVal: Receives the blocks, block column by block column.
      bscRowInd: Receives the block row of each.
      bscColPtr: Receives where each block column starts, and then where the last one ends.
    given: {copyValues: NUMERIC, bscVal: 0 0 0 0 0 0 0 0 0 0 0 0, "bscRowInd, bscColPtr": 0 0 0}
    prints: {bscColPtr: 0 2 3, bscRowInd: 0 1 1}
  gebsr2gebsr:
    with: gebsr2gebsr_bufferSize xgebsr2gebsrNnz gebsr2gebsr_bufferSizeExt
    calls: [xgebsr2gebsrNnz, gebsr2gebsr]
    given:
      rowBlockDimA, colBlockDimA, rowBlockDimC: 2
      colBlockDimC: 4
      bsrValC: 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
      bsrRowPtrC: 0 0 0
      bsrColIndC: 0 0
    prints: {bsrValC: 4 1 0 0 2 5 0 0 0 1 2 0 0 0 1 4, bsrRowPtrC: 0 1 2, bsrColIndC: 0 0}
