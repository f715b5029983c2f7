"""Changes to `#dlti.dl_spec`, made on its text, which is the same whoever defines the attribute."""

from __future__ import annotations

import re

from ..ir import Op
from ..ir.attributes import OpaqueAttr
from ..ir.locations import Source
from ..syntax.reader import parse

_KEY = "dlti.dl_spec"
_OPENING = f"#{_KEY}<"
_PUNCTUATION = re.compile(r'"(?:[^"\\]|\\.)*"|->|[][<>(){},=]')


def _spec(op: Op) -> str:
    """The text of the op's entries; empty if it has none."""
    text = str(op.attributes.get(_KEY, ""))
    return text[len(_OPENING) : -1] if text.startswith(_OPENING) else ""


def _with_width(entries: str, old: str, new: str) -> str:
    return re.sub(rf"(:\s*vector<\s*\d+\s*x\s*){old}\b", rf"\g<1>{new}", entries)


def _spell(op: Op, entries: str) -> None:
    op.set_attribute(_KEY, OpaqueAttr("dlti", f"dl_spec<{entries}>"))


def widen_alignments(op: Op) -> bool:
    entries = _spec(op)
    widened = _with_width(entries, "i32", "i64")
    if widened == entries:
        return False
    holder = Source("<data layout>", f"module attributes {{spec = {_OPENING}{widened}>}} {{}}")
    op.set_attribute(_KEY, parse(holder, allow_unregistered=True).attributes["spec"])
    return True


def narrow_alignments(op: Op) -> None:
    if entries := _spec(op):
        _spell(op, _with_width(entries, "i64", "i32"))


def name_entries(op: Op) -> None:
    """key = value -> #dlti.dl_entry<key, value>"""
    if not (text := _spec(op)):
        return
    entries: list[list[str]] = [[]]
    depth = start = 0
    for mark in _PUNCTUATION.finditer(f"{text},"):
        depth += (mark[0] in "<[({") - (mark[0] in ">])}")
        if depth == 0 and mark[0] in ",=":
            entries[-1].append(text[start : mark.start()].strip())
            entries += [[]] if mark[0] == "," else []
            start = mark.end()
    spelt = [f"#dlti.dl_entry<{e[0]}, {e[1]}>" if len(e) == 2 else e[0] for e in entries[:-1]]
    _spell(op, ", ".join(spelt))
