"""Turns the text of a format into its elements."""

from __future__ import annotations

import re
from functools import cached_property

from ...ir.diagnostics import Diagnostic
from ..driver import Table
from .elements import DIRECTIVES, Custom, Element, Group, Literal, Oilist, Run, Spacing, Variable
from .grammar import Grammar

_split = re.compile(r"`[^`]*`|\$?[\w-]+|\S").findall
_is_token = re.compile(r"[A-Za-z_][\w$.]*|->|\.\.\.|[][(){}<>,:=+*?|-]| ?").fullmatch


class FormatError(Diagnostic):
    """A mistake in a format."""


class Format:
    """A subclass says what the variables and its own directives stand for."""

    def __init__(self, owner: str, text: str) -> None:
        self.owner = owner
        self.mentioned: set[object] = set()  # The keys of the variables so far.
        self._tokens: list[str] = ["", *reversed(_split(text))]
        self.run, anchors = self._run()
        self.expect("")
        if anchors:
            raise self.mistake("'^' stands outside an optional group")
        self.run.lay_out(Spacing())

    def variable(self, name: str) -> Variable:
        raise NotImplementedError

    def directive(self, name: str) -> Element:
        raise self.mistake(f"unexpected '{name}'" if name else "it ends too soon")

    @cached_property
    def table(self) -> Table:
        g = Grammar()
        try:
            return g.table(self.run.rule(g, False))
        except ValueError as ambiguity:
            raise self.mistake(str(ambiguity)) from None

    def mistake(self, message: str) -> FormatError:
        return FormatError(f"invalid format of '{self.owner}': {message}")

    def mention(self, variable: Variable, text: str) -> Variable:
        if variable.key in self.mentioned:
            raise self.mistake(f"{text} stands twice")
        self.mentioned.add(variable.key)
        return variable

    # Tokens.

    def next(self) -> str:
        return self._tokens.pop() if len(self._tokens) > 1 else ""

    def accept(self, token: str) -> bool:
        if self._tokens[-1] != token:
            return False
        self.next()
        return True

    def expect(self, token: str) -> None:
        if not self.accept(token):
            wanted, found = [f"'{t}'" if t else "the end" for t in (token, self._tokens[-1])]
            raise self.mistake(f"expected {wanted}, but found {found}")

    def name(self) -> str:
        """The name in the `$name` that is next."""
        if not (token := self.next()).startswith("$"):
            raise self.mistake(f"expected a variable, but found '{token}'")
        return token[1:]

    # Elements.

    def _run(self) -> tuple[Run, list[Element]]:
        """Those up to a closing token, and which of them are marked as anchors."""
        elements, anchors = [], []
        while self._tokens[-1] not in (")", "|", ""):
            elements.append(self._element())
            if self.accept("^"):
                anchors.append(elements[-1])
        return Run(elements), anchors

    def _element(self) -> Element:
        token = self.next()
        if token.startswith("`"):
            if len(token) < 2 or not _is_token(token[1:-1]):
                raise self.mistake(f"{token} is not one keyword or punctuation mark")
            return Literal(token[1:-1])
        if token.startswith("$"):
            return self.mention(self.variable(token[1:]), token)
        if token == "(":
            return self._group()
        if token == "oilist":
            return self._oilist()
        return self._custom() if token == "custom" else self.directive(token)

    def _group(self) -> Element:
        then, anchors = self._run()
        otherwise = Run([])
        self.expect(")")
        if self.accept(":"):
            self.expect("(")
            otherwise, _ = self._run()
            self.expect(")")
        self.expect("?")
        if len(anchors) != 1 or not anchors[0].can_anchor:
            raise self.mistake("an optional group needs one variable that is marked with '^'")
        return Group(then, anchors[0], otherwise)

    def _oilist(self) -> Element:
        self.expect("(")
        clauses: dict[Run, str] = {}
        while not clauses or self.accept("|"):
            clause, _ = self._run()
            if not (clause.elements and isinstance(keyword := clause.elements[0], Literal)):
                raise self.mistake("each clause of an oilist opens with a keyword")
            clauses[clause] = keyword.token
        self.expect(")")
        return Oilist(clauses)

    def _custom(self) -> Element:
        self.expect("<")
        if (name := self.next()) not in DIRECTIVES:
            raise self.mistake(f"no `Directive` is called '{name}'")
        self.expect(">")
        self.expect("(")
        arguments: list[Variable] = []
        references = []
        while not arguments or self.accept(","):
            if self.accept("ref"):
                references.append(self._reference())
                arguments.append(references[-1])
            else:
                arguments.append(self._argument())
        self.expect(")")
        return Custom(DIRECTIVES[name], arguments, references)

    def _argument(self) -> Variable:
        if not isinstance(argument := self._element(), Variable):
            raise self.mistake("a custom directive takes variables and their types")
        return argument

    def _reference(self) -> Variable:
        earlier, self.mentioned = self.mentioned, set()
        self.expect("(")
        variable = self._argument()
        self.expect(")")
        self.mentioned = earlier
        if variable.key not in earlier:
            raise self.mistake("`ref` takes what stands earlier in the format")
        return variable
