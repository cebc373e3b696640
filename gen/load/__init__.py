"""Turns the spec's files into the model, or reports every fault in them."""

from dataclasses import replace
from pathlib import Path

from ..errors import Diagnostics
from ..model import Spec, VendorFunction
from .core import load_core
from .libraries import load_library
from .nodes import Node, read
from .raw import load_raw
from .reference import load_pages
from .routines import RoutineLoader
from .tables import load_each, load_tables
from .versions import load_versions

FORMAT = 1
_TABLES = ("types.yaml", "enums.yaml", "libraries.yaml")


def _index(directory: Path, errors: Diagnostics) -> tuple[list[Node], ...]:
    fields = read(directory / "index.yaml", errors).fields(
        ["format", "routines", "raw"], ["host", "reference"]
    )
    if fields["format"].integer() != FORMAT:
        raise fields["format"].error(f"this generator reads format {FORMAT} only")
    routines, raw = fields["routines"].items(), fields["raw"].items()
    stems = set()
    for item in routines:
        stem = Path(item.matching(r"([\w-]+/)*\w+\.yaml", "a path like dir/name.yaml")).stem
        if stem in stems:
            raise item.error(f"a second file of routines is named '{stem}'")
        stems.add(stem)
    host = [fields["host"]] if "host" in fields else []
    return routines, raw, host, fields["reference"].items() if "reference" in fields else []


def group_names(directory: Path) -> list[str]:
    """Needs the index alone, so that a build can be configured cheaply."""
    return [Path(item.text()).stem for item in _index(directory, Diagnostics())[0]]


def load_spec(directory: Path) -> Spec:
    errors = Diagnostics()
    roots = {}
    with errors.gathered():
        routine_files, raw_files, host_files, page_files = _index(directory, errors)
        named = {
            item.text(): item.place for item in routine_files + raw_files + host_files + page_files
        }
        for name in (*_TABLES, "core.yaml", "versions.yaml", *named):
            with errors.gathered():
                roots[name] = read(directory / name, errors, named.get(name))
    if not all(name in roots for name in _TABLES):
        errors.raise_any()

    # Tables have their own record: a fault in them would be reported again at every use.
    table_errors = Diagnostics()
    with table_errors.gathered():
        types, enums, libraries = (replace(roots[name], errors=table_errors) for name in _TABLES)
        tables = load_tables(types, enums, load_each(libraries, load_library))
    with errors.gathered():
        table_errors.raise_any()
    if table_errors.failed:
        errors.raise_any()

    loader = RoutineLoader(tables)
    groups = []
    raw_only: list[VendorFunction] = []
    for item in routine_files:
        if item.text() in roots:
            with errors.gathered():
                groups.append(loader.load_group(roots[item.text()], item.place))
        else:
            loader.lost_a_file = True
    for item in raw_files:
        if item.text() in roots:
            with errors.gathered():
                raw_only += load_raw(roots[item.text()], tables)
    cblas = None
    for item in host_files:
        if item.text() in roots:
            with errors.gathered():
                cblas = frozenset(roots[item.text()].fields(["cblas"])["cblas"].words())
    if "core.yaml" in roots:
        with errors.gathered():
            core = load_core(roots["core.yaml"], tables)
    if "versions.yaml" in roots:
        with errors.gathered():
            versions = load_versions(roots["versions.yaml"], tables.libraries)
    loader.check_links(errors)
    errors.raise_any()
    with errors.gathered():
        pages = load_pages([roots[item.text()] for item in page_files], loader.routines)
    errors.raise_any()
    files = (directory / "index.yaml", *(root.file for root in roots.values()))
    parts = (tuple(groups), loader.routines, pages, tuple(raw_only), cblas)
    return Spec(files, tables, core, *parts, *versions)
