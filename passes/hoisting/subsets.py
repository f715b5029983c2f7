"""Hoisting a part of a carried tensor that each iteration takes out and puts back.

for (t = x):                          r = for (t = x, s = x[box]):
  t = f(t[box]) into t[box]    ->       s = f(s)
                                      r.s into r.t[box]
"""

from __future__ import annotations

from typing import NamedTuple

from pyopt.dialects import tensor, vector
from pyopt.ir import Op, Value
from pyopt.ir.types import TensorType
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from ..loops.nests import Loop
from .places import are_disjoint, can_carry, have_same_box, neighbours_among

Extraction = tensor.ExtractSlice | vector.TransferRead
Insertion = tensor.InsertSlice | vector.TransferWrite
Access = Extraction | Insertion
_PART, _WHOLE = 0, 1  # The operands of an insertion.


@register_pass("loop-invariant-subset-hoisting")
def loop_invariant_subset_hoisting(root: Op) -> None:
    """Carry through a loop the slices and vectors that it takes from a tensor and puts back.

    Each must be at a place that does not change, and that nothing else in the loop overlaps.
    """
    for loop in root.walk_post_order():
        if isinstance(loop, Loop):
            hoist_subsets(loop, Rewriter(before=loop))


def hoist_subsets(loop: Loop, rw: Rewriter) -> None:
    number = 0
    while number < len(loop.iter_args):  # A part that is hoisted may have parts of its own.
        if isinstance(loop.iter_args[number].type, TensorType):
            _hoist_parts(loop, number, rw)
        number += 1


def _hoist_parts(loop: Loop, number: int, rw: Rewriter) -> None:
    chain = _chain(loop, number)
    if isinstance(chain, Declined):
        explain("hoist_subset", loop, chain)
        return
    neighbours = neighbours_among([*chain.own, *chain.nested])
    for extraction, insertion in _pairs(chain, neighbours):
        outcome = _why_not(loop, chain, neighbours[extraction], extraction, insertion)
        if not isinstance(outcome, Declined):
            _hoist(loop, number, extraction, insertion, rw)
        explain("hoist_subset", extraction, outcome)


class _Chain(NamedTuple):
    """All that touches a carried tensor, in the order of its versions."""

    own: dict[Access, int]  # With the version that each is applied to.
    nested: list[Access]  # In loops that carry it further.


def _chain(loop: Loop, number: int) -> _Chain | Declined:
    chain, value, version = _Chain({}, []), loop.iter_args[number], 0
    end = loop.regions[0].entry.terminator
    while value.uses != [(end, number)]:
        heirs: list[Value] = []
        for user, position in value.uses:
            if isinstance(user, Loop):
                carried = position - len(user.operands) + len(user.results)
                if isinstance(inner := _chain(user, carried), Declined):
                    return inner
                chain.nested.extend([*inner.own, *inner.nested])
                heirs.append(user.results[carried])
            elif isinstance(user, Extraction):
                chain.own[user] = version
            elif isinstance(user, Insertion) and position == _WHOLE:
                chain.own[user] = version
                heirs.append(user.results[0])
            else:
                return Declined(f"{user.name} uses the whole of a carried tensor")
        if len(heirs) != 1:
            return Declined("a carried tensor is not updated in one line up to the yield")
        value, version = heirs[0], version + 1
    return chain


def _pairs(
    chain: _Chain, neighbours: dict[Access, list[Access]]
) -> list[tuple[Extraction, Insertion]]:
    """Those of one box, in the order in which the first of each is met."""
    rank = {op: position for position, op in enumerate(chain.own)}
    pairs = [
        (extraction, insertion)
        for extraction in chain.own
        if isinstance(extraction, Extraction)
        for insertion in neighbours[extraction]
        if isinstance(insertion, Insertion)
        and insertion in chain.own
        and extraction.result_types[0] is insertion.operand_types[_PART]
        and have_same_box(extraction, insertion)
    ]
    return sorted(pairs, key=lambda pair: min(rank[pair[0]], rank[pair[1]]))


def _why_not(
    loop: Loop, chain: _Chain, near: list[Access], extraction: Extraction, insertion: Insertion
) -> Outcome:
    if any(map(loop.defines, (*extraction.operands[1:], *insertion.operands[2:]))):
        return Declined("its place changes in the loop")
    if chain.own[extraction] > chain.own[insertion]:
        return Declined("it takes what the same iteration put in")
    others = [op for op in near if op not in (extraction, insertion)]
    if not all(are_disjoint(other, extraction) for other in others):
        return Declined("another part of the tensor may overlap it")
    match extraction, insertion:
        case vector.TransferRead() as r, vector.TransferWrite() as w if not can_carry(r, w, loop):
            return Declined("what is written may not be what is read back")
    return REWRITTEN


def _hoist(
    loop: Loop, number: int, extraction: Extraction, insertion: Insertion, rw: Rewriter
) -> None:
    taken, updated = extraction.results[0], insertion.results[0]
    argument, result = loop.carry(taken)
    end = loop.regions[0].entry.terminator
    rw.set_operand(end, len(end.operands) - 1, insertion.operands[_PART])
    rw.replace_uses(taken, argument, lambda user, _: user is not loop)
    rw.move(extraction, before=loop)
    rw.set_operand(extraction, 0, loop.loop_inits[number])
    rw.move(insertion, after=loop)
    rw.replace_uses(updated, insertion.operands[_WHOLE])
    rw.replace_uses(loop.results[number], updated)
    rw.set_operand(insertion, _PART, result)
    rw.set_operand(insertion, _WHOLE, loop.results[number])
    rw.modified(loop)
