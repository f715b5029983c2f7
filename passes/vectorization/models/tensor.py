"""A pad or an insertion reads its source as one vector, and writes that where it belongs."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import linalg, tensor, vector
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.sizes import Size
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.vector import Dim
from pyopt.ir import Value, constant_int
from pyopt.ir.affine import AffineMap
from pyopt.ir.types import DYNAMIC, I1, ShapedType
from pyopt.rewrite import Declined, Rewriter

from ...fold_subsets import writes_everything
from ...tensor.decompose import padding_outside
from ..transfers import exact_dims, filled, mask_for, read_all, write_all
from ..vectorizer import Request, Vectorizer, extents_of


@Vectorizer.model(tensor.Pad)
class PadVectorizer(Vectorizer):
    op: tensor.Pad

    @property
    def extents(self) -> Sequence[Size]:
        return extents_of(self.op.result)

    def build(self, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
        op, type, dims = self.op, self.op.result.type, self.dims_for(request)
        if isinstance(dims, Declined):
            return dims
        if request.as_mlir_opt and dims and not request.dims:
            return Declined("mlir-opt has no rule for a pad without vector sizes")
        if (padding := padding_outside(op, rw)) is None:
            return Declined("the border is not of one value")
        sizes = op.build_sizes(rw, op.result)
        value = read_all(rw, op.source, dims, padding)
        empty = rw.value(tensor.Empty(sizes, type.element, type.encoding))
        # Where the result has one element, a low border leaves the source none.
        if all(constant_int(low) == 0 or size == 1 for low, size in zip(op.low, type.shape)):
            return write_all(rw, value, empty)
        (border,) = write_all(rw, rw.value(vector.Broadcast(padding, value.type)), empty)
        write = vector.TransferWrite(
            value, border, rw.indices(op.low), in_bounds=[True] * type.rank
        )
        return vector.insert_masked(rw, write, mask_for(rw, op.source, dims))


@Vectorizer.model(tensor.InsertSlice)
class InsertionVectorizer(Vectorizer):
    op: tensor.InsertSlice

    @property
    def extents(self) -> Sequence[Size]:
        return extents_of(self.op.source)

    def build(self, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
        op, dest = self.op, self.op.dest.type
        along = without(range(dest.rank), op.dropped_dims)
        if any(constant_int(op.strides[at]) != 1 != constant_int(op.sizes[at]) for at in along):
            return Declined("the slice is strided")
        background, is_uniform = _background(op.dest)
        # Over a background, the lanes beyond the source can write that value again.
        sizes = [
            dest.shape[at] if size == DYNAMIC and background else size
            for size, at in zip(op.source.type.shape, along)
        ]
        if not request.dims and DYNAMIC in sizes:
            return Declined("a size is dynamic, and no vector sizes are given")
        dims = request.dims or [Dim(size) for size in sizes]
        masks = bool(request.dims) or not (is_uniform or op.source.type.is_static)
        padding = background or filled(rw, 0, dest.element)
        rw.index(0)  # Unused, as in mlir-opt.
        value = read_all(rw, op.source, dims, padding, masks=masks)
        in_bounds = [
            masks or (dest.shape[at] != DYNAMIC and (is_exact or constant_int(op.offsets[at]) == 0))
            for at, is_exact in zip(along, exact_dims(op.source, dims))
        ]
        map = AffineMap.projection(dest.rank, along)
        write = vector.TransferWrite(
            value, op.dest, rw.indices(op.offsets), permutation_map=map, in_bounds=in_bounds
        )
        mask = self._mask(rw, dims, is_uniform) if masks else None
        return vector.insert_masked(rw, write, mask)

    def _mask(self, rw: Rewriter, dims: Sequence[Dim], is_uniform: bool) -> Value | None:
        """That of the destination's last sizes, as in mlir-opt, unless it would let too much by."""
        op, dest = self.op, self.op.dest.type
        first, exact = dest.rank - len(dims), exact_dims(op.source, dims)
        sizes, offsets = dest.shape[first:], [*map(constant_int, op.offsets[first:])]
        may_spill = is_uniform or isinstance(op.dest.owner, tensor.Empty)
        is_safe = all(
            is_exact or size == whole != DYNAMIC or (may_spill and offset == 0)
            for is_exact, size, whole, offset in zip(exact, op.source.type.shape, sizes, offsets)
        )
        if not is_safe or op.dropped_dims != tuple(range(first)):
            return mask_for(rw, op.source, dims)
        fills_dest = list(dims) == [Dim(size) for size in sizes]
        if fills_dest or (all(exact) and dest.is_static and None not in offsets):
            return None
        ends = rw.indices(sizes_of(rw, op.dest)[first:])
        return rw.value(vector.CreateMask(ends, vector.vector_of(dims, I1)))


def _background(dest: Value) -> tuple[Value | None, bool]:
    """The scalar last spread over a tensor, and whether every element is known to be that."""
    op, is_uniform = dest.owner, True
    while isinstance(op, tensor.InsertSlice):
        op, is_uniform = op.dest.owner, False
    scalar = op.inputs[0] if isinstance(op, linalg.Fill) else None
    if isinstance(op, vector.TransferWrite) and isinstance(op.vector.owner, vector.Broadcast):
        scalar, is_uniform = op.vector.owner.source, is_uniform and writes_everything(op)
    assert isinstance(dest.type, ShapedType)
    return (scalar, is_uniform) if scalar and scalar.type is dest.type.element else (None, False)
