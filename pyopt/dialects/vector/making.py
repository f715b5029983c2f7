"""Vectors from scalars, and scalars from vectors."""

from __future__ import annotations

from collections.abc import Iterable

from ...ir import Op, Type, Value
from ...ir.constraints import INDEX_TYPE, Constraint
from ...ir.fields import Operand, Operands, Result, Results
from ...ir.inference import Inferred
from ...ir.traits import PURE
from ...ir.types import INDEX, VectorType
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


class ToElements(Op, name="vector.to_elements", traits=PURE):
    source, elements = Operand(ANY_VECTOR), Results(type=_elements_of("source"))
    format = "$source attr-dict `:` type($source)"

    def __init__(self, source: Value) -> None:
        super().__init__(source=source)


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
