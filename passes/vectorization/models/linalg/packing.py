"""A pack or an unpack is a reshape and a transpose, with a lane for each packed element."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from pyopt.dialects import linalg, vector
from pyopt.dialects.shaped.sizes import Size
from pyopt.dialects.vector import Dim, vector_of
from pyopt.ir import Index, Value, constant_int
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Rewriter

from ...transfers import read_all, write_all
from ...vectorizer import Request, Vectorizer, extents_of


def _as_dim(tile: Index) -> Dim | None:
    if (size := constant_int(tile)) is not None:
        return Dim(size)
    multiple = None if isinstance(tile, int) else vector.vscale_multiple(tile)
    return None if multiple is None else Dim(multiple, True)


@Vectorizer.model(linalg.Relayout)
class RelayoutVectorizer(Vectorizer):
    op: linalg.Relayout

    @property
    def extents(self) -> Sequence[Size]:
        return extents_of(self.op.operands[self.op.packed_position])

    def build(self, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
        op, dims, masks = self.op, self.dims_for(request), bool(request.dims)
        if isinstance(dims, Declined):
            return dims
        rank, element = op.unpacked_type.rank, op.source.type.element
        if not masks and not op.unpacked_type.is_static:
            return Declined("a size is dynamic, and no vector sizes are given")
        if list(dims[rank:]) != [_as_dim(tile) for tile in op.inner_tiles]:
            return Declined("the inner vector sizes are not known to be the tile sizes")
        # For each unpacked dimension, the packed ones that it is split into.
        groups = [[outer] for outer in inverse_permutation(op.outer_order)]
        for inner, dim in enumerate(op.inner_dims_pos, rank):
            groups[dim].append(inner)
        scales = [sum(dims[at].scalable for at in group) for group in groups]
        if max(scales, default=0) > 1:
            return Declined("both a tile and the number of tiles are scalable")
        order = [at for group in groups for at in group]
        sizes = [prod(dims[at].size for at in group) for group in groups]
        unpacked = VectorType(sizes, element, map(bool, scales))
        if not isinstance(op, linalg.Pack):
            value = rw.value(vector.Transpose(read_all(rw, op.source, dims, None), order))
            return write_all(rw, rw.value(vector.ShapeCast(value, unpacked)), op.dest, masks=masks)
        padding = op.padding_value
        if request.as_mlir_opt and padding and padding.owner.constant is None:
            return Declined("mlir-opt has no rule for a padding value that is not constant")
        value = read_all(rw, op.source, vector.dims_of(unpacked), padding, masks=masks)
        value = rw.value(vector.ShapeCast(value, vector_of([dims[at] for at in order], element)))
        return write_all(rw, rw.value(vector.Transpose(value, inverse_permutation(order))), op.dest)
