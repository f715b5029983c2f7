"""Patterns of `scf.for` and `scf.while`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import arith, func, scf
from pyopt.dialects.shaped.casts import CastLike, cast_to, uncast
from pyopt.ir import Block, Op, Region, Value
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.interfaces import DestinationStyle, LoopLike
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.traits import ELEMENTWISE, UNREGISTERED
from pyopt.ir.types import DYNAMIC, ShapedType, TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ...edits.carrying import carry_as
from .editing import is_empty, with_results


@canonicalization(scf.For, name="SimplifyTrivialLoops")
def remove_trivial_loop(op: scf.For, rw: Rewriter) -> Outcome:
    """No iterations give the inits, one gives the body, and an empty body what it yields."""
    trips = scf.trip_count(op.lower_bound, op.upper_bound, op.step, unsigned=op.unsigned_cmp)
    if trips is None:
        return Declined("the trip count is not constant")
    if trips == 0:
        return rw.replace(op, op.init_args)
    if trips == 1:
        return rw.replace_with_block(op, op.body.entry, [op.lower_bound, *op.init_args])
    if not is_empty(op.body.entry) or any(value.owner is op.body.entry for value in op.yielded):
        return Declined("the iterations differ")
    return rw.replace(op, op.yielded)


def _is_opaque(op: Op) -> bool:
    if isinstance(op, func.Call):
        callee = SymbolTables().lookup(op, op.callee)
        return not isinstance(callee, func.Func) or callee.is_external
    return bool(op.traits & UNREGISTERED)


def _shape_sources(value: Value) -> Sequence[Value] | None:
    """Values of which one always has this one's shape; None if it has a shape of its own."""
    owner = value.owner
    op = owner.parent_op if isinstance(owner, Block) else owner
    if isinstance(op, scf.For | scf.Forall):
        position = op.iter_args.index(value) if isinstance(owner, Block) else value.index
        return [op.loop_inits[position], *op.yielded[position : position + 1]]
    if isinstance(owner, Block):
        return None
    if isinstance(owner, scf.If | scf.IndexSwitch | scf.ExecuteRegion):
        return [edge.values[value.index] for edge in owner.edges()]
    if isinstance(owner, DestinationStyle):
        return [owner.tied_init(value)]
    if isinstance(owner, CastLike) or owner.traits & ELEMENTWISE:
        return [operand for operand in owner.operands if isinstance(operand.type, ShapedType)][:1]
    return [] if _is_opaque(owner) else None


def _keeps_shape(loop: LoopLike, position: int, type: TensorType) -> bool:
    """Whether a carried tensor that starts with the static sizes of `type` is yielded with them.

    As in mlir-opt, an op of which nothing is known is trusted to keep them.
    """
    pending, seen = [loop.yielded[position]], {loop.iter_args[position]}
    while pending:
        value = pending.pop()
        if value in seen:
            continue
        seen.add(value)
        if isinstance(value.type, TensorType):
            sizes = {(m, n) for m, n in zip(type.shape, value.type.shape) if m not in (n, DYNAMIC)}
            if any(n != DYNAMIC for _, n in sizes):
                return False
            if not sizes:
                continue
        if (sources := _shape_sources(value)) is None:
            return False
        pending += sources
    return True


@canonicalization(scf.For, name="ForOpTensorCastFolder")
def carry_uncast_tensor(op: scf.For, rw: Rewriter) -> Outcome:
    """for iter_args(cast(x)) -> cast(for iter_args(x)), with casts at both ends of the body."""
    for position, (init, result) in enumerate(zip(op.init_args, op.results)):
        source = uncast(init)
        if source.type is init.type or not isinstance(source.type, TensorType):
            continue
        if result.has_one_use and _keeps_shape(op, position, source.type):
            break
    else:
        return Declined("no tensor that keeps its shape starts from a cast")
    return carry_as(rw, op, position, source, cast_to)


