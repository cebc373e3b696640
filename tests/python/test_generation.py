"""What the generator writes."""

import json
import re
import shutil

import pytest
import yaml
from conftest import ROOT, TOOLKITS, edit, files_under, generate, run


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    out = tmp_path_factory.mktemp("clean")
    generate(ROOT / "spec", out, env={"PYTHONHASHSEED": 1})
    return files_under(out)


def test_the_output_does_not_depend_on_the_run_or_the_place(clean, spec, tmp_path):
    generate(spec, tmp_path / "out", env={"PYTHONHASHSEED": 2, "LC_ALL": "C"})
    assert files_under(tmp_path / "out") == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_saved_on_windows_give_the_same_output(clean, spec, tmp_path, encoding):
    templates = shutil.copytree(ROOT / "templates", tmp_path / "templates")
    for path in spec.rglob("*.yaml"):
        path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    for path in templates.rglob("*.j*"):
        path.write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
    generate(spec, tmp_path / "out", "--templates", templates)
    assert files_under(tmp_path / "out") == clean


def test_text_stays_text(spec, tmp_path):
    hostile = '*/ int x = "%s; /* ??/ {{ 7 * 7 }} <b>|é \\'
    edit(spec / "blas/level1.yaml", "Copies a vector.", f"'{hostile}'")
    edit(spec / "blas/level1.yaml", "math: y = x\n", f"math: 'y = {hostile}'\n")
    edit(spec / "blas/level1.yaml", "Vectors (BLAS level 1)", f"'{hostile}'")
    out = tmp_path / "out"
    generate(spec, out)
    flags = (
        "-std=c11",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-I",
        out / "include",
        "-I",
        ROOT / "include",
    )
    for header in ("typed.h", "th.h"):
        run("cc", *flags, "-fsyntax-only", out / "include/lamina" / header)
        assert "int x" not in run("cc", *flags, "-E", out / "include/lamina" / header).stdout
    assert "{{ 7 * 7 }}" in (out / "include/lamina/typed.h").read_text()
    row = r'\*/ int x = "%s; /\* ??/ {{ 7 \* 7 }} &lt;b&gt;\|é \\ |'
    assert row in (out / "docs/reference/group-level1.md").read_text()


def test_the_released_spec_generates_unedited(tmp_path):
    """tests/formats holds it, since a release archive has no history."""
    shutil.unpack_archive(ROOT / "tests/formats/spec-0.1.0.tar.xz", tmp_path)
    out = tmp_path / "out"
    generate(tmp_path / "spec", out)
    generate(tmp_path / "spec", out, "--templates", ROOT / "examples/fortran/templates")
    described = json.loads((out / "share/lamina/api.json").read_text())
    released = (tmp_path / "liblamina.txt").read_text().split()
    assert set(described["functions"]) == set(released)
    assert "lam_dgemm" in (out / "lamina.f90").read_text()
    folders = (ROOT / "include", ROOT / "src", out / "include", out / "src")
    flags = run("pkg-config", "--cflags", "openblas").stdout.split()
    flags += ["-D_GNU_SOURCE", "-Wall", "-Werror", *(f"-I{folder}" for folder in folders)]
    run("cc", *flags, "-fsyntax-only", *(out / "src").glob("*.c"))


def test_a_reference_page_has_every_surface(clean):
    page = " ".join(clean["docs/reference/trsm.md"].decode().split())
    assert "lam_status lam_ztrsm_rm(lam_context *ctx, lam_side side," in page
    assert "`lam_trsm` takes the same arguments" in page
    assert "int lam_raw_cublasStrsm_64(void *handle, int side," in page
    assert f"| `cublasStrsm` | CUDA 12.1 to {TOOLKITS[-1]} |" in page
    assert "`B` *in and out; device* : Matrix, m by n." in page
    assert "Triangular matrix, (m if side is LEFT, else n) by" in page


def test_the_page_of_a_removed_routine_goes_away(spec, tmp_path):
    generate(spec, tmp_path / "out")
    assert (tmp_path / "out/docs/reference/gemm3m_batched.md").exists()
    (tmp_path / "out/docs/reference/notes.md").write_text("mine")
    edit(spec / "blas/batched.yaml", "  gemm3mBatched: {of: gemm3m, batch: table, types: c}\n", "")
    edit(spec / "reference/dense.yaml", "  gemm3mBatched:", "  # gemm3mBatched:")
    generate(spec, tmp_path / "out")
    assert not (tmp_path / "out/docs/reference/gemm3m_batched.md").exists()
    assert (tmp_path / "out/docs/reference/notes.md").exists()


def test_no_routine_is_named_in_the_generator_or_the_templates():
    index = yaml.safe_load((ROOT / "spec/index.yaml").read_text())
    groups = (yaml.safe_load((ROOT / "spec" / file).read_text()) for file in index["routines"])
    english = {"copy", "set", "swap"}
    names = "|".join({name for group in groups for name in group["routines"]} - english)
    sources = [*(ROOT / "gen").rglob("*.py"), *(ROOT / "templates").rglob("*.j*")]
    assert len(sources) > 20
    for path in sources:
        assert not re.findall(rf"(?<![a-z])[sdcz]?(?:{names})(?![a-z])", path.read_text()), path


def test_no_library_is_named_in_the_generator_or_the_templates():
    libraries = yaml.safe_load((ROOT / "spec/libraries.yaml").read_text())
    names = "|".join(set(libraries) - {"driver"})
    sources = [*(ROOT / "gen").rglob("*.py"), *(ROOT / "templates").rglob("*.j*")]
    for path in (path for path in sources if path.parent.name != "legacy"):
        assert not re.findall(names, path.read_text(), re.IGNORECASE), path
