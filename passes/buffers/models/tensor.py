"""The tensor dialect: views become views, and ops that make a tensor fill a new buffer.

The linalg and affine dialects are slow to load, so only the few models that need them import them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from pyopt.dialects import bufferization, memref, tensor
from pyopt.dialects.memref.layouts import layout_of
from pyopt.dialects.shaped.base import has_layout
from pyopt.dialects.shaped.casts import cast_to
from pyopt.dialects.shaped.dims import size_of, sizes_of
from pyopt.dialects.shaped.reshapes import Groups
from pyopt.dialects.shaped.slices import Slice, unit_dims_between
from pyopt.dialects.tensor.slices import Insertion, place_for_operands
from pyopt.ir import Block, Builder, Index, Op, Region, Type, Value, affine
from pyopt.ir.folding import as_index, static_shape
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.types import BUFFERS, DYNAMIC, MemRefType, RankedType, TensorType, element_type
from pyopt.rewrite import Rewriter

from ..bufferizable import (
    Alias,
    Bufferizable,
    CopyingModel,
    DestinationModel,
    ViewModel,
    explain_copy,
)
from ..one_shot.buffers import Buffers
from ..one_shot.copies import copy_of, empty_like
from ..one_shot.types import BufferType, BufferTypes, any_layout, contiguous

# Sizes and elements.


@Bufferizable.model(tensor.Dim, tensor.Rank)
class QueryModel(Bufferizable):
    def reads(self, position: int) -> bool:
        return False

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        kind = memref.Dim if isinstance(self.op, tensor.Dim) else memref.Rank
        rw.replace(self.op, kind(*map(buffers.of, self.op.operands)))


@Bufferizable.model(tensor.Extract)
class ExtractModel(Bufferizable):
    op: tensor.Extract

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        rw.replace(self.op, memref.Load(buffers.of(self.op.tensor), self.op.indices))


@Bufferizable.model(tensor.Insert)
class InsertModel(DestinationModel):
    op: tensor.Insert

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        buffer = buffers.of(self.op.dest)
        rw.insert(memref.Store(self.op.scalar, buffer, self.op.indices))
        buffers.replace(self.op, buffer)


# Views.


@Bufferizable.model(tensor.Cast)
class CastModel(ViewModel):
    op: tensor.Cast

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        source = types.of(self.op.source)
        if isinstance(source, MemRefType) and isinstance(value.type, TensorType):
            return source.with_shape(value.type.shape)
        return any_layout(value.type, source.memory_space)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        buffers.replace(op, cast_to(rw, buffers.of(op.source), buffers.types.of(op.result)))


def _strided(type: Type, user: Op) -> MemRefType:
    if not isinstance(type, MemRefType) or type.strides_and_offset() is None:
        raise user.error(f"needs a strided buffer, but would get '{type}'")
    return type


def _slice_type(whole: Type, op: Slice) -> MemRefType:
    assert isinstance(op.part.type, RankedType)
    dropped = unit_dims_between(op.static_sizes, op.part.type.shape)
    return memref.SubView.infer_type(_strided(whole, op), op.box, dropped or ())


def _subview(rw: Rewriter, whole: Value, op: Slice) -> Value:
    return rw.value(memref.SubView(whole, *op.box, _slice_type(whole.type, op)))


@Bufferizable.model(tensor.ExtractSlice)
class ExtractSliceModel(ViewModel):
    op: tensor.ExtractSlice
    relation = "overlaps"

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return _slice_type(types.of(self.op.source), self.op)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        whole = buffers.of(self.op.source)
        buffers.replace(self.op, _subview(rw, whole, self.op))


@Bufferizable.model(tensor.InsertSlice, tensor.ParallelInsertSlice)
class InsertionModel(CopyingModel):
    op: Insertion

    def partners(self) -> Sequence[Op]:
        """A loop that stays on tensors gets its results only from the insertions."""
        shared = self.op.dest
        loop = shared.block.parent_op
        if self.op.results or not isinstance(loop, LoopLike):
            return ()
        index = loop.iter_args.index(shared)
        init = loop.loop_inits[index]
        # Where nothing can see the write, it becomes a copy, as in mlir-opt.
        is_private = not init.producer and len(init.uses) == len(shared.uses) == 1
        return () if is_private and not loop.results[index].is_used else [loop]

    def reads(self, position: int) -> bool:
        """What the slice does not cover is kept."""
        op = self.op
        if position == 0:
            return True
        shape = op.dest.type.shape
        is_whole = DYNAMIC not in shape and static_shape(map(as_index, op.sizes)) == shape
        return not (is_whole and op.has_zero_offsets and op.has_unit_strides)

    def writes(self, position: int) -> bool:
        return position == 1

    def must_be_in_place(self, position: int) -> bool:
        """A thread's insertion into a copy would be lost."""
        return position == 1 and not self.op.results and self.flow.is_writable(self.op.dest)

    def is_elementwise(self, read: int, write: int) -> bool:
        """A part that is an update of the whole can only go back where it is."""
        return not self.op.results

    def aliases(self, position: int) -> Sequence[Alias]:
        return [Alias(result) for result in self.op.results if position == 1]

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, rw = self.op, rw.at(before=place_for_operands(self.op))
        whole, part = buffers.of(op.dest), buffers.of(op.source)
        self.copy(rw, buffers, part, _subview(rw, whole, op))
        if isinstance(op, tensor.ParallelInsertSlice):  # The copy comes after the loop's body.
            for user in part.users:
                if isinstance(user, memref.Dealloc) and user.parent is rw.block:
                    rw.move(user)
        buffers.replace(op, *[whole for _ in op.results])


