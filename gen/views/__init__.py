"""Everything that templates see."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial

from ..errors import Diagnostics, Place
from ..history import History, Version
from ..model import Core, Page, Routine, Spec, Tables, Type
from . import raw
from .call import Body, body, field_type
from .dispatch import Dispatch, dispatch
from .examples import Program, program, shown_function
from .generic import Generic, TypeMatch, generic
from .libraries import LibraryView, library_view
from .parameters import Parameter, measured, parameters, snake
from .races import Race, races
from .raw import RawFunction
from .trials import Trials, trials
from .typed import Form, Function, forms


@dataclass(frozen=True)
class Entry:
    routine: Routine
    name: str
    parameters: tuple[Parameter, ...]
    forms: tuple[Form, ...]
    bodies: tuple[Body, ...]
    generics: Mapping[str, Generic]  # by the name of the form
    raw: tuple[RawFunction, ...]
    dispatch: Dispatch
    trials: Trials
    races: Callable[[], tuple[Race, ...]]  # on demand, since only the benchmark needs them
    page: Page
    shown: Function
    program: Program | None  # of the page's example, if it is the page's first routine

    @property
    def has_own_page(self) -> bool:
        return self.page.routines[0] is self.routine

    @property
    def search_names(self) -> list[str]:
        """Each of its functions, and its own name as plain words in either order."""
        words = self.name.split("_")
        names = [self.name, " ".join(words), " ".join(words[1:] + words[:1])]
        names += [function.name for form in self.forms for function in form.functions]
        names += [name.removeprefix("lam_") for name in names[3:]]
        names += [*(each.name for each in self.generics.values()), *sorted(self.vendor_names)]
        return list(dict.fromkeys(names))

    def term_of(self, scalar: str) -> str | None:
        """What the formula multiplies by that scalar."""
        formula = self.routine.math or self.page.routines[0].math
        rest = re.split(rf"\b{scalar} \* ", formula, maxsplit=1)[1:]
        depth = 0
        for end, letter in enumerate("".join(rest) + ","):
            depth += (letter == "(") - (letter == ")")
            if depth <= 0 and letter in "+,":
                return "".join(rest)[:end].strip() or None
        return None

    def subject_of(self, choice: str) -> str | None:
        """The matrix that an op, a triangle or a diagonal is about."""
        for argument in self.routine.arguments:
            if choice in (getattr(argument.role, key, None) for key in ("op", "fill", "diag")):
                return argument.name
        found = re.search(rf"\b{choice}\((\w+)\)", self.routine.math)
        return found[1] if found else None

    def of_kind(self, *kinds: str) -> list[Parameter]:
        return [parameter for parameter in self.parameters if parameter.kind in kinds]

    def raw_for(self, function: Function) -> list[RawFunction]:
        """The vendor's functions of the same precision."""
        return [f for f in self.raw if f.precision is function.precision]

    @property
    def structure(self) -> str:
        """The type of the structure that holds its checked arguments."""
        return f"lam_{snake(self.routine.root.name)}_args"

    @cached_property
    def holds(self) -> frozenset[str]:
        return frozenset(getattr(p.role, "holds", "") for p in self.of_kind("array"))

    @property
    def failures(self) -> list[str]:
        works = bool(self.of_kind("array", "object"))
        causes = ["INVALID_ARGUMENT", *["ZERO_PIVOT"] * ("zero_pivot" in self.holds)]
        causes += ["UNAVAILABLE", "OUT_OF_MEMORY", "BACKEND"] * works
        return [f"LAM_ERROR_{cause}" for cause in causes]

    def measures(self, size: str) -> dict[str, list[str]]:
        """The arrays whose rows, columns, length or diagonals that size gives."""
        found: dict[str, list[str]] = {}
        for argument in self.routine.arguments:
            for what, name in measured(argument, size):
                found.setdefault(what, []).append(name)
        return found

    @cached_property
    def vendor_names(self) -> frozenset[str]:
        return frozenset(function.vendor.name for function in self.raw)


@dataclass(frozen=True)
class GroupView:
    name: str
    place: Place
    title: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Family:
    """An entry and all that derive from it. They share one structure of arguments."""

    entries: tuple[Entry, ...]
    fields: tuple[tuple[str, Type], ...]


@dataclass(frozen=True)
class Api:
    tables: Tables
    core: Core
    entries: Mapping[str, Entry]
    groups: tuple[GroupView, ...]
    families: tuple[Family, ...]
    libraries: tuple[LibraryView, ...]
    fits: tuple[TypeMatch, ...]
    toolkits: tuple[Version, ...]
    inspected: Mapping[str, tuple[Version, ...]]
    histories: Mapping[str, History]

    @cached_property
    def with_roles(self) -> Mapping[str, Entry]:
        """The entry of each vendor function that has one."""
        return {name: entry for entry in self.entries.values() for name in entry.vendor_names}

    def on_page(self, entry: Entry) -> list[Entry]:
        return [self.entries[routine.name] for routine in entry.page.routines]

    @property
    def cblas_functions(self) -> list[str]:
        cases = (case for entry in self.entries.values() for case in entry.dispatch.host_cases)
        return sorted({case.function for case in cases if case.kind == "cblas"})

    @property
    def most_arrays(self) -> int:
        return max((len(entry.of_kind("array")) for entry in self.entries.values()), default=1)

    @property
    def constants(self) -> dict[str, int]:
        """Those of all the libraries, which may share some."""
        found: dict[str, int] = {}
        for library in self.tables.libraries.values():
            found |= {**library.constants, **{k: v for k, (_, v) in library.removed.items()}}
        return found

    def history(self, name: str) -> History:
        history = self.histories.get(name, History())
        if name in self.with_roles and not history.deprecated:
            return replace(history, deprecated=self.with_roles[name].routine.deprecated)
        return history

    def availability(self, function: RawFunction, version: Version) -> str:
        if function.vendor.removed:
            return "restored"
        history = self.history(function.vendor.name)
        if not history.is_exported(version):
            return "no"
        return "deprecated" if history.is_deprecated(version) else "yes"


