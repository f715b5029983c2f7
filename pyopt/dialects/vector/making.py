"""Vectors from scalars, and scalars from vectors."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir import Folded, Op, Type, Value, constant_int
from ...ir.constraints import INDEX_TYPE, Constraint
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Operand, Operands, Result, Results
from ...ir.inference import Inferred
from ...ir.traits import PURE
from ...ir.types import INDEX, VectorType
from ..arith import MulI
from .constants import number_of
from .shapes import splat_source
from .types import ANY_VECTOR, FIXED_VECTOR

_MOST_ELEMENTS = 1 << 24


def _scalars(type: VectorType) -> list[Type]:
    if type.num_elements > _MOST_ELEMENTS:
        raise ValueError(f"cannot list the elements of '{type}': there are too many")
    return [type.element] * type.num_elements


def _elements_of(name: str) -> Inferred:
    claim = f"shaped type '{name}' matches 'elements' element count and types"
    return Inferred(_scalars, name, claim=claim)


class FromElements(Op, name="vector.from_elements", traits=PURE):
    elements, dest = Operands(type=_elements_of("dest")), Result(FIXED_VECTOR)
    format = "$elements attr-dict `:` type($dest)"

    def __init__(self, elements: Iterable[Value], type: Type) -> None:
        super().__init__(elements, [type])

    def fold(self) -> Folded:
        parts, type = self.elements[0].owner, self.dest.type
        if isinstance(parts, ToElements) and parts.results == self.elements:
            return parts.source if parts.source.type is type else None
        numbers = [number for number in map(number_of, self.elements) if number]
        return DenseElementsAttr.of(type, numbers) if len(numbers) == len(self.elements) else None


class ToElements(Op, name="vector.to_elements", traits=PURE):
    source, elements = Operand(ANY_VECTOR), Results(type=_elements_of("source"))
    format = "$source attr-dict `:` type($source)"

    def __init__(self, source: Value) -> None:
        super().__init__(source=source)

    def fold(self) -> Folded:
        whole = self.source.owner
        if isinstance(whole, FromElements):
            return whole.elements
        scalar = splat_source(self.source)
        return None if scalar is None else [scalar] * len(self.results)


class Step(Op, name="vector.step", traits=PURE):
    """[0, 1, 2, ...]"""

    result = Result(
        Constraint(
            "vector of index values of ranks 1",
            VectorType,
            lambda t: t.rank == 1 and t.element is INDEX,
        )
    )
    format = "attr-dict `:` type($result)"

    def __init__(self, type: Type) -> None:
        super().__init__((), [type])


class VScale(Op, name="vector.vscale", traits=PURE):
    """What the target multiplies the size of a scalable dimension by."""

    result = Result(INDEX_TYPE)
    format = "attr-dict"

    def __init__(self) -> None:
        super().__init__((), [INDEX])

    def result_names(self) -> str:
        return "vscale"


def vscale_multiple(value: Value) -> int | None:
    """`c`, if the value is `c * vscale`."""
    op = value.owner
    if isinstance(op, MulI):
        for scale, factor in op.operands, op.operands[::-1]:
            if isinstance(scale.owner, VScale):
                return constant_int(factor)
    return 1 if isinstance(op, VScale) else None
