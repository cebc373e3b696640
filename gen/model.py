"""The spec once it is loaded: immutable, complete and free of contradictions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from .errors import Place
from .history import History, Version
from .roles import BufferSize, Enum, EnumArgument, Object, ObjectType, Role


@dataclass(frozen=True)
class Type:
    """A named type under some pointers. `consts` has one flag for each, from the inside out."""

    base: str
    consts: tuple[bool, ...] = ()

    def pointer(self, const: bool = False) -> Type:
        return Type(self.base, (*self.consts, const))

    def __str__(self) -> str:
        """As the spec writes it."""
        return _spelling(self.base, self.consts)

    def declare(self, name: str) -> str:
        return _spelling(self.base, self.consts) + (name if self.consts else " " + name)


@cache
def _spelling(base: str, consts: tuple[bool, ...]) -> str:
    first, *rest = [*("const " * const for const in consts), ""]
    return first + base + " " * bool(rest) + "".join("*" + each for each in rest)


@dataclass(frozen=True)
class Datatype:
    name: str
    c: str
    vendor: str
    real: str
    work: str

    @property
    def is_complex(self) -> bool:
        return self.real != self.name


@dataclass(frozen=True)
class Precision:
    letter: str
    doc: str
    element: Datatype


@dataclass(frozen=True)
class VendorLetter:
    letter: str
    precision: Precision
    scalars: str
    usual: bool


@dataclass(frozen=True)
class Library:
    name: str
    place: Place
    title: str
    header: str
    status: str
    handle: str | None
    missing: str | None
    types: Mapping[str, Type]
    constants: Mapping[str, int]
    is_sparse: bool  # the drop-in serves it, and its entries have other defaults
    enums: Mapping[str, str]
    renamed: Mapping[str, str]
    removed: Mapping[str, tuple[str, int]]  # each constant's type and value
    files: tuple[tuple[int, str], ...]  # by CUDA's major version, newest first; 0 for the system's
    prefers_loaded: bool
    services: Mapping[str, tuple[str, Place]]  # the function that is its create, destroy, ...
    statuses: Mapping[str, str]  # Lamina's for each of the vendor's


@dataclass(frozen=True)
class Tables:
    datatypes: Mapping[str, Datatype]
    common_types: Mapping[str, Mapping[str, str]]
    precisions: Mapping[str, Precision]
    vendor_letters: Mapping[str, VendorLetter]
    enums: Mapping[str, Enum]
    objects: Mapping[str, ObjectType]
    libraries: Mapping[str, Library]

    def vendor_types(self, letter: VendorLetter) -> tuple[str, str]:
        """The letter's element, and the real part of that."""
        element = letter.precision.element
        return element.vendor, self.datatypes[element.real].vendor


@dataclass(frozen=True)
class Argument:
    name: str
    role: Role
    place: Place
    factor: str | None = None  # the scalar whose zero keeps this array from being read
    type_tag: str | None = None  # the argument that gives its type at run time


@dataclass(frozen=True)
class Combination:
    values: Mapping[str, str]
    sums: str


@dataclass(frozen=True)
class RowMajor:
    """How a row-major call turns into the column-major one on the same memory."""

    swap: Mapping[str, str]
    flip: tuple[str, ...]


@dataclass(frozen=True)
class Implementation:
    """Whose code runs, once the arguments have passed their checks."""

    is_portable: bool  # one function serves both back ends
    follows_blas: bool  # so the edge rules apply, and a back end may cut, convert and batch it
    host: Mapping[str, str]  # "own" or "lapack", by precision letter; the others are CBLAS's
    own_on_host_long: bool
    own_on_cuda: bool
    via: Mapping[str, str]
    splittable: bool


