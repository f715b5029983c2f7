"""Doing without a `tensor.empty`, by computing in the place that the result is bound for.

%e = tensor.empty()                         %e = tensor.extract_slice %t[box]
%f = linalg.fill outs(%e)            ->     %f = linalg.fill outs(%e)
tensor.insert_slice %f into %t[box]         tensor.insert_slice %f into %t[box]
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import bufferization, linalg, tensor
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.casts import cast_to
from pyopt.dialects.tensor.slices import Insertion
from pyopt.ir import Op, Value
from pyopt.ir.builder import Listener
from pyopt.ir.core import Use
from pyopt.ir.traits import CAST, SYMBOL_TABLE
from pyopt.ir.types import RankedType, TensorType, element_type
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern

from ..edits.movement import ops_to_move_before
from .bufferizable import operand_at, outermost
from .one_shot import analyze
from .one_shot.flow import Flow, owner_of
from .one_shot.options import Options

_Sink = Insertion | bufferization.MaterializeInDestination


def uses_of_empties(use: Use, flow: Flow, through_casts: bool = True) -> Iterator[Use]:
    """The operands at which a `tensor.empty` enters the chain of updates that leads to this one."""
    seen, pending = set(), [use]
    while pending:
        use = pending.pop()
        value = operand_at(use)
        if value in seen:
            continue
        seen.add(value)
        if isinstance(value.owner, tensor.Empty):
            yield use
        is_cast = through_casts and owner_of(value).traits & CAST
        for source in flow.sources(value):
            if source.relation != "overlaps" and (is_cast or source.value.type is value.type):
                pending.append(source.use)


def eliminate_empties(root: Op, listener: Listener | None = None) -> None:
    crosses = bool(root.traits & SYMBOL_TABLE)
    flow = Flow(Options(allow_return_allocs_from_loops=True, bufferize_function_boundaries=crosses))
    analysis, dominance = analyze(root, flow), Dominance()
    for sink in root.walk_post_order():
        if isinstance(sink, _Sink) and analysis.is_in_place((sink, 0)):
            for use in list(uses_of_empties((sink, 0), flow)):
                empty = owner_of(operand_at(use))
                rw = Rewriter(before=empty, listener=listener)
                explain("compute_in_destination", empty, _redirect(use, sink, dominance, rw))


def _redirect(use: Use, sink: _Sink, dominance: Dominance, rw: Rewriter) -> Outcome:
    empty = operand_at(use)
    if empty is sink.dest or element_type(empty.type) is not element_type(sink.source.type):
        return Declined("it is the destination, or has other elements")
    if not isinstance(sink, Insertion) and not sink.results and not _is_sole_buffer(sink):
        return Declined("the destination buffer is not `restrict`")
    user, needed = outermost(use[0]), [*sink.operands[2:], sink.dest]
    place = _place_for(needed, owner_of(empty), user, dominance)
    if place is None:
        late = ops_to_move_before(user, needed)
        if late is None or any(op.parent is not user.parent for op in late):
            return Declined("the destination is not known by the time the tensor is used")
        for op in late:
            rw.move(op, before=user)
    rw = rw.at(before=place or user)
    if isinstance(sink, Insertion):
        part = rw.value(tensor.ExtractSlice(sink.dest, *sink.box, sink.source.type))
    elif sink.results:
        part = sink.dest
    else:
        # Only one op may claim to be the sole way to the buffer.
        rw.update(sink, restrict=False)
        type = TensorType(ranked_type(sink.dest).shape, element_type(sink.dest.type))
        part = rw.value(bufferization.ToTensor(sink.dest, type, restrict=True, writable=True))
    rw = rw.at(after=part.producer) if part.producer else rw.at(start=part.block)
    return rw.set_operand(*use, cast_to(rw, part, empty.type))


def _is_sole_buffer(op: bufferization.MaterializeInDestination) -> bool:
    return op.restrict and isinstance(op.dest.type, RankedType)


def _place_for(needed: Sequence[Value], empty: Op, user: Op, dominance: Dominance) -> Op | None:
    """An op before which all that is needed exists, and which does not come after the user."""
    following = [value.producer.next if value.producer else value.block.first for value in needed]
    for place in filter(None, (empty, *following)):
        is_early = place is user or dominance.properly_dominates(place, user)
        if is_early and all(
            v.owner is not place and dominance.is_available(v, place) for v in needed
        ):
            return place
    return None


def reuse_unread_inits(root: Op, listener: Listener | None = None) -> None:
    """g(ins(f(outs(empty))), outs(t)) -> g(outs(f(outs(t)))), if g is elementwise and ignores t"""
    flow, dominance = Flow(Options()), Dominance()
    for op in root.walk_post_order():
        if isinstance(op, linalg.Generic) and op.is_parallel:
            rw = Rewriter(before=op, listener=listener)
            for position in range(op.init_positions.start):
                if isinstance(op.operands[position].type, TensorType):
                    outcome = _compute_in_init(op, position, flow, dominance, rw)
                    explain("compute_in_init", op, outcome)


def _compute_in_init(
    op: linalg.StructuredOp, position: int, flow: Flow, dominance: Dominance, rw: Rewriter
) -> Outcome:
    input, maps = op.operands[position], op.indexing_maps
    uses = uses_of_empties((op, position), flow, through_casts=False)
    empties = list(dict.fromkeys(map(operand_at, uses)))
    if not empties:
        return Declined("an input is not computed in a tensor.empty")
    spare = (i for i in op.init_positions if not op.reads(i) and maps[i] is maps[position])
    target = next((i for i in spare if op.operands[i].type is input.type), None)
    if target is None:
        return Declined("no unread init has an input's type and map")
    init = op.operands[target]
    if init in empties or not all(dominance.is_available(init, owner_of(e)) for e in empties):
        return Declined("the init is not known by the time the tensor.empty is made")
    for empty in empties:
        rw.replace_uses(empty, init)
    rw.set_operand(op, target, op.operands[position])
    rw.set_operand(op, position, empties[0])
    return rw.replace_uses(op.argument_for(position), op.argument_for(target))


@register_pass("eliminate-empty-tensors", title="EmptyTensorEliminationPass")
def eliminate_empty_tensors(root: Op) -> None:
    """Replace a `tensor.empty` by the slice that what is computed in it will be inserted into.

    Bufferization then needs neither the allocation nor the copy.
    """
    eliminate_empties(root)


@pattern(tensor.Empty)
def empty_as_allocation(op: tensor.Empty, rw: Rewriter) -> Outcome:
    """empty(sizes) -> alloc_tensor(sizes)"""
    return rw.replace(op, bufferization.AllocTensor(op.result.type, op.dynamic_sizes))


@register_pass("empty-tensor-to-alloc-tensor", title="EmptyTensorToAllocTensorPass")
def empty_tensor_to_alloc_tensor(root: Op) -> bool:
    """Turn each `tensor.empty` into a `bufferization.alloc_tensor`."""
    return apply_patterns(root, [empty_as_allocation]).changed
