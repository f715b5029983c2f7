"""Loads and stores of vectors, whose lanes must run the same way behind the view as in it."""

from __future__ import annotations

from pyopt.dialects import memref, vector
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir.affine import AffineMap, dim
from pyopt.ir.folding import as_index
from pyopt.ir.types import MemRefType

from ..alias_folding import Access, View


def _axes(view: View) -> list[int | None]:
    """For each dimension of the view, that of its source along which it takes steps of one."""
    if isinstance(view, memref.CollapseShape):
        return [group[-1] for group in view.reassociation]
    if isinstance(view, memref.ExpandShape):
        groups = enumerate(view.reassociation)
        return [axis if d == group[-1] else None for axis, group in groups for d in group]
    kept = [(d, stride) for d, stride in enumerate(view.strides) if d not in view.dropped_dims]
    return [axis if as_index(stride) == 1 else None for axis, stride in kept]


def _turned_lanes(op: vector.Access | vector.Transfer, view: View) -> str | None:
    """Why the vector cannot run along the last dimensions of the view's source too."""
    source, type = ranked_type(view.operands[0]), op.vector.type
    rank = type.rank - vector.rank_of(source.element)
    if rank > source.rank:
        return "the vector has more dimensions than the buffer behind the view"
    last = reversed(range(source.rank - rank, source.rank))
    lanes = reversed(vector.dims_of(type)[:rank])
    for axis, wanted, size in zip(reversed(_axes(view)), last, lanes):
        if axis != wanted and size != vector.UNIT_DIM:
            return "the lanes are not neighbours in the buffer behind the view"
    return None


@Access.model(vector.Load, vector.Store, vector.MaskedLoad, vector.MaskedStore)
class LanesAccess(Access):
    op: vector.Access
    field, is_in_bounds = "base", False

    def obstacle(self, view: View) -> str | None:
        source = view.operands[0].type
        assert isinstance(source, MemRefType)
        if self.op.vector.type.num_elements > 1 and not vector.has_unit_stride(source):
            return "the buffer behind the view has gaps in its last dimension"
        return _turned_lanes(self.op, view)

    def changes(self, view: View) -> dict[str, object]:
        """mlir-opt drops one more hint behind a subview."""
        if isinstance(view, memref.SubView) and isinstance(self.op, vector.Load | vector.Store):
            return {"alignment": None, "nontemporal": None}
        return super().changes(view)


@Access.model(vector.TransferRead, vector.TransferWrite)
class TransferAccess(Access):
    op: vector.Transfer
    field, is_in_bounds = "base", False

    def obstacle(self, view: View) -> str | None:
        op = self.op
        if isinstance(view, memref.SubView):
            if not op.is_in_bounds:
                return "it may reach beyond the end of the subview"
            return None if view.has_unit_strides else "the subview is strided"
        if isinstance(view, memref.CollapseShape) or isinstance(op, vector.TransferWrite):
            return "only a read of an expansion is folded"
        if not op.is_minor_identity:
            return "it does not run along the last dimensions"
        split = {d for group in view.reassociation if len(group) > 1 for d in group}
        if any(d in split and not inside for d, inside in zip(op.base_dims, op.in_bounds)):
            return "it may reach beyond the end of a row, where the next one starts"
        return _turned_lanes(op, view)

    def changes(self, view: View) -> dict[str, object]:
        op, rank = self.op, ranked_type(view.operands[0]).rank
        if not isinstance(view, memref.SubView):
            return {"permutation_map": vector.minor_identity(rank, op.transfer_rank)}
        axes = _axes(view)
        results = [0 if d is None else dim(axes[d] or 0) for d in op.base_dims]
        return {"permutation_map": AffineMap(rank, 0, results)}
