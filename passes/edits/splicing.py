"""Turning a region into blocks of the region around it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import cf
from pyopt.ir import Block, Op, Region, Value
from pyopt.rewrite import Rewriter, Rewritten

Branching = Callable[[Block, Sequence[Value]], Op]


def splice_region(
    rw: Rewriter, op: Op, body: Region, exit: type[Op], branch: Branching = cf.Br
) -> Rewritten:
    """Replaces an op by a branch into `body`, whose `exit` ops branch to what followed the op.

    The branch passes the op's operands, and the exits pass its results.
    """
    start = op.block
    rest = rw.split_block(start, op)
    rw.at(end=start).insert(branch(body.entry, op.operands))
    for block in body.blocks:
        if isinstance(end := block.terminator, exit):
            rw.at(before=end, location=end.location).replace(end, branch(rest, end.operands))
    rw.inline_region(body, rest.region, rest.region.blocks.index(rest))
    return rw.replace(op, [rest.add_argument(type, op.location) for type in op.result_types])
