"""Loads and stores of one row."""

from __future__ import annotations

from pyopt.dialects import llvm, vector
from pyopt.ir import Op, Type, Value
from pyopt.ir.attributes import DictionaryAttr, IntegerAttr
from pyopt.ir.types import I64, IntegerType, MemRefType
from pyopt.rewrite import Declined, Outcome

from ...descriptors import ALIGNED, ALLOCATED, OFFSET, SIZES, STRIDES, Descriptor
from ...emitter import NO_COUNTERPART, NOT_A_ROW, Emitter, lowering
from ...type_converter import strides_and_offset

_WORD = 8  # No scalar integer asks for a larger alignment.


@lowering(vector.Access)
def lower_access(op: vector.Access, e: Emitter) -> Outcome:
    if op.vector.type.rank > 1:
        return NOT_A_ROW
    if not isinstance(op.base.type, MemRefType):
        return Declined("the base is not a buffer")
    if isinstance(op.parent_op, vector.Mask):
        return Declined("-lower-vector-mask must run first")
    if isinstance(op, vector.Scattered) and not vector.has_unit_stride(op.base.type):
        return Declined("the elements along the last dimension are not neighbours")
    buffer = Descriptor.of(e, op.base)
    address = buffer.address(e.all(op.indices))
    if isinstance(op, vector.Scattered):
        address = e.offset(address, buffer.element, e[op.index_vector])
    type = e.types.of(op.vector.type)
    alignment = op.alignment or _alignment(type if e.options.vector_alignment else buffer.element)
    if isinstance(op, vector.MaskedAccess):
        return e.replace(op, _masked_access(op, address, alignment, e))
    assert isinstance(op, vector.Load | vector.Store)
    new = llvm.Store(e[op.vector], address) if op.is_write else llvm.Load(address, type)
    new.update(alignment=alignment, nontemporal=op.nontemporal)
    return e.replace(op, new)


def _alignment(type: Type) -> int:
    size = llvm.size_in_bytes(type)
    return min(size, _WORD) if isinstance(type, IntegerType) else size


def _masked_access(op: vector.MaskedAccess, address: Value, alignment: int, e: Emitter) -> Op:
    name = "masked." + op.name.removeprefix("vector.").removeprefix("masked")
    lanes, mask = e.rw.operands[-1], e[op.mask]
    operands = [lanes, address, mask] if op.is_write else [address, mask, lanes]
    if not isinstance(op, vector.ExpandLoad | vector.CompressStore):
        return llvm.intrinsic(name, *operands, result=lanes.type, alignment=alignment)
    promise = {"llvm.align": IntegerAttr(alignment, I64)}
    promises = [DictionaryAttr(promise if each is address else {}) for each in operands]
    is_aligned = op.alignment not in (None, 1)
    return llvm.intrinsic(
        name, *operands, result=lanes.type, arg_attrs=promises if is_aligned else None
    )


@lowering(vector.TypeCast)
def lower_type_cast(op: vector.TypeCast, e: Emitter) -> Outcome:
    type = op.result.type
    if e.types[type] is None:
        return NO_COUNTERPART
    if not type.is_static:
        return Declined("the result's shape is not static")
    source, result = Descriptor.of(e, op.source), Descriptor(e, type)
    for pointer in (ALLOCATED, ALIGNED):
        result[pointer] = source[pointer]
    result[OFFSET] = 0
    for dim, stride in enumerate(strides_and_offset(type)[0]):
        result[SIZES, dim], result[STRIDES, dim] = type.shape[dim], stride
    return e.replace(op, result.value)
