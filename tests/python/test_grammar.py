"""Every key and role of the spec takes effect in any entry, or is refused at its line."""

import pytest
from conftest import ROOT, edit, generate

PRODUCTS, LEVEL1, LEVEL3 = "sparse/products.yaml", "blas/level1.yaml", "blas/level3.yaml"
CSRMV = "    dev: yes\n"
CSRMM = "      C: inout matrix(m if transA is N else k, n)\n"


@pytest.fixture(scope="module")
def unedited(tmp_path_factory):
    out = tmp_path_factory.mktemp("unedited")
    generate(ROOT / "spec", out, "--part", "src")
    return out


def source_of(file, out):
    source = out / "src" / file.split("/")[1].replace(".yaml", ".c")
    return " ".join(source.read_text().split())


@pytest.mark.parametrize(
    ("file", "old", "new", "code"),
    [
        (PRODUCTS, CSRMV, CSRMV + "    cuda: own\n", "return lam_cuda_csrmv("),
        (PRODUCTS, "m, n, nnz: dim", "m, n: dim\n      nnz: dim(up to m)", 'nnz, "m", m)'),
        (PRODUCTS, "alpha: number", "alpha: scalar", ".factor = &args.alpha"),
        (PRODUCTS, "y: inout list(m", "y: inout vector(m", '.ld_name = "incy"'),
        (PRODUCTS, "in offsets(m)", "in offsets(m) type(R_64I)", '"nnz", nnz, 0, INT64_MAX)'),
        (PRODUCTS, CSRMM, CSRMM + "    row_major: {}\n", "lam_status checked_csrmm_rm("),
        (LEVEL3, "k: dim", "k: dim(from 1)", '"k", k, 1, INT64_MAX)'),
        (LEVEL3, "k: dim", "k: dim(vendor up to 64)", '"k", args->k, INT64_MIN, 64)'),
    ],
)
def test_it_takes_effect(unedited, spec, tmp_path, file, old, new, code):
    assert code not in source_of(file, unedited)
    edit(spec / file, old, new)
    generate(spec, tmp_path / "out", "--part", "src")
    assert code in source_of(file, tmp_path / "out")


@pytest.mark.parametrize(
    ("file", "old", "added", "cause"),
    [
        (PRODUCTS, CSRMV, "    host: own\n", "csrmv cannot have 'host'"),
        (PRODUCTS, CSRMV, "    host_long: own\n", "csrmv cannot have 'host_long'"),
        (PRODUCTS, CSRMV, "    split: no\n", "csrmv cannot have 'split'"),
        (PRODUCTS, CSRMV, "    int64: yes\n", "csrmv cannot have 'int64'"),
        (PRODUCTS, CSRMV, "    batch: table\n", "csrmv cannot have 'batch'"),
        (PRODUCTS, CSRMV, "    torch: s\n", "csrmv cannot have 'torch'"),
        (LEVEL3, "    row_major:", "    removed: 12.0\n", "gemm cannot have 'removed'"),
        (LEVEL3, "    row_major:", "    count: items\n", "gemm cannot have 'count'"),
        (
            LEVEL1,
            "    real: scal",
            "    rests_on: cublasSscal\n",
            "scalReal cannot have 'rests_on'",
        ),
        (LEVEL1, "      result: result(sum)", "      first: result(norm)\n", "the only 'result'"),
    ],
)
def test_it_is_refused(spec, tmp_path, file, old, added, cause):
    line = edit(spec / file, old, added + old)
    said = generate(spec, tmp_path / "out", check=False).stdout.splitlines()
    assert any(f.startswith(f"{spec / file}:{line}: error: ") and cause in f for f in said), said
