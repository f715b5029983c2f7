"""Updating one element in a single step."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir import Folded, Op, Type
from ...ir.constraints import INDEX_TYPE, Constraint, is_signless_integer, numbered_kind
from ...ir.effects import Effect, is_effect_free
from ...ir.fields import Body, Operand, Operands, Property, Result
from ...ir.inference import ElementOf
from ...ir.traits import RETURN_LIKE
from ...ir.types import FloatType, IntegerType, MemRefType
from ...syntax.formats import Directive
from ...syntax.formats.spellings import read_case
from ...syntax.tokens import Token
from ..common import COMBINERS, SingleYield, check_that
from .casts import fold_casts

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

_NUMBER = Constraint(
    "signless integer or floating-point",
    Type,
    lambda t: is_signless_integer(t) or isinstance(t, FloatType),
)
_OF_NUMBERS = Constraint(
    f"memref of {_NUMBER.summary} values", MemRefType, lambda t: _NUMBER.accepts(t.element)
)


class Combiner(Directive):
    """Older syntaxes have other names for some."""

    rule = "WORD | STRING"

    @staticmethod
    def parse(r: Reader, token: Token) -> str:
        return read_case(r, (r.combiner(token[0]), token[1]), "kind", COMBINERS)

    @staticmethod
    def print(p: Printer, kind: str) -> None:
        p.write(p.combiner(kind))


class AtomicRMW(Op, name="memref.atomic_rmw"):
    """Combines an element with `value`, and gives what it was before."""

    kind = Property(numbered_kind("", [*COMBINERS]))
    value, memref, indices = Operand(_NUMBER), Operand(_OF_NUMBERS), Operands(INDEX_TYPE)
    result = Result(_NUMBER)
    format = (
        "custom<Combiner>($kind) $value `,` $memref `[` $indices `]` attr-dict "
        "`:` `(` type($value) `,` type($memref) `)` `->` type($result)"
    )

    def verify(self) -> None:
        type, memref = self.value.type, self.memref.type
        check_that(self, type is self.result.type, "all of {value, result} have same type")
        check_that(self, type is memref.element, "value type matches element type of memref")
        if len(self.indices) != memref.rank:
            raise self.error("expects the number of subscripts to be equal to memref rank")
        if self.kind != "assign" and self.kind.endswith("f") == isinstance(type, IntegerType):
            wanted = "a floating-point" if self.kind.endswith("f") else "an integer"
            raise self.error(f"with kind '{self.kind}' expects {wanted} type")

    def effects(self) -> list[Effect]:
        return [Effect("read", self.memref), Effect("write", self.memref)]

    def fold(self) -> Folded:
        return fold_casts(self)


class GenericAtomicRMW(Op, name="memref.generic_atomic_rmw"):
    """Replaces an element by what the body makes of it."""

    implicit_terminator = "memref.atomic_yield"
    memref, indices = Operand(_OF_NUMBERS), Operands(INDEX_TYPE)
    result = Result(_NUMBER, type=ElementOf("memref", "result type matches element type of memref"))
    atomic_body = Body()
    format = "$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict"

    def verify(self) -> None:
        body, type = self.atomic_body, self.result.type
        if not body.blocks or len(body.entry.arguments) != 1:
            raise self.error("expected single number of entry block arguments")
        if body.entry.arguments[0].type is not type:
            raise self.error("expected block argument of the same type result type")

    def verify_regions(self) -> None:
        for statement in self.atomic_body.entry:
            for op in statement.walk_post_order():
                if not is_effect_free(op):
                    raise op.plain_error(
                        "body of 'memref.generic_atomic_rmw' should contain only operations with "
                        "no side effects"
                    )

    def effects(self) -> list[Effect]:
        return [Effect("read", self.memref), Effect("write", self.memref)]


class AtomicYield(SingleYield, name="memref.atomic_yield", traits=RETURN_LIKE):
    parents = ("memref.generic_atomic_rmw",)

    def verify(self) -> None:
        assert self.parent_op is not None
        wanted = self.parent_op.results[0].type
        if self.value.type is not wanted:
            raise self.error(
                f"types mismatch between yield op: '{self.value.type}' and its parent: '{wanted}'"
            )
