"""Patterns of `scf.if`, `scf.index_switch` and `scf.execute_region`."""

from __future__ import annotations

from pyopt.dialects import arith, scf
from pyopt.dialects.arith.integers import complement_of
from pyopt.dialects.func import FunctionLike
from pyopt.ir import Block, Region, Value, constant_int, constant_of
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.core import Use
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ...edits.splicing import splice_region
from .editing import is_empty, only_statement, set_yielded, with_results

_MANY_USES = 64  # To go through more of a condition's uses for each `scf.if` would be quadratic.


def _yielded(region: Region) -> tuple[Value, ...]:
    return region.entry.terminator.operands if region.blocks else ()


def _replace_inside(rw: Rewriter, region: Region, old: Value, new: Value) -> None:
    rw.replace_uses(old, new, lambda user, _: region.contains(user.parent))


def _append_branch(rw: Rewriter, source: Region, target: Region) -> None:
    """Runs `source` after `target`, and yields the values of both."""
    if not source.blocks or not target.blocks:
        rw.inline_region(source, target)
        return
    first, second = target.entry.terminator, source.entry.terminator
    rw.merge_blocks(source.entry, target.entry)
    both = scf.Yield([*first.operands, *second.operands])
    rw.at(end=target.entry, location=second.location).insert(both)
    rw.erase(first)
    rw.erase(second)


def _continuations(earlier: scf.If, later: scf.If) -> tuple[Region, ...]:
    """The regions of `later` that follow those of `earlier`; none if that cannot be told."""
    a, b = earlier.condition, later.condition
    if a is b:
        return later.regions
    return later.regions[::-1] if complement_of(a) is b or complement_of(b) is a else ()


@canonicalization(scf.If, name="CombineIfs")
def merge_adjacent_ifs(op: scf.If, rw: Rewriter) -> Outcome:
    """if (c) A else B; if (c) C else D -> if (c) {A; C} else {B; D}, and likewise for `not c`."""
    earlier = op.prev
    if not isinstance(earlier, scf.If):
        return Declined("it does not follow an scf.if")
    if not (continuations := _continuations(earlier, op)):
        return Declined("the conditions are unrelated")
    for branch, continuation in zip(earlier.regions, continuations):
        for result, value in zip(earlier.results, _yielded(branch)):
            _replace_inside(rw, continuation, result, value)
    merged = with_results(rw, earlier, earlier.result_types + op.result_types, attributes=False)
    for branch, continuation in zip(merged.regions, continuations):
        _append_branch(rw, continuation, branch)
    count = len(earlier.results)
    rw.replace(earlier, merged.results[:count])
    return rw.replace(op, merged.results[count:])


@canonicalization(scf.If, name="CombineNestedIfs")
def merge_nested_ifs(op: scf.If, rw: Rewriter) -> Outcome:
    """if (a) { if (b) X } -> if (a & b) X"""
    inner = only_statement(op.then_block)
    if not isinstance(inner, scf.If):
        return Declined("the then block is not a single scf.if")
    if not is_empty(op.else_block) or not is_empty(inner.else_block):
        return Declined("an else block does something")
    taken, skipped = _yielded(op.then_region), _yielded(op.else_region)
    for value, fallback in zip(taken, skipped):
        if value.owner is inner and _yielded(inner.else_region)[value.index] is not fallback:
            return Declined("the else blocks yield different values")
    both = rw.value(arith.AndI(op.condition, inner.condition))
    merged = rw.insert(scf.If.create([both], op.result_types, {}, {}, [Region(Block()), Region()]))
    ahead = rw.at(before=merged)
    results = [
        result if value.owner is inner else ahead.value(arith.Select(op.condition, value, fallback))
        for result, value, fallback in zip(merged.results, taken, skipped)
    ]
    values = [_yielded(inner.then_region)[v.index] if v.owner is inner else v for v in taken]
    rw.merge_blocks(inner.then_block, merged.then_block)
    set_yielded(rw, merged.then_block, values)
    if skipped:
        rw.at(end=merged.else_region.append(Block())).insert(scf.Yield(skipped))
    return rw.replace(op, results)


def _uses_within(op: scf.If, value: Value) -> list[Use]:
    inside = reversed(op.walk())
    return [(user, i) for user in inside for i, x in enumerate(user.operands) if x is value]


