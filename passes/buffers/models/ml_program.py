"""Globals that hold tensors. A loaded tensor is the global's own buffer, until that changes."""

from __future__ import annotations

from pyopt.dialects import func, memref, ml_program
from pyopt.ir import Op, Value
from pyopt.ir.types import TENSORS
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Rewriter

from ..bufferizable import Bufferizable
from ..one_shot.analysis import Analysis
from ..one_shot.buffers import Buffers
from ..one_shot.types import BufferType, BufferTypes, contiguous


@Bufferizable.model(ml_program.Global)
class GlobalModel(Bufferizable):
    op: ml_program.Global

    def has_tensors(self) -> bool:
        return isinstance(self.op.type, TENSORS)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        if op.value is None:
            raise op.plain_error("global op must have a value")
        home = memref.Global.create(
            sym_name=op.sym_name,
            sym_visibility=op.sym_visibility,
            type=contiguous(op.type, None),
            initial_value=op.value,
            is_constant=not op.is_mutable,
        )
        rw.replace(op, home)


def _buffer_of(rw: Rewriter, op: ml_program.GlobalUser, like: Value) -> Value:
    type = contiguous(like.type, None)
    return rw.value(memref.GetGlobal.create(symbol=op.symbol.root, result=type))


@Bufferizable.model(ml_program.GlobalLoad, ml_program.GlobalLoadConst)
class LoadModel(Bufferizable):
    op: ml_program.AnyLoad

    def is_writable(self, value: Value) -> bool:
        return False

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return contiguous(value.type, None)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        buffers.replace(self.op, _buffer_of(rw, self.op, self.op.result))


@Bufferizable.model(ml_program.GlobalStore)
class StoreModel(Bufferizable):
    op: ml_program.GlobalStore

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        target = _buffer_of(rw, op, op.value)
        buffers.copy(rw, buffers.of(op.value), target)
        rw.erase(op)
