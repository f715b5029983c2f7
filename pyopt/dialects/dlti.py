"""The attributes of the dlti dialect, which describe a target: its data layout and its devices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..ir import Attribute, Type
from ..ir.attributes import StringAttr, TypeAttr
from ..ir.interned import Spelled
from ..syntax.formats.elements import Directive, Writer
from ..syntax.formats.symbols import Param, ParametricAttr, Params
from ..syntax.tokens import HASH_ID, STRING

if TYPE_CHECKING:
    from ..syntax.reader import Reader


class EntryKey(Directive):
    """A type, or a string."""

    @classmethod
    def read(cls, r: Reader) -> Spelled:
        kind, _, offset = r.peek()
        if kind == STRING:
            return r.checked_attribute(r.read_phrase("ATTRIBUTE"), StringAttr, offset)
        key = r.read_phrase("ATTRIBUTE")
        if not isinstance(key, TypeAttr):
            raise r.invalid_kind("attribute", offset)
        return key.value

    @staticmethod
    def print(p: Writer, key: Spelled) -> None:
        p.write(key)


class Entry(ParametricAttr):
    mnemonic = "dlti.dl_entry"
    key, value = Param(Spelled), Param(Attribute)
    format = "`<` custom<EntryKey>($key) `,` $value `>`"


class Entries(Directive):
    """`key = value, ...`, where an entry may also be written in full."""

    @classmethod
    def read(cls, r: Reader) -> list[Entry]:
        entries: list[Entry] = []
        while r.accept(",") if entries else r.peek()[1] != ">":
            kind, _, offset = r.peek()
            if kind == HASH_ID:
                entries.append(r.checked_attribute(r.read_phrase("ATTRIBUTE"), Entry, offset))
                continue
            key = EntryKey.read(r)
            if not r.accept("="):
                raise r.missing("expected '='")
            entries.append(Entry(key, r.read_phrase("ATTRIBUTE")))
        return entries

    @staticmethod
    def print(p: Writer, entries: tuple[Entry, ...]) -> None:
        p.write(", ".join([f"{p.text(each.key)} = {p.text(each.value)}" for each in entries]))


class Table(ParametricAttr):
    entries = Params(Entry)
    format = "`<` custom<Entries>($entries) `>`"

    def verify(self) -> None:
        keys = set[Spelled]()
        for entry in self.entries:
            if entry.key is StringAttr(""):
                raise ValueError("empty string as DLTI key is not allowed")
            if entry.key in keys:
                shown = f"'{entry.key}'" if isinstance(entry.key, Type) else entry.key
                raise ValueError(f"repeated DLTI key: {shown}")
            keys.add(entry.key)


class Map(Table):
    mnemonic = "dlti.map"


class DataLayoutSpec(Table):
    mnemonic = "dlti.dl_spec"


class TargetDeviceSpec(Table):
    mnemonic = "dlti.target_device_spec"

    def verify(self) -> None:
        if any(isinstance(entry.key, Type) for entry in self.entries):
            raise ValueError("type as DLTI key is not allowed")
        super().verify()


class TargetSystemSpec(Table):
    mnemonic = "dlti.target_system_spec"

    def verify(self) -> None:
        for entry in self.entries:
            if isinstance(entry.key, Type):
                raise ValueError("non-string key of DLTI system spec")
            if not isinstance(entry.value, TargetDeviceSpec):
                raise ValueError(f"value associated with key {entry.key} is not a DLTI device spec")
        super().verify()


class FunctionPointerAlignment(ParametricAttr):
    mnemonic = "dlti.function_pointer_alignment"
    alignment, function_dependent = Param(int), Param(bool)
    format = "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"
