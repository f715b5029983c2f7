"""Whether an op that MLIR counts as pure can really run where it did not before."""

from __future__ import annotations

from ..dialects.scf.trips import trip_count
from ..ir import Block, Op
from ..ir.interfaces import LoopLike
from ..ir.types import INDEX
from .interfaces import Partial


def may_fail(op: Op) -> bool:
    """Whether the op, or one inside it, needs something of its operands that cannot be proved."""
    return any(model and not model.is_defined for model in map(Partial.of, op.walk()))


def is_entered(block: Block, loop: LoopLike) -> bool:
    """Whether the block, one of the loop's own, runs at least once."""
    from .bounds import compare  # Few runs get this far, and it loads the affine dialect.

    if not block.is_entry or block.parent is not loop.regions[0]:
        return False
    if not loop.bounds:
        return not loop.induction_vars  # As a loop that tests its condition there.
    return all(
        trip_count(lower, upper, step, unsigned=loop.is_unsigned)
        or (variable.type is INDEX and not loop.is_unsigned and compare(lower, "<", upper, at=loop))
        for variable, (lower, upper, step) in zip(loop.induction_vars, loop.bounds)
    )
