"""Reading inputs of one element inside a generic's body, and not through a map."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import Op
from pyopt.ir.types import TensorType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern

from .elementwise.operands import without_inputs


@pattern(linalg.Generic, name="InlineScalarOperands")
def inline_scalar_operands(op: linalg.Generic, rw: Rewriter) -> Outcome:
    """generic{f(., .)}(x, y[c]) -> generic{f(., extract(y, c))}(x)"""
    if not op.has_tensor_semantics:
        return Declined("it is not on tensors")
    inside, scalars = rw.at(start=op.body.entry), {}
    for position, operand in reversed(list(enumerate(op.inputs))):
        place = op.indexing_maps[position].constants
        if place is not None and isinstance(operand.type, TensorType):
            scalars[position] = inside.value(tensor.Extract(operand, inside.indices(place)))
        elif place is not None:
            scalars[position] = operand
    if not scalars:
        return Declined("no input has a constant map")
    for position, scalar in scalars.items():
        rw.replace_uses(op.argument_for(position), scalar)
    return without_inputs(op, scalars, rw)


@register_pass("linalg-inline-scalar-operands")
def linalg_inline_scalar_operands(root: Op) -> None:
    """Move each input of a linalg.generic that has a constant map into its body."""
    apply_patterns(root, [inline_scalar_operands])
