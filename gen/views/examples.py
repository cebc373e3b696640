"""Turns a page's example into the variables and the calls of a program."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..errors import InputError, refusal
from ..model import Combination, Example, ExampleCall, Spec, Type
from ..roles import Array, EnumArgument, Extent, Matrix, Object
from .parameters import snake
from .typed import Declared, Form, Function, forms

_PLAIN_TYPES = ("R_64F", "C_64F", "R_32F", "C_32F")  # that C can print, in order of preference


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    values: tuple[tuple[str, str], ...]  # the real and the imaginary part, which may be empty
    is_array: bool = False
    is_written: bool = False
    is_complex: bool = False


@dataclass(frozen=True)
class Table:
    """Pointers to the items of a variable."""

    entry: Type
    variable: str
    offsets: tuple[int, ...]


@dataclass
class Program:
    variables: dict[str, Variable] = field(default_factory=dict)
    objects: dict[str, str] = field(default_factory=dict)  # the kind of each
    calls: list[tuple[str, list[str | Table | None]]] = field(default_factory=list)


def shown_function(form: Form) -> Function:
    """The one precision that a page opens with."""
    functions = form.functions
    by_type = {f.precision.element.name: f for f in functions if f.precision}
    return next((by_type[name] for name in _PLAIN_TYPES if name in by_type), functions[0])


@dataclass
class _Caller:
    example: Example
    call: ExampleCall
    spec: Spec
    program: Program

    def fault(self, cause: str) -> InputError:
        return refusal(self.example.place, f"in the example's {self.call.routine.name}, {cause}")

    @property
    def combination(self) -> Combination:
        def rank(row: Combination) -> int:
            tags = (a.type_tag for a in self.call.routine.arguments if a.type_tag)
            order = {name: place for place, name in enumerate(_PLAIN_TYPES)}
            return max(order.get(row.values[tag], len(order)) for tag in tags)

        return min(self.call.routine.combinations, key=rank)

    def variable(self, argument: str) -> str:
        return self.call.variables.get(argument, argument)

    def given(self, argument: str) -> str:
        if self.variable(argument) not in self.example.given:
            raise self.fault(f"'given' lacks {self.variable(argument)}")
        return self.example.given[self.variable(argument)]

    def choice(self, name: str) -> str:
        role = self.call.routine.argument(name).role
        assert isinstance(role, EnumArgument)
        fixed = self.combination.values if self.call.routine.combinations else {}
        value = fixed.get(name) or self.example.given.get(self.variable(name), role.allowed[0])
        if value not in role.allowed:
            raise self.fault(f"{name} cannot be {value}")
        return value

    def items(self, argument: str) -> list[list[str]]:
        items = [item.split() for item in self.given(argument).split(";")]
        return items if self.call.routine.batch else items[:1]

    def size(self, extent: Extent) -> str:
        takes_first = not extent.selector or self.choice(extent.selector) == extent.value
        return self.variable(extent.first if takes_first or not extent.second else extent.second)

    def leading_dimension(self, declared: Declared) -> str:
        role = declared.parameter.role
        if not isinstance(role, Matrix):
            return "1"
        if declared.name in self.example.given or role.band or role.rows.first == "later":
            return self.declare(declared.name, "int64_t", self.given(declared.name).split())
        is_plain = not role.op or self.choice(role.op) == "N"
        return self.size(role.rows if is_plain else role.cols)

    def declare(self, name: str, c_type: str, numbers: list[str], **traits: bool) -> str:
        found = [re.fullmatch(r"(-?[\d.]+)(?:([+-]\d+)i)?", number) for number in numbers]
        if not found or not all(found):
            raise self.fault(f"{name} must be given numbers")
        values = tuple((each[1], each[2] or "") for each in found if each)
        is_complex = any(
            d.c == c_type and d.is_complex for d in self.spec.tables.datatypes.values()
        )
        new = Variable(name, c_type, values, is_complex=is_complex, **traits)
        known = self.program.variables.get(name, new)
        self.program.variables[name] = replace(known, is_written=known.is_written or new.is_written)
        return name

    def array(self, declared: Declared, role: Array) -> str | Table:
        p, datatypes = declared.parameter, self.spec.tables.datatypes
        tag = p.argument.type_tag if p.argument else None
        c_type = declared.type.base
        if tag or role.typed_by:
            c_type = datatypes[
                self.combination.values[tag] if tag else self.choice(str(role.typed_by))
            ].c
        items = self.items(p.name)
        numbers = [number for item in items for number in item]
        name = self.declare(
            self.variable(p.name), c_type, numbers, is_array=True, is_written=role.access != "in"
        )
        if not p.is_table:
            return name
        entry = Type(declared.type.base, declared.type.consts[:1])
        return Table(entry, name, tuple(range(0, len(numbers), len(items[0]))))

    def argument(self, declared: Declared) -> str | Table | None:
        p, role = declared.parameter, declared.parameter.role
        if p.enum:
            is_tag = p.kind == "type"
            return p.enum.constant(
                self.combination.values[p.name] if is_tag else self.choice(p.name)
            )
        if p.kind == "array" and isinstance(role, Array):
            return self.array(declared, role)
        if isinstance(role, Object):
            self.program.objects[self.variable(p.name)] = snake(role.type.name)
            return self.variable(p.name)
        if p.kind == "step":
            return self.leading_dimension(declared)
        if p.kind == "stride":
            return str(len(self.items(str(p.owner))[0]))
        if p.kind in ("size", "count", "scalar"):
            return self.declare(
                self.variable(p.name), declared.type.base, self.given(p.name).split()
            )
        return None


def program(example: Example, spec: Spec) -> Program:
    made = Program()
    for call in example.calls:
        caller = _Caller(example, call, spec, made)
        if not call.routine.is_typed:
            raise caller.fault("there is no typed function to call")
        function = shown_function(forms(call.routine, spec.tables)[0])
        made.calls.append((function.name, [caller.argument(each) for each in function.parameters]))
    _check_prints(example, made.variables)
    return made


def _check_prints(example: Example, variables: Mapping[str, Variable]) -> None:
    for name in example.prints:
        if name not in variables or not variables[name].is_array:
            raise refusal(example.place, f"the example has no array {name} to print")
