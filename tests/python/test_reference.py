"""The reference's examples compile and print what their pages say, and its words say something."""

import re

import pytest
from conftest import ROOT, edit, generate, run

OTHER_PAGES = ("core", "enums", "index", "raw", "versions")


@pytest.fixture(scope="module")
def pages(build):
    files = sorted((build / "docs/reference").glob("*.md"))
    return {f.stem: f.read_text() for f in files if f.stem not in OTHER_PAGES and "-" not in f.stem}


def test_every_page_has_an_example_that_prints_what_follows_it(pages, installed, tmp_path):
    """They are built as one program, which takes a hundredth of the time."""
    source, calls, expected = "", "", ""
    for name, page in pages.items():
        found = re.search(r"## Example\n\n```c\n(.*?)}\n```\n\n```text\n(.*?)```", page, re.S)
        assert found, f"{name} has no example"
        source += found[1].replace("main(", f"example_{name}(") + "return 0; }\n"
        calls += f'puts("{name}"); example_{name}();'
        expected += f"{name}\n{found[2]}"
    source += f"int main(void) {{ {calls} }}"
    strict = ("-std=c11", "-Wall", "-Wextra", "-Werror", "-fstack-protector-all", "-x", "c", "-")
    run("cc", *strict, *installed.flags("lamina"), "-o", tmp_path / "all", input=source)
    printed = run(tmp_path / "all", env=installed.env).stdout
    # The sign of a zero depends on OpenBLAS's kernels.
    assert printed.replace("-0i", "+0i").splitlines() == expected.replace("-0i", "+0i").splitlines()


def test_every_argument_says_what_it_means(pages):
    openings = r"At least|A number|Any integer|One value|As many \w+ as the matrix|LAM_"
    empty = rf"^`(\w+)`.*\n: (?:{openings})"
    silent = {name: re.findall(empty, page, re.M) for name, page in pages.items()}
    assert not {name: arguments for name, arguments in silent.items() if arguments}
    assert not [name for name, page in pages.items() if "the context's" in page]


def test_the_calls_that_work_together_share_a_page(pages):
    for name in ("create_csrsv2_info", "dcsrsv2_buffer_size", "dcsrsv2_analysis"):
        assert f"lam_status lam_{name}(" in pages["csrsv2_solve"]
    assert not [name for name in pages if re.search("create|destroy|buffer_size|analysis", name)]


def test_every_link_to_a_format_has_its_section(pages):
    sections = re.findall(r"^## (.*)", (ROOT / "docs/formats.md").read_text().lower(), re.M)
    linked = {each for page in pages.values() for each in re.findall(r"formats.md#([\w-]+)", page)}
    assert "csr" in linked
    assert linked <= set(sections)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("  dsdot:", "  dsdott:", "unknown routine 'dsdott'"),
        ("{alpha: The number.}", "{alfa: The number.}", "unknown argument 'alfa'"),
        ("{sb: 0.5}", "{sb: exit(1)}", "is not numbers"),
        ("{sb: 0.5}", "{sb: half}", "sb must be given numbers"),
        ("{sb: 0.5}", "{x: 1 2}", "'given' lacks sb"),
        ("  dsdot: {", "  dsdot: {with: dot, ", "dot is on another page already"),
    ],
)
def test_a_fault_in_a_page_is_placed(spec, tmp_path, old, new, cause):
    line = edit(spec / "reference/dense.yaml", old, new)
    said = generate(spec, tmp_path / "out", check=False).stdout
    assert said.startswith(f"{spec}/reference/dense.yaml:{line}: error: ")
    assert cause in said
