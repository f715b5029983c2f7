"""`--verify-diagnostics`: matching diagnostics to comments like `expected-error @+1 {{text}}`."""

from __future__ import annotations

import re

from ..ir import Diagnostic
from ..ir.diagnostics import Handler
from ..ir.locations import FileLocation

_COMMENT = re.compile(
    r"expected-(?P<severity>error|note|remark|warning)(?P<regex>-re)? *"
    r"(?:@(?P<where>[+-][0-9]+|above|below|unknown))? *\{\{(?P<text>.*)\}\}$"
)
_POSIX_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


def _from_posix(regex: str) -> str:
    """Python has no `[[:alpha:]]`."""
    return re.sub(rf"\[:({'|'.join(_POSIX_CLASSES)}):\]", lambda m: _POSIX_CLASSES[m[1]], regex)


class _Expectation:
    def __init__(self, comment: re.Match[str], written_at: FileLocation) -> None:
        self.severity = comment["severity"]
        self.text = comment["text"]
        self.written_at = written_at
        self.is_met = False
        # With `-re`, what stands in inner double braces is a regular expression.
        parts = re.split(r"\{\{(.*?)\}\}", self.text) if comment["regex"] else [self.text]
        source = "".join(
            f"({_from_posix(p)})" if i % 2 else re.escape(p) for i, p in enumerate(parts)
        )
        try:
            self.pattern = re.compile(source)
        except re.error as error:
            raise Diagnostic(f"invalid regex: {error}", written_at) from None


class DiagnosticChecker:
    """A handler for one chunk of the input, which passes each mismatch on to `show`."""

    def __init__(
        self, name: str, text: str, first_line: int, show: Handler, *, only_expected: bool
    ) -> None:
        self._name = name
        self._show = show
        self._only_expected = only_expected
        self._is_ok = True
        self._by_line: dict[int | None, list[_Expectation]] = {}  # None: no place in the input.
        if "expected-" in text:
            self._read_comments(text, first_line)

    def _read_comments(self, text: str, first_line: int) -> None:
        waiting: list[_Expectation] = []  # For the next line without a comment.
        plain_line = first_line
        for number, line in enumerate(text.split("\n"), first_line):
            comment = _COMMENT.search(line.rstrip())
            if comment is None:
                plain_line = number
                if waiting:
                    self._by_line.setdefault(number, []).extend(waiting)
                    waiting = []
                continue
            try:
                expected = _Expectation(
                    comment, FileLocation(self._name, number, comment.start() + 1)
                )
            except Diagnostic as error:
                self._fail(error)
                continue
            where = comment["where"] or "+0"
            if where == "below":
                waiting.append(expected)
            elif where in ("above", "unknown"):
                target = plain_line if where == "above" else None
                self._by_line.setdefault(target, []).append(expected)
            else:
                self._by_line.setdefault(number + int(where), []).append(expected)
        self._by_line.setdefault(-1, []).extend(waiting)

    def __call__(self, diagnostic: Diagnostic) -> None:
        for each in (diagnostic, *diagnostic.notes):
            self._match(each)

    def _match(self, diagnostic: Diagnostic) -> None:
        place = diagnostic.location.file_location()
        line = place.line if place and place.file == self._name else None
        candidates = self._by_line.get(line, ())
        matches = [each for each in candidates if each.pattern.search(diagnostic.message)]
        right = [each for each in matches if each.severity == diagnostic.severity]
        if right:
            next((each for each in right if not each.is_met), right[0]).is_met = True
        elif self._only_expected:
            return
        elif matches:
            wanted = matches[-1]
            message = (
                f"'{diagnostic.severity}' diagnostic emitted when expecting a '{wanted.severity}'"
            )
            self._fail(Diagnostic(message, wanted.written_at))
        else:
            message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
            self._fail(Diagnostic(message, diagnostic.location))

    def finish(self) -> bool:
        """Reports the expectations that were not met. True if all went as the comments say."""
        unmet = [each for group in self._by_line.values() for each in group if not each.is_met]
        for each in sorted(unmet, key=lambda each: each.written_at.line):
            message = f'expected {each.severity} "{each.text}" was not produced'
            self._fail(Diagnostic(message, each.written_at))
        return self._is_ok

    def _fail(self, error: Diagnostic) -> None:
        self._is_ok = False
        self._show(error)
