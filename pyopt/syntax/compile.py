"""Has Lark build a grammar's LALR(1) automaton, and flattens it into the driver's table."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from lark import Lark
from lark.exceptions import LarkError
from lark.parsers.lalr_analysis import Shift

from .tables import RawRule, RawState, Starts
from .tokens import KINDS


def compile_grammar(own: str, common: str) -> tuple[Starts, list[RawState], list[RawRule]]:
    """Raises a `ValueError` that says what is wrong with the grammar."""
    try:
        return _Automaton(own, common).table()
    except LarkError as problem:
        raise ValueError(" ".join(str(problem).split())) from None


def conflicts(own: str, common: str) -> set[tuple[str, str]]:
    """Each rule that could end at a terminal which is shifted instead, with that terminal."""
    return _Automaton(own, common).conflicts()


def _entry_rules(grammar: str) -> list[str]:
    """The rules that no other mentions."""
    bare = re.sub(r'"(?:[^"\\\n]|\\.)*"|//.*|-> *\w+', "", grammar)
    mentions = Counter(re.findall(r"\w+", bare))
    return [name for name in re.findall(r"^[!?]?([a-z]\w*) *:", bare, re.M) if mentions[name] == 1]


def _plain_name(symbol: Any) -> str:
    """A rule's name, without the arguments of a template."""
    return str(symbol.name).partition("{")[0]


class _Automaton:
    def __init__(self, own: str, common: str) -> None:
        # Debug mode keeps each state's items, from which syntax errors are worded.
        lark = Lark(
            f"{own}\n{common}", parser="lalr", lexer="basic", start=_entry_rules(own), debug=True
        )
        self._rules: list[Any] = list(lark.rules)
        self._literals = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
        self._lalr: Any = lark.parser.parser._parse_table
        self._state_ids = {state: i for i, state in enumerate(self._lalr.states, 1)}
        self._rule_ids = {rule: i for i, rule in enumerate(self._rules, 1)}
        origins = dict.fromkeys(rule.origin.name for rule in self._rules)
        self._origin_ids = {name: i for i, name in enumerate(origins)}
        self._shortest: dict[str, tuple[int, Any]] = {}
        self._find_shortest()

    def table(self) -> tuple[Starts, list[RawState], list[RawRule]]:
        starts = {
            name: (self._state_ids[state], self._origin_ids[name])
            for name, state in self._lalr.start_states.items()
        }
        states = [self._state(items, moves) for items, moves in self._lalr.states.items()]
        return starts, states, [self._rule(rule) for rule in self._rules]

    def conflicts(self) -> set[tuple[str, str]]:
        found = set()
        for items, moves in self._lalr.states.items():
            shifted = {name for name, (move, _) in moves.items() if move is Shift}
            for item in items:
                if item.is_satisfied:
                    clashes = shifted & self._followers(items, item.rule)
                    origin = _plain_name(item.rule.origin)
                    found |= {(origin, self._literals.get(name, name)) for name in clashes}
        return {(rule, name) for rule, name in found if name not in self._origin_ids}

    def _followers(self, state: Any, rule: Any) -> set[str]:
        """What may come next once `rule` has been reduced in `state`."""
        sources = {state}
        for symbol in reversed(rule.expansion):
            sources = {
                items
                for items, moves in self._lalr.states.items()
                if moves.get(symbol.name, (None, None))[1] in sources
            }
        moves = [self._lalr.states[source].get(rule.origin.name) for source in sources]
        return {name for move in moves if move for name in self._lalr.states[move[1]]}

    def _state(self, items: Any, moves: dict[str, Any]) -> RawState:
        reductions = Counter(target for move, target in moves.values() if move is not Shift)
        ending = moves.get("$END")
        # At a stray token a list ends, so that the error asks for its closer and not for a comma.
        likeliest = max(
            reductions,
            key=lambda rule: (_plain_name(rule.origin) != "comma", reductions[rule], str(rule)),
            default=None,
        )
        default = ending[1] if ending else likeliest
        tokens: dict[str | int, int] = {}
        phrases: dict[str, int] = {}
        gotos: dict[int, int] = {}
        for name, (move, target) in sorted(moves.items(), key=lambda entry: entry[0]):
            if name == "$END" or target is default:
                continue
            action = self._state_ids[target] if move is Shift else -self._rule_ids[target]
            if name in self._origin_ids:
                gotos[self._origin_ids[name]] = action
            elif name in self._literals:
                tokens[self._literals[name]] = action
            elif name in KINDS:
                tokens[KINDS[name]] = action
            else:
                phrases[str(name)] = action
        return tokens, phrases, -self._rule_ids.get(default, 0), gotos, self._expectation(items)

    def _expectation(self, items: Iterable[Any]) -> tuple[tuple[str, str], ...]:
        """The quickest way on: rules and their next symbols, from the outermost to a terminal."""
        begun = [
            item
            for item in items
            if not item.is_satisfied and (item.index or item.rule.origin.name.startswith("$"))
        ]
        if not begun:
            return ()
        # Closing a list is quicker than continuing it.
        item = min(
            begun,
            key=lambda item: (
                item.index == 1 and _plain_name(item.rule.expansion[0]) == "comma"
                and _plain_name(item.rule.origin) in ("comma", "list"),
                item.rule.expansion[0] == item.rule.origin,
                self._length(item.rule.expansion[item.index :]),
                str(item),
            ),
        )  # fmt: skip
        path = []
        rule, rest = item.rule, item.rule.expansion[item.index :]
        while symbol := next((s for s in rest if self._length([s])), None):
            text = self._literals.get(symbol.name)
            wanted = f"'{text}'" if text else _plain_name(symbol)
            if rule.alias:
                path.append((str(rule.alias), wanted))
            path.append((_plain_name(rule.origin), wanted))
            if symbol.is_term:
                break
            rule = self._shortest[symbol.name][1]
            rest = rule.expansion
        return tuple(path)

    def _length(self, symbols: Iterable[Any]) -> int:
        unknown = (1 << 20, None)
        return sum(1 if s.is_term else self._shortest.get(s.name, unknown)[0] for s in symbols)

    def _find_shortest(self) -> None:
        """For each rule, how few tokens it can span, and by which alternative."""
        changed = True
        while changed:
            changed = False
            for rule in self._rules:
                length = self._length(rule.expansion)
                if length < self._length([rule.origin]):
                    self._shortest[rule.origin.name] = (length, rule)
                    changed = True

    def _rule(self, rule: Any) -> RawRule:
        """Its children are offsets from the top of the value stack, whose bottom holds None."""
        size = len(rule.expansion)
        positions = iter(range(size))
        children = []
        for omitted in rule.options.empty_indices or [False] * size:
            if omitted:
                children.append(0)
                continue
            position = next(positions)
            symbol = rule.expansion[position]
            if rule.options.keep_all_tokens or not (symbol.is_term and symbol.filter_out):
                children.append(position - size)
        name, alias = _plain_name(rule.origin), str(rule.alias or "")
        return self._origin_ids[rule.origin.name], size, name, alias, tuple(children)
