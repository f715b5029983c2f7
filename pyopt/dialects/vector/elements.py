"""Reading and replacing what lies at a position in a vector: an element, or a smaller vector."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...ir import Index, Op, Type, Value
from ...ir.constraints import I64_ARRAY
from ...ir.fields import Indices, Operand, Result
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, VectorType
from .shapes import POISON_INDEX
from .slices import LIKE_DEST
from .types import ANY_VECTOR, check_element, dims_of, rank_of, vector_or_scalar, vector_type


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
            raise self.error("expected a scalar instead of a 0-d vector as the result type")
        self._check_dynamic_indices()
        if len(self.position) > source.rank:
            raise self.error("expected position attribute of rank no greater than vector rank")
        self._check_bounds(source, "vector dimension or poison (-1)")
        part = part_type(source, len(self.position))
        # An element and a vector of only that one may stand for each other.
        shapes = {getattr(type, "shape", ()) for type in (part, result)}
        if part is not result and shapes != {(), (1,)}:
            raise self.error(
                f"inferred type(s) '{part}' are incompatible with return type(s) of "
                f"operation '{result}'"
            )


class Insert(Positioned, name="vector.insert"):
    value, dest, position = Operand(), Operand(ANY_VECTOR), Indices()
    result = Result(ANY_VECTOR, type=LIKE_DEST)
    format = "$value `,` $dest $position attr-dict `:` type($value) `into` type($dest)"

    def __init__(self, value: Value, dest: Value, position: Sequence[Index] = ()) -> None:
        super().__init__(value=value, dest=dest, position=position)

    def verify_signature(self) -> None:
        check_element(self, self.value, "source operand")
        value, dest = self.value.type, self.dest.type
        if isinstance(value, VectorType) and value.rank == 0:
            raise self.error("expected a scalar instead of a 0-d vector as the source operand")
        self._check_dynamic_indices()
        if len(self.position) > dest.rank:
            raise self.error("expected position attribute of rank no greater than dest vector rank")
        if len(self.position) + rank_of(value) != dest.rank:
            sum = "+ source rank to match" if rank_of(value) else "to match the"
            raise self.error(f"expected position attribute rank {sum} dest vector rank")
        self._check_bounds(dest, "dest vector dimension")
