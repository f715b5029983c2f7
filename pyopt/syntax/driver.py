"""Runs parse tables over text.

A run reads one entry rule of one grammar and stops at the first token that it has no use for.
Grammars call one another through *phrases*: terminals, such as TYPE, that a function reads.
"""

from __future__ import annotations

import marshal
from collections.abc import Callable, Container
from functools import cache
from importlib import import_module
from operator import itemgetter
from typing import Any, TypeVar

from ..ir.diagnostics import Diagnostic
from ..ir.interned import Attribute, Type
from ..ir.locations import Source, SourceLocation
from .expectations import wording
from .tables import RawRule, RawState, load_table
from .tokens import INVALID, match_token, why_invalid

MAX_NESTING = 256  # Of regions, types and attributes, each kind counted apart.

Action = Callable[..., Any]
Phrase = tuple[Container[str | int] | None, Action]  # Its first tokens, and its reader.
F = TypeVar("F", bound=Action)
A = TypeVar("A", bound=Attribute)
T = TypeVar("T", bound=Type)

_ACTIONS: dict[tuple[str, str], Action] = {}
_PHRASES: dict[str, Phrase] = {}
# Where two phrases could start at one token, the earlier wins.
_PHRASE_ORDER = ("LOCATION", "ATTRS", "REGION", "AFFINE_MAP", "AFFINE_SET")
_CLOSERS = ("')'", "']'", "'>'", "'}'", "'#-}'")
_PHRASE_MODULES = dict.fromkeys(("AFFINE_MAP", "AFFINE_SET", "BARE_MAP"), "pyopt.syntax.affine")


def rule(grammar: str, name: str | None = None) -> Callable[[F], F]:
    """Makes a function the action of the rule (or `-> alias`) that it is named after.

    It gets the reader and then the rule's children, and returns the rule's value.
    """

    def register(action: F) -> F:
        _ACTIONS[grammar, name or action.__name__] = action
        return action

    return register


def phrase(name: str, starts: Container[str | int] | None) -> Callable[[F], F]:
    """Makes a function the reader of a `%declare`d terminal.

    `starts` holds the texts and kinds of the tokens that it may start with; None is any. The
    function gets the reader, moves its `position` past the phrase, and returns the value.
    """

    def register(read: F) -> F:
        _PHRASES[name] = (starts, read)
        return read

    return register


def find_phrase(name: str) -> Phrase:
    if name not in _PHRASES:
        import_module(_PHRASE_MODULES[name])
    return _PHRASES[name]


class Table:
    """A grammar's table, whose states and rules are linked to their functions on first use.

    A generated grammar brings its text, and phrases and actions of its own.
    """

    def __init__(
        self,
        grammar: str,
        text: str | None = None,
        phrases: dict[str, Phrase] | None = None,
        actions: dict[str, Action] | None = None,
    ) -> None:
        self.grammar, self._phrases, self._actions = grammar, phrases or {}, actions or {}
        self.starts, self._stored_states, self.raw_rules = load_table(grammar, text)
        self.states: list[Any] = [None] * (len(self._stored_states) + 1)
        self.rules: list[Any] = [None] * (len(self.raw_rules) + 1)

    def raw_state(self, number: int) -> RawState:
        state: RawState = marshal.loads(self._stored_states[number - 1])
        return state

    def phrase(self, name: str) -> Phrase:
        return self._phrases.get(name) or find_phrase(name)

    def link_state(self, number: int) -> Any:
        tokens, phrases, default, gotos, _ = self.raw_state(number)
        order = [*_PHRASE_ORDER, *phrases]
        linked = [(*self.phrase(name), phrases[name]) for name in sorted(phrases, key=order.index)]
        # With one way on, there is no need to look at the next token.
        forced = linked[0] if len(linked) == 1 and not tokens and not default else None
        looks = not forced and bool(tokens or linked)
        self.states[number] = (tokens if looks else None, linked, default, gotos, number)
        return self.states[number]

    def link_rule(self, number: int) -> Any:
        raw: RawRule = self.raw_rules[number - 1]
        origin, length, name, alias, children = raw
        key = alias or name
        action = _ACTIONS.get((self.grammar, key)) or _ACTIONS.get(("common", key))
        action = self._actions.get(key, action)
        pick = itemgetter(*children) if children else None
        self.rules[number] = (origin, -length, action, pick, len(children) > 1, alias)
        return self.rules[number]


_table = cache(Table)


