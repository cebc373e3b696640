title: Batches
library: cublas
routines:
  gemvBatched:
    of: gemv
    batch: table
    vendor: S D C Z HSH TST
    cuda: own

  gemvStridedBatched:
    of: gemv
    batch: strided
    vendor: S D C Z HSH TST
    cuda: own

  gemmBatched:
    of: gemm
    batch: table
    vendor: S D C Z H
    cuda: own
    via: {h b: gemmBatchedEx}
    row_major: same

  gemmStridedBatched:
    of: gemm
    batch: strided
    vendor: S D C Z H
    cuda: own
    via: {h b: gemmStridedBatchedEx}
    row_major: same

  gemm3mBatched: {of: gemm3m, batch: table, types: c}

  gemm3mStridedBatched: {of: gemm3m, batch: strided, types: c}

  trsmBatched: {of: trsm, batch: table, cuda: own}
