"""Other views of a buffer's memory: a box of it, another layout, another element type."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...ir import IN_PLACE, Folded, Index, Type, Value, constant_int
from ...ir.affine import MAP_ATTR, AffineMap
from ...ir.constraints import ANY_MEMREF, INDEX_TYPE, RANKED_MEMREF, Constraint
from ...ir.fields import Indices, Operand, Operands, Property, Result
from ...ir.folding import static_shape
from ...ir.strides import strided_map
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, I8, MemRefType
from ...syntax.formats import Directive, Writer
from ..roles import SizedBuffer
from ..shaped.base import Named, check_dynamic_sizes, has_layout, mixed_sizes
from ..shaped.sizes import Extent, SizedResults
from ..shaped.slices import Box, Extraction, Strided, reduction_problem, without
from .casts import Cast, ViewLike, fold_casts
from .layouts import STRIDED, has_static_layout, layout_of, plus, strided, times

if TYPE_CHECKING:
    from ...syntax.reader import Reader


class SubView(Extraction, ViewLike, SizedResults, SizedBuffer, name="memref.subview", traits=PURE):
    result_name = "subview"
    source, result = Operand(RANKED_MEMREF), Result(RANKED_MEMREF)
    offsets, sizes, strides = Indices(), Indices(), Indices()

    def __init__(
        self,
        source: Value,
        offsets: Sequence[Index],
        sizes: Sequence[Index],
        strides: Sequence[Index],
        type: Type | None = None,
    ) -> None:
        type = type or self.infer_type(source.type, (offsets, sizes, strides))
        super().__init__(source=source, offsets=offsets, sizes=sizes, strides=strides, result=type)

    @staticmethod
    def infer_type(source: Type, box: Box, dropped: Sequence[int] = ()) -> MemRefType:
        """The type of a box of a strided buffer, without the `dropped` dimensions."""
        offsets, sizes, steps = map(static_shape, box)
        strides, offset = layout_of(source)
        for start, stride in zip(offsets, strides):
            offset = plus(offset, times(start, stride))
        scaled = list(map(times, strides, steps))
        return strided(source, without(sizes, dropped), without(scaled, dropped), offset)

    @property
    def dropped_dims(self) -> tuple[int, ...]:
        """Here the strides, too, tell which unit dimensions remain."""
        if not self.is_rank_reducing:
            return ()
        return self._dropped_by_layout(compare_sizes=True) or super().dropped_dims

    def _dropped_by_layout(self, compare_sizes: bool) -> tuple[int, ...] | None:
        full, type = self.infer_type(self.source.type, self.box), self.result.type
        remaining, dropped = list(zip(type.shape, layout_of(type)[0])), []
        for dim, (size, stride) in reversed(list(enumerate(zip(full.shape, layout_of(full)[0])))):
            fits = remaining and stride == remaining[-1][1]
            if fits and (size == remaining[-1][0] or not compare_sizes):
                remaining.pop()
            elif size == 1:
                dropped.append(dim)
            else:
                return None
        return None if remaining else tuple(reversed(dropped))

    def verify(self) -> None:
        self.check_box()

    def check_part(self) -> None:
        source, result = self.source.type, self.result.type
        if source.memory_space is not result.memory_space:
            raise self.plain_error(
                f"different memory spaces specified for base memref type '{source}' "
                f"and subview memref type '{result}'"
            )
        if not STRIDED.accepts(source):
            raise self.plain_error(f"base type '{source}' is not strided")
        full = self.infer_type(source, self.box)
        similar = f"expected result type to be '{full}' or a rank-reduced version."
        match reduction_problem(full, result):
            case "rank":
                wanted = "expected result rank to be smaller or equal to the source rank"
            case "size":
                wanted = f"{similar} (mismatch of result sizes)"
            case "element":
                wanted = f"expected result element type to be '{full.element}'"
            case _ if not self._has_layout_of(full):
                wanted = f"{similar} (mismatch of result layout)"
            case _:
                return
        raise self.plain_error(f"{wanted}, but got '{result}'")

    def _has_layout_of(self, full: MemRefType) -> bool:
        layout = self.result.type.strides_and_offset()
        if layout is None or layout[1] != layout_of(full)[1]:
            return False
        return any(self._dropped_by_layout(strictly) is not None for strictly in (True, False))

    def result_size(self, result: Value, dim: int) -> Extent:
        return without(self.sizes, self.dropped_dims)[dim]

    def fold(self) -> Folded:
        type, inner = self.result.type, self.source.owner
        if type is not self.source.type:
            return None
        if type.is_static and has_static_layout(type):
            return self.source
        repeats = isinstance(inner, SubView) and inner.sizes == self.sizes
        return self.source if repeats and self.has_zero_offsets and self.has_unit_strides else None


class ReinterpretCast(Strided, ViewLike, name="memref.reinterpret_cast", traits=PURE):
    """Gives the source's allocation a new offset, sizes and strides."""

    result_name = "reinterpret_cast"
    source, result = Operand(ANY_MEMREF), Result(STRIDED)
    offsets, sizes, strides = Indices(), Indices(), Indices()
    format = (
        "$source `to` `offset` `` `:` $offsets `,` `sizes` `` `:` $sizes "
        "`,` `strides` `` `:` $strides attr-dict `:` type($source) `to` type($result)"
    )

    def __init__(
        self,
        source: Value,
        offset: Index,
        sizes: Sequence[Index],
        strides: Sequence[Index],
        type: Type | None = None,
    ) -> None:
        layout = static_shape(strides), static_shape([offset])[0]
        type = type or strided(source.type, static_shape(sizes), *layout)
        super().__init__(source=source, offsets=[offset], sizes=sizes, strides=strides, result=type)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        self.check_lists(result.rank, offset_count=1)
        pair = f"specified for source type '{source}' and result memref type '{result}'"
        if source.memory_space is not result.memory_space:
            raise self.plain_error(f"different memory spaces {pair}")
        if source.element is not result.element:
            raise self.plain_error(f"different element types {pair}")
        strides, offset = layout_of(result)
        for role, in_type, given in (
            ("size", result.shape, self.sizes),
            ("offset", (offset,), self.offsets),
            ("stride", strides, self.strides),
        ):
            for dim, (found, wanted) in enumerate(zip(in_type, static_shape(given))):
                if found not in (DYNAMIC, wanted):
                    raise self.plain_error(
                        f"expected result type with {role} = "
                        f"{'dynamic' if wanted == DYNAMIC else wanted} instead of {found}"
                        + ("" if role == "offset" else f" in dim = {dim}")
                    )

    def fold(self) -> Folded:
        inner, type = self.source.owner, self.result.type
        is_shifted = isinstance(inner, SubView) and not inner.has_zero_offsets
        if (
            isinstance(inner, ReinterpretCast | Cast | SubView)
            and inner is not self
            and not is_shifted
        ):
            self.update(source=inner.source)
            return IN_PLACE
        is_known = type.is_static and has_static_layout(type) and self.offsets == (0,)
        return self.source if is_known and type is self.source.type else None


