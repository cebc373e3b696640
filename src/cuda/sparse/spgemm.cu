// The kernels of spgemm.h.
#include "cuda/sparse/spgeam_counts.cuh"
#include "cuda/sparse/spgemm_bitmap.cuh"
#include "cuda/sparse/spgemm_hash.cuh"
#include "cuda/sparse/spgemm_long_rows.cuh"
#include "cuda/sparse/spgemm_merge.cuh"
