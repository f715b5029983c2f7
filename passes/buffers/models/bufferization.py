"""The ops that state where a tensor lives."""

from __future__ import annotations

from pyopt.dialects import bufferization, memref
from pyopt.ir import Value
from pyopt.rewrite import Rewriter

from ..bufferizable import Bufferizable, CopyingModel, DestinationModel
from ..one_shot.buffers import Buffers
from ..one_shot.copies import dynamic_sizes
from ..one_shot.types import BufferType, BufferTypes, contiguous


@Bufferizable.model(bufferization.AllocTensor)
class AllocTensorModel(Bufferizable):
    op: bufferization.AllocTensor

    def is_undefined(self, result: Value) -> bool:
        return self.op.copy is None

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        space, copy = self.op.memory_space, self.op.copy
        if space is None:
            space = types.of(copy).memory_space if copy else types.default_space(value)
        return contiguous(value.type, space)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        if not op.is_used:
            rw.erase(op)
            return
        source = op.copy and buffers.of(op.copy)
        sizes = dynamic_sizes(rw, source) if source else op.dynamic_sizes
        buffer = buffers.allocate(rw, buffers.types.of(op.result), sizes)
        if source:
            buffers.copy(rw, source, buffer)
        buffers.replace(op, buffer)


@Bufferizable.model(bufferization.DeallocTensor)
class DeallocTensorModel(Bufferizable):
    def reads(self, position: int) -> bool:
        return False

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        rw.replace(self.op, memref.Dealloc(buffers.of(self.op.operands[0])))


@Bufferizable.model(bufferization.MaterializeInDestination)
class MaterializeModel(DestinationModel, CopyingModel):
    op: bufferization.MaterializeInDestination

    def reads(self, position: int) -> bool:
        return position == 0

    def must_be_in_place(self, position: int) -> bool:
        return True

    def is_elementwise(self, read: int, write: int) -> bool:
        return True

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        target = buffers.of(self.op.dest)
        self.copy(rw, buffers, buffers.of(self.op.source), target)
        buffers.replace(self.op, *[target for _ in self.op.results])


@Bufferizable.model(bufferization.ToTensor)
class ToTensorModel(Bufferizable):
    op: bufferization.ToTensor

    def is_writable(self, value: Value) -> bool:
        return self.op.writable

    def precheck(self) -> None:
        if self.op.is_used and not self.op.restrict:
            raise self.op.error(
                "to_tensor ops without `restrict` are not supported by One-Shot Analysis"
            )

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return types.of(self.op.buffer)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        """Its users take its operand."""


@Bufferizable.model(bufferization.ToBuffer)
class ToBufferModel(Bufferizable):
    op: bufferization.ToBuffer

    def writes(self, position: int) -> bool:
        return not self.op.read_only

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        buffers.cancel(self.op)
