"""The typed surface and Torch's: a form is one checked body, and the functions that call it."""

from __future__ import annotations

from dataclasses import dataclass

from ..model import Precision, Routine, Tables, Type
from ..roles import (
    Array,
    Buffer,
    BufferSize,
    Choice,
    Descriptor,
    Loan,
    Object,
    Role,
    Scalar,
    Values,
)
from .parameters import Parameter, datatype_of, parameters, pointer_to, snake, stem


@dataclass(frozen=True)
class Declared:
    name: str
    type: Type
    parameter: Parameter


@dataclass(frozen=True)
class Function:
    name: str
    precision: Precision | None
    parameters: tuple[Declared, ...]

    @property
    def reduced(self) -> Type | None:
        """What it gives through its last pointer. Torch's and Fortran's functions return that."""
        last = self.parameters[-1]
        role = last.parameter.argument and last.parameter.argument.role
        return Type(last.type.base) if isinstance(role, Values) and role.reduction else None


@dataclass(frozen=True)
class Form:
    name: str
    routine: Routine
    row_major: bool
    torch: bool
    dev: bool  # its input scalars lie in the context's memory
    erased: Function  # the parameters of the body that all precisions share
    functions: tuple[Function, ...]

    @property
    def surface(self) -> str:
        return (
            "torch"
            if self.torch
            else "row_major"
            if self.row_major
            else "dev"
            if self.dev
            else "typed"
        )

    def source(self, field: str) -> str:
        """The caller's argument that takes the place of `field` in the column-major call."""
        layout = self.routine.row_major
        return layout.swap.get(field, field) if layout and self.row_major else field

    def flips(self, field: str) -> bool:
        layout = self.routine.row_major
        return self.row_major and layout is not None and field in layout.flip

    def name_of(self, kind: str, argument: str) -> str | None:
        """The name of the parameter of that kind which belongs to the argument."""
        for declared in self.erased.parameters:
            owner = declared.parameter.argument
            if declared.parameter.kind == kind and owner and owner.name == argument:
                return declared.name
        return None

    @property
    def conjugating(self) -> str | None:
        """The flipped op, if any, whose conjugate transpose has no column-major counterpart."""
        for argument in self.routine.arguments:
            role = argument.role
            is_full_op = isinstance(role, Choice) and len(role.allowed) > 2
            if is_full_op and self.flips(argument.name):
                return argument.name
        return None


def _sparse_type(role: Role | None, tables: Tables) -> Type | None:
    if isinstance(role, Object):
        pointer = Type(f"lam_{snake(role.type.name)}").pointer()
        return pointer.pointer() if role.use == "new" else pointer
    if isinstance(role, Loan):
        return Type(tables.datatypes["R_32I"].c).pointer().pointer()
    if isinstance(role, Descriptor | Buffer | BufferSize):
        common = tables.common_types["any" if isinstance(role, Buffer) else role.kind]
        return Type(common["typed"]).pointer(const=isinstance(role, Descriptor))
    return None


def _type(parameter: Parameter, precision: Precision | None, tables: Tables) -> Type:
    role = parameter.argument.role if parameter.argument else None
    integer = tables.common_types["stride" if parameter.kind == "stride" else "size"]["typed"]
    if parameter.enum:
        return Type(f"lam_{parameter.enum.name}")
    if sparse := _sparse_type(role, tables):
        return sparse
    if isinstance(role, Scalar):
        if role.datatype:
            return Type(tables.datatypes[role.datatype].c)
        if not precision:
            return Type(tables.common_types["any_scalar"]["typed"])
        work = tables.datatypes[precision.element.work]
        return Type(tables.datatypes[work.real].c if role.real else work.c)
    if isinstance(role, Array) and parameter.kind == "array":
        datatype = datatype_of(role, precision, tables)
        otherwise = integer if role.datatype == "size" else tables.common_types["any"]["typed"]
        base = tables.datatypes[datatype].c if datatype else otherwise
        return pointer_to(base, parameter, role)
    return Type(integer)


def forms(routine: Routine, tables: Tables) -> tuple[Form, ...]:
    spread = parameters(routine, tables)

    def form(
        precisions: tuple[Precision, ...],
        *,
        row_major: bool = False,
        torch: bool = False,
        dev: bool = False,
    ) -> Form:
        def type_of(parameter: Parameter, precision: Precision | None) -> Type:
            given = _type(parameter, precision, tables)
            if not dev or parameter.kind != "scalar":
                return given
            return (given if precision else Type(tables.common_types["any"]["typed"])).pointer(True)

        def function(name: str, precision: Precision | None) -> Function:
            declared = tuple(
                Declared(p.name.lower() if torch else p.name, type_of(p, precision), p)
                for p in spread
            )
            return Function("lam_" + decorated(name), precision, declared)

        def decorated(name: str) -> str:
            return "th_" * torch + snake(name) + "_rm" * row_major + "_dev" * dev

        erased = function(routine.name, None)
        typed = tuple(function(stem(routine, p, p.letter), p) for p in precisions) or (erased,)
        return Form(decorated(routine.name), routine, row_major, torch, dev, erased, typed)

    if not routine.is_typed:
        return ()
    found = [form(routine.precisions)]
    if routine.row_major:
        found.append(form(routine.precisions, row_major=True))
    if routine.has_dev_twin:
        found.append(form(routine.precisions, dev=True))
    if routine.torch:
        found.append(form(routine.torch, torch=True))
    return tuple(found)
