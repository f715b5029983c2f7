"""Reads the `{-# ... #-}` section, which holds the blobs of `dense_resource` attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.attributes import quote
from ...ir.registry import FOREIGN_DIALECTS, load_dialect
from ..aliases import blob_text
from ..driver import phrase, rule
from ..expectations import expect
from ..tokens import Token, unquote
from .elements import hex_bytes

if TYPE_CHECKING:
    from ..reader import Reader

action = rule("attributes")


@phrase("METADATA", {"{-#"})
def read_metadata(r: Reader) -> None:
    r.run("attributes", "metadata")


@phrase("ANY_TOKEN", None)
def read_token(r: Reader) -> Token:
    _, word, offset = r.peek()
    r.position = offset + len(word)
    return word, offset


@action
def unknown_section(r: Reader, token: Token) -> None:
    raise r.error(f"unknown key '{token[0]}' in file metadata dictionary", token[1])


@action
def resource_dialect(r: Reader, token: Token) -> None:
    dialect, offset = token
    if dialect not in FOREIGN_DIALECTS and not load_dialect(dialect):
        raise r.error(f"dialect '{dialect}' is unknown", offset)
    if dialect != "builtin":
        raise r.error(f"unexpected 'resource' section for dialect '{dialect}'", offset)


@action
def blob(r: Reader, key: str, value: Token) -> None:
    resource = r.state.resource(key)
    resource.data, resource.alignment = _blob(r, key, value)


@action
def external_group(r: Reader, name: Token, entries: list[tuple[str, str]]) -> None:
    r.state.external_resources.setdefault(name[0], {}).update(entries)


@action
def external_resource(r: Reader, key: str, value: Token) -> tuple[str, str]:
    text, offset = value
    if text.startswith('"0x'):
        return key, blob_text(*_blob(r, key, value))
    if text in ("true", "false"):
        return key, text
    if len(text) < 2 or text[0] != '"':
        raise r.error(f"expected string value for key '{key}'", offset)
    return key, quote(unquote(text))


def _blob(r: Reader, key: str, value: Token) -> tuple[bytes, int]:
    """The data, and the alignment that its first four bytes state."""
    text, offset = value
    data, problem = hex_bytes(text), f"expected hex string blob for key '{key}'"
    if data is None:
        raise r.error(problem, offset)
    if len(data) < 4:
        raise r.error(f"{problem} to encode alignment in first 4 bytes", offset)
    alignment = int.from_bytes(data[:4], "little")
    if alignment & alignment - 1:
        raise r.error(
            f"{problem} to encode alignment in first 4 bytes, "
            f"but got non-power-of-2 value: {alignment}",
            offset,
        )
    return data[4:], alignment


for _rule, _key, _closer in (
    ("metadata", "in file metadata dictionary", "'#-}'"),
    ("section", "for 'resource' entry", "'}'"),
    ("dialect_group", "for 'resource' entry", "'}'"),
    ("external_group", "for 'external_resources' entry", "'}'"),
):
    expect("attributes", _rule, "item", f"expected identifier key {_key}", "plain")
    expect("attributes", _rule, _closer, f"expected ',' or {_closer}")
expect(
    "attributes", "list", "section", "expected identifier key in file metadata dictionary", "plain"
)
