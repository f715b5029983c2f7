"""`-fold-memref-alias-ops`: loads and stores go to the buffer behind a view."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import affine, memref
from pyopt.ir import Builder, Op, Value
from pyopt.ir.folding import as_index
from pyopt.ir.models import Interface
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    Canonicalizations,
    Declined,
    Outcome,
    Pattern,
    Rewriter,
    apply_patterns,
    pattern,
)

from ..tensor.boxes import indices_in_whole
from .bufferizable import outermost
from .metadata import Metadata, descriptor_of

View = memref.SubView | memref.ExpandShape | memref.CollapseShape


class Access(Interface, models="pyopt.passes.buffers.accesses"):
    """An op that touches a buffer at some indices."""

    field = "memref"  # The name of the buffer's field. The indices are in `indices`.
    is_in_bounds = True  # Whether every index is below its dimension's size.

    @property
    def buffer(self) -> Value:
        buffer: Value = getattr(self.op, self.field)
        return buffer

    def obstacle(self, view: View) -> str | None:
        """Why the op would do something else on the buffer behind the view."""
        return None

    def changes(self, view: View) -> dict[str, object]:
        """The op's other fields that change with its buffer. mlir-opt drops this hint."""
        return {"alignment": None}


def _linearized(
    b: Builder, view: memref.ExpandShape, indices: Sequence[Value], in_bounds: bool
) -> list[Value]:
    found: list[Value] = []
    for group in view.reassociation:
        digits, basis = [indices[d] for d in group], [view.output_shape[d] for d in group]
        if len(group) > 1:
            found.append(b.value(affine.LinearizeIndex(digits, basis, in_bounds)))
        else:
            found += digits
    return found


def _delinearized(b: Builder, view: memref.CollapseShape, indices: Sequence[Value]) -> list[Value]:
    sizes = descriptor_of(b, view.src).sizes
    if not view.reassociation:
        return [b.index(0) for _ in sizes]
    found: list[Value] = []
    for index, group in zip(indices, view.reassociation):
        if len(group) > 1:
            found += b.insert(affine.DelinearizeIndex(index, [sizes[d] for d in group])).results
        else:
            found.append(index)
    return found


@pattern(Op)
def access_behind_view(op: Op, rw: Rewriter) -> Outcome:
    """view(m)[i] -> m[where i is in m]"""
    access = Access.of(op)
    if access is None:
        return Declined("it is no load or store")
    view, indices = access.buffer.owner, access.op.indices
    if not isinstance(view, View):
        return Declined("the buffer is no subview, expansion or collapse")
    if obstacle := access.obstacle(view):
        return Declined(obstacle)
    b = rw.at(before=outermost(op))
    if isinstance(view, memref.SubView):
        indices = indices_in_whole(b, view, indices)
    elif isinstance(view, memref.ExpandShape):
        indices = _linearized(b, view, indices, access.is_in_bounds)
    else:
        indices = _delinearized(b, view, indices)
    new = op.clone()
    new.attributes = {}
    new.update(**{access.field: view.operands[0], "indices": indices}, **access.changes(view))
    return rw.replace(op, new)


@pattern(memref.SubView)
def merge_subviews(op: memref.SubView, rw: Rewriter) -> Outcome:
    """m[outer][inner] -> m[outer + inner]"""
    outer = op.source.owner
    if not isinstance(outer, memref.SubView):
        return Declined("the source is not a subview")
    if not op.has_unit_strides or not outer.has_unit_strides:
        return Declined("a subview is strided")
    given, dropped = iter(op.sizes), outer.dropped_dims
    sizes = [size if dim in dropped else next(given) for dim, size in enumerate(outer.sizes)]
    offsets = list(map(as_index, indices_in_whole(rw, outer, op.offsets)))
    type = op.result.type
    return rw.replace(op, memref.SubView(outer.source, offsets, sizes, outer.strides, type))


FOLD_ALIASES: list[Pattern | Canonicalizations] = [
    access_behind_view,
    merge_subviews,
    Canonicalizations([Metadata]),
]


@register_pass("fold-memref-alias-ops", title="FoldMemRefAliasOpsPass")
def fold_memref_alias_ops(root: Op) -> bool:
    """Load from and store to the buffer behind a subview, an expansion or a collapse."""
    return apply_patterns(root, FOLD_ALIASES).changed
