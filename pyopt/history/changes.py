"""The kinds of row in the table of changes."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, ClassVar, NamedTuple

from ..context import SYNTAXES
from ..ir import Diagnostic, Op
from ..ir.registry import op_class

OLDEST, NEWEST = SYNTAXES[0], SYNTAXES[-1]


def is_before(one: str, other: str) -> bool:
    return SYNTAXES.index(one) < SYNTAXES.index(other)


def syntaxes(since: str = OLDEST, until: str | None = None) -> tuple[str, ...]:
    """From `since` to just before `until`."""
    return SYNTAXES[SYNTAXES.index(since) : SYNTAXES.index(until) if until else None]


def in_words(run: tuple[str, ...]) -> str:
    """`syntax 13`, `syntaxes 13 and 14` or `syntaxes 13 to 16`."""
    if len(run) == 1:
        return f"syntax {run[0]}"
    return f"syntaxes {run[0]} {'and' if len(run) == 2 else 'to'} {run[-1]}"


class Form:
    """An old custom form: a rule of grammar/history.lark, its action, and the way back."""

    syntax: ClassVar[str]
    parse: ClassVar[Callable[..., Op]]
    print: ClassVar[Callable[..., None]]


class Spelling(NamedTuple):
    """The op `new` was called `old`, or had another custom `form`, or both.

    If only some such ops were, `fits` tells which. `upgrade` completes one that has been read.
    `downgrade` prepares one for printing, or raises `Inexpressible`.
    """

    old: str
    new: str
    until: str
    since: str = OLDEST
    form: type[Form] | None = None
    fits: Callable[[Any], bool] | None = None
    upgrade: Callable[[Any], None] | None = None
    downgrade: Callable[[Any], None] | None = None
    note: str = ""
    cls: type[Op] | None = None  # What it is read as, if not as `new`.

    @property
    def read_as(self) -> type[Op]:
        return self.cls or op_class(self.new)


class Revision(NamedTuple):
    """The `ops`, or all ops, held their operands, attributes or regions in another way.

    `upgrade` says whether it found the old way. It gets ops that have not been verified. Where
    the old way is an error or has another meaning today, it runs only on a file that other
    changes show to be `older_than` some syntax. Some changes show only in `generic` form.
    """

    ops: tuple[str, ...]
    until: str
    note: str
    upgrade: Callable[[Any], bool] | None = None
    downgrade: Callable[[Any], None] | None = None
    since: str = OLDEST
    older_than: str | None = None
    generic: bool = False


class Addition(NamedTuple):
    """The `ops`, or their `property` with any value but its default, came with `since`.

    `express` rewrites such an op in older terms, if it can.
    """

    since: str
    ops: tuple[str, ...]
    property: str | None = None
    express: Callable[[Any], bool] | None = None


class Removal(NamedTuple):
    """Ops that have no counterpart in pyopt's dialects."""

    ops: tuple[str, ...]
    until: str
    since: str = OLDEST


Change = Spelling | Revision | Addition | Removal


def names(dialect: str, mnemonics: str) -> tuple[str, ...]:
    return tuple([f"{dialect}.{mnemonic}" for mnemonic in mnemonics.split()])


def moved(old: str, new: str, mnemonics: str, until: str, since: str = OLDEST) -> Iterator[Change]:
    """Ops that went from one dialect to another. `a:b` was also renamed from `a` to `b`."""
    for pair in mnemonics.split():
        before, _, after = pair.partition(":")
        yield Spelling(f"{old}.{before}", f"{new}.{after or before}", until, since)


class Era:
    """The syntaxes that a file may be in, going by what has been seen of it."""

    def __init__(self) -> None:
        self.oldest, self.newest = OLDEST, NEWEST

    def saw(self, since: str = OLDEST, until: str | None = None) -> None:
        if since != self.oldest and is_before(self.oldest, since):
            self.oldest = since
        if until is not None and not is_before(self.newest, until):
            self.newest = syntaxes(OLDEST, until)[-1]

    def admits(self, until: str) -> bool:
        """Whether the file could be older than `until`."""
        return is_before(self.oldest, until)

    @property
    def is_old(self) -> bool:
        return self.newest != NEWEST

    @property
    def is_mixed(self) -> bool:
        return is_before(self.newest, self.oldest)

    @property
    def syntax(self) -> str:
        return NEWEST if self.is_mixed else self.newest


class Inexpressible(Exception):
    """An op of some `sort` has no equivalent in the syntax being printed, but has `since` then."""

    def __init__(self, sort: str, since: str | None = None) -> None:
        self.sort, self.since = sort, since

    def at(self, op: Op, syntax: str) -> Diagnostic:
        """The error does not show the op, which is a copy and may be half rewritten."""
        subject = f"'{op.name}' op {self.sort}".rstrip()
        having = f"; it is in {in_words(syntaxes(self.since))}" if self.since else ""
        error = Diagnostic(f"{subject} has no equivalent in syntax {syntax}{having}", op.location)
        return error.note(f"--syntax={NEWEST} prints any op")
