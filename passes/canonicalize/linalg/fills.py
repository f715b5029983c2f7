"""What is made of nothing but a fill's value is a fill too."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.linalg import Copy, Fill, Pack, Transpose
from pyopt.dialects.shaped import Regrouping, cast_to, sizes_of
from pyopt.ir import Index, Value, constant_of
from pyopt.ir.affine import symbols
from pyopt.ir.types import element_type
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_NO_FILL = Declined("the source is not a fill")


def _same_scalar(a: Value, b: Value) -> bool:
    return (constant_of(a) or a) is (constant_of(b) or b)


@canonicalization(tensor.Concat, name="FoldConcatsOfFill")
def concat_of_fills(op: tensor.Concat, rw: Rewriter) -> Outcome:
    """concat(fill(v, a), fill(v, b)) -> fill(v, concat(a, b))"""
    fills = [value.owner for value in op.inputs if isinstance(value.owner, Fill)]
    if len(fills) < len(op.inputs) or not all(_same_scalar(f.value, fills[0].value) for f in fills):
        return Declined("the inputs are not all fills with one value")
    init = rw.value(tensor.Concat(op.dim, [fill.init for fill in fills], op.result.type))
    return rw.replace(op, Fill(fills[0].value, init))


@canonicalization(Copy, name="FoldFillWithCopy")
def copy_of_fill(op: Copy, rw: Rewriter) -> Outcome:
    """copy(fill(v, a), b) -> fill(v, b)"""
    fill, init = op.operands[0].owner, op.operands[1]
    if not isinstance(fill, Fill):
        return _NO_FILL
    if fill.value.type is not element_type(init.type):
        return Declined("the copy converts the value")
    return rw.replace(op, Fill(fill.value, init))


@canonicalization(Copy, name="FoldFillWithCopy")
def copy_over_fill(op: Copy, rw: Rewriter) -> Outcome:
    """copy(x, fill(v, a)) -> copy(x, a)"""
    input, fill = op.operands[0], op.operands[1].owner
    if not isinstance(fill, Fill):
        return Declined("the init is not a fill")
    return rw.replace(op, Copy(input, fill.init, unsigned=op.cast == "cast_unsigned"))


@canonicalization(tensor.Extract, name="FoldFillWithTensorExtract")
def extract_of_fill(op: tensor.Extract, rw: Rewriter) -> Outcome:
    """fill(v, a)[i] -> v"""
    fill = op.operands[0].owner
    return rw.replace(op, fill.value) if isinstance(fill, Fill) else _NO_FILL


@canonicalization(Pack, name="FoldFillWithPack")
def pack_of_fill(op: Pack, rw: Rewriter) -> Outcome:
    """pack(fill(v, a), b, padding v) -> fill(v, b)"""
    fill = op.source.owner
    if not isinstance(fill, Fill) or fill.value.type is not op.dest.type.element:
        return _NO_FILL
    if op.padding_value and not _same_scalar(op.padding_value, fill.value):
        return Declined("it pads with another value")
    if not op.dest.has_one_use:
        return Declined("the destination has other uses")
    return rw.replace(op, Fill(fill.value, op.dest))


@canonicalization(tensor.Pad, name="FoldFillWithPad")
def pad_of_fill(op: tensor.Pad, rw: Rewriter) -> Outcome:
    """pad(fill(v, a), v) -> fill(v, empty)"""
    fill = op.source.owner
    if not isinstance(fill, Fill) or fill.value is not op.padding_value:
        return Declined("the source is not a fill with the padding value")
    empty = rw.value(tensor.Empty(op.build_sizes(rw, op.result), op.result.type.element))
    filled = rw.at(before=op, location=fill.location).value(Fill(fill.value, empty))
    return rw.replace(op, cast_to(rw, filled, op.result.type))


@canonicalization(tensor.CollapseShape, tensor.ExpandShape, name="FoldFillWithTensorReshape")
def reshape_of_fill(op: Regrouping, rw: Rewriter) -> Outcome:
    """reshape(fill(v, a)) -> fill(v, reshape(a))"""
    source = op.operands[0]
    fill = source.owner
    if not isinstance(fill, Fill):
        return _NO_FILL
    reshape = op.create([fill.init, *op.operands[1:]], op.result_types, op.properties)
    reshape.location = fill.location
    return rw.replace(op, Fill(fill.value, rw.value(reshape)))


@canonicalization(tensor.InsertSlice, name="FoldInsertPadIntoFill")
def insert_pad_into_fill(op: tensor.InsertSlice, rw: Rewriter) -> Outcome:
    """insert_slice(pad(x, v), fill(v, a)) -> insert_slice(x, fill(v, a))"""
    pad = op.part.owner
    if not isinstance(pad, tensor.Pad) or op.is_rank_reducing:
        return Declined("the source is not a pad of the full rank")
    fill = op.whole.owner
    while isinstance(fill, tensor.InsertSlice) and not fill.is_rank_reducing and _apart(fill, op):
        fill = fill.whole.owner
    if not isinstance(fill, Fill) or fill.value is not pad.padding_value:
        return Declined("the border does not land on a fill with the padding value")
    from pyopt.dialects.affine.compose import composed_apply

    low, offset, stride = symbols(3)
    starts = zip(pad.low, op.offsets, op.strides)
    offsets = [composed_apply(rw, low * stride + offset, start) for start in starts]
    sizes = sizes_of(rw, pad.source)
    return rw.replace(op, tensor.InsertSlice(pad.source, op.whole, offsets, sizes, op.strides))


def _apart(a: tensor.InsertSlice, b: tensor.InsertSlice) -> bool:
    """Whether the two are known to write to different ranges of some dimension."""
    spans = zip(map(_span, *a.box), map(_span, *b.box))
    return any(x and y and (max(x) < min(y) or max(y) < min(x)) for x, y in spans)


def _span(offset: Index, size: Index, stride: Index) -> tuple[int, int] | None:
    if isinstance(offset, int) and isinstance(size, int) and isinstance(stride, int):
        return offset, offset + (size - 1) * stride
    return None


@canonicalization(Transpose, name="FoldFillWithTranspose")
def transpose_of_fill(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(fill(v, a), b) -> fill(v, b)"""
    fill = op.input.owner
    return rw.replace(op, Fill(fill.value, op.init)) if isinstance(fill, Fill) else _NO_FILL
