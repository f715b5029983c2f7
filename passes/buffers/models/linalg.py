"""Linalg ops, which work on buffers as they do on tensors."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Region
from pyopt.ir.affine import DimExpr
from pyopt.ir.types import BUFFERS, RankedType
from pyopt.rewrite import Rewriter

from ..bufferizable import Bufferizable, DestinationModel
from ..one_shot.buffers import Buffers


class _LinalgModel(DestinationModel):
    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        if any(isinstance(type, BUFFERS) for type in op.operand_types):
            raise op.plain_error("op does not have pure tensor semantics")
        operands, regions = list(map(buffers.of, op.operands)), [r.take() for r in op.regions]
        new = rw.insert(op.create(operands, (), op.properties, op.attributes, regions))
        buffers.replace(op, *new.inits)


@Bufferizable.model(linalg.StructuredOp)
class StructuredModel(_LinalgModel):
    op: linalg.StructuredOp

    def reads(self, position: int) -> bool:
        """An init that is only partly written, such as a diagonal, keeps its other elements."""
        op = self.op
        if op.reads(position):
            return True
        return position in op.init_positions and not self._is_covered(position)

    def _is_covered(self, position: int) -> bool:
        map, type = self.op.indexing_maps[position], self.op.operands[position].type
        assert isinstance(type, RankedType)
        varying = [expr for expr, size in zip(map.results, type.shape) if size != 1]
        return len(set(varying)) == len(varying) and all(isinstance(e, DimExpr) for e in varying)

    def is_elementwise(self, read: int, write: int) -> bool:
        maps = self.op.indexing_maps
        return self.op.is_parallel and maps[read].is_identity and maps[write].is_identity

    def repeats(self, region: Region) -> bool:
        return True


@Bufferizable.model(linalg.Softmax)
class SoftmaxModel(_LinalgModel):
    def reads(self, position: int) -> bool:
        return position == 0
