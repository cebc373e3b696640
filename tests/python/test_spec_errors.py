"""A wrong spec gives the file, line and cause of every fault, and writes nothing."""

import pytest
from conftest import edit, files_under, generate

LEVEL1, LEVEL2, LEVEL3 = (f"blas/level{n}.yaml" for n in (1, 2, 3))
MIXED = "blas/mixed.yaml"

FAULTS = [
    (LEVEL1, "    torch: s d", "    tourch: s d", "unknown key 'tourch'; did you mean 'torch'?"),
    (LEVEL1, "alpha: scalar", "alpha: skalar", "unknown role 'skalar'; did you mean 'scalar'?"),
    (LEVEL1, "types: s d c z h b", "types: s q", "unknown precision 'q'"),
    (LEVEL1, "types: s d c z h b", "types: s s", "'s' is listed twice"),
    (LEVEL1, "types: s d c z h b", "types: [s, d]", "expected text"),
    (LEVEL1, "types: s d c z h b", "types:", "the value is empty"),
    (LEVEL1, "    cuda: own", "    doc: Again.", "duplicate key 'doc', first at"),
    (LEVEL1, "  asum:", "  copy:", "duplicate routine 'copy', first at"),
    (LEVEL3, "  trmm:", "  axpy:", "duplicate routine 'axpy', first at"),
    (LEVEL1, "x: in vector(n, any)", "x: in vector(len, any)", "'len', which is no argument"),
    (LEVEL1, "x: in vector(n, any)", "x: in vector(alpha)", "'alpha', which is no size"),
    (LEVEL1, "x: in vector(n, any)", "x: vector(n)", "needs one of 'in', 'out' and 'inout'"),
    (LEVEL1, "x: in vector(n, any)", "x: in vector(n", "cannot read the role"),
    (LEVEL1, "x: in vector(n, any)", "x: in vector()", "takes 1 to 2 options, but has 0"),
    (LEVEL1, "x: in vector(n, any)", "x: in packed vector(n)", "'packed' has no meaning"),
    (LEVEL1, "x: in vector(n, any)", "int: in vector(n)", "'int' cannot be the name"),
    (LEVEL1, "x: in vector(n, any)", "x, n: in vector(n)", "duplicate argument 'n'"),
    (LEVEL1, "math: y = alpha * x + y", "math: y = x + y", "'alpha' multiplies no array"),
    (LEVEL1, "of: scal", "of: scale", "unknown earlier routine 'scale'"),
    (LEVEL1, "of: scal", "of: scalReal", "cannot derive from itself"),
    (LEVEL1, "doc: Copies a vector.", 'doc: "a\\0b"', "cannot be printed"),
    (LEVEL1, "doc: Copies a vector.", "doc: a: b", "broken YAML"),
    (LEVEL1, "    doc: Copies a vector.", "\tdoc: Copies.", "broken YAML"),
    (LEVEL2, "n if trans is N else m", "n if trans is X else m", "unknown value of trans 'X'"),
    (LEVEL3, "matrix(m, k, transa)", "matrix(m, k, n)", "'n', which is no op"),
    (LEVEL1, "n: dim", "n: dim(vendor up to many)", "the bound 'many' is no number"),
    (LEVEL3, "op(N, C)", "op(N, H)", "unknown value of op 'H'"),
    (LEVEL3, "m n, A B]", "m A]", "two arguments of one kind"),
    (MIXED, "R_16F  R_16F  R_32F -> R_32F", "R_16F -> R_32F", "alphaType xType yType"),
    (MIXED, "R_32F R_16F ", "R_32F R_12F ", "unknown value of datatype 'R_12F'"),
    ("sparse/solves.yaml", "info: new(csrsv2Info)", "info: new(bsrsv2Info)", "still the vendor's"),
    ("types.yaml", "element: R_32F", "element: R_31F", "unknown datatype 'R_31F'"),
    ("core.yaml", "void: void 0", "void: nothing", "not an encoding and a number of bytes"),
    ("core.yaml", "{float value:", "{flaot value:", "unknown type 'flaot'; did you mean 'float'?"),
    ("core.yaml", "LAM_OK = 0", "LAM_OK", "is not like 'NAME = 1'"),
    ("enums.yaml", "N: 0", "N: zero", "'zero' is not an integer"),
    ("enums.yaml", "T: 1", "T: 0", "T equals N"),
    ("libraries.yaml", "create: cublasCreate", "create: cublasDestroy", "and takes void **"),
    ("libraries.yaml", "libcuda.so.1", "../cuda", "a file name like libname.so.1"),
    ("raw/cublas.yaml", "cublasHandle_t *handle", "handle", "not a type followed by a name"),
    ("index.yaml", "blas/lapack.yaml", "blas/lost.yaml", "cannot read"),
    ("index.yaml", "format: 1", "format: 2", "reads format 1 only"),
]


