"""Simplifying control flow: unreachable blocks, and ops and arguments that nothing live needs."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from ..ir import Block, Op, Region, Value
from ..ir.dominance import is_graph, post_order
from ..ir.effects import is_dead, is_removable
from ..ir.interfaces import Branch
from ..ir.traits import TERMINATOR
from .rewriter import Rewriter


def simplify_regions(region: Region, rw: Rewriter, *, merge_blocks: bool = False) -> bool:
    """Simplifies a region and all inside it. True if anything changed."""
    if _is_plainly_simple(region):
        return False
    is_branching = bool(branching_regions(region))
    changed = is_branching and erase_unreachable_blocks(region, rw)
    changed |= erase_dead_code(region, rw)
    if merge_blocks and is_branching:
        from .merging import drop_redundant_arguments, merge_identical_blocks

        for inner in branching_regions(region):
            changed |= merge_identical_blocks(inner, rw)
        for inner in branching_regions(region):
            changed |= drop_redundant_arguments(inner, rw)
    return changed


def _is_plainly_simple(region: Region) -> bool:
    """The usual case, told in one quick walk: no op is dead, and no cycle could hide one."""
    regions = [region]
    for inner in regions:
        if len(inner.blocks) > 1:
            return False
        may_be_cyclic = is_graph(inner)
        op = inner.blocks[0].first if inner.blocks else None
        while op is not None:
            results = op.results
            if results and may_be_cyclic:
                return False
            if not (results[0].use_set if results else op.traits & TERMINATOR) and is_dead(op):
                return False
            if op.regions:
                regions += op.regions  # The list is its own queue.
            op = op.next
    return True


def nested_regions(region: Region) -> list[Region]:
    """This region and all inside it, outer ones first."""
    regions = [region]
    for outer in regions:
        for block in outer.blocks:
            op = block.first
            while op is not None:
                if op.regions:
                    regions += op.regions  # The list is its own queue.
                op = op.next
    return regions


def branching_regions(region: Region) -> list[Region]:
    return [inner for inner in nested_regions(region) if len(inner.blocks) > 1]


def erase_unreachable_blocks(region: Region, rw: Rewriter) -> bool:
    changed = False
    for inner in branching_regions(region):
        reachable = set(post_order(inner.entry))
        if len(reachable) < len(inner.blocks):
            changed = True
            for block in [block for block in inner.blocks if block not in reachable]:
                rw.erase_block(block)
    return changed


def erase_dead_code(region: Region, rw: Rewriter) -> bool:
    """Erases what is not live, even where it keeps itself in use through a cycle."""
    regions = nested_regions(region)
    ops = [op for inner in regions for block in inner.blocks for op in block]
    live = _live_parts(ops)
    changed = False
    for inner in regions:
        for block in inner.blocks[1:]:
            if dead := [argument.index for argument in block.arguments if argument not in live]:
                changed = True
                erase_block_arguments(block, dead)
    for op in reversed(ops):
        if op not in live and op.parent is not None:
            changed = True
            rw.erase(op)
    return changed


def _live_parts(ops: list[Op]) -> set[Op | Value]:
    """The ops that have effects, and the ops and block arguments that those need."""
    live: set[Op | Value] = set()
    pending: list[Value] = []
    for op in ops:
        if not is_removable(op):
            live.add(op)
            pending += _branch_needs(op) if op.successors else op.operands
    while pending:
        value = pending.pop()
        owner = value.owner
        if not isinstance(owner, Block):
            if owner not in live:
                live.add(owner)
                pending += owner.operands
        elif owner.use_set and value not in live:
            live.add(value)
            for branch, successor in owner.use_set:
                if isinstance(branch, Branch):
                    pending.append(branch.successor_operands(successor)[value.index])
    return live


def _branch_needs(op: Op) -> Iterator[Value]:
    """What a branch needs whether or not its successors use their arguments."""
    if isinstance(op, Branch):
        passed = {i for s in range(len(op.successors)) for i in op.successor_positions(s)}
        yield from (value for i, value in enumerate(op.operands) if i not in passed)
    else:
        yield from op.operands
        for successor in op.successors:
            yield from successor.arguments


def erase_block_arguments(block: Block, positions: Collection[int]) -> None:
    """Erases the arguments, and what the branches to the block pass for them."""
    for branch, successor in list(block.use_set):
        assert isinstance(branch, Branch)
        operands = branch.successor_operands(successor)
        kept = [value for i, value in enumerate(operands) if i not in positions]
        branch.set_successor_operands(successor, kept)
    block.erase_arguments(positions)
