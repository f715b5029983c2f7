"""Ops that rearrange the elements of whole vectors."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...ir import IN_PLACE, Folded, Op, Type, Value
from ...ir.attributes import FloatAttr, IntegerAttr
from ...ir.constraints import I64_ARRAY
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Operand, Property, Result
from ...ir.inference import Inferred, SameAs
from ...ir.traits import PURE
from ...ir.types import F16, F32, IntegerType, VectorType
from ..common import check_that
from ..ub import POISON
from .constants import dense_of, is_poison, number_of, uniform
from .types import (
    ANY_VECTOR,
    FIXED_VECTOR,
    UNIT_DIM,
    VECTOR,
    Dim,
    check_element,
    dims_of,
    element_width,
    rank_of,
    vector_of,
    vector_type,
)

POISON_INDEX = -1  # As a position, or in a shuffle's mask, it picks poison.


class Conversion(Op, traits=PURE):
    """Gives its one operand as a vector of another type."""

    source, result = Operand(ANY_VECTOR), Result(ANY_VECTOR)
    format = "$source attr-dict `:` type($source) `to` type($result)"

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__([source], [type])


def with_source(op: Op, source: Value, **fields: object) -> Folded:
    """Folds an op in place, by giving it another first operand and perhaps other fields."""
    op.set_operand(0, source)
    op.update(**fields)
    return IN_PLACE


def why_not_broadcastable(source: Type, result: Type) -> str | None:
    if not isinstance(result, VectorType):
        return "result type is not a vector"
    if not isinstance(source, VectorType):
        return None if source is result.element else "source type is not a vector"
    if source.rank > result.rank:
        return "source rank higher than destination rank"
    for old, new in zip(dims_of(source), dims_of(result)[result.rank - source.rank :]):
        if old not in (new, UNIT_DIM):
            return f"dimension mismatch ({old} vs. {new})"
    return None


def is_broadcastable(source: Type, result: Type) -> bool:
    return why_not_broadcastable(source, result) is None


class Broadcast(Op, name="vector.broadcast", traits=PURE):
    """Adds leading dimensions, and stretches those of one element."""

    source, result = Operand(), Result(ANY_VECTOR)
    format = Conversion.format

    def __init__(self, source: Value, type: Type) -> None:
        super().__init__([source], [type])

    @property
    def added_rank(self) -> int:
        return self.result.type.rank - rank_of(self.source.type)

    @property
    def stretched_dims(self) -> list[int]:
        """The dimensions of the result that have only one element in the source."""
        old, new = dims_of(self.source.type), dims_of(self.result.type)
        return [at for at, dim in enumerate(old, self.added_rank) if dim != new[at]]

    def verify_signature(self) -> None:
        check_element(self, self.source, "source operand")
        if problem := why_not_broadcastable(self.source.type, self.result.type):
            raise self.error(problem)

    def fold(self) -> Folded:
        source, type = self.source, self.result.type
        if source.type is type:
            return source
        cast = source.owner
        if isinstance(cast, ShapeCast) and is_broadcastable(cast.source.type, type):
            dims = zip(reversed(dims_of(cast.source.type)), reversed(dims_of(source.type)))
            if all(old == new for old, new in dims):  # Only leading unit dimensions differ.
                return with_source(self, cast.source)
        return uniform(source, type)


def splat_source(vector: Value) -> Value | None:
    """The scalar that the vector is a broadcast of."""
    op = vector.owner
    if isinstance(op, Broadcast) and not isinstance(op.source.type, VectorType):
        return op.source
    return None


def broadcast_source(vector: Value) -> Value | None:
    """What the vector is a broadcast of. A cast that adds leading dimensions is one, too."""
    op = vector.owner
    if isinstance(op, ShapeCast):
        old, new = dims_of(op.source.type), dims_of(vector.type)
        return op.source if [UNIT_DIM] * (len(new) - len(old)) + old == new else None
    return op.source if isinstance(op, Broadcast) else None


class ShapeCast(Conversion, name="vector.shape_cast"):
    """The same elements in the same order."""

    def verify_signature(self) -> None:
        source, result = self.source.type, self.result.type
        if source.element is not result.element:
            raise self.error("has different source and result element types")
        for what, old, new in (
            ("elements", source.num_elements, result.num_elements),
            ("scalable dims", sum(source.scalable), sum(result.scalable)),
        ):
            if old != new:
                raise self.error(
                    f"has different number of {what} at source ({old}) and result ({new})"
                )

    def fold(self) -> Folded:
        source, type, inner = self.source, self.result.type, self.source.owner
        if source.type is type:
            return source
        if isinstance(inner, ShapeCast) or (isinstance(inner, Transpose) and inner.keeps_order):
            return with_source(self, inner.source)
        if isinstance(inner, Broadcast) and inner.source.type is type:
            return inner.source
        table = dense_of(source)
        return table.reshaped(type) if table else uniform(source, type)


class BitCast(Conversion, name="vector.bitcast"):
    """Reads the bits of each row as elements of another type."""

    def verify_signature(self) -> None:
        source, result = self.source.type, self.result.type
        check_that(self, source.rank == result.rank, "all of {source, result} have same rank")
        for dim, (old, new) in enumerate(zip(source.shape[:-1], result.shape)):
            if old != new:
                raise self.error(f"dimension size mismatch at: {dim}")
        if row_width(source) != row_width(result):
            what = "minor 1-D vectors" if source.rank else "0-D vector element types"
            raise self.error(f"source/result bitwidth of the {what} must be equal")

    def fold(self) -> Folded:
        source, type, inner = self.source, self.result.type, self.source.owner
        if source.type is type:
            return source
        if isinstance(inner, BitCast):
            return inner.source if inner.source.type is type else with_source(self, inner.source)
        number, old, new = number_of(source), source.type.element, type.element
        if isinstance(number, FloatAttr) and (old, new) == (F16, F32):
            return DenseElementsAttr.splat_of(type, FloatAttr.from_bits(number.bits * 0x10001, F32))
        if isinstance(number, IntegerAttr) and isinstance(new, IntegerType):
            width = number.type.width
            if 0 < width < new.width and new.width % width == 0:
                bits = sum(number.unsigned << shift for shift in range(0, new.width, width))
                return DenseElementsAttr.splat_of(type, IntegerAttr(bits, new))
        return None


def row_width(type: VectorType) -> int:
    """The bits along the last dimension."""
    return element_width(type) * (type.shape[-1] if type.rank else 1)


class Transpose(Op, name="vector.transpose", traits=PURE):
    """Dimension `i` of the result is dimension `permutation[i]` of the source."""

    source, permutation, result = Operand(ANY_VECTOR), Property(I64_ARRAY), Result(ANY_VECTOR)
    format = "$source `,` $permutation attr-dict `:` type($source) `to` type($result)"

    def __init__(self, source: Value, permutation: Sequence[int]) -> None:
        type = vector_type(source)
        dims = dims_of(type)
        result = vector_of([dims[dim] for dim in permutation], type.element)
        super().__init__(source=source, permutation=tuple(permutation), result=result)

    @property
    def keeps_order(self) -> bool:
        """Whether it moves only dimensions of one element."""
        dims = dims_of(self.source.type)
        moved = [dim for dim in self.permutation if dims[dim] != UNIT_DIM]
        return moved == sorted(moved)

    def verify_signature(self) -> None:
        check_element(self, self.source, "operand")
        source, result, permutation = self.source.type, self.result.type, self.permutation
        if source.rank != result.rank:
            raise self.error(f"vector result rank mismatch: {result.rank}")
        if len(permutation) != result.rank:
            raise self.error(f"transposition length mismatch: {len(permutation)}")
        for position, dim in enumerate(permutation):
            if not 0 <= dim < result.rank:
                raise self.error(f"transposition index out of range: {dim}")
            if dim in permutation[:position]:
                raise self.error(f"duplicate position index: {dim}")
            if result.shape[position] != source.shape[dim]:
                raise self.error(f"dimension size mismatch at: {dim}")

    def fold(self) -> Folded:
        source, type = self.source, self.result.type
        is_identity = source.type is type and self.keeps_order
        return uniform(source, type) or (source if is_identity else None)


def _shuffled(v1: VectorType, mask: Sequence[int]) -> VectorType:
    return VectorType([len(mask), *v1.shape[1:]], v1.element)


class Shuffle(Op, name="vector.shuffle", traits=PURE):
    """Picks among the rows of `v1` followed by those of `v2`."""

    v1, v2, mask = Operand(FIXED_VECTOR), Operand(FIXED_VECTOR), Property(I64_ARRAY)
    result = Result(VECTOR, type=Inferred(_shuffled, "v1", "mask"))
    format = "$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)"

    def __init__(self, v1: Value, v2: Value, mask: Iterable[int]) -> None:
        super().__init__(v1=v1, v2=v2, mask=tuple(mask))

    @property
    def row_counts(self) -> tuple[int, int]:
        """A vector without dimensions is one row."""
        return (*self.v1.type.shape, 1)[0], (*self.v2.type.shape, 1)[0]

    def origin_of(self, index: int) -> tuple[Value[VectorType], int]:
        """The operand that an index of the mask picks from, and the row in it."""
        first = self.row_counts[0]
        return (self.v1, index) if index < first else (self.v2, index - first)

    def verify_signature(self) -> None:
        check_element(self, self.v1, "first operand v1")
        check_element(self, self.v2, "second operand v2")
        v1, v2, result = self.v1.type, self.v2.type, self.result.type
        if v1.rank != v2.rank or result.rank != max(v1.rank, 1):
            raise self.error("rank mismatch")
        if not v1.shape[1:] == v2.shape[1:] == result.shape[1:]:
            raise self.error("dimension mismatch")
        if not self.mask:
            raise self.error("invalid mask length")
        if len(self.mask) != result.shape[0]:
            raise self.error("mask length mismatch")
        for number, index in enumerate(self.mask, 1):
            if not POISON_INDEX <= index < sum(self.row_counts):
                raise self.error(f"mask index #{number} out of range")

    def fold(self) -> Folded:
        if not self.v1.type.rank:
            return None
        first, second = self.row_counts
        for source, rows in (self.v1, range(first)), (self.v2, range(first, first + second)):
            if len(rows) == len(self.mask) and tuple(rows) == self.mask:
                return source
        tables = [dense_of(source) for source in self.operands if not is_poison(source)]
        if not tables:
            return POISON
        if self.v1.type.rank > 1 or tables[0] is None or None in tables:
            return None
        elements, any_element = [], tables[0].element(0)  # Any number may stand for poison.
        for source, at in map(self.origin_of, self.mask):
            table = dense_of(source)
            elements.append(table.element(at) if table and at != POISON_INDEX else any_element)
        return DenseElementsAttr.of(self.result.type, elements)


def _doubled(type: VectorType) -> VectorType:
    *outer, last = dims_of(type) or [UNIT_DIM]
    return vector_of([*outer, Dim(last.size * 2, last.scalable)], type.element)


def _halved(type: VectorType) -> VectorType:
    if type.shape[-1] % 2:
        raise ValueError(
            "failed to verify that the trailing dimension of the source vector has an even "
            "number of elements"
        )
    return type.with_shape([*type.shape[:-1], type.shape[-1] // 2])


class Interleave(Op, name="vector.interleave", traits=PURE):
    """[a, b], [x, y] -> [a, x, b, y], in each row."""

    lhs = Operand(ANY_VECTOR)
    rhs = Operand(ANY_VECTOR, type=SameAs("lhs", "all of {lhs, rhs} have same type"))
    result = Result(
        VECTOR,
        type=Inferred(_doubled, "lhs", claim="type of 'result' is double the width of the inputs"),
    )
    format = "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"

    def __init__(self, lhs: Value, rhs: Value) -> None:
        super().__init__(lhs=lhs, rhs=rhs)


class Deinterleave(Op, name="vector.deinterleave", traits=PURE):
    """[a, x, b, y] -> [a, b], [x, y], in each row."""

    _HALF = "the trailing dimension of the results is half the width of source trailing dimension"
    source = Operand(VECTOR)
    res1 = Result(VECTOR, type=Inferred(_halved, "source", claim=_HALF))
    res2 = Result(VECTOR, type=SameAs("res1", "all of {res1, res2} have same type"))
    format = "$source attr-dict `:` type($source) `->` type($res1)"

    def __init__(self, source: Value) -> None:
        super().__init__(source=source)

    def result_names(self) -> tuple[str, str]:
        return "res1", "res2"
