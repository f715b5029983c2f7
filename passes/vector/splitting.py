"""Splits a transfer that may be out of bounds into a fast path and a slow one.

    view, indices = if it fits:  m, [x, y]
                    else:        a padded copy of the part that fits, [0, 0]
    read(view[indices]) in bounds

A write goes to that copy instead, and the part that fits is then copied out.
"""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.analysis.bounds import compare
from pyopt.dialects import affine, linalg, memref, scf, vector
from pyopt.dialects.affine.compose import composed_apply
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.dialects.memref.layouts import layout_of, strided
from pyopt.dialects.shaped import size_of
from pyopt.dialects.vector import Transfer, TransferRead, TransferWrite
from pyopt.ir import Builder, Index, Op, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, dims
from pyopt.ir.traits import ALLOCATION_SCOPE
from pyopt.ir.types import DYNAMIC, INDEX, MemRefType
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter

from .building import configured

_ALIGNMENT = 32


def _is_unsure(op: Transfer, at: int) -> bool:
    """Whether the transfer may pass the end of that dimension."""
    index, size = constant_int(op.indices[at]), op.base_type.shape[at]
    fits = index is not None and size != DYNAMIC and index + op.vector.type.shape[at] <= size
    return not fits and not op.in_bounds[at]


def _fits(b: Builder, op: Transfer, unsure: list[int]) -> Value:
    f, conditions = Arithmetic(b), list[Term]()
    for at in unsure:
        end = composed_apply(b, dim(0) + op.vector.type.shape[at], [op.indices[at]])
        size = size_of(b, op.base, at)
        condition = f(b.index(end)) <= b.index(size)
        conditions.append(conditions[-1] & condition if conditions else condition)
    return conditions[-1].value


def _common_type(base: MemRefType, copy: MemRefType) -> MemRefType:
    """One that both can be cast to."""
    if memref.Cast.converts(copy, base):
        return base

    def common(first: Sequence[int], second: Sequence[int]) -> list[int]:
        return [m if m == n else DYNAMIC for m, n in zip(first, second)]

    (strides, offset), (own_strides, _) = layout_of(base), layout_of(copy)
    shape = common(base.shape, copy.shape)
    return strided(copy, shape, common(strides, own_strides), DYNAMIC if offset else 0)


def _cast(b: Builder, buffer: Value, type: MemRefType) -> Value:
    old = buffer.type
    assert isinstance(old, MemRefType)
    if old.memory_space is not type.memory_space:
        moved = MemRefType(old.shape, old.element, old.layout, type.memory_space)
        buffer = b.value(memref.MemorySpaceCast(buffer, moved))
    return buffer if buffer.type is type else b.value(memref.Cast(buffer, type))


def _overlap(b: Builder, op: Transfer, copy: Value) -> tuple[Value, Value]:
    """The part of the box that lies in the base: as a view of the base, and of the copy."""
    sizes: list[Index] = []
    end, start, length = dims(3)
    for at, index in enumerate(op.indices):
        ends = [b.value(memref.Dim(buffer, b.index(at))) for buffer in (op.base, copy)]
        size = b.value(affine.Min(AffineMap.of(end - start, length), [ends[0], index, ends[1]]))
        if not op.in_bounds[at] and not compare(index, "<=", ends[0]):
            size = b.value(affine.Max(AffineMap.of(dim(0), 0), [size]))
        sizes.append(size)
    origin, strides = [0] * len(sizes), [1] * len(sizes)
    in_base = b.value(memref.SubView(op.base, op.indices, sizes, strides))
    return in_base, b.value(memref.SubView(copy, origin, sizes, strides))


def _fill_by_copying(b: Builder, op: TransferRead, copy: Value) -> None:
    b.insert(linalg.Fill(op.padding, copy))
    b.insert(memref.Copy(*_overlap(b, op, copy)))


