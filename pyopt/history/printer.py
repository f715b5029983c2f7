"""Prints today's IR in an older syntax."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..dialects.builtin import Module
from ..dialects.linalg import NamedOp
from ..ir import Block, Op, Region
from ..ir.elements import ElementsAttr
from ..ir.interned import Show, Spelled
from ..ir.traits import CONSTANT
from ..syntax.aliases import Speller
from ..syntax.names import Namer
from ..syntax.printer import Printer, PrintOptions
from . import combiners, table
from .changes import Inexpressible, Spelling, is_before, syntaxes
from .literals import OPAQUE, downgrade_literals


def print_old_file(op: Op, syntax: str, options: PrintOptions) -> str:
    """Leaves the op as it is. Raises a `Diagnostic` at what the syntax cannot express."""
    holder = Module()  # So that any op can be replaced.
    holder.body.entry.append(op.clone())
    spellings = _Downgrade(syntax, options.generic).run(holder)
    copy = holder.body.entry.terminator
    copy.detach()
    if isinstance(op, Module) and isinstance(copy, Module):
        has_resources = not is_before(syntax, table.RESOURCES_SINCE)
        copy.external_resources = op.external_resources if has_resources else None
    return _OldPrinter(options, syntax, spellings).file(copy)


class _Downgrade:
    def __init__(self, syntax: str, generic: bool) -> None:
        self.syntax, self.generic = syntax, generic
        self.spellings: dict[Op, Spelling | None] = {}  # Of every op that has been seen.

    def run(self, holder: Op) -> dict[Op, Spelling | None]:
        # A rewrite may leave ops that need rewriting in turn.
        while fresh := [op for op in holder.walk()[1:] if op not in self.spellings]:
            self.spellings.update(dict.fromkeys(fresh))
            self._apply(self._lower, fresh, holder)
        downgrade_literals(holder, self.syntax)
        if self.generic:
            self._apply(self._encode, holder.walk()[1:], holder)
        return self.spellings

    def _apply(self, step: Callable[[Op], None], ops: list[Op], holder: Op) -> None:
        """Raises only at the end, since an op that was refused may go with its user's operand."""
        refusals: dict[Op, Inexpressible] = {}
        for op in ops:
            try:
                if holder.contains(op):
                    step(op)
            except Inexpressible as refusal:
                refusals[op] = refusal
        for op in filter(holder.contains, refusals):
            raise refusals[op].at(op, self.syntax)

    def _lower(self, op: Op) -> None:
        if isinstance(op.parent_op, NamedOp) and not self.generic:
            return  # The custom form leaves the body out.
        spelling = self.spellings[op] = table.spelling_of(op, self.syntax)
        if spelling and spelling.downgrade:
            spelling.downgrade(op)
        for addition in table.additions(op.name):
            if op.parent is None or not is_before(self.syntax, addition.since):
                continue
            key = addition.property
            is_new = table.uses_property(op, key) if key else spelling is None
            if is_new and not (addition.express and addition.express(op)):
                if key:
                    raise Inexpressible(f"with '{key}'", addition.since)
                raise Inexpressible("", table.first_with(op.name))
        self._revise(op, generic=False)

    def _encode(self, op: Op) -> None:
        for addition in table.additions(op.name):
            if addition.property and is_before(self.syntax, addition.since):
                op.set_property(addition.property, None)
        self._revise(op, generic=True)

    def _revise(self, op: Op, *, generic: bool) -> None:
        for change in reversed(table.revisions(op.name)):
            is_due = change.generic == generic and op.parent is not None
            if is_due and change.downgrade and self.syntax in syntaxes(change.since, change.until):
                change.downgrade(op)


class _OldPrinter(Printer):
    def __init__(
        self, options: PrintOptions, syntax: str, spellings: dict[Op, Spelling | None]
    ) -> None:
        super().__init__(options)
        self._syntax, self._spellings = syntax, spellings
        self.speller = _OldSpeller(options, syntax)
        self.namer = _OldNamer(self._texts, options, syntax)

    def _custom_form(self, op: Op) -> None:
        spelling = self._spellings.get(op)
        if spelling is None:
            super()._custom_form(op)
            return
        dialect, _, mnemonic = spelling.old.partition(".")
        is_implied = mnemonic and dialect in ("std", self._default_dialect)
        self.write(mnemonic if is_implied else spelling.old)
        if spelling.form:
            spelling.form.print(op, self)
        else:
            self.after_name(op)

    def op_name(self, op: Op) -> str:
        spelling = self._spellings.get(op)
        return spelling.old if spelling else op.name

    def combiner(self, kind: str) -> str:
        is_old = is_before(self._syntax, combiners.RENAMED_IN)
        return combiners.OLD_NAMES.get(kind, kind) if is_old else kind

    def _block_header(self, block: Block) -> None:
        super()._block_header(block)
        if block.is_entry and is_before(self._syntax, "14"):
            self.write("  // no predecessors")


class _OldNamer(Namer):
    def __init__(self, texts: dict[object, str], options: PrintOptions, syntax: str) -> None:
        super().__init__(texts, options)
        self._names_all = not is_before(syntax, table.NAMES_SINCE)

    def result_hints(self, op: Op) -> str | Sequence[str | None] | None:
        is_named = self._names_all or op.traits & CONSTANT
        return op.result_names() if is_named else None

    def argument_hints(self, op: Op, region: Region) -> Sequence[str | None] | None:
        return op.argument_names(region) if self._names_all else None


class _OldSpeller(Speller):
    def __init__(self, options: PrintOptions, syntax: str) -> None:
        super().__init__(options)
        self._syntax = syntax

    def alias_name(self, prefix: str, number: int) -> str:
        if number == 0 and is_before(self._syntax, table.NAMES_SINCE):
            count = sum(alias.prefix == prefix for alias in self._aliases.values())
            return f"{prefix}0" if count > 1 else prefix
        return super().alias_name(prefix, number)

    def spell_out(self, item: Spelled, show: Show) -> str:
        text = super().spell_out(item, show)
        is_elided = text.startswith("dense_resource<") and is_before(
            self._syntax, table.RESOURCES_SINCE
        )
        if is_elided and isinstance(item, ElementsAttr):
            return f"{OPAQUE} : {show(item.type)}"
        return text
