"""Reads affine maps, sets and subscripts: the actions of grammar/affine_maps.lark."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from ..ir.affine import (
    AddExpr,
    AffineExpr,
    AffineFunction,
    AffineMap,
    CeilDivExpr,
    FloorDivExpr,
    IntegerSet,
    ModExpr,
    MulExpr,
    constant,
    dim,
    symbol,
)
from ..ir.diagnostics import Diagnostic
from . import common
from .driver import MAX_NESTING, Driver, phrase, rule
from .expectations import expect
from .tokens import SKIPPED, Token, repeated

GRAMMAR = "affine_maps"
action = rule(GRAMMAR)

# Where a phrase seems to end. A guess is remembered only once the grammar has confirmed it.
_CONTENTS = repeated(r"[^<>\n/-]++|->?|[<>]=")
_guess_attribute = re.compile(f"{SKIPPED}(affine_...<{_CONTENTS}>)").match
_guess_subscripts = re.compile(SKIPPED + r"(\[[^\]\n/]*+\])").match
_SMALLEST = constant(-(2**63))  # It prints as the negation of 2**63, which wraps round to itself.
_SCALINGS = {kind.operator: kind for kind in (MulExpr, FloorDivExpr, CeilDivExpr, ModExpr)}
_NO_OPERAND = "expected affine expression"
_EXPRESSION_LISTS = (
    "']' in affine map",
    "')' in affine map range",
    "')' in integer set constraint list",
)


class MapUse(NamedTuple):
    """A map, and the names of its operands."""

    map: AffineMap
    uses: list[Token]


class _AffineReader(Driver):
    """Reads one phrase for another reader, keeping track of the names in it."""

    def __init__(self, outer: Driver, *, of_values: bool) -> None:
        super().__init__(outer.source)
        self.outer, self.position, self.of_values = outer, outer.position, of_values
        self.names: dict[str, AffineExpr] = {}
        self.dims: dict[str, Token] = {}
        self.symbols: dict[str, Token] = {}

    def read(self, entry: str) -> Any:
        value = self.run(GRAMMAR, entry)
        self.outer.position = self.position
        return value

    def bind(self, token: Token, *, is_symbol: bool) -> AffineExpr:
        name, inputs = token[0], self.symbols if is_symbol else self.dims
        position = list(inputs).index(name) if name in inputs else len(inputs)
        inputs.setdefault(name, token)
        self.names[name] = symbol(position) if is_symbol else dim(position)
        return self.names[name]

    def map_use(self, results: list[AffineExpr]) -> MapUse:
        map = AffineMap(len(self.dims), len(self.symbols), results)
        return MapUse(map, [*self.dims.values(), *self.symbols.values()])

    def shallow(self, expr: AffineExpr) -> AffineExpr:
        if expr.depth > MAX_NESTING:
            raise self.error(f"affine expressions nest more than {MAX_NESTING} deep")
        return expr

    def error_before(self, message: str, token: Token) -> Diagnostic:
        """An error that mlir-opt places after whatever precedes the token."""
        return self.error(message, len(self.text[: token[1]].rstrip()))

    def _syntax_error(self, table: Any, stack: list[Any], after_nothing: bool) -> Diagnostic:
        error = super()._syntax_error(table, stack, after_nothing)
        before, found = self.text[: self.position], self.peek()[1]
        opens = ("(", "[", ",", "=")
        wants_operand = error.message == _NO_OPERAND
        if before.rstrip("- ").endswith(opens):
            if found in ("+", "*"):
                return self.error("missing left operand of binary operator")
            if wants_operand and before.endswith("(") and found == ")":
                return self.error("no expression inside parentheses")
            if error.message.endswith(_EXPRESSION_LISTS):
                return self.error(_NO_OPERAND)
        elif wants_operand:
            return self.error("missing right operand of binary operator")
        return error


_ATTRIBUTES: dict[str, AffineFunction] = {}
_SUBSCRIPTS: dict[str, MapUse] = {}  # With offsets from the opening bracket.


def _read_attribute(r: Driver, entry: str) -> AffineFunction:
    guess = _guess_attribute(r.text, r.position)
    if guess and guess[1] in _ATTRIBUTES:
        r.position = guess.end()
        return _ATTRIBUTES[guess[1]]
    attribute: AffineFunction = _AffineReader(r, of_values=False).read(entry)
    if guess and guess.end() == r.position:
        _ATTRIBUTES[guess[1]] = attribute
    return attribute


phrase("AFFINE_MAP", {"affine_map"})(lambda r: _read_attribute(r, "affine_map"))
phrase("BARE_MAP", None)(lambda r: _read_attribute(r, "bare_map"))
phrase("AFFINE_SET", {"affine_set"})(lambda r: _read_attribute(r, "affine_set"))


@phrase("SUBSCRIPTS", {"["})
def read_subscripts(r: Driver) -> MapUse:
    guess = _guess_subscripts(r.text, r.position)
    if guess and guess[1] in _SUBSCRIPTS:
        r.position = guess.end()
        return _moved(_SUBSCRIPTS[guess[1]], guess.start(1))
    reader = _AffineReader(r, of_values=True)
    found = reader.map_use(reader.read("subscripts"))
    if guess and guess.end() == r.position:
        _SUBSCRIPTS[guess[1]] = _moved(found, -guess.start(1))
    return found


def _moved(use: MapUse, distance: int) -> MapUse:
    return MapUse(use.map, [(name, offset + distance) for name, offset in use.uses])


def _read_bounds(r: Driver, entry: str) -> tuple[MapUse, list[int]]:
    """All the expressions as one map, and how many of them each loop has."""
    reader = _AffineReader(r, of_values=True)
    groups = reader.read(entry)
    return reader.map_use([expr for group in groups for expr in group]), list(map(len, groups))


phrase("LOWER_BOUNDS", {"("})(lambda r: _read_bounds(r, "lower_bounds"))
phrase("UPPER_BOUNDS", {"("})(lambda r: _read_bounds(r, "upper_bounds"))
phrase("STEPS", {"("})(lambda r: _AffineReader(r, of_values=True).read("steps"))


@rule(GRAMMAR, "bare_map")
@action
def affine_map(r: _AffineReader, offset: int, _: object, body: AffineFunction) -> AffineFunction:
    if isinstance(body, IntegerSet):
        raise r.error("expected AffineMap, but got IntegerSet", offset)
    return body


@action
def affine_set(r: _AffineReader, offset: int, _: object, body: AffineFunction) -> AffineFunction:
    if isinstance(body, AffineMap):
        raise r.error("expected IntegerSet, but got AffineMap", offset)
    return body


@action
def dim_name(r: _AffineReader, token: Token, is_symbol: bool = False) -> None:
    if token[0] in r.names:
        raise r.error(f"redefinition of identifier '{token[0]}'", token[1])
    r.bind(token, is_symbol=is_symbol)


@action
def symbol_name(r: _AffineReader, token: Token) -> None:
    dim_name(r, token, is_symbol=True)


@action
def map_body(r: _AffineReader, results: list[AffineExpr]) -> AffineMap:
    return r.map_use(results).map


@action
def set_body(r: _AffineReader, constraints: list[tuple[AffineExpr, bool]]) -> IntegerSet:
    results, is_equality = zip(*constraints or [(constant(0), True)])
    return IntegerSet(len(r.dims), len(r.symbols), results, is_equality)


@action
def at_least(r: _AffineReader, lhs: AffineExpr, rhs: AffineExpr) -> tuple[AffineExpr, bool]:
    return lhs - rhs, False


@action
def at_most(r: _AffineReader, lhs: AffineExpr, rhs: AffineExpr) -> tuple[AffineExpr, bool]:
    return rhs - lhs, False


@action
def equal(r: _AffineReader, lhs: AffineExpr, rhs: AffineExpr) -> tuple[AffineExpr, bool]:
    return lhs - rhs, True


@action
def bound(r: _AffineReader, group: list[AffineExpr]) -> list[AffineExpr]:
    r.names.clear()  # The next bound may use a dimension as a symbol, or the reverse.
    return group


@action
def single_bound(r: _AffineReader, expr: AffineExpr) -> list[AffineExpr]:
    return bound(r, [expr])


@action
def add(r: _AffineReader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return r.shallow(AddExpr.of(lhs, rhs))


@action
def subtract(r: _AffineReader, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr:
    return r.shallow(lhs + rhs if rhs is _SMALLEST else lhs - rhs)


@action
def negate(r: _AffineReader, operand: AffineExpr) -> AffineExpr:
    return operand if operand is _SMALLEST else r.shallow(-operand)


@action
def scale(r: _AffineReader, lhs: AffineExpr, operator: Token, rhs: AffineExpr) -> AffineExpr:
    name, offset = operator
    if not rhs.is_symbolic and not (name == "*" and lhs.is_symbolic):
        culprit = (
            "at least one of the multiply operands" if name == "*" else f"right operand of {name}"
        )
        message = f"non-affine expression: {culprit} has to be either a constant or symbolic"
        raise r.error(message, offset)
    return r.shallow(_SCALINGS[name].of(lhs, rhs))


@action
def variable(r: _AffineReader, token: Token) -> AffineExpr:
    if token[0] not in r.names:
        raise r.error_before("use of undeclared identifier", token)
    return r.names[token[0]]


@action
def number(r: _AffineReader, token: Token) -> AffineExpr:
    if token[0] == str(2**63) and r.text[token[1] - 1] == "-":
        return _SMALLEST
    try:
        return constant(common.integer(r, token))
    except Diagnostic:
        raise r.error("constant too large for index", token[1]) from None


@action
def ssa_dim(r: _AffineReader, token: Token, is_symbol: bool = False) -> AffineExpr:
    """A value stays the kind of input that it first was."""
    if not r.of_values:
        raise r.error_before("unexpected ssa identifier", token)
    return r.names.get(token[0]) or r.bind(token, is_symbol=is_symbol)


@action
def ssa_symbol(r: _AffineReader, token: Token) -> AffineExpr:
    return ssa_dim(r, token, is_symbol=True)


for _rule, _symbol, _message in (
    ("affine_map", "'<'", "expected '<' in affine map"),
    ("affine_map", "'>'", "expected '>' in affine map"),
    ("affine_set", "'<'", "expected '<' in integer set"),
    ("affine_set", "'>'", "expected '>' in integer set"),
    ("affine_map", "body", "expected '->' or ':'"),
    ("affine_set", "body", "expected '->' or ':'"),
    ("inputs", "'('", "expected '(' in dimensional identifier list"),
    ("inputs", "')'", "expected ')' in dimensional identifier list"),
    ("symbol_names", "']'", "expected ']' in symbol list"),
    ("dim_name", "WORD", "expected bare identifier"),
    ("symbol_name", "WORD", "expected bare identifier"),
    ("map_body", "'('", "expected '(' in affine map range"),
    ("map_body", "')'", "expected ')' in affine map range"),
    ("set_body", "'('", "expected '(' in integer set constraint list"),
    ("set_body", "')'", "expected ')' in integer set constraint list"),
    ("subscripts", "'['", "expected '[' in affine map"),
    ("subscripts", "']'", "expected ']' in affine map"),
    ("steps", "'('", "expected '(' in affine map"),
    ("steps", "')'", "expected ')' in affine map"),
    ("bound", "'('", "expected '(' in affine map"),
    ("bound", "')'", "expected ')' in affine map"),
    ("ssa_symbol", "'('", "expected '(' at start of SSA symbol"),
    ("ssa_symbol", "VALUE", "expected ssa identifier"),
    ("ssa_symbol", "')'", "expected ')' at end of SSA symbol"),
):
    expect(GRAMMAR, _rule, _symbol, _message)
for _symbol in ("'='", "'<'", "'>'"):
    _message = "expected '== affine-expr' or '>= affine-expr' at end of affine constraint"
    expect(GRAMMAR, "constraint", _symbol, _message, "plain")
expect(GRAMMAR, "sum", "product", _NO_OPERAND, "plain")
expect(GRAMMAR, "product", "operand", _NO_OPERAND, "plain")
expect(GRAMMAR, "operand", "operand", _NO_OPERAND, "plain")
