"""Making allocations static, and removing buffers, copies and scopes that have no effect."""

from __future__ import annotations

from pyopt.dialects.flow import RegionBranch
from pyopt.dialects.memref import Alloca, AllocaScope, AllocLike, Copy, Dealloc, Realloc, Store
from pyopt.dialects.shaped.base import dynamic_only
from pyopt.ir import Op
from pyopt.ir.folding import static_shape
from pyopt.ir.traits import ALLOCATION_SCOPE, RECURSIVE_EFFECTS, TERMINATOR, UNREGISTERED
from pyopt.ir.types import MemRefType
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, canonicalization

from ..shaped.static import made_static, replace_with_cast


@canonicalization(AllocLike, name="SimplifyAllocConst")
def static_allocation(op: AllocLike, rw: Rewriter) -> Outcome:
    """alloc(%c4) : ? -> cast(alloc() : 4)"""
    sizes = made_static(op.sizes)
    if sizes == op.sizes:
        return Declined("no size is a constant")
    result = op.result.type.with_shape(static_shape(sizes))
    new = type(op)(result, dynamic_only(sizes), op.symbol_operands, op.alignment)
    return replace_with_cast(op, new, rw)


@canonicalization(AllocLike, Realloc, name="SimplifyDeadAlloc")
def erase_unread_buffer(op: AllocLike | Realloc, rw: Rewriter) -> Outcome:
    """Erases a buffer that is only stored into and freed."""
    for user, _ in op.result.use_set:
        is_written = isinstance(user, Store) and user.value is not op.result
        if not is_written and not isinstance(user, Dealloc):
            return Declined("the buffer may be read")
    for user in op.result.users:
        rw.erase(user)
    return rw.erase(op)


@canonicalization(Copy, name="FoldEmptyCopy")
def erase_empty_copy(op: Copy, rw: Rewriter) -> Outcome:
    """Erases a copy of no elements."""
    if any(isinstance(type, MemRefType) and 0 in type.shape for type in op.operand_types):
        return rw.erase(op)
    return Declined("there may be elements to copy")


@canonicalization(Copy, name="FoldSelfCopy")
def erase_self_copy(op: Copy, rw: Rewriter) -> Outcome:
    """Erases copy(x, x)."""
    return rw.erase(op) if op.source is op.target else Declined("the buffers may differ")


@canonicalization(AllocaScope, name="AllocaScopeInliner")
def inline_scope(op: AllocaScope, rw: Rewriter) -> Outcome:
    """Inlines a scope that allocates nothing, or that ends when the scope around it does."""
    parent = op.parent_op
    ends_with_parent = parent is not None and parent.traits & ALLOCATION_SCOPE and _is_last(op)
    if not ends_with_parent and _may_use_stack(op):
        return Declined("its stack allocations would live longer")
    return rw.replace_with_block(op, op.body_region.entry)


@canonicalization(AllocaScope, name="AllocaScopeHoister")
def hoist_allocations(op: AllocaScope, rw: Rewriter) -> Outcome:
    """Moves a scope's invariant allocations out to the next scope, if both end together."""
    outermost: Op = op
    for ancestor in op.ancestors():
        if not _is_last(outermost):
            return Declined("its stack allocations would live longer")
        if ancestor.traits & ALLOCATION_SCOPE:
            break
        outermost = ancestor
    else:
        return Declined("there is no scope around it")
    invariant = [each for each in op.walk(Alloca) if _can_leave(each, op, outermost)]
    if outermost is op or not invariant:
        return Declined("no allocation can move out")
    outside = rw.at(before=outermost)
    for alloca in invariant:
        rw.replace(alloca, outside.clone(alloca))
    return REWRITTEN


def _can_leave(alloca: Alloca, scope: AllocaScope, outermost: Op) -> bool:
    """Not from a parallel loop or the like, whose every run needs a buffer of its own."""
    owner = next(
        op
        for op in alloca.ancestors()
        if op is scope or (op.traits & ALLOCATION_SCOPE and not _is_sequential(op))
    )
    return owner is scope and not any(map(outermost.defines, alloca.operands))


def _is_sequential(op: Op) -> bool:
    return isinstance(op, RegionBranch) and not op.is_parallel


def _is_last(op: Op) -> bool:
    """Whether only its region's terminator follows."""
    following = op.next
    ends = following is not None and following.traits & (TERMINATOR | UNREGISTERED)
    return bool(ends) and following is op.block.last and len(op.block.region.blocks) == 1


def _may_use_stack(scope: Op) -> bool:
    """Whether an op inside may allocate in this scope rather than in a nested one."""
    for region in scope.regions:
        for block in region.blocks:
            for op in block:
                is_unknown = not op.traits & RECURSIVE_EFFECTS and op.effects() is None
                if is_unknown or isinstance(op, Alloca):
                    return True
                if not op.traits & ALLOCATION_SCOPE and _may_use_stack(op):
                    return True
    return False
