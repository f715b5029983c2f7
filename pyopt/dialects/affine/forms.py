"""The pieces that the custom forms of affine ops share."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from ...ir import Value
from ...ir.affine import AffineExpr, AffineFunction, AffineMap, DimExpr, SymbolExpr
from ...ir.types import INDEX
from ...syntax import affine  # noqa: F401 (it registers the phrases of grammar/affine.lark)
from ...syntax.driver import rule
from ...syntax.expectations import expect
from ...syntax.tokens import Token

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

Inputs = tuple[list[Value], list[Value]]  # Dimensions and symbols.

action = rule("affine")


@action
def inputs(r: Reader, dims: list[Token], symbols: list[Token] | None) -> Inputs:
    return r.values(dims, INDEX), r.values(symbols or (), INDEX)


expect("affine", "map_bound", "inputs", "expected '(' in operand list")
expect("affine", "application", "inputs", "expected '(' in operand list")
expect("affine", "condition", "inputs", "expected '(' in operand list")
expect("affine", "paren_values", "')'", "expected ')' in operand list")
expect("affine", "square_values", "']'", "expected ']' in operand list")


def matching_operands(
    r: Reader, function: AffineFunction, inputs: Inputs, noun: str
) -> list[Value]:
    dims, symbols = inputs
    for kind, found, wanted in (
        ("dim", dims, function.num_dims),
        ("symbol", symbols, function.num_symbols),
    ):
        if len(found) != wanted:
            message = f"{kind} operand count and {noun} {kind} count must match"
            raise r.op_error(message, r.op_offset)
    return dims + symbols


def print_applied(p: Printer, function: AffineFunction, operands: Sequence[Value]) -> None:
    """Writes `#map(%dims)[%symbols]`."""
    p.write(function, "(", operands[: function.num_dims], ")")
    if symbols := operands[function.num_dims :]:
        p.write("[", symbols, "]")


def inlined(p: Printer, map: AffineMap, operands: Sequence[Value]) -> str:
    """The map's results with the operands' names in them: `%i + 1, symbol(%n)`."""
    return _template(map.results, map.num_dims).format(*[p.text(value) for value in operands])


@cache
def _template(results: tuple[AffineExpr, ...], num_dims: int) -> str:
    def slot(leaf: DimExpr | SymbolExpr) -> str:
        if isinstance(leaf, DimExpr):
            return f"{{{leaf.position}}}"
        return f"symbol({{{num_dims + leaf.position}}})"

    return ", ".join([result.text(slot) for result in results])