@canonicalization(scf.While, name="WhileConditionTruth")
def passed_condition_is_true(op: scf.While, rw: Rewriter) -> Outcome:
    """The condition, passed on to the after region, is true there."""
    outcome: Outcome = Declined("the after region does not use the condition")
    true = None
    for value, argument in zip(op.condition.args, op.after.entry.arguments):
        if value is op.condition.condition and argument.is_used:
            true = true or rw.constant(TRUE)
            outcome = rw.replace_uses(argument, true)
    return outcome


@canonicalization(scf.While, name="WhileCmpCond")
def repeated_comparison_is_known(op: scf.While, rw: Rewriter) -> Outcome:
    """In the after region, the comparison that let the loop go on is true and its inverse false."""
    test = op.condition.condition.owner
    if not isinstance(test, arith.CmpI):
        return Declined("the condition is not an integer comparison")
    outcome: Outcome = Declined("the after region does not repeat the comparison")
    answers = {test.predicate: TRUE, arith.negated_predicate(test.predicate): FALSE}
    for value, argument in zip(op.condition.args, op.after.entry.arguments):
        for side in (0, 1):
            if value is not test.operands[side]:
                continue
            for user in argument.users:
                if not isinstance(user, arith.CmpI) or user.parent is None:
                    continue
                if user.operands[1 - side] is test.operands[1 - side] and user.predicate in answers:
                    answer = rw.at(before=op, location=user.location).constant(
                        answers[user.predicate]
                    )
                    outcome = rw.replace(user, answer)
    return outcome


@canonicalization(scf.While, name="WhileOpAlignBeforeArgs")
def pass_arguments_in_order(op: scf.While, rw: Rewriter) -> Outcome:
    """A condition that passes on a permutation of its block's arguments passes them in order."""
    end, arguments = op.condition, tuple(op.iter_args)
    passed = end.args
    if passed == arguments or len(passed) != len(arguments) or set(passed) != set(arguments):
        return Declined("the condition does not reorder the arguments")
    rw.at(before=end, location=end.location).replace(end, scf.Condition(end.condition, arguments))
    loop = rw.insert(scf.While(op.inits, op.operand_types))
    after = loop.after.entry
    rw.merge_blocks(op.before.entry, loop.before.entry, loop.iter_args)
    rw.merge_blocks(op.after.entry, after, [after.arguments[value.index] for value in passed])
    return rw.replace(op, [loop.results[value.index] for value in passed])


def _uses_from(inner: Region, outer: Block) -> list[Value]:
    """The values of `outer` that are used in `inner`."""
    ops = [op for statement in inner.entry for op in statement.walk_post_order()]
    return [*dict.fromkeys(value for op in ops for value in op.operands if value.block is outer)]


@canonicalization(scf.While, name="WhileMoveIfDown")
def move_guarded_code_after(op: scf.While, rw: Rewriter) -> Outcome:
    """while { A; if (c) B; condition(c) } do { C } -> while { A; condition(c) } do { B; C }"""
    end, before, after = op.condition, op.before.entry, op.after.entry
    guard = end.prev
    if not isinstance(guard, scf.If) or guard.condition is not end.condition:
        return Declined("the before region does not end with an scf.if on the loop's condition")
    if not is_empty(guard.else_block):
        return Declined("the else block does something")
    then = guard.then_block
    needed = _uses_from(guard.then_region, before)
    passed = [(v.index, a) for v, a in zip(end.args, after.arguments) if v.owner is guard]
    extra = {value: after.add_argument(value.type, op.location) for value in needed}
    for position, argument in passed:
        skipped = guard.else_region.entry.terminator.operands[position]
        taken = then.terminator.operands[position]
        rw.replace_uses(guard.results[position], skipped)
        rw.replace_uses(argument, extra.get(taken, taken))
    loop = with_results(rw, op, after.argument_types, attributes=False)
    rw.set_operands(end, [*end.operands, *needed])
    for value, argument in extra.items():
        rw.replace_uses(value, argument, lambda user, _: guard.then_region.contains(user.parent))
    rw.erase(then.terminator)
    rw.inline_block(then, before=after.first)
    rw.erase(guard)
    return rw.replace(op, loop.results[: len(op.results)])
