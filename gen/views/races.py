"""What the benchmark needs to race a function that follows BLAS against the vendor's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..model import Combination, Precision, Routine, Spec
from ..roles import Array, EnumArgument, Scalar, Values
from .parameters import Parameter, datatype_of, parameters
from .raw import RawFunction, raw_functions
from .typed import Form, Function, forms


@dataclass(frozen=True)
class Rival:
    function: RawFunction
    parameters: tuple[Parameter, ...]
    settings: Mapping[str, str]  # the values of the enums that only it takes


@dataclass(frozen=True)
class Race:
    form: Form
    function: Function
    datatypes: Mapping[str, str]  # of each array and scalar
    settings: Mapping[str, str]  # of the enums that choose types
    rival: Rival | None


def _datatypes(routine: Routine, precision: Precision | None, spec: Spec) -> dict[str, str]:
    """An Ex routine races in its first combination."""
    first = routine.combinations[0] if routine.combinations else None
    sums = first.sums if first else precision.element.work if precision else "R_64F"
    found = {}
    for a in routine.arguments:
        if first and a.type_tag:
            found[a.name] = first.values[a.type_tag]
        elif isinstance(a.role, Array):
            found[a.name] = datatype_of(a.role, precision, spec.tables) or "R_32I"
        elif isinstance(a.role, Scalar):
            found[a.name] = spec.tables.datatypes[sums].real if a.role.real else sums
    return found


def _settings(routine: Routine, values: Mapping[str, str], spec: Spec) -> dict[str, str]:
    return {
        p.name: p.enum.constant(values.get(p.name, p.enum.names[0]))
        for p in parameters(routine, spec.tables)
        if p.enum and (p.name in values or (isinstance(p.role, EnumArgument) and p.role.hint))
    }


def _serves(
    mixed: Routine, row: Combination, datatypes: Mapping[str, str], precision: Precision | None
) -> bool:
    """A result may have another type, since nothing reads it."""
    typed = [a for a in mixed.arguments if a.type_tag and not isinstance(a.role, Values)]
    has_types = all(row.values[str(a.type_tag)] == datatypes[a.name] for a in typed)
    return has_types and (not precision or row.sums == precision.element.work)


def _rivals(routine: Routine, precision: Precision | None, spec: Spec) -> Iterator[Rival]:
    """Its own vendor function; or else that of the form which serves the precision."""
    datatypes = _datatypes(routine, precision, spec)
    via = routine.implementation.via.get(precision.letter) if precision else None
    mixed = [r for r in spec.routines.values() if r.parent is routine and r.combinations]
    for other in [spec.routines[via]] if via else [routine, *mixed]:
        rows = [c.values for c in other.combinations if _serves(other, c, datatypes, precision)]
        spread = parameters(other, spec.tables, for_vendor=True)
        for function in raw_functions(other, spec.tables):
            serves = bool(rows) if other.combinations else function.precision is precision
            if serves and not other.removed and all(p.kind != "buffer" for p in spread):
                yield Rival(function, spread, _settings(other, rows[0] if rows else {}, spec))


def races(routine: Routine, spec: Spec) -> tuple[Race, ...]:
    if not (routine.is_typed and routine.computes and routine.implementation.follows_blas):
        return ()
    values = routine.combinations[0].values if routine.combinations else {}
    return tuple(
        Race(
            form,
            function,
            _datatypes(routine, function.precision, spec),
            _settings(routine, values, spec),
            next(_rivals(routine, function.precision, spec), None),
        )
        for form in forms(routine, spec.tables)
        for function in form.functions
        if form.surface in ("typed", "dev")
    )