@Bufferizable.model(tensor.ExpandShape)
class ExpandShapeModel(ViewModel):
    op: tensor.ExpandShape

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        op = self.op
        source = _strided(types.of(op.src), op)
        return memref.ExpandShape.infer_type(source, op.reassociation, op.result.type.shape)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, type = self.op, buffers.types.of(self.op.result)
        view = memref.ExpandShape(buffers.of(op.src), op.reassociation, op.output_shape, type)
        buffers.replace(op, rw.value(view))


def _has_no_gaps(type: MemRefType, groups: Groups) -> bool:
    """Whether each group of dimensions is sure to be evenly spaced, like a single one."""
    if not has_layout(type):
        return True
    if type.strides_and_offset() is None:
        return False
    collapsed = memref.CollapseShape.infer_type(type, groups)
    if collapsed is None:
        return False
    strides, shape = layout_of(type)[0], type.shape
    return not any(
        DYNAMIC in (stride, strides[dim], *shape[dim + 1 : group[-1] + 1])
        for group, stride in zip(groups, layout_of(collapsed)[0])
        for dim in group[:-1]
        if shape[dim] != 1
    )


def _packed(rw: Rewriter, op: Op, buffer: Value) -> Value:
    """A contiguous copy of the op's first operand, whose buffer this is."""
    assert isinstance(buffer.type, BUFFERS)
    explain_copy(op, f"operand 0 is copied, since a {buffer.type} may have gaps")
    type = contiguous(buffer.type, buffer.type.memory_space)
    return rw.value(bufferization.ToBuffer(copy_of(rw, op.operands[0]), type))


@Bufferizable.model(tensor.CollapseShape)
class CollapseShapeModel(ViewModel):
    op: tensor.CollapseShape

    def reads(self, position: int) -> bool:
        """It may have to copy, depending on a layout that is not known yet."""
        return True

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        source, groups = types.ranked(self.op.src), self.op.reassociation
        view = _has_no_gaps(source, groups) and memref.CollapseShape.infer_type(source, groups)
        return view or contiguous(value.type, source.memory_space)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, source = self.op, buffers.of(self.op.src)
        if not _has_no_gaps(buffers.types.ranked(source), op.reassociation):
            source = _packed(rw, op, source)
        buffers.replace(op, rw.value(memref.CollapseShape(source, op.reassociation)))


@Bufferizable.model(tensor.Reshape)
class ReshapeModel(ViewModel):
    op: tensor.Reshape

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return contiguous(value.type, types.of(self.op.source).memory_space)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, type = self.op, buffers.types.of(self.op.result)
        source, shape = buffers.of(op.source), buffers.of(op.shape)
        if has_layout(source.type):
            source = _packed(rw, op, source)
        buffers.replace(op, rw.value(memref.Reshape(source, shape, type)))


# New tensors.


