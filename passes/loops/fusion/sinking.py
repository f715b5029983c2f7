"""Moving the loops that carry no dependence outwards, so that slices can go deeper."""

from __future__ import annotations

from pyopt.analysis.dependences import Dependences
from pyopt.dialects import affine
from pyopt.rewrite import Rewriter

from ..nests import move_statements, perfect_nest


def sink_sequential_loops(root: affine.For, dependences: Dependences) -> affine.For:
    """Gives the outermost loop afterwards."""
    nest = perfect_nest(root)
    if len(nest) < 2 or any(loop.results for loop in nest):
        return root
    sequential: set[affine.For] = set()
    for conflict in dependences.within(root):
        for loop in [each for each in nest if each not in sequential]:
            if conflict.is_possible(positive=[conflict.distance(loop.induction_var)]):
                sequential.add(loop)
    order = sorted(nest, key=sequential.__contains__)
    uses_inner = any(
        inner.induction_var in loop.operands for i, loop in enumerate(order) for inner in order[i:]
    )
    if order == nest or uses_inner:
        return root
    rw = Rewriter(after=root)
    if order[-1] is not nest[-1]:
        move_statements(rw, nest[-1].body, order[-1].body.terminator)
    for loop in order:
        rw.move(loop)
        rw = rw.at(before=loop.body.terminator)
    return order[0]
