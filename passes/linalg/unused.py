"""Erasing the operands and results that a `linalg.generic` does not need."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from itertools import islice

from pyopt.dialects.linalg import Generic, Yield
from pyopt.dialects.linalg.shapes import determine_loops
from pyopt.ir import Region, Value
from pyopt.ir.effects import is_removable
from pyopt.rewrite import Declined, Outcome, Rewriter, outcome_of, pattern

_REVISITED = 16  # So many statements are the driver's next concern; its next sweep sees the rest.


def erase_unused(op: Generic, rw: Rewriter, *, inits: bool = True) -> Generic | Declined:
    """Replaces the op by one without its repeated operands, unread inputs and dead results.

    An operand stays if no other gives one of the loops its size. Without `inits`, only inputs go.
    """
    stand_ins = _stand_ins(op)
    if not inits:
        stand_ins = {i: j for i, j in stand_ins.items() if i < len(op.inputs)}
        stand_ins |= {position: position for position in op.init_positions}
    kept = [position for position, other in stand_ins.items() if other == position]
    if len(kept) == len(op.operands):
        return Declined("every operand is needed")

    first_init, maps = len(op.inputs), op.indexing_maps
    inputs = [op.operands[position] for position in kept if position < first_init]
    outputs = [op.operands[position] for position in kept if position >= first_init]
    new = Generic(
        inputs, outputs, [maps[position] for position in kept], op.iterator_types, Region()
    )
    new.update(doc=op.doc, library_call=op.library_call)
    new.attributes = op.attributes
    rw = rw.at(before=op, location=op.location)
    rw.insert(new)

    block, yielded = op.body.entry, op.yielded
    still_yielded = [yielded[position - first_init] for position in kept[len(inputs) :]]
    rw.at(end=block).replace(block.terminator, Yield(still_yielded))
    results: list[Value | None] = [None] * len(op.results)
    # A long body is not gone through: it keeps its block, and the busier of two equal arguments.
    arguments: dict[int, Value] = {}
    for position, other in stand_ins.items():
        argument = op.argument_for(position)
        survivor = arguments.setdefault(other, argument)
        if survivor is not argument:
            if len(survivor.use_set) < len(argument.use_set):
                arguments[other], survivor, argument = argument, argument, survivor
            rw.replace_uses(argument, survivor)
        if result := op.tied_result(position):
            results[result.index] = new.tied_result(kept.index(other))
    block.arguments = [arguments[position] for position in kept]
    block.erase_arguments(())
    rw.inline_region(op.body, new.body)
    for statement in reversed([*islice(reversed(block), _REVISITED)]):
        rw.modified(statement)
    rw.replace(op, results)
    return new


def _stand_ins(op: Generic) -> dict[int, int]:
    """For each operand that is needed, the position of the first one that does its job."""
    maps, first_init = op.indexing_maps, len(op.inputs)
    remaining = Counter(maps)
    stand_ins: dict[int, int] = {}
    first: dict[Hashable, int] = {}

    def others_size_loops(position: int) -> bool:
        others = [map for map, n in remaining.items() if n > (map is maps[position])]
        return determine_loops(others, op.num_loops)

    for position, value in enumerate(op.operands):
        is_input, is_read = position < first_init, op.reads(position)
        is_dead = not is_read if is_input else _is_dead_init(op, position)
        if is_dead and others_size_loops(position):
            remaining[maps[position]] -= 1
            continue
        job = value, maps[position], None if is_input else op.yielded[position - first_init]
        twin = first.setdefault(job, position)
        is_shareable = is_input or (bool(op.results) and not is_read)
        stand_ins[position] = twin if is_shareable else position
        if stand_ins[position] != position:
            remaining[maps[position]] -= 1
    return stand_ins


def _is_dead_init(op: Generic, position: int) -> bool:
    """Whether its result is unused, and the body at most passes its old element on to that."""
    result = op.tied_result(position)
    if result is None or result.is_used:
        return False
    return op.argument_for(position).uses in ([], [(op.body.entry.terminator, result.index)])


@pattern(Generic, name="DeduplicateAndRemoveDeadOperandsAndResults")
def erase_unused_operands(op: Generic, rw: Rewriter) -> Outcome:
    """generic(x, x, unused) -> generic(x)"""
    return outcome_of(erase_unused(op, rw))


@pattern(Generic, name="RemoveUnusedCycleInGenericOp")
def erase_unused_accumulation(op: Generic, rw: Rewriter) -> Outcome:
    """{ yield f(out, x) } -> { yield out }, where the result is unused"""
    outcome: Outcome = Declined("no statement only accumulates into an unused result")
    for result, position in zip(op.results, op.init_positions):
        old, new = op.argument_for(position), op.yielded[result.index]
        step = new.producer
        if result.is_used or step is None or old.users != [step] or not new.has_one_use:
            continue
        if len(step.results) == 1 and is_removable(step):
            rw.replace(step, old)
            outcome = rw.modified(op)
    return outcome


UNUSED_PATTERNS = (erase_unused_operands, erase_unused_accumulation)


@pattern(Generic, name="DeduplicateAndRemoveDeadOperandsAndResults")
def erase_unused_inputs(op: Generic, rw: Rewriter) -> Outcome:
    """generic(x, x, unused) -> generic(x), with the same results"""
    return outcome_of(erase_unused(op, rw, inits=False))


@pattern(Generic, name="FoldDuplicateInputBbArgs")
def read_init_for_input(op: Generic, rw: Rewriter) -> Outcome:
    """generic(x, init x) { f(in) } -> generic(x, init x) { f(out) }"""
    outcome: Outcome = Declined("no input that the body reads is also an init, indexed alike")
    accesses = list(zip(op.operands, op.indexing_maps))
    for position in filter(op.reads, range(len(op.inputs))):
        twins = [i for i in op.init_positions if accesses[i] == accesses[position]]
        if twins and op.indexing_maps[position].is_permutation:  # Else the init has moved on.
            rw.replace_uses(op.argument_for(position), op.argument_for(twins[-1]))
            outcome = rw.modified(op)
    return outcome


UNUSED_INPUT_PATTERNS = (erase_unused_inputs, read_init_for_input)