@dataclass(frozen=True, eq=False)
class Routine:
    name: str
    place: Place
    key_places: Mapping[str, Place]
    library: Library | None
    parent: Routine | None
    doc: str
    math: str
    has_own_math: bool
    precisions: tuple[Precision, ...]
    stems: Mapping[str, str]  # by precision letter, where the name is irregular
    arguments: tuple[Argument, ...]
    trailing: tuple[Argument, ...]
    batch: str | None
    count: str
    combinations: tuple[Combination, ...]
    vendor_suffixes: Mapping[str, str]  # by vendor letter; "" is the letter of a routine without
    has_int64: bool
    size_bits: int
    implementation: Implementation
    row_major: RowMajor | None
    has_dev_twin: bool
    torch: tuple[Precision, ...]
    netlib: bool
    real_twin: str | None
    is_typed: bool
    removed: Version | None  # the CUDA version that dropped it, which Lamina restores it for
    deprecated: Version | None
    rests_on: tuple[str, ...]
    widens: bool  # it only passes on its parent's buffer size, as a wider integer

    @property
    def root(self) -> Routine:
        return self.parent.root if self.parent else self

    @property
    def origin(self) -> Routine:
        """The entry that says what this one computes."""
        return self if self.has_own_math or not self.parent else self.parent.origin

    @property
    def life_cycle(self) -> str | None:
        """It is "new" or "delete", if that is what it does to an object."""
        uses = (a.role.use for a in self.arguments if isinstance(a.role, Object))
        return next((use for use in uses if use in ("new", "delete")), None)

    @property
    def has_code(self) -> bool:
        return self.is_typed or self.removed is not None

    @property
    def computes(self) -> bool:
        """False if it only makes or frees an object, or gives the size of a buffer."""
        only_sizes = not self.math and any(isinstance(a.role, BufferSize) for a in self.arguments)
        return self.has_code and not self.life_cycle and not only_sizes

    def place_of(self, key: str) -> Place:
        return self.key_places.get(key, self.place)

    def argument(self, name: str) -> Argument:
        return next(a for a in self.arguments + self.trailing if a.name == name)

    def constant(self, choice: str, value: str) -> str:
        """The C name for a value of that enum argument."""
        role = self.argument(choice).role
        assert isinstance(role, EnumArgument)
        return role.enum.constant(value)


@dataclass(frozen=True)
class Group:
    name: str
    place: Place
    title: str
    routines: tuple[Routine, ...]


@dataclass(frozen=True)
class ExampleCall:
    routine: Routine
    variables: Mapping[str, str]  # for the arguments that get one of another name


@dataclass(frozen=True)
class Example:
    place: Place
    calls: tuple[ExampleCall, ...]
    given: Mapping[str, str]
    prints: Mapping[str, str]


@dataclass(frozen=True)
class Page:
    """A page of the reference. It is named for its first routine."""

    routines: tuple[Routine, ...]
    also: tuple[str, ...] = ()  # what else people search for
    says: Mapping[str, str] = field(default_factory=dict)  # what each argument means
    example: Example | None = None


@dataclass(frozen=True)
class VendorFunction:
    name: str
    symbol: str
    place: Place
    library: Library
    returns: Type
    parameters: tuple[tuple[str, Type], ...]
    removed: Version | None
    is_wrapped: bool = False  # its raw function is hand-written, and the drop-in calls that


@dataclass(frozen=True)
class Primitive:
    encoding: str
    size: int


@dataclass(frozen=True)
class Member:
    """A parameter, a field, or a value of an enum."""

    name: str
    doc: str
    type: Type | None = None
    value: int | None = None


@dataclass(frozen=True)
class Declaration:
    name: str
    place: Place
    header: str
    kind: str  # enum, struct, function or callback
    doc: str
    members: tuple[Member, ...]  # a struct without any is opaque
    returns: Type | None


@dataclass(frozen=True)
class Core:
    primitives: Mapping[str, Primitive]
    declarations: tuple[Declaration, ...]


@dataclass(frozen=True)
class Spec:
    files: tuple[Path, ...]
    tables: Tables
    core: Core
    groups: tuple[Group, ...]
    routines: Mapping[str, Routine]
    pages: Mapping[str, Page]  # of each routine
    raw_only: tuple[VendorFunction, ...]
    cblas: frozenset[str] | None  # the names that it has, if the spec lists them
    toolkits: tuple[Version, ...]
    inspected: Mapping[str, tuple[Version, ...]]  # the toolkits that each library was held against
    histories: Mapping[str, History]  # by the documented name of a function or constant
