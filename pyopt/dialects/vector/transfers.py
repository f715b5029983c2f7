"""Moving a box of a tensor or a buffer to or from a vector."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf
from typing import TYPE_CHECKING, Self

from ...ir import IN_PLACE, Attributes, Folded, Type, Value, constant_int
from ...ir.affine import AffineMap, DimExpr, constant
from ...ir.constraints import ANY_SHAPED, BOOL_ATTR, INDEX_TYPE, RANKED_TENSOR, array_kind
from ...ir.effects import Effect
from ...ir.fields import Operand, Operands, OptionalOperand, OptionalResult, Property, Result
from ...ir.interfaces import DestinationStyle
from ...ir.types import (
    DYNAMIC,
    I1,
    INDEX,
    MemRefType,
    RankedType,
    ShapedType,
    TensorType,
    VectorType,
)
from ..common import fold_casts, verify_destinations
from ..shaped import fold_operand_casts
from ..shaped.base import ranked_type
from .constants import is_poison, number_of
from .masks import Maskable, uniform_mask
from .products import AFFINE_MAP
from .shapes import row_width
from .types import (
    ANY_VECTOR,
    MASK,
    UNIT_DIM,
    Dim,
    dims_of,
    element_width,
    rank_of,
    vector_of,
    vector_type,
)

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader
    from ...syntax.tokens import Token


def minor_identity(num_dims: int, num_results: int) -> AffineMap:
    """The map that picks the last dimensions, in order."""
    return AffineMap.projection(num_dims, range(num_dims - num_results, num_dims))


def default_map(base: RankedType, vector: VectorType) -> AffineMap:
    if base.rank == 0 and vector.shape == (1,):
        return AffineMap(0, 0, [0])
    return minor_identity(base.rank, vector.rank - rank_of(base.element))


def transfer_mask_type(vector: VectorType, map: AffineMap) -> VectorType:
    """A transfer's mask has the dimensions that it moves along, in the order of the base."""
    dims = zip(map.results, dims_of(vector))
    moving = {expr.position: dim for expr, dim in dims if isinstance(expr, DimExpr)}
    return vector_of([moving[along] for along in sorted(moving)] or [UNIT_DIM], I1)


