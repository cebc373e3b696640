title: Conversions between formats
library: cusparse
defaults: {types: s d c z}
routines:
  csrValidate:
    doc: >
      Finds out whether a matrix is canonical. It refuses the first offset or index that is out of
      range, out of order or repeated. It waits for the stream.
    types: none
    args:
      m, n, nnz: dim
      descrA: descr
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(nnz)
    vendor: none

  xcoo2csr:
    doc: Turns row indices into row offsets. It refuses unsorted ones, and waits for the stream.
    types: none
    args:
      cooRowInd: in indices(nnz)
      nnz, m: dim
      csrRowPtr: out offsets(m)
      idxBase: base
    cuda: own

  xcsr2coo:
    doc: Turns row offsets into row indices.
    types: none
    args:
      csrRowPtr: in offsets(m)
      nnz, m: dim
      cooRowInd: out indices(nnz)
      idxBase: base
    cuda: own

  nnz:
    doc: Counts the elements that are not zero, in each row or each column, and in all.
    args:
      dirA: direction
      m, n: dim
      descrA: descr
      A: in matrix(m, n)
      nnzPerRowCol: out indices(m if dirA is ROW else n)
      nnzTotalDevHostPtr: optional count
    cuda: own

  dense2csr:
    doc: Stores the elements that are not zero by rows. nnzPerRow comes from nnz.
    args:
      m, n: dim
      descrA: descr
      A: in matrix(m, n)
      nnzPerRow: in indices(m)
      csrValA: out list(later)
      csrRowPtrA: out offsets(m)
      csrColIndA: out indices(later)
    removed: 12.0

  dense2csc:
    doc: Stores the elements that are not zero by columns. nnzPerCol comes from nnz.
    args:
      m, n: dim
      descrA: descr
      A: in matrix(m, n)
      nnzPerCol: in indices(n)
      cscValA: out list(later)
      cscRowIndA: out indices(later)
      cscColPtrA: out offsets(n)
    removed: 12.0

  csr2dense:
    doc: Writes out the matrix that the descriptor makes of the stored entries.
    args:
      m, n: dim
      descrA: descr
      csrValA: in list(csrRowPtrA)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      A: out matrix(m, n)
    removed: 12.0

  csc2dense:
    doc: Writes out the matrix that the descriptor makes of the stored entries.
    args:
      m, n: dim
      descrA: descr
      cscValA: in list(cscColPtrA)
      cscRowIndA: in indices(cscColPtrA)
      cscColPtrA: in offsets(n)
      A: out matrix(m, n)
    removed: 12.0

  csr2csc:
    doc: >
      Stores a matrix by columns, which is its transpose by rows. The values are needed only for
      LAM_ACTION_NUMERIC.
    args:
      m, n, nnz: dim
      csrVal: in optional list(nnz)
      csrRowPtr: in offsets(m)
      csrColInd: in indices(nnz)
      cscVal: out optional list(nnz)
      cscRowInd: out indices(nnz)
      cscColPtr: out offsets(n)
      copyValues: action
      idxBase: base
    removed: 11.0
    rests_on: Csr2cscEx2

  csr2cscEx:
    doc: csr2csc with types chosen at run time.
    types: none
    args:
      m, n, nnz: dim
      csrVal: in optional list(nnz)
      csrRowPtr: in offsets(m)
      csrColInd: in indices(nnz)
      cscVal: out optional list(nnz)
      cscRowInd: out indices(nnz)
      cscColPtr: out offsets(n)
      copyValues: action
      idxBase: base
      executiontype: datatype
    type_args: {csrValtype: csrVal, cscValtype: cscVal}
    typed: no
    removed: 11.0
    rests_on: Csr2cscEx2

  createHybMat:
    doc: Makes an empty HYB matrix. It owns a copy of its entries, in a format of Lamina's choice.
    types: none
    args:
      hybA: new(hybMat)
    removed: 11.0

  destroyHybMat:
    doc: Frees a HYB matrix. Takes NULL.
    types: none
    args:
      hybA: delete(hybMat)
    removed: 11.0

  csr2hyb:
    doc: Copies a matrix into HYB. userEllWidth and partitionType are ignored.
    args:
      m, n: dim
      descrA: descr
      csrValA: in list(csrRowPtrA)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      hybA: fills(hybMat)
      userEllWidth: integer
      partitionType: hint hyb_partition
    removed: 11.0

  csc2hyb:
    doc: Copies a matrix into HYB. userEllWidth and partitionType are ignored.
    args:
      m, n: dim
      descrA: descr
      cscValA: in list(cscColPtrA)
      cscRowIndA: in indices(cscColPtrA)
      cscColPtrA: in offsets(n)
      hybA: fills(hybMat)
      userEllWidth: integer
      partitionType: hint hyb_partition
    removed: 11.0
    rests_on: Csr2cscEx2

  dense2hyb:
    doc: Copies the elements that are not zero into HYB. userEllWidth and partitionType are ignored.
    args:
      m, n: dim
      descrA: descr
      A: in matrix(m, n)
      nnzPerRow: in indices(m)
      hybA: fills(hybMat)
      userEllWidth: integer
      partitionType: hint hyb_partition
    removed: 11.0

  hyb2csr:
    doc: Copies a matrix out of HYB.
    args:
      descrA: descr
      hybA: needs(hybMat)
      csrValA: out list(later)
      csrRowPtrA: out offsets(later)
      csrColIndA: out indices(later)
    removed: 11.0

  hyb2csc:
    doc: Copies a matrix out of HYB.
    args:
      descrA: descr
      hybA: needs(hybMat)
      cscVal: out list(later)
      cscRowInd: out indices(later)
      cscColPtr: out offsets(later)
    removed: 11.0
    rests_on: Csr2cscEx2

  hyb2dense:
    doc: Writes out a HYB matrix, with zeros between its entries.
    args:
      descrA: descr
      hybA: needs(hybMat)
      A: out matrix(later, later)
    removed: 11.0
