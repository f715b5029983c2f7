"""Loops and choices whose blocks are filled by functions, which give what those yield."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...ir import Block, Builder, Type, Value
from .branches import If, Yield
from .loops import For

Values = Sequence[Value]
Arm = Callable[[Builder], Values]


def repeat(
    b: Builder, bounds: Values, inits: Values, body: Callable[[Builder, Value, Values], Values]
) -> Values:
    """The results of an `scf.for` of `body(builder, counter, carried)`."""
    lower, upper, step = bounds
    loop = b.insert(For(lower, upper, step, inits))
    _fill(b, loop.body.entry, lambda inside: body(inside, loop.induction_var, loop.iter_args))
    return loop.results


def choose(
    b: Builder, condition: Value, types: Sequence[Type], then: Arm, otherwise: Arm
) -> Values:
    """The results of an `scf.if` with both arms."""
    choice = b.insert(If(condition, types, with_else=True))
    _fill(b, choice.then_block, then)
    _fill(b, choice.else_region.entry, otherwise)
    return choice.results


def _fill(b: Builder, block: Block, arm: Arm) -> None:
    """Unheard by a greedy driver until its next sweep, which shows in the order of constants."""
    has_terminator, inside = block.last is not None, Builder(start=block, location=b.location)
    results = arm(inside)
    if not has_terminator:
        inside.insert(Yield(results))
