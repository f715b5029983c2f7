"""Gives values and blocks the names that mlir-opt gives them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING

from ..ir.core import Op, Region, Value
from .annotations import name_in

if TYPE_CHECKING:
    from .printer import PrintOptions

_is_clean = re.compile(r"[A-Za-z_$.-][\w$.-]*", re.ASCII).fullmatch


@lru_cache(maxsize=1024)
def _sanitized(name: str) -> str:
    if _is_clean(name):
        return "%" + name
    prefix = "%_" if name[0] in "0123456789" else "%"
    data = name.replace(" ", "_").encode(errors="surrogateescape")
    return prefix + re.sub(rb"[^\w$.-]", lambda byte: b"%02X" % byte[0][0], data).decode()


class Namer:
    """Names all of a region before what is nested in it; sibling regions reuse names.

    In generic form there are only numbers, and none is reused.
    """

    def __init__(self, texts: dict[object, str], options: PrintOptions) -> None:
        self.texts = texts
        self.result_lists: dict[Op, str] = {}  # Such as `%a, %b:2`, for ops with several results.
        self._generic, self._keep_names = options.generic, options.keep_names
        self._reuses_numbers = not (options.generic or options.unique_ids)
        self._numbers_ops, self._by_location = options.value_users, options.location_names
        self._names_hidden = True
        self._number = self._argument = self._conflict = 0
        self._taken: dict[str, None] = {}  # Ordered, so that leaving a region pops its names.

    def name_shown(self, top: Op) -> None:
        """Leaves out the regions that custom forms hide, unless they affect other names."""
        self._names_hidden = not self._reuses_numbers or self._numbers_ops
        self.name_all(top)

    def name_all(self, top: Op) -> None:
        if top.results:
            self._name_results(top)
        elif self._numbers_ops:
            self.texts[top] = "%0"
            self._number += not self._reuses_numbers
        self._name_regions(top.regions)

    def _name_regions(self, regions: Sequence[Region]) -> None:
        taken = self._taken
        counters, count = (self._number, self._argument, self._conflict), len(taken)
        for region in reversed(regions):
            if nested := self._name_region(region):
                self._name_regions(nested)
            if self._reuses_numbers:
                self._number, self._argument, self._conflict = counters
            while len(taken) > count:
                taken.popitem()

    def _name_region(self, region: Region) -> list[Region]:
        texts = self.texts
        nested: list[Region] = []
        for position, block in enumerate(region.blocks):
            texts[block] = f"^bb{position}"
            if block.arguments:
                self._name_arguments(region, block.arguments, position == 0)
            op = block.first
            while op is not None:
                if op.results:
                    self._name_results(op)
                elif self._numbers_ops:
                    texts[op] = self._fresh(None)
                if op.regions and (self._names_hidden or not op.hides_regions):
                    nested += op.regions
                op = op.next
        return nested

    def _name_arguments(self, region: Region, arguments: list[Value], is_entry: bool) -> None:
        hints = None
        if is_entry and region.parent is not None and not self._generic:
            hints = self.argument_hints(region.parent, region)
        if self._keep_names:
            hints = self._kept(arguments, hints)
        unnamed = arguments
        if hints:
            for argument, hint in zip(arguments, hints):
                if hint:
                    located = self._by_location and name_in(argument.location)
                    self.texts[argument] = self._fresh(located or hint)
            if len(hints) >= len(arguments) and all(hints):
                return
            unnamed = [argument for argument in arguments if argument not in self.texts]
        for argument in unnamed:
            usual = f"arg{self._argument}" if is_entry else None
            located = self._by_location and name_in(argument.location)
            self.texts[argument] = self._fresh(located or usual)
            self._argument += is_entry

    def _name_results(self, op: Op) -> None:
        results = op.results
        hints = None if self._generic else self.result_hints(op)
        if self._by_location and (name := name_in(op.location)):
            further = () if hints is None or isinstance(hints, str) else hints[1:]
            hints = [name, *[None if hint is None else name for hint in further]]
        if len(results) == 1 and not self._keep_names:
            hint = hints if hints is None or isinstance(hints, str) else hints[0]
            self.texts[results[0]] = self._fresh(hint)
            return
        each = [hints] if hints is None or isinstance(hints, str) else hints
        if self._keep_names:
            each = self._kept(results, each)
        starts = [0, *(i for i, hint in enumerate(each[: len(results)]) if i and hint is not None)]
        # An unnamed first group takes its number last.
        names = {start: self._fresh(each[start]) for start in starts if each[start] is not None}
        groups = []
        for start, end in pairwise([*starts, len(results)]):
            name = names.get(start) or self._fresh(None)
            groups.append(name if end - start == 1 else f"{name}:{end - start}")
            for i in range(start, end):
                self.texts[results[i]] = name if end - start == 1 else f"{name}#{i - start}"
        self.result_lists[op] = ", ".join(groups)

    def result_hints(self, op: Op) -> str | Sequence[str | None] | None:
        return op.result_names()

    def argument_hints(self, op: Op, region: Region) -> Sequence[str | None] | None:
        return op.argument_names(region)

    @staticmethod
    def _kept(values: Sequence[Value], hints: Sequence[str | None] | None) -> list[str | None]:
        """The input's own names where it had any. Numbers are no names."""
        kept = [*(hints or ()), *[None] * len(values)][: len(values)]
        for i, value in enumerate(values):
            if value.name and not value.name[1].isdigit():
                kept[i] = None if "#" in value.name else value.name[1:]
        return kept

    def _fresh(self, hint: str | None) -> str:
        if not hint:
            self._number += 1
            return f"%{self._number - 1}"
        name = base = _sanitized(hint)
        while name in self._taken:
            name = f"{base}_{self._conflict}"
            self._conflict += 1
        self._taken[name] = None
        return name
