"""Collects the Lark rules of one format, with the functions that its table calls."""

from __future__ import annotations

from collections.abc import Container

from ..driver import Action, Phrase, Table

ENTRY = "form"
Starts = Container[str | int] | None


class Grammar:
    """Names are handed out in order, so formats of one shape have one text and share its table."""

    def __init__(self) -> None:
        self._rules: list[str] = []
        self._phrases: dict[str, Phrase] = {}
        self._actions: dict[str, Action] = {}

    def phrase(self, starts: Starts, read: Action) -> str:
        """A terminal that `read(reader)` reads."""
        name = f"PART{len(self._phrases)}"
        self._phrases[name] = (starts, read)
        return name

    def rule(self, *alternatives: tuple[str, Action]) -> str:
        """A rule with an action for each of its expansions."""
        expansions = []
        for symbols, action in alternatives:
            alias = f"make{len(self._actions)}"
            self._actions[alias] = action
            expansions.append(f"{symbols} -> {alias}")
        self._rules.append(f"part{len(self._rules)}: {' | '.join(expansions)}")
        return f"part{len(self._rules) - 1}"

    def table(self, entry: str) -> Table:
        """`entry` is the expansion of the entry rule."""
        declared = f"%declare {' '.join(self._phrases)}" if self._phrases else ""
        text = "\n".join([f"{ENTRY}: {entry}", *self._rules, declared])
        return Table("format", text, self._phrases, self._actions)