class Transfer(Maskable):
    """Dimension `i` of the vector runs from `indices` along `base_dims[i]` of the base.

    A lane is left out if its mask is false, or if it lies beyond the end of the base along a
    dimension that is not `in_bounds`.
    """

    permutation_map = Property(AFFINE_MAP)
    in_bounds = Property(array_kind("1-bit boolean array attribute", BOOL_ATTR))

    if TYPE_CHECKING:

        @property
        def vector(self) -> Value[VectorType]: ...
        @property
        def base(self) -> Value[ShapedType]: ...
        @property
        def indices(self) -> tuple[Value, ...]: ...
        @property
        def mask(self) -> Value[VectorType] | None: ...

    @property
    def base_type(self) -> RankedType:
        return ranked_type(self.base)

    @property
    def is_on_tensor(self) -> bool:
        return isinstance(self.base.type, TensorType)

    @property
    def base_dims(self) -> list[int | None]:
        """None for a dimension that repeats one element."""
        results = self.permutation_map.results
        return [expr.position if isinstance(expr, DimExpr) else None for expr in results]

    @property
    def transfer_rank(self) -> int:
        """The vector's further dimensions are those of the base's elements."""
        return self.permutation_map.num_results

    @property
    def has_broadcast(self) -> bool:
        return None in self.base_dims

    @property
    def is_minor_identity(self) -> bool:
        map = self.permutation_map
        dims, results = map.num_dims, map.num_results
        return results <= dims and map is minor_identity(dims, results)

    @property
    def is_in_bounds(self) -> bool:
        return all(self.in_bounds)

    @property
    def is_masked(self) -> bool:
        """By its own operand, or by a `vector.mask`."""
        return self.mask is not None or self.masking is not None

    @property
    def chunk_dims(self) -> list[Dim]:
        """How far it spans along each dimension of the base."""
        moving = dict(zip(self.base_dims, dims_of(self.vector.type)))
        return [moving.get(along, UNIT_DIM) for along in range(self.permutation_map.num_dims)]

    @property
    def chunk(self) -> list[int]:
        """The sizes of `chunk_dims`, apart from `vscale`."""
        return [dim.size for dim in self.chunk_dims]

    @property
    def mask_type(self) -> VectorType:
        return transfer_mask_type(self.vector.type, self.permutation_map)

    def is_speculatable(self) -> bool:
        return self.is_on_tensor

    def has_same_place(self, other: Transfer) -> bool:
        """Whether each lane of the two has the same coordinates, whatever their bases and masks."""
        return (
            self.indices == other.indices
            and self.vector.type is other.vector.type
            and self.permutation_map is other.permutation_map
        )

    def is_disjoint(self, other: Transfer) -> bool:
        """Whether constant indices keep two vectors of one type apart in one base."""
        if self.vector.type is not other.vector.type:
            return False
        spans = zip(self._spans(), other._spans())
        return any(a and b and (a[1] <= b[0] or b[1] <= a[0]) for a, b in spans)

    def _spans(self) -> list[tuple[int, float] | None]:
        """Where it starts and ends along each dimension of the base, if its index is constant."""
        return [
            None if start is None else (start, inf if dim.scalable else start + dim.size)
            for start, dim in zip(map(constant_int, self.indices), self.chunk_dims)
        ]

    def _fold_placement(self) -> Folded:
        """Marks the dimensions that fit, and drops a mask that is all true."""
        shape, spans, base_dims = self.base_type.shape, self._spans(), self.base_dims
        fitting = {
            along
            for along, (span, size) in enumerate(zip(spans, shape))
            if span and size != DYNAMIC and span[1] <= size
        }
        flags = [flag or along in fitting for flag, along in zip(self.in_bounds, base_dims)]
        if all(flag or along is None for flag, along in zip(flags, base_dims)):
            flags = [True] * len(flags)
        if flags != list(self.in_bounds):
            self.update(in_bounds=flags)
        elif self.mask is not None and uniform_mask(self.mask):
            self.update(mask=None)
        else:
            return fold_casts(self)
        return IN_PLACE

    @staticmethod
    def _placement(
        base: Value, vector: VectorType, map: AffineMap | None, in_bounds: Iterable[bool] | None
    ) -> dict[str, object]:
        map = map or default_map(ranked_type(base), vector)
        flags = [False] * map.num_results if in_bounds is None else list(in_bounds)
        return {"base": base, "permutation_map": map, "in_bounds": flags}

    @classmethod
    def _read_fields(
        cls,
        r: Reader,
        place: tuple[Token, list[Token]],
        mask: Token | None,
        attributes: Attributes,
        offset: int,
        types: list[Type],
    ) -> dict[str, object]:
        """The fields that the two forms share. `types` are the base's and then the vector's."""
        if len(types) != 2:
            raise r.op_error("requires two types", offset)
        base, vector = types
        if not isinstance(base, MemRefType | TensorType):
            raise r.op_error("requires memref or ranked tensor type", offset)
        if not isinstance(vector, VectorType):
            raise r.op_error("requires vector type", offset)
        map = attributes.get("permutation_map")
        if not isinstance(map, AffineMap):
            if not 0 <= vector.rank - rank_of(base.element) <= base.rank:
                raise r.op_error(
                    "expected a custom permutation_map when rank(source) != rank(destination)",
                    offset,
                )
            map = default_map(base, vector)
        fields = cls._placement(r.value(place[0], base), vector, map, None)
        fields["indices"] = r.values(place[1], INDEX)
        if mask is not None:
            if isinstance(base.element, VectorType):
                raise r.op_error("does not support masks with vector element type", mask[1])
            if vector.rank != map.num_results:
                raise r.op_error(
                    "expected the same rank for the vector and the results of the permutation map",
                    offset,
                )
            fields["mask"] = r.value(mask, transfer_mask_type(vector, map))
        return {name: value for name, value in fields.items() if name not in attributes}

    def _print_rest(self, p: Printer, types: list[Type]) -> None:
        if self.mask is not None:
            p.write(", ", self.mask)
        shown = ["in_bounds"] if any(self.in_bounds) else []
        if not self.is_minor_identity:
            shown.append("permutation_map")
        p.attr_dict(self, *shown)
        p.write(" : ", types)

    def _check_transfer(self) -> None:
        base, vector, map = self.base.type, self.vector.type, self.permutation_map
        if "masked" in self.attributes:
            raise self.error("masked attribute has been removed. Use in_bounds instead.")
        assert isinstance(base, RankedType)
        element = base.element
        is_nested = isinstance(element, VectorType)
        unit = row_width(element) if isinstance(element, VectorType) else element_width(element)
        if unit and row_width(vector) % unit:
            raise self.error(
                "requires the bitwidth of the minor 1-D vector to be an integral multiple of the "
                "bitwidth of the "
                + ("minor 1-D vector of the source" if is_nested else "source element type")
            )
        if rank_of(element) > vector.rank:
            raise self.error("requires source vector element and vector result ranks to match.")
        if map.num_results != vector.rank - rank_of(element):
            raise self.error(
                "requires a permutation_map with result dims of the same rank as the vector type"
            )
        if is_nested and self.mask is not None:
            raise self.error("does not support masks with vector element type")
        if map.num_symbols:
            raise self.error("requires permutation_map without symbols")
        if map.num_dims != base.rank:
            raise self.error(
                "requires a permutation_map with input dims of the same rank as the source type"
            )
        if self.mask is not None and self.mask.type is not self.mask_type:
            raise self.error(
                f"inferred mask type ('{self.mask_type}') and mask operand type "
                f"('{self.mask.type}') don't match"
            )
        if len(self.in_bounds) != map.num_results:
            raise self.error(
                "expects the in_bounds attr of same rank as permutation_map results: "
                f"{map} vs inBounds of size: {len(self.in_bounds)}"
            )

    def _check_indices(self) -> None:
        base = self.base.type
        if isinstance(base, RankedType) and len(self.indices) != base.rank:
            raise self.error(f"requires {base.rank} indices")
        if not isinstance(base, MemRefType | TensorType):
            raise self.error("requires source to be a memref or ranked tensor type")

    def _check_projection(self) -> None:
        results = self.permutation_map.results
        for position, expr in enumerate(results):
            if not isinstance(expr, DimExpr) and expr is not constant(0):
                raise self.error(
                    "requires a projected permutation_map (at most one dim or the zero constant "
                    "can appear in each result)"
                )
            if isinstance(expr, DimExpr) and expr in results[:position]:
                raise self.error(
                    "requires a permutation_map that is a permutation (found one dim used more "
                    "than once)"
                )


