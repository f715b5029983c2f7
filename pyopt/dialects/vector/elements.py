"""Reading and replacing what lies at a position in a vector: an element, or a smaller vector."""

from __future__ import annotations

from collections.abc import Sequence
from operator import add
from typing import TYPE_CHECKING

from ...ir import IN_PLACE, Folded, Index, Op, Type, Value, constant_int
from ...ir.constraints import I64_ARRAY
from ...ir.fields import Indices, Operand, Result
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, VectorType, contiguous_strides
from ..ub import POISON
from .constants import FOLDED_ELEMENTS, box, dense_of, overwritten, picked, uniform
from .making import FromElements
from .shapes import POISON_INDEX, ShapeCast, Shuffle, Transpose, broadcast_source, with_source
from .slices import LIKE_DEST, ExtractStridedSlice, InsertStridedSlice, last_overlap
from .types import (
    ANY_VECTOR,
    UNIT_DIM,
    check_element,
    dims_of,
    rank_of,
    vector_or_scalar,
    vector_type,
)


def part_type(type: VectorType, depth: int) -> Type:
    """What lies at a position of so many indices."""
    return vector_or_scalar(dims_of(type)[depth:], type.element)


class Positioned(Op, traits=PURE):
    if TYPE_CHECKING:

        @property
        def position(self) -> tuple[Index, ...]: ...

    @property
    def static_position(self) -> tuple[int, ...] | None:
        """None if any index is a value."""
        static = I64_ARRAY.decode(self.properties["static_position"])
        return None if DYNAMIC in static else static

    def _make_static(self, type: VectorType) -> Folded:
        """Folds the constant indices that are in bounds into the op."""
        position = list(self.position)
        for dim, (index, size) in enumerate(zip(map(constant_int, position), type.shape)):
            if index is not None and POISON_INDEX <= index < size:
                position[dim] = index
        if tuple(position) == self.position:
            return None
        self.update(position=position)
        return IN_PLACE

    def _check_dynamic_indices(self) -> None:
        static = I64_ARRAY.decode(self.properties["static_position"])
        if static.count(DYNAMIC) != len(self.layout().operand_groups(self)[-1]):
            raise self.error(
                "mismatch between dynamic and static positions (kDynamic marker but no "
                "corresponding dynamic position) -- this can only happen due to an incorrect "
                "fold/rewrite"
            )

    def _check_bounds(self, type: VectorType, bound: str) -> None:
        for number, (index, size) in enumerate(zip(self.position, type.shape), 1):
            if isinstance(index, int) and not POISON_INDEX <= index < size:
                raise self.error(
                    f"expected position attribute #{number} to be a non-negative integer "
                    f"smaller than the corresponding {bound}"
                )


