"""A structured op has a lane for each iteration of its loops."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg import Contraction, Matmul, StructuredOp
from pyopt.dialects.shaped.sizes import Size
from pyopt.dialects.vector import Dim
from pyopt.ir import Value
from pyopt.rewrite import Declined, Rewriter

from ....linalg.classify import convolution_loops
from ...bodies import vectorize_body, why_not_by_body
from ...lanes import Lanes
from ...products import accumulation_of, suits_contract, vectorize_contraction
from ...vectorizer import Request, Vectorizer, extents_of
from ...windows import Sliding, window_of


@Vectorizer.model(StructuredOp)
class StructuredVectorizer(Vectorizer):
    op: StructuredOp

    @property
    def extents(self) -> Sequence[Size]:
        sizes = [size for operand in self.op.operands for size in extents_of(operand)]
        return [sizes[position] for position in self.op.loop_positions]

    def build(self, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
        op, dims = self.op, self.dims_for(request)
        if isinstance(dims, Declined):
            return dims
        if (refusal := self._why_not_scalable(dims)) is not None:
            return refusal
        plan = window_of(op, request) if convolution_loops(op) else why_not_by_body(op, request)
        if isinstance(plan, Declined):
            return plan
        lanes = Lanes(rw, op, dims, request.exact)
        if plan is not None:
            return Sliding(lanes, plan, request.flatten_depthwise).build()
        is_contraction = request.contract and isinstance(op, Contraction) and suits_contract(op)
        if is_contraction and (accumulation := accumulation_of(op)):
            return vectorize_contraction(lanes, accumulation)
        return vectorize_body(rw, lanes)

    def _why_not_scalable(self, dims: Sequence[Dim]) -> Declined | None:
        """Allows the shapes that can be lowered to a target's scalable registers."""
        loops = [loop for loop, dim in enumerate(dims) if dim.scalable]
        if not loops:
            return None
        last, kinds = loops[-1], self.op.iterator_types
        if kinds[last] == "reduction":
            if loops != [len(dims) - 1] or isinstance(self.op, Matmul):
                return Declined("a scalable reduction must be alone, last, and not a matmul's")
        elif any(kinds[i] == "parallel" and dims[i].size != 1 for i in range(last + 1, len(dims))):
            return Declined("a fixed parallel size follows the scalable one")
        elif loops[0] < last - 1 or kinds[loops[0]] != "parallel":
            return Declined("only two neighbouring parallel sizes may both be scalable")
        return None
