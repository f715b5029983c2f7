"""The lexer: one regular expression, whose groups are the kinds of token."""

from __future__ import annotations

import re


def repeated(pattern: str, count: str = "*") -> str:
    """A pattern for as many matches as there are, none of which it gives back.

    Before Python 3.11.5, such a repeat ends wherever its last, failed attempt got to. A final
    alternative that fails on the spot makes that the right place.
    """
    return f"(?:{pattern}|(?!)){count}+"


_SUFFIX = r"(?:[0-9]+|[A-Za-z_$.-][\w$.-]*)"
NAME = f"%{_SUFFIX}"
STRING_LITERAL = '"' + repeated(r'[^"\\\n\v\f]++|\\["\\nt]|\\[0-9A-Fa-f]{2}') + '"'
_SPACES = r"[ \n\t\r\0]*+"
SKIPPED = _SPACES + repeated(rf"//[^\n\r]*+{_SPACES}")

_PATTERNS = {
    "VALUE": rf"{NAME}(?: *+#[0-9]+)?",
    "WORD": r"[A-Za-z_][\w$.]*",
    "PUNCTUATION": r"->|\{-#|#-\}|\.\.\.|[(){}\[\]<>,:=+*?|/-]",
    "FLOAT": r"[0-9]+\.[0-9]*(?:[eE][-+]?[0-9]+)?",
    "INTEGER": r"0x[0-9A-Fa-f]+|[0-9]+",
    "STRING": STRING_LITERAL,
    "SYMBOL": rf"@(?:[A-Za-z_][\w$.]*|{STRING_LITERAL})",
    "LABEL": rf"\^{_SUFFIX}",
    "HASH_ID": rf"#{_SUFFIX}",
    "BANG_ID": rf"!{_SUFFIX}",
    "END": r"\Z",
    "INVALID": r".",
}
KINDS = {name: kind for kind, name in enumerate(_PATTERNS, 1)}
VALUE, WORD, PUNCTUATION, FLOAT, INTEGER, STRING, SYMBOL, LABEL, HASH_ID, BANG_ID, END, INVALID = (
    KINDS.values()
)

# Always matches, after any spaces and comments; `lastindex` is the kind of the token.
match_token = re.compile(
    SKIPPED + "(?:" + "|".join(f"({pattern})" for pattern in _PATTERNS.values()) + ")",
    re.ASCII | re.DOTALL,
).match

Token = tuple[str, int]  # Its text and offset: what a grammar's VALUE, WORD and so on stand for.

_INVALID_STARTS = {
    "%": "invalid SSA name",
    "^": "invalid block name",
    "#": "invalid attribute name",
    "!": "invalid type identifier",
    "@": "@ identifier expected to start with letter or '_'",
    ".": "expected three consecutive dots for an ellipsis",
}


def why_invalid(text: str, offset: int) -> tuple[str, int]:
    """The message for an INVALID token, and the offset that it belongs at."""
    if text.startswith(('"', '@"'), offset):
        start = text.index('"', offset)
        valid = re.compile(STRING_LITERAL[:-1]).match(text, start)
        end = valid.end() if valid else start
        if text.startswith("\\", end):
            return "unknown escape in string literal", end
        return "expected '\"' in string literal", end
    first = text[offset]
    return _INVALID_STARTS.get(first, "unexpected character"), offset + (first in ".@")


def unquote(literal: str) -> str:
    """The text of a string literal. Bytes that are not UTF-8 become surrogate escapes."""
    if "\\" not in literal:
        return literal[1:-1]
    named = {b"n": b"\n", b"t": b"\t", b'"': b'"', b"\\": b"\\"}
    data = re.sub(
        rb'\\([nt"\\]|..)',
        lambda escape: named.get(escape[1]) or bytes([int(escape[1], 16)]),
        literal[1:-1].encode(errors="surrogateescape"),
    )
    return data.decode(errors="surrogateescape")
