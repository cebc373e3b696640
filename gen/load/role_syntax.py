"""Parses one role, such as `in band(k) hermitian(n, uplo)`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from ..model import Tables
from ..roles import Array, Block, Choice, Matrix, Role, Scalar, Size, Values, Vector
from . import sparse_roles
from .nodes import Node, unknown
from .phrase import Phrase


def _choice(phrase: Phrase, word: str) -> Role:
    enum = phrase.tables.enums[word]
    options = phrase.take(word, 0, len(enum.values))
    real_only = [option.removeprefix("real ") for option in options if option.startswith("real ")]
    allowed = [option for option in options if not option.startswith("real ")] or list(enum.names)
    for name in allowed + real_only:
        phrase.among(f"value of {word}", name, *enum.names)
    return Choice(enum, tuple(allowed), tuple(real_only), hint=phrase.has("hint"))


def _size(phrase: Phrase, word: str) -> Role:
    size = Size()
    for option in phrase.take(word, 0, 2):
        rule, _, bound = option.rpartition(" ")
        phrase.among("bound", rule, "up to", "from", "vendor from", "vendor up to")
        if rule == "up to":
            size = replace(size, at_most=bound)
        elif not (bound.isascii() and bound.isdigit() and int(bound) < 2**31):
            raise phrase.node.error(f"the bound '{bound}' is no number from 0 to 2147483647")
        elif rule == "from":
            size = replace(size, at_least=int(bound))
        elif rule == "vendor from":
            size = replace(size, vendor_least=int(bound))
        else:
            size = replace(size, vendor_most=int(bound))
    return size


def _scalar(phrase: Phrase, word: str) -> Role:
    options = [phrase.among("option", option, "real") for option in phrase.take(word, 0, 1)]
    datatype = phrase.option("type")
    return Scalar(
        real=bool(options),
        switches_off=word == "scalar",
        optional=phrase.has("optional"),
        datatype=datatype and phrase.among("datatype", datatype, *phrase.tables.datatypes),
        loose=phrase.has("loose"),
    )


def _vector(phrase: Phrase, word: str) -> Role:
    length, rule, *_ = *phrase.take(word, 1, 2), "nonzero"
    phrase.among("rule for increments", rule, "nonzero", "any", "positive", "unordered")
    return Vector(access=phrase.access(), length=phrase.extent(length), increments=rule)


def _adjacent(phrase: Phrase, word: str) -> Role:
    (length,) = phrase.take(word, 1, 1)
    return Vector(access=phrase.access(), length=phrase.extent(length), increments=None)


def _matrix(phrase: Phrase, word: str) -> Role:
    op = fill = diag = None
    if word == "matrix":
        rows, cols, *rest = phrase.take(word, 2, 3)
        op = next(iter(rest), None)
        band = phrase.take("band", 2, 2)
    else:
        rows, fill, *rest = phrase.take(word, 2, 3 if word == "triangular" else 2)
        cols, diag = rows, next(iter(rest), None)
        band = phrase.take("band", 1, 1)
    return Matrix(
        access=phrase.access(),
        rows=phrase.extent(rows),
        cols=phrase.extent(cols),
        structure="general" if word == "matrix" else word,
        storage="band" if band else "packed" if fill and phrase.has("packed") else "dense",
        op=op,
        fill=fill,
        diag=diag,
        band=tuple(band),
        ld_name=phrase.option("ld"),
        in_place=tuple(phrase.take("in_place", 1, 2)),
        replaces=phrase.option("replaces"),
        optional=phrase.has("optional"),
    )


def _block(phrase: Phrase, word: str) -> Role:
    count = 1 if word == "pivots" else 0
    length = next(map(phrase.extent, phrase.take(word, count, count)), None)
    optional = phrase.has("optional")
    return Block(
        access=phrase.access(), holds=word, datatype="R_32I", optional=optional, length=length
    )


def _values(phrase: Phrase, word: str) -> Role:
    (count,) = phrase.take(word, 1, 1)
    phrase.among("count of values", count, *"12345678")
    return Values(access=phrase.access(), count=int(count))


def _result(phrase: Phrase, word: str) -> Role:
    reduction, *start = phrase.take(word, 1, 2)
    phrase.among("reduction", reduction, "sum", "norm", "argmax", "argmin")
    if reduction.startswith("arg"):
        return Values(access="out", holds="index", datatype="size", reduction=reduction)
    return Values(access="out", datatype="work", reduction=reduction, start=next(iter(start), None))


def _status(phrase: Phrase, word: str) -> Role:
    phrase.take(word)
    return Values(access="out", holds="status", datatype="R_32I")


_PARSERS: dict[str, Callable[[Phrase, str], Role]] = {
    "dim": _size,
    "scalar": _scalar,
    "number": _scalar,
    "vector": _vector,
    "array": _adjacent,
    "matrix": _matrix,
    "symmetric": _matrix,
    "hermitian": _matrix,
    "triangular": _matrix,
    "pivots": _block,
    "info": _block,
    "values": _values,
    "result": _result,
    "status": _status,
}


_DENSE_ONLY = (
    "scalar",
    "vector",
    "array",
    "symmetric",
    "hermitian",
    "triangular",
    "pivots",
    "info",
    "values",
    "status",
)


def parse_role(node: Node, tables: Tables, is_sparse: bool) -> Role:
    phrase = Phrase(node, tables)
    parsers = _PARSERS | dict.fromkeys(tables.enums, _choice)
    if is_sparse:
        parsers = {word: parsers[word] for word in parsers if word not in _DENSE_ONLY}
        parsers |= sparse_roles.PARSERS
    word = next((word for word in phrase.words if word in parsers), None)
    if word is None:
        raise node.error(unknown("role", list(phrase.words)[-1], parsers))
    role = parsers[word](phrase, word)
    if isinstance(role, Array) and (datatype := phrase.option("type")):
        role = replace(role, datatype=phrase.among("datatype", datatype, "real", *tables.datatypes))
    if phrase.words:
        raise node.error(f"'{next(iter(phrase.words))}' has no meaning beside '{word}'")
    return role
