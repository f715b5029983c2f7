"""How one field's type follows from other fields. The reader infers it and the verifier checks it.

value = Operand(type=ElementOf("memref", "type of 'value' matches element type of 'memref'"))
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from .interned import Type
from .types import element_type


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


class ElementOf(Inferred):
    def __init__(self, source: str, claim: str = "") -> None:
        super().__init__(element_type, source, claim=claim)


def _itself(types: Any) -> Any:
    return types
