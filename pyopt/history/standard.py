"""What became of the std dialect and of the builtin `func`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..dialects import arith, func
from ..ir import Attributes, Op, Type
from ..ir.attributes import ArrayAttr, SymbolRefAttr
from ..ir.constraints import ANY_TENSOR
from ..syntax.formats.spellings import read_case
from ..syntax.tokens import Token
from .changes import Form

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader


def on_tensor(op: Op) -> bool:
    return bool(op.operands) and ANY_TENSOR.accepts(op.operands[0].type)


def holds_symbol(op: Op) -> bool:
    return isinstance(op.properties.get("value"), SymbolRefAttr)


def holds_number(op: Op) -> bool:
    return not isinstance(op.properties.get("value"), SymbolRefAttr | ArrayAttr)


class QuotedPredicate(Form):
    """`cmpi "slt", %a, %b : i32`"""

    syntax = "quoted_comparison"

    @staticmethod
    def parse(
        r: Reader, predicate: Token, lhs: Token, rhs: Token, attributes: Attributes, type: Type
    ) -> Op:
        cls = arith.CmpI if r.op_class is arith.CmpI else arith.CmpF
        case = read_case(r, predicate, "predicate", cls.predicates)
        operands = {"lhs": r.value(lhs, type), "rhs": r.value(rhs, type)}
        return cls.create((), (), {}, attributes, predicate=case, **operands)

    @staticmethod
    def print(op: arith.CmpI | arith.CmpF, p: Printer) -> None:
        p.write(f' "{op.predicate}", ', op.operands)
        p.attr_dict(op)
        p.write(" : ", op.lhs.type)


def hide_declaration(op: func.Func) -> bool:
    """A declaration needed no `private`."""
    is_bare = len(op.regions) == 1 and op.is_external and "sym_visibility" not in op.properties
    if is_bare:
        op.update(sym_visibility="private")
    return is_bare


def expose_declaration(op: func.Func) -> None:
    if op.is_external and op.sym_visibility == "private":
        op.update(sym_visibility=None)
