"""Reads text in any syntax, or in a mix of them, into today's IR."""

from __future__ import annotations

import re
from typing import Any

from ..ir import Attribute, Attributes, Diagnostic, Op, Region
from ..ir.attributes import DictionaryAttr
from ..ir.core import RAW_PROPERTIES
from ..ir.diagnostics import report, reporting_to
from ..ir.locations import Source
from ..ir.registry import find_op, op_class
from ..ir.verifier import verify
from ..syntax.reader import Reader
from ..syntax.tokens import STRING, unquote
from . import combiners, table
from .changes import NEWEST, Era, Spelling, in_words, syntaxes
from .literals import read_opaque
from .upgrading import Upgrade

_has_old_strides = re.compile(r"\s*memref\s*<[^<>]*?(?:<[^<>]*+>\s*)?,\s*offset\s*:").match


def read_old_file(
    source: Source,
    current: Op | Diagnostic,
    *,
    allow_unregistered: bool,
    implicit_module: bool,
    tolerant: bool,
) -> tuple[Op, str]:
    """The verified op, and the newest syntax that the file is valid in.

    `current` is what came of reading it as today's syntax. That stands, unless the file is old.
    """
    reader = OldReader(source, allow_unregistered, tolerant=tolerant)
    era, warnings = reader.era, list[Diagnostic]()
    try:
        with reporting_to(warnings.append):
            op = reader.read_file(implicit_module)
        verify(op)
    except Diagnostic as error:
        if isinstance(current, Op):
            return current, NEWEST
        # A slip in a current op can look like its old form, but then the line still fails.
        got_farther = era.is_old and not era.is_mixed and _line(error) != _line(current)
        raise error if reader.has_old_names or got_farther else current from None
    if isinstance(current, Op) and era.syntax == NEWEST:
        return current, NEWEST
    if isinstance(current, Diagnostic) and not era.is_old:
        raise current
    for warning in warnings:
        report(warning)
    return op, era.syntax


def _line(error: Diagnostic) -> int | None:
    place = error.location.file_location()
    return place.line if place else None


