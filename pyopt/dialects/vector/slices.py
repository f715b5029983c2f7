"""Boxes of vectors, at static offsets."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ...ir import Folded, Op, Type, Value
from ...ir.constraints import I64_ATTR, I64_LIST, Constraint
from ...ir.fields import Operand, Property, Result
from ...ir.inference import SameAs
from ...ir.traits import PURE
from ...ir.types import VectorType
from ..common import check_that
from .constants import box, dense_of, picked
from .shapes import with_source
from .types import VECTOR, check_element, vector_type

LIKE_DEST = SameAs("dest", "all of {dest, result} have same type")
_ROW = Constraint(" of ranks 1", VectorType, lambda t: t.rank == 1)
_SCALABLE_ROW = Constraint(_ROW.summary, VectorType, lambda t: t.rank == 1 and t.is_scalable)


class _StridedSlice(Op, traits=PURE):
    """Every stride is 1."""

    offsets, strides = Property(I64_LIST), Property(I64_LIST)

    def _confine(
        self, what: str, numbers: Iterable[int], low: int, ends: Iterable[int], slack: int
    ) -> None:
        for dim, (number, end) in enumerate(zip(numbers, ends)):
            if not low <= number < end + slack:
                raise self.error(
                    f"expected {what} dimension {dim} to be confined to [{low}, {end + slack})"
                )

    def _check_strides(self) -> None:
        if any(stride != 1 for stride in self.strides):
            raise self.error("expected strides to be confined to [1, 2)")

    def _check_whole(self, dim: int, size: int, whole: int) -> None:
        if size != whole:
            raise self.error(
                f"expected size at idx={dim} to match the corresponding base size from the "
                f"input vector ({size} vs {whole})"
            )


class ExtractStridedSlice(_StridedSlice, name="vector.extract_strided_slice"):
    """The dimensions beyond those of `sizes` are kept whole."""

    source, sizes, result = Operand(VECTOR), Property(I64_LIST), Result(VECTOR)
    format = "$source attr-dict `:` type($source) `to` type($result)"

    def __init__(self, source: Value, offsets: Sequence[int], sizes: Sequence[int]) -> None:
        type = vector_type(source)
        super().__init__(
            source=source,
            offsets=offsets,
            sizes=sizes,
            strides=[1] * len(sizes),
            result=type.with_shape([*sizes, *type.shape[len(sizes) :]]),
        )

    @property
    def origin(self) -> tuple[int, ...]:
        """An offset for every dimension."""
        return self.offsets + (0,) * (self.source.type.rank - len(self.offsets))

    def verify_signature(self) -> None:
        check_element(self, self.source, "operand")
        source, offsets, sizes = self.source.type, self.offsets, self.sizes
        if not len(offsets) == len(sizes) == len(self.strides):
            raise self.error("expected offsets, sizes and strides attributes of same size")
        if len(offsets) > source.rank:
            raise self.error("expected offsets attribute of rank no greater than vector rank")
        self._confine("offsets", offsets, 0, source.shape, 0)
        self._confine("sizes", sizes, 1, source.shape, 1)
        self._check_strides()
        self._confine("sum(offsets, sizes)", map(sum, zip(offsets, sizes)), 1, source.shape, 1)
        expected = source.with_shape([*sizes, *source.shape[len(sizes) :]])
        if self.result.type is not expected:
            raise self.error(f"expected result type to be '{expected}'")
        for dim, size in enumerate(sizes):
            if source.scalable[dim]:
                self._check_whole(dim, size, source.shape[dim])

    def fold(self) -> Folded:
        source, type = self.source, self.result.type
        if source.type is type:
            return source
        if (table := dense_of(source)) is not None:
            if table.is_splat:
                return table.reshaped(type)
            return picked(table, box(source.type.shape, self.offsets, type.shape), type)
        insert = last_overlap(source, self.origin, type.shape, type.rank)
        if insert is None or (offsets := insert.locate(self.origin, type.shape)) is None:
            return None
        return with_source(self, insert.value, offsets=offsets[: len(self.offsets)])


class InsertStridedSlice(_StridedSlice, name="vector.insert_strided_slice"):
    """The value may lack leading dimensions of `dest`."""

    value, dest, result = Operand(VECTOR), Operand(VECTOR), Result(VECTOR, type=LIKE_DEST)
    format = "$value `,` $dest attr-dict `:` type($value) `into` type($dest)"

    def __init__(self, value: Value, dest: Value, offsets: Sequence[int]) -> None:
        strides = [1] * vector_type(value).rank
        super().__init__(value=value, dest=dest, offsets=offsets, strides=strides)

    @property
    def sizes(self) -> tuple[int, ...]:
        """A size for every dimension of `dest`."""
        return (1,) * (self.dest.type.rank - self.value.type.rank) + self.value.type.shape

    def overlaps(self, origin: Sequence[int], sizes: Sequence[int]) -> bool:
        spans = zip(origin, sizes, self.offsets, self.sizes)
        return all(at < start + length and start < at + size for at, size, start, length in spans)

    def locate(self, origin: Sequence[int], sizes: Sequence[int]) -> list[int] | None:
        """Where a box of the result lies in `value`, if all of it does."""
        offsets = [at - start for at, start in zip(origin, self.offsets)]
        if all(0 <= at <= length - size for at, size, length in zip(offsets, sizes, self.sizes)):
            return offsets[-self.value.type.rank :]
        return None

    def fold(self) -> Folded:
        return self.value if self.value.type is self.dest.type else None

    def verify_signature(self) -> None:
        check_element(self, self.value, "operand #0")
        value, dest = self.value.type, self.dest.type
        if len(self.offsets) != dest.rank:
            raise self.error("expected offsets of same size as destination vector rank")
        if len(self.strides) != value.rank:
            raise self.error("expected strides of same size as source vector rank")
        if (lacking := dest.rank - value.rank) < 0:
            raise self.error("expected source rank to be no greater than destination rank")
        self._confine("offsets", self.offsets, 0, dest.shape, 0)
        self._check_strides()
        ends = map(sum, zip(self.offsets, self.sizes))
        self._confine("sum(offsets, source vector shape)", ends, 1, dest.shape, 1)
        for dim, size in enumerate(value.shape):
            if value.scalable[dim] != dest.scalable[lacking + dim]:
                raise self.error(f"mismatching scalable flags (at source vector idx={dim})")
            if value.scalable[dim]:
                self._check_whole(dim, size, dest.shape[lacking + dim])


def last_overlap(
    vector: Value, origin: Sequence[int], sizes: Sequence[int], rank: int
) -> InsertStridedSlice | None:
    """In a chain of insertions of at least that rank, the last that writes to the box."""
    insert = vector.owner
    while isinstance(insert, InsertStridedSlice) and insert.value.type.rank >= rank:
        if insert.overlaps(origin, sizes):
            return insert
        insert = insert.dest.owner
    return None


class ScalableExtract(Op, name="vector.scalable.extract", traits=PURE):
    """A run of a scalable row. `pos` scales if the run does."""

    source, pos, result = Operand(_SCALABLE_ROW), Property(I64_ATTR), Result(_ROW)
    format = "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)"

    def __init__(self, source: Value, pos: int, type: Type) -> None:
        super().__init__(source=source, pos=pos, result=type)

    def verify_signature(self) -> None:
        part = self.result.type
        is_same = part.element is self.source.type.element
        check_that(self, is_same, "all of {source, result} have same element type")
        is_aligned = self.pos % part.num_elements == 0
        check_that(self, is_aligned, "position is a multiple of the result length.")


class ScalableInsert(Op, name="vector.scalable.insert", traits=PURE):
    value, dest, pos = Operand(_ROW), Operand(_SCALABLE_ROW), Property(I64_ATTR)
    result = Result(_SCALABLE_ROW, type=LIKE_DEST)
    format = "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)"

    def __init__(self, value: Value, dest: Value, pos: int) -> None:
        super().__init__(value=value, dest=dest, pos=pos)

    def verify_signature(self) -> None:
        part = self.value.type
        is_same = part.element is self.dest.type.element
        check_that(self, is_same, "all of {valueToStore, dest} have same element type")
        is_aligned = self.pos % part.num_elements == 0
        check_that(self, is_aligned, "position is a multiple of the source length.")