class TransferRead(Transfer, name="vector.transfer_read"):
    """The lanes that are left out get the `padding`."""

    syntax, takes_passthru = "transfer_read", True
    base, indices, padding = Operand(ANY_SHAPED), Operands(INDEX_TYPE), Operand()
    mask, vector = OptionalOperand(MASK), Result(ANY_VECTOR)

    def __init__(
        self,
        type: VectorType,
        base: Value,
        indices: Sequence[Value],
        padding: Value,
        *,
        permutation_map: AffineMap | None = None,
        in_bounds: Iterable[bool] | None = None,
        mask: Value | None = None,
    ) -> None:
        placement = self._placement(base, type, permutation_map, in_bounds)
        super().__init__(indices=indices, padding=padding, mask=mask, vector=type, **placement)

    @classmethod
    def parse(
        cls,
        r: Reader,
        place: tuple[Token, list[Token]],
        padding: Token,
        mask: Token | None,
        attributes: Attributes,
        offset: int,
        types: list[Type],
    ) -> Self:
        fields = cls._read_fields(r, place, mask, attributes, offset, types)
        assert isinstance(types[0], ShapedType)
        fields |= {"padding": r.value(padding, types[0].element), "vector": types[1]}
        return cls.create((), (), {}, attributes, **fields)

    def print(self, p: Printer) -> None:
        p.write(" ", self.base, "[", self.indices, "], ", self.padding)
        self._print_rest(p, [self.base.type, self.vector.type])

    def effects(self) -> Sequence[Effect]:
        return () if self.is_on_tensor else [Effect("read", self.base)]

    def verify(self) -> None:
        self._check_indices()
        self._check_transfer()
        element, padding = self.base.type.element, self.padding.type
        if isinstance(element, VectorType):
            if padding is not element:
                raise self.error("requires source element type and padding type to match.")
        elif isinstance(padding, ShapedType):
            raise self.error("requires valid padding vector elemental type")
        elif padding is not element:
            raise self.error("requires formal padding and source of the same elemental type")
        self._check_projection()

    def reads_back(self, write: TransferWrite) -> bool:
        """Whether it gives just the vector that `write` has put into its base."""
        if not write.is_in_bounds or not self.has_same_place(write) or write.masking:
            return False
        if self.masking and self.masking.passthru is not None:
            return False
        if self.mask is None and (not self.masking or is_poison(self.padding)):
            return write.mask is None
        padding = number_of(self.padding)
        is_covered = write.mask is None or write.mask is self.mask
        return is_covered and padding is not None and padding is number_of(write.vector)

    def fold(self) -> Folded:
        write = self.base.owner
        while isinstance(write, TransferWrite):
            if self.reads_back(write):
                return write.vector
            if not self.is_disjoint(write):
                break
            write = write.base.owner
        return self._fold_placement() or fold_operand_casts(self)


