"""Which ops can be tiled."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from pyopt.dialects import linalg, tensor
from pyopt.ir import Op
from pyopt.ir.types import MemRefType, RankedType
from pyopt.rewrite import Declined

from .packing import PackTiler, UnpackTiler
from .pad import PadTiler
from .softmax import SoftmaxTiler
from .structured import StructuredTiler
from .tiler import Tiler

_TILERS: dict[type[Op], Callable[[Any], Tiler[Op]]] = {
    linalg.StructuredOp: StructuredTiler,
    linalg.Pack: PackTiler,
    linalg.UnPack: UnpackTiler,
    linalg.Softmax: SoftmaxTiler,
    tensor.Pad: PadTiler,
}


def is_tileable(op: Op) -> bool:
    return isinstance(op, tuple(_TILERS))


def tiler_of(op: Op) -> Tiler[Op] | Declined:
    make = next((make for kind, make in _TILERS.items() if isinstance(op, kind)), None)
    if make is None:
        return Declined(f"'{op.name}' cannot be tiled")
    types = op.result_types if isinstance(op, tensor.Pad) else op.operand_types
    if any(isinstance(type, RankedType) and 0 in type.shape for type in types):
        return Declined("an operand has no elements, so it has no slices")
    if any(isinstance(type, MemRefType) and type.strides_and_offset() is None for type in types):
        return Declined("a buffer's layout is not strided, so it has no subviews")
    return make(op)