def _fill_by_transfer(b: Builder, op: TransferRead, copy: Value) -> None:
    b.insert(memref.Store(b.clone(op).vector, b.value(vector.TypeCast(copy))))


def _drain_by_copying(b: Builder, op: Transfer, copy: Value) -> None:
    b.insert(memref.Copy(*reversed(_overlap(b, op, copy))))


def _drain_by_transfer(b: Builder, op: Transfer, copy: Value) -> None:
    b.clone(op, {op.vector: b.value(memref.Load(b.value(vector.TypeCast(copy))))})


def _stack_owner(op: Op) -> Op | None:
    """The nearest scope that is not a sequential loop, whose allocations would pile up."""
    scopes = (each for each in op.ancestors() if each.traits & ALLOCATION_SCOPE)
    return next((each for each in scopes if not isinstance(each, scf.For | affine.For)), None)


def _why_not_splittable(op: Transfer) -> Declined | None:
    base, type = op.base.type, op.vector.type
    if op.is_masked:
        return Declined("it has a mask")
    if not isinstance(base, MemRefType) or base.strides_and_offset() is None:
        return Declined("the base is not a strided buffer")
    if type.is_scalable or (type.rank, type.element) != (base.rank, base.element):
        return Declined("no buffer of the vector's shape could stand for the base")
    return None


def split_transfer(op: Transfer, rw: Rewriter, *, strategy: str) -> Outcome:
    """A transfer that may be out of bounds -> one in bounds, of the base or of a copy"""
    if not op.is_minor_identity or op.is_in_bounds:
        return Declined("it is in bounds, or does not run along the base's last dimensions")
    if isinstance(op.parent_op, scf.If):
        return Declined("it may be the slow path of an earlier split")
    in_bounds = [True] * op.transfer_rank
    if strategy == "force-in-bounds":
        return rw.update(op, in_bounds=in_bounds)
    if (problem := _why_not_splittable(op)) is not None:
        return problem
    unsure, scope = [at for at in range(op.transfer_rank) if _is_unsure(op, at)], _stack_owner(op)
    if not unsure or scope is None:
        return Declined("it always fits" if scope else "nothing around it has a stack")
    assert isinstance(op.base.type, MemRefType)
    fits, by_copying = _fits(rw, op, unsure), strategy == "linalg-copy"
    whole = MemRefType(op.vector.type.shape, op.vector.type.element)
    copy = rw.at(start=scope.regions[0].entry).value(memref.Alloca(whole, alignment=_ALIGNMENT))
    type, origin = _common_type(op.base.type, whole), [rw.index(0)] * whole.rank
    choice = rw.insert(scf.If(fits, [type, *[INDEX] * whole.rank]))
    fast, slow = (Builder(end=each.entry, location=op.location) for each in choice.regions)
    fast.insert(scf.Yield([_cast(fast, op.base, type), *op.indices]))
    if isinstance(op, TransferRead):
        (_fill_by_copying if by_copying else _fill_by_transfer)(slow, op, copy)
    slow.insert(scf.Yield([_cast(slow, copy, type), *origin]))
    view, *indices = choice.results
    if isinstance(op, TransferRead):
        return rw.update(op, base=view, indices=indices, in_bounds=in_bounds)
    redirected = rw.clone(op, dict(zip([op.base, *op.indices], choice.results)))
    rw.update(redirected, in_bounds=in_bounds)
    otherwise = rw.insert(scf.If((Arithmetic(rw)(fits) ^ 1).value))
    slow = Builder(start=otherwise.then_block, location=op.location)
    (_drain_by_copying if by_copying else _drain_by_transfer)(slow, op, copy)
    return rw.erase(op)


def split_patterns(split_transfer_strategy: str) -> list[Pattern]:
    if split_transfer_strategy == "none":
        return []
    roots = TransferRead, TransferWrite
    return [configured(split_transfer, *roots, strategy=split_transfer_strategy)]
