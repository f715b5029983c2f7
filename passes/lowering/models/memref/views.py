"""Ops that describe the same memory anew."""

from __future__ import annotations

from pyopt.dialects import llvm, memref
from pyopt.dialects.builtin import UnrealizedConversionCast
from pyopt.ir import Block, Value
from pyopt.ir.affine import DimExpr
from pyopt.ir.types import DYNAMIC, I8, INDEX, MemRefType, UnrankedMemRefType
from pyopt.rewrite import Declined, Outcome

from ...descriptors import ALIGNED, ALLOCATED, OFFSET, RANK, RANKED, SIZES, STRIDES, Descriptor
from ...emitter import NO_BRANCHES, NO_COUNTERPART, Emitter, can_branch, lowering
from ...type_converter import pointer_type, strides_and_offset


@lowering(memref.SubView, memref.ExpandShape, memref.CollapseShape)
def refuse_unexpanded_view(op: object, e: Emitter) -> Outcome:
    return Declined("-expand-strided-metadata must run first")


@lowering(memref.Cast)
def lower_cast(op: memref.Cast, e: Emitter) -> Outcome:
    source, type = Descriptor.of(e, op.source), op.result.type
    converted = e.types[type]
    if converted is None:
        return NO_COUNTERPART
    if converted is source.value.type:
        return e.replace(op, source.value)
    if isinstance(source.type, UnrankedMemRefType):
        return e.replace(op, e.load(source[RANKED], converted))
    address = e.spill_descriptor(source.value)
    return e.replace(op, Descriptor.packing(e, type, [e.index(source.type.rank), address]).value)


@lowering(memref.MemorySpaceCast)
def lower_memory_space_cast(op: memref.MemorySpaceCast, e: Emitter) -> Outcome:
    source, type = Descriptor.of(e, op.source), op.result.type
    if e.types[type] is None:
        return NO_COUNTERPART
    pointer = pointer_type(type)
    if isinstance(type, MemRefType):
        parts = source.unpack()
        parts[:2] = [e(llvm.AddrSpaceCast(part, pointer)) for part in parts[:2]]
        return e.replace(op, Descriptor.packing(e, type, parts).value)
    rank, old = source[RANK], source.in_memory()
    result = Descriptor(e, type)
    result[RANK] = rank
    new, size = result.reserve()
    pointers = old.load(ALLOCATED), old.load(ALIGNED)
    allocated, aligned = [e(llvm.AddrSpaceCast(each, pointer)) for each in pointers]
    new.store(ALLOCATED, allocated)
    new.store(ALIGNED, aligned)
    old_numbers, new_numbers = old.address_of(OFFSET), new.address_of(OFFSET)
    pointers_size = e.index(2 * llvm.size_in_bytes(pointer))
    e.copy_bytes(new_numbers, old_numbers, e(llvm.Sub(size, pointers_size)))
    return e.replace(op, result.value)


@lowering(memref.ReinterpretCast)
def lower_reinterpret_cast(op: memref.ReinterpretCast, e: Emitter) -> Outcome:
    def converted(index: int | Value) -> int | Value:
        return index if isinstance(index, int) else e[index]

    result = Descriptor(e, op.result.type)
    result[ALLOCATED], result[ALIGNED] = Descriptor.of(e, op.source).pointers()
    result[OFFSET] = converted(op.offsets[0])
    for dim, (size, stride) in enumerate(zip(op.sizes, op.strides)):
        result[SIZES, dim], result[STRIDES, dim] = converted(size), converted(stride)
    return e.replace(op, result.value)


@lowering(memref.Transpose)
def lower_transpose(op: memref.Transpose, e: Emitter) -> Outcome:
    source = Descriptor.of(e, op.source)
    if op.permutation.is_identity:
        return e.replace(op, source.value)
    result = Descriptor(e, op.result.type)
    for field in (ALLOCATED, ALIGNED, OFFSET):
        result[field] = source[field]
    for dim, origin in enumerate(op.permutation.results):
        assert isinstance(origin, DimExpr)
        for numbers in (SIZES, STRIDES):
            result[numbers, dim] = source[numbers, origin.position]
    return e.replace(op, result.value)


