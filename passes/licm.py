"""`-loop-invariant-code-motion`."""

from __future__ import annotations

from collections import deque

from pyopt.analysis.speculation import is_entered, may_fail
from pyopt.ir import Op
from pyopt.ir.builder import Listener
from pyopt.ir.effects import is_effect_free, is_speculatable
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import TERMINATOR
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter


@register_pass("loop-invariant-code-motion")
def loop_invariant_code_motion(root: Op) -> bool:
    """Move ops that do not depend on a loop to just before it.

    Only ops that touch no memory are moved. One that may fail, such as a `tensor.extract` that is
    not proved to be in bounds, stays unless the loop is sure to run.
    """
    loops = [op for op in root.walk_post_order() if isinstance(op, LoopLike)]
    return sum(map(hoist_invariant_ops, loops)) > 0


def hoist_invariant_ops(loop: LoopLike, listener: Listener | None = None) -> int:
    """Hoists out of this one loop, and gives the number of ops moved."""
    rw = Rewriter(before=loop, listener=listener)
    moved = 0
    for region in loop.loop_regions:
        pending = deque(op for block in region.blocks for op in block)
        while pending:
            op = pending.popleft()
            if op.block.parent is not region or op.traits & TERMINATOR:
                continue
            outcome = _hoist(op, loop, rw)
            explain("hoist_invariant_op", op, outcome)
            if not isinstance(outcome, Declined):
                moved += 1
                pending += [user for user in op.users if user.block.parent is region]
    return moved


def _hoist(op: Op, loop: LoopLike, rw: Rewriter) -> Outcome:
    if _uses_values_of(loop, op):
        return Declined("it uses a value that the loop defines")
    if not is_effect_free(op):
        return Declined("it may touch memory")
    if not is_speculatable(op) or (may_fail(op) and not is_entered(op.block, loop)):
        return Declined("it may fail, and the loop may never run it")
    return rw.move(op, before=loop)


def _uses_values_of(loop: Op, op: Op) -> bool:
    """What an op of the loop's own blocks uses from the loop is defined in those blocks too."""
    pending = [op]
    while pending:
        op = pending.pop()
        if any(value.block.parent_op is loop for value in op.operands):
            return True
        pending += op.children()
    return False
