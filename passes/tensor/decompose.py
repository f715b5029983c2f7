"""Spelling pads and concatenations as insertions into a new tensor."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.shaped import cast_to, size_of, sizes_of
from pyopt.dialects.shaped.base import dynamic_only
from pyopt.ir import Index, Op, Value
from pyopt.ir.affine import symbol
from pyopt.ir.folding import as_index
from pyopt.pipeline import register_pass
from pyopt.rewrite import Outcome, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert


def padding_outside(op: tensor.Pad, rw: Rewriter) -> Value | None:
    """The value of the whole border, which is moved before the op if it is a constant inside."""
    value = op.padding_value
    if value is not None and value.producer and op.defines(value):
        rw.move(value.producer, before=op)
    return value


@pattern(tensor.Pad, name="DecomposePadOpPattern")
def decompose_pad(op: tensor.Pad, rw: Rewriter) -> Outcome:
    """pad(x) -> x into fill(empty), or into a `generate` if the border varies"""
    type = op.result.type
    sizes: list[Index] = list(type.shape)
    for dim in type.dynamic_dims:
        total = rw.index(size_of(rw, op.source, dim))
        for side in op.low, op.high:
            total = rw.fold(arith.AddI(total, rw.index(as_index(side[dim]))))
        sizes[dim] = total
    empty = rw.value(tensor.Empty(sizes, type.element, type.encoding))
    if (value := padding_outside(op, rw)) is not None:
        border = rw.value(linalg.Fill(value, empty))
    else:
        border = rw.value(tensor.Generate(type, dynamic_only(sizes), op.region.clone()))
    box = [*map(as_index, op.low)], sizes_of(rw, op.source), [1] * type.rank
    return rw.replace(op, tensor.InsertSlice(op.source, border, *box))


@pattern(tensor.Concat, name="DecomposeTensorConcatOp")
def decompose_concat(op: tensor.Concat, rw: Rewriter) -> Outcome:
    """concat(x, y) -> y into (x into empty)"""
    shapes = [sizes_of(rw, op.inputs[0])]
    starts: list[Index] = [0]
    total = list(shapes[0])
    for value in op.inputs[1:]:
        shapes.append(sizes_of(rw, value))
        starts.append(total[op.dim])
        total[op.dim] = composed_apply(rw, symbol(0) + symbol(1), [starts[-1], shapes[-1][op.dim]])
    whole = rw.value(tensor.Empty(total, op.result.type.element, op.result.type.encoding))
    for value, start, sizes in zip(op.inputs, starts, shapes):
        offsets = [start if dim == op.dim else 0 for dim in range(len(sizes))]
        whole = rw.value(tensor.InsertSlice(value, whole, offsets, sizes, [1] * len(sizes)))
    return rw.replace(op, cast_to(rw, whole, op.result.type))


@register_pass("convert-tensor-to-linalg")
def convert_tensor_to_linalg(root: Op) -> None:
    """Replace each `tensor.pad` by an insertion into a filled tensor."""
    convert(root, [decompose_pad], Target(["arith", "linalg", "tensor"], illegal=[tensor.Pad]))
