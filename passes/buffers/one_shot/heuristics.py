"""The order of the decisions. Of two operands that conflict, the later one gets the copy."""

from __future__ import annotations

from pyopt.dialects.flow import RegionBranch
from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Op
from pyopt.ir.traits import RETURN_LIKE

from .flow import Flow


def in_order_of_decision(ops: list[Op], root: Op, flow: Flow) -> list[Op]:
    """`ops` are those in `root` that have tensors, each after its contents."""
    match flow.options.analysis_heuristic:
        case "top-down":
            return ops
        case "bottom-up":
            return ops[::-1]
        case "bottom-up-from-terminators":
            return list(dict.fromkeys([*_yielded_first(ops, flow), *reversed(root.walk())]))
        case "fuzzer":
            return _shuffled(ops, flow.options.analysis_fuzzer_seed)


def _yielded_first(ops: list[Op], flow: Flow) -> dict[Op, None]:
    """Each terminator of a region, followed by the ops that made the buffers it passes on."""
    order: dict[Op, None] = {}
    for end in filter(_leaves_region, ops):
        order[end] = None
        pending = list(filter(is_tensor, end.operands))
        while pending:
            value = pending.pop()
            if value.producer and value.producer not in order:
                order[value.producer] = None
                pending += [source.value for source in flow.sources(value)]
    return order


def _leaves_region(op: Op) -> bool:
    is_last_in_branch = op.next is None and isinstance(op.parent_op, RegionBranch)
    return is_last_in_branch or bool(op.traits & RETURN_LIKE)


def _shuffled(ops: list[Op], seed: int) -> list[Op]:
    """In the order that mlir-opt draws from C++'s `mt19937(seed)`, which only seeds differently."""
    from random import Random  # Slow to import, and only this heuristic needs it.

    state = [seed % 2**32]
    for i in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + i) % 2**32)
    generator, ops = Random(), list(ops)
    generator.setstate((3, (*state, len(state)), None))
    for i in range(len(ops) - 1):
        other = i + generator.getrandbits(32) % (len(ops) - i)
        ops[i], ops[other] = ops[other], ops[i]
    return ops
