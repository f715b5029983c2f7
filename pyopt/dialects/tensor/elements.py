"""Reading and replacing elements: one, or one at each of many coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from ...ir import Attribute, Folded, Type, Value, constant_int, constant_of
from ...ir.constraints import I64_ARRAY, INDEX_TYPE, INTEGER_OR_INDEX, RANKED_TENSOR, Constraint
from ...ir.elements import DenseElementsAttr, SparseElementsAttr
from ...ir.fields import Flag, Operand, Operands, Property, Result
from ...ir.folding import constant_scalar, same_index
from ...ir.inference import ElementOf, SameAs
from ...ir.interfaces import DestinationStyle
from ...ir.positions import flat_position
from ...ir.traits import PURE
from ...ir.types import TensorType
from ..shaped.base import ElementRead, Named, resized_splat
from ..shaped.slices import without
from .making import FromElements

_COORDINATES = Constraint(
    "ranked tensor of signless integer or index values",
    TensorType,
    lambda t: INTEGER_OR_INDEX.accepts(t.element),
)


class Extract(ElementRead, Named, name="tensor.extract", traits=PURE):
    result_name = "extracted"
    tensor, indices = Operand(RANKED_TENSOR), Operands(INDEX_TYPE)
    result = Result(type=ElementOf("tensor", "result type matches element type of tensor"))
    format = "$tensor `[` $indices `]` attr-dict `:` type($tensor)"

    def verify(self) -> None:
        type = self.tensor.type
        if len(self.indices) != type.rank:
            raise self.error("incorrect number of indices for extract_element")

    def fold(self) -> Folded:
        producer, constant = self.tensor.owner, constant_of(self.tensor)
        if isinstance(constant, DenseElementsAttr) and constant.is_splat:
            return constant.splat
        indices = [index for index in map(constant_int, self.indices) if index is not None]
        if len(indices) != len(self.indices):
            return None
        if isinstance(producer, Insert) and all(map(same_index, producer.indices, indices)):
            return producer.scalar
        position = flat_position(self.tensor.type.shape, indices)
        if position is None:
            return None
        if isinstance(producer, FromElements):
            return producer.elements[position]
        if isinstance(constant, SparseElementsAttr):
            return constant.at(indices)
        return constant.element(position) if isinstance(constant, DenseElementsAttr) else None


class Insert(Named, DestinationStyle, name="tensor.insert", traits=PURE):
    result_name = "inserted"
    scalar = Operand(type=ElementOf("dest", "scalar type matches element type of dest"))
    dest, indices = Operand(RANKED_TENSOR), Operands(INDEX_TYPE)
    result = Result(RANKED_TENSOR, type=SameAs("dest", "result type matches type of dest"))
    init_positions = range(1, 2)
    format = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)"

    def __init__(self, scalar: Value, dest: Value, indices: Sequence[Value] = ()) -> None:
        super().__init__([scalar, dest, *indices], [dest.type])

    def verify(self) -> None:
        type = self.dest.type
        if len(self.indices) != type.rank:
            raise self.error("incorrect number of indices")

    def fold(self) -> Folded:
        scalar = constant_of(self.scalar)
        return constant_of(self.dest) if scalar and scalar is constant_scalar(self.dest) else None


class _Indexed(Named, traits=PURE):
    """A gather or a scatter. The last dimension of its indices has a coordinate for some dims."""

    whole_name: ClassVar[str]  # The operand that the coordinates point into.

    def _check_dims(self, dims: Sequence[int], whole: TensorType, indices: TensorType) -> None:
        what, rank = f"{self.result_name}_dims", f"{self.whole_name} rank"
        if not dims:
            raise self.error(f"{what} must be non-empty")
        if len(dims) > whole.rank:
            raise self.error(f"{what} overflow {rank}")
        if indices.shape[-1:] != (len(dims),):
            raise self.error(f"{what} length must match the size of last dimension of indices")
        for dim in dims:
            if dim < 0:
                raise self.error(f"{what} value must be non-negative")
            if dim >= whole.rank:
                raise self.error(f"{what} value must be smaller than {rank}")
        if list(dims) != sorted(set(dims)):
            raise self.error(f"{what} values must be strictly increasing")

    def _check_picked(
        self, role: str, found: Type, dims: Sequence[int], whole: TensorType, indices: TensorType
    ) -> None:
        """A slice of the whole for each coordinate tuple, with or without its unit dimensions."""
        sizes = [1 if dim in dims else size for dim, size in enumerate(whole.shape)]
        full = whole.with_shape([*indices.shape[:-1], *sizes])
        reduced = whole.with_shape([*indices.shape[:-1], *without(sizes, dims)])
        if found is not full and found is not reduced:
            raise self.error(
                f"{role} type mismatch: expected '{full}' or its rank-reduced variant "
                f"'{reduced}' (got: '{found}')"
            )


class Gather(_Indexed, name="tensor.gather"):
    result_name, whole_name = "gather", "source"
    source, indices, result = Operand(RANKED_TENSOR), Operand(_COORDINATES), Result(RANKED_TENSOR)
    gather_dims, unique = Property(I64_ARRAY), Flag()
    format = (
        "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` "
        "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)"
    )

    def verify(self) -> None:
        parts = self.gather_dims, self.source.type, self.indices.type
        self._check_dims(*parts)
        self._check_picked("result", self.result.type, *parts)

    def fold(self) -> Attribute | None:
        return resized_splat(self.source, self.result.type)


class Scatter(_Indexed, name="tensor.scatter"):
    result_name, whole_name = "scatter", "dest"
    source, dest, indices = Operand(RANKED_TENSOR), Operand(RANKED_TENSOR), Operand(_COORDINATES)
    scatter_dims, unique, result = Property(I64_ARRAY), Flag(), Result(RANKED_TENSOR)
    format = (
        "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` "
        "(`unique` $unique^)? attr-dict `:` functional-type(operands, results)"
    )

    def verify(self) -> None:
        parts = self.scatter_dims, self.dest.type, self.indices.type
        self._check_dims(*parts)
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        self._check_picked("source", self.source.type, *parts)
