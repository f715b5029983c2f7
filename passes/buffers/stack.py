"""Moving allocations from the heap to the stack."""

from __future__ import annotations

from collections.abc import Callable
from math import prod

from pyopt.dialects import func, memref
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Op, Type
from pyopt.ir.traits import ALLOCATION_SCOPE, TERMINATOR
from pyopt.ir.types import ComplexType, FloatType, IndexType, IntegerType, VectorType
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern

from .hoisting import is_loop
from .origins import aliases_of, ownership_problem


def bits_in(type: Type) -> int | None:
    """The space that an element takes in a buffer."""
    if isinstance(type, IntegerType | IndexType | FloatType):
        return type.width
    if isinstance(type, ComplexType | VectorType) and (inner := bits_in(type.element)):
        if isinstance(type, ComplexType):
            return 2 * inner
        *outer, last = type.shape or (1,)
        return prod(outer) * (1 << (last - 1).bit_length()) * -(-inner // 8) * 8
    return None


def bytes_in(type: Type) -> int | None:
    bits = bits_in(type)
    return bits and -(-bits // 8)


def stack_patterns(size_limit: int | None = None) -> list[Pattern]:
    """For static sizes below so many bytes; without a limit, for any."""

    @pattern(memref.Alloc)
    def allocate_on_stack(op: memref.Alloc, rw: Rewriter) -> Outcome:
        """alloc ... dealloc -> alloca, within one block"""
        type, width = op.result.type, bytes_in(op.result.type.element)
        if not type.is_static or width is None:
            return Declined("its size is not known")
        if size_limit and type.num_elements * width >= size_limit:
            return Declined("it is too large")
        frees = [user for user in op.users if isinstance(user, memref.Dealloc)]
        if len(frees) != 1 or frees[0].parent is not op.parent:
            return Declined("it is not freed in its own block")
        rw.replace(op, memref.Alloca.create(op.operands, [type], op.properties))
        return rw.erase(frees[0])

    return [allocate_on_stack]


def _promote(alloc: memref.Alloc, is_small: Callable[[memref.Alloc], bool]) -> Outcome:
    if not is_small(alloc):
        return Declined("it may be too large")
    aliases = list(aliases_of(alloc.result))
    if problem := ownership_problem(aliases):
        return Declined(problem)
    ends = [user for alias in aliases for user in alias.users if user.traits & TERMINATOR]
    left = {end.parent_op for end in ends if not end.successors}
    for op in alloc.ancestors():
        if op.traits & ALLOCATION_SCOPE and op not in left:
            parts = alloc.operands, alloc.result_types, alloc.properties, alloc.attributes
            return Rewriter(before=alloc).replace(alloc, memref.Alloca.create(*parts))
        if not isinstance(op, RegionBranch) or is_loop(op) or op.traits & ALLOCATION_SCOPE:
            break
    return Declined("it outlives its stack frame, or a loop would grow that")


@register_pass("promote-buffers-to-stack", func.Func, title="PromoteBuffersToStackPass")
def promote_buffers_to_stack(
    root: Op, *, max_alloc_size_in_bytes: int = 1024, max_rank_of_allocated_memref: int = 1
) -> None:
    """Turn small allocations that stay in their scope into `memref.alloca`.

    A dynamic size counts as small only if it is a `memref.rank`.
    """

    def is_small(alloc: memref.Alloc) -> bool:
        type = alloc.result.type
        if not type.is_static:
            are_ranks = all(isinstance(size.owner, memref.Rank) for size in alloc.operands)
            return are_ranks and type.rank <= max_rank_of_allocated_memref
        bits = bits_in(type.element)
        return bits is not None and type.num_elements * bits <= 8 * max_alloc_size_in_bytes

    for alloc in root.walk(memref.Alloc):
        explain("promote_to_stack", alloc, _promote(alloc, is_small))
