"""What the steps of a script have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from ...ir import Attributes, Op
from ...ir.effects import Effect
from ...ir.fields import Operand
from ...ir.types import FunctionType
from ...syntax.driver import rule
from ...syntax.tokens import Token
from .types import OPS

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

action = rule("transform")
Signature = tuple[Attributes, FunctionType]


class Step(Op):
    """An op that the interpreter applies to the payload."""

    changes_payload: ClassVar[bool] = False
    always_runs: ClassVar[bool] = False  # Even if it changes no op and its results are unused.
    consumes_first: ClassVar[bool] = False
    # Its results' names. The last one names all the remaining results.
    result_groups: ClassVar[tuple[str, ...]] = ()

    @property
    def consumed(self) -> Sequence[int]:
        """The positions of the operands that may not be used again."""
        return (0,) if self.consumes_first else ()

    def effects(self) -> Sequence[Effect] | None:
        """A step that only looks at the payload may be dropped if unused, but never merged."""
        if self.changes_payload or self.always_runs:
            return None
        return [Effect("read"), *[Effect("allocate", result) for result in self.results]]

    def result_names(self) -> Sequence[str | None] | None:
        names = self.result_groups[: len(self.results)]
        return [*names, *[None] * (len(self.results) - len(names))] if names else None

    @classmethod
    def signed(
        cls,
        r: Reader,
        signature: Signature,
        operands: dict[str, Token | list[Token] | None],
        /,
        **fields: object,
    ) -> Self:
        """The op whose operand fields, given in order, have the signature's input types."""
        attributes, type = signature
        groups = {name: use for name, use in operands.items() if use is not None}
        uses = [u for use in groups.values() for u in (use if isinstance(use, list) else [use])]
        values = iter(r.values(uses, type.inputs))
        for name, use in groups.items():
            fields[name] = [next(values) for _ in use] if isinstance(use, list) else next(values)
        return cls.create((), type.results, {}, attributes, **fields)

    def print_signature(self, p: Printer, *properties: str) -> None:
        p.attr_dict(self, *properties)
        p.write(" : ")
        p.function_type(self.operand_types, self.result_types)


class Unary(Step):
    """`%target {properties} : (type) -> types`."""

    syntax = "unary"

    @classmethod
    def parse(cls, r: Reader, target: Token, signature: Signature) -> Self:
        return cls.signed(r, signature, {cls.layout().operands[0].name: target})

    def print(self, p: Printer) -> None:
        p.write(" ", self.operands)
        self.print_signature(p, *self.layout().properties)


class Transformation(Step):
    """Consumes its target, and gives handles to what takes its place."""

    changes_payload = consumes_first = True
    target = Operand(OPS)
