"""The Python example on arrays, through each of their protocols."""

import sys
from ctypes import byref, c_double, c_void_p

import numpy as np
import pytest
from conftest import ROOT, lack_gpu

sys.path.append(str(ROOT / "examples/python"))
from lamina import Lamina, LaminaError

N = 0
A = np.asfortranarray([[1.0, 2, 3], [4, 5, 6]])
X = np.ones(3)


@pytest.fixture(scope="module")
def lam(build):
    return Lamina(str(build / "src/liblamina.so"), build / "share/lamina/api.json")


def context_on(lam, backend):
    ctx = c_void_p()
    lam.lam_create(byref(ctx), backend)
    yield ctx
    lam.lam_destroy(ctx)


@pytest.fixture
def ctx(lam):
    yield from context_on(lam, lam.LAM_BACKEND_HOST)


@pytest.fixture
def gpu(lam):
    devices = np.zeros(1, np.int64)
    lam.lam_device_count(devices)
    if not devices[0]:
        lack_gpu("there is no GPU")
    yield from context_on(lam, lam.LAM_BACKEND_CUDA)


class OnlyDlpack:
    def __init__(self, array):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, array.__dlpack_device__


class OnGpu:
    def __init__(self, array):
        self.__cuda_array_interface__ = array.__array_interface__


@pytest.mark.parametrize("wrap", [np.asarray, OnlyDlpack])
def test_views_are_taken_as_they_lie(lam, ctx, wrap):
    y = np.zeros(4)
    lam.lam_dgemv(ctx, N, 2, 3, 1, wrap(A), 2, wrap(X), 1, 0, wrap(y[::2]), 2)
    lam.lam_dgemv_rm(ctx, N, 2, 1, 1, wrap(A.T[1:, :1]), 2, wrap(X), 1, 0, wrap(y[1::2]), 2)
    assert y.tolist() == [6, 2, 15, 3]


def test_batches_types_and_addresses(lam, ctx):
    items, out = np.arange(8.0).reshape(2, 2, 2), np.zeros((2, 2, 2))
    lam.lam_dgemm_strided_batched_rm(
        ctx, N, N, 2, 2, 2, 1, items, 2, 4, items, 2, 4, 0, out, 2, 4, 2
    )
    assert (out == items @ items).all()
    lam.lam_dgemm_batched_rm(
        ctx, N, N, 2, 2, 2, 2, list(items), 2, list(items), 2, 0, list(out), 2, 2
    )
    assert (out == 2 * items @ items).all()
    halves, norm = np.zeros(2, np.float16), c_double()
    lam.lam_copy_ex(ctx, 2, np.array([3.0, 4]), lam.LAM_R_64F, 1, halves, lam.LAM_R_16F, 1)
    lam.lam_dnrm2(ctx, 2, (c_double * 2)(*halves), 1, byref(norm))
    assert norm.value == 5


@pytest.mark.parametrize(
    ("changed", "message"),
    [
        ({"A": A.astype(np.float32)}, "A holds float32, but must hold float64"),
        ({"A": OnlyDlpack(A.astype(np.int64))}, "A holds int64, but must hold float64"),
        ({"x": X.astype(">f8")}, "x holds >f8"),
        ({"A": np.ascontiguousarray(A)}, "A is not column-major"),
        ({"lda": 3}, "A has a leading dimension of 2, but lda is 3"),
        ({"A": A[:, :2]}, r"A has the shape \(2, 2\), which is too small"),
        ({"A": np.ones(5)}, "A spans 5 elements, but the call needs 6"),
        ({"x": np.ones(6)[::2]}, "x has elements 2 apart, but incx is 1"),
        ({"x": X[::-1]}, "x has elements -1 apart"),
        ({"x": X[:2]}, "x spans 2 elements, but the call needs 3"),
        ({"x": OnGpu(X)}, "x is on a GPU, but the context is on the host"),
        ({"y": np.broadcast_to(np.zeros(2), 2)}, "y is read-only"),
        ({"x": [1, 1, 1]}, "x is a list, but must be an array"),
        ({"m": -1}, "m is -1"),
    ],
)
def test_a_wrong_array_is_refused_by_name(lam, ctx, changed, message):
    y = np.full(2, 7.0)
    given = {"m": 2, "n": 3, "alpha": 1, "A": A, "lda": 2, "x": X, "incx": 1, "beta": 0, "y": y}
    with pytest.raises(LaminaError, match=f"^lam_dgemv: {message}"):
        lam.lam_dgemv(ctx, N, *(given | changed).values(), 1)
    assert y.tolist() == [7, 7]


def test_wide_indices_are_taken_only_where_they_are_named(lam, ctx):
    offsets, cols, y, matrix = np.array([0, 1, 3]), np.array([2, 0, 1]), np.zeros(2), c_void_p()
    with pytest.raises(LaminaError, match="csrRowPtrA holds int64, but must hold int32"):
        lam.lam_dcsrmv(ctx, N, 2, 3, 3, 1, None, X, offsets, cols, X, 0, y)
    lam.lam_create_spmat(ctx, byref(matrix))
    with pytest.raises(LaminaError, match="offsets holds int64, but must hold int32"):
        lam.lam_dspmat_from_csr(ctx, 2, 3, 3, X, offsets, cols, lam.LAM_R_32I, 0, matrix)
    lam.lam_dspmat_from_csr(ctx, 2, 3, 3, X, offsets, cols, lam.LAM_R_64I, 0, matrix)
    lam.lam_dspmat_mv(ctx, N, 1, matrix, X, 0, y)
    lam.lam_destroy_spmat(ctx, matrix)
    assert y.tolist() == [1, 2]


def test_cupy_and_pytorch_on_the_gpu(lam, gpu):
    cupy, torch = pytest.importorskip("cupy"), pytest.importorskip("torch")
    x, y, total = cupy.arange(3.0), torch.ones(3, dtype=torch.float64, device="cuda"), np.zeros(1)
    lam.lam_daxpy(gpu, 3, 2, x, 1, y, 1)
    lam.lam_ddot(gpu, 3, x, 1, y, 1, total)
    assert (y.tolist(), total[0]) == ([1, 3, 5], 13)
    narrow = torch.ones(3, dtype=torch.bfloat16, device="cuda")
    lam.lam_bscal(gpu, 3, 4, narrow, 1)
    assert narrow.tolist() == [4, 4, 4]
    with pytest.raises(LaminaError, match="x holds bfloat16, but must hold float16"):
        lam.lam_hscal(gpu, 3, 4, narrow, 1)
    with pytest.raises(LaminaError, match="y is on the host, but the context is on a GPU"):
        lam.lam_daxpy(gpu, 3, 2, x, 1, y.cpu(), 1)
