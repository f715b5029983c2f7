"""Moves broadcasts and transposes after elementwise ops, and extractions before them."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.dialects.elementwise import Elementwise, like
from pyopt.ir import Op, Value, constant_of
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.folding import constant_scalar
from pyopt.ir.types import VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import extract, inverse, is_lanewise, restated, transpose

NOT_LANEWISE = Declined("it does not make one vector lane by lane")


@pattern(Elementwise, vector.FMA)
def sink_transposes(op: Op, rw: Rewriter) -> Outcome:
    """f(transpose(a), transpose(b)) -> transpose(f(a, b))"""
    if not is_lanewise(op):
        return NOT_LANEWISE
    variables = [value.owner for value in op.operands if constant_of(value) is None]
    transposes = [each for each in variables if isinstance(each, vector.Transpose)]
    if not transposes or len(transposes) < len(variables):
        return Declined("the operands are not transposes and constants")
    permutation = transposes[0].permutation
    if any(each.permutation != permutation for each in transposes):
        return Declined("the operands are transposed differently")

    def untransposed(value: Value) -> Value:
        if isinstance(value.owner, vector.Transpose):
            return value.owner.source
        is_vector = isinstance(value.type, VectorType)
        return transpose(rw, value, inverse(permutation)) if is_vector else value

    type = like(transposes[0].source.type, element_type(op.results[0].type))
    inner = rw.value(restated(op, [untransposed(value) for value in op.operands], type))
    return rw.replace(op, vector.Transpose(inner, permutation))


def _is_splat(value: Value) -> bool:
    constant = constant_of(value)
    return isinstance(constant, DenseElementsAttr) and constant.is_splat


@pattern(Elementwise)
def sink_broadcasts(op: Op, rw: Rewriter) -> Outcome:
    """f(broadcast(a), broadcast(b)) -> broadcast(f(a, b))"""
    if not is_lanewise(op):
        return NOT_LANEWISE
    variables = [value.owner for value in op.operands if not _is_splat(value)]
    sources = [each.source.type for each in variables if isinstance(each, vector.Broadcast)]
    if not sources or len(sources) < len(variables):
        return Declined("the operands are not broadcasts and splats")
    result = op.results[0].type
    type = like(sources[0], element_type(result))
    if any(like(source, element_type(result)) is not type for source in sources):
        return Declined("the operands are broadcast from different shapes")

    def narrowed(value: Value) -> Value:
        if isinstance(value.owner, vector.Broadcast):
            return value.owner.source
        scalar = constant_scalar(value)
        assert scalar is not None
        if isinstance(type, VectorType):
            scalar = DenseElementsAttr.splat_of(type.with_element(element_type(value.type)), scalar)
        return rw.value(arith.Constant(scalar))

    inner = rw.value(restated(op, [narrowed(value) for value in op.operands], type))
    return rw.replace(op, vector.Broadcast(inner, result))


@pattern(vector.Extract)
def extract_first(op: vector.Extract, rw: Rewriter) -> Outcome:
    """f(a, b)[i] -> f(a[i], b[i])"""
    producer, position = op.source.producer, op.static_position
    if producer is None or not is_lanewise(producer) or isinstance(producer, vector.FMA):
        return Declined("the source is not made by an op that also takes scalars")
    if not op.source.has_one_use:
        return Declined("the source has other uses")
    if len(set(producer.operand_types)) != 1:
        return Declined("the source's operands differ in type")
    if position is None:
        return Declined("the position is dynamic")
    if op.result.type is not vector.part_type(op.source.type, len(position)):
        return Declined("it also converts between an element and a vector of one")
    b = rw.at(before=producer, location=producer.location)
    parts = {value: extract(b, value, *position) for value in producer.operands}
    operands = [parts[value] for value in producer.operands]
    rw.replace(op, b.value(restated(producer, operands, op.result.type)))
    return rw.erase(producer)


SINK_PATTERNS = (sink_transposes, sink_broadcasts, extract_first)
