"""An installed Lamina: its files, its symbols, its headers, and the ways to link it."""

import re
import shutil

import pytest
from conftest import ROOT, block_of, check_old_program, exported, need, run
from project import keep_only_kernels


@pytest.fixture
def program(tmp_path):
    (tmp_path / "program.c").write_text(block_of("README.md", "c"))
    return tmp_path


def needed(binary):
    return " ".join(re.findall(r"NEEDED.*\[(.*)\]", run("readelf", "-d", binary).stdout))


@pytest.mark.parametrize("name", ["liblamina", "liblamina-legacy"])
def test_the_symbols_are_those_of_the_committed_list(installed, name):
    listed = set((ROOT / f"tests/symbols/{name}.txt").read_text().split())
    found = exported(installed.libdir / f"{name}.so")
    assert not listed - found, "removing a symbol breaks the programs that use it"
    assert not found - listed, "./dev symbols records new ones"
    assert f"[{name}.so.0]" in run("readelf", "-d", installed.libdir / f"{name}.so").stdout
    assert (installed.libdir / f"{name}.a").is_file()


def test_only_lam_names_leave_the_library(installed):
    archive = run("nm", "--extern-only", "--defined-only", installed.libdir / "liblamina.a").stdout
    names = exported(installed.libdir / "liblamina.so") | set(re.findall(r" \w (\S+)", archive))
    assert "lam_execute" in names
    assert not [name for name in names if not name.startswith("lam_")]


def test_the_library_needs_neither_cuda_nor_blas_nor_cpp(installed):
    libraries = needed(installed.libdir / "liblamina.so")
    assert "libc.so" in libraries
    assert not re.search(r"libcu|libnv|blas|lapack|c\+\+", libraries)


@pytest.mark.parametrize(
    "command",
    [
        "gcc -x c -std=c11 -Wall -Wextra -Wpedantic -Werror",
        "clang -x c -std=c11 -Wall -Wextra -Wpedantic -Werror",
        "g++ -x c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror",
        "clang++ -x c++ -std=c++17 -Wall -Wextra -Wpedantic -Werror",
        "nvcc -x cu -Werror=all-warnings -Xcompiler=-Wall,-Wextra,-Werror",
    ],
    ids=lambda command: command.split()[0],
)
def test_each_header_compiles_alone_without_a_warning(installed, tmp_path, command):
    compiler, *flags = command.split()
    headers = list((installed.prefix / "include/lamina").glob("*.h"))
    assert len(headers) == 9
    for header in headers:
        (tmp_path / header.stem).write_text(f"#include <lamina/{header.name}>\n")
    sources = (header.stem for header in headers)
    include = f"-I{installed.prefix}/include"
    assert run(need(compiler), *flags, include, "-c", *sources, cwd=tmp_path).stdout == ""


@pytest.mark.parametrize("kind", ["shared", "static"])
def test_the_manuals_pkg_config_commands_link_it(installed, program, kind):
    commands = block_of("docs/getting-started.md", "sh", f"# {kind}")
    run("sh", "-ec", commands, cwd=program, env=installed.env)
    assert ("liblamina" in needed(program / "program")) == (kind == "shared")
    assert run(program / "program", env=installed.env).stdout.startswith("5 on ")


def build_with_cmake(installed, directory, lists):
    (directory / "CMakeLists.txt").write_text(lists)
    options = ("-GNinja", f"-DCMAKE_PREFIX_PATH={installed.prefix}")
    run(need("cmake"), "-S", directory, "-B", directory / "build", *options)
    run("cmake", "--build", directory / "build")


def test_cmake_finds_it(installed, program):
    build_with_cmake(installed, program, block_of("docs/getting-started.md", "cmake"))
    assert run(program / "build/program").stdout.startswith("5 on ")


def test_cmake_refuses_a_version_that_is_too_new(installed, program):
    lists = block_of("docs/getting-started.md", "cmake").replace("lamina 0.1", "lamina 0.99")
    with pytest.raises(AssertionError, match="compatible"):
        build_with_cmake(installed, program, lists)


def test_cmake_finds_the_drop_in(installed, toolkit, tmp_path):
    shutil.copy(ROOT / "tests/legacy/old_program.c", tmp_path / "program.c")
    lists = block_of("docs/getting-started.md", "cmake").replace("::lamina", "::legacy")
    lists += f'target_include_directories(program BEFORE PRIVATE "{toolkit}/include")\n'
    build_with_cmake(installed, tmp_path, lists)
    check_old_program(tmp_path / "build/program")


def test_it_works_as_a_subproject_from_git(repository, program):
    wrap = block_of("docs/getting-started.md", "ini")
    (program / "subprojects").mkdir()
    (program / "subprojects/lamina.wrap").write_text(
        re.sub("url = .*", f"url = file://{repository}", wrap)
    )
    (program / "meson.build").write_text(
        block_of("docs/getting-started.md", "meson")
        + "legacy = dependency('lamina-legacy', required: false)\n"
        + "if legacy.found()\n  executable('old', 'old_program.c', dependencies: legacy)\nendif\n"
    )
    shutil.copy(ROOT / "tests/legacy/old_program.c", program)
    options = ("--force-fallback-for=lamina", "-Dlamina:gpu_arch=compute_90", "-Dbuildtype=plain")
    run("meson", "subprojects", "download", cwd=program)
    keep_only_kernels(program / "subprojects/lamina", "primitives/convert.cu")
    run("meson", "setup", program / "build", program, *options, "-Dlamina:host_isas=")
    run("ninja", "-C", program / "build")
    assert run(program / "build/program", env={"LAMINA_BACKEND": "host"}).stdout.startswith("5 on ")
    assert (program / "build/old").exists() == bool(
        shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
    )
