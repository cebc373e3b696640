"""Holds an array against what api.json says of its argument. C cannot see a type or a shape."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from arrays import Array

_KINDS = {"signed": "int", "unsigned": "uint", "float": "float", "complex": "complex"}
_HALVES = {"lam_half": "float16", "lam_bfloat16": "bfloat16"}


@dataclass(frozen=True)
class Call:
    api: dict[str, Any]
    constants: dict[str, Any]
    function: dict[str, Any]
    values: dict[str, Any]  # by argument
    is_on_gpu: bool

    @property
    def roles(self) -> dict[str, Any]:
        routine = self.function.get("routine")
        return self.api["routines"][routine]["arguments"] if routine else {}

    def integer(self, name: str) -> int:
        value = getattr(self.values[name], "value", self.values[name])
        if isinstance(value, bytes):  # an op of the Torch surface
            return int(self.constants.get(f"LAM_OP_{value.decode().upper()}", 0))
        return int(value)

    def companion(self, array: str, *roles: str) -> str | None:
        found = (
            n for n, each in self.roles.items() if each["role"] in roles and each["of"] == array
        )
        return next(found, None)

    def length(self, expression: Any) -> int:
        """It is 0 where the arguments do not give it."""
        match expression:
            case int():
                return expression
            case str():
                return self.integer(expression)
            case {"if": name, "is": constant, "then": first, "else": second}:
                return self.length(
                    first if self.integer(name) == self.constants[constant] else second
                )
            case {"min": terms}:
                return min(map(self.length, terms))
            case {"sum": terms}:
                return sum(map(self.length, terms))
            case {"product": terms}:
                return math.prod(map(self.length, terms))
            case {"quotient": [dividend, divisor]}:
                return -(-self.length(dividend) // max(self.length(divisor), 1))
        return 0

    def dtype(self, name: str, base: str) -> str | None:
        """None where any will do."""
        chooser = self.roles.get(name, {}).get("typed_by") or self.companion(name, "type")
        if base == "void" and chooser:
            names = self.api["types"]["lam_datatype"]["values"]
            chosen = next((n for n in names if names[n] == self.integer(chooser)), "")
            found = re.fullmatch(r"LAM_([RC])_(\d+)(\w+)", chosen)
            if not found:
                return None
            kind = {"F": "float", "BF": "bfloat", "I": "int"}[found[3]]
            return f"complex{2 * int(found[2])}" if found[1] == "C" else f"{kind}{found[2]}"
        facts = self.api["types"][base]
        return (
            f"{_KINDS[facts['kind']]}{8 * facts['bytes']}"
            if facts["kind"] in _KINDS
            else _HALVES.get(base)
        )

    def stored_shape(self, role: dict[str, Any]) -> tuple[int, int]:
        """The length of a run of adjacent elements, and the number of runs."""
        if role["role"] != "matrix":
            length = self.length(role["length"])
            return (1, length) if role["role"] == "vector" else (length, 1)
        rows, cols = self.length(role["rows"]), self.length(role["cols"])
        if role["storage"] == "packed":
            return rows * (rows + 1) // 2, 1
        if role["storage"] == "band":
            return sum(map(self.length, role["band"])) + 1, cols
        is_turned = bool(role["op"] and self.integer(role["op"])) != self.is_row_major
        return (cols, rows) if is_turned else (rows, cols)

    @property
    def is_row_major(self) -> bool:
        return bool(self.function["surface"] == "row_major")

    def layout_faults(self, name: str, array: Array, role: dict[str, Any]) -> Iterator[str]:
        step = self.companion(name, "increment", "leading_dimension")
        stride = self.companion(name, "stride")
        distance = abs(self.integer(step)) if step else 1
        run, runs = self.stored_shape(role)
        counts = [self.integer(n) for n, each in self.roles.items() if each["role"] == "count"]
        items = counts[0] if counts and (stride or role["role"] == "block") else 1
        if counts and role["table"] and len(self.values[name]) < counts[0]:
            yield f"has {len(self.values[name])} items, but the batch has {counts[0]}"
        if stride and self.integer(stride) < 0 and items > 1:
            yield f"would be read before its start, since {stride} is negative"
        sizes = list(zip(array.shape, array.strides, strict=True))
        if step and role["role"] == "matrix" and len(sizes) > 1:
            (inner, inner_stride), (outer, outer_stride) = sizes[-2:][
                :: -1 if self.is_row_major else 1
            ]
            if inner > 1 and inner_stride != 1:
                yield f"is not {'row' if self.is_row_major else 'column'}-major"
            if outer > 1 and runs != 1 and outer_stride != distance:
                yield f"has a leading dimension of {outer_stride:g}, but {step} is {distance}"
            if inner < run or outer < runs:
                yield f"has the shape {array.shape}, which is too small"
        elif step and len(sizes) - bool(stride) <= 1 and not array.is_contiguous:
            if role["role"] == "matrix" or sizes[-1][1] != distance:
                yield f"has elements {sizes[-1][1]:g} apart, but {step} is {distance}"
        elif not array.is_contiguous:
            yield "is not contiguous"
        is_stacked = stride and len(sizes) == 2 + (role["role"] == "matrix") and items > 1
        if (
            stride
            and is_stacked
            and sizes[0][0] > 1
            and self.integer(stride) not in (0, sizes[0][1])
        ):
            yield f"has items {sizes[0][1]:g} apart, but {stride} is {self.integer(stride)}"
        shared = role.get("shared_with") and not self.integer(
            str(self.companion(role["shared_with"], "stride"))
        )
        between = self.integer(stride) if stride else 0 if shared else run
        needed = (items - 1) * between + (runs - 1) * distance + run
        if run and runs and items and array.span < needed:
            yield f"spans {array.span:g} elements, but the call needs {needed}"

    def faults(self, name: str, declared: dict[str, Any], array: Array) -> Iterator[str]:
        role = self.roles.get(name, {})
        dtype = self.dtype(name, declared["base"])
        if dtype and array.dtype != dtype:
            yield f"holds {array.dtype}, but must hold {dtype}"
        if declared["pointers"][0] == "mutable" and not array.is_writable:
            yield "is read-only"
        is_bound = role.get("memory") == "context" or role.get("role") == "scalar"
        if (
            self.function["surface"] != "raw"
            and array.is_on_gpu != self.is_on_gpu
            and (is_bound or array.is_on_gpu)
        ):
            places = ("the host", "a GPU")
            yield f"is on {places[array.is_on_gpu]}, but the context is on {places[self.is_on_gpu]}"
        used = role.get("used")
        if "direction" in role and (
            not used or self.integer(used["if"]) == self.constants[used["is"]]
        ):
            yield from self.layout_faults(name, array, role)
        elif not array.is_contiguous:
            yield "is not contiguous"
