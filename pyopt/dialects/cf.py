"""The cf dialect: branches between the blocks of a region."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple, Self

from ..ir import Attributes, Block, Op, Type, Value
from ..ir.attributes import IntegerAttr
from ..ir.constraints import ANY_INTEGER, BOOL_TYPE, I32_ARRAY, STRING_ATTR, attribute_kind
from ..ir.effects import Effect
from ..ir.elements import DenseElementsAttr
from ..ir.fields import Operand, Operands, OptionalProperty, Property, Successor, Successors
from ..ir.interfaces import Branch
from ..ir.traits import PURE, TERMINATOR
from ..ir.types import IntegerType, VectorType
from ..syntax.driver import rule
from ..syntax.tokens import Token

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader

action = rule("cf")

INTEGER_ELEMENTS = attribute_kind(
    "integer elements attribute",
    DenseElementsAttr,
    lambda a: isinstance(a.type.element, IntegerType),
)


class Jump(NamedTuple):
    """Where a branch goes, and what it passes to that block's arguments."""

    block: Block
    operands: Sequence[Value] = ()


class Assert(Op, name="cf.assert"):
    arg, msg = Operand(BOOL_TYPE), Property(STRING_ATTR)
    format = "$arg `,` $msg attr-dict"

    def __init__(self, arg: Value, msg: str) -> None:
        super().__init__([arg], msg=msg)

    def effects(self) -> Sequence[Effect]:
        return [Effect("write")]


class _Jumping(Branch, traits=PURE | TERMINATOR):
    @property
    def jumps(self) -> list[Jump]:
        return [Jump(block, self.successor_operands(i)) for i, block in enumerate(self.successors)]


class Br(_Jumping, name="cf.br"):
    dest_operands, dest = Operands(), Successor()
    format = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict"

    def __init__(self, dest: Block, operands: Iterable[Value] = ()) -> None:
        super().__init__(operands, dest=dest)

    def successor_positions(self, successor: int) -> range:
        return range(len(self.operands))

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        self.set_operands(values)


class CondBr(_Jumping, name="cf.cond_br"):
    condition, true_dest_operands, false_dest_operands = Operand(BOOL_TYPE), Operands(), Operands()
    branch_weights = OptionalProperty(I32_ARRAY)
    true_dest, false_dest = Successor(), Successor()
    format = (
        "$condition (`weights` `(` $branch_weights^ `)`)? "
        "`,` $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? "
        "`,` $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict"
    )

    def __init__(
        self, condition: Value, if_true: Jump, if_false: Jump, weights: Sequence[int] | None = None
    ) -> None:
        super().__init__(
            condition=condition,
            true_dest=if_true.block,
            true_dest_operands=if_true.operands,
            false_dest=if_false.block,
            false_dest_operands=if_false.operands,
            branch_weights=weights,
        )

    def may_jump(self, successor: int, known: Callable[[Value], int | None]) -> bool:
        holds = known(self.condition)
        return holds is None or bool(holds) == (successor == 0)

    def successor_positions(self, successor: int) -> range:
        middle = 1 + len(self.true_dest_operands)
        return range(middle, len(self.operands)) if successor else range(1, middle)

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        self.update(**{"false_dest_operands" if successor else "true_dest_operands": values})

    def verify(self) -> None:
        weights = self.branch_weights
        if weights and len(weights) != 2:
            raise self.plain_error(
                "expects number of branch weights to match number of successors: "
                f"{len(weights)} vs 2"
            )
        if weights and not any(weights):
            raise self.plain_error("branch weights cannot all be zero")


@action
def flag(r: Reader, use: Token, offset: int, type: Type) -> Value:
    return r.value(use, r.checked_type(type, IntegerType, "integer", offset))


