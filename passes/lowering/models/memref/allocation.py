"""Memory from the heap, from the stack and from globals."""

from __future__ import annotations

from math import prod

from pyopt.dialects import llvm, memref
from pyopt.ir import Block, Type, Value
from pyopt.ir.attributes import UNIT, wrap_integer
from pyopt.ir.elements import DenseElementsAttr, ElementsAttr
from pyopt.ir.symbols import visibility_of
from pyopt.ir.types import DYNAMIC, I64, INDEX, FloatType, IndexType, IntegerType, MemRefType
from pyopt.rewrite import Declined, Outcome

from ...descriptors import ALLOCATED, Descriptor, positions_in
from ...emitter import NO_BRANCHES, NO_COUNTERPART, Emitter, can_branch, lowering
from ...heap import allocate, free
from ...type_converter import has_plain_layout, pointer_type

_HAS_LAYOUT = Declined("the memref has a layout, or a type that LLVM lacks")
_LEAST_ALIGNMENT = 16  # That `aligned_alloc` is asked for.
_NEVER_FREED = 0xDEADBEEF  # A global's allocated pointer, so that freeing it fails at once.


class _Contiguous:
    """The sizes, strides and number of elements of a new buffer."""

    def __init__(self, e: Emitter, type: MemRefType, dynamic_sizes: list[Value]) -> None:
        given = iter(dynamic_sizes)
        self.e, self.type = e, type
        self.sizes = [next(given) if size == DYNAMIC else e.index(size) for size in type.shape]
        self.strides: list[Value] = []
        count, known = e.index(1), 1
        for size, static in zip(reversed(self.sizes), reversed(type.shape)):
            self.strides.insert(0, count)
            is_first = known == 1
            known = DYNAMIC if DYNAMIC in (known, static) else wrap_integer(known * static, INDEX)
            if is_first:
                count = size
            else:
                count = e(llvm.Mul(count, size)) if known == DYNAMIC else e.index(known)
        self.count = count

    def descriptor(self, allocated: Value, aligned: Value) -> Value:
        parts: list[int | Value] = [allocated, aligned, 0, *self.sizes, *self.strides]
        descriptor = Descriptor(self.e, self.type)
        for position, part in zip(positions_in(self.type), parts):
            descriptor[position] = part
        return descriptor.value


def _is_allocatable(e: Emitter, type: MemRefType) -> bool:
    return e.types[type] is not None and has_plain_layout(type)


def _rounded_up(e: Emitter, number: Value, multiple: Value) -> Value:
    one = e.index(1)
    bumped = e.term(number) + (e.term(multiple) - one)
    return (bumped - bumped.unsigned % multiple).value


@lowering(memref.Alloc)
def lower_alloc(op: memref.Alloc, e: Emitter) -> Outcome:
    type = op.result.type
    if not _is_allocatable(e, type):
        return _HAS_LAYOUT
    element, pointer = e.types.of(type.element), pointer_type(type)
    buffer = _Contiguous(e, type, e.all(op.dynamic_sizes))
    size, boundary = e.size_of(element, buffer.count), None
    if e.options.aligned_alloc:
        element_size = llvm.size_in_bytes(element)
        alignment = op.alignment or max(_LEAST_ALIGNMENT, 1 << (element_size - 1).bit_length())
        multiple = e.index(alignment)
        if element_size * prod([n for n in type.shape if n != DYNAMIC]) % alignment:
            size = _rounded_up(e, size, multiple)
        allocated = allocate(e, op, size, multiple)
    else:
        if op.alignment:
            boundary = e.index(op.alignment)
        elif not _is_plain_number(type.element):  # `malloc` aligns only those.
            boundary = e.size_of(element)
        allocated = allocate(e, op, e(llvm.Add(size, boundary)) if boundary else size)
    if pointer is not llvm.PTR:
        allocated = e(llvm.AddrSpaceCast(allocated, pointer))
    aligned = allocated
    if boundary:
        address = e(llvm.PtrToInt(allocated, e.types.index))
        aligned = e(llvm.IntToPtr(_rounded_up(e, address, boundary), pointer))
    return e.replace(op, buffer.descriptor(allocated, aligned))


