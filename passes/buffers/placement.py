"""Moving allocations out of branches and loops, and from the heap to the stack."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import prod

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import func, memref
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Block, Op, Type, Value
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import ALLOCATION_SCOPE, TERMINATOR
from pyopt.ir.types import ComplexType, FloatType, IndexType, IntegerType, VectorType
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern

from .origins import aliases_of, has_effect


def _is_loop(op: Op) -> bool:
    repeats = isinstance(op, RegionBranch) and any(map(op.repeats, op.regions))
    return repeats or isinstance(op, LoopLike)


def _is_sequential_loop(op: Op) -> bool:
    return _is_loop(op) and op.name not in ("scf.forall", "scf.parallel", "affine.parallel")


def _ownership_problem(aliases: list[Value]) -> str | None:
    for alias in aliases:
        for user in alias.users:
            if has_effect(user, "free", alias) or user.name == "bufferization.dealloc":
                return "it is freed already"
            if isinstance(user, memref.Store) and user.value is alias:
                return "it escapes into memory"
    return None


class _Hoister:
    def __init__(self) -> None:
        self._dominance = Dominance()
        self._dominators: dict[Block, Block] = {}

    def chain(self, block: Block | None) -> Iterator[Block]:
        """The block and those that dominate it, innermost first."""
        while block is not None:
            yield block
            if block.is_entry or not self._dominance.is_reachable(block):
                block = block.parent_op.parent if block.parent_op else None
                continue
            if block not in self._dominators:
                for parent, children in self._dominance.tree(block.region).children.items():
                    self._dominators.update(dict.fromkeys(children, parent))
            block = self._dominators[block]

    def meeting_point(self, blocks: list[Block]) -> Block:
        """The innermost block that dominates all."""
        chain = list(self.chain(blocks[0]))
        depths = {block: i for i, block in enumerate(chain)}
        return chain[
            max(next(depths[b] for b in self.chain(each) if b in depths) for each in blocks)
        ]

    def hoist(self, alloc: Op, out_of_loops: bool) -> Outcome:
        aliases = list(aliases_of(alloc.results[0]))
        if problem := _ownership_problem(aliases):
            return Declined(problem)
        blocks = [a.block for a in aliases] + [user.block for a in aliases for user in a.users]
        reach = self.meeting_point(list(dict.fromkeys(blocks)))
        sizes = {value.block for value in alloc.operands}
        place, why, passed_reach = alloc.block, "", False
        for block, above in pairwise(self.chain(alloc.block)):
            passed_reach |= block is reach
            op = None if above.parent is block.parent else block.parent_op
            if why := self._obstacle(block in sizes, passed_reach, op, out_of_loops):
                break
            if op or not out_of_loops:
                place = above
        if place is alloc.block:
            return Declined(why or "it is in the outermost block")
        return Rewriter(before=alloc).move(
            alloc, before=place.ancestor_of(alloc) or place.terminator
        )

    def _obstacle(
        self, has_sizes: bool, has_all_uses: bool, op: Op | None, out_of_loops: bool
    ) -> str:
        """Why the allocation may not leave a block, and with it the op around that, if any."""
        if has_sizes:
            return "a size is computed in its block"
        if not out_of_loops and has_all_uses:
            return "no alias of it leaves its block"
        if op is None:
            return ""
        if not isinstance(op, RegionBranch):
            return f"it is directly in a {op.name}"
        if not out_of_loops:
            return "it would leave a loop" if _is_loop(op) else ""
        if not _is_sequential_loop(op):
            return "it is not directly in a sequential loop"
        return "" if has_all_uses else "an alias of it outlives the iteration"


def _heap_allocations(root: Op) -> list[Op]:
    return [op for op in root.walk_post_order() if isinstance(op, memref.Alloc)]


@register_pass("buffer-hoisting", func.Func, title="BufferHoistingPass")
def buffer_hoisting(root: Op) -> None:
    """Move each allocation up to a block that dominates all its aliases, but not out of a loop."""
    hoister = _Hoister()
    for alloc in _heap_allocations(root):
        explain("hoist_allocation", alloc, hoister.hoist(alloc, out_of_loops=False))


@register_pass("buffer-loop-hoisting", func.Func, title="BufferLoopHoistingPass")
def buffer_loop_hoisting(root: Op) -> None:
    """Move allocations out of sequential loops, where no iteration passes the buffer on."""
    hoister = _Hoister()
    for alloc in _heap_allocations(root) + root.walk(memref.Alloca):
        explain("hoist_out_of_loops", alloc, hoister.hoist(alloc, out_of_loops=True))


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


def _on_stack(alloc: memref.Alloc) -> memref.Alloca:
    return memref.Alloca.create(
        alloc.operands, alloc.result_types, alloc.properties, alloc.attributes
    )


def stack_patterns(size_limit: int | None = None) -> list[Pattern]:
    """For static sizes below so many bytes; without a limit, for any."""

    @pattern(memref.Alloc)
    def allocate_on_stack(op: memref.Alloc, rw: Rewriter) -> Outcome:
        """alloc ... dealloc -> alloca, within one block"""
        type, bits = op.result.type, bits_in(op.result.type.element)
        if not type.is_static or bits is None:
            return Declined("its size is not known")
        if size_limit and type.num_elements * -(-bits // 8) >= size_limit:
            return Declined("it is too large")
        frees = [user for user in op.users if isinstance(user, memref.Dealloc)]
        if len(frees) != 1 or frees[0].parent is not op.parent:
            return Declined("it is not freed in its own block")
        rw.replace(op, _on_stack(op))
        return rw.erase(frees[0])

    return [allocate_on_stack]


def _promote(alloc: memref.Alloc, is_small: Callable[[memref.Alloc], bool]) -> Outcome:
    if not is_small(alloc):
        return Declined("it may be too large")
    aliases = list(aliases_of(alloc.result))
    if problem := _ownership_problem(aliases):
        return Declined(problem)
    ends = [user for alias in aliases for user in alias.users if user.traits & TERMINATOR]
    left = {end.parent_op for end in ends if not end.successors}
    for op in alloc.ancestors():
        if op.traits & ALLOCATION_SCOPE and op not in left:
            return Rewriter(before=alloc).replace(alloc, _on_stack(alloc))
        if _is_loop(op) or not isinstance(op, RegionBranch) or op.traits & ALLOCATION_SCOPE:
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
