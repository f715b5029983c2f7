"""Moves broadcasts and transposes after elementwise ops, and extractions before them."""

from __future__ import annotations

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import arith, memref, vector
from pyopt.dialects.elementwise import Elementwise, like
from pyopt.ir import Op, Type, Value, constant_int, constant_of
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.folding import constant_scalar
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.types import FloatType, IndexType, IntegerType, VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from .building import NOT_LANEWISE, extract, is_lanewise, restated, transpose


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
        return transpose(rw, value, inverse_permutation(permutation)) if is_vector else value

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


def _is_whole_bytes(element: Type) -> bool:
    """Narrower elements are packed in a vector, but not in a buffer."""
    return isinstance(element, IndexType | IntegerType | FloatType) and element.width % 8 == 0


@pattern(vector.Extract)
def load_only_part(op: vector.Extract, rw: Rewriter) -> Outcome:
    """load(m[x])[i] -> load(m[x + i])"""
    load, type = op.source.owner, op.source.type
    if not isinstance(load, vector.Load) or not op.source.has_one_use:
        return Declined("it is not the only user of a load")
    if type.is_scalable or not _is_whole_bytes(load.base.type.element):
        return Declined("the lanes have no addresses of their own")
    position = [index for index in op.position if isinstance(index, Value)]
    if not all(Dominance().is_available(index, load) for index in position):
        return Declined("the position is not known until after the load")
    b, indices = rw.at(before=load), list[Value](load.indices)
    for at, index in enumerate(op.position, len(indices) - type.rank):
        if constant_int(index) != 0:
            indices[at] = b.value(arith.AddI(indices[at], b.index(index), arith.Overflow("nsw")))
    if isinstance(op.result.type, VectorType):
        rw.replace(op, b.value(vector.Load(op.result.type, load.base, indices)))
    else:
        rw.replace(op, b.value(memref.Load(load.base, indices)))
    return rw.erase(load)


@pattern(vector.Store)
def store_unbroadcast(op: vector.Store, rw: Rewriter) -> Outcome:
    """store(broadcast(x): 1) -> store(x)"""
    type, source = op.vector.type, op.vector.owner
    if type.is_scalable or type.num_elements != 1 or op.base.type.element is not type.element:
        return Declined("it does not store one element")
    if not isinstance(source, vector.Broadcast) or not op.vector.has_one_use:
        return Declined("it is not the only user of a broadcast")
    store = vector.Store if isinstance(source.source.type, VectorType) else memref.Store
    rw.replace(op, store(source.source, op.base, op.indices))
    return rw.erase(source)


SINK_INTO_MEMORY = (load_only_part, store_unbroadcast)
