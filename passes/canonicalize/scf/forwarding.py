"""Patterns on the values that an op passes into, between and out of its regions.

An *input* is a region's argument or a result that receives such values. Two patterns take away the
uses of inputs, and the third removes inputs that have none.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from pyopt.dialects import scf
from pyopt.dialects.flow import RegionBranch
from pyopt.ir import Block, Op, Value
from pyopt.ir.core import Use
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, canonicalization

from .editing import keep_results

_OPS = (scf.ExecuteRegion, scf.For, scf.If, scf.IndexSwitch, scf.While)
Feeds = Mapping[Value, Sequence[Use]]


def _sole_origin(input: Value, feeds: Feeds) -> Value | None:
    """The one value that reaches an input, however often it is passed around."""
    origin, seen, pending = None, {input}, [input]
    while pending:
        for source, position in feeds[pending.pop()]:
            value = source.operands[position]
            if value in seen:
                continue
            seen.add(value)
            if value in feeds:
                pending.append(value)
            elif origin:
                return None
            else:
                origin = value
    return origin


@canonicalization(*_OPS, name="MakeRegionBranchOpSuccessorInputsDead")
def bypass_invariant_inputs(op: RegionBranch, rw: Rewriter) -> Outcome:
    """An input that only ever holds one value from outside the op is that value."""
    outcome: Outcome = Declined("no input always holds one outer value")
    feeds = op.feeds()
    for input in feeds:
        origin = _sole_origin(input, feeds) if input.is_used else None
        if origin and origin.block.parent_op is not op:
            outcome = rw.replace_uses(input, origin)
    return outcome


@canonicalization(*_OPS, name="RemoveDuplicateSuccessorInputUses")
def merge_duplicate_inputs(op: RegionBranch, rw: Rewriter) -> Outcome:
    """Of two arguments or results that always receive the same values, use the first."""
    outcome: Outcome = Declined("no two inputs receive the same values")
    firsts: dict[tuple[object, ...], Value] = {}
    for input, operands in op.feeds().items():
        received = [source.operands[position] for source, position in operands]
        first = firsts.setdefault((input.owner, *received), input)
        if first is not input and input.is_used:
            outcome = rw.replace_uses(input, first)
    return outcome


@canonicalization(*_OPS, name="RemoveDeadRegionBranchOpSuccessorInputs")
def drop_unused_inputs(op: RegionBranch, rw: Rewriter) -> Outcome:
    """Stop passing an operand if nothing uses any input that receives it."""
    feeds = op.feeds()
    needed = {use for input, operands in feeds.items() if input.is_used for use in operands}
    dead = [input for input, operands in feeds.items() if needed.isdisjoint(operands)]
    if not dead:
        return Declined("every operand reaches an input that is used")
    operands: dict[Op, set[int]] = {}
    inputs: dict[Op | Block, set[int]] = {}
    for input in dead:
        inputs.setdefault(input.owner, set()).add(input.index)
        for source, position in feeds[input]:
            operands.setdefault(source, set()).add(position)
    for source, positions in operands.items():
        rw.set_operands(source, [v for i, v in enumerate(source.operands) if i not in positions])
    for owner, positions in inputs.items():
        if isinstance(owner, Block):
            with rw.modify(op):
                owner.erase_arguments(positions)
    if op not in inputs:
        return REWRITTEN
    kept = [result for result in op.results if result.index not in inputs[op]]
    return keep_results(rw, op, kept)
