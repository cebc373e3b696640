"""What each back end does for a routine once its arguments have passed the checks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from .. import roles
from ..errors import refusal
from ..model import Precision, Routine, Spec
from ..roles import Array, Buffer, EnumArgument, Matrix, Size, Values, Vector
from .parameters import Parameter, parameters, snake, stem
from .raw import RawFunction, raw_functions


@dataclass(frozen=True)
class HostCase:
    precision: Precision | None
    kind: str  # cblas, lapack or own
    function: str  # without the library's prefix or ending


@dataclass(frozen=True)
class VendorCall:
    function: RawFunction
    parameters: tuple[Parameter, ...]


@dataclass(frozen=True)
class VendorCase:
    call: VendorCall
    sizing: VendorCall | None  # gives the size of its buffer


@dataclass(frozen=True)
class Fallback:
    """A precision that another entry's vendor function serves, given these further arguments."""

    precision: Precision
    target: Routine
    settings: tuple[tuple[Parameter, str], ...]


@dataclass(frozen=True)
class Dispatch:
    host_cases: tuple[HostCase, ...] = ()
    host_parameters: tuple[Parameter, ...] = ()  # that CBLAS or LAPACK takes
    replaced: Mapping[str, str] = field(default_factory=dict)  # BLAS writes each output there
    vendor_cases: tuple[VendorCase, ...] = ()
    vendor_bounds: tuple[tuple[Parameter, int | None, int | None], ...] = ()
    buffer: Buffer | None = None
    fallbacks: tuple[Fallback, ...] = ()
    upcast_by: Routine | None = None  # takes copies of narrow arrays, if the vendor declines them
    reduction: str | None = None
    has_matrix: bool = False
    long_cases: tuple[HostCase, ...] = ()
    flags: tuple[str, ...] = ()  # those of lam_routine that are true

    @property
    def calls_vendor(self) -> bool:
        return bool(self.vendor_cases or self.fallbacks)

    @property
    def host_kernels(self) -> list[str]:
        return [case.function for case in self.host_cases + self.long_cases if case.kind == "own"]

    @property
    def letters(self) -> int:
        """How many of LAPACK's arguments are strings."""
        return sum(p.enum is not None for p in self.host_parameters)


def _is_passable(p: Parameter, host: str | None = None) -> bool:
    """To a function of that host library, or else of the vendor's."""
    role = p.role
    if isinstance(role, EnumArgument) and host:
        is_counted = [value for _, value in role.enum.values] == list(range(len(role.enum.values)))
        return bool(role.enum.cblas) and is_counted
    if isinstance(role, Values) and role.datatype == "size":
        return role.reduction is not None and host != "lapack"
    if isinstance(role, Array) and host:
        is_result = isinstance(role, Values) and role.reduction
        is_integer = role.holds != "numbers"
        return not role.optional and not (is_integer if host == "cblas" else is_result)
    if isinstance(role, Buffer):
        return role.sized_by is not None
    return p.kind not in ("descr", "object", "loan", "bytes")


def _host_parameters(routine: Routine, spec: Spec) -> Iterator[Parameter]:
    for p in parameters(routine, spec.tables):
        is_skipped = any(getattr(p.role, each, None) for each in ("replaces", "reduction", "hint"))
        if not is_skipped and p.kind not in ("buffer", "stride", "count"):
            yield p


def _host_cases(routine: Routine, spec: Spec) -> Iterator[HostCase]:
    """One for each type that the host computes in. The other precisions are converted to these."""
    how = routine.implementation
    if not routine.precisions:
        yield HostCase(None, "own", snake(routine.name))
    wanted = {p.element.work if how.follows_blas else p.element.name for p in routine.precisions}
    for precision in spec.tables.precisions.values():
        if precision.element.name not in wanted:
            continue
        wanted.remove(precision.element.name)
        kind = how.host.get(precision.letter, "cblas")
        if kind == "own":
            yield HostCase(precision, kind, f"{precision.letter}_{snake(routine.name)}")
            continue
        name, advice = snake(stem(routine, precision, precision.letter)), "; say 'host: own'"
        for p in parameters(routine, spec.tables):
            is_passed = p.kind != "buffer" and not getattr(p.role, "hint", False)
            if p.argument and is_passed and not (how.follows_blas and _is_passable(p, kind)):
                raise refusal(p.argument.place, f"{kind.upper()} cannot take {p.name}{advice}")
        if kind == "cblas" and spec.cblas is not None and name not in spec.cblas:
            raise refusal(routine.place, f"CBLAS has no {name}{advice} or 'host: lapack'")
        yield HostCase(precision, kind, name)


def _sizing(routine: Routine, function: RawFunction, spec: Spec) -> VendorCall | None:
    buffers = [a for a in routine.arguments if isinstance(a.role, Buffer)]
    if not buffers:
        return None
    sizer = spec.routines[getattr(buffers[0].role, "sized_by", "")]
    own = {(p.name, p.kind): p for p in parameters(routine, spec.tables)}
    *given, size = parameters(sizer, spec.tables, for_vendor=True)
    twins = [f for f in raw_functions(sizer, spec.tables) if f.letter is function.letter]
    fits = isinstance(size.role, roles.BufferSize) and all((p.name, p.kind) in own for p in given)
    if len(buffers) > 1 or sizer.library is not routine.library or not twins or not fits:
        cause = f"{sizer.name} must be the vendor's, take only this entry's arguments, and end in"
        raise refusal(buffers[-1].place, f"{cause} the 'bytes' of its only buffer")
    return VendorCall(twins[-1], (*(own[p.name, p.kind] for p in given), size))


