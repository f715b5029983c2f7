"""What transformations of `affine.for` and `scf.for` share: nests, promotion and splitting."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar

from pyopt.analysis.interfaces import Function
from pyopt.dialects import affine, scf
from pyopt.dialects.affine import Limit
from pyopt.ir import Block, Builder, Op, Value
from pyopt.ir.attributes import IntegerAttr
from pyopt.rewrite import Declined, Outcome, Rewriter

from .limits import IDENTITY
from .trips import Loop as Loop
from .trips import constant_trips

LoopT = TypeVar("LoopT", bound=Loop)


def body_of(loop: Op) -> Block:
    return loop.regions[0].entry


def bound_operands(loop: Loop) -> Sequence[Value]:
    """All that come before its inits."""
    return loop.operands[: len(loop.operands) - len(loop.results)]


def perfect_nest(loop: LoopT) -> list[LoopT]:
    """The loop, and each that is alone in the one before it."""
    nest = [loop]
    while len(inside := body_of(nest[-1]).statements) == 1 and isinstance(inside[0], type(loop)):
        nest.append(inside[0])
    return nest


def new_loop(rw: Rewriter, lower: Limit, upper: Limit, step: int = 1) -> affine.For:
    loop = affine.For(lower, upper, step)
    loop.body.append(affine.Yield())
    return rw.insert(loop)


def move_statements(rw: Rewriter, source: Block, before: Op) -> None:
    for op in source.statements:
        rw.move(op, before=before)


def constant_like(b: Builder, number: int, value: Value) -> Value:
    return b.constant(IntegerAttr(number, value.type))


def promote_single_iteration(loop: Loop, rw: Rewriter) -> Outcome:
    """for i = a to a + 1 { S(i) } -> S(a). An `scf.for` that never runs is erased."""
    trips = constant_trips(loop)
    if trips == 0 and isinstance(loop, scf.For):
        return rw.replace(loop, loop.loop_inits)
    if trips != 1:
        return Declined("it is not known to run exactly once")
    start = loop.lower_bound if isinstance(loop, scf.For) else _first_value(loop, rw)
    return rw.replace_with_block(loop, body_of(loop), [start, *loop.loop_inits])


def _first_value(loop: affine.For, rw: Rewriter) -> Value:
    if not loop.induction_var.is_used:
        return loop.induction_var
    if (number := loop.lower.constant) is not None:
        # mlir-opt puts this constant at the start of the function.
        function = next(filter(None, map(Function.of, loop.ancestors())), None)
        place = rw.at(start=function.body.entry) if function else rw.at(before=loop)
        return place.index(number)
    if loop.lower.map is IDENTITY:
        return loop.lower.operands[0]
    return rw.at(before=loop).value(affine.Apply(*loop.lower))


def continue_after(loop: LoopT, rw: Rewriter) -> LoopT:
    """Adds a copy of the loop that takes over what it carries. The caller divides the range."""
    rest = rw.at(after=loop).clone(loop)
    for position, (old, new) in enumerate(
        zip(loop.results, rest.results), len(bound_operands(rest))
    ):
        rw.replace_uses(old, new)
        rw.set_operand(rest, position, old)
    return rest
