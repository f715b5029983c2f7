"""Loads and stores of one row."""

from __future__ import annotations

from pyopt.analysis.aliases import is_fresh
from pyopt.dialects import llvm, memref, vector
from pyopt.ir import Op, Type, Value
from pyopt.ir.attributes import DictionaryAttr, IntegerAttr
from pyopt.ir.types import I64, IntegerType, MemRefType, VectorType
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
    stored = _in_memory(type, buffer.element)
    if stored is not type and (isinstance(op, vector.Scattered) or _is_only_access(op, e)):
        stored = type
    alignment = op.alignment or _alignment(type if e.options.vector_alignment else buffer.element)
    if isinstance(op, vector.MaskedAccess):
        lanes = e.resized(e.rw.operands[-1], stored, signed=False)
        new = _masked_access(op, lanes, address, e[op.mask], alignment)
    else:
        assert isinstance(op, vector.Load | vector.Store)
        new = (
            llvm.Store(e.resized(e[op.vector], stored, signed=False), address)
            if op.is_write
            else llvm.Load(address, stored)
        )
        new.update(alignment=alignment, nontemporal=op.nontemporal)
    return e.replace(op, new if op.is_write else e.resized(e(new), type, signed=False))


def _is_only_access(op: vector.Access, e: Emitter) -> bool:
    """Then no other op has to agree with it on where the elements lie."""
    seam = e[op.base].owner
    others = (user for user, _ in op.base.use_set if user not in (op, seam))
    return is_fresh(op.base) and all(isinstance(user, memref.Dealloc) for user in others)


def _in_memory(row: Type, element: Type) -> Type:
    """LLVM packs the bits of a vector, but a buffer pads each element, as an `i1` to a byte."""
    assert isinstance(row, VectorType)
    if not isinstance(element, IntegerType) or vector.dims_of(row) == [vector.UNIT_DIM]:
        return row
    return row.with_element(IntegerType(8 * llvm.size_in_bytes(element)))


def _alignment(type: Type) -> int:
    size = llvm.size_in_bytes(type)
    return min(size, _WORD) if isinstance(type, IntegerType) else size


def _masked_access(
    op: vector.MaskedAccess, lanes: Value, address: Value, mask: Value, alignment: int
) -> Op:
    name = "masked." + op.name.removeprefix("vector.").removeprefix("masked")
    operands = [lanes, address, mask] if op.is_write else [address, mask, lanes]
    if not isinstance(op, vector.ExpandLoad | vector.CompressStore):
        return llvm.intrinsic(name, *operands, result=lanes.type, alignment=alignment)
    promise = {"llvm.align": IntegerAttr(alignment, I64)}
    promises = [DictionaryAttr(promise if each is address else {}) for each in operands]
    arg_attrs = None if op.alignment in (None, 1) else promises
    return llvm.intrinsic(name, *operands, result=lanes.type, arg_attrs=arg_attrs)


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
