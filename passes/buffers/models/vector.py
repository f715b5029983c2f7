"""Moving vectors to and from tensors."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import bufferization, vector
from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Op, Value, constant_int
from pyopt.ir.core import NO_ATTRIBUTES
from pyopt.rewrite import Rewriter

from ..bufferizable import Alias, Bufferizable, Source
from ..one_shot.buffers import Buffers


@Bufferizable.model(vector.TransferRead, vector.Gather)
class ReadModel(Bufferizable):
    op: vector.TransferRead | vector.Gather

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        self.op.attributes = NO_ATTRIBUTES
        rw.update(self.op, base=buffers.of(self.op.base))
        _forget_alignment(self.op)


@Bufferizable.model(vector.Scatter)
class WriteModel(Bufferizable):
    op: vector.TransferWrite | vector.Scatter

    def writes(self, position: int) -> bool:
        return True

    def aliases(self, position: int) -> Sequence[Alias]:
        return [Alias(self.op.results[0])]

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        new = rw.insert(op.create(list(map(buffers.of, op.operands)), (), op.properties))
        _forget_alignment(new)
        buffers.replace(op, new.base)


def _forget_alignment(op: Op) -> None:
    """What was promised of a tensor need not hold for its buffer."""
    if isinstance(op, vector.Access):
        op.update(alignment=None)


@Bufferizable.model(vector.TransferWrite)
class TransferWriteModel(WriteModel):
    op: vector.TransferWrite

    def reads(self, position: int) -> bool:
        """The elements that it does not write are kept."""
        op, type = self.op, self.op.base_type
        if op.is_masked or not type.is_static or any(constant_int(i) != 0 for i in op.indices):
            return True
        return any(size > written for size, written in zip(type.shape, op.chunk))


@Bufferizable.model(vector.Mask)
class MaskModel(Bufferizable):
    op: vector.Mask

    @property
    def delegate(self) -> Op:
        return self.op.masked or self.op

    def sources(self, value: Value) -> Sequence[Source]:
        return [Source((self.op.region.entry.terminator, value.index), "same")]

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        """The only tensor that it can yield is that of a write, which has no result by now."""
        op, end = self.op, self.op.region.entry.terminator
        results, seams = list(map(buffers.of, op.yielded)), op.region.entry
        rw.set_operands(end, [value for value in op.yielded if not is_tensor(value)])
        for seam in [each for each in seams if isinstance(each, bufferization.ToTensor)]:
            rw.erase(seam)
        if masked := op.masked:
            rw.insert(vector.Mask(masked, op.mask))
        buffers.replace(op, *results)


@Bufferizable.model(vector.Yield)
class YieldModel(Bufferizable):
    def aliases(self, position: int) -> Sequence[Alias]:
        mask = self.op.parent_op
        return [Alias(mask.results[position])] if isinstance(mask, vector.Mask) else ()

    def must_be_in_place(self, position: int) -> bool:
        return True

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        """The mask changes it along with its own results."""