class TransferWrite(Transfer, DestinationStyle, name="vector.transfer_write"):
    syntax = "transfer_write"
    vector, base, indices = Operand(ANY_VECTOR), Operand(ANY_SHAPED), Operands(INDEX_TYPE)
    mask, result = OptionalOperand(MASK), OptionalResult(RANKED_TENSOR)
    init_positions = range(1, 2)

    def __init__(
        self,
        vector: Value,
        base: Value,
        indices: Sequence[Value],
        *,
        permutation_map: AffineMap | None = None,
        in_bounds: Iterable[bool] | None = None,
        mask: Value | None = None,
    ) -> None:
        placement = self._placement(base, vector_type(vector), permutation_map, in_bounds)
        result = base.type if isinstance(base.type, TensorType) else None
        super().__init__(vector=vector, indices=indices, mask=mask, result=result, **placement)

    @classmethod
    def parse(
        cls,
        r: Reader,
        vector: Token,
        place: tuple[Token, list[Token]],
        mask: Token | None,
        attributes: Attributes,
        offset: int,
        types: list[Type],
    ) -> Self:
        fields = cls._read_fields(r, place, mask, attributes, offset, types[::-1])
        result = types[1] if isinstance(types[1], TensorType) else None
        fields |= {"vector": r.value(vector, types[0]), "result": result}
        return cls.create((), (), {}, attributes, **fields)

    def print(self, p: Printer) -> None:
        p.write(" ", self.vector, ", ", self.base, "[", self.indices, "]")
        self._print_rest(p, [self.vector.type, self.base.type])

    def effects(self) -> Sequence[Effect]:
        return () if self.is_on_tensor else [Effect("write", self.base)]

    def verify(self) -> None:
        self._check_indices()
        if constant(0) in self.permutation_map.results:
            raise self.error("should not have broadcast dimensions")
        self._check_transfer()
        self._check_projection()
        verify_destinations(self)

    def overwrites(self, earlier: TransferWrite) -> bool:
        """Whether it writes to every place that `earlier` does, were their bases the same."""
        return self.has_same_place(earlier) and self.mask is earlier.mask and not self.masking

    def fold(self) -> Folded:
        read = self.vector.owner
        if self.is_on_tensor and isinstance(read, TransferRead) and not read.is_masked:
            if read.base is self.base and self.has_same_place(read) and self.mask is None:
                return self.base
            if read.base.type is self.base.type and _moves_all(read) and _moves_all(self):
                return read.base
        return self._fold_placement()


def _moves_all(op: Transfer) -> bool:
    """Whether its vector is the whole base, as it lies."""
    return (
        op.is_minor_identity
        and op.is_in_bounds
        and not op.is_masked
        and op.transfer_rank > 0
        and op.vector.type is VectorType(op.base_type.shape, op.base_type.element)
        and all(constant_int(index) == 0 for index in op.indices)
    )