class BareMap(Directive):
    @classmethod
    def read(cls, r: Reader) -> object:
        return r.read_phrase("BARE_MAP")

    @staticmethod
    def print(p: Writer, map: AffineMap) -> None:
        p.write(map.bare)


class Transpose(Named, ViewLike, name="memref.transpose", traits=PURE):
    result_name = "transpose"
    source, result = Operand(STRIDED), Result(STRIDED)
    permutation = Property(MAP_ATTR)
    format = "$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)"

    def verify(self) -> None:
        map, source, result = self.permutation, self.source.type, self.result.type
        if not map.is_permutation:
            raise self.error("expected a permutation map")
        if map.num_dims != source.rank:
            raise self.error("expected a permutation map of same rank as the input")
        strides, offset = layout_of(source)
        wanted = strided(source, map.select(source.shape), map.select(strides), offset)
        if result.with_layout(wanted.layout) is not wanted or layout_of(result) != layout_of(
            wanted
        ):
            raise self.error(
                f"result type '{result}' is not equivalent to the canonical transposed input type "
                f"'{with_map_layout(wanted)}'"
            )

    def fold(self) -> Folded:
        inner = self.source.owner
        if self.permutation.is_identity and self.source.type is self.result.type:
            return self.source
        if isinstance(inner, Transpose) and inner is not self:
            self.update(
                source=inner.source, permutation=self.permutation.compose(inner.permutation)
            )
            return IN_PLACE
        return None


def with_map_layout(type: MemRefType) -> MemRefType:
    """A strided type with its layout spelt as a map, or left out if it is the default."""
    if layout_of(type) == layout_of(plain := type.with_layout(None)):
        return plain
    return type.with_layout(strided_map(*layout_of(type)).simplified())


_BYTES = Constraint(
    "1D memref of 8-bit signless integer values",
    MemRefType,
    lambda t: t.rank == 1 and t.element is I8,
)


class View(Named, ViewLike, SizedBuffer, name="memref.view", traits=PURE):
    """Reads a run of bytes as a contiguous buffer of any type."""

    result_name = "view"
    source, byte_shift, dynamic_sizes = Operand(_BYTES), Operand(INDEX_TYPE), Operands(INDEX_TYPE)
    result = Result(RANKED_MEMREF)
    format = (
        "$source `[` $byte_shift `]` `` `[` $dynamic_sizes `]` attr-dict "
        "`:` type($source) `to` type($result)"
    )

    def __init__(
        self, source: Value, byte_shift: Value, dynamic_sizes: Sequence[Value], type: Type
    ) -> None:
        super().__init__([source, byte_shift, *dynamic_sizes], [type])

    @property
    def sizes(self) -> tuple[Index, ...]:
        return mixed_sizes(self.result, self.dynamic_sizes)

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        for role, type in (("base", source), ("result", result)):
            if has_layout(type):
                raise self.plain_error(f"unsupported map for {role} memref type '{type}'")
        if source.memory_space is not result.memory_space:
            raise self.plain_error(
                f"different memory spaces specified for base memref type '{source}' "
                f"and view memref type '{result}'"
            )
        check_dynamic_sizes(self, result, self.dynamic_sizes)

    def fold(self) -> Folded:
        type = self.result.type
        is_same = type is self.source.type and type.is_static
        if is_same and constant_int(self.byte_shift) == 0:
            return self.source
        cast = self.source.owner
        is_plain = isinstance(cast, Cast) and not has_layout(cast.source.type)
        return fold_casts(self) if is_plain else None
