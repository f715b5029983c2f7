"""Aggressive region simplification: merging identical blocks, and dropping redundant arguments."""

from __future__ import annotations

from ..ir import Block, Region, Value
from ..ir.core import Use
from ..ir.equivalence import shells_match
from ..ir.interfaces import Branch
from .regions import erase_block_arguments
from .rewriter import Rewriter


def merge_identical_blocks(region: Region, rw: Rewriter) -> bool:
    """Blocks that differ only in the outside values they use become one, with more arguments."""
    changed = False
    while sum(_merge(group, rw) for group in _groups_of_twins(region)):
        changed = True
    return changed


def _groups_of_twins(region: Region) -> list[list[Block]]:
    by_outline: dict[object, list[list[Block]]] = {}
    for block in region.blocks[1:]:
        if not _is_self_contained(block):
            continue
        groups = by_outline.setdefault(_outline(block), [])
        for group in groups:
            if all(map(shells_match, group[0], block)):
                group.append(block)
                break
        else:
            groups.append([block])
    return [group for groups in by_outline.values() for group in groups if len(group) > 1]


def _definitions(block: Block) -> list[Value]:
    return [*block.arguments, *[result for op in block for result in op.results]]


def _is_self_contained(block: Block) -> bool:
    return not any(region.blocks for op in block for region in op.regions) and all(
        user.parent is block for value in _definitions(block) for user in value.users
    )


def _outline(block: Block) -> object:
    """The block's kinds of op, how they are wired to each other, and where it goes."""
    numbers = {value: number for number, value in enumerate(_definitions(block))}
    ops = [(type(op), *op.properties.items(), *map(numbers.get, op.operands)) for op in block]
    return block.argument_types, block.successors, *ops


def _merge(blocks: list[Block], rw: Rewriter) -> bool:
    leader = blocks[0]
    # Each tuple of differing values, one for each block, with the leader's uses of it.
    differences: dict[tuple[Value, ...], list[Use]] = {}
    for ops in zip(*blocks):
        for position, values in enumerate(zip(*[op.operands for op in ops])):
            if values[0].block is not leader and len(set(values)) > 1:
                differences.setdefault(values, []).append((ops[0], position))
    edges = [list(block.use_set) for block in blocks]
    if differences and not all(isinstance(op, Branch) for uses in edges for op, _ in uses):
        return False
    for values, uses in differences.items():
        argument = leader.add_argument(values[0].type, values[0].location)
        for op, position in uses:
            op.set_operand(position, argument)
    for which, uses in enumerate(edges):
        for op, successor in reversed(uses):
            if differences and isinstance(op, Branch):
                extra = [values[which] for values in differences]
                op.set_successor_operands(successor, [*op.successor_operands(successor), *extra])
            op.set_successors(
                [leader if i == successor else b for i, b in enumerate(op.successors)]
            )
    for block in blocks[1:]:
        rw.erase_block(block)
    return True


def drop_redundant_arguments(region: Region, rw: Rewriter) -> bool:
    """An argument for which every branch passes one value is that value."""
    changed = False
    for block in region.blocks[1:]:
        edges = [(op, successor) for op, successor in block.use_set if isinstance(op, Branch)]
        if len(edges) < len(block.use_set):
            continue
        redundant = []
        for argument in block.arguments:
            passed = {op.successor_operands(successor)[argument.index] for op, successor in edges}
            if len(passed) == 1 and argument not in passed:
                rw.replace_uses(argument, passed.pop())
                redundant.append(argument.index)
        if redundant:
            erase_block_arguments(block, redundant)
            changed = True
    return changed
