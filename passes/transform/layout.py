"""The steps that pack operands, and that lower the packs."""

from __future__ import annotations

from functools import partial

from pyopt.dialects import linalg
from pyopt.dialects.transform import layout as steps
from pyopt.ir import Op
from pyopt.rewrite import Declined

from ..linalg.layout.lowering import lower_pack, lower_unpack
from ..linalg.layout.packing import pack, pack_matmul, transpose_packing
from .failures import Silenceable, refusal
from .handles import Payload
from .interpreter import Interpreter, applier, handles_to


@applier(steps.Pack)
def pack_operands(step: steps.Pack, state: Interpreter) -> list[Payload]:
    targets = state.ops(step.target)
    if not targets:
        return [[]]
    op = targets[0]
    if len(targets) > 1 or not isinstance(op, linalg.StructuredOp):
        message = f"requires target to map to exactly 1 LinalgOp (got {len(targets)})"
        raise Silenceable(step, message)
    if len(step.packed_sizes) != op.num_loops:
        raise Silenceable(
            step,
            "requires number of packed sizes match the number of loops "
            f"({len(step.packed_sizes)} vs {op.num_loops})",
        )
    packed = pack(op, state.rewriter(op), state.sizes(step, step.packed_sizes))
    state.explain(step, op, packed)
    if isinstance(packed, Declined):
        raise Silenceable(step, f"data tiling failed: {packed.reason}")
    return [[packed.op]]


@applier(steps.PackGreedily)
def pack_greedily(step: steps.PackGreedily, state: Interpreter) -> list[Payload]:
    """An op that cannot be packed stays in the handle as it is."""
    sizes, ops = state.sizes(step, step.matmul_packed_sizes), []
    for op in state.ops(step.target):
        if isinstance(op, linalg.StructuredOp):
            rw = state.rewriter(op)
            packed = pack_matmul(op, rw, sizes, multiples=step.multiples, order=step.dims_order)
            state.explain(step, op, packed)
            ops.append(op if isinstance(packed, Declined) else packed.op)
    return [ops]


@applier(steps.PackTranspose)
def pack_transpose(step: steps.PackTranspose, state: Interpreter) -> list[Payload]:
    relayouts, ops = state.ops(step.relayout), state.ops(step.compute)
    if not relayouts:
        return [[], [], []]
    if len(relayouts) != 1 or len(ops) != 1:
        raise Silenceable(
            step,
            "requires target to map to exactly 1 packing op and 1 packed op "
            f"(got {len(relayouts)} and {len(ops)})",
        )
    relayout, op = relayouts[0], ops[0]
    if not isinstance(relayout, linalg.Relayout):
        raise Silenceable(step, "requires target to map to a linalg.pack or linalg.unpack")
    if not isinstance(op, linalg.StructuredOp):
        raise Silenceable(step, "requires a LinalgOp target")
    packing, unpacking = _relayouts_around(step, relayout, op)
    counts = packing.source.type.rank, len(packing.inner_tiles)
    for name, order, count in zip(("outer", "inner"), (step.outer_perm, step.inner_perm), counts):
        if order and len(order) != count:
            raise Silenceable(step, f"invalid {name}_perm: {relayout}")
    rw = state.rewriter(op)
    made = transpose_packing(packing, op, unpacking, rw, step.outer_perm, step.inner_perm)
    state.explain(step, op, made)
    if isinstance(made, Declined):
        raise refusal(step, op, made)
    return handles_to(made.op, made.pack, made.unpack if relayout is unpacking else None)


def _relayouts_around(
    step: Op, given: linalg.Relayout, op: linalg.StructuredOp
) -> tuple[linalg.Pack, linalg.UnPack | None]:
    """The pack of an init goes with the unpack of its result, whichever is given."""
    if isinstance(given, linalg.UnPack):
        if given.source.owner is not op:
            raise Silenceable(step, "not produced by the LinalgOp target")
        packing = op.tied_init(given.source).owner
        if not isinstance(packing, linalg.Pack) or not packing.result.has_one_use:
            raise Silenceable(step, "could not find matching pack op")
        return packing, given
    if not isinstance(given, linalg.Pack) or given.users != [op]:
        raise Silenceable(step, "not a single use by the LinalgOp target")
    result = op.tied_result(op.operands.index(given.result))
    users = result.users if result else []
    return given, next((user for user in users if isinstance(user, linalg.UnPack)), None)


@applier(steps.LowerPack)
def lower_packs(step: steps.LowerPack, state: Interpreter) -> list[Payload]:
    lower = partial(lower_pack, insert_single_tile=step.insert_single_tile)
    return state.replace_each(step, linalg.Pack, lower)


@applier(steps.LowerUnPack)
def lower_unpacks(step: steps.LowerUnPack, state: Interpreter) -> list[Payload]:
    lower = partial(lower_unpack, extract_single_tile=step.extract_single_tile)
    return state.replace_each(step, linalg.UnPack, lower)
