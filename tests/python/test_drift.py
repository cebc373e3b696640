"""`check` and `import` on changes planted in real headers."""

import difflib
import re

import pytest
from conftest import ROOT, TOOLKITS, declare, edit, files_under, gen, generate, run

NEXT = TOOLKITS[-1].split(".")[0] + ".99"
NEW = """
typedef enum { CUSPARSE_PLANT_ALG_DEFAULT } cusparsePlantAlg_t;
typedef struct cusparsePlant *cusparsePlant_t;
/** Prose that must not travel. */
cusparseStatus_t cusparseSplant(cusparsePlant_t p, cusparsePlantAlg_t a, int n, float *x);
cusparseStatus_t cusparseDplant(cusparsePlant_t p, cusparsePlantAlg_t a, int n, double *x);
cusparseStatus_t cusparseSplant_64(cusparsePlant_t p, cusparsePlantAlg_t a, int64_t n, float *x);
cusparseStatus_t cusparseDplant_64(cusparsePlant_t p, cusparsePlantAlg_t a, int64_t n, double *x);
"""


def rewrite(header, pattern, replacement):
    text, count = re.subn(pattern, replacement, header.read_text(), count=1, flags=re.DOTALL)
    assert count == 1
    header.write_text(text)


def plant_what_import_can_take(wheels):
    header = wheels / "nvidia/cusparse/include/cusparse.h"
    declare(header, NEW)
    rewrite(header, r"\ncusparseSnnz\(", r"\n__attribute__((deprecated)) cusparseSnnz(")
    rewrite(header, r"cusparseStatus_t CUSPARSEAPI\ncusparseCsr2cscEx2\(.*?;", "")


def test_check_names_each_change_and_the_routines_that_it_affects(wheels):
    plant_what_import_can_take(wheels)
    header = wheels / "nvidia/cublas/include/cublas_api.h"
    rewrite(header, r"(cublasSgemv_v2\(.*?)int m,(\s*)int n,", r"\1int n,\2int m,")
    rewrite(header, r"(cublasDscal_v2\(.*?)int incx", r"\1long incx")
    edit(header, "CUBLAS_SIDE_RIGHT = 1", "CUBLAS_SIDE_RIGHT = 7")
    (wheels / "nvidia/cusparse/lib").mkdir()
    library = wheels / "nvidia/cusparse/lib/libcusparse.so.12"
    exports = "void cusparseSplant(void) {} void cusparseScsrmv(void) {}"
    run("cc", "-shared", "-xc", "-", "-o", library, input=exports)

    done = gen("check", wheels)
    assert done.returncode == 1
    for line in (
        f"CUDA {NEXT}",
        r"added: cusparseSplant",
        r"not exported: cusparseDplant",
        r"not exported: cusparseDbsrmv \(affects bsrmv\)",
        r"back: cusparseScsrmv: the library exports it.*csrmv.*",
        r"deprecated: cusparseSnnz \(affects nnz\)",
        r"removed: cusparseCsr2cscEx2 \(affects .*csr2csc.*\)",
        r"changed: cublasDscal_v2: incx is long, not int \(affects scal\)",
        r"reordered: cublasSgemv_v2: parameter 3 is n, not m \(affects gemv\)",
        r"new value: CUBLAS_SIDE_RIGHT: it is 7, not 1 \(affects .*trsm.*\)",
    ):
        assert re.search(f"^{line}$", done.stdout, re.MULTILINE), line


def test_import_adds_a_few_lines_and_a_second_run_changes_nothing(wheels, spec):
    plant_what_import_can_take(wheels)
    raw = spec / "raw/cusparse.yaml"
    raw.write_text(raw.read_text() + "# mine\n", newline="\r\n")
    before = files_under(spec)
    assert gen("import", wheels, spec=spec).returncode == 0
    after = files_under(spec)
    difference = [
        line
        for name in sorted(after)
        for line in difflib.unified_diff(
            before[name].decode().split("\n"), after[name].decode().split("\n"), n=0
        )
        if re.match(r"[-+][^-+]", line)
    ]
    assert difference == [
        "+    cusparsePlantAlg_t: int",
        "+    cusparsePlant_t: void *",
        "+  cusparse{T}plant:\r",
        "+    letters: S D\r",
        "+    int64: yes\r",
        "+    args: cusparsePlant_t p, cusparsePlantAlg_t a, {N} n, {T} *x\r",
        f"-toolkits: [{', '.join(TOOLKITS)}]",
        f"+toolkits: [{', '.join(TOOLKITS)}, {NEXT}]",
        f"+  cusparseCsr2cscEx2: {{gone: {NEXT}}}",
        f"+  cusparseDplant: {{since: {NEXT}}}",
        f"+  cusparseDplant_64: {{since: {NEXT}}}",
        f"+  cusparseSnnz: {{deprecated: {NEXT}}}",
        f"+  cusparseSplant: {{since: {NEXT}}}",
        f"+  cusparseSplant_64: {{since: {NEXT}}}",
    ]
    assert gen("import", wheels, spec=spec).stdout.startswith("Imported 0 changes.")
    assert files_under(spec) == after