class _MakingModel(Bufferizable):
    def repeats(self, region: Region) -> bool:
        return True

    def allocate(self, rw: Rewriter, buffers: Buffers) -> Value:
        """A tensor for the op to fill."""
        explain_copy(self.op, "it gets a new buffer, since no operand has one for its result")
        return empty_like(rw, self.op.results[0], buffers.types)

    def allocate_buffer(self, rw: Rewriter, buffers: Buffers) -> Value:
        new = self.allocate(rw, buffers)
        return rw.value(bufferization.ToBuffer(new, buffers.types.of(new)))


@Bufferizable.model(tensor.Empty)
class EmptyModel(_MakingModel):
    def is_undefined(self, result: Value) -> bool:
        return True

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        rw.replace(self.op, [self.allocate(rw, buffers) if self.op.is_used else None])


@Bufferizable.model(tensor.FromElements)
class FromElementsModel(_MakingModel):
    op: tensor.FromElements

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, buffer = self.op, self.allocate_buffer(rw, buffers)
        for element, indices in indexed_elements(rw, op):
            rw.insert(memref.Store(element, buffer, indices))
        buffers.replace(op, buffer)


def indexed_elements(
    b: Builder, op: tensor.FromElements
) -> Iterator[tuple[Value, Sequence[Value]]]:
    shape = op.result.type.shape
    counters = b.indices(range(max(shape, default=0))) if op.elements else []
    return zip(op.elements, product(*[counters[:size] for size in shape]))


def _mapped(rw: Rewriter, new: Value, element: Region | Value) -> Value:
    """Fills a tensor with one value, or with what a region makes of each element's indices."""
    from pyopt.dialects import linalg

    body = Block([element_type(new.type)])
    filled = rw.value(linalg.Map([], new, Region(body)))
    inside = rw.at(end=body)
    if isinstance(element, Value):
        inside.insert(linalg.Yield([element]))
    else:
        end = element.entry.terminator
        indices = [inside.value(linalg.Index(dim)) for dim in range(len(element.entry.arguments))]
        inside.inline_block(element.entry, indices)
        inside.at(before=end).replace(end, linalg.Yield(end.operands))
    return filled


@Bufferizable.model(tensor.Generate, tensor.Splat)
class GenerateModel(_MakingModel):
    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        element = op.regions[0] if op.regions else op.operands[0]
        rw.replace(op, _mapped(rw, self.allocate(rw, buffers), element))


def starts_beyond(offsets: Iterable[Index], whole: RankedType) -> bool:
    """A part without elements may, but no slice can state its place."""
    return any(
        isinstance(offset, int) and size != DYNAMIC and offset >= size
        for offset, size in zip(map(as_index, offsets), whole.shape)
    )


@Bufferizable.model(tensor.Pad)
class PadModel(_MakingModel):
    op: tensor.Pad

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        return contiguous(value.type, types.of(self.op.source).memory_space)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        from pyopt.dialects.affine import Apply

        op = self.op
        low, high = list(map(as_index, op.low)), list(map(as_index, op.high))
        # Nothing uses these sums, but mlir-opt's output has them.
        for dim in op.result.type.dynamic_dims:
            size = rw.value(tensor.Dim(op.source, rw.index(dim)))
            total = affine.symbol(0) + affine.symbol(1) + affine.symbol(2)
            rw.insert(Apply(total, [size, *rw.indices([low[dim], high[dim]])]))
        filled = _mapped(rw, self.allocate(rw, buffers), op.region)
        if not starts_beyond(low, op.result.type):
            sizes = sizes_of(rw, op.source)
            filled = rw.value(tensor.InsertSlice(op.source, filled, low, sizes, [1] * len(sizes)))
        rw.replace(op, filled)


@Bufferizable.model(tensor.Concat)
class ConcatModel(_MakingModel):
    op: tensor.Concat

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        from pyopt.dialects.affine.compose import composed_apply

        op, whole = self.op, self.allocate_buffer(rw, buffers)
        explain_copy(op, "each operand is copied, since none is computed in the result")
        sizes = sizes_of(rw, whole)
        offsets: list[Index] = [0] * len(sizes)
        for input in op.inputs:
            part = buffers.of(input)
            sizes[op.dim] = size_of(rw, part, op.dim)
            if not starts_beyond(offsets, op.result.type):
                place = rw.value(memref.SubView(whole, offsets, sizes, [1] * len(sizes)))
                buffers.copy(rw, part, place)
            end = affine.symbol(0) + affine.symbol(1)
            offsets[op.dim] = composed_apply(rw, end, [offsets[op.dim], sizes[op.dim]])
        buffers.replace(op, whole)
