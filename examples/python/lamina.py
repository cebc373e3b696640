"""Bindings for all of Lamina, made with ctypes from api.json alone."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from arrays import as_array, is_array
from checks import Call

_NUMBERS: dict[str, dict[int, Any]] = {
    "char": {1: ctypes.c_char},
    "signed": {1: ctypes.c_int8, 2: ctypes.c_int16, 4: ctypes.c_int32, 8: ctypes.c_int64},
    "unsigned": {1: ctypes.c_uint8, 2: ctypes.c_uint16, 4: ctypes.c_uint32, 8: ctypes.c_uint64},
    "float": {4: ctypes.c_float, 8: ctypes.c_double},
}


class LaminaError(Exception):
    pass


def _structure(name: str, fields: list[tuple[str, Any]]) -> Any:
    return type(name, (ctypes.Structure,), {"_fields_": fields})


class Lamina:
    """Has each function, type and constant under its C name. It takes arrays or addresses, and
    a call that fails raises."""

    def __init__(self, library: str, description: Path) -> None:
        api = self._api = json.loads(description.read_bytes())
        if api["format"] != 1:
            raise LaminaError(f"{description} has format {api['format']}, not 1")
        self._names: dict[str, Any] = {}
        for name, facts in api["types"].items():
            self._names[name] = self._define(name, facts)
            self._names |= facts.get("values", {})
        loaded = ctypes.CDLL(library)
        for name, facts in api["functions"].items():
            function = loaded[name]
            function.restype, *function.argtypes = self._signature(facts)
            if facts["returns"]["base"] == "lam_status":
                function.errcheck = self._check
            self._names[name] = partial(self._call, name, function)

    def __getattr__(self, name: str) -> Any:
        if name not in self._names:
            raise AttributeError(name)
        return self._names[name]

    def _call(self, name: str, function: Callable[..., Any], *given: Any) -> Any:
        facts = self._api["functions"][name]
        parameters = facts["parameters"]
        if len(given) != len(parameters):
            raise LaminaError(f"{name} takes {len(parameters)} arguments, not {len(given)}")
        names = [each.get("argument", each["name"]) for each in parameters]
        values = dict(zip(names, given, strict=True))
        kept: list[object] = []

        def address(argument: str, declared: dict[str, Any], value: Any) -> Any:
            if isinstance(value, list | tuple):
                raise LaminaError(
                    f"{name}: {argument} is a {type(value).__name__}, but must be an array"
                )
            if not is_array(value):
                return value
            ctx = values.get("ctx") or values.get("state")
            is_on_gpu = bool(ctx) and self.lam_get_backend(ctx) == self.LAM_BACKEND_CUDA
            array = as_array(value, self.lam_get_stream(ctx) if is_on_gpu else None)
            for fault in Call(self._api, self._names, facts, values, is_on_gpu).faults(
                argument, declared, array
            ):
                raise LaminaError(f"{name}: {argument} {fault}")
            kept.append(array)
            return array.address

        def converted(argument: str, declared: dict[str, Any], value: Any) -> Any:
            if len(declared["pointers"]) == 2 and isinstance(value, list | tuple):
                return (ctypes.c_void_p * len(value))(
                    *(address(argument, declared, v) for v in value)
                )
            if declared["pointers"]:
                return address(argument, declared, value)
            if self._api["types"][declared["base"]]["kind"] == "complex" and hasattr(value, "imag"):
                return self._names[declared["base"]](value.real, value.imag)
            return value

        return function(*map(converted, names, (each["type"] for each in parameters), given))

    def _check(self, status: Any, function: Callable[..., Any], arguments: Any) -> Any:
        if status != self.LAM_OK:
            raise LaminaError(self.lam_last_error().decode())

    def _ctype(self, declared: dict[str, Any]) -> Any:
        if declared == {"base": "char", "pointers": ["const"]}:
            return ctypes.c_char_p
        return ctypes.c_void_p if declared["pointers"] else self._names[declared["base"]]

    def _signature(self, facts: dict[str, Any]) -> list[Any]:
        declared = [facts["returns"], *(each["type"] for each in facts["parameters"])]
        return [self._ctype(each) for each in declared]

    def _define(self, name: str, facts: dict[str, Any]) -> Any:
        match facts["kind"]:
            case "void" | "opaque":
                return None
            case "enum":
                return ctypes.c_int32
            case "complex":
                part = _NUMBERS["float"][facts["bytes"] // 2]
                return _structure(name, [("re", part), ("im", part)])
            case "struct":
                return _structure(
                    name, [(f["name"], self._ctype(f["type"])) for f in facts["fields"]]
                )
            case "callback":
                return ctypes.CFUNCTYPE(*self._signature(facts))
        return _NUMBERS[facts["kind"]][facts["bytes"]]
