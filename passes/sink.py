"""`-control-flow-sink`."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Op, Region
from pyopt.ir.effects import is_effect_free
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter


@register_pass("control-flow-sink")
def control_flow_sink(root: Op) -> None:
    """Move ops that only one branch of an `scf.if` or `scf.index_switch` needs into it."""
    for op in root.walk_post_order():
        if isinstance(op, scf.If | scf.IndexSwitch):
            for region in op.regions:
                _sink_into(region)


def _sink_into(region: Region) -> None:
    users = [op for block in region.blocks for op in block]
    while users:
        for producer in [value.producer for value in users.pop().operands]:
            if producer and producer.block.parent is not region:
                outcome = _sink(producer, region)
                explain("sink_op", producer, outcome)
                if not isinstance(outcome, Declined):
                    users.append(producer)


def _sink(op: Op, region: Region) -> Outcome:
    if not all(region.contains(user.block) for result in op.results for user, _ in result.use_set):
        return Declined("it is used outside the branch")
    if not is_effect_free(op):
        return Declined("it may touch memory")
    return Rewriter(start=region.entry).move(op)
