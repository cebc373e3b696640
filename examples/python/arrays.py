"""Where an array's elements lie, by the protocols of NumPy, CuPy and PyTorch."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from itertools import accumulate
from operator import mul
from typing import Any

_DLPACK_KINDS = {0: "int", 1: "uint", 2: "float", 4: "bfloat", 5: "complex"}
_INTERFACE_KINDS = {"i": "int", "u": "uint", "f": "float", "c": "complex"}
_DLPACK_HOST, _DLPACK_PINNED = 1, 3
_LEGACY_STREAM = 1


@dataclass(frozen=True)
class Array:
    address: int
    dtype: str  # as NumPy spells it
    shape: tuple[int, ...]
    strides: tuple[float, ...]  # in elements
    is_on_gpu: bool
    is_writable: bool
    owner: object  # keeps the memory alive

    @property
    def span(self) -> float:
        """The elements from its first to its last."""
        steps = zip(self.shape, self.strides, strict=True)
        return 0 if 0 in self.shape else 1 + sum((size - 1) * stride for size, stride in steps)

    @property
    def is_contiguous(self) -> bool:
        steps = sorted(
            (s, size) for size, s in zip(self.shape, self.strides, strict=True) if size > 1
        )
        packed = accumulate((size for _, size in steps), mul, initial=1)
        return all(stride == expected for (stride, _), expected in zip(steps, packed, strict=False))


class _DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device_type", ctypes.c_int32),
        ("device_id", ctypes.c_int32),
        ("ndim", ctypes.c_int32),
        ("code", ctypes.c_uint8),
        ("bits", ctypes.c_uint8),
        ("lanes", ctypes.c_uint16),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


_open_capsule = ctypes.PYFUNCTYPE(ctypes.POINTER(_DLTensor), ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _row_major(shape: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(accumulate(reversed(shape), mul, initial=1))[-2::-1]


def _from_interface(value: object, interface: dict[str, Any], is_on_gpu: bool) -> Array:
    text, shape = interface["typestr"], tuple(interface["shape"])
    is_known = text[1] in _INTERFACE_KINDS and text[0] != ">"
    size = int(text[2:]) if is_known else 1
    dtype = f"{_INTERFACE_KINDS[text[1]]}{8 * size}" if is_known else text
    given = interface.get("strides")
    strides = tuple(stride / size for stride in given) if given else _row_major(shape)
    address, is_read_only = interface["data"]
    return Array(address, dtype, shape, strides, is_on_gpu, not is_read_only, value)


def _from_dlpack(value: Any, stream: int | None) -> Array:
    """The producer makes the stream wait for its own work on the array."""
    is_on_gpu = value.__dlpack_device__()[0] not in (_DLPACK_HOST, _DLPACK_PINNED)
    capsule = value.__dlpack__(stream=(stream or _LEGACY_STREAM) if is_on_gpu else None)
    tensor = _open_capsule(capsule, b"dltensor").contents
    shape = tuple(tensor.shape[: tensor.ndim])
    strides = tuple(tensor.strides[: tensor.ndim]) if tensor.strides else _row_major(shape)
    dtype = f"{_DLPACK_KINDS.get(tensor.code, 'other')}{tensor.bits}"
    address = (tensor.data or 0) + tensor.byte_offset
    return Array(address, dtype, shape, strides, is_on_gpu, True, capsule)


def is_array(value: object) -> bool:
    protocols = ("__array_interface__", "__dlpack__", "__cuda_array_interface__")
    return any(hasattr(value, protocol) for protocol in protocols)


def as_array(value: Any, stream: int | None) -> Array:
    if hasattr(value, "__array_interface__"):
        return _from_interface(value, value.__array_interface__, False)
    if hasattr(value, "__dlpack__"):
        return _from_dlpack(value, stream)
    return _from_interface(value, value.__cuda_array_interface__, True)
