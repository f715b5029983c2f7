"""The pieces of a format that ops, types and attributes share: text, groups and directives.

An element gives its part of the rule, takes what that part read, and writes it again. What has been
read is gathered in a dictionary, under the elements' keys. The *subject* is what is being printed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from ..driver import Table
from .grammar import ENTRY, Grammar, Starts

if TYPE_CHECKING:
    from ..reader import Reader

Found = dict[object, Any]


class Writer(Protocol):
    """What an op's format and a type's both write to. For an op it is the `Printer`."""

    parts: list[str]
    text: Callable[[Any], str]

    def write(self, *items: object) -> None: ...


Step = Callable[[Any, Any], str]  # Gives the subject's text, or writes it and gives none.


class Spacing:
    """Where mlir-opt puts spaces. That depends on the format alone, not on which groups show."""

    def __init__(self) -> None:
        self.wants_space, self.after_punctuation = True, False

    def literal(self, text: str) -> str:
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        space = self.wants_space and not (len(text) == 1 and text in tight)
        self.wants_space = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return " " * space + text

    def explicit(self, space: str) -> str:
        self.wants_space, self.after_punctuation = False, not space
        return space

    def item(self) -> str:
        space = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return " " * space


class Element:
    key: object = None  # Under which its part of the rule is found. None if that gives nothing.
    takes = False  # Whether `take` must sort what was read into other keys.
    can_anchor = False

    def rule(self, g: Grammar, leads: bool) -> str:
        """`leads` if it comes first in a group, and so must not match nothing."""
        return ""

    def take(self, r: Reader, read: Any, found: Found) -> None: ...

    def is_present(self, subject: Any) -> bool:
        return False

    def lay_out(self, spacing: Spacing) -> tuple[str, Step | None]:
        """The fixed text before it, and what gives the rest."""
        return spacing.item(), self.text

    def text(self, subject: Any, p: Any) -> str:
        raise NotImplementedError


class Variable(Element):
    """Stands for one part of the subject, which a directive may read and write in its stead."""

    can_anchor = True

    def value(self, subject: Any) -> Any:
        raise NotImplementedError

    def store(self, value: Any, found: Found) -> None:
        found[self.key] = value


class Literal(Element):
    def __init__(self, token: str) -> None:
        self.token = token

    def rule(self, g: Grammar, leads: bool) -> str:
        return f'"{self.token}"' if self.token.strip() else ""

    def lay_out(self, spacing: Spacing) -> tuple[str, Step | None]:
        place = spacing.literal if self.token.strip() else spacing.explicit
        return place(self.token), None


class Run:
    """Elements, one after another."""

    def __init__(self, elements: Sequence[Element]) -> None:
        self.elements = elements
        self._keys = [each.key for each in elements if each.key is not None]
        self._takers = [each for each in elements if each.takes]
        self._steps: list[tuple[str, Step]] = []
        self._tail = ""

    def rule(self, g: Grammar, leads: bool) -> str:
        symbols: list[str] = []
        for element in self.elements:
            if symbol := element.rule(g, leads and not symbols):
                symbols.append(symbol)
        return " ".join(symbols)

    def take(self, r: Reader, children: Sequence[Any], found: Found) -> None:
        found.update(zip(self._keys, children))
        for element in self._takers:
            element.take(r, found.get(element.key), found)

    def chosen(self, r: Reader, *children: object) -> tuple[Run, Sequence[object]]:
        """The action of an alternative that is this run."""
        return self, children

    def lay_out(self, spacing: Spacing) -> None:
        for element in self.elements:
            before, step = element.lay_out(spacing)
            self._tail += before
            if step is not None:
                self._steps.append((self._tail, step))
                self._tail = ""

    def write(self, subject: Any, p: Any) -> str:
        append = p.parts.append
        for before, step in self._steps:
            append(before)
            append(step(subject, p))
        return self._tail


class Compound(Element):
    """Holds other elements, and sorts what it read among them."""

    takes = True

    def __init__(self) -> None:
        self.key = self


class Group(Compound):
    """`(then)?` or `(then):(otherwise)?`. The first is printed if its anchor is present."""

    def __init__(self, then: Run, anchor: Element, otherwise: Run) -> None:
        super().__init__()
        self._then, self._anchor, self._otherwise = then, anchor, otherwise

    def rule(self, g: Grammar, leads: bool) -> str:
        then, otherwise = self._then, self._otherwise
        return g.rule(
            (then.rule(g, True), then.chosen), (otherwise.rule(g, False), otherwise.chosen)
        )

    def take(self, r: Reader, read: tuple[Run, Sequence[Any]], found: Found) -> None:
        if read[0].elements:
            read[0].take(r, read[1], found)

    def is_present(self, subject: Any) -> bool:
        return self._anchor.is_present(subject)

    def lay_out(self, spacing: Spacing) -> tuple[str, Step | None]:
        self._then.lay_out(spacing)
        self._otherwise.lay_out(spacing)
        return "", self.text

    def text(self, subject: Any, p: Any) -> str:
        if self._anchor.is_present(subject):
            return self._then.write(subject, p)
        return self._otherwise.write(subject, p) if self._otherwise.elements else ""


class Oilist(Compound):
    """Clauses that each open with a keyword, in any order and at most once each."""

    def __init__(self, clauses: dict[Run, str]) -> None:
        super().__init__()
        self._keywords = clauses

    def rule(self, g: Grammar, leads: bool) -> str:
        clause = g.rule(*[(each.rule(g, True), each.chosen) for each in self._keywords])
        return f"many{{{clause}}}"

    def take(self, r: Reader, read: list[tuple[Run, Sequence[Any]]], found: Found) -> None:
        for clause, children in read:
            if clause in found:
                raise r.op_error(
                    f"`{self._keywords[clause]}` clause can appear at most once in the expansion "
                    "of the oilist directive",
                    r.op_offset,
                )
            found[clause] = True
            clause.take(r, children, found)

    def lay_out(self, spacing: Spacing) -> tuple[str, Step | None]:
        for clause in self._keywords:
            clause.lay_out(spacing)
        return "", self.text

    def text(self, subject: Any, p: Any) -> str:
        for clause in self._keywords:
            if any(element.is_present(subject) for element in clause.elements):
                p.parts.append(clause.write(subject, p))
        return ""


class Directive:
    """What `custom<ClassName>($a, type($b), ref($c))` stands for in a format.

    `rule` is the expansion of a Lark rule, which further rules may follow. Its action is `parse`,
    or the static method that an `-> alias` names. That gives a tuple with a value for each
    argument but the `ref`s, or the one value alone: VALUE tokens for operands, and otherwise what
    the field holds. A directive without a rule overrides `read`.
    """

    rule: ClassVar[str] = ""
    starts: ClassVar[Starts] = None  # Its first tokens, if it is to lead an optional group.
    parse: ClassVar[Callable[..., Any]]
    print: ClassVar[Callable[..., None]]  # Takes a `Writer` and the value of every argument.

    def __init_subclass__(cls) -> None:
        DIRECTIVES[cls.__name__] = cls

    @classmethod
    def read(cls, r: Reader) -> Any:
        return r.run(table_of(cls.rule), ENTRY, cls)

    @staticmethod
    def resolve(r: Reader, parsed: Any, /, *references: Any) -> Any:
        """Completes what `parse` gave, with what was read for the `ref` arguments."""
        return parsed


DIRECTIVES: dict[str, type[Directive]] = {}


@cache
def table_of(rule: str) -> Table:
    return Grammar().table("\n".join(map(str.strip, rule.strip().splitlines())))


class Custom(Compound):
    can_anchor = True

    def __init__(
        self, directive: type[Directive], arguments: list[Variable], references: list[Variable]
    ) -> None:
        super().__init__()
        self._directive, self._arguments, self._references = directive, arguments, references
        self._bound = [each for each in arguments if each not in references]

    def rule(self, g: Grammar, leads: bool) -> str:
        return g.phrase(self._directive.starts if leads else None, self._directive.read)

    def take(self, r: Reader, read: Any, found: Found) -> None:
        read = self._directive.resolve(r, read, *[found.get(v.key) for v in self._references])
        values = (read,) if len(self._bound) == 1 else read or ()
        for variable, value in zip(self._bound, values, strict=True):
            if value is not None:
                variable.store(value, found)

    def is_present(self, subject: Any) -> bool:
        return any(variable.is_present(subject) for variable in self._bound)

    def text(self, subject: Any, p: Any) -> str:
        self._directive.print(p, *[variable.value(subject) for variable in self._arguments])
        return ""