class Driver:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.text: str = source.text
        self.position = 0  # Just past the last token that was consumed.
        self.custom_op = ""  # The op whose custom form is being read.
        self._depths: dict[str, int] = {}

    def run(self, grammar: str | Table, entry: str, target: object = None) -> Any:
        """Reads an entry rule. If a `target` is given, its `parse` method is the rule's action."""
        table = _table(grammar) if isinstance(grammar, str) else grammar
        states, rules, text = table.states, table.rules, self.text
        number, goal = table.starts[entry]
        state = states[number] or table.link_state(number)
        stack = [state]
        values: list[Any] = [None]
        token: Any = None
        lexed_at = -1
        while True:
            tokens, phrases, action, _, _ = state
            read = None
            if tokens is not None:
                if lexed_at != self.position:
                    token = match_token(text, lexed_at := self.position)
                    word = token[kind := token.lastindex]
                if move := tokens.get(word) or tokens.get(kind):
                    action = move
                else:
                    for starts, reader, move in phrases:
                        if starts is None or word in starts or kind in starts:
                            action, read = move, reader
                            break
            elif phrases:
                _, read, action = phrases[0]
            if action > 0:
                if read is None:
                    values.append((word, token.start(kind)))
                    self.position = token.end()
                else:
                    values.append(read(self))
            elif action:
                origin, length, build, pick, several, alias = rules[-action] or table.link_rule(
                    -action
                )
                value = pick(values) if pick else ()
                if origin == goal and target is not None:
                    build = getattr(target, alias or "parse")
                if build is not None:
                    value = build(self, *value) if several or not pick else build(self, value)
                if origin == goal:
                    return value
                if length:
                    del values[length:], stack[length:]
                values.append(value)
                action = stack[-1][3][origin]
            else:
                raise self._syntax_error(table, stack, values[-1] == [])
            state = states[action] or table.link_state(action)
            stack.append(state)

    def run_nested(self, grammar: str, entry: str, what: str) -> Any:
        """Like `run`, for a phrase that may contain itself."""
        depth = self._depths.get(what, 0)
        if depth >= MAX_NESTING:
            raise self.error(f"{what} nest more than {MAX_NESTING} deep")
        self._depths[what] = depth + 1
        value = self.run(grammar, entry)
        self._depths[what] = depth
        return value

    def peek(self) -> tuple[int, str, int]:
        """The kind, text and offset of the next token."""
        token = match_token(self.text, self.position)
        assert token is not None and token.lastindex is not None
        return token.lastindex, token[token.lastindex], token.start(token.lastindex)

    def accept(self, text: str) -> bool:
        """Moves past the next token if it is this one."""
        _, word, offset = self.peek()
        if word == text:
            self.position = offset + len(word)
        return word == text

    def read_phrase(self, name: str) -> Any:
        """Reads a phrase, such as TYPE."""
        return find_phrase(name)[1](self)

    def location(self, offset: int) -> SourceLocation:
        return SourceLocation(self.source, offset)

    def error(self, message: str, offset: int | None = None) -> Diagnostic:
        """An error to raise at an offset, or else at the next token."""
        if offset is None:
            kind, _, offset = self.peek()
            if kind == INVALID:
                message, offset = why_invalid(self.text, offset)
        return Diagnostic(message, self.location(offset))

    def op_error(self, message: str, offset: int | None = None) -> Diagnostic:
        """Like `error`, opening with the name of the op whose custom form is being read."""
        prefix = f"custom op '{self.custom_op}' " if self.custom_op else ""
        return self.error(prefix + message, offset)

    def invalid_kind(self, what: str, offset: int | None, detail: str = "") -> Diagnostic:
        """The error for a "type" or "attribute" that a custom form cannot take."""
        return self.op_error(f"invalid kind of {what} specified{detail}", offset)

    def checked_attribute(self, attribute: Attribute, kind: type[A], offset: int | None) -> A:
        if not isinstance(attribute, kind):
            raise self.invalid_kind("attribute", offset)
        return attribute

    def checked_type(self, found: Type, kind: type[T], name: str, offset: int) -> T:
        """`name` is what the builtin dialect calls types of that kind."""
        if not isinstance(found, kind):
            detail = f": expected builtin.{name}, but found '{found}'"
            raise self.invalid_kind("type", offset, detail)
        return found

    def missing(self, message: str) -> Diagnostic:
        """An error about something that should have followed the last token, placed after it."""
        if self.peek()[0] == INVALID or self.position == 0:
            return self.error(message)
        return self.error(message, self.position)

    def _syntax_error(self, table: Table, stack: list[Any], after_nothing: bool) -> Diagnostic:
        path = table.raw_state(stack[-1][4])[4]
        if after_nothing and path and path[-1][1] in _CLOSERS:
            # A list that is neither closed nor begun lacks its first item.
            _, phrases, *_ = table.raw_state(stack[-2][4])
            last = [(path[-1][0], *phrases)] if len(phrases) == 1 else path
            path = (*[(rule, "item") for rule, _ in path], *last)
        message, form = wording(table.grammar, path)
        if form == "phrase":
            table.phrase(message)[1](self)  # It words the error itself.
            return self.error("unexpected token")
        return {"missing": self.missing, "op": self.op_error, "plain": self.error}[form](message)
