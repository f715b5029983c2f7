"""Boxes given by offsets, sizes and strides, and the unit dimensions that they may drop."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TypeVar

from ...ir import Builder, Index, Value, constant_int
from ...ir.constraints import I64_ARRAY
from ...ir.folding import same_index
from ...ir.interfaces import SliceLike
from ...ir.types import DYNAMIC, RankedType, TensorType
from .base import Named, check_dynamic_entries, ranked_type, shaped_op

Item = TypeVar("Item")
Box = tuple[Sequence[Index], Sequence[Index], Sequence[Index]]  # Offsets, sizes and strides.


class Strided(SliceLike, Named):
    """An op with lists of offsets, sizes and strides."""

    @property
    def box(self) -> Box:
        return self.offsets, self.sizes, self.strides

    @property
    def static_sizes(self) -> tuple[int, ...]:
        return I64_ARRAY.decode(self.properties["static_sizes"])

    def check_lists(self, rank: int, offset_count: int) -> None:
        lists = [I64_ARRAY.decode(self.properties[f"static_{role}s"]) for role in _ROLES]
        check_dynamic_entries(self, "offsets", "sizes", "strides")
        for first in (1,) if len(lists[0]) == offset_count == 1 else (0, 1):
            one, other = len(lists[first]), len(lists[first + 1])
            if one != other:
                raise self.plain_error(
                    f"expected mixed {_ROLES[first]}s rank to match mixed {_ROLES[first + 1]}s "
                    f"rank ({one} vs {other}) so the rank of the result type is well-formed."
                )
        for role, static, count in zip(_ROLES, lists, (offset_count, rank, rank)):
            if len(static) != count:
                raise self.plain_error(f"expected {count} {role} values, got {len(static)}")
        for role, static in zip(_ROLES, lists[:2]):
            for n in static:
                if DYNAMIC < n < 0:
                    raise self.plain_error(f"expected {role}s to be non-negative, but got {n}")


_ROLES = ("offset", "size", "stride")


class Slice(Strided):
    """Relates a `part` to the box that it fills in a `whole`.

    The part may lack some of the box's dimensions of size 1.
    """

    @property
    def whole(self) -> Value:
        return self.operands[0]

    @property
    def part(self) -> Value:
        return self.results[0]

    @property
    def dropped_dims(self) -> tuple[int, ...]:
        """The dimensions of the box that the part lacks. Of equal choices, the first."""
        remaining, dropped = list(ranked_type(self.part).shape), []
        for dim, size in reversed(list(enumerate(self.static_sizes))):
            if remaining and (size != 1 or remaining[-1] == 1):
                remaining.pop()
            else:
                dropped.append(dim)
        return tuple(reversed(dropped))

    @property
    def is_rank_reducing(self) -> bool:
        return ranked_type(self.part).rank != ranked_type(self.whole).rank

    @property
    def has_unit_strides(self) -> bool:
        return all(constant_int(stride) == 1 for stride in self.strides)

    @property
    def has_zero_offsets(self) -> bool:
        return all(constant_int(offset) == 0 for offset in self.offsets)

    @property
    def covers_whole(self) -> bool:
        """Whether the box is all of a static shape."""
        shape = ranked_type(self.whole).shape
        fits = all(same_index(size, extent) for size, extent in zip(self.sizes, shape))
        return fits and self.has_zero_offsets and self.has_unit_strides

    def check_box(self) -> None:
        whole = ranked_type(self.whole)
        self.check_lists(whole.rank, whole.rank)
        self.check_part()
        if problem := out_of_bounds(whole.shape, self.box):
            raise self.plain_error(problem)

    def check_part(self) -> None:
        raise NotImplementedError


class Extraction(Slice):
    """`%whole[offsets] [sizes] [strides] : type to type`."""

    format = "$source `` $offsets $sizes $strides attr-dict `:` type($source) `to` type($result)"


def out_of_bounds(shape: Sequence[int], box: Box) -> str | None:
    """What is wrong, if the static parts of a box show that it leaves the shape."""
    for dim, (extent, offset, size, stride) in enumerate(zip(shape, *box)):
        if extent == DYNAMIC or not isinstance(offset, int):
            continue
        if offset >= extent:
            return f"offset {dim} is out-of-bounds: {offset} >= {extent}"
        if isinstance(size, int) and isinstance(stride, int):
            last = offset + (size - 1) * stride
            if last >= extent:
                return f"slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
    return None


def unit_dims_between(full: Sequence[int], reduced: Sequence[int]) -> tuple[int, ...] | None:
    """The dimensions of size 1 to drop from one shape to get the other; of equal ones, the last."""
    dropped: list[int] = []
    for dim, size in enumerate(full):
        kept = dim - len(dropped)
        if kept == len(reduced) or size != reduced[kept]:
            if size != 1:
                return None
            dropped.append(dim)
    return tuple(dropped) if len(full) - len(dropped) == len(reduced) else None


def reduction_problem(full: RankedType, reduced: RankedType) -> str | None:
    """Why one type is not the other without some unit dimensions: "rank", "size" or "element"."""
    if reduced.rank > full.rank:
        return "rank"
    if unit_dims_between(full.shape, reduced.shape) is None:
        return "size"
    return None if full.element is reduced.element else "element"


def without(items: Sequence[Item], dropped: Collection[int]) -> list[Item]:
    return [item for position, item in enumerate(items) if position not in dropped]


def slice_of(
    b: Builder,
    value: Value,
    offsets: Sequence[Index],
    sizes: Sequence[Index],
    strides: Sequence[Index],
) -> Value:
    """A new `tensor.extract_slice` or `memref.subview`, of the value's rank."""
    mnemonic = "extract_slice" if isinstance(value.type, TensorType) else "subview"
    return b.value(shaped_op(mnemonic, value.type)(value, offsets, sizes, strides))
