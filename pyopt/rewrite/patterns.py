"""Patterns: named functions that rewrite one op or decline, and the sets that they come in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from importlib import import_module
from itertools import count
from typing import Any

from ..ir import Op
from ..ir.registry import BUILT_IN_DIALECTS
from .rewriter import Outcome, Rewriter

# The function's own annotation says which ops it takes.
Rewrite = Callable[[Any, Rewriter], Outcome]

_PACKAGE = "pyopt.passes.canonicalize."


class Pattern:
    """A rewrite, and the op classes or interfaces that it is tried on."""

    __slots__ = ("rewrite", "name", "roots", "benefit", "mlir_name")

    def __init__(
        self, rewrite: Rewrite, roots: tuple[type[Op], ...], benefit: int, mlir_name: str
    ) -> None:
        self.rewrite: Rewrite = rewrite.rewrite if isinstance(rewrite, Pattern) else rewrite
        self.name: str = getattr(self.rewrite, "__name__", mlir_name)
        self.roots = roots
        self.benefit = benefit
        self.mlir_name = mlir_name

    def __call__(self, op: Op, rw: Rewriter) -> Outcome:
        return self.rewrite(op, rw)

    def is_among(self, names: Collection[str]) -> bool:
        """mlir-opt's labels are C++ names, whose namespaces and parameters are ignored."""
        bare = [name.partition("<")[0].rpartition("::")[2] for name in names]
        return self.name in bare or self.mlir_name in bare

    def __repr__(self) -> str:
        return f"<pattern {self.name}>"


def pattern(*roots: type[Op], benefit: int = 1, name: str = "") -> Callable[[Rewrite], Pattern]:
    """Makes `def f(op, rw) -> Outcome` a pattern. `name` is what mlir-opt calls it.

    Patterns are tried by falling benefit, then in the order in which they are listed.
    """
    return lambda rewrite: Pattern(rewrite, roots, benefit, name)


class _Registered:
    __slots__ = ("pattern", "dialect", "dialect_wide", "position")

    def __init__(self, pattern: Pattern, dialect: str, dialect_wide: bool, position: int) -> None:
        self.pattern = pattern
        self.dialect = dialect  # Whose module defines it; empty for any other module.
        self.dialect_wide = dialect_wide
        self.position = position


_REGISTERED: dict[type, list[_Registered]] = {}
_positions = count()


def canonicalization(
    *roots: type[Op], benefit: int = 1, name: str = "", dialect_wide: bool = False
) -> Callable[[Rewrite], Pattern]:
    """Like `pattern`, and adds it to `-canonicalize`.

    What passes/canonicalize/DIALECT defines applies, whatever its roots, once an op of that
    dialect has been met. Within a benefit the order is mlir-opt's: first the `dialect_wide`
    patterns (those that MLIR attaches to a dialect, as it does most patterns on interfaces), then
    the rest; the former by falling and the latter by rising name of dialect, then as registered.
    """

    def register(rewrite: Rewrite) -> Pattern:
        made = Pattern(rewrite, roots, benefit, name)
        module = getattr(made.rewrite, "__module__", "")
        dialect = module.removeprefix(_PACKAGE).partition(".")[0] if _PACKAGE in module else ""
        owner = dialect if dialect in BUILT_IN_DIALECTS else ""
        entry = _Registered(made, owner, dialect_wide, next(_positions))
        for root in roots:
            _REGISTERED.setdefault(root, []).append(entry)
        return made

    return register


class Canonicalizations:
    """A selection of the patterns of `-canonicalize`, to list among other patterns.

    `of` keeps only those tried on these op classes, interfaces or dialects. `enable` and `disable`
    filter by name.
    """

    def __init__(
        self,
        of: Iterable[type[Op] | str] | None = None,
        *,
        enable: Collection[str] = (),
        disable: Collection[str] = (),
    ) -> None:
        self.of = None if of is None else tuple(of)
        self.enable = enable
        self.disable = disable

    def covers(self, kind: type[Op]) -> bool:
        return self.of is None or any(
            kind.dialect == root if isinstance(root, str) else issubclass(kind, root)
            for root in self.of
        )

    def patterns_for(self, kind: type[Op], dialects: Collection[str]) -> list[Pattern]:
        if not self.covers(kind):
            return []
        entries = {entry: None for base in kind.__mro__ for entry in _REGISTERED.get(base, ())}
        active = [entry for entry in entries if not entry.dialect or entry.dialect in dialects]
        wide = [entry for entry in active if entry.dialect_wide]
        rest = [entry for entry in active if not entry.dialect_wide]
        wide.sort(key=lambda e: (e.dialect or kind.dialect, -e.position), reverse=True)
        rest.sort(key=lambda e: (e.dialect or kind.dialect, e.position))
        patterns = [entry.pattern for entry in wide + rest]
        if self.enable:
            patterns = [each for each in patterns if each.is_among(self.enable)]
        if self.disable:
            patterns = [each for each in patterns if not each.is_among(self.disable)]
        return patterns


Patterns = Iterable[Pattern | Canonicalizations]


class PatternIndex(dict[type[Op], list[Pattern]]):
    """The patterns to try on each kind of op, worked out when that kind is first looked up."""

    def __init__(self, patterns: Patterns) -> None:
        self._sources = list(patterns)
        self._canonicalizes = any(isinstance(s, Canonicalizations) for s in self._sources)
        self._dialects: set[str] = set()

    def meet(self, dialect: str) -> None:
        if self._canonicalizes and dialect in BUILT_IN_DIALECTS and dialect not in self._dialects:
            self._dialects.add(dialect)
            _load_canonicalizations(dialect)
            self.clear()

    def __missing__(self, kind: type[Op]) -> list[Pattern]:
        self.meet(kind.dialect)
        found: list[Pattern] = []
        for source in self._sources:
            if isinstance(source, Canonicalizations):
                found += source.patterns_for(kind, self._dialects)
            elif issubclass(kind, source.roots):
                found.append(source)
        found.sort(key=lambda each: -each.benefit)
        self[kind] = found
        return found


_WITHOUT_PATTERNS: set[str] = set()  # A failed import searches the disk each time.


def _load_canonicalizations(dialect: str) -> None:
    if dialect in _WITHOUT_PATTERNS:
        return
    try:
        import_module(_PACKAGE + dialect)
    except ModuleNotFoundError as error:
        if error.name != _PACKAGE + dialect:
            raise
        _WITHOUT_PATTERNS.add(dialect)
