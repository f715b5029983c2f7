"""Whether two ops say the same thing, locations and the names of their own values aside."""

from __future__ import annotations

from .core import Block, Op, Value


def shells_match(a: Op, b: Op) -> bool:
    """Compares all but the operands' identities, the successors and the regions' contents."""
    return (
        type(a) is type(b)
        and a.properties == b.properties
        and a.attributes == b.attributes
        and len(a.regions) == len(b.regions)
        and len(a.successors) == len(b.successors)
        and a.operand_types == b.operand_types
        and a.result_types == b.result_types
    )


def regions_match(a: Op, b: Op) -> bool:
    """Whether two ops' regions are copies of each other."""
    twins: dict[Value | Block, Value | Block] = {}
    pairs = [(a, b)]
    for left, right in pairs:
        for left_region, right_region in zip(left.regions, right.regions):
            if len(left_region.blocks) != len(right_region.blocks):
                return False
            for left_block, right_block in zip(left_region.blocks, right_region.blocks):
                left_ops, right_ops = list(left_block), list(right_block)
                if (
                    left_block.argument_types != right_block.argument_types
                    or len(left_ops) != len(right_ops)
                    or not all(map(shells_match, left_ops, right_ops))
                ):
                    return False
                twins[left_block] = right_block
                twins.update(zip(left_block.arguments, right_block.arguments))
                pairs += zip(left_ops, right_ops)  # The list is its own queue.
        twins.update(zip(left.results, right.results))
    return all(
        tuple([twins.get(value, value) for value in left.operands]) == right.operands
        and tuple([twins.get(block, block) for block in left.successors]) == right.successors
        for left, right in pairs[1:]
    )
