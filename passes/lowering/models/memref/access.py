"""Reading, writing and copying buffers, and asking about them."""

from __future__ import annotations

from pyopt.dialects import llvm, memref
from pyopt.ir import Block, Op, Value, constant_int
from pyopt.ir.attributes import TRUE
from pyopt.ir.types import DYNAMIC, I1, FloatType, IntegerType, MemRefType, UnrankedMemRefType
from pyopt.rewrite import Declined, Outcome

from ...descriptors import ALIGNED, OFFSET, RANK, SIZES, STRIDES, Descriptor
from ...emitter import NO_BRANCHES, Emitter, can_branch, lowering
from ...type_converter import Buffer, has_plain_layout, strides_and_offset

_ATOMIC_OPERATIONS = {
    "addf": "fadd",
    "addi": "add",
    "assign": "xchg",
    "ori": "_or",
    "xori": "_xor",
    "andi": "_and",
    "maximumf": "fmaximum",
    "maxnumf": "fmax",
    "maxs": "max",
    "maxu": "umax",
    "minimumf": "fminimum",
    "minnumf": "fmin",
    "mins": "min",
    "minu": "umin",
}


@lowering(memref.Load)
def lower_load(op: memref.Load, e: Emitter) -> Outcome:
    converted, *indices = e.rw.operands
    buffer = Descriptor(e, op.memref.type, converted)
    load = llvm.Load(buffer.address(indices, in_bounds=True), buffer.element)
    return e.replace(op, _with_hints(load, op))


@lowering(memref.Store)
def lower_store(op: memref.Store, e: Emitter) -> Outcome:
    value, converted, *indices = e.rw.operands
    address = Descriptor(e, op.memref.type, converted).address(indices, in_bounds=True)
    return e.replace(op, _with_hints(llvm.Store(value, address), op))


def _with_hints(new: llvm.Load | llvm.Store, old: memref.Load | memref.Store) -> Op:
    if old.properties:
        new.update(nontemporal=old.nontemporal, alignment=old.alignment)
    return new


@lowering(memref.Prefetch)
def lower_prefetch(op: memref.Prefetch, e: Emitter) -> Outcome:
    address = Descriptor.of(e, op.memref).address(e.all(op.indices))
    hints = {"rw": int(op.is_write), "hint": op.locality_hint, "cache": int(op.is_data_cache)}
    return e.replace(op, llvm.INTRINSICS["prefetch"].create((address,), **hints))


@lowering(memref.AtomicRMW)
def lower_atomic_rmw(op: memref.AtomicRMW, e: Emitter) -> Outcome:
    operation = _ATOMIC_OPERATIONS.get(op.kind)
    if operation is None or llvm.AtomicRMW.why_not_on(operation, e[op.value].type):
        return Declined("LLVM has no such atomic operation")
    address = Descriptor.of(e, op.memref).address(e.all(op.indices))
    return e.replace(op, llvm.AtomicRMW(operation, address, e[op.value], "acq_rel"))


@lowering(memref.GenericAtomicRMW)
def lower_generic_atomic_rmw(op: memref.GenericAtomicRMW, e: Emitter) -> Outcome:
    """Repeats the body until the element is still what the body was given."""
    rw, body = e.rw, op.atomic_body.entry
    if not can_branch(op):
        return NO_BRANCHES
    if not all(rw.can_convert(inner.__class__) for inner in body.statements):
        return Declined("the body has ops that this pass does not lower")
    buffer = Descriptor.of(e, op.memref)
    type = buffer.element
    bits = IntegerType(type.width) if isinstance(type, FloatType) else type  # What is compared.
    if not llvm.CmpXchg.takes(bits):
        return Declined("LLVM cannot exchange an element of this width")

    def reinterpreted(value: Value, as_bits: bool = True) -> Value:
        return value if bits is type else e(llvm.Bitcast(value, bits if as_bits else type))

    loop, after = Block([type], op.location), Block()
    rw.continue_through(op, loop, after)
    address = buffer.address(e.all(op.indices))
    rw.insert(llvm.Br(loop, [e.load(address, type)]))
    rw.block, rw.before = loop, None
    mapping = {body.arguments[0]: loop.arguments[0]}
    for inner in body.statements:
        rw.clone(inner, mapping)
    (yielded,) = body.terminator.operands
    expected = reinterpreted(loop.arguments[0])
    new = reinterpreted(e[mapping.get(yielded, yielded)])
    outcome = e(llvm.CmpXchg(address, expected, new, "acq_rel", "monotonic"))
    found = reinterpreted(e.extract(outcome, 0), as_bits=False)
    rw.insert(llvm.CondBr(e.extract(outcome, 1), after, loop, false_operands=[found]))
    return e.replace(op, found)


