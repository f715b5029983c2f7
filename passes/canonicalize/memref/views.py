"""Making views of buffers static, and looking through them."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.memref import (
    Cast,
    CollapseShape,
    Dim,
    ExpandShape,
    ExtractStridedMetadata,
    Load,
    ReinterpretCast,
    Reshape,
    SubView,
    View,
)
from pyopt.dialects.memref.layouts import descriptor
from pyopt.dialects.shaped import uncast
from pyopt.dialects.shaped.base import dynamic_only, ranked_type
from pyopt.dialects.shaped.reshapes import collapsed_shape
from pyopt.dialects.shaped.slices import Box, out_of_bounds
from pyopt.ir import Builder, Index, Type, Value
from pyopt.ir.folding import as_index, static_shape
from pyopt.ir.types import DYNAMIC
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ..shaped import reshapes
from ..shaped.static import (
    as_index_type,
    has_constant_operand,
    made_static,
    more_static_box,
    replace_as_typed,
    replace_with_cast,
)

canonicalization(ExpandShape, name="ComposeReassociativeReshapeOps")(reshapes.merge_expansions)
canonicalization(ExpandShape, name="ComposeExpandOfCollapseOp")(reshapes.expansion_of_collapse)
canonicalization(CollapseShape, name="ComposeReassociativeReshapeOps")(reshapes.merge_collapses)
canonicalization(CollapseShape, name="ComposeCollapseOfExpandOp")(reshapes.collapse_of_expansion)
canonicalization(CollapseShape, name="CollapseShapeOpMemRefCastFolder")(reshapes.collapse_of_cast)


@canonicalization(ExpandShape, name="ExpandShapeOpMemRefCastFolder")
def expansion_of_cast(op: ExpandShape, rw: Rewriter) -> Outcome:
    """expand(cast(x)) -> cast(expand(x)), if the cast forgets what constant sizes tell"""
    if (source := uncast(op.src)) is op.src:
        return Declined("the source is not a cast that forgets")
    sizes, groups = made_static(op.output_shape), op.reassociation
    if collapsed_shape(static_shape(sizes), groups) != ranked_type(source).shape:
        return Declined("the sizes are not as static as the cast's source")
    type = ExpandShape.infer_type(source.type, groups, static_shape(sizes))
    if type is op.result.type:
        return rw.update(op, src=source)
    return replace_with_cast(op, ExpandShape(source, groups, sizes, type), rw)


@canonicalization(Dim, name="DimOfMemRefReshape")
def dim_of_reshape(op: Dim, rw: Rewriter) -> Outcome:
    """dim(reshape(x, shape), i) -> shape[i], read before anything can change it"""
    reshape, index = op.source.owner, op.index
    if not isinstance(reshape, Reshape):
        return Declined("the source is not a reshape")
    if index.block is reshape.block:
        is_ready = index.producer is None or index.producer.is_before(reshape)
    else:
        region = index.block.region
        encloses = region is not reshape.block.region and region.contains(reshape.block)
        is_ready = encloses or op.block is reshape.block
    if not is_ready:
        return Declined("the index is computed after the reshape")
    early = rw.at(after=reshape)
    return rw.replace(op, as_index_type(early.value(Load(reshape.shape, [index])), early))


@canonicalization(SubView, name="OpWithOffsetSizesAndStridesConstantArgumentFolder")
def static_subview(op: SubView, rw: Rewriter) -> Outcome:
    """x[%c0] [%c4] -> cast(x[0] [4])"""
    box = more_static_box(op)
    if isinstance(box, Declined):
        return box
    if box[2].count(0) > op.strides.count(0):
        return Declined("a stride is zero")
    return _view_instead(op, op.source, box, rw)


@canonicalization(SubView, name="SubViewOpMemRefCastFolder")
def subview_of_cast(op: SubView, rw: Rewriter) -> Outcome:
    """cast(x)[box] -> cast(x[box]), if the cast forgets"""
    if (source := uncast(op.source)) is op.source:
        return Declined("the source is not a cast that forgets")
    if has_constant_operand(op):
        return Declined("constant operands are to be made static first")
    if out_of_bounds(ranked_type(source).shape, op.box):
        return Declined("the slice would be out of bounds")
    return _view_instead(op, source, op.box, rw)


def _view_instead(op: SubView, source: Value, box: Box, rw: Rewriter) -> Outcome:
    type = SubView.infer_type(source.type, box, op.dropped_dims)
    if not Cast.converts(type, op.result.type):
        return Declined("the result's strides are not those of its dimensions")
    return replace_with_cast(op, SubView(source, *box, type), rw)


@canonicalization(SubView, name="TrivialSubViewOpFolder")
def subview_of_everything(op: SubView, rw: Rewriter) -> Outcome:
    """x[0] [4] [1] -> cast(x), if x has size 4"""
    if op.is_rank_reducing or not op.covers_whole:
        return Declined("it is not the whole buffer")
    return replace_as_typed(op, op.source, rw)


@canonicalization(ExtractStridedMetadata)
def static_metadata(op: ExtractStridedMetadata, rw: Rewriter) -> Outcome:
    """Gives constants to the users of the offset, sizes and strides that the type has."""
    used = op.used_static_results()
    # The users are left for the next sweep, which is when mlir-opt gets to them.
    quiet = Builder(before=op)
    for result, n in used:
        result.replace_uses(quiet.index(n))
    return rw.modified(op) if used else Declined("nothing static is used")


@canonicalization(ReinterpretCast, name="ReinterpretCastOpExtractStridedMetadataFolder")
def reinterpret_base_buffer(op: ReinterpretCast, rw: Rewriter) -> Outcome:
    """reinterpret(base(x), layout) -> reinterpret(x, layout), or x if that is its layout"""
    metadata = op.source.owner
    if not isinstance(metadata, ExtractStridedMetadata):
        return Declined("the source is not a base buffer")
    source = metadata.source
    if _known_layout(op) != _resolved(metadata.results[1:], source.type):
        return rw.update(op, source=source)
    return replace_as_typed(op, source, rw)


@canonicalization(ReinterpretCast, name="ReinterpretCastOpConstantFolder")
def static_reinterpretation(op: ReinterpretCast, rw: Rewriter) -> Outcome:
    """reinterpret(x, %c0, %c4, %c1) -> cast(reinterpret(x, 0, 4, 1))"""
    rank = op.result.type.rank
    (offset, *sizes), strides = made_static([*op.offsets, *op.sizes]), _known_layout(op)[1 + rank :]
    if len(dynamic_only([offset, *sizes, *strides])) == len(op.operands) - 1:
        return Declined("no offset, size or stride is a constant")
    return replace_with_cast(op, ReinterpretCast(op.source, offset, sizes, strides), rw)


def _resolved(layout: Sequence[Index], type: Type) -> list[Index]:
    return [as_index(given) if n == DYNAMIC else n for given, n in zip(layout, descriptor(type))]


def _known_layout(op: ReinterpretCast) -> list[Index]:
    return _resolved([*op.offsets, *op.sizes, *op.strides], op.result.type)


@canonicalization(View, name="ViewOpShapeFolder")
def static_view(op: View, rw: Rewriter) -> Outcome:
    """view(x)[%c4] : ? -> cast(view(x) : 4)"""
    sizes = made_static(op.sizes)
    if sizes == op.sizes:
        return Declined("no size is a constant")
    type = op.result.type.with_shape(static_shape(sizes))
    return replace_with_cast(op, View(op.source, op.byte_shift, dynamic_only(sizes), type), rw)
