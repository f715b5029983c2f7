"""`-test-linalg-decompose-ops`: one `linalg.generic` for each statement of a body."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.context import syntax_up_to
from pyopt.dialects import tensor
from pyopt.dialects.affine.compose import composed_results
from pyopt.dialects.linalg import Generic, Yield
from pyopt.ir import Index, Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import FloatAttr, IntegerAttr
from pyopt.ir.constraints import INTEGER_OR_INDEX
from pyopt.ir.effects import effects_within, is_effect_free
from pyopt.ir.types import FloatType, IndexType, IntegerType
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    Declined,
    Outcome,
    Rewriter,
    apply_patterns,
    outcome_of,
    pattern,
)

from .unused import UNUSED_PATTERNS


class Decomposition(NamedTuple):
    first: Generic  # Has the original's operands and results, and then the statement's values.
    rest: Generic  # Takes those values as further inputs.


def decompose(op: Generic, rw: Rewriter) -> Decomposition | Declined:
    """Replaces the op by one generic for its first statement and one for the others."""
    if (refusal := _refusal(op)) is not None:
        return refusal
    rw = rw.at(before=op, location=op.location)
    statement, *others = op.body.entry.statements
    maps, loops, count = op.indexing_maps, op.iterator_types, len(op.inputs)

    sizes = op.operand_sizes(rw)
    loop_sizes = composed_results(rw, AffineMap.projection(len(sizes), op.loop_positions), sizes)
    homes = [_home(value, op, loop_sizes, rw) for value in statement.results]
    new_inits, new_maps = [init for init, _ in homes], [map for _, map in homes]
    first = rw.insert(Generic(op.inputs, [*op.inits, *new_inits], [*maps, *new_maps], loops))
    carried = first.results[len(op.results) :]
    rest_maps = [*maps[:count], *new_maps, *maps[count:]]
    rest = rw.insert(Generic([*op.inputs, *carried], op.inits, rest_maps, loops))

    is_early = [value.owner is statement for value in op.yielded]
    placeholders = rw.at(before=first)
    yields = [
        value if early else _zero(first.argument_for(position), placeholders)
        for value, early, position in zip(op.yielded, is_early, op.init_positions)
    ]
    arguments = op.body.entry.arguments
    _transplant([statement], arguments, first)
    rw.at(end=first.body.entry).insert(Yield([*yields, *statement.results]))
    seen_by_rest = [*arguments[:count], *statement.results, *arguments[count:]]
    _transplant([*others, op.body.entry.terminator], seen_by_rest, rest)
    rw.replace(op, [(first if early else rest).results[i] for i, early in enumerate(is_early)])
    return Decomposition(first, rest)


def _refusal(op: Generic) -> Declined | None:
    statements = op.body.entry.statements
    if len(statements) < 2:
        return Declined("the body has fewer than two statements")
    if not op.is_parallel:
        return Declined("it has a reduction loop")
    if not op.has_tensor_semantics:
        return Declined("it is not on tensors")
    if not all(op.indexing_maps[position].is_permutation for position in op.init_positions):
        return Declined("an output's map is not a permutation")
    scalars = IntegerType | IndexType | FloatType
    if not all(isinstance(type, scalars) for type in statements[0].result_types):
        return Declined("the first statement's values are not plain numbers")
    touching = [each for each in statements if not is_effect_free(each)]
    if len(touching) > 1 and touching[0] is statements[0] and not all(map(_only_reads, touching)):
        return Declined("the statements' side effects would be reordered")
    return None


def _only_reads(op: Op) -> bool:
    effects = effects_within(op)
    return effects is not None and all(effect.kind == "read" for effect in effects)


def _home(
    value: Value, op: Generic, loop_sizes: Sequence[Index], rw: Rewriter
) -> tuple[Value, AffineMap]:
    """The init and the map with which to store one of the first statement's values."""
    terminator, identity = op.body.entry.terminator, AffineMap.identity(op.num_loops)
    positions = [op.init_positions[i] for user, i in value.uses if user is terminator]
    if positions and not syntax_up_to("15"):
        return op.operands[min(positions)], op.indexing_maps[min(positions)]
    maps = [op.indexing_maps[position] for position in positions]
    map = maps[0] if maps and identity not in maps else identity
    return rw.value(tensor.Empty(map.select(loop_sizes), value.type)), map


def _zero(old: Value, rw: Rewriter) -> Value:
    """Something to yield for a result that nobody reads: zero, or else its `old` element."""
    if isinstance(old.type, FloatType):
        return rw.constant(FloatAttr(0, old.type))
    return rw.constant(IntegerAttr(0, old.type)) if INTEGER_OR_INDEX.accepts(old.type) else old


def _transplant(statements: Sequence[Op], values: Sequence[Value], target: Generic) -> None:
    """Moves statements into the target's body, whose arguments then stand for `values`."""
    block = target.body.entry
    for statement in statements:
        statement.detach()
        block.append(statement)
    for value, argument in zip(values, block.arguments):
        value.replace_uses(argument, lambda user, _: target.contains(user))


@pattern(Generic, name="DecomposeLinalgOp")
def split_first_statement(op: Generic, rw: Rewriter) -> Outcome:
    """generic { a; rest } -> generic { rest }(generic { a })"""
    return outcome_of(decompose(op, rw))


@register_pass("test-linalg-decompose-ops")
def linalg_decompose_ops(root: Op, *, remove_dead_args_and_results: bool = False) -> bool:
    """Split each parallel `linalg.generic` on tensors into one generic a statement.

    `remove-dead-args-and-results` also erases the operands and results that each does not need.
    """
    pruning = UNUSED_PATTERNS if remove_dead_args_and_results else ()
    changed, _ = apply_patterns(root, [split_first_statement, *pruning])
    return changed
