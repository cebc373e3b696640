"""api.json, users' own templates, and the examples that are built on them."""

import json
import sys

import pytest
from conftest import ROOT, exported, generate, need, run


@pytest.fixture(scope="module")
def api(installed):
    return json.loads((installed.prefix / "share/lamina/api.json").read_text())


def spelt(declared):
    stars = "".join(" const *" if each == "const" else " *" for each in declared["pointers"])
    return declared["base"] + stars


def pointer_to(function):
    parameters = ", ".join(spelt(each["type"]) for each in function["parameters"])
    return f"{spelt(function['returns'])} (*)({parameters or 'void'})"


def test_it_describes_every_function_that_the_library_has(api, installed):
    assert set(api["functions"]) == exported(installed.libdir / "liblamina.so")


def test_the_compiler_agrees_with_every_prototype_type_and_value(api, installed):
    facts = [f"_Generic({name}, {pointer_to(f)}: 1)" for name, f in api["functions"].items()]
    for name, each in api["types"].items():
        facts += [f"{constant} == {value}" for constant, value in each.get("values", {}).items()]
        if each["kind"] == "enum" or each.get("bytes"):
            facts.append(f"sizeof({name}) == {each.get('bytes', 4)}")
        if each["kind"] in ("signed", "unsigned"):
            facts.append(f"(({name})-1 < 0) == {int(each['kind'] == 'signed')}")
        for field in each.get("fields", []):
            facts.append(f"_Generic((({name} *)0)->{field['name']}, {spelt(field['type'])}: 1)")
    source = "".join(f"#include <lamina/{name}.h>\n" for name in ("lamina", "raw", "th"))
    source += "".join(f'_Static_assert({fact}, "");\n' for fact in facts)
    run("cc", "-fsyntax-only", f"-I{installed.prefix}/include", "-x", "c", "-", input=source)


def test_every_name_that_it_uses_is_defined_in_it(api):
    for name, function in api["functions"].items():
        declared = [function["returns"], *(each["type"] for each in function["parameters"])]
        assert {each["base"] for each in declared} <= set(api["types"]), name
        arguments = (
            api["routines"][function["routine"]]["arguments"] if function.get("routine") else {}
        )
        assert {p["argument"] for p in function["parameters"] if "argument" in p} <= set(arguments)


def test_the_roles_say_what_the_arguments_mean(api):
    trsm = api["routines"]["trsm_batched"]["arguments"]
    side = {"if": "side", "is": "LAM_SIDE_LEFT", "then": "m", "else": "n"}
    assert (trsm["A"]["rows"], trsm["A"]["table"], trsm["A"]["fill"]) == (side, True, "uplo")
    assert (trsm["B"]["direction"], trsm["ldb"]) == (
        "inout",
        {"role": "leading_dimension", "of": "B"},
    )
    geam = api["routines"]["csrgeam"]["arguments"]
    assert geam["csrRowPtrA"]["length"] == {"sum": ["m", 1]}
    assert geam["csrValC"]["length"] == {"entries_of": "csrRowPtrC"}
    assert api["functions"]["lam_raw_cusparseDbsrmv"]["cuda"]["13.2"] == "deprecated"


def test_the_manual_names_every_key_and_role(api):
    manual = (ROOT / "docs/bindings.md").read_text()
    arguments = [a for routine in api["routines"].values() for a in routine["arguments"].values()]
    objects = [api, *arguments]
    for section in ("precisions", "types", "routines", "functions"):
        objects += api[section].values()
    words = {key for each in objects for key in each} | {each["role"] for each in arguments}
    words |= {each["kind"] for each in api["types"].values()}
    assert not [word for word in words if f"`{word}`" not in manual]


def test_python_runs_on_the_description_alone(installed):
    files = (installed.libdir / "liblamina.so.0", installed.prefix / "share/lamina/api.json")
    assert run(
        sys.executable, ROOT / "examples/python/products.py", *files
    ).stdout.splitlines() == [
        "dgemm: [[7.0, 10.0], [15.0, 22.0]]",
        "cgemm: [(2+5j)]",
        "dcsrmv: [4.0, 6.0]",
        "refused: lam_sgemm_rm: A holds float64, but must hold float32",
    ]


def test_a_users_template_gives_fortran_interfaces_that_work(installed, tmp_path):
    compiler = need("gfortran")
    example = ROOT / "examples/fortran"
    generate(ROOT / "spec", tmp_path, "--templates", example / "templates")
    flags = ("-std=f2018", "-Wall", "-Werror")
    run(compiler, *flags, "-c", "lamina.f90", cwd=tmp_path)

    def said(source):
        run(compiler, *flags, source, "lamina.o", *installed.flags("lamina"), cwd=tmp_path)
        return run(tmp_path / "a.out", env=installed.env).stdout.splitlines()

    numbers, message = said(example / "square.f90")
    assert [float(word) for word in numbers.split()] == [0, 8, 10, 2, -3, 15, 16, 6, 26.3]
    assert message == "lam_zgemm: lda is 1, but A has 2 rows"
    assert said(ROOT / "tests/fortran/addresses.f90") == [
        "   5.0  10.0  13.0",
        "   6.0  12.0   8.0   0.0",
    ]


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ("{{ description.nothing }}", "nothing"),
        ("{% for x in %}", "Expected an expression"),
        ("{{ description.format + 'one' }}", "unsupported operand"),
        ("{% include 'absent.jinja' %}", "absent.jinja"),
    ],
)
def test_a_fault_in_a_users_template_is_placed_and_writes_nothing(tmp_path, mistake, cause):
    (tmp_path / "a.txt.j2").write_text("fine")
    (tmp_path / "b.txt.j2").write_text(f"one\ntwo {mistake}\n")
    done = generate(ROOT / "spec", tmp_path / "out", "--templates", tmp_path, check=False)
    (line,) = done.stdout.splitlines()
    assert done.returncode == 2
    assert line.startswith(f"{tmp_path}/b.txt.j2:2: error: ")
    assert cause in line
    assert not (tmp_path / "out").exists()
