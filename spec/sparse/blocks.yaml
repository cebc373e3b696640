title: Conversions of block formats
library: cusparse
defaults: {types: s d c z}
routines:
  xcsr2bsrNnz:
    doc: Counts the blocks of each block row, and gives their offsets and their total.
    types: none
    args:
      dirA: direction
      m, n: dim
      descrA: descr
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      blockDim: dim(from 1)
      descrC: descr
      bsrRowPtrC: out offsets(m / blockDim)
      nnzTotalDevHostPtr: optional count
    cuda: own
    deprecated: 12.9

  csr2bsr:
    doc: Stores a matrix in square blocks, after xcsr2bsr_nnz. Blocks are padded with zeros.
    args:
      dirA: direction
      m, n: dim
      descrA: descr
      csrValA: in list(csrRowPtrA)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      blockDim: dim(from 1)
      descrC: descr
      bsrValC: out list(bsrRowPtrC * blockDim * blockDim)
      bsrRowPtrC: in offsets(m / blockDim) loose
      bsrColIndC: out indices(bsrRowPtrC)
    cuda: own
    deprecated: 12.9

  bsr2csr:
    doc: Stores every element of every block by rows.
    args:
      dirA: direction
      mb, nb: dim
      descrA: descr
      bsrValA: in list(bsrRowPtrA * blockDim * blockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(bsrRowPtrA)
      blockDim: dim(from 1)
      descrC: descr
      csrValC: out list(bsrRowPtrA * blockDim * blockDim)
      csrRowPtrC: out offsets(mb * blockDim)
      csrColIndC: out indices(bsrRowPtrA * blockDim * blockDim)
    cuda: own
    deprecated: 12.9

  gebsr2csr:
    doc: bsr2csr for rectangular blocks.
    args:
      dirA: direction
      mb, nb: dim
      descrA: descr
      bsrValA: in list(bsrRowPtrA * rowBlockDim * colBlockDim)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(bsrRowPtrA)
      rowBlockDim, colBlockDim: dim(from 1)
      descrC: descr
      csrValC: out list(bsrRowPtrA * rowBlockDim * colBlockDim)
      csrRowPtrC: out offsets(mb * rowBlockDim)
      csrColIndC: out indices(bsrRowPtrA * rowBlockDim * colBlockDim)
    cuda: own
    deprecated: 12.9

  xgebsr2csr:
    doc: gebsr2csr for the structure alone.
    types: none
    args:
      dirA: direction
      mb, nb: dim
      descrA: descr
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(bsrRowPtrA)
      rowBlockDim, colBlockDim: dim(from 1)
      descrC: descr
      csrRowPtrC: out offsets(mb * rowBlockDim)
      csrColIndC: out indices(bsrRowPtrA * rowBlockDim * colBlockDim)
    removed: 10.0

  csr2gebsr_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      dirA: direction
      m, n: dim
      descrA: descr
      csrValA: in list(csrRowPtrA)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      rowBlockDim, colBlockDim: dim(from 1)
      pBufferSizeInBytes: bytes

  csr2gebsr_bufferSizeExt: {widens: csr2gebsr_bufferSize, removed: 10.0}

  xcsr2gebsrNnz:
    doc: Counts the blocks of each block row, and gives their offsets and their total.
    types: none
    args:
      dirA: direction
      m, n: dim
      descrA: descr
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      descrC: descr
      bsrRowPtrC: out offsets(m / rowBlockDim)
      rowBlockDim, colBlockDim: dim(from 1)
      nnzTotalDevHostPtr: optional count
      pBuffer: buffer(csr2gebsr_bufferSize)
    cuda: own

  csr2gebsr:
    doc: Stores a matrix in rectangular blocks, after xcsr2gebsr_nnz. Blocks are padded with zeros.
    args:
      dirA: direction
      m, n: dim
      descrA: descr
      csrValA: in list(csrRowPtrA)
      csrRowPtrA: in offsets(m)
      csrColIndA: in indices(csrRowPtrA)
      descrC: descr
      bsrValC: out list(bsrRowPtrC * rowBlockDim * colBlockDim)
      bsrRowPtrC: in offsets(m / rowBlockDim) loose
      bsrColIndC: out indices(bsrRowPtrC)
      rowBlockDim, colBlockDim: dim(from 1)
      pBuffer: buffer(csr2gebsr_bufferSize)
    cuda: own

  gebsr2gebsc_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      mb, nb, nnzb: dim
      bsrVal: in optional list(nnzb * rowBlockDim * colBlockDim)
      bsrRowPtr: in offsets(mb)
      bsrColInd: in indices(nnzb)
      rowBlockDim, colBlockDim: dim(from 1)
      pBufferSizeInBytes: bytes

  gebsr2gebsc_bufferSizeExt: {widens: gebsr2gebsc_bufferSize, removed: 10.0}

  gebsr2gebsc:
    doc: Stores a matrix by block columns. Each block is copied as it is.
    args:
      mb, nb, nnzb: dim
      bsrVal: in optional list(nnzb * rowBlockDim * colBlockDim)
      bsrRowPtr: in offsets(mb)
      bsrColInd: in indices(nnzb)
      rowBlockDim, colBlockDim: dim(from 1)
      bscVal: out optional list(nnzb * rowBlockDim * colBlockDim)
      bscRowInd: out indices(nnzb)
      bscColPtr: out offsets(nb)
      copyValues: action
      idxBase: base
      pBuffer: buffer(gebsr2gebsc_bufferSize)
    cuda: own

  gebsr2gebsr_bufferSize:
    doc: Reports the size of the work buffer.
    args:
      dirA: direction
      mb, nb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * rowBlockDimA * colBlockDimA)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      rowBlockDimA, colBlockDimA: dim(from 1)
      rowBlockDimC, colBlockDimC: dim(from 1)
      pBufferSizeInBytes: bytes
    deprecated: 12.9

  gebsr2gebsr_bufferSizeExt: {widens: gebsr2gebsr_bufferSize, removed: 10.0}

  xgebsr2gebsrNnz:
    doc: Counts the blocks of each block row, and gives their offsets and their total.
    types: none
    args:
      dirA: direction
      mb, nb, nnzb: dim
      descrA: descr
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      rowBlockDimA, colBlockDimA: dim(from 1)
      descrC: descr
      bsrRowPtrC: out offsets(mb * rowBlockDimA / rowBlockDimC)
      rowBlockDimC, colBlockDimC: dim(from 1)
      nnzTotalDevHostPtr: optional count
      pBuffer: buffer(gebsr2gebsr_bufferSize)
    cuda: own
    deprecated: 12.9

  gebsr2gebsr:
    doc: Changes the shape of the blocks, after xgebsr2gebsr_nnz. Blocks are padded with zeros.
    args:
      dirA: direction
      mb, nb, nnzb: dim
      descrA: descr
      bsrValA: in list(nnzb * rowBlockDimA * colBlockDimA)
      bsrRowPtrA: in offsets(mb)
      bsrColIndA: in indices(nnzb)
      rowBlockDimA, colBlockDimA: dim(from 1)
      descrC: descr
      bsrValC: out list(bsrRowPtrC * rowBlockDimC * colBlockDimC)
      bsrRowPtrC: in offsets(mb * rowBlockDimA / rowBlockDimC) loose
      bsrColIndC: out indices(bsrRowPtrC)
      rowBlockDimC, colBlockDimC: dim(from 1)
      pBuffer: buffer(gebsr2gebsr_bufferSize)
    cuda: own
    deprecated: 12.9
