"""How one field's type follows from other fields. The reader infers it and the verifier checks it.

value = Operand(type=ElementOf("memref", "type of 'value' matches element type of 'memref'"))
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from sys import maxsize
from typing import Any

from .interned import Type
from .types import RankedType, element_type


class Inferred:
    """`function(*sources)`, where an operand or a result gives its type and a property its value.

    The function may raise a `ValueError` for the user. To a variadic field it gives one type for
    all, or one for each. A mismatch is reported as "failed to verify that CLAIM".
    """

    def __init__(
        self, function: Callable[..., Type | Sequence[Type]], *sources: str, claim: str = ""
    ) -> None:
        self.function, self.sources, self.claim = function, sources, claim


class SameAs(Inferred):
    def __init__(self, source: str, claim: str = "") -> None:
        super().__init__(_itself, source, claim=claim)


class AllSame(SameAs):
    """For each of the named fields but the one whose type is `written`, by default the first."""

    def __init__(self, *names: str, written: str = "") -> None:
        super().__init__(written or names[0], f"all of {{{', '.join(names)}}} have same type")


class ElementOf(Inferred):
    def __init__(self, source: str, claim: str = "") -> None:
        super().__init__(element_type, source, claim=claim)


class ElementsOf(Inferred):
    """For a variadic field with a value for each element of a static shape."""

    def __init__(self, source: str, claim: str = "") -> None:
        super().__init__(_Elements, source, claim=claim)


class _Elements(Sequence[Type]):
    """Not a list, since a short text can name a vast shape."""

    def __init__(self, type: RankedType) -> None:
        self._type = type

    def __len__(self) -> int:
        return min(self._type.num_elements, maxsize)

    def __getitem__(self, position: Any) -> Any:
        range(len(self))[position]
        return self._type.element


def _itself(types: Any) -> Any:
    return types
