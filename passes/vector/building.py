"""Short names for the ops that every vector rewrite builds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, update_wrapper
from itertools import product

from pyopt.dialects import arith, ub, vector
from pyopt.dialects.elementwise import splat_attr
from pyopt.ir import Builder, Index, Op, Type, Value
from pyopt.ir.elements import is_numeric
from pyopt.ir.traits import ELEMENTWISE
from pyopt.ir.types import IntegerType, VectorType, element_type
from pyopt.rewrite import Declined, Outcome, Pattern, pattern

MASKED = Declined("it is inside a vector.mask")
NOT_LANEWISE = Declined("it does not make one vector lane by lane")
NO_ARITHMETIC = Declined("arith has no op of its kind for its elements")
SCALABLE = Declined("a scalable dimension cannot be unrolled")


def configured(rewrite: Callable[..., Outcome], *roots: type[Op], **options: object) -> Pattern:
    """The pattern that calls `rewrite` with these options."""
    return pattern(*roots)(update_wrapper(partial(rewrite, **options), rewrite))


def extract(b: Builder, source: Value, *position: Index) -> Value:
    return b.value(vector.Extract(source, position))


def extract_optional(b: Builder, source: Value | None, *position: Index) -> Value | None:
    return None if source is None else extract(b, source, *position)


def insert(b: Builder, value: Value, dest: Value, *position: Index) -> Value:
    return b.value(vector.Insert(value, dest, position))


def broadcast(b: Builder, source: Value, type: Type) -> Value:
    return b.value(vector.Broadcast(source, type))


def transpose(b: Builder, source: Value, permutation: Sequence[int]) -> Value:
    """Builds nothing for the identity."""
    if list(permutation) == sorted(permutation):
        return source
    return b.value(vector.Transpose(source, permutation))


def reshape(b: Builder, source: Value, dims: Iterable[vector.Dim]) -> Value:
    return b.value(vector.ShapeCast(source, vector.vector_of(dims, element_type(source.type))))


def flatten(b: Builder, source: Value) -> Value:
    return reshape(b, source, [merged(vector.dims_of(source.type))])


def shuffle(b: Builder, first: Value, second: Value, picks: Iterable[int]) -> Value:
    return b.value(vector.Shuffle(first, second, picks))


def zeros(b: Builder, type: Type) -> Value:
    """What a result starts as. Elements that are no numbers start as poison."""
    splat = splat_attr(0, type) if is_numeric(element_type(type)) else None
    return poison(b, type) if splat is None else b.value(arith.Constant(splat))


def poison(b: Builder, type: Type) -> Value:
    return b.value(ub.Poison(type))


def both(b: Builder, first: Value, second: Value | None) -> Value:
    """The conjunction of two masks or conditions, of which the second may be absent."""
    return first if second is None else b.value(arith.AndI(first, second))


def stack(b: Builder, dest: Value, rows: Iterable[Value]) -> Value:
    """Inserts each row in turn, as soon as it has been built."""
    for at, row in enumerate(rows):
        dest = insert(b, row, dest, at)
    return dest


def restated(op: Op, operands: Iterable[Value], *types: Type) -> Op:
    """A detached op like this one, with other operands and result types."""
    return type(op).create(operands, types, op.properties, op.attributes)


def is_lanewise(op: Op | None) -> bool:
    """Whether it makes one vector, each lane from the same lane of its operands."""
    if op is None or not op.traits & ELEMENTWISE or len(op.results) != 1:
        return False
    return isinstance(op.results[0].type, VectorType)


def can_combine(kind: str, type: Type) -> bool:
    element = element_type(type)
    has_sign = isinstance(element, IntegerType) and element.signedness
    return not has_sign and vector.combiner(kind, type) is not None


def merged(dims: Iterable[vector.Dim]) -> vector.Dim:
    """The one dimension that holds as many elements. At most one of them may be scalable."""
    size, is_scalable = 1, False
    for dim in dims:
        size, is_scalable = size * dim.size, is_scalable or dim.scalable
    return vector.Dim(size, is_scalable)


def positions(shape: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """Every position in the shape, in row-major order."""
    return product(*map(range, shape))