def _vendor_cases(routine: Routine, spec: Spec) -> Iterator[VendorCase]:
    how = routine.implementation
    spread = parameters(routine, spec.tables, for_vendor=True)
    if routine.removed or not all(map(_is_passable, spread)):
        return
    by_precision = {}
    for function in raw_functions(routine, spec.tables):
        letter = function.precision.letter if function.precision else ""
        if function.is_64 == routine.has_int64 and letter not in how.via:
            by_precision[letter] = function
    for function in by_precision.values():
        yield VendorCase(VendorCall(function, spread), _sizing(routine, function, spec))


def _vendor_bounds(
    routine: Routine, spec: Spec
) -> Iterator[tuple[Parameter, int | None, int | None]]:
    widest = None if routine.has_int64 else 2**31 - 1
    for p in parameters(routine, spec.tables):
        size = p.role if isinstance(p.role, Size) else Size()
        most = widest if size.vendor_most is None else size.vendor_most
        if p.kind in ("size", "step", "count") and (size.vendor_least or most is not None):
            yield p, size.vendor_least, most


def _combination(target: Routine, precision: Precision) -> Mapping[str, str]:
    tags = [a.type_tag for a in target.arguments if a.type_tag and a.role.is_array]
    element = precision.element
    for combination in target.combinations:
        matches = all(combination.values[tag] == element.name for tag in tags)
        if matches and combination.sums == element.work:
            return combination.values
    cause = f"{target.name} has no combination for {element.name} with sums in {element.work}"
    raise refusal(target.place, cause)


def _fallbacks(routine: Routine, spec: Spec) -> Iterator[Fallback]:
    for letter, name in routine.implementation.via.items():
        precision, target = spec.tables.precisions[letter], spec.routines[name]
        # A strided batch of one is the plain routine.
        batches = (routine.batch, routine.batch or "strided")
        is_form = target.root is routine.root and target.batch in batches
        if not is_form or target.implementation.via or not target.computes:
            cause = f"'via' names {name}, which is no form of {routine.name}"
            raise refusal(routine.place_of("via"), cause)
        values = _combination(target, precision) if target.combinations else {}
        settings = []
        for p in parameters(target, spec.tables):
            if isinstance(p.role, EnumArgument) and p.role.hint:
                settings.append((p, p.role.enum.names[0]))
            elif isinstance(p.role, EnumArgument | roles.Scalar) and p.name in values:
                settings.append((p, values[p.name]))
        yield Fallback(precision, target, tuple(settings))


def _check_cuda_serves(routine: Routine, found: Dispatch) -> None:
    served = [each.precision for each in found.fallbacks]
    served_too = [case.call.function.precision for case in found.vendor_cases]
    for precision in routine.precisions or (None,):
        if precision not in served and precision not in served_too:
            what = f"'{precision.letter}'" if precision else "it"
            cause = f"{routine.name} has no way to run {what} on CUDA"
            raise refusal(routine.place, f"{cause}; give it 'vendor', 'via' or 'cuda: own'")


def dispatch(routine: Routine, spec: Spec) -> Dispatch:
    if not routine.computes:
        return Dispatch()
    how, present = routine.implementation, [a.role for a in routine.arguments]
    has_host_step = not how.is_portable and routine.origin is routine
    calls_vendor = how.own_on_cuda or not how.is_portable
    fallbacks = tuple(_fallbacks(routine, spec))
    has_matrix = any(isinstance(role, Matrix) for role in present)
    lengths = [role.length.first for role in present if isinstance(role, Vector)]
    lengths += [role.rows.first for role in present if isinstance(role, Matrix)]
    arrays = {a.name for a in routine.arguments if a.role.is_array}
    is_indexed = any(getattr(role, "indexed", role.kind == "loan") for role in present)
    is_open = is_indexed or roles.LATER in lengths
    replaced = ((getattr(a.role, "replaces", None), a.name) for a in routine.arguments)
    upcast_by = routine.parent if routine.combinations else routine if fallbacks else None
    host_cases = tuple(_host_cases(routine, spec)) if has_host_step else ()
    inputs = [role for role in present if isinstance(role, Vector) and role.access == "in"]
    is_the_vendors = bool(routine.library) and not routine.removed
    flags = {
        "splittable": how.follows_blas and how.splittable,
        "is_elementwise": how.follows_blas and how.splittable and not has_matrix,
        "has_mixed_types": bool(routine.combinations),
        "is_own_on_cuda": how.own_on_cuda,
        "has_tables": routine.batch == "table",
        "has_counted_inputs": any(role.length.first in arrays for role in inputs),
        "can_run_on_copies": how.is_portable and is_the_vendors and not is_open,
    }
    found = Dispatch(
        host_cases=host_cases,
        host_parameters=tuple(_host_parameters(routine, spec)),
        replaced={given: output for given, output in replaced if given},
        vendor_cases=tuple(_vendor_cases(routine, spec)) if calls_vendor else (),
        vendor_bounds=tuple(_vendor_bounds(routine, spec)),
        buffer=next((role for role in present if isinstance(role, Buffer)), None),
        fallbacks=fallbacks,
        upcast_by=upcast_by if upcast_by and any(_vendor_cases(upcast_by, spec)) else None,
        reduction=getattr(present[-1], "reduction", None) if how.follows_blas else None,
        has_matrix=has_matrix,
        long_cases=tuple(
            HostCase(case.precision, "own", f"{case.precision.letter}_{snake(routine.name)}_long")
            for case in host_cases
            if how.own_on_host_long and case.precision
        ),
        flags=tuple(name for name, is_true in flags.items() if is_true),
    )
    if not how.is_portable and not how.own_on_cuda:
        _check_cuda_serves(routine, found)
    return found
