"""A copy of the project that follows the manual's recipes, and then goes beyond them."""

import os
import re
import shutil

import pytest
from conftest import (
    NVCC,
    ROOT,
    TOOLKITS,
    blocks_of,
    declare,
    edit,
    gen,
    lack_gpu,
    newest_wheels,
    run,
)
from project import Project, keep_only_kernels

PARTS = ROOT / "tests/extension"

MORE_ENTRIES = """
  createTally: {doc: Makes one., types: none, args: {calls: new(tally)}}
  destroyTally: {doc: Frees one., types: none, args: {calls: delete(tally)}}
  sumOfEight:
    doc: Adds vectors.
    types: s z h
    math: y = a + b + c + d + e + f + g + h
    args:
      n: dim
      a, b, c, d, e, f, g, h: in vector(n)
      y: out vector(n)
"""
SUM_ON_HOST = """
lam_status HOST(sum_of_eight)(lam_sum_of_eight_args *args)
{
    for (int64_t i = 0; i < args->n; i++) {
        element total = 0;
        for (int k = 0; k < 8; k++)
            total += AT(vector_of(args->call.arrays[k]), i);
        AT(vector_of(&args->y), i) = total;
    }
    return LAM_OK;
}
"""
SUM_ON_CUDA = """
lam_status lam_cuda_sum_of_eight(lam_sum_of_eight_args *args)
{
    return lam_no_such_type(&args->call);
}
"""


def follow_recipes(project):
    for _, code in blocks_of("docs/architecture.md"):
        project.append(re.match(r"\S+ (\S+)", code)[1], code)
    index = project.source / "spec/index.yaml"
    edit(index, "host:", "  - blas/own.yaml\n  - solver/triangles.yaml\nhost:")
    raw = project.source / "spec/raw/cusolverdn.yaml"
    raw.write_text(re.sub(r"  cusolverDn\{T\}lauum.*\n(    .*\n)+", "", raw.read_text()))
    project.append("src/host/dense/meson.build", "dense_kernels += files('broadcast.c')\n")
    project.append("src/cuda/dense/meson.build", "sources += files('broadcast.c')\n")
    keep_only_kernels(project.source, "dense/broadcast.cu", "primitives/convert.cu")


def add_a_sparse_entry(project):
    entry = "  csrmv2: {of: csrmv, math: y = alpha * A * x + beta * y, vendor: none}\n"
    body = "LAM_PORTABLE(csrmv2, lam_portable_csrmv(args))\n"
    project.edit("spec/sparse/products.yaml", "  csrmv_mp:", entry + "  csrmv_mp:")
    project.edit("src/sparse/spmm.c", "lam_status lam_portable_", body + "lam_status lam_portable_")


def can_import():
    return shutil.which("clang") and (ROOT / "build/toolkits" / TOOLKITS[-1] / "packages").exists()


def import_a_function(project, wheels):
    header = wheels / "nvidia/cublas/include/cublas_v2.h"
    declare(header, "cublasStatus_t cublasSplant(cublasHandle_t handle, int n, float *x);")
    assert gen("import", wheels, spec=project.source / "spec").returncode == 0


def add_an_object_and_nine_vectors(project):
    source = project.source
    edit(source / "spec/types.yaml", "objects:\n", "objects:\n  tally: {}\n")
    edit(source / "spec/blas/own.yaml", "mode: side", "calls: object(tally)\n      mode: side")
    project.append("spec/blas/own.yaml", MORE_ENTRIES)
    project.append("src/host/dense/broadcast.c", SUM_ON_HOST)
    project.append("src/cuda/dense/broadcast.c", SUM_ON_CUDA)
    opening = "void reference_broadcast(trial *t)\n{\n"
    made = '    takes(t, "calls mode m n alpha x incx A lda");\n'
    made += '    object(t, "calls", drive_create_tally, drive_destroy_tally);\n'
    made += "    CALLS(t, drive_broadcast);\n"
    edit(source / "tests/reference/dense/extensions.c", opening, opening + made)
    listed = "    'harness/broken.c',\n"
    edit(source / "tests/meson.build", listed, listed + "    'extension/references.c',\n")


def add_a_precision_of_datatype_28(project):
    """Bytes, under another name and value."""
    for file, old, new in [
        ("spec/enums.yaml", "R_64I: 24", "R_64I: 24, R_BYTE: 28"),
        (
            "spec/types.yaml",
            "  R_8I:",
            "  R_BYTE: {c: int8_t, vendor: int8_t, work: R_32F}\n  R_8I:",
        ),
        ("spec/types.yaml", "  b: {", "  u: {element: R_BYTE, doc: bytes}\n  b: {"),
        ("spec/blas/own.yaml", "types: s d c z", "types: s d c z u"),
        ("src/base/numbers.c", "case LAM_R_8I: LOAD", "case LAM_R_BYTE:\ncase LAM_R_8I: LOAD"),
        ("src/base/numbers.c", "case LAM_R_8I: STORE", "case LAM_R_BYTE:\ncase LAM_R_8I: STORE"),
        ("src/cuda/dense/broadcast.h", "IN_SDCZ", "IN_SDCZU"),
        (
            "tests/harness/formats.c",
            "[LAM_R_8I] =",
            "[LAM_R_BYTE] = {1, LAM_R_BYTE, 0}, [LAM_R_8I] =",
        ),
        ("tests/harness/formats.c", "case LAM_R_8I: PUT", "case LAM_R_BYTE:\ncase LAM_R_8I: PUT"),
        ("tests/harness/formats.c", "case LAM_R_8I: ret", "case LAM_R_BYTE:\ncase LAM_R_8I: ret"),
    ]:
        edit(project.source / file, old, new)
    types = (
        "#define IN_SDCZU(...) IN_SDCZ(__VA_ARGS__) KERNEL_FOR(_LAM_R_BYTE, int8_t, __VA_ARGS__)"
    )
    project.append("src/cuda/primitives/elements.cuh", types + "\n")


