"""Passes with the faults that --verify-semantics exists to catch."""

from pyopt import Builder, register_pass
from pyopt.dialects import arith, tensor


@register_pass("swap-subtractions")
def swap_subtractions(root):
    """Treats subtraction as commutative."""
    for op in root.walk(arith.SubI):
        op.set_operands(reversed(op.operands))


@register_pass("wrong-tile")
def wrong_tile(root):
    """Slices a fused producer's operand by the wrong map."""
    op = next(op for op in root.walk(tensor.ExtractSlice) if op.offsets[0] != op.offsets[1])
    op.update(offsets=op.offsets[::-1])


@register_pass("undersized-packing")
def undersized_packing(root):
    """Sizes a packed tensor by the last tile, and not by the largest."""
    op = next(op for op in root.walk(tensor.Empty) if op.operands)
    op.set_operand(len(op.operands) - 1, Builder(before=op).index(1))