class Extract(Positioned, name="vector.extract"):
    source, position, result = Operand(ANY_VECTOR), Indices(), Result()
    format = "$source `` $position attr-dict `:` type($result) `from` type($source)"

    def __init__(self, source: Value, position: Sequence[Index] = ()) -> None:
        result = part_type(vector_type(source), len(position))
        super().__init__(source=source, position=position, result=result)

    def verify_signature(self) -> None:
        check_element(self, self.source, "operand")
        source, result = self.source.type, self.result.type
        if isinstance(result, VectorType) and result.rank == 0:
            raise self.plain_error("expected a scalar instead of a 0-d vector as the result type")
        self._check_dynamic_indices()
        if len(self.position) > source.rank:
            raise self.error("expected position attribute of rank no greater than vector rank")
        self._check_bounds(source, "vector dimension or poison (-1)")
        part = part_type(source, len(self.position))
        # An element and a vector of only that one may stand for each other.
        shapes = {type.shape if isinstance(type, VectorType) else () for type in (part, result)}
        if part is not result and shapes != {(), (1,)}:
            raise self.error(
                f"inferred type(s) '{part}' are incompatible with return type(s) of "
                f"operation '{result}'"
            )

    def fold(self) -> Folded:
        source, type = self.source, self.result.type
        if source.type is type and not self.position:
            return source
        changed = self._make_static(source.type)
        if POISON_INDEX in self.position:
            return POISON
        if constant := uniform(source, type):
            return constant
        if type is not part_type(source.type, len(self.position)):
            return changed
        if (original := broadcast_source(source)) and (folded := self._from_broadcast(original)):
            return folded
        position = self.static_position
        return changed if position is None else self._from_producer(position) or changed

    def _from_broadcast(self, original: Value) -> Folded:
        if original.type is self.result.type:
            return original
        dims, kept = dims_of(original.type), dims_of(self.result.type)
        depth = len(dims) - len(kept)
        if depth < 0 or dims[depth:] != kept:
            return None
        indices = self.position[len(self.position) - depth :]
        position = [0 if dim == UNIT_DIM else index for dim, index in zip(dims, indices)]
        return with_source(self, original, position=position)

    def _from_producer(self, position: tuple[int, ...]) -> Folded:
        source, type = self.source, self.result.type
        shape, part = source.type.shape, source.type.shape[len(position) :]
        origin, sizes = position + (0,) * len(part), (1,) * len(position) + part
        if (table := dense_of(source)) is not None:
            positions = box(shape, position, part)
            if isinstance(type, VectorType):
                return picked(table, positions, type)
            return table.element(positions[0])
        match op := source.owner:
            case FromElements() if not part:
                return op.elements[box(shape, position)[0]]
            case Extract():
                return self._from_extracts(position)
            case Insert() | Transpose():
                return self._from_inserts(position)
            case ShapeCast():
                return self._from_reshaped(op.source, position)
            case Shuffle() if len(position) == op.v1.type.rank == 1:
                chosen, row = op.origin_of(op.mask[position[0]])
                return with_source(self, chosen, position=[row])
            case ExtractStridedSlice() if op.source.type.shape[len(position) :] == part:
                return with_source(self, op.source, position=[*map(add, position, op.origin)])
            case InsertStridedSlice() if insert := last_overlap(source, origin, sizes, len(part)):
                if (inner := insert.locate(origin, sizes)) is not None:
                    return with_source(self, insert.value, position=inner[: len(inner) - len(part)])
        return None

    def _from_extracts(self, position: tuple[int, ...]) -> Folded:
        source = self.source
        while isinstance(outer := source.owner, Extract):
            if outer.static_position is None or len(outer.position) == outer.source.type.rank:
                return None
            source, position = outer.source, outer.static_position + position
        return with_source(self, source, position=position)

    def _from_inserts(self, position: tuple[int, ...]) -> Folded:
        """Follows the part back through transposes, and past insertions into other parts."""
        source: Value = self.source
        whole = [~dim for dim in range(rank_of(self.result.type))]  # Stand-ins for its dimensions.
        place = [*position, *whole]
        while isinstance(op := source.owner, Insert | Transpose):
            if isinstance(op, Transpose):
                source, place = op.source, [at for _, at in sorted(zip(op.permutation, place))]
                continue
            pairs = list(zip(op.position, place))
            if any(isinstance(a, int) and a != b and min(a, b) >= 0 for a, b in pairs):
                source = op.dest
                continue
            if not op.fits or any(a != b or b < 0 for a, b in pairs):
                return None
            source, place = op.value, place[len(pairs) :]
            if place == whole:
                return source if source.type is self.result.type else None
            break
        depth = len(place) - len(whole)
        if place[depth:] != whole:
            return None
        return with_source(self, source, position=place[:depth])

    def _from_reshaped(self, original: Value[VectorType], position: tuple[int, ...]) -> Folded:
        type, kept = original.type, dims_of(self.result.type)
        depth = type.rank - len(kept)
        if depth < 0 or dims_of(type)[depth:] != kept or _scales(position, self.source.type):
            return None
        (flat,), outer = box(self.source.type.shape[: len(position)], position), type.shape[:depth]
        indices = [flat // stride % size for stride, size in zip(contiguous_strides(outer), outer)]
        return None if _scales(indices, type) else with_source(self, original, position=indices)


def _scales(position: Sequence[int], type: VectorType) -> bool:
    """Whether the number of parts that come before this one depends on `vscale`."""
    scalable = type.scalable[: len(position)]
    return any(index and any(scalable[dim + 1 :]) for dim, index in enumerate(position))


class Insert(Positioned, name="vector.insert"):
    value, dest, position = Operand(), Operand(ANY_VECTOR), Indices()
    result = Result(ANY_VECTOR, type=LIKE_DEST)
    format = "$value `,` $dest $position attr-dict `:` type($value) `into` type($dest)"

    def __init__(self, value: Value, dest: Value, position: Sequence[Index] = ()) -> None:
        super().__init__(value=value, dest=dest, position=position)

    @property
    def fits(self) -> bool:
        """Whether the value is of the part's type. Like mlir-opt, `verify` checks only its rank."""
        return self.value.type is part_type(self.dest.type, len(self.position))

    def verify_signature(self) -> None:
        check_element(self, self.value, "source operand")
        value, dest = self.value.type, self.dest.type
        if isinstance(value, VectorType) and value.rank == 0:
            raise self.plain_error(
                "expected a scalar instead of a 0-d vector as the source operand"
            )
        self._check_dynamic_indices()
        if len(self.position) > dest.rank:
            raise self.error("expected position attribute of rank no greater than dest vector rank")
        if len(self.position) + rank_of(value) != dest.rank:
            claim = "+ source rank to match" if rank_of(value) else "to match the"
            raise self.error(f"expected position attribute rank {claim} dest vector rank")
        self._check_bounds(dest, "dest vector dimension")

    def fold(self) -> Folded:
        if self.value.type is self.dest.type and not self.position:
            return self.value
        changed = self._make_static(self.dest.type)
        earlier, position = self.dest.owner, self.static_position
        if isinstance(earlier, Insert) and earlier.position == self.position:
            self.update(dest=earlier.dest)
            return IN_PLACE
        if POISON_INDEX in self.position:
            return POISON
        is_small = self.dest.type.num_elements <= FOLDED_ELEMENTS
        if position is not None and self.fits and (is_small or self.result.has_one_use):
            return overwritten(self.dest, position, self.value) or changed
        return changed
