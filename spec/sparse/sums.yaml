title: Sums and products of sparse matrices
library: cusparse
defaults: {types: s d c z}
routines:
  xcsrgeamNnz:
    doc: Counts the entries of each row of a sum, and gives their offsets and their total.
    types: none
    args:
      m, n: dim
      descrA: descr(general)
      nnzA: dim
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnzA)
      descrB: descr(general)
      nnzB: dim
      csrRowPtrB: in offsets(m)
      csrColIndB: in indices(nnzB)
      descrC: descr(general)
      csrRowPtrC: out offsets(m)
      nnzTotalDevHostPtr: optional count
    removed: 11.0

  csrgeam:
    doc: >
      Sum of two sparse matrices, after xcsrgeam_nnz. Rows come out sorted, without repeats.
      Entries that cancel are kept.
    math: C = alpha * A + beta * B
    args:
      m, n: dim
      alpha: number
      descrA: descr(general)
      nnzA: dim
      csrValA: in list(nnzA)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnzA)
      beta: number
      descrB: descr(general)
      nnzB: dim
      csrValB: in list(nnzB)
      csrRowPtrB: in offsets(m)
      csrColIndB: in indices(nnzB)
      descrC: descr(general)
      csrValC: out list(csrRowPtrC)
      csrRowPtrC: in offsets(m) loose
      csrColIndC: out indices(csrRowPtrC)
    removed: 11.0

  xcsrgemmNnz:
    doc: Counts the entries of each row of a product, and gives their offsets and their total.
    types: none
    args:
      transA, transB: op
      m, n, k: dim
      descrA: descr(general)
      nnzA: dim
      csrRowPtrA: in offsets(m if transA is N else k)
      csrColIndA: in indices(nnzA)
      descrB: descr(general)
      nnzB: dim
      csrRowPtrB: in offsets(k if transB is N else n)
      csrColIndB: in indices(nnzB)
      descrC: descr(general)
      csrRowPtrC: out offsets(m)
      nnzTotalDevHostPtr: optional count
    removed: 11.0
    rests_on: Csr2cscEx2

  csrgemm:
    doc: >
      Product of two sparse matrices, after xcsrgemm_nnz. m, n and k are the sizes after the ops.
      Rows come out sorted, without repeats. Entries that cancel are kept.
    math: C = transA(A) * transB(B)
    args:
      transA, transB: op
      m, n, k: dim
      descrA: descr(general)
      nnzA: dim
      csrValA: in list(nnzA)
      csrRowPtrA: in offsets(m if transA is N else k)
      csrColIndA: in indices(nnzA)
      descrB: descr(general)
      nnzB: dim
      csrValB: in list(nnzB)
      csrRowPtrB: in offsets(k if transB is N else n)
      csrColIndB: in indices(nnzB)
      descrC: descr(general)
      csrValC: out list(csrRowPtrC)
      csrRowPtrC: in offsets(m)
      csrColIndC: out indices(csrRowPtrC)
    removed: 11.0
    rests_on: Csr2cscEx2

  createCsrgemm2Info:
    doc: Makes an empty record of which terms csrgemm2 has.
    types: none
    args:
      info: new(csrgemm2Info)
    typed: no
    removed: 12.0

  destroyCsrgemm2Info:
    doc: Frees a record of which terms csrgemm2 has. Takes NULL.
    types: none
    args:
      info: delete(csrgemm2Info)
    typed: no
    removed: 12.0

  csrgemm2_bufferSizeExt:
    doc: >
      Notes which terms there are, and reports the size of the work buffer. A NULL scalar drops its
      term.
    math: C has alpha * A * B and beta * D
    args:
      m, n, k: dim
      alpha: optional number
      descrA: optional descr(general)
      nnzA: dim
      csrRowPtrA: in optional offsets(m)
      csrColIndA: in optional indices(nnzA)
      descrB: optional descr(general)
      nnzB: dim
      csrRowPtrB: in optional offsets(k)
      csrColIndB: in optional indices(nnzB)
      beta: optional number
      descrD: optional descr(general)
      nnzD: dim
      csrRowPtrD: in optional offsets(m)
      csrColIndD: in optional indices(nnzD)
      info: fills(csrgemm2Info)
      pBufferSizeInBytes: bytes(wide)
    typed: no
    removed: 12.0

  xcsrgemm2Nnz:
    doc: >
      Counts the entries of each row of csrgemm2's result, and gives their offsets and their total.
    types: none
    args:
      m, n, k: dim
      descrA: optional descr(general)
      nnzA: dim
      csrRowPtrA: in optional offsets(m)
      csrColIndA: in optional indices(nnzA)
      descrB: optional descr(general)
      nnzB: dim
      csrRowPtrB: in optional offsets(k)
      csrColIndB: in optional indices(nnzB)
      descrD: optional descr(general)
      nnzD: dim
      csrRowPtrD: in optional offsets(m)
      csrColIndD: in optional indices(nnzD)
      descrC: descr(general)
      csrRowPtrC: out offsets(m)
      nnzTotalDevHostPtr: optional count
      info: needs(csrgemm2Info)
      pBuffer: buffer
    typed: no
    removed: 12.0

  csrgemm2:
    doc: >
      A sparse product plus a sparse matrix. Rows come out sorted, without repeats. Entries that
      cancel are kept.
    math: C = alpha * A * B + beta * D
    args:
      m, n, k: dim
      alpha: optional number
      descrA: optional descr(general)
      nnzA: dim
      csrValA: in optional list(nnzA)
      csrRowPtrA: in optional offsets(m)
      csrColIndA: in optional indices(nnzA)
      descrB: optional descr(general)
      nnzB: dim
      csrValB: in optional list(nnzB)
      csrRowPtrB: in optional offsets(k)
      csrColIndB: in optional indices(nnzB)
      beta: optional number
      descrD: optional descr(general)
      nnzD: dim
      csrValD: in optional list(nnzD)
      csrRowPtrD: in optional offsets(m)
      csrColIndD: in optional indices(nnzD)
      descrC: descr(general)
      csrValC: out list(csrRowPtrC)
      csrRowPtrC: in offsets(m)
      csrColIndC: out indices(csrRowPtrC)
      info: needs(csrgemm2Info)
      pBuffer: buffer
    typed: no
    removed: 12.0
