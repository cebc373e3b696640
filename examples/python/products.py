"""A real, a complex and a sparse product on NumPy arrays. Usage: products.py LIBRARY API_JSON"""

import sys
from ctypes import byref, c_void_p
from pathlib import Path

import numpy as np
from lamina import Lamina, LaminaError

if len(sys.argv) != 3:
    sys.exit(__doc__)
lam = Lamina(sys.argv[1], Path(sys.argv[2]))
ctx = c_void_p()
lam.lam_create(byref(ctx), lam.LAM_BACKEND_HOST)

N = lam.LAM_OP_N
A = np.array([[1.0, 2.0], [3.0, 4.0]])
C = np.zeros((2, 2))
lam.lam_dgemm_rm(ctx, N, N, 2, 2, 2, 1, A, 2, A, 2, 0, C, 2)
print("dgemm:", C.tolist())

row = np.array([1 + 2j, 3 - 1j], np.complex64)
product = np.zeros(1, np.complex64)
lam.lam_cgemm(ctx, N, N, 1, 1, 2, 1j, row, 1, row, 2, 0, product, 1)
print("cgemm:", product.tolist())

values = np.array([2.0, 1.0, 3.0])
offsets, columns = np.array([0, 2, 3], np.int32), np.array([0, 1, 1], np.int32)
y = np.zeros(2)
lam.lam_dcsrmv(ctx, N, 2, 2, 3, 1, None, values, offsets, columns, A[0], 0, y)
print("dcsrmv:", y.tolist())

try:
    lam.lam_sgemm_rm(ctx, N, N, 2, 2, 2, 1, A, 2, A, 2, 0, C, 2)
except LaminaError as error:
    print("refused:", error)

lam.lam_destroy(ctx)
