# The files of the spec, in the order of the reference. docs/spec.md describes their format.
format: 1
routines:
  - blas/level1.yaml
  - blas/level2.yaml
  - blas/level3.yaml
  - blas/extensions.yaml
  - blas/elementwise.yaml
  - blas/factorisations.yaml
  - blas/batched.yaml
  - blas/strided.yaml
  - blas/lapack.yaml
  - blas/mixed.yaml
  - sparse/spmat.yaml
  - sparse/sparse_vectors.yaml
  - sparse/products.yaml
  - sparse/solves.yaml
  - sparse/incomplete.yaml
  - sparse/sums.yaml
  - sparse/formats.yaml
  - sparse/blocks.yaml
host: host.yaml
reference:
  - reference/dense.yaml
  - reference/sparse.yaml
raw:
  - raw/cublas.yaml
  - raw/cublaslt.yaml
  - raw/cublasxt.yaml
  - raw/cusolverdn.yaml
  - raw/cusparse.yaml
  - raw/driver.yaml
