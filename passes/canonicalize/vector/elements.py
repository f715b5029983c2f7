"""Extracting and inserting parts, and vectors that are made element by element."""

from __future__ import annotations

from itertools import product
from math import prod

from pyopt.dialects.vector import (
    POISON_INDEX,
    Broadcast,
    Extract,
    FromElements,
    Insert,
    ShapeCast,
    ToElements,
    broadcast_source,
    is_broadcastable,
    splat_source,
)
from pyopt.dialects.vector.constants import MOST_LISTED, box
from pyopt.ir import Value
from pyopt.ir.types import VectorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

_GAPS = Declined("some element is never inserted")
_SCALAR = Declined("it extracts a scalar")


@canonicalization(Extract, name="ExtractOpFromBroadcast")
def extract_of_broadcast(op: Extract, rw: Rewriter) -> Outcome:
    """broadcast(x)[i] -> broadcast(x), if the part holds all of x"""
    source = broadcast_source(op.source)
    if source is None or not is_broadcastable(source.type, op.result.type):
        return Declined("the part is not a broadcast")
    return rw.replace(op, Broadcast(source, op.result.type))


@canonicalization(Extract)
def extract_all_of_shape_cast(op: Extract, rw: Rewriter) -> Outcome:
    """shape_cast(x)[0] -> shape_cast(x), if the part holds all of x"""
    cast, type = op.source.owner, op.result.type
    if not isinstance(type, VectorType):
        return _SCALAR
    if not isinstance(cast, ShapeCast) or not _is_as_long(cast.source.type, type):
        return Declined("the part is not all of a reshaped vector")
    return rw.replace(op, ShapeCast(cast.source, type))


def _is_as_long(a: VectorType, b: VectorType) -> bool:
    return a.num_elements == b.num_elements and sum(a.scalable) == sum(b.scalable)


@canonicalization(Extract)
def extract_of_elements(op: Extract, rw: Rewriter) -> Outcome:
    """[[a, b], [c, d]][1] -> [c, d]"""
    whole, type, position = op.source.owner, op.result.type, op.static_position
    if not isinstance(type, VectorType):
        return _SCALAR
    if not isinstance(whole, FromElements) or position is None or POISON_INDEX in position:
        return Declined("it is not a known part of a list of elements")
    (start,) = box(op.source.type.shape, position)
    return rw.replace(op, FromElements(whole.elements[start : start + type.num_elements], type))


@canonicalization(Insert, name="InsertToBroadcast")
def insert_everything(op: Insert, rw: Rewriter) -> Outcome:
    """x : 4 into y[0] : 1x4 -> broadcast(x)"""
    part, type = op.value.type, op.dest.type
    if not isinstance(part, VectorType) or not op.fits or not _is_as_long(part, type):
        return Declined("it does not insert a vector that fills the destination")
    return rw.replace(op, Broadcast(op.value, type))


@canonicalization(Insert, name="InsertSplatToSplat")
def insert_splat_into_itself(op: Insert, rw: Rewriter) -> Outcome:
    """broadcast(s) into broadcast(s)[i] -> broadcast(s)"""
    scalar = splat_source(op.value)
    if scalar is None or scalar is not splat_source(op.dest):
        return Declined("the two are not broadcasts of one scalar")
    return rw.replace(op, Broadcast(scalar, op.dest.type))


@canonicalization(Insert, name="InsertChainFullyInitialized")
def insert_every_element(op: Insert, rw: Rewriter) -> Outcome:
    """b into (a into x[0])[1] : 2 -> [a, b]"""
    type = op.dest.type
    if type.is_scalable or type.num_elements > MOST_LISTED:
        return Declined("the length is not known, or is too great")
    if any(isinstance(user, Insert) and user.dest is op.result for user in op.users):
        return Declined("the chain of insertions goes on")
    parts = _covering_parts(op)
    if isinstance(parts, Declined):
        return parts
    elements: dict[int, Value] = {}
    for start, value in reversed(parts):
        is_vector = isinstance(value.type, VectorType)
        scalars = rw.insert(ToElements(value)).results if is_vector else [value]
        elements.update(enumerate(scalars, start))
    return rw.replace(op, FromElements([elements[at] for at in range(len(elements))], type))


def _covering_parts(last: Insert) -> list[tuple[int, Value]] | Declined:
    """The flat start and the value of each insertion, from the last back until all is written."""
    type, chain = last.dest.type, [last]
    while isinstance(earlier := chain[-1].dest.owner, Insert):
        if not earlier.result.has_one_use:
            return Declined("a vector along the chain has other uses")
        chain.append(earlier)
    positions = [op.static_position for op in chain if op.static_position is not None and op.fits]
    if len(positions) < len(chain) or any(POISON_INDEX in position for position in positions):
        return Declined("a position is not known")
    parts, written = [], set[int]()
    lengths = [prod(type.shape[len(op.position) :]) for op in chain]
    if sum(lengths) < type.num_elements:
        return _GAPS
    for op, position, length in zip(chain, positions, lengths):
        (start,) = box(type.shape, position)
        parts.append((start, op.value))
        written.update(range(start, start + length))
        if len(written) == type.num_elements:
            return parts
    return _GAPS


@canonicalization(ToElements, name="ToElementsOfBroadcast")
def elements_of_broadcast(op: ToElements, rw: Rewriter) -> Outcome:
    """to_elements(broadcast([a, b])) -> a, b, a, b"""
    broadcast = op.source.owner
    if not isinstance(broadcast, Broadcast) or not isinstance(broadcast.source.type, VectorType):
        return Declined("the source is not a broadcast of a vector")
    shape, elements = broadcast.source.type.shape, rw.insert(ToElements(broadcast.source)).results
    places = (place[broadcast.added_rank :] for place in product(*map(range, op.source.type.shape)))
    origins = ([at % size for at, size in zip(place, shape)] for place in places)
    return rw.replace(op, [elements[box(shape, origin)[0]] for origin in origins])


@canonicalization(FromElements)
def equal_elements(op: FromElements, rw: Rewriter) -> Outcome:
    """[a, a, a] -> broadcast(a)"""
    if len(set(op.elements)) > 1:
        return Declined("the elements differ")
    return rw.replace(op, Broadcast(op.elements[0], op.dest.type))


@canonicalization(FromElements, name="FromElementsToShapeCast")
def consecutive_elements(op: FromElements, rw: Rewriter) -> Outcome:
    """[x[1, 0], x[1, 1]] -> shape_cast(x[1])"""
    first, count = op.elements[0].owner, len(op.elements)
    if not isinstance(first, Extract) or first.source.type.is_scalable:
        return Declined("the first element is not extracted from a vector of known length")
    shape, depth, length = first.source.type.shape, len(first.position), 1
    while depth and length < count:
        depth -= 1
        length *= shape[depth]
    prefix = first.position[:depth]
    if length == count > 1 and all(isinstance(index, int) for index in prefix):
        places = zip(op.elements, product(*map(range, shape[depth:])))
        if all(_is_part(element, first.source, prefix + place) for element, place in places):
            return rw.replace(op, ShapeCast(rw.fold(Extract(first.source, prefix)), op.dest.type))
    return Declined("the elements are not those of one part of a vector, in order")


def _is_part(value: Value, whole: Value, position: tuple[object, ...]) -> bool:
    op = value.owner
    return isinstance(op, Extract) and op.source is whole and op.position == position
