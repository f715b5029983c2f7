"""Changing the type in which a loop carries a value."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects import scf
from pyopt.ir import Builder, Type, Value
from pyopt.rewrite import Outcome, Rewriter


def carry_as(
    rw: Rewriter,
    op: scf.For,
    position: int,
    init: Value,
    cast: Callable[[Builder, Value, Type], Value],
) -> Outcome:
    """Carries one value in the type of its new `init`, with casts after and inside the loop."""
    inits, old = list(op.init_args), op.init_args[position].type
    inits[position] = init
    loop = scf.For(op.lower_bound, op.upper_bound, op.step, inits, unsigned=op.unsigned_cmp)
    loop.attributes = op.attributes
    body = rw.insert(loop).body.entry
    arguments = list(body.arguments)
    arguments[position + 1] = cast(rw.at(start=body), arguments[position + 1], old)
    rw.merge_blocks(op.body.entry, body, arguments)
    yielded = list(loop.yielded)
    yielded[position] = cast(rw.at(before=body.terminator), yielded[position], init.type)
    rw.set_operands(body.terminator, yielded)
    results = list(loop.results)
    results[position] = cast(rw, results[position], old)
    return rw.replace(op, results)
