"""Ops that multiply and accumulate."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Attributes, Op, Type, Value
from ...ir.affine import AffineMap
from ...ir.attributes import ArrayAttr, DictionaryAttr, EnumAttr, StringAttr
from ...ir.constraints import Constraint, array_kind, attribute_kind, enum_kind
from ...ir.fields import Operand, OptionalOperand, Property, Result
from ...ir.inference import SameAs
from ...ir.traits import ELEMENTWISE, PURE
from ...ir.types import I1, FloatType, IntegerType, VectorType
from ..common import check_that
from .kinds import KIND, combiner
from .masks import Maskable
from .types import UNIT_DIM, VECTOR, Dim, check_element, dims_of, rank_of, vector_of, vector_type

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader
    from ...syntax.tokens import Token

AFFINE_MAP = attribute_kind("AffineMap attribute", AffineMap)
_FLOATS = Constraint(
    "vector of floating-point values", VectorType, lambda t: isinstance(t.element, FloatType)
)
_LIKE_LHS = SameAs("lhs", "all of {lhs, rhs, acc, result} have same type")


class FMA(Op, name="vector.fma", traits=PURE | ELEMENTWISE):
    """`lhs * rhs + acc`, rounded once."""

    lhs, rhs = Operand(_FLOATS), Operand(_FLOATS, type=_LIKE_LHS)
    acc, result = Operand(_FLOATS, type=_LIKE_LHS), Result(_FLOATS, type=_LIKE_LHS)
    format = "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"

    def __init__(self, lhs: Value, rhs: Value, acc: Value) -> None:
        super().__init__([lhs, rhs, acc], [lhs.type])


class OuterProduct(Maskable, name="vector.outerproduct", traits=PURE):
    """`result[i, j] = kind(lhs[i] * rhs[j], acc[i, j])`. With a scalar `rhs` there is no `j`."""

    syntax = "outerproduct"
    lhs, rhs, acc = Operand(VECTOR), Operand(), OptionalOperand(VECTOR)
    kind, result = Property(KIND, default="add"), Result(VECTOR)

    def __init__(self, lhs: Value, rhs: Value, acc: Value | None = None, kind: str = "add") -> None:
        result = _outer_type(vector_type(lhs), rhs.type)
        super().__init__(lhs=lhs, rhs=rhs, acc=acc, kind=kind, result=result)

    @property
    def mask_type(self) -> VectorType:
        return self.result.type.with_element(I1)

    @classmethod
    def parse(
        cls, r: Reader, uses: list[Token], attributes: Attributes, lhs: Type, rhs: Type
    ) -> Self:
        if len(uses) < 2:
            raise r.op_error("expected at least 2 operands", r.op_offset)
        if not isinstance(lhs, VectorType):
            raise r.op_error("expected vector type for operand #1", r.op_offset)
        result = _outer_type(lhs, rhs)
        return cls.create(
            r.values(uses[:3], [lhs, rhs, result][: len(uses)]), [result], {}, attributes
        )

    def print(self, p: Printer) -> None:
        p.write(" ", self.operands)
        if self.acc is not None:
            p.write(" ", p.dictionary({**self.attributes, **self.properties}))
        p.write(" : ", self.lhs.type, ", ", self.rhs.type)

    def verify_signature(self) -> None:
        check_element(self, self.lhs, "lhs operand")
        check_element(self, self.rhs, "rhs operand")
        lhs, rhs, result = self.lhs.type, self.rhs.type, self.result.type
        factors = [lhs, rhs] if isinstance(rhs, VectorType) else [lhs]
        for number, factor in enumerate(factors, 1):
            if factor.rank != 1:
                raise self.error(f"expected 1-d vector for operand #{number}")
        if result.rank != len(factors):
            raise self.error(f"expected {len(factors)}-d vector result")
        for number, (factor, size) in enumerate(zip(factors, result.shape), 1):
            if factor.shape[0] != size:
                raise self.error(f"expected #{number} operand dim to match result dim #{number}")
        if lhs.is_scalable and not factors[-1].is_scalable:
            raise self.error("expected either both or only #2 operand dim to be scalable")
        if self.acc is not None and self.acc.type is not result:
            raise self.error("expected operand #3 of same type as result type")
        if combiner(self.kind, result) is None:
            raise self.error("unsupported outerproduct type")


def _outer_type(lhs: VectorType, rhs: Type) -> VectorType:
    return vector_of(dims_of(lhs)[:1] + dims_of(rhs)[:1], lhs.element)


class IteratorType(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "vector.iterator_type", "::mlir::vector::IteratorType"
    cases = ("parallel", "reduction")


_ITERATORS = array_kind("Iterator type should be an enum.", enum_kind("", IteratorType))


class Contract(Maskable, name="vector.contract", traits=PURE):
    """A loop nest of `acc = kind(lhs * rhs, acc)`, each indexed by its map.

    Factors that are narrower than `acc` are extended first, integers as signed.
    """

    syntax = "contract"
    lhs, rhs, acc, result = Operand(VECTOR), Operand(VECTOR), Operand(), Result()
    indexing_maps = Property(array_kind("array attribute", AFFINE_MAP))
    iterator_types, kind = Property(_ITERATORS), Property(KIND, default="add")

    def __init__(
        self,
        lhs: Value,
        rhs: Value,
        acc: Value,
        indexing_maps: Iterable[AffineMap],
        iterator_types: Iterable[str],
        kind: str = "add",
    ) -> None:
        super().__init__(
            [lhs, rhs, acc],
            [acc.type],
            indexing_maps=tuple(indexing_maps),
            iterator_types=tuple(iterator_types),
            kind=kind,
        )

    @property
    def loops(self) -> list[tuple[int, ...]]:
        """For the lhs, the rhs and the accumulator, the loop that each dimension runs along."""
        return [map.dim_positions for map in self.indexing_maps]

    @property
    def loop_dims(self) -> list[Dim]:
        """How far each loop runs."""
        dims = dict[int, Dim]()
        for operand, loops in zip((self.lhs, self.rhs), self.loops):
            dims.update(zip(loops, dims_of(operand.type)))
        return [dims.get(loop, UNIT_DIM) for loop in range(len(self.iterator_types))]

    @property
    def contracting_dims(self) -> list[tuple[int, int]]:
        """The pairs of a dimension of the lhs and one of the rhs that are summed over."""
        return self._shared_dims("reduction")

    @property
    def batch_dims(self) -> list[tuple[int, int]]:
        return self._shared_dims("parallel")

    def _shared_dims(self, iterator: str) -> list[tuple[int, int]]:
        lhs, rhs, _ = self.loops
        loops = [loop for loop, type in enumerate(self.iterator_types) if type == iterator]
        return [(lhs.index(loop), rhs.index(loop)) for loop in loops if loop in lhs and loop in rhs]

    @property
    def mask_type(self) -> VectorType:
        return vector_of(self.loop_dims, I1)

    @classmethod
    def parse(
        cls,
        r: Reader,
        offset: int,
        trait: Attribute,
        uses: tuple[Token, Token, Token],
        attributes: Attributes,
        types: list[Type],
        result: Type,
    ) -> Self:
        entries = {**r.checked_attribute(trait, DictionaryAttr, offset).entries, **attributes}
        iterators = entries.get("iterator_types")
        if not isinstance(iterators, ArrayAttr):
            raise r.op_error('expected "iterator_types" array attribute', offset)
        names = [
            each.value if isinstance(each, StringAttr | EnumAttr) else each
            for each in iterators.elements
        ]
        for name in names:
            if name not in IteratorType.cases:
                raise r.op_error(f"unexpected iterator_type ({name})", offset)
        entries["iterator_types"] = ArrayAttr([IteratorType(str(name)) for name in names])
        operands = [*r.values(uses[:2], types[:2]), r.value(uses[2], result)]
        return cls.create(operands, [result], {}, entries)

    def print(self, p: Printer) -> None:
        iterators = ArrayAttr(map(StringAttr, self.iterator_types))
        p.write(" ", p.dictionary({**self.properties, "iterator_types": iterators}))
        p.write(" ", self.operands)
        p.attr_dict(self)
        p.write(" : ", self.lhs.type, ", ", self.rhs.type, " into ", self.result.type)

    def verify_signature(self) -> None:
        lhs, rhs = self.lhs.type, self.rhs.type
        check_that(self, lhs.element is rhs.element, "lhs and rhs have same element type")
        check_element(self, self.acc, "third operand acc")
        if isinstance(lhs.element, IntegerType) and lhs.element.signedness:
            raise self.error("only supports signless integer types")
        self._check_maps(self.indexing_maps)
        if not self.contracting_dims:
            raise self.error("expected at least one contracting dimension pair")
        for role, pairs in ("contracting", self.contracting_dims), ("batch", self.batch_dims):
            if any(lhs.shape[left] != rhs.shape[right] for left, right in pairs):
                raise self.error(f"invalid {role} dimension map")
        self._check_result(self.result.type)
        if combiner(self.kind, self.result.type) is None:
            raise self.error("unsupported contraction type")

    def _check_maps(self, maps: Sequence[AffineMap]) -> None:
        if len(maps) != 3:
            raise self.error("expected an indexing map for each vector operand")
        for number, (map, type) in enumerate(zip(maps, self.operand_types)):
            expected = f"expected indexing map {number} to"
            if map.num_symbols:
                raise self.error(f"{expected} have no symbols")
            if map.num_dims != len(self.iterator_types):
                raise self.error(f"{expected} have {len(self.iterator_types)} number of inputs")
            if map.num_results != rank_of(type):
                raise self.error(f"{expected} have {rank_of(type)} number of outputs")
            if not map.is_projected_permutation:
                raise self.error(f"{expected} be a projected permutation of its inputs")

    def _check_result(self, result: Type) -> None:
        lhs, rhs, acc = self.loops
        is_scalar = len(lhs) == len(rhs) == len(self.contracting_dims)
        if any(isinstance(type, VectorType) == is_scalar for type in (result, self.acc.type)):
            raise self.error("invalid accumulator/result vector shape")
        if len({*lhs, *rhs}) != len(self.iterator_types):
            raise self.error("expected all dimensions to be either a LHS or a RHS dimension")
        if isinstance(result, VectorType):
            expected = result.with_shape([self.loop_dims[loop].size for loop in acc])
            if result is not expected or self.acc.type is not expected:
                raise self.error(f"invalid accumulator/result vector shape, expected: '{expected}'")