@lowering(memref.Copy)
def lower_copy(op: memref.Copy, e: Emitter) -> Outcome:
    """`memcpy` between contiguous buffers, and otherwise the runtime's `memrefCopy`."""
    source, target = Descriptor.of(e, op.source), Descriptor.of(e, op.target)
    if _is_contiguous(source.type) and _is_contiguous(target.type):
        assert isinstance(source.type, MemRefType)
        count = e.term(e.index(1))
        for dim in range(source.type.rank):
            count *= source[SIZES, dim]
        size = (count * e.size_of(source.element)).value
        starts = [e.offset(each[ALIGNED], each.element, each[OFFSET]) for each in (source, target)]
        e.copy_bytes(starts[1], starts[0], size)
        return e.rw.erase(op)
    stack = e(llvm.intrinsic("stacksave", result=llvm.PTR))
    unranked = [_without_rank(e, source), _without_rank(e, target)]
    one = e.index(1)
    addresses = [e.spill(each, one) for each in unranked]
    function = e.declare(op, "memrefCopy", llvm.VOID, e.types.index, llvm.PTR, llvm.PTR)
    e.rw.insert(llvm.Call(function, [e.size_of(source.element), *addresses]))
    return e.replace(op, llvm.intrinsic("stackrestore", stack))


def _is_contiguous(type: Buffer) -> bool:
    if not isinstance(type, MemRefType):
        return False
    if has_plain_layout(type):
        return True
    if not type.is_static or not type.num_elements:
        return False
    dims, covered = list(zip(type.shape, strides_and_offset(type)[0])), 1
    while dims and dims[-1][1] == covered:
        covered *= dims.pop()[0]
    return covered == type.num_elements


def _without_rank(e: Emitter, buffer: Descriptor) -> Value:
    if isinstance(buffer.type, UnrankedMemRefType):
        return buffer.value
    rank = e.number(buffer.type.rank, e.types.index)
    type = UnrankedMemRefType(buffer.type.element, buffer.type.memory_space)
    return Descriptor.packing(e, type, [rank, e.spill_descriptor(buffer.value)]).value


@lowering(memref.Dim)
def lower_dim(op: memref.Dim, e: Emitter) -> Outcome:
    buffer, index = Descriptor.of(e, op.source), e.rw.operands[1]
    type = buffer.type
    if isinstance(type, UnrankedMemRefType):
        offset = buffer.in_memory().numbers(2)
        address = e.offset(offset, e.types.index, e(llvm.Add(e.index(1), index)))
        return e.replace(op, e.load(address, e.types.index))
    dim = constant_int(op.operands[1])
    if dim is not None and 0 <= dim < type.rank:
        size = type.shape[dim]
        return e.replace(op, buffer[SIZES, dim] if size == DYNAMIC else e.index(size))
    one = e.index(1)
    sizes = buffer[SIZES,]
    return e.replace(op, e.load(e.offset(e.spill(sizes, one), sizes.type, 0, index), e.types.index))


@lowering(memref.Rank)
def lower_rank(op: memref.Rank, e: Emitter) -> Outcome:
    type = op.memref.type
    rank = type.rank if isinstance(type, MemRefType) else Descriptor.of(e, op.memref)[RANK]
    return e.replace(op, e.index(rank))


@lowering(memref.ExtractAlignedPointerAsIndex)
def lower_aligned_pointer(op: memref.ExtractAlignedPointerAsIndex, e: Emitter) -> Outcome:
    pointer = Descriptor.of(e, op.source).pointer(ALIGNED)
    return e.replace(op, llvm.PtrToInt(pointer, e.types.index))


@lowering(memref.ExtractStridedMetadata)
def lower_metadata(op: memref.ExtractStridedMetadata, e: Emitter) -> Outcome:
    buffer, dims = Descriptor.of(e, op.source), range(len(op.sizes))
    base = Descriptor.of_static(e, op.base_buffer.type, *buffer.pointers())
    fields = [OFFSET, *[(field, dim) for field in (SIZES, STRIDES) for dim in dims]]
    return e.replace(op, [base.value, *[buffer[field] for field in fields]])


@lowering(memref.AssumeAlignment)
def lower_assume_alignment(op: memref.AssumeAlignment, e: Emitter) -> Outcome:
    start = Descriptor.of(e, op.memref).start()
    holds = e(llvm.Constant(TRUE, I1))
    e.rw.insert(llvm.Assume(holds, [("align", [start, e.index(op.alignment)])]))
    return e.replace(op, e[op.memref])


@lowering(memref.DistinctObjects)
def lower_distinct_objects(op: memref.DistinctObjects, e: Emitter) -> Outcome:
    if len(op.buffers) > 1:
        starts = [Descriptor.of(e, buffer).start() for buffer in op.buffers]
        holds = e(llvm.Constant(TRUE, I1))
        for position, first in enumerate(starts):
            for second in starts[position + 1 :]:
                e.rw.insert(llvm.Assume(holds, [("separate_storage", [first, second])]))
    return e.replace(op, e.all(op.buffers))
