"""Reads the `{-# ... #-}` section, which holds the blobs of `dense_resource` attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...ir.registry import FOREIGN_DIALECTS, load_dialect
from ..driver import phrase, rule
from ..expectations import expect
from ..tokens import Token
from .elements import hex_bytes

if TYPE_CHECKING:
    from ..reader import Reader

action = rule("attributes")

Entry = tuple[str, Token]
Group = tuple[Token, list[Entry]]


@phrase("METADATA", {"{-#"})
def read_metadata(r: Reader) -> None:
    r.run("attributes", "metadata")


@action
def section_name(r: Reader, token: Token) -> str:
    if token[0] not in ("dialect_resources", "external_resources"):
        raise r.error(f"unknown key '{token[0]}' in file metadata dictionary", token[1])
    return token[0]


@action
def section(r: Reader, name: str, groups: list[Group]) -> None:
    if name == "external_resources":
        return
    for (dialect, offset), entries in groups:
        if dialect != "builtin":
            if dialect in FOREIGN_DIALECTS or load_dialect(dialect):
                message = f"unexpected 'resource' section for dialect '{dialect}'"
                raise r.error(message, offset)
            raise r.error(f"dialect '{dialect}' is unknown", offset)
        for key, value in entries:
            _define_blob(r, key, value)


def _define_blob(r: Reader, key: str, value: Token) -> None:
    """The first four bytes are the alignment."""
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
    resource = r.state.resource(key)
    resource.data, resource.alignment = data[4:], alignment


expect(
    "attributes",
    "section",
    "section_name",
    "expected identifier key in file metadata dictionary",
    "plain",
)
expect(
    "attributes", "resource_group", "WORD", "expected identifier key for 'resource' entry", "plain"
)
