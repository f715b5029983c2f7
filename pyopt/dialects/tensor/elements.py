"""Reading and replacing elements: one, or one at each of many coordinates."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from ...ir import Attribute, Attributes, Folded, Type, Value, constant_int, constant_of
from ...ir.constraints import I64_ARRAY, INDEX_TYPE, INTEGER_OR_INDEX, RANKED_TENSOR, Constraint
from ...ir.elements import DenseElementsAttr, SparseElementsAttr
from ...ir.fields import Flag, Operand, Operands, Property, Result
from ...ir.folding import constant_scalar, same_index
from ...ir.interfaces import DestinationStyle
from ...ir.positions import flat_position
from ...ir.traits import PURE
from ...ir.types import INDEX, FunctionType, TensorType
from ...syntax.tokens import Token
from ..common import check_that
from ..shaped.base import ElementRead, Named, resized_splat
from ..shaped.slices import without
from .making import FromElements

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

_COORDINATES = Constraint(
    "ranked tensor of signless integer or index values",
    TensorType,
    lambda t: INTEGER_OR_INDEX.accepts(t.element),
)


class Extract(ElementRead, Named, name="tensor.extract", traits=PURE):
    result_name = "extracted"
    tensor, indices, result = Operand(RANKED_TENSOR), Operands(INDEX_TYPE), Result()

    def verify(self) -> None:
        type = self.tensor.type
        matches = self.result.type is type.element
        check_that(self, matches, "result type matches element type of tensor")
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
    syntax, result_name = "insert", "inserted"
    scalar, dest, indices = Operand(), Operand(RANKED_TENSOR), Operands(INDEX_TYPE)
    result = Result(RANKED_TENSOR)
    init_positions = range(1, 2)

    def __init__(self, scalar: Value, dest: Value, indices: Sequence[Value] = ()) -> None:
        super().__init__([scalar, dest, *indices], [dest.type])

    @classmethod
    def parse(
        cls,
        r: Reader,
        scalar: Token,
        dest: Token,
        indices: list[Token],
        attributes: Attributes,
        type: TensorType,
    ) -> Self:
        operands = [r.value(scalar, type.element), r.value(dest, type), *r.values(indices, INDEX)]
        return cls.create(operands, [type], {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" ", self.scalar, " into ", self.dest, "[", self.indices, "]")
        p.attr_dict(self)
        p.write(" : ", self.dest.type)

    def verify(self) -> None:
        type = self.dest.type
        check_that(self, self.result.type is type, "result type matches type of dest")
        matches = self.scalar.type is type.element
        check_that(self, matches, "scalar type matches element type of dest")
        if len(self.indices) != type.rank:
            raise self.error("incorrect number of indices")

    def fold(self) -> Folded:
        scalar = constant_of(self.scalar)
        return constant_of(self.dest) if scalar and scalar is constant_scalar(self.dest) else None


Coordinates = tuple[list[int], Token | None]


class _Indexed(Named, traits=PURE):
    """A gather or a scatter. The last dimension of its indices has a coordinate for some dims."""

    whole_name: ClassVar[str]  # The operand that the coordinates point into.

    @classmethod
    def _read(
        cls,
        r: Reader,
        uses: list[Token],
        coordinates: Coordinates,
        attributes: Attributes,
        type: FunctionType,
    ) -> Self:
        dims, unique = coordinates
        properties = {f"{cls.result_name}_dims": I64_ARRAY.encode(tuple(dims))}
        operands = r.values(uses, type.inputs)
        return cls.create(operands, type.results, properties, attributes, unique=bool(unique))

    def _print_rest(self, p: Printer, dims: Sequence[int]) -> None:
        p.write("[", self.operands[-1], f"] {self.result_name}_dims([", dims, "])")
        if "unique" in self.properties:
            p.write(" unique")
        p.attr_dict(self)
        p.write(" : ")
        p.function_type(self.operand_types, self.result_types)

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
    syntax, result_name, whole_name = "gather", "gather", "source"
    source, indices, result = Operand(RANKED_TENSOR), Operand(_COORDINATES), Result(RANKED_TENSOR)
    gather_dims, unique = Property(I64_ARRAY), Flag()

    @classmethod
    def parse(
        cls,
        r: Reader,
        source: Token,
        indices: Token,
        coordinates: Coordinates,
        attributes: Attributes,
        type: FunctionType,
    ) -> Self:
        return cls._read(r, [source, indices], coordinates, attributes, type)

    def print(self, p: Printer) -> None:
        p.write(" ", self.source)
        self._print_rest(p, self.gather_dims)

    def verify(self) -> None:
        parts = self.gather_dims, self.source.type, self.indices.type
        self._check_dims(*parts)
        self._check_picked("result", self.result.type, *parts)

    def fold(self) -> Attribute | None:
        return resized_splat(self.source, self.result.type)


class Scatter(_Indexed, name="tensor.scatter"):
    syntax, result_name, whole_name = "scatter", "scatter", "dest"
    source, dest, indices = Operand(RANKED_TENSOR), Operand(RANKED_TENSOR), Operand(_COORDINATES)
    scatter_dims, unique, result = Property(I64_ARRAY), Flag(), Result(RANKED_TENSOR)

    @classmethod
    def parse(
        cls,
        r: Reader,
        source: Token,
        dest: Token,
        indices: Token,
        coordinates: Coordinates,
        attributes: Attributes,
        type: FunctionType,
    ) -> Self:
        return cls._read(r, [source, dest, indices], coordinates, attributes, type)

    def print(self, p: Printer) -> None:
        p.write(" ", self.source, " into ", self.dest)
        self._print_rest(p, self.scatter_dims)

    def verify(self) -> None:
        parts = self.scatter_dims, self.dest.type, self.indices.type
        self._check_dims(*parts)
        if not self.unique:
            raise self.error("requires 'unique' attribute to be set")
        self._check_picked("source", self.source.type, *parts)
