"""Globals that hold tensors. A load copies one only if a store would change what it gave."""

from __future__ import annotations

from pyopt.dialects import builtin, func, memref, ml_program
from pyopt.ir import Value
from pyopt.ir.types import TENSORS
from pyopt.rewrite import Rewriter

from ..bufferizable import Bufferizable, explain_copy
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
    _is_stable = False  # Whether the global is known to stay as it is while the tensor is read.

    def is_writable(self, value: Value) -> bool:
        return False

    def check(self, analysis: Analysis) -> None:
        op, module = self.op, self.op.enclosing(builtin.Module) or self.op
        stores = [s for s in analysis.ops_in(module, ml_program.AnyStore) if s.symbol is op.symbol]
        suspects = [*stores, *analysis.ops_in(module, func.Call)] if stores else []
        readers = (use[0] for _, _, use in analysis.group(op.result).reads)
        escapes = bool(stores) and any(isinstance(reader, func.Return) for reader in readers)
        self._is_stable = not escapes and not any(
            analysis.is_needed_during(op.result, suspect) for suspect in suspects
        )

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return contiguous(value.type, None)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        buffer = _buffer_of(rw, op, op.result)
        if not self._is_stable and isinstance(op, ml_program.GlobalLoad):
            explain_copy(op, f"its result is copied, since {op.symbol} may change before a read")
            home, buffer = buffer, buffers.allocate(rw, buffer.type, ())
            buffers.copy(rw, home, buffer)
        buffers.replace(op, buffer)


@Bufferizable.model(ml_program.GlobalStore)
class StoreModel(Bufferizable):
    op: ml_program.GlobalStore

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        explain_copy(op, f"operand 0 is copied, since it is not computed in {op.symbol}")
        target = _buffer_of(rw, op, op.value)
        buffers.copy(rw, buffers.of(op.value), target)
        rw.erase(op)