@lowering(memref.View)
def lower_view(op: memref.View, e: Emitter) -> Outcome:
    type = op.result.type
    if e.types[type] is None:
        return NO_COUNTERPART
    source, result = Descriptor.of(e, op.source), Descriptor(e, type)
    result[ALLOCATED] = source[ALLOCATED]
    result[ALIGNED] = e.offset(source[ALIGNED], I8, e[op.byte_shift])
    result[OFFSET] = 0
    given, inner = e.all(op.dynamic_sizes), None
    for dim, static in reversed(list(enumerate(strides_and_offset(type)[0]))):
        size = given.pop() if type.shape[dim] == DYNAMIC else e.index(type.shape[dim])
        result[SIZES, dim] = size
        stride = e(llvm.Mul(*inner)) if inner and static == DYNAMIC else e.index(static)
        result[STRIDES, dim] = stride
        inner = stride, size
    return e.replace(op, result.value)


@lowering(memref.Reshape)
def lower_reshape(op: memref.Reshape, e: Emitter) -> Outcome:
    type = op.result.type
    if e.types[type] is None:
        return NO_COUNTERPART
    if isinstance(type, UnrankedMemRefType) and not can_branch(op):
        return NO_BRANCHES
    source, shape = Descriptor.of(e, op.source), Descriptor.of(e, op.shape)
    if isinstance(type, UnrankedMemRefType):
        return e.replace(op, _reshape_to_any_rank(op, source, shape, e))
    result = Descriptor(e, type)
    result[ALLOCATED], result[ALIGNED] = source.pointers()
    strides, result[OFFSET] = strides_and_offset(type)
    stride = None
    for dim in reversed(range(type.rank)):
        if stride is None or strides[dim] != DYNAMIC:
            stride = e.index(strides[dim])
        if type.shape[dim] == DYNAMIC:
            address = shape.address([e.index(dim)], in_bounds=True)
            size = _as_index(e, e.load(address, shape.element))
            if shape.type.element is INDEX and e.rw.can_convert(UnrealizedConversionCast):
                for step in (INDEX, e.types.index):  # mlir-opt leaves two casts that cancel.
                    size = e(UnrealizedConversionCast.create([size], [step]))
        else:
            size = e.index(type.shape[dim])
        result[SIZES, dim], result[STRIDES, dim] = size, stride
        stride = e(llvm.Mul(stride, size))
    return e.replace(op, result.value)


def _as_index(e: Emitter, size: Value) -> Value:
    return e.resized(size, e.types.index, signed=True)


def _reshape_to_any_rank(
    op: memref.Reshape, source: Descriptor, shape: Descriptor, e: Emitter
) -> Value:
    """A loop copies the sizes and works out the strides, last first."""
    rw, index, rank = e.rw, e.types.index, shape[SIZES, 0]
    result = Descriptor(e, op.result.type)
    result[RANK] = rank
    fields, _ = result.reserve()
    header = (ALLOCATED, ALIGNED, OFFSET)
    read = source.__getitem__ if isinstance(source.type, MemRefType) else source.in_memory().load
    for field, value in zip(header, [read(field) for field in header]):
        fields.store(field, value)
    sizes = fields.numbers(3)
    strides, given, one = e.offset(sizes, index, rank), shape[ALIGNED], e.index(1)
    last = e(llvm.Sub(rank, one))

    test, body, after = Block([index] * 2, op.location), Block(), Block()
    rw.continue_through(op, test, body, after)
    rw.insert(llvm.Br(test, [last, one]))
    dim, stride = test.arguments
    rw.block, rw.before = test, None
    rw.insert(llvm.CondBr((e.term(dim) >= e.index(0)).value, body, after))
    rw.block = body
    size = _as_index(e, e.load(e.offset(given, shape.element, dim), shape.element))
    e.store(size, e.offset(sizes, index, dim))
    e.store(stride, e.offset(strides, index, dim))
    next_stride = e(llvm.Mul(stride, size))
    rw.insert(llvm.Br(test, [e(llvm.Sub(dim, one)), next_stride]))
    return result.value
