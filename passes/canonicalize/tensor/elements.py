"""Reading one element from where it is computed."""

from __future__ import annotations

from pyopt.dialects.arith import IndexCast
from pyopt.dialects.tensor import Cast, Extract, Generate
from pyopt.ir import Op, Value
from pyopt.ir.effects import is_effect_free, is_removable
from pyopt.ir.types import TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(Extract, name="ExtractFromTensorCast")
def extract_of_cast(op: Extract, rw: Rewriter) -> Outcome:
    """cast(x)[i] -> x[i]"""
    cast = op.tensor.owner
    if not isinstance(cast, Cast) or not isinstance(cast.source.type, TensorType):
        return Declined("the source is not a cast of a ranked tensor")
    return rw.replace(op, Extract(cast.source, op.indices))


@canonicalization(Extract, name="ExtractElementFromIndexCast")
def extract_of_index_cast(op: Extract, rw: Rewriter) -> Outcome:
    """index_cast(x)[i] -> index_cast(x[i])"""
    cast = op.tensor.producer
    if not isinstance(cast, IndexCast):
        return Declined("the source is not an index cast")
    element = rw.value(Extract(cast.operands[0], op.indices))
    return rw.replace(op, cast.create([element], op.result_types))


@canonicalization(Extract, name="ExtractFromTensorGenerate")
def extract_of_generate(op: Extract, rw: Rewriter) -> Outcome:
    """generate(f)[i] -> f(i)"""
    generate = op.tensor.owner
    if not isinstance(generate, Generate) or not is_removable(generate):
        return Declined("the source is not generated without side effects")
    if not is_effect_free(generate) and not _sees_same_memory(generate, op):
        return Declined("memory that the body reads may have changed")
    body = generate.body.entry
    mapping: dict[Value, Value] = dict(zip(body.arguments, op.indices))
    for statement in body.statements:
        rw.clone(statement, mapping)
    element = body.terminator.operands[0]
    return rw.replace(op, mapping.get(element, element))


def _sees_same_memory(earlier: Op, later: Op) -> bool:
    """Whether nothing can write between two ops, of which the first dominates the second."""
    last = earlier.block.ancestor_of(later)
    op: Op | None = earlier
    while last is not None and op is not None and is_removable(op):
        if op is last:
            return True
        op = op.next
    return False
