"""A copy of the project, unpacked from a release archive, to edit and build."""

import re

from conftest import edit, run


class Project:
    def __init__(self, repository, directory):
        self.source = directory / "a project"
        self.build = directory / "build"
        self.prefix = directory / "prefix"
        run("meson", "setup", directory / "dist", repository, "-Dcuda=disabled", "-Dtests=disabled")
        run("meson", "dist", "-C", directory / "dist", "--no-tests", "--formats=gztar")
        run("tar", "-xf", *directory.glob("dist/meson-dist/*.tar.gz"), cwd=directory)
        next(directory.glob("lamina-*")).rename(self.source)

    def configure(self, *options):
        usual = (f"--prefix={self.prefix}", "-Dbuildtype=plain", "-Dwerror=true", "-Dhost_isas=")
        run("meson", "setup", self.build, self.source, *usual, *options)

    def compile(self, *targets):
        """Returns the generated sources and others that were compiled."""
        output = run("ninja", "-C", self.build, *targets).stdout
        objects = re.findall(r"Compiling C\S* object (\S+)\.o", output)
        return {re.sub(r".*/(meson-generated_\.*_?)?", "", name) for name in objects}

    def test(self, name):
        return run(self.build / "tests/routines", "--filter", f"host/{name}", check=False)

    def append(self, file, text):
        path = self.source / file
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as opened:
            opened.write(text)

    def edit(self, file, old, new):
        edit(self.source / file, old, new)


def keep_only_kernels(source, *families):
    """For a build that needs no others, since nvcc is slow."""
    kept = f"kernel_families = files({list(families)!r})\nindexed_families = []\n"
    edit(source / "src/cuda/meson.build", "# Each family", kept + "# Each family")
