#include "cuda/sparse/gtsv_pivoting.cuh"
#include "cuda/sparse/gtsv_tiles.cuh"