class OldReader(Reader):
    """Also finds the file's `era`, and whether it `has_old_names`, which no slip would give."""

    follows_precedents = False

    def __init__(
        self, source: Source, allow_unregistered: bool = False, *, tolerant: bool = False
    ) -> None:
        super().__init__(source, allow_unregistered)
        self.era = Era()
        self.has_old_names = False
        self._upgrade = Upgrade(self.era, tolerant=tolerant)
        self._readings: list[Spelling | None] = []  # Of the op's name; None is today's.
        self._regions_begun = 0

    def read_file(self, implicit_module: bool) -> Op:
        top = super().read_file(implicit_module)
        return self._upgrade.complete(top, has_properties="<{" in self.text)

    # Ops.

    def read_op(self) -> Op:
        kind, word, _ = self.peek()
        op = super().read_op()
        return self._upgrade.from_generic_form(op, unquote(word)) if kind == STRING else op

    def read_region(self) -> Region:
        self._regions_begun += 1
        return super().read_region()

    def custom_op_class(self, written: str) -> type[Op]:
        name = written if "." in written else f"{self._default_dialect}.{written}"
        self._readings = table.readings(name, written)
        if not self._readings:
            self._refuse_if_removed(written if "." in written else f"std.{written}")
            return super().custom_op_class(written)
        olds = [spelling for spelling in self._readings if spelling]
        if len(olds) < len(self._readings):
            if not olds:
                self.era.saw(table.current_since(name))
            return op_class(name)
        if "." in written or (written == "func" and self.era.admits(olds[0].until)):
            self._note_name(olds)
        elif self._is_stray(written):
            self._readings = []
            return super().custom_op_class(written)
        return olds[0].read_as

    def _is_stray(self, written: str) -> bool:
        """Whether it is today's `return`, `call` or the like, where that needs its prefix."""
        if self.has_old_names or written == "func" or not find_op(f"func.{written}"):
            return False
        return written == "return" or not self.era.admits(table.current_since("func.func"))

    def read_custom_form(self, cls: type[Op]) -> Op:
        """Tries each reading of the name, and reports the failure that got farthest."""
        start, regions, readings = self.position, self._regions_begun, self._readings
        failures: list[tuple[int, Spelling | None, Diagnostic]] = []
        for spelling in readings or [None]:
            try:
                op = self._read_as(spelling, cls)
            except Diagnostic as error:
                failures.append((self.position, spelling, error))
                if self._regions_begun != regions:
                    break
                self.position = start
                continue
            if spelling is None:
                # Today's form rules out the old ones that would have been used for this op.
                for old in filter(None, readings):
                    if old.form and (not old.fits or old.fits(op)):
                        self.era.saw(since=old.until)
            else:
                self._note(spelling, op)
            return op
        _, spelling, failure = max(reversed(failures), key=lambda failure: failure[0])
        is_renamed = spelling and spelling.old != spelling.new and None not in readings
        if spelling and is_renamed and self.era.admits(spelling.until):
            self._note(spelling)
        raise failure

    def _read_as(self, spelling: Spelling | None, current: type[Op]) -> Op:
        if spelling is None:
            cls = self.op_class = current
            self.custom_op, self._default_dialect = cls.name, cls.default_dialect
            return super().read_custom_form(cls)
        cls = self.op_class = spelling.read_as
        self.custom_op, self._default_dialect = spelling.old, ""
        if spelling.form is None:
            return super().read_custom_form(cls)
        op: Op = self.run("history", spelling.form.syntax, spelling.form)
        return op

    def _note(self, spelling: Spelling, op: Op | None = None) -> None:
        self.era.saw(spelling.since, spelling.until)
        self.has_old_names |= spelling.old != spelling.new
        if op is not None and spelling.upgrade:
            self._upgrade.incomplete.append((op, spelling))

    def _note_name(self, olds: list[Spelling]) -> None:
        self.era.saw(until=max([spelling.until for spelling in olds], key=syntaxes().index))
        self.has_old_names = True

    def generic_op_class(self, name: str) -> type[Op]:
        if olds := table.renamed_from(name):
            self._note_name(olds)
            return olds[0].read_as
        self._refuse_if_removed(name)
        self.era.saw(table.current_since(name))
        return super().generic_op_class(name)

    def why_not_properties(self, written: Attribute) -> str | None:
        """Any dictionary may be an older encoding."""
        return None if isinstance(written, DictionaryAttr) else super().why_not_properties(written)

    def combiner(self, written: str) -> str:
        if written in combiners.NEW_NAMES:
            self.era.saw(until=combiners.RENAMED_IN)
        return combiners.NEW_NAMES.get(written, written)

    def read_properties(self, written: Attribute) -> Attributes:
        """Keeps those that the op no longer has, until the upgrade has seen them."""
        self.era.saw(table.PROPERTIES_SINCE)
        known = super().read_properties(written)
        if RAW_PROPERTIES in known or not isinstance(written, DictionaryAttr):
            return known
        return written.entries

    def _refuse_if_removed(self, name: str) -> None:
        if removal := table.removal(name):
            self.era.saw(removal.since, removal.until)
            self.has_old_names = True
            having = in_words(syntaxes(removal.since, removal.until))
            message = f"'{name}' is an op of {having}, and has no equivalent in syntax {NEWEST}"
            raise self.error(message, self.op_offset)

    # Types and attributes.

    def run_nested(self, grammar: str, entry: str, what: str) -> Any:
        if entry == "type" and _has_old_strides(self.text, self.position):
            self.era.saw(until=table.STRIDED_SINCE)
            grammar, entry = "history", "strided_memref"
        return super().run_nested(grammar, entry, what)

    def begin_aliased_type(self) -> None:
        if self.accept("type"):
            self.era.saw(until=table.TYPE_KEYWORD_UNTIL)

    def read_unknown_attribute(self) -> Attribute:
        if self.peek()[1] != "opaque":
            return super().read_unknown_attribute()
        self.era.saw(until=table.RESOURCES_SINCE)
        return read_opaque(self)
