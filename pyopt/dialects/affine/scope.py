"""Which values may be the symbols and the dimensions of an affine op.

A symbol is fixed throughout an affine scope (a function's body, say); a dimension may also depend
on the induction variables of affine loops.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...ir import Block, Op, Region, Value, constant_int
from ...ir.effects import is_pure
from ...ir.interfaces import LoopLike
from ...ir.signatures import check_signature
from ...ir.traits import AFFINE_SCOPE, CONSTANT, ISOLATED
from ...ir.types import DYNAMIC, INDEX, MemRefType
from ..roles import BufferCast, SizedBuffer, SizeQuery

# What else must hold for a value to qualify, or None if it does not.
Premises = Sequence[Value] | None


class IndexArithmetic(Op):
    """Its results are dimensions if its operands are."""


class DimensionLoop(LoopLike):
    """Its induction variables are dimensions."""


def affine_scope(block: Block | None) -> Region | None:
    while block is not None and (parent := block.parent_op) is not None:
        if parent.traits & AFFINE_SCOPE:
            return block.parent
        block = parent.parent
    return None


def is_top_level(value: Value) -> bool:
    parent = value.block.parent_op
    return parent is not None and bool(parent.traits & AFFINE_SCOPE)


def is_induction_var(value: Value) -> bool:
    """Whether it is that of an affine loop."""
    loop = value.owner.parent_op if isinstance(value.owner, Block) else None
    return isinstance(loop, DimensionLoop) and value in loop.induction_vars


def is_valid_symbol(value: Value, scope: Region | None = None) -> bool:
    """In the given scope, or else in the value's own."""
    if scope is None:
        if is_top_level(value):
            return value.type is INDEX
        if isinstance(value.owner, Block):
            return False
        scope = affine_scope(value.block)
    return _holds(value, scope, _symbol_premises)


def is_valid_dim(value: Value, scope: Region | None = None) -> bool:
    if scope is None:
        if isinstance(value.owner, Block):
            return value.type is INDEX and (is_induction_var(value) or is_top_level(value))
        scope = affine_scope(value.block)
    return _holds(value, scope, _dim_premises)


def verify_inputs(op: Op, operands: Sequence[Value], num_dims: int) -> None:
    scope = affine_scope(op.parent)
    if not all(is_valid_dim(value, scope) for value in operands[:num_dims]):
        raise op.error("operand cannot be used as a dimension id")
    if not all(is_valid_symbol(value, scope) for value in operands[num_dims:]):
        raise op.error("operand cannot be used as a symbol")


def _holds(
    value: Value, scope: Region | None, premises: Callable[[Value, Region | None], Premises]
) -> bool:
    """Without recursion: chains may be long, and circular until dominance has been verified."""
    pending, seen = [value], {value}
    while pending:
        value = pending.pop()
        needed = premises(value, scope) if value.type is INDEX else None
        if needed is None:
            return False
        pending += [other for other in needed if other not in seen]
        seen.update(needed)
    return True


def _symbol_premises(value: Value, scope: Region | None) -> Premises:
    if _is_at_or_above(value, scope):
        return ()
    op = value.producer
    if op is None:
        return None
    if isinstance(op, SizeQuery):
        return _size_premises(*op.operands) if len(op.operands) == 2 else None
    if op.traits & CONSTANT or (op.operand_types.count(INDEX) == len(op.operands) and is_pure(op)):
        return op.operands
    return None


def _dim_premises(value: Value, scope: Region | None) -> Premises:
    if is_induction_var(value) or _is_at_or_above(value, scope):
        return ()
    if isinstance(op := value.producer, IndexArithmetic):
        return op.operands
    return () if _holds(value, scope, _symbol_premises) else None


def _is_at_or_above(value: Value, region: Region | None) -> bool:
    home = value.block.parent
    while region is not None and region is not home:
        op = region.parent
        region = op.parent.parent if op and op.parent and not op.traits & ISOLATED else None
    return region is not None


def _size_premises(shaped: Value, dimension: Value) -> Premises:
    """A size is a symbol if the buffer is at the top level, or was made with such a size."""
    if is_top_level(shaped):
        return ()
    position, seen = constant_int(dimension), set()
    while isinstance(op := shaped.producer, BufferCast) and op.operands and op not in seen:
        seen.add(op)
        shaped = op.operands[0]
    if not isinstance(op, SizedBuffer):
        return None
    shape = shaped.type.shape if isinstance(shaped.type, MemRefType) else ()
    if position is None or not 0 <= position < len(shape):
        return None
    if shape[position] != DYNAMIC:
        return ()
    check_signature(op)  # If it comes after this use, it has not been verified yet.
    # As in mlir-opt, whichever dimensions a subview drops.
    sizes = [size for size in op.sizes if isinstance(size, Value)]
    return sizes[shape[:position].count(DYNAMIC) :][:1]
