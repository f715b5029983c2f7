"""`vector.print`."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir import Op, Type, Value
from ...ir.attributes import EnumAttr
from ...ir.constraints import STRING_ATTR, Constraint, enum_kind
from ...ir.effects import Effect
from ...ir.fields import OptionalOperand, OptionalProperty, Property
from ...ir.types import FloatType, IndexType, IntegerType, VectorType
from ..common import check_that

_PRINTABLE = Constraint(
    "", Type, lambda t: isinstance(t, VectorType | IntegerType | IndexType | FloatType)
)


class Punctuation(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "vector.punctuation", "::mlir::vector::PrintPunctuation"
    cases = ("no_punctuation", "newline", "comma", "open", "close")


class Print(Op, name="vector.print"):
    """Writes a value and then its punctuation, or else a string, to standard output."""

    source = OptionalOperand(_PRINTABLE)
    punctuation = Property(
        enum_kind("Punctuation for separating vectors or vector elements", Punctuation),
        default="newline",
    )
    string = OptionalProperty(STRING_ATTR, key="stringLiteral")
    format = (
        "($source^ `:` type($source))? oilist(`str` $string | `punctuation` $punctuation) attr-dict"
    )

    def __init__(self, source: Value | None = None, punctuation: str = "newline") -> None:
        super().__init__(source=source, punctuation=punctuation)

    def effects(self) -> Sequence[Effect]:
        return [Effect("write")]

    def verify_signature(self) -> None:
        is_plain = self.source is None and self.punctuation == "newline"
        claim = "`source` or `punctuation` are not set when printing strings"
        check_that(self, self.string is None or is_plain, claim)