@pytest.fixture(scope="module")
def unlinked(repository, tmp_path_factory):
    """The project while its sparse entry has no reference, and what the build says to that."""
    made = Project(repository, tmp_path_factory.mktemp("extended"))
    if can_import():
        import_a_function(made, newest_wheels(tmp_path_factory.mktemp("wheels")))
    follow_recipes(made)
    add_a_sparse_entry(made)
    add_an_object_and_nine_vectors(made)
    add_a_precision_of_datatype_28(made)
    made.configure("-Db_sanitize=address", "-Ddefault_library=shared", "-Dgpu_arch=sm_80")
    return made, run("ninja", "-C", made.build, "tests/routines", check=False).stdout


@pytest.fixture(scope="module")
def project(unlinked):
    made, _ = unlinked
    made.append("tests/extension/references.c", "REFERENCE(csrmv2, reference_csrmv(t))\n")
    made.compile("tests/routines")
    return made


def test_a_sparse_entry_without_a_reference_fails_to_link(unlinked):
    assert "undefined reference to `reference_csrmv2'" in unlinked[1]


@pytest.mark.skipif(not can_import(), reason="it needs clang, and ./dev toolkits")
def test_an_imported_function_gets_its_binding_and_its_reference_entry(project):
    project.compile("docs/reference/index.md")
    assert " T lam_raw_cublasSplant\n" in run("nm", "-D", project.build / "src/liblamina.so").stdout
    reference = project.build / "docs/reference"
    prototype = "int lam_raw_cublasSplant(void *handle, int n, float *x);"
    assert prototype in (reference / "raw.md").read_text()
    row = "| `cublasSplant` |" + " no |" * len(TOOLKITS) + " yes |"
    assert row in (reference / "versions.md").read_text()


def steadily(*command, **options):
    """The sanitizers of gcc 12 and 13 fail at random under the widest address randomisation."""
    steady = ["setarch", "-R"] if run("setarch", "-R", "true", check=False).returncode == 0 else []
    return run(*steady, *command, **options)


@pytest.mark.parametrize(
    "test", ["host/broadcast", "host/lauum", "host/sum_of_eight", "cuda/broadcast", "cuda/lauum"]
)
def test_the_generated_test_of_an_added_routine_passes(project, test):
    backend, name = test.split("/")
    # The driver maps memory where the sanitizer would protect it.
    env = {"ASAN_OPTIONS": "protect_shadow_gap=0"}
    said = steadily(project.build / "tests/routines", "--filter", test, "--verbose", env=env).stdout
    if f"[PASS] {backend}::{name}" not in said:
        assert backend == "cuda", said
        lack_gpu("there is no GPU")


@pytest.fixture(scope="module")
def on_fakes(project, build, tmp_path_factory):
    directory = tmp_path_factory.mktemp("fakes")
    for name in ("libcuda.so.1", "libcublas.so.13"):
        shutil.copy(build / "tests/fake_cuda" / name, directory)
    run("cc", "-shared", "-fPIC", PARTS / "cusolver.c", "-o", directory / "libcusolver.so.12")
    includes = [f"-I{root}/include" for root in (project.source, project.build)]
    linked = ("-fsanitize=address", f"-L{project.build}/src", "-llamina")
    run("cc", PARTS / "on_fakes.c", *includes, *linked, "-o", directory / "program")
    env = {"LAMINA_CUDA_DIR": directory, "FAKE_ROOMY": 1, "FAKE_ECHO": 1}
    env["LD_LIBRARY_PATH"] = f"{directory}{os.pathsep}{project.build}/src"
    return steadily(directory / "program", env=env).stdout.splitlines()


def test_another_library_gets_its_handle_its_workspace_and_its_statuses(on_fakes):
    first = on_fakes.index("created")
    assert on_fakes[first + 1 : first + 3] == ["uplo 1, n 2, lda 5, 20 of workspace", "dlauum: 0 "]
    assert re.match(r"too large: 3 .*cusolverDnDlauum_bufferSize", on_fakes[first + 3])
    assert re.match(r"slauum: 2 .*cusolverDnSlauum.*libcusolver.so.12", on_fakes[first + 4])
    assert on_fakes[first + 5 :] == ["destroyed"]


@pytest.mark.skipif(not NVCC, reason="nvcc is not installed")
def test_a_datatype_of_value_28_gets_its_kernel(project, on_fakes):
    kernel = on_fakes[on_fakes.index("bytes: 0 ") - 1]
    assert kernel == "lam_kernel_broadcast_LAM_R_BYTE"
    roots = (project.source / "src", project.source / "include", project.build / "include")
    family = project.source / "src/cuda/dense/broadcast.cu"
    ptx = run(NVCC, "-ptx", "-o", "-", *(f"-I{root}" for root in roots), family).stdout
    assert f".entry {kernel}(" in ptx