def build_api(spec: Spec) -> Api:
    errors = Diagnostics()
    entries: dict[str, Entry] = {}
    for name, routine in spec.routines.items():
        with errors.gathered():
            spread = parameters(routine, spec.tables, for_vendor=True)
            _refuse_duplicates(((p.name, routine.place) for p in spread), errors)
            entries[name] = _entry(routine, spec)
    raw_functions = [raw.plain(function, spec.tables) for function in spec.raw_only]
    raw_functions += [function for entry in entries.values() for function in entry.raw]
    _refuse_duplicates(((f.vendor.name, f.vendor.place) for f in raw_functions), errors)
    core_names = [(each.name, each.place) for each in spec.core.declarations]
    enums = spec.tables.enums.values()
    core_names += [(enum.constant(name), enum.place) for enum in enums for name in enum.names]
    _refuse_duplicates([*core_names, *_public_names(entries.values())], errors)
    _refuse_duplicates(((e.name, e.routine.place) for e in entries.values()), errors)
    plain_types = {*spec.core.primitives, *(each.name for each in spec.core.declarations)}
    libraries = {
        name: library_view(library, raw_functions, plain_types, errors)
        for name, library in spec.tables.libraries.items()
    }
    for entry in entries.values():
        routine = entry.routine
        if routine.library and entry.dispatch.vendor_cases:
            if not libraries[routine.library.name].has_handles:
                cause = "needs 'handle', 'create', 'destroy' and 'set_stream' to run a routine"
                errors.add(routine.library.place, f"{routine.library.name} {cause}")
            has_modes = "set_pointer_mode" in libraries[routine.library.name].services
            if routine.has_dev_twin and not has_modes:
                cause = f"'dev' needs the 'set_pointer_mode' of {routine.library.name}"
                errors.add(routine.place_of("dev"), cause)
    vendor_names = [f.vendor.name for f in raw_functions if not f.vendor.removed]
    for routine in spec.routines.values():
        for name in routine.rests_on:
            if not any(known.endswith(name) for known in vendor_names):
                cause = f"'rests_on' names {name}, which the vendor does not have"
                errors.add(routine.place_of("rests_on"), cause)
    errors.raise_any()

    generics = [each for entry in entries.values() for each in entry.generics.values()]
    fits = {fit.name: fit for each in generics for fit in each.fits.values()}
    return Api(
        tables=spec.tables,
        core=spec.core,
        entries=entries,
        groups=tuple(
            GroupView(g.name, g.place, g.title, tuple(entries[r.name] for r in g.routines))
            for g in spec.groups
        ),
        families=tuple(filter(None, (_family(r, entries) for r in spec.routines.values()))),
        libraries=tuple(libraries.values()),
        fits=tuple(fits[name] for name in sorted(fits)),
        toolkits=spec.toolkits,
        inspected=spec.inspected,
        histories=spec.histories,
    )


def _entry(routine: Routine, spec: Spec) -> Entry:
    tables = spec.tables
    all_forms = forms(routine, tables)
    own_forms = all_forms if routine.is_typed else ()
    twin = spec.routines[routine.real_twin] if routine.real_twin else None
    real_forms = forms(twin, tables) if twin and twin.is_typed else ()
    generics = (generic(form, real_forms, tables) for form in own_forms)
    spread = parameters(routine, tables)
    steps = dispatch(routine, spec)
    page = spec.pages[routine.name]
    example = page.example if page.routines[0] is routine else None
    return Entry(
        routine=routine,
        name=snake(routine.name),
        parameters=spread,
        forms=own_forms,
        bodies=() if routine.widens else tuple(map(body, all_forms)),
        generics={each.form.name: each for each in generics if each},
        raw=tuple(raw.raw_functions(routine, tables)),
        dispatch=steps,
        trials=trials(routine, spread, steps),
        races=cache(partial(races, routine, spec)),
        page=page,
        shown=shown_function(all_forms[0]),
        program=program(example, spec) if example else None,
    )


def _family(root: Routine, entries: Mapping[str, Entry]) -> Family | None:
    members = tuple(e for e in entries.values() if e.routine.root is root and e.routine.computes)
    bodies = [entry.bodies[0] for entry in members]
    found = [field.parameter for each in bodies for field in each.fields]
    found += [array.parameter for each in bodies for array in each.arrays]
    fields = {parameter.name: field_type(parameter) for parameter in found}
    return Family(members, tuple(fields.items())) if members else None


def _public_names(entries: Iterable[Entry]) -> Iterable[tuple[str, Place]]:
    for entry in entries:
        names = [function.name for form in entry.forms for function in form.functions]
        names += [each.name for each in entry.generics.values()]
        yield from ((name, entry.routine.place) for name in names)


def _refuse_duplicates(names: Iterable[tuple[str, Place]], errors: Diagnostics) -> None:
    first: dict[str, Place] = {}
    for name, place in names:
        if name in first:
            errors.add(place, f"duplicate name '{name}', first given at {first[name]}")
        first.setdefault(name, place)
