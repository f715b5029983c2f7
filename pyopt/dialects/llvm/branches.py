"""The ops that end a block, but for `llvm.return`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from ...ir import Block, Type, Value
from ...ir.attributes import IntegerAttr
from ...ir.constraints import BOOL_TYPE, I32_ARRAY, attribute_kind
from ...ir.elements import DenseElementsAttr
from ...ir.fields import (
    Operand,
    OperandLists,
    Operands,
    OptionalProperty,
    Successor,
    Successors,
)
from ...ir.interfaces import Branch
from ...ir.traits import PURE, TERMINATOR
from ...ir.types import IntegerType, VectorType
from ...syntax.formats import Directive
from .constants import LLVMOp
from .loop_hints import LOOP_ANNOTATION
from .types import ANY, INTEGER

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader


def _jump(block: str, operands: str) -> str:
    return f"${block} (`(` ${operands}^ `:` type(${operands}) `)`)?"


class Unreachable(LLVMOp, name="llvm.unreachable", traits=TERMINATOR):
    format = "attr-dict"


class Br(LLVMOp, Branch, name="llvm.br", traits=PURE | TERMINATOR):
    dest_operands, dest = Operands(ANY), Successor()
    loop_annotation = OptionalProperty(LOOP_ANNOTATION)
    format = f"{_jump('dest', 'dest_operands')} attr-dict"

    def __init__(self, dest: Block, operands: Iterable[Value] = ()) -> None:
        super().__init__(operands, (), {}, {}, (), (dest,))

    def successor_positions(self, successor: int) -> range:
        return range(len(self.operands))

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        self.set_operands(values)


class Weighted(LLVMOp, Branch, traits=PURE | TERMINATOR):
    branch_weights = OptionalProperty(I32_ARRAY)

    def verify(self) -> None:
        weights = self.branch_weights
        if weights and len(weights) != len(self.successors):
            raise self.plain_error(
                "expects number of branch weights to match number of successors: "
                f"{len(weights)} vs {len(self.successors)}"
            )


class CondBr(Weighted, name="llvm.cond_br"):
    condition, true_operands, false_operands = Operand(BOOL_TYPE), Operands(ANY), Operands(ANY)
    true_dest, false_dest = Successor(), Successor()
    loop_annotation = OptionalProperty(LOOP_ANNOTATION)
    format = (
        "$condition (`weights` `(` $branch_weights^ `)`)?"
        f"`,` {_jump('true_dest', 'true_operands')} `,` {_jump('false_dest', 'false_operands')}"
        "attr-dict"
    )

    def __init__(
        self,
        condition: Value,
        true_dest: Block,
        false_dest: Block,
        true_operands: Sequence[Value] = (),
        false_operands: Sequence[Value] = (),
    ) -> None:
        super().__init__(
            condition=condition,
            true_dest=true_dest,
            true_operands=true_operands,
            false_dest=false_dest,
            false_operands=false_operands,
        )

    def successor_positions(self, successor: int) -> range:
        middle = 1 + len(self.true_operands)
        return range(middle, len(self.operands)) if successor else range(1, middle)

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        self.update(**{"false_operands" if successor else "true_operands": values})


class LLVMCases(Directive):
    """`[1: ^a(%x : i32), 2: ^b]`, with a line for each."""

    rule = '"[" list{case} "]"\ncase: integer ":" successor ["(" comma{VALUE} ":" types ")"]'

    @staticmethod
    def parse(r: Reader, cases: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
        return cases

    @staticmethod
    def resolve(r: Reader, cases: Any, /, *references: Any) -> tuple[object, ...]:
        (type,) = references
        numbers = [IntegerAttr(number, type) for number, *_ in cases]
        return (
            DenseElementsAttr.of(VectorType([len(cases)], type), numbers) if cases else None,
            [block for _, block, _, _ in cases],
            [uses or [] for _, _, uses, _ in cases],
            [types or [] for _, _, _, types in cases],
        )

    @staticmethod
    def print(
        p: Printer,
        type: Type,
        values: DenseElementsAttr | None,
        blocks: Sequence[Block],
        operands: Sequence[Sequence[Value]],
        types: object,
    ) -> None:
        p.write("[")
        for position, number in enumerate(values.elements() if values else ()):
            assert isinstance(number, IntegerAttr)
            p.write("," * bool(position), p.indent, "  ", number.signed, ": ")
            p.successor(blocks[position], operands[position])
        p.write(p.indent, "]")


_CASE_VALUES = attribute_kind(
    "integer elements attribute",
    DenseElementsAttr,
    lambda a: isinstance(a.type.element, IntegerType),
)


class Switch(Weighted, name="llvm.switch"):
    value, default_operands = Operand(INTEGER), Operands()
    case_operands = OperandLists("case_operand_segments")
    case_values = OptionalProperty(_CASE_VALUES)
    default_dest, case_dests = Successor(), Successors()
    format = (
        f"$value `:` type($value) `,` {_jump('default_dest', 'default_operands')}"
        "custom<LLVMCases>(ref(type($value)), $case_values, $case_dests, $case_operands,"
        "type($case_operands)) attr-dict"
    )

    def successor_positions(self, successor: int) -> range:
        sizes = [len(self.default_operands), *map(len, self.case_operands)]
        start = 1 + sum(sizes[:successor])
        return range(start, start + sum(sizes[successor : successor + 1]))

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        groups = [self.default_operands, *self.case_operands]
        groups[successor] = tuple(values)
        self.update(default_operands=groups[0], case_operands=groups[1:])

    def verify(self) -> None:
        values = self.case_values
        count = len(values.integers()) if values else 0
        if not count == len(self.case_dests) == len(self.case_operands):
            raise self.error("expects number of case values to match number of case destinations")
        if values and values.type.element is not self.value.type:
            raise self.plain_error("expects case value type to match condition value type")
        super().verify()
