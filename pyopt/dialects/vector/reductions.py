"""Ops that combine the elements along some dimensions."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir import Op, Value
from ...ir.constraints import BOOL_ATTR, I64_ARRAY, I64_ATTR
from ...ir.fields import Operand, OptionalOperand, Property, Result
from ...ir.inference import SameAs
from ...ir.traits import PURE
from ..arith.flags import FASTMATH_ATTR, STRICT, FastMath
from ..shaped.slices import without
from .kinds import KIND, combiner
from .masks import Maskable
from .types import ANY_VECTOR, VECTOR, check_element, dims_of, vector_or_scalar, vector_type


class Reduction(Maskable, name="vector.reduction", traits=PURE):
    """Combines `acc`, if there is one, with each element in turn."""

    kind, source = Property(KIND), Operand(ANY_VECTOR)
    acc = OptionalOperand(type=SameAs("result", "dest and acc have the same type"))
    fastmath, result = Property(FASTMATH_ATTR, default=STRICT), Result()
    format = (
        "$kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict "
        "`:` type($source) `into` type($result)"
    )

    def __init__(
        self, kind: str, source: Value, acc: Value | None = None, fastmath: FastMath = STRICT
    ) -> None:
        result = vector_type(source).element
        super().__init__(kind=kind, source=source, acc=acc, fastmath=fastmath, result=result)

    def verify_signature(self) -> None:
        check_element(self, self.source, "source operand")
        source, result = self.source.type, self.result.type
        if source.rank > 1:
            raise self.error(f"unsupported reduction rank: {source.rank}")
        if result is not source.element or combiner(self.kind, result) is None:
            raise self.error(f"unsupported reduction type ''{result}'' for kind '{self.kind}'")


class MultiReduction(Maskable, name="vector.multi_reduction", traits=PURE):
    kind, source = Property(KIND), Operand(VECTOR)
    acc = Operand(type=SameAs("result", "all of {dest, acc} have same type"))
    reduction_dims, result = Property(I64_ARRAY), Result()
    format = (
        "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)"
    )

    def __init__(self, kind: str, source: Value, acc: Value, dims: Iterable[int]) -> None:
        dims = tuple(dims)
        super().__init__(kind=kind, source=source, acc=acc, reduction_dims=dims, result=acc.type)

    @property
    def kept_dims(self) -> list[int]:
        return without(range(self.source.type.rank), self.reduction_dims)

    def verify_signature(self) -> None:
        check_element(self, self.source, "source operand")
        source, result = self.source.type, self.result.type
        kept = without(dims_of(source), self.reduction_dims)
        if result is not vector_or_scalar(kept, source.element):
            raise self.error(
                f"destination type '{result}' is incompatible with source type '{source}'"
            )


class Scan(Op, name="vector.scan", traits=PURE):
    """The running results along one dimension, and the last of them."""

    kind, source, initial_value = Property(KIND), Operand(VECTOR), Operand(ANY_VECTOR)
    reduction_dim, inclusive = Property(I64_ATTR), Property(BOOL_ATTR)
    dest = Result(VECTOR, type=SameAs("source", "all of {source, dest} have same type"))
    accumulated_value = Result(
        ANY_VECTOR,
        type=SameAs("initial_value", "all of {initial_value, accumulated_value} have same type"),
    )
    format = (
        "$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)"
    )

    def result_names(self) -> tuple[str, str]:
        return "dest", "accumulated_value"

    def verify_signature(self) -> None:
        source, initial, dim = self.source.type, self.initial_value.type, self.reduction_dim
        if not 0 <= dim < source.rank:
            raise self.error(f"reduction dimension {dim} has to be less than {source.rank}")
        if initial.rank != source.rank - 1:
            raise self.error(
                f"initial value rank {initial.rank} has to be equal to {source.rank - 1}"
            )
        if list(initial.shape) != without(source.shape, [dim]):
            raise self.error("incompatible input/initial value shapes")
        if combiner(self.kind, source) is None:
            raise self.error(
                f"unsupported reduction type '{source.element}' for kind '{self.kind}'"
            )
