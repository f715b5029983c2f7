"""IR as HTML, in which ops and values keep their identities from pass to pass.

Comparing identities instead of text takes linear time, and is not misled by renumbering.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import count

from ...ir import Op, Value
from ...syntax.printer import Printer, PrintOptions

# The printer's text carries these marks, made of characters that it escapes in strings.
_VALUE = re.compile("\x01(\\d+)\x02([^\x03\n]*)\x03")
_OP = re.compile("\x04(\\d+)\x05")
_LINES_A_GROUP = 100  # The browser lays out only the groups that are in view.


class _MarkingPrinter(Printer):
    def __init__(self, options: PrintOptions, serials: dict[Op | Value, int]) -> None:
        super().__init__(options)
        self.serials = serials
        self.printed: list[Op] = []

    def operation(self, op: Op) -> None:
        if not self.printed:
            self._mark_values()
        self.parts.append(f"\x04{len(self.printed)}\x05")
        self.printed.append(op)
        super().operation(op)

    def _mark_values(self) -> None:
        texts, lists = self.namer.texts, self.namer.result_lists
        for item, text in texts.items():
            if isinstance(item, Value):
                # The results of one op may be defined by one word, as in `%0:2`.
                texts[item] = self._marked(text, item.producer or item)
        for op, text in lists.items():
            lists[op] = self._marked(text, op)

    def _marked(self, text: str, definition: Op | Value) -> str:
        return f"\x01{self.serials[definition]}\x02{text}\x03"


class Listing:
    """Printed IR, with a set of CSS classes for each line."""

    def __init__(self, lines: list[str], summary: str) -> None:
        self.lines = lines
        self.summary = summary
        self.classes: dict[int, list[str]] = {}

    def html(self) -> str:
        starts = range(0, len(self.lines), _LINES_A_GROUP)
        return f'<div class="ir">{"".join(map(self._group, starts))}</div>'

    def _group(self, start: int) -> str:
        lines = self.lines[start : start + _LINES_A_GROUP]
        rows = []
        for number, line in enumerate(lines, start):
            text = _VALUE.sub(r'<b data-v="\1">\2</b>', escape(_OP.sub("", line), quote=False))
            classes = self.classes.get(number)
            rows.append(f'<i class="{" ".join(classes)}">{text}</i>' if classes else f"{text}\n")
        return f'<pre style="--lines:{len(lines)}">{"".join(rows)}</pre>'


class Serials(dict[Op | Value, int]):
    """A number for each op and block argument, for the whole page."""

    def __init__(self) -> None:
        self._numbers: Iterator[int] = count()

    def __missing__(self, definition: Op | Value) -> int:
        number = self[definition] = next(self._numbers)
        return number


class History:
    """What each op was like when it was last listed, and where that was."""

    def __init__(self, options: PrintOptions, serials: Serials | None = None) -> None:
        self.options = options
        self.serials = Serials() if serials is None else serials
        self._states: dict[Op, object] = {}
        self._contents: dict[Op, list[Op]] = {}
        self._shown: dict[Op, tuple[Listing, int]] = {}

    def listing(self, root: Op, *, is_input: bool = False, generic: bool = False) -> Listing | None:
        """Lists `root` with its changes marked, unless there are none."""
        ops = root.walk()
        erased = self._erased_from(root, set(ops))
        changes = {}
        for op in ops:
            state = (op.operands, op.result_types, op.properties, op.attributes, op.parent)
            if self._states.get(op) != state and not is_input:
                changes[op] = "changed" if op in self._states else "new"
            self._states[op] = state
        reordered = self._record_contents(ops)
        if not (changes or erased or reordered or is_input or generic):
            return None
        for op in erased:
            if op in self._shown:
                earlier, number = self._shown.pop(op)
                earlier.classes.setdefault(number, []).append("erased")
        counts = Counter(changes.values()) + Counter(erased=len(erased))
        summary = ", ".join([f"{len(ops)} ops", *[f"{n} {kind}" for kind, n in counts.items()]])
        return self._print(root, summary, changes, generic)

    def _erased_from(self, root: Op, present: set[Op]) -> list[Op]:
        before = [root]
        for op in before:
            before += self._contents.get(op, ())  # The list is its own queue.
        return [op for op in before if op not in present]

    def _record_contents(self, ops: list[Op]) -> bool:
        changed = False
        for op in ops:
            if op.regions:
                inside = op.children()
                changed |= self._contents.get(op) != inside
                self._contents[op] = inside
        return changed

    def _print(self, root: Op, summary: str, changes: dict[Op, str], generic: bool) -> Listing:
        options = self.options._replace(generic=True) if generic else self.options
        printer = _MarkingPrinter(options, self.serials)
        listing = Listing(printer.file(root).rstrip("\n").split("\n"), summary)
        for number, line in enumerate(listing.lines):
            mark = _OP.search(line)
            if mark and int(mark[1]) < len(printer.printed):
                op = printer.printed[int(mark[1])]
                self._shown[op] = (listing, number)
                if op in changes:
                    listing.classes[number] = [changes[op]]
        return listing