class Switch(_Jumping, name="cf.switch"):
    syntax = "switch"
    flag, default_operands, case_operands = Operand(ANY_INTEGER), Operands(), Operands()
    case_values = OptionalProperty(INTEGER_ELEMENTS)
    case_operand_segments = Property(I32_ARRAY)
    default_destination, case_destinations = Successor(), Successors()

    def __init__(self, flag: Value, default: Jump, cases: Sequence[tuple[int, Jump]]) -> None:
        values = [IntegerAttr(value, flag.type) for value, _ in cases]
        jumps = [jump for _, jump in cases]
        super().__init__(
            flag=flag,
            default_destination=default.block,
            default_operands=default.operands,
            case_values=DenseElementsAttr.of(VectorType([len(cases)], flag.type), values)
            if cases
            else None,
            case_destinations=[jump.block for jump in jumps],
            case_operands=[value for jump in jumps for value in jump.operands],
            case_operand_segments=[len(jump.operands) for jump in jumps],
        )

    @property
    def default(self) -> Jump:
        return Jump(self.default_destination, self.default_operands)

    @property
    def cases(self) -> list[tuple[int, Jump]]:
        values = self.case_values.integers() if self.case_values else []
        operands, sizes = self.case_operands, self.case_operand_segments
        return [
            (value, Jump(block, operands[end - size : end]))
            for value, block, size, end in zip(
                values, self.case_destinations, sizes, accumulate(sizes)
            )
        ]

    def jump_for(self, value: int) -> Jump:
        return next((jump for case, jump in self.cases if case == value), self.default)

    def may_jump(self, successor: int, known: Callable[[Value], int | None]) -> bool:
        value = known(self.flag)
        matches = [i for i, (case, _) in enumerate(self.cases, 1) if case == value]
        return value is None or successor == (matches or [0])[0]

    def successor_positions(self, successor: int) -> range:
        sizes = (len(self.default_operands), *self.case_operand_segments)
        start = 1 + sum(sizes[:successor])
        return range(start, start + sum(sizes[successor : successor + 1]))

    def set_successor_operands(self, successor: int, values: Iterable[Value]) -> None:
        groups = [jump.operands for jump in self.jumps]
        groups[successor] = tuple(values)
        self.update(
            default_operands=groups[0],
            case_operands=[value for group in groups[1:] for value in group],
            case_operand_segments=[len(group) for group in groups[1:]],
        )

    @classmethod
    def parse(
        cls,
        r: Reader,
        flag: Value,
        default: tuple[Block, list[Value]],
        cases: list[tuple[int, tuple[Block, list[Value]]]],
        attributes: Attributes,
    ) -> Self:
        op = cls(flag, Jump(*default), [(value, Jump(*jump)) for value, jump in cases])
        op.properties, op.attributes = op.layout().separate(op.properties, attributes)
        return op

    def print(self, p: Printer) -> None:
        p.write(" ", self.flag, " : ", self.flag.type, ", [", p.indent, "  default: ")
        p.successor(*self.default)
        for value, jump in self.cases:
            p.write(",", p.indent, "  ", value % (1 << self.flag.type.width), ": ")
            p.successor(*jump)
        p.write(p.indent if self.case_values else "", "]")
        p.attr_dict(self)

    def verify(self) -> None:
        total = sum(self.case_operand_segments)
        if len(self.case_operands) != total:
            raise self.error(
                f"caseOperands count ({len(self.case_operands)}) does not match with the total "
                f"size ({total}) specified in attribute 'case_operand_segments'"
            )
        values, destinations = self.case_values, self.case_destinations
        if values and values.type.element is not self.flag.type:
            raise self.error(
                f"'flag' type ('{self.flag.type}') should match case value type "
                f"('{values.type.element}')"
            )
        count = len(values.integers()) if values else 0
        if count != len(destinations):
            raise self.error(
                f"number of case values ({count}) should match number of case destinations "
                f"({len(destinations)})"
            )
        if len(self.case_operand_segments) != count:
            raise self.error("expects an entry of 'case_operand_segments' for each case")
