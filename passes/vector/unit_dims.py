"""Drops dimensions of one element: from vectors with shape casts, from buffers with subviews."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import memref, scf, vector
from pyopt.dialects.elementwise import Elementwise
from pyopt.dialects.memref.layouts import layout_of
from pyopt.dialects.memref.views import with_map_layout
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.vector import UNIT_DIM, Dim, Transfer, TransferRead, TransferWrite, dims_of
from pyopt.dialects.vector.types import without_unit_dims
from pyopt.ir import Builder, Op, Type, Value, constant_int
from pyopt.ir.types import I1, MemRefType, VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ..edits.carrying import carry_as
from .building import NOT_LANEWISE, is_lanewise, reshape, restated

_NONE_TO_DROP = Declined("no dimension of one element can go")
_NOT_PLAIN = Declined("it does not run along the last dimensions of a strided buffer")


def _squeezed(type: Type) -> list[Dim]:
    return without_unit_dims(type) or [UNIT_DIM]


def _can_squeeze(type: Type) -> bool:
    return isinstance(type, VectorType) and _squeezed(type) != dims_of(type)


def _unit_dims(shape: Sequence[object], unit: object = 1) -> list[int]:
    return [at for at, size in enumerate(shape) if size == unit]


@pattern(Elementwise, vector.FMA)
def squeeze_elementwise(op: Op, rw: Rewriter) -> Outcome:
    """f(v) -> shape_cast(f(shape_cast(v)))"""
    if not is_lanewise(op):
        return NOT_LANEWISE
    type = vector.vector_type(op.results[0])
    if type.rank < 2 or not all(map(_can_squeeze, op.operand_types)):
        return _NONE_TO_DROP
    dims = _squeezed(type)
    operands = [reshape(rw, value, dims) for value in op.operands]
    result = rw.value(restated(op, operands, vector.vector_of(dims, type.element)))
    return rw.replace(op, vector.ShapeCast(result, type))


@pattern(vector.Transpose)
def squeeze_transpose(op: vector.Transpose, rw: Rewriter) -> Outcome:
    """transpose(v) -> shape_cast(transpose(shape_cast(v)))"""
    type = op.source.type
    if not _can_squeeze(type):
        return _NONE_TO_DROP
    moved = [dim for dim in op.permutation if dims_of(type)[dim] != UNIT_DIM] or [0]
    source = reshape(rw, op.source, _squeezed(type))
    result = rw.value(vector.Transpose(source, [sorted(moved).index(dim) for dim in moved]))
    return rw.replace(op, vector.ShapeCast(result, op.result.type))


@pattern(scf.For)
def squeeze_carried(op: scf.For, rw: Rewriter) -> Outcome:
    """for iter_args(v) -> shape_cast(for iter_args(shape_cast(v)))"""
    for position, init in enumerate(op.init_args):
        if _can_squeeze(init.type):
            return carry_as(rw, op, position, reshape(rw, init, _squeezed(init.type)), _shape_cast)
    return _NONE_TO_DROP


def _shape_cast(b: Builder, value: Value, type: Type) -> Value:
    return b.value(vector.ShapeCast(value, type))


SHAPE_CAST_AWAY = (squeeze_elementwise, squeeze_carried, squeeze_transpose)


def _view_without(b: Builder, buffer: Value, dropped: Sequence[int], *, as_map: bool) -> Value:
    sizes = sizes_of(b, buffer)
    box = [0] * len(sizes), sizes, [1] * len(sizes)
    type = memref.SubView.infer_type(buffer.type, box, dropped)
    if as_map and layout_of(type) != ((1,), 0):
        type = with_map_layout(type)
    return b.value(memref.SubView(buffer, *box, type))


def _transfer_reshaped(
    op: Transfer,
    rw: Rewriter,
    type: VectorType,
    view: Value,
    indices: Sequence[Value],
    in_bounds: Sequence[bool],
    mask: Value | None = None,
) -> Outcome:
    """Replaces the op by a transfer of a vector of that type, to or from the view."""
    new: Transfer
    if isinstance(op, TransferRead):
        new = TransferRead(type, view, indices, op.padding, in_bounds=in_bounds, mask=mask)
    else:
        value = rw.fold(vector.ShapeCast(op.vector, type))
        new = TransferWrite(value, view, indices, in_bounds=in_bounds, mask=mask)
    outer = op.outer_mask and rw.fold(vector.ShapeCast(op.outer_mask, type.with_element(I1)))
    results = vector.insert_masked(rw, new, outer)
    return rw.replace(op.root, [rw.fold(vector.ShapeCast(r, op.vector.type)) for r in results])


def _plain_buffer(op: Transfer) -> MemRefType | None:
    """The base's type, if it is a strided buffer whose last dimensions the vector runs along."""
    base = op.base.type
    if not isinstance(base, MemRefType) or base.element is not op.vector.type.element:
        return None
    return base if op.is_minor_identity and base.strides_and_offset() else None


@pattern(TransferRead, TransferWrite)
def squeeze_buffer(op: Transfer, rw: Rewriter) -> Outcome:
    """A transfer at the origin -> one of a subview that has no dimensions of one element"""
    if (base := _plain_buffer(op)) is None:
        return _NOT_PLAIN
    if not op.is_in_bounds or any(constant_int(index) != 0 for index in op.indices):
        return Declined("it is not in bounds at the origin")
    dropped, dims = _unit_dims(base.shape), dims_of(op.vector.type)
    type = vector.vector_of(without_unit_dims(op.vector.type), base.element)
    if not dropped or type.rank != base.rank - len(dropped):
        return Declined("the buffer and the vector do not lose their unit dimensions alike")
    if op.is_masked and not type.rank:
        return Declined("a single element cannot have a mask")
    rw, mask = rw.at(before=op.root), None
    if op.mask is not None:
        box, units = op.mask.owner, _unit_dims(dims, UNIT_DIM)
        if not isinstance(box, vector.CreateMask) or not units:
            return Declined("the mask is not a box that loses dimensions too")
        if any(constant_int(box.sizes[at]) != 1 for at in units):
            return Declined("the mask may be off along a dimension of one element")
        mask = rw.value(vector.CreateMask(without(box.sizes, units), type.with_element(I1)))
    view = _view_without(rw, op.base, dropped, as_map=True)
    origin = [rw.index(0)] * type.rank
    return _transfer_reshaped(op, rw, type, view, origin, [True] * type.rank, mask)


@pattern(TransferRead, TransferWrite)
def drop_inner_dims(op: Transfer, rw: Rewriter) -> Outcome:
    """A transfer of ...x1 -> one of a subview without those last dimensions"""
    if (base := _plain_buffer(op)) is None:
        return _NOT_PLAIN
    if op.is_masked:
        return Declined("it has a mask")
    dims, strides, count = dims_of(op.vector.type), layout_of(base)[0], 0
    for dim, size, stride in zip(reversed(dims), reversed(base.shape), reversed(strides)):
        if (dim, size, stride) != (UNIT_DIM, 1, 1):
            break
        count += 1
    if len(dims) < 2 or not count:
        return _NONE_TO_DROP
    if not all(op.in_bounds[-count:]):
        return Declined("one of the last dimensions may be out of bounds")
    view = _view_without(rw, op.base, range(base.rank - count, base.rank), as_map=False)
    type = vector.vector_of(dims[:-count], base.element)
    return _transfer_reshaped(op, rw, type, view, op.indices[:-count], op.in_bounds[:-count])
