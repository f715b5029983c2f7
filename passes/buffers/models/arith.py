"""Constants, casts and choices of tensors."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import arith, memref
from pyopt.dialects.shaped.casts import cast_to
from pyopt.ir import Value
from pyopt.ir.types import I1, MemRefType, element_type
from pyopt.rewrite import Rewriter

from ..bufferizable import Alias, Bufferizable, ViewModel
from ..one_shot.buffers import Buffers
from ..one_shot.types import BufferType, BufferTypes, contiguous


@Bufferizable.model(arith.Constant)
class ConstantModel(Bufferizable):
    op: arith.Constant

    def is_writable(self, value: Value) -> bool:
        return False

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        type = contiguous(op.result.type, buffers.types.default_space(op.result))
        assert isinstance(type, MemRefType)
        home = buffers.globals.holding(op.value, type, buffers.options.buffer_alignment or None, op)
        buffers.replace(op, rw.value(memref.GetGlobal.create(symbol=home.sym_name, result=type)))


@Bufferizable.model(arith.IndexCast)
class IndexCastModel(ViewModel):
    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return types.of(self.op.operands[0]).with_element(element_type(value.type))

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        source, type = buffers.of(self.op.operands[0]), buffers.types.of(self.op.results[0])
        buffers.replace(self.op, rw.value(arith.IndexCast.create([source], [type])))


@Bufferizable.model(arith.Select)
class SelectModel(Bufferizable):
    mixed_spaces = "inconsistent memory space on true/false operands"

    def reads(self, position: int) -> bool:
        return position == 0

    def aliases(self, position: int) -> Sequence[Alias]:
        return [Alias(self.op.results[0], "either")] if position else ()

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        condition, *tensors = self.op.operands
        if condition.type is not I1:
            raise self.op.error("only i1 condition values are supported")
        choices, type = list(map(buffers.of, tensors)), buffers.types.of(self.op.results[0])
        if choices[0].type is not choices[1].type:
            choices = [cast_to(rw, choice, type) for choice in choices]
        buffers.replace(self.op, rw.value(arith.Select(condition, *choices)))
