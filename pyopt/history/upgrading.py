"""Completes old ops that have been read into today's classes, from text or from bytecode."""

from __future__ import annotations

from ..dialects.builtin import Module
from ..ir import Op
from ..ir.core import RAW_PROPERTIES
from . import table
from .changes import NEWEST, Era, Revision, Spelling, is_before
from .editing import recreated
from .literals import upgrade_literals


class Upgrade:
    """Each change that applies narrows the `era`.

    With `tolerant`, it takes what only the verifiers of older releases let through, even from a
    file that shows no other sign of age.
    """

    def __init__(self, era: Era, *, tolerant: bool = False) -> None:
        self.era = era
        self.incomplete: list[tuple[Op, Spelling]] = []
        self._tolerant = tolerant
        self._generic_ops: list[Op] = []

    def from_generic_form(self, op: Op, name: str) -> Op:
        """Notes an op that had this name, and returns what takes its place."""
        olds = table.renamed_from(name)
        for spelling in olds:
            if type(op) is not spelling.read_as:
                op = recreated(op, spelling.read_as)
            # Spellings of one op differ only in what generic form does not show.
            is_settled = spelling.new == olds[-1].new or spelling.cls
            if is_settled or not spelling.fits or spelling.fits(op):
                if spelling.upgrade:
                    self.incomplete.append((op, spelling))
                break
        self._generic_ops.append(op)
        return op

    def complete(self, top: Op, *, has_properties: bool) -> Op:
        holder = top if isinstance(top, Module) else Module()  # So that any op can be replaced.
        if holder is not top:
            holder.regions[0].entry.append(top)
        self._upgrade(holder, has_properties)
        if holder is not top:
            top = holder.regions[0].entry.terminator
            top.detach()
        return top

    def _upgrade(self, module: Op, has_properties: bool) -> None:
        self._revise(self._generic_ops, generic=True)
        for op, spelling in self.incomplete:
            if spelling.upgrade and op.parent is not None:
                spelling.upgrade(op)
        self._revise(module.walk(), generic=False)
        for op in self._generic_ops:
            kept = {RAW_PROPERTIES, *op.layout().inherent}
            op.properties = {key: value for key, value in op.properties.items() if key in kept}
        upgrade_literals(module, self.era)
        for op in module.walk():
            for addition in table.additions(op.name):
                if addition.property and table.uses_property(op, addition.property):
                    self.era.saw(addition.since)
        generic = {op.name for op in self._generic_ops}
        if "func.func" in generic and generic & {*table.RENUMBERED} and not has_properties:
            # Valid today, but only an older release prints it, and there it meant something else.
            self.era.saw(until=table.PROPERTIES_SINCE)
        # By now the era is as narrow as it gets.
        self._revise(self._generic_ops, generic=True, by_era=True)
        self._revise(module.walk(), generic=False, by_era=True)

    def _revise(self, ops: list[Op], *, generic: bool, by_era: bool = False) -> None:
        for op in ops:
            is_top = op.parent is None and isinstance(op, Module)
            for change in table.revisions(op.name):
                if (
                    change.upgrade
                    and (change.generic, bool(change.older_than)) == (generic, by_era)
                    and (is_top or op.parent is not None)
                    and self._is_due(change)
                    and change.upgrade(op)
                ):
                    self.era.saw(until=change.until)

    def _is_due(self, change: Revision) -> bool:
        if change.older_than is None:
            return True
        if self._tolerant and change.older_than == NEWEST and not change.generic:
            return self.era.admits(change.until)
        return is_before(self.era.newest, change.older_than) and self.era.admits(change.until)
