pingpong_choice = files('pingpong_gemm_choice.c')
sources += pingpong_choice + files(
  'bands.c', 'batched_gemm.c', 'elementwise.c', 'gemm.c', 'gemm_fused.c', 'gemv.c', 'level1.c',
  'pingpong_gemm.c', 'potrf.c', 'systems.c', 'tiled_gemm.c', 'tiled_gemm_choice.c', 'tiled_product.c',
  'updates.c', 'vendor_gemm_time.c',
)
kernel_families += files(
  'bands.cu', 'batched_gemm.cu', 'elementwise.cu', 'gemv.cu', 'level1.cu', 'potrf.cu', 'small_gemm.cu',
  'small_update.cu', 'systems.cu', 'tiled_gemm.cu',
)
hopper_families += files('pingpong_gemm.cu')
