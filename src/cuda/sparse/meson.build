sources += files('gtsv.c', 'sell.c', 'spmm_segments.c', 'spmv_formats.c', 'spmv_planned.c', 'spvv.c')
kernel_families += files('gtsv.cu', 'sell.cu', 'spmm_segments.cu', 'spvv.cu')
indexed_sources += files(
  'incomplete.c', 'kernels.c', 'sddmm.c', 'spgemm.c', 'spmm.c', 'spmm_rows.c',
  'sptrsv.c', 'transpose.c',
)
indexed_families += files(
  'incomplete.cu', 'sddmm.cu', 'spgemm.cu', 'spmm.cu', 'sptrsv.cu', 'structure.cu',
)