def faults_of(spec, out):
    done = generate(spec, out, check=False)
    assert done.returncode == 2, done.stdout
    return done.stdout.splitlines()


@pytest.mark.parametrize(("file", "old", "new", "cause"), FAULTS, ids=[f[3] for f in FAULTS])
def test_a_fault_has_its_place_and_cause(spec, tmp_path, file, old, new, cause):
    line = edit(spec / file, old, new)
    faults = faults_of(spec, tmp_path / "out")
    assert any(f.startswith(f"{spec / file}:{line}: error: ") and cause in f for f in faults), (
        faults
    )
    assert all(": error: " in fault for fault in faults)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("names: {c: scnrm2", "names: {c: caxpy", "duplicate name 'lam_caxpy'"),
        ("    cuda: own\n    via: {h b: copyEx}\n", "", "no way to run 'h' on CUDA"),
        ("via: {h b: copyEx}", "via: {h b: swapEx}", "no form of copy"),
        ("via: {h b: copyEx}", "via: {h b: copy}", "no form of copy"),
        ("via: {h b: copyEx}", "via: {h b: kopyEx}", "unknown routine 'kopyEx'"),
        ("    doc: Sum of magnitudes.\n", "", "asum lacks the key: doc"),
        ("      sb: number", "      sb, incx: number", "duplicate name 'incx'"),
    ],
)
def test_a_contradiction_is_laid_at_its_entry(spec, tmp_path, old, new, cause):
    edit(spec / LEVEL1, old, new)
    faults = faults_of(spec, tmp_path / "out")
    assert any(fault.startswith(str(spec / LEVEL1)) and cause in fault for fault in faults), faults


def test_one_run_gives_every_fault_once_and_keeps_the_old_output(spec, tmp_path):
    generate(spec, tmp_path / "out")
    before = files_under(tmp_path / "out")
    planted = [
        (LEVEL1, "types: s d c z h b", "types: s q"),
        (LEVEL1, "alpha: scalar", "alpha: skalar"),
        (LEVEL1, "y: inout vector(n, any)", "y: inout vector(m, any)"),
        (LEVEL1, "torch: s d", "touch: s d"),
        (LEVEL1, "int64: no", "int64: perhaps"),
        (LEVEL3, "matrix(k, n, transb)", "matrix(k, p, transb)"),
        (LEVEL3, "vendor: S D C Z H", "vendor: S Q"),
        ("blas/lapack.yaml", "math: C = inverse(A)", "math: a: b"),
    ]
    places = [f"{spec / file}:{edit(spec / file, old, new)}" for file, old, new in planted]
    faults = faults_of(spec, tmp_path / "out")
    assert sorted(fault.split(": error")[0] for fault in faults) == sorted(places)
    assert files_under(tmp_path / "out") == before


def test_another_encoding_is_named(spec, tmp_path):
    line = edit(spec / LEVEL1, "Copies a vector.", "Copies à la BLAS.")
    (spec / LEVEL1).write_bytes((spec / LEVEL1).read_text().encode("cp1252"))
    (fault,) = faults_of(spec, tmp_path / "out")
    assert fault.startswith(f"{spec / LEVEL1}:{line}:")
    assert "UTF-8" in fault


def test_a_file_past_a_megabyte_is_refused(spec, tmp_path):
    edit(spec / LEVEL1, "routines:", "# " * 2**19 + "\nroutines:")
    (fault,) = faults_of(spec, tmp_path / "out")
    assert "level1.yaml" in fault
    assert "1048576 bytes" in fault


def test_a_broken_template_is_named(spec, tmp_path):
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/list.txt.j2").write_text("one\n{{ api.nothing }}\n")
    done = generate(spec, tmp_path / "out", "--templates", tmp_path / "templates", check=False)
    assert done.returncode == 2
    assert done.stdout.startswith(f"{tmp_path}/templates/list.txt.j2:2: error: ")
