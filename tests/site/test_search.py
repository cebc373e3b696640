"""Searches the built site in a headless browser. `./dev search` runs this."""

import os
import re
import subprocess
from pathlib import Path

import pytest

SITE = Path(os.environ["LAMINA_SITE"]).resolve()


def found(query, profile):
    browser = ["chromium", "--headless", "--disable-gpu", f"--user-data-dir={profile}"]
    browser += ["--no-sandbox"]  # which root cannot have
    browser += ["--host-resolver-rules=MAP * ~NOTFOUND"]  # the site works offline
    address = f"{(SITE / 'search.html').as_uri()}?q={query.replace(' ', '+')}"
    page = subprocess.check_output(
        [*browser, "--virtual-time-budget=5000", "--dump-dom", address],
        text=True,
        stderr=subprocess.DEVNULL,
        timeout=120,
    )
    links = re.findall(r'<li class="kind-\w+"><a href="([\w/-]+)\.html', page)
    return [link.removeprefix("reference/") for link in dict.fromkeys(links)]


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("lam_dcsrmv", {"csrmv"}),
        ("zgemm", {"gemm"}),
        ("lam_create_csrsv2_info", {"csrsv2_solve"}),
        ("cusparseSpMV", {"spmat_mv", "csrmv"}),
        ("cublasSgemmStridedBatched", {"gemm_strided_batched"}),
        ("cusparseXcsrgemmNnz", {"csrgemm"}),
        ("batched gemm", {"gemm_batched"}),
        ("matrix multiply", {"gemm"}),
        ("cholesky", {"potrf"}),
        ("least squares", {"gels_batched"}),
        ("eigenvalues", {"syevd"}),
        ("sparse triangular solve", {"spmat_trsv"}),
    ],
)
def test_the_routine_comes_first(tmp_path, query, first):
    assert set(found(query, tmp_path)[: len(first)]) == first
