"""A copy is one read and one write."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import memref, vector
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.sizes import Size
from pyopt.ir import Value
from pyopt.rewrite import Declined, Rewriter

from ..transfers import read_all, write_all
from ..vectorizer import Request, Vectorizer, extents_of


@Vectorizer.model(memref.Copy)
class CopyVectorizer(Vectorizer):
    op: memref.Copy

    @property
    def extents(self) -> Sequence[Size]:
        return extents_of(self.op.source)

    def build(self, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
        source, target, dims = self.op.source, self.op.target, self.dims_for(request)
        if isinstance(dims, Declined):
            return dims
        if request.as_mlir_opt and not ranked_type(target).is_static:
            return Declined("mlir-opt has no rule for a dynamic copy")
        value = read_all(rw, source, dims, None)
        if not dims:  # Through a scalar, as in mlir-opt.
            value = rw.value(vector.Broadcast(rw.value(vector.Extract(value)), value.type))
        return write_all(rw, value, target)
