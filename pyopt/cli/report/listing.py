"""IR as HTML, in which ops and values keep their identities from pass to pass.

Comparing identities instead of text takes linear time, and is not misled by renumbering.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import count, islice

from ...ir import Op, Value
from ...syntax.printer import Printer, PrintOptions

# The printer's text carries these marks, made of characters that it escapes in strings.
_VALUE = re.compile("\x01([\\d ]+)\x02([^\x03\n]*)\x03")
_OP = re.compile("\x04(\\d+)\x05")
_LINES_A_GROUP = 100  # The browser lays out only the groups that are in view.


class _MarkingPrinter(Printer):
    def __init__(self, options: PrintOptions, serials: dict[Value, int]) -> None:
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
                texts[item] = self._marked(text, [item])
        for op, text in lists.items():
            results, words = iter(op.results), []
            for word in text.split(", "):  # One word may define several results, as `%0:2` does.
                words.append(self._marked(word, islice(results, int(word.partition(":")[2] or 1))))
            lists[op] = ", ".join(words)

    def _marked(self, text: str, values: Iterable[Value]) -> str:
        return f"\x01{' '.join(str(self.serials[value]) for value in values)}\x02{text}\x03"


class Listing:
    """Printed IR, with a set of CSS classes for each line."""

    def __init__(self, lines: list[str], summary: str) -> None:
        self.lines = lines
        self.summary = summary
        self.classes: dict[int, list[str]] = {}
        self.erased: list[int] = []  # The serials of the values that have gone since the last.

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


class Serials(dict[Value, int]):
    """A number for each value, for the whole page."""

    def __init__(self) -> None:
        self._numbers: Iterator[int] = count()

    def __missing__(self, value: Value) -> int:
        number = self[value] = next(self._numbers)
        return number


class History:
    """What each op was like when it was last listed, and where that was."""

    def __init__(self, options: PrintOptions, serials: Serials | None = None) -> None:
        self.options = options
        self.serials = Serials() if serials is None else serials
        self._states: dict[Op, object] = {}
        self._contents: dict[Op, list[Op]] = {}
        self._defined: dict[Op, list[Value]] = {}
        self._shown: dict[Op, tuple[Listing, int]] = {}

    def listing(self, root: Op, *, is_input: bool = False, generic: bool = False) -> Listing | None:
        """Lists `root` with its changes marked, unless there are none."""
        ops = root.walk()
        former, present = self._former_contents(root), set(ops)
        erased = [op for op in former if op not in present]
        gone = self._record_values(former, ops)
        changes = {}
        for op in ops:
            state = (op.operands, op.result_types, op.properties, op.attributes, op.parent)
            if self._states.get(op) != state and not is_input:
                changes[op] = "changed" if op in self._states else "new"
            self._states[op] = state
        reordered = self._record_contents(ops)
        if not (changes or erased or gone or reordered or is_input or generic):
            return None
        for op in erased:
            if op in self._shown:
                earlier, number = self._shown.pop(op)
                earlier.classes.setdefault(number, []).append("erased")
        counts = Counter(changes.values()) + Counter(erased=len(erased))
        summary = ", ".join([f"{len(ops)} ops", *[f"{n} {kind}" for kind, n in counts.items()]])
        listing = self._print(root, summary, changes, generic)
        listing.erased = [self.serials[value] for value in gone]
        return listing

    def _former_contents(self, root: Op) -> list[Op]:
        before = [root]
        for op in before:
            before += self._contents.get(op, ())  # The list is its own queue.
        return before

    def _record_values(self, former: list[Op], ops: list[Op]) -> list[Value]:
        """Gives those that the former ops defined, and these do not."""
        older = [value for op in former for value in self._defined.pop(op, ())]
        for op in ops:
            blocks = [block for region in op.regions for block in region.blocks]
            self._defined[op] = [*op.results, *[a for block in blocks for a in block.arguments]]
        present = {value for op in ops for value in self._defined[op]}
        return [value for value in older if value not in present]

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
