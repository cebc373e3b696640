"""A release archive, built without CUDA: installing, rebuilding, and faults planted in it.

The edits stay, since undoing one would cost another build.
"""

import re

import pytest
from conftest import ROOT, Installation, run
from project import Project


@pytest.fixture(scope="module")
def project(repository, tmp_path_factory):
    made = Project(repository, tmp_path_factory.mktemp("project"))
    made.configure("-Dcuda=disabled")
    made.compile()
    return made


def test_a_second_build_does_nothing(project):
    assert "no work to do" in run("ninja", "-C", project.build).stdout


def test_an_installed_lamina_is_found_by_pkg_config(project, tmp_path):
    run("meson", "install", "-C", project.build)
    env = {
        "PKG_CONFIG_PATH": project.prefix / "lib/pkgconfig",
        "LD_LIBRARY_PATH": project.prefix / "lib",
    }
    flags = Installation(project.prefix, project.prefix / "lib", env).flags("lamina")
    run("cc", ROOT / "examples/demo.c", *flags, "-lm", "-o", tmp_path / "demo")
    assert (
        "lam_cdouble  host" in run(tmp_path / "demo", env=env | {"LAMINA_BACKEND": "host"}).stdout
    )


def test_a_comment_in_the_spec_compiles_nothing(project):
    project.edit("spec/blas/level2.yaml", "routines:", "routines:  # all of them")
    assert project.compile() == set()


def test_an_entry_rebuilds_only_its_own_group(project):
    project.edit("spec/blas/lapack.yaml", "split: no", "split: yes")
    assert project.compile() == {"lapack.c"}


def test_a_template_rebuilds_only_its_output(project):
    project.edit("templates/src/tables.c.j2", "#include", "/* edited */\n#include")
    assert project.compile() == {"tables.c"}


def test_a_macro_that_a_template_imports_is_followed(project):
    macros = "templates/macros/dispatch.jinja"
    project.edit(macros, "long(lam_call *call)", "long(lam_call *const call)")
    assert project.compile() == {"level2.c"}


FAULTS = {
    "ger": (
        "blas/level2",
        "x: in vector(m)\n      y: in vector(n)",
        "x: in vector(n)\n      y: in vector(n)",
    ),
    "herk": (
        "blas/level3",
        "A: in matrix(n, k, trans)\n      beta: scalar(real)",
        "A: in matrix(k, n, trans)\n      beta: scalar(real)",
    ),
    "trsm": (
        "blas/level3",
        "diag)\n      B: inout matrix(m, n)",
        "diag)\n      B: inout matrix(n, m)",
    ),
    "gbmv": ("blas/level2", "m, n, kl, ku: dim", "m, n, ku, kl: dim"),
    "csrmv": ("sparse/products", "m, n, nnz: dim", "n, m, nnz: dim"),
}


@pytest.fixture(scope="module")
def faulty(project):
    for test, (file, old, new) in FAULTS.items():
        assert project.test(test).returncode == 0
        project.edit(f"spec/{file}.yaml", old, new)
    project.compile("tests/routines")
    assert project.test("axpy").returncode == 0
    return project


@pytest.mark.parametrize("test", FAULTS)
def test_the_suite_catches_a_fault_in_the_spec(faulty, test):
    assert re.search(r"\[FAIL\] host::" + test, faulty.test(test).stdout)
