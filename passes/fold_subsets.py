"""`-fold-tensor-subset-ops`."""

from __future__ import annotations

from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.tensor import Insertion, InsertSlice
from pyopt.dialects.tensor.slices import place_for_operands
from pyopt.ir import Op
from pyopt.ir.affine import symbol
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern


@pattern(Insertion, name="InsertSliceOfInsertSliceFolder")
def merge_insertions(op: Insertion, rw: Rewriter) -> Outcome:
    """(x into y) into z -> x into z, if x fills all of y"""
    inner, dropped = op.source.owner, op.dropped_dims
    if not isinstance(inner, InsertSlice):
        return Declined("the source is not an insertion")
    if not op.has_unit_strides or not inner.has_unit_strides:
        return Declined("an insertion is strided")
    if tuple(without(op.sizes, dropped)) != inner.sizes:
        return Declined("part of the inner destination may show")
    b = rw.at(before=place_for_operands(op))
    shifts = iter(inner.offsets)
    offsets = [
        composed_apply(b, symbol(0) + symbol(1), [offset, 0 if dim in dropped else next(shifts)])
        for dim, offset in enumerate(op.offsets)
    ]
    return rw.replace(op, type(op)(inner.source, op.dest, offsets, op.sizes, op.strides))


@register_pass("fold-tensor-subset-ops", title="FoldTensorSubsetOpsPass")
def fold_tensor_subset_ops(root: Op) -> bool:
    """Insert slices straight into their final destination.

    A `tensor.insert_slice` that fills a whole tensor, which is then inserted elsewhere, is skipped.
    """
    return apply_patterns(root, [merge_insertions]).changed