@canonicalization(scf.If, name="ConditionPropagation")
def propagate_condition(op: scf.If, rw: Rewriter) -> Outcome:
    """The condition is true in the then block, and false in the else block."""
    outcome: Outcome = Declined("the branches do not use the condition")
    if constant_of(op.condition) is not None:
        return Declined("the condition is a constant already")
    is_busy = len(op.condition.use_set) > _MANY_USES
    if is_busy and isinstance(op.next, scf.If) and _continuations(op, op.next):
        return Declined("it is about to be merged with the next")
    constants: dict[Region, Value] = {}
    for user, position in _uses_within(op, op.condition) if is_busy else op.condition.uses:
        for region, truth in zip(op.regions, (TRUE, FALSE)):
            if user.parent is not op.parent and region.contains(user.parent):
                if region not in constants:
                    constants[region] = rw.constant(truth)
                outcome = rw.set_operand(user, position, constants[region])
    return outcome


@canonicalization(scf.If, name="ConvertTrivialIfToSelect")
def select_outer_values(op: scf.If, rw: Rewriter) -> Outcome:
    """A result for which both branches yield values from outside is a `select` of them."""
    pairs = list(zip(_yielded(op.then_region), _yielded(op.else_region)))
    computed = [i for i, pair in enumerate(pairs) if any(v.block.parent_op is op for v in pair)]
    if len(computed) == len(pairs):
        return Declined("every result is computed inside")
    rest = with_results(rw, op, [op.results[i].type for i in computed], attributes=False)
    remaining = dict(zip(computed, rest.results))
    ahead = rw.at(before=rest)
    results = [
        remaining.get(i) or (a if a is b else ahead.value(arith.Select(op.condition, a, b)))
        for i, (a, b) in enumerate(pairs)
    ]
    for side, region in enumerate(rest.regions):
        set_yielded(rw, region.entry, [pairs[i][side] for i in computed])
    return rw.replace(op, results)


@canonicalization(scf.If, name="RemoveEmptyElseBranch")
def drop_empty_else(op: scf.If, rw: Rewriter) -> Outcome:
    """if (c) A else {} -> if (c) A"""
    if op.results or not op.else_block or not is_empty(op.else_block):
        return Declined("there is no empty else block")
    shorter = rw.insert(op.clone(regions=False))
    rw.inline_region(op.then_region, shorter.then_region)
    return rw.erase(op)


@canonicalization(scf.If, name="RemoveStaticCondition")
def inline_taken_branch(op: scf.If, rw: Rewriter) -> Outcome:
    """if (true) A else B -> A;  if (false) A else B -> B"""
    condition = constant_int(op.condition)
    if condition is None:
        return Declined("the condition is not constant")
    taken = op.then_block if condition else op.else_block
    return rw.replace_with_block(op, taken) if taken else rw.erase(op)


@canonicalization(scf.If, name="ReplaceIfYieldWithConditionOrValue")
def result_from_condition(op: scf.If, rw: Rewriter) -> Outcome:
    """Yields of (true, false) give the condition, of (false, true) its negation, of (x, x) x."""
    outcome: Outcome = Declined("no result follows from the condition")
    for result, a, b in zip(op.results, _yielded(op.then_region), _yielded(op.else_region)):
        if not result.is_used:
            continue
        constants = constant_of(a), constant_of(b)
        if a is b:
            outcome = rw.replace_uses(result, a)
        elif constants == (TRUE, FALSE):
            outcome = rw.replace_uses(result, op.condition)
        elif constants == (FALSE, TRUE):
            outcome = rw.replace_uses(result, rw.value(arith.XOrI(op.condition, rw.constant(TRUE))))
    return outcome


@canonicalization(scf.IndexSwitch, name="FoldConstantCase")
def inline_taken_case(op: scf.IndexSwitch, rw: Rewriter) -> Outcome:
    """A switch on a constant is the region for that constant."""
    value = constant_int(op.arg)
    if value is None:
        return Declined("the argument is not constant")
    block = op.region_for(value).entry
    end = block.terminator
    results = end.operands
    rw.inline_block(block, before=op)
    rw.erase(end)
    return rw.replace(op, results)


@canonicalization(scf.ExecuteRegion, name="SingleBlockExecuteInliner")
def inline_single_block(op: scf.ExecuteRegion, rw: Rewriter) -> Outcome:
    """execute_region { A } -> A"""
    if op.no_inline:
        return Declined("it is marked no_inline")
    if len(op.body.blocks) > 1 or not isinstance(op.body.entry.last, scf.Yield):
        return Declined("the region is not one block that yields")
    return rw.replace_with_block(op, op.body.entry)


@canonicalization(scf.ExecuteRegion, name="MultiBlockExecuteInliner")
def inline_blocks(op: scf.ExecuteRegion, rw: Rewriter) -> Outcome:
    """The region's blocks join those around it; each yield becomes a branch to what follows."""
    if op.no_inline:
        return Declined("it is marked no_inline")
    if not isinstance(op.parent_op, FunctionLike | scf.ExecuteRegion):
        return Declined("the region around it may have only one block")
    return splice_region(rw, op, op.body, scf.Yield)
