"""Which ways a program's decisions have gone, and how far a run was from the other ways.

A decision compares two numbers: a loop, for one, compares its trip count with 1. It is covered once
the first has been below the second, equal to it, and above it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ...dialects import affine, arith, cf, scf
from ...dialects.affine.loops import AffineLoop
from ...dialects.arith.comparisons import Comparison
from ...dialects.arith.floats import FloatExtremum
from ...dialects.arith.integers import Extremum
from ...dialects.flow import RegionBranch
from ...ir import Block, Op, Value
from ...ir.interfaces import Branch, LoopLike
from ...ir.locations import Location
from ...ir.traits import CONSTANT
from ..batching.spans import Unbatchable, evaluate, integers, spans
from ..elements import widened
from ..errors import Stopped
from ..hints import cases_of
from ..machine import Probe, Values
from ..values import UNDEFINED, Tensor

BELOW, EQUAL, ABOVE = 1, 2, 4
_EVERY_WAY = BELOW | EQUAL | ABOVE
_COMPARISONS = (Comparison, Extremum, FloatExtremum, affine.Min, affine.Max, affine.If)
_LOOPS = (scf.For, scf.Parallel, scf.Forall, AffineLoop)
_DECIDING = (*_COMPARISONS, *_LOOPS, cf.Switch, scf.IndexSwitch, arith.Select)
_LOOKS = 64  # At one op in one run.

Decision = tuple[Op, int]  # An op may make several.


class Compared(NamedTuple):
    lhs: Any  # Numbers, or arrays of them.
    rhs: Any
    wanted: int = _EVERY_WAY
    is_unsigned: bool = False

    def ways(self) -> int:
        lhs, rhs = self.lhs, self.rhs
        below, above = lhs < rhs, lhs > rhs
        if self.is_unsigned:
            flipped = (lhs < 0) != (rhs < 0)
            below, above = below ^ flipped, above ^ flipped
        found = (below, lhs == rhs, above)
        seen = found if isinstance(below, bool) else map(np.any, found)
        return sum(way for way, is_seen in zip((BELOW, EQUAL, ABOVE), seen) if is_seen)

    def gap(self, end: int) -> float:
        """By how much the left side exceeds the right, at the start (0) or end (-1) of arrays."""
        lhs, rhs = (side.item(end) if hasattr(side, "item") else side for side in self[:2])
        gap: float = lhs - rhs
        return gap


def _numbers(values: Values, value: Value) -> Any:
    held = values[value]
    if held is UNDEFINED:
        raise Unbatchable
    return widened(held.data) if isinstance(held, Tensor) else held


def _comparisons(op: Op, values: Values) -> Iterator[Compared]:
    match op:
        case LoopLike():
            for start, end, step in spans(op, values):
                # No trips, one or many, in a form that moves with the bounds.
                length = end - start
                yield Compared(length, np.clip(length, 1, step) if np.any(step > 1) else 1)
        case affine.Min() | affine.Max():
            first, *rest = evaluate(values, op.map, op.operands)
            yield from (Compared(first, other) for other in rest)
        case affine.If():
            yield from (Compared(total, 0) for total in evaluate(values, op.condition, op.operands))
        case cf.Switch() | scf.IndexSwitch():
            flag = integers(values, op.operands[0])
            yield from (Compared(flag, case, EQUAL) for case in cases_of(op))
        case arith.Select():
            yield Compared(_numbers(values, op.condition), 0, EQUAL | ABOVE)
        case _:
            is_unsigned = op.predicate[0] == "u" if isinstance(op, arith.CmpI) else False
            is_unsigned |= isinstance(op, Extremum) and op.unsigned
            lhs, rhs = (_numbers(values, operand) for operand in op.operands)
            yield Compared(lhs, rhs, is_unsigned=is_unsigned)


def _is_settled(op: Op) -> bool:
    """Whether only constants decide which way it goes."""
    deciding = op.operands
    if isinstance(op, scf.While):
        return False
    if isinstance(op, affine.Min | affine.Max) and op.map.num_results == 1:
        return True
    if isinstance(op, LoopLike):
        deciding = deciding[: len(deciding) - len(op.loop_inits)]
    elif isinstance(op, Branch | arith.Select):
        deciding = deciding[:1]
    return all(value.producer and value.producer.traits & CONSTANT for value in deciding)


def _branches(op: Op) -> Sequence[Block]:
    """The blocks that the op chooses to run or not."""
    if not isinstance(op, Branch | RegionBranch) or len(op.successors) == 1 or _is_settled(op):
        return ()
    return op.successors or [region.entry for region in op.regions if region.blocks]


class Trace:
    """What the runs of one trial did."""

    def __init__(self) -> None:
        self.ways: dict[Decision, int] = {}
        self.gaps: dict[tuple[Decision, int], float] = {}  # When each was first and last made.
        self.reached: set[Block] = set()
        self.looks: dict[Op, int] = {}


class Coverage:
    """Of the ops of all the versions of a program, over the trials that counted."""

    def __init__(self, ops: Sequence[Op]) -> None:
        self.deciders = [op for op in ops if isinstance(op, _DECIDING) and not _is_settled(op)]
        self.branches = {block: op for op in ops for block in _branches(op)}
        self.missing: dict[Decision, int] = {}  # The ways that each has yet to go.
        self.reached: set[Block] = set()
        self.trace = Trace()
        self.probes: dict[Op, Probe] = {op: partial(self._look, op) for op in self.deciders}

    def _look(self, op: Op, values: Values) -> None:
        trace = self.trace
        looks = trace.looks[op] = trace.looks.get(op, 0) + 1
        if looks > _LOOKS:
            return
        # The op itself is about to object to what is wrong, such as shapes that do not match.
        with suppress(Unbatchable, Stopped, ValueError, IndexError):
            for number, compared in enumerate(_comparisons(op, values)):
                decision = (op, number)
                if self.missing.setdefault(decision, compared.wanted):
                    trace.ways[decision] = trace.ways.get(decision, 0) | compared.ways()
                if looks == 1:
                    trace.gaps[decision, 0] = compared.gap(0)
                trace.gaps[decision, -1] = compared.gap(-1)

    def begin(self) -> Trace:
        self.trace = Trace()
        return self.trace

    def is_new(self, trace: Trace) -> bool:
        return any(ways & self.missing[each] for each, ways in trace.ways.items()) or any(
            block in self.branches for block in trace.reached - self.reached
        )

    def add(self, trace: Trace) -> None:
        self.reached |= trace.reached
        for decision, ways in trace.ways.items():
            self.missing[decision] &= ~ways

    @property
    def is_complete(self) -> bool:
        return not any(self.missing.values()) and self.reached >= self.branches.keys()

    def unreached(self) -> list[Location]:
        """Where the branches are that no trial took, but for those inside others."""
        blocks = [block for block in self.branches if block not in self.reached]
        outermost = [block for block in blocks if self.branches[block].parent in self.reached]
        return [(block.first or self.branches[block]).location for block in outermost]

    def __str__(self) -> str:
        """Such as `3 of 4 branches, 2 loops`. It is empty if the program decides nothing."""
        made = {op for op, _ in self.missing}
        done = made - {op for (op, _), ways in self.missing.items() if ways}
        taken = [
            b in self.reached for b, op in self.branches.items() if not isinstance(op, LoopLike)
        ]
        loops = [op in done for op in self.deciders if isinstance(op, LoopLike)]
        tests = [op in done for op in self.deciders if isinstance(op, _COMPARISONS)]
        kinds = {"branches": taken, "loops": loops, "comparisons": tests}
        return ", ".join(f"{sum(each)}/{len(each)} {noun}" for noun, each in kinds.items() if each)