WHOLE_LIBRARY = """
typedef enum { CUPLANT_OK, CUPLANT_ALLOC_FAILED = 3, CUPLANT_NOT_SUPPORTED = 8 } cuplantResult;
typedef struct cuplantContext *cuplantHandle_t;
cuplantResult cuplantCreate(cuplantHandle_t *handle);
cuplantResult cuplantDestroy(cuplantHandle_t handle);
cuplantResult cuplantSgrow(cuplantHandle_t handle, float *x, float *norm);
cuplantResult cuplantZgrow(cuplantHandle_t handle, cuDoubleComplex *x, double *norm);
"""


def test_import_binds_a_whole_library_and_claims_no_other_version(wheels, spec, tmp_path):
    home = wheels / "nvidia/cublas"
    (home / "include/cuplant.h").write_text("#include <cuComplex.h>\n")
    declare(home / "include/cuplant.h", WHOLE_LIBRARY)
    done = gen("import", wheels, "--library", "cuplant", spec=spec)
    assert done.returncode == 2
    assert done.stdout == "error: the toolkit has cuplant.h, but binding it needs its library too\n"

    (home / "lib").mkdir()
    code = "".join(f"void {name}(void) {{}}" for name in re.findall(r"(\w+)\(", WHOLE_LIBRARY))
    run("cc", "-shared", "-xc", "-", "-o", home / "lib/libcuplant.so.4", input=code)
    assert gen("import", wheels, "--library", "cuplant", spec=spec).returncode == 0
    assert "cuplant{T}grow:\n    letters: S Z\n" in (spec / "raw/cuplant.yaml").read_text()
    versions = (spec / "versions.yaml").read_text()
    assert re.findall(".*cuplant.*", versions) == [f"only: {{cuplant: [{NEXT}]}}"]

    generate(spec, tmp_path / "out")
    includes = [f"-I{root}" for root in (tmp_path / "out/include", tmp_path / "out/src")]
    includes += [f"-I{ROOT / part}" for part in ("include", "src")]
    run("cc", "-fsyntax-only", "-Werror", *includes, tmp_path / "out/src/libraries.c")
    assert "libcuplant.so.4" in (tmp_path / "out/src/libraries.c").read_text()
    assert "lam_raw_cuplantZgrow(" in (tmp_path / "out/include/lamina/raw.h").read_text()


def test_import_leaves_to_a_person_what_has_no_plain_type(wheels, spec):
    declare(
        wheels / "nvidia/cublas/include/cublas_v2.h",
        "cublasStatus_t cublasByValue(dim3 grid); cublasStatus_t cublasCall(void (*back)(int));",
    )
    done = gen("import", wheels, spec=spec)
    assert done.returncode == 1
    assert done.stdout.endswith("added: cublasByValue\nadded: cublasCall\n")


@pytest.mark.parametrize("command", ["check", "import"])
def test_bad_input_gets_one_line_and_leaves_the_spec(command, wheels, spec, tmp_path):
    before = files_under(spec)
    declare(wheels / "nvidia/cusparse/include/cusparse.h", "cusparseStatus_t cusparseCut(int")
    for directory, cause in (
        (tmp_path / "nowhere", "is not a directory"),
        (spec, "is no CUDA toolkit: no include directory has cublas_v2.h"),
        (wheels, r"cusparse\.h:\d+:\d+: error: expected"),
    ):
        done = gen(command, directory, spec=spec)
        assert done.returncode == 2
        assert re.fullmatch(f"error: .*{cause}.*\n", done.stdout)
    assert files_under(spec) == before
