"""Turning elementwise ops on tensors into generics."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.dialects.shaped import sizes_of
from pyopt.ir import Block, Builder, Op, Region, Type, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.traits import ELEMENTWISE
from pyopt.ir.types import ShapedType, TensorType, element_type
from pyopt.pipeline import register_pass
from pyopt.rewrite import Rewriter


def _is_on_ranked_tensors(op: Op) -> bool:
    shaped = [t for t in op.operand_types + op.result_types if isinstance(t, ShapedType)]
    return bool(op.traits & ELEMENTWISE and shaped) and all(
        isinstance(type, TensorType) for type in shaped
    )


def _destination(op: Op, type: Type, b: Builder) -> Value:
    """An operand of the right type serves, since the generic reads none of it."""
    assert isinstance(type, TensorType)
    if same := next((value for value in op.operands if value.type is type), None):
        return same
    model = next(value for value in op.operands if isinstance(value.type, TensorType))
    sizes = sizes_of(b, model)
    dynamic = b.indices(sizes[dim] for dim in type.dynamic_dims)
    return b.value(tensor.Empty.create(dynamic, [type]))


def _as_generic(op: Op, b: Builder) -> linalg.Generic:
    inits = [_destination(op, type, b) for type in op.result_types]
    assert isinstance(inits[0].type, TensorType)
    rank, operands = inits[0].type.rank, [*op.operands, *inits]
    block = Block([element_type(value.type) for value in operands])
    scalar = op.create(
        block.arguments[: len(op.operands)],
        map(element_type, op.result_types),
        op.properties,
        op.attributes,
    )
    block.append(scalar)
    block.append(linalg.Yield(scalar.results))
    maps = [
        AffineMap.projection(rank, range(rank) if isinstance(value.type, TensorType) else ())
        for value in operands
    ]
    return linalg.Generic(op.operands, inits, maps, ["parallel"] * rank, Region(block))


@register_pass("convert-elementwise-to-linalg")
def convert_elementwise_to_linalg(root: Op) -> None:
    """Rewrite each arith and math op on ranked tensors as a linalg.generic."""
    for op in filter(_is_on_ranked_tensors, root.walk()):
        rw = Rewriter(before=op)
        rw.replace(op, _as_generic(op, rw))
