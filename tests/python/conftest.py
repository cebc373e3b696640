import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ.get("LAMINA_BUILD", ROOT / "build/dev/test"))
NVCC = shutil.which("nvcc") or shutil.which("/usr/local/cuda/bin/nvcc")
TOOLKITS = re.findall(r"^\d+\.\d+", (ROOT / "tests/toolkits.txt").read_text(), re.M)

# Meson puts the fakes and the adapter on the library path. Each test chooses its own.
os.environ["LD_LIBRARY_PATH"] = os.pathsep.join(
    directory
    for directory in os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    if not Path(directory).is_relative_to(BUILD)
)


def pytest_itemcollected(item):
    if "repository" in item.fixturenames:
        item.add_marker("builds")


def run(*command, check=True, env=None, **options):
    done = subprocess.run(
        [str(part) for part in command],
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
        **options,
    )
    assert not check or done.returncode == 0, done.stdout
    return done


def generate(spec, out, *options, check=True, env=None):
    command = (sys.executable, "-m", "gen", "generate", "--spec", spec, "--out", out, *options)
    return run(*command, check=check, env=env, cwd=ROOT)


def edit(path, old, new):
    """Replaces the first `old`, and returns the number of the line where it began."""
    text = path.read_text()
    assert old in text, f"{path} lacks {old!r}"
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def files_under(directory):
    paths = (path for path in directory.rglob("*") if path.is_file())
    return {str(path.relative_to(directory)): path.read_bytes() for path in paths}


def lack_gpu(reason):
    (pytest.fail if os.environ.get("LAMINA_REQUIRE_GPU") == "1" else pytest.skip)(reason)


def check_old_program(binary, env=None):
    said = run(binary, env=env).stdout
    if said == "no GPU\n":
        lack_gpu("it builds, but there is no GPU to run it on")
    assert said == "all is as it was\n"


@pytest.fixture
def spec(tmp_path):
    return shutil.copytree(ROOT / "spec", tmp_path / "spec")


@pytest.fixture(scope="session")
def build():
    return BUILD


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def exported(library):
    lines = run("nm", "-D", "--defined-only", library).stdout.splitlines()
    return {line.split()[-1].split("@")[0] for line in lines}


def blocks_of(page):
    """The language and the code of each fenced block."""
    return re.findall(r"^```(\S*)\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def block_of(page, language, holding=""):
    return next(code for each, code in blocks_of(page) if each == language and holding in code)


@dataclass
class Installation:
    prefix: Path
    libdir: Path
    env: dict

    def flags(self, package):
        return run("pkg-config", "--cflags", "--libs", package, env=self.env).stdout.split()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    stage = tmp_path_factory.mktemp("stage")
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", stage)
    (description,) = stage.rglob("lamina.pc")
    for file in description.parent.iterdir():
        file.write_text(re.sub("^prefix=", f"prefix={stage}", file.read_text(), flags=re.M))
    env = {"PKG_CONFIG_PATH": description.parent}

    def variable(name):
        return Path(run("pkg-config", "--variable", name, "lamina-legacy", env=env).stdout.strip())

    libraries = (variable("libdir"), variable("cuda") / "lib64", variable("cuda") / "lib")
    env["LD_LIBRARY_PATH"] = ":".join(map(str, libraries))
    return Installation(variable("prefix"), variable("libdir"), env)


@pytest.fixture(scope="session")
def toolkit(installed):
    """The one that the drop-in was built with."""
    said = run("pkg-config", "--variable=cuda", "lamina-legacy", env=installed.env).stdout
    if not Path(said.strip(), "include/cusparse.h").exists():
        pytest.skip("the CUDA toolkit is not installed")
    return Path(said.strip())


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    """The working tree as one commit."""
    directory = tmp_path_factory.mktemp("git") / "lamina"
    shutil.copytree(ROOT, directory, ignore=shutil.ignore_patterns(".*", "build*", "__pycache__"))
    git = (need("git"), "-C", directory, "-c", "user.name=test", "-c", "user.email=test@invalid")
    run(*git, "init", "--initial-branch=main")
    run(*git, "add", ".")
    run(*git, "commit", "--message=All")
    return directory


def fetched_toolkit(version):
    directory = ROOT / "build/toolkits" / version
    if not (directory / "packages").exists():
        pytest.skip(f"CUDA {version} is missing; ./dev toolkits fetches it")
    return directory


def headers_of(toolkit):
    (header,) = (
        *toolkit.glob("targets/*/include/cuda.h"),
        *toolkit.glob("nvidia/*/include/cuda.h"),
    )
    return header.parent


def gen(command, toolkit, *options, spec=ROOT / "spec"):
    need("clang")
    arguments = (command, "--cuda", toolkit, "--spec", spec, *options)
    return run(sys.executable, "-m", "gen", *arguments, check=False, cwd=ROOT)


def newest_wheels(directory):
    """A copy of the newest headers to plant changes in, as CUDA x.99 in several Python wheels."""
    root = directory / "site-packages"
    shutil.copytree(headers_of(fetched_toolkit(TOOLKITS[-1])), root / "nvidia/cuda_runtime/include")
    for library in ("cublas", "cusparse"):
        (root / "nvidia" / library / "include").mkdir(parents=True)
        for header in root.glob(f"nvidia/cuda_runtime/include/{library}*"):
            header.rename(root / "nvidia" / library / "include" / header.name)
    major, minor = TOOLKITS[-1].split(".")
    header = root / "nvidia/cuda_runtime/include/cuda_runtime_api.h"
    edit(header, f" {major}{minor:0>2}0", f" {major}990")
    return root


@pytest.fixture
def wheels(tmp_path):
    return newest_wheels(tmp_path)


def declare(header, declarations):
    with header.open("a") as file:
        file.write(f'extern "C" {{\n{declarations}\n}}\n')


@pytest.fixture
def solver(build, tmp_path):
    """Runs an example on a Matrix Market file with that text, or on its own matrix."""

    def solve(name, text=None, backend="host"):
        file = tmp_path / "A.mtx"
        file.write_bytes(text if isinstance(text, bytes) else (text or "").encode())
        files = [] if text is None else [file.name]
        environment = {"LAMINA_BACKEND": backend}
        done = run(build / "examples" / name, *files, env=environment, cwd=tmp_path, check=False)
        if done.stdout.startswith("lam_create: no "):
            lack_gpu(done.stdout)
        return done

    return solve
