"""Index formulas, from which a named op's maps, loops and body all follow."""

from __future__ import annotations

import _ast as ast  # Just the node classes: importing `ast` would slow start-up.
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...ir import Value
from ...ir.affine import AffineExpr, AffineMap, constant, dim
from .scalars import ScalarBuilder
from .shapes import Maps

_FUNCTIONS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
Steps = tuple[int, ...]


class Call(NamedTuple):
    """A scalar function of terms. The other kind of term is the name of an operand."""

    function: str
    arguments: Sequence[Call | str]


class Statement(NamedTuple):
    subscripts: dict[str, Sequence[ast.expr]]  # Of each operand, in order.
    value: Call | str


class Formula:
    """An assignment in Python's syntax, parsed on first use: `C[m, n] += A[m, k] * B[k, n]`.

    - The subscripts are the indexing maps. `loops` gives the order of their variables, and those
      that the output lacks are reductions.
    - A subscript `w + r` slides a window: `w` is scaled by the next of the op's strides and `r` by
      the next of its dilations.
    - The inputs are the subscripted names as they appear, then the bare ones, which are scalars.
      A `window` is one more, of which only the shape matters.
    - Without `loops`, the formula is elementwise, for operands of any rank.
    """

    def __init__(self, text: str, loops: str = "", *, window: str = "") -> None:
        self.text, self.loops, self.window = text, loops.split(), window.split()
        self._maps: dict[tuple[Steps, Steps], Maps] = {}

    @cached_property
    def _statement(self) -> Statement:
        subscripts: dict[str, Sequence[ast.expr]] = {}

        def term(node: ast.expr) -> Call | str:
            match node:
                case ast.Name(name):
                    subscripts.setdefault(name, ())
                    return name
                case ast.Subscript(ast.Name(name), index):
                    subscripts[name] = index.elts if isinstance(index, ast.Tuple) else [index]
                    return name
                case ast.BinOp(left, operator, right):
                    return Call(_FUNCTIONS[type(operator)], [term(left), term(right)])
                case ast.Call(ast.Name(function), arguments):
                    return Call(function, [term(argument) for argument in arguments])
            raise SyntaxError(self.text)

        match compile(self.text, "<formula>", "exec", ast.PyCF_ONLY_AST):
            case ast.Module([ast.AugAssign(target, operator, right)]):
                value = term(ast.BinOp(target, operator, right))
            case ast.Module([ast.Assign([target], right)]):
                value = term(right)
            case _:
                raise SyntaxError(self.text)
        output = term(target)
        if self.window:
            subscripts["window"] = [ast.Name(loop) for loop in self.window]
        order = sorted(subscripts, key=lambda name: (name == output, not subscripts[name]))
        return Statement({name: subscripts[name] for name in order}, value)

    @property
    def function(self) -> str | None:
        """The scalar function that is applied last, unless the formula only copies."""
        value = self._statement.value
        return value.function if isinstance(value, Call) else None

    @cached_property
    def num_operands(self) -> int:
        return len(self._statement.subscripts)

    @cached_property
    def iterator_types(self) -> tuple[str, ...]:
        output = self.maps()[-1]
        kinds = ["parallel" if output.uses_dim(i) else "reduction" for i in range(len(self.loops))]
        return tuple(kinds)

    def maps(self, strides: Steps = (), dilations: Steps = ()) -> Maps:
        if (strides, dilations) not in self._maps:
            steps = iter(strides), iter(dilations)
            self._maps[strides, dilations] = tuple(
                AffineMap(len(self.loops), 0, [self._index(node, *steps) for node in subscripts])
                for subscripts in self._statement.subscripts.values()
            )
        return self._maps[strides, dilations]

    def _index(
        self, node: ast.expr, strides: Iterator[int], dilations: Iterator[int]
    ) -> AffineExpr:
        match node:
            case ast.Name(loop):
                return dim(self.loops.index(loop))
            case ast.BinOp(ast.Name(position), ast.Add(), ast.Name(offset)):
                start = dim(self.loops.index(position)) * constant(next(strides, 1))
                window = start + dim(self.loops.index(offset)) * constant(next(dilations, 1))
                return window.simplified(len(self.loops))
        raise SyntaxError(self.text)

    def compute(self, b: ScalarBuilder, read: Callable[[Value], Value]) -> Value:
        """Builds the output's new element from what `read` makes of the block's arguments."""
        arguments = dict(zip(self._statement.subscripts, b.block.arguments))

        def evaluate(term: Call | str) -> Value:
            if isinstance(term, str):
                return read(arguments[term])
            return b.apply(term.function, *map(evaluate, term.arguments))

        return evaluate(self._statement.value)
