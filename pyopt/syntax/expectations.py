"""How syntax errors are worded: as mlir-opt words them, by what a rule expected next."""

from __future__ import annotations

from typing import Literal

# Where the error goes: after the previous token, or at the next one (for "op", naming the op).
Form = Literal["missing", "plain", "op", "phrase"]

_WORDINGS: dict[tuple[str, str, str], tuple[str, Form]] = {}
_TOKENS: dict[str, tuple[str, Form]] = {
    "VALUE": ("expected SSA operand", "missing"),
    "WORD": ("expected valid keyword", "op"),
    "INTEGER": ("expected integer value", "op"),
    "FLOAT": ("expected floating point literal", "op"),
    "STRING": ("expected string", "op"),
    "SYMBOL": ("expected valid '@'-identifier for symbol name", "op"),
    "LABEL": ("expected block name", "missing"),
    "HASH_ID": ("expected attribute value", "missing"),
    "BANG_ID": ("expected non-function type", "missing"),
    "END": ("expected operation name in quotes", "missing"),
}


def expect(grammar: str, rule: str, symbol: str, message: str, form: Form = "missing") -> None:
    """Words the error for when `rule` lacks `symbol`: a rule, a TERMINAL or a quoted `'text'`.

    `rule` may be an alternative's `-> alias`. The symbol "item" is the first of a `list{...}`.
    """
    _WORDINGS[grammar, rule, symbol] = (message, form)


def wording(grammar: str, path: tuple[tuple[str, str], ...]) -> tuple[str, Form]:
    """The message for a path from an outer rule down to a terminal. Outer wordings win."""
    for rule, symbol in path:
        if found := _WORDINGS.get((grammar, rule, symbol)) or _WORDINGS.get(
            ("common", rule, symbol)
        ):
            return found
    terminal = path[-1][1] if path else "END"
    if terminal[0] == "'":
        return f"expected {terminal}", "op" if terminal[1].isalpha() else "missing"
    return _TOKENS.get(terminal, (terminal, "phrase"))


for _rule, _brackets in (("indices", "[]"), ("paren_indices", "()")):
    expect("common", _rule, "item", *_TOKENS["INTEGER"])
    for _bracket in _brackets:
        expect("common", _rule, f"'{_bracket}'", f"expected '{_bracket}' in dynamic index list")
for _rule in ("list", "comma"):
    expect("common", _rule, "index", *_TOKENS["INTEGER"])
expect("core", "region", "'{'", "expected '{' to begin a region")
expect("core", "region", "'}'", "expected operation name in quotes")
expect("core", "operation", "'='", "expected '=' after SSA name")
expect("core", "result", "VALUE", "expected valid ssa identifier")
expect("core", "result", "INTEGER", "expected integer number of results")
expect("core", "block_header", "':'", "expected ':' after block name")
expect("core", "block_argument", "':'", "expected ':' and type for SSA operand")
expect("core", "attribute_alias", "'='", "expected '=' in attribute alias definition")
expect("core", "type_alias", "'='", "expected '=' in type alias definition")
expect("core", "$root_generic", "generic", "expected '(' to start operand list")
expect("core", "paren_values", "')'", "expected ')' to end operand list")
expect("core", "generic", "':'", "expected ':' followed by operation type")
expect("core", "successors", "']'", "expected ',' or ']'")
expect("core", "block_header", "item", "expected SSA operand")
expect("core", "properties", "'>'", "expected '>' to close properties")
expect("core", "regions", "')'", "expected ')' to end region list")