def _is_plain_number(type: Type) -> bool:
    is_signless = isinstance(type, IntegerType) and not type.signedness
    return is_signless or isinstance(type, IndexType | FloatType)


@lowering(memref.Alloca)
def lower_alloca(op: memref.Alloca, e: Emitter) -> Outcome:
    type = op.result.type
    if not _is_allocatable(e, type):
        return _HAS_LAYOUT
    buffer = _Contiguous(e, type, e.all(op.dynamic_sizes))
    element = e.types.of(type.element)
    start = e(llvm.Alloca(buffer.count, element, op.alignment, pointer_type(type)))
    return e.replace(op, buffer.descriptor(start, start))


@lowering(memref.Dealloc)
def lower_dealloc(op: memref.Dealloc, e: Emitter) -> Outcome:
    free(e, op, Descriptor.of(e, op.memref).pointer(ALLOCATED))
    return e.rw.erase(op)


@lowering(memref.AllocaScope)
def lower_alloca_scope(op: memref.AllocaScope, e: Emitter) -> Outcome:
    """The body is put between a saving and a restoring of the stack."""
    types = e.types.all(op.result_types)
    if types is None:
        return NO_COUNTERPART
    if not can_branch(op):
        return NO_BRANCHES
    rw, after = e.rw, Block(types, op.location)
    blocks = [*op.body_region.take().blocks, after, *([Block()] if types else [])]
    rw.continue_through(op, *blocks)
    if types:
        rw.at(end=after).insert(llvm.Br(blocks[-1]))
    body, stack = blocks[0], e(llvm.intrinsic("stacksave", result=llvm.PTR))
    rw.insert(llvm.Br(body))
    leaving = rw.at(before=body.terminator)
    rw.erase(body.terminator)
    leaving.insert(llvm.intrinsic("stackrestore", stack))
    leaving.insert(llvm.Br(after, e.all(body.terminator.operands)))
    return e.replace(op, after.arguments)


def _storage_type(e: Emitter, type: MemRefType) -> Type:
    storage = e.types.of(type.element)
    for size in reversed(type.shape):
        storage = llvm.ArrayType(size, storage)
    return storage


@lowering(memref.Global)
def lower_global(op: memref.Global, e: Emitter) -> Outcome:
    if not _is_allocatable(e, op.type):
        return _HAS_LAYOUT
    value = op.initial_value if isinstance(op.initial_value, ElementsAttr) else None
    new = llvm.Global(
        op.sym_name,
        _storage_type(e, op.type),
        value.splat if isinstance(value, DenseElementsAttr) and not op.type.rank else value,
        linkage="external" if visibility_of(op) == "public" else "private",
        is_constant=op.is_constant,
    )
    new.update(alignment=op.alignment, addr_space=pointer_type(op.type).address_space)
    if op.initial_value is UNIT:
        initializer = e.rw.at(end=new.initializer.append(Block()))
        initializer.insert(llvm.Return(initializer.value(llvm.Undef(new.global_type))))
    return e.replace(op, new)


@lowering(memref.GetGlobal)
def lower_get_global(op: memref.GetGlobal, e: Emitter) -> Outcome:
    type = op.result.type
    if not _is_allocatable(e, type):
        return _HAS_LAYOUT
    buffer, pointer = _Contiguous(e, type, []), pointer_type(type)
    e.size_of(e.types.of(type.element), buffer.count)  # Unused, but in mlir-opt's output.
    address = e(llvm.AddressOf(op.symbol, pointer))
    start = e.offset(address, _storage_type(e, type), *[0] * (type.rank + 1))
    never_freed = e.index(_NEVER_FREED, I64)
    return e.replace(op, buffer.descriptor(e(llvm.IntToPtr(never_freed, pointer)), start))
