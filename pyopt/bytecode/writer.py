"""Writes IR as bytecode, in one walk."""

from __future__ import annotations

from collections.abc import Sequence

from .. import __version__
from ..dialects.builtin import Module
from ..ir.attributes import DictionaryAttr, to_bytes
from ..ir.core import RAW_PROPERTIES, Attributes, Block, Op, Region, Value
from ..ir.registry import BUILT_IN_DIALECTS, FOREIGN_DIALECTS
from ..ir.traits import ISOLATED, UNREGISTERED
from ..syntax.attributes.elements import hex_bytes
from ..syntax.tokens import unquote
from . import wire
from .encoding import Encoder, Numbering
from .properties import native_form, schema_of
from .tables import THIS_RELEASE
from .uses import unusual_orders
from .wire import Buffer, Chunk, Chunks, Section

PRODUCER = f"pyopt {__version__} for MLIR{THIS_RELEASE}"


def write_bytecode(
    op: Op, *, version: int | None = None, elide_resources: bool = False
) -> Sequence[Chunk]:
    """The file, in pieces. Raises a `Diagnostic` at an op that the version cannot hold."""
    version = wire.NEWEST_VERSION if version is None else version
    if not 0 <= version <= wire.NEWEST_VERSION:
        raise op.plain_error(
            f"unsupported version requested {version}, must be in range [0, {wire.NEWEST_VERSION}]"
        )
    return _Writer(op, version).file(elide_resources)


def _mlir_defines(cls: type[Op]) -> bool:
    """Whether mlir-opt expects the op's own encoding of its properties, and not one attribute."""
    is_upstream = cls.dialect in BUILT_IN_DIALECTS or cls.dialect in FOREIGN_DIALECTS
    return is_upstream and cls.dialect != "test"


class _Writer(Encoder):
    def __init__(self, top: Op, version: int) -> None:
        super().__init__()
        self.top, self.version = top, version
        self.dialects = Numbering[str]()
        self.op_classes = Numbering[type[Op]]()
        self.properties = Numbering[bytes]()
        self.ranks = {op: rank for rank, op in enumerate(top.walk())}
        self.values: dict[Value, int] = {}
        self.blocks: dict[Block, int] = {}
        self._builtin = self.dialects["builtin"]

    def file(self, elide_resources: bool) -> Chunks:
        ir = Buffer()
        ir.flagged(1, False)
        self.values.update({result: result.index for result in self.top.results})
        self._op(ir, self.top, len(self.values))
        head = Buffer(wire.MAGIC)
        head.number(self.version)
        file = Chunks()
        file.add(head, PRODUCER.encode(), b"\0")
        file.section(Section.NAMES, self._names())
        file.section(Section.ENTRY_SIZES, [self._entry_sizes()])
        file.section(Section.ENTRIES, self.attributes.contents + self.types.contents)
        file.section(Section.IR, [ir])
        sizes, values = self._resources(elide_resources)
        file.section(Section.RESOURCE_SIZES, [sizes])
        file.section(Section.RESOURCES, values, values.alignment)
        file.section(Section.STRINGS, self._strings())
        if self.version >= wire.PROPERTIES:
            file.section(Section.PROPERTIES, [self._property_table()])
        return file

    # Ops. Values are numbered a region at a time, from after those of the regions around it.

    def _op(self, out: Buffer, op: Op, first_value: int) -> None:
        out.number(self.op_classes[type(op)])
        mask_at, mask = len(out), 0
        out.append(0)
        out.number(self.attributes[op.location.resolved()])
        attributes, properties = self._attributes_and_properties(op)
        if attributes:
            mask |= wire.HAS_ATTRIBUTES
            out.number(self.attributes[DictionaryAttr(attributes)])
        if properties:
            mask |= wire.HAS_PROPERTIES
            out.number(self.properties[properties])
        if op.results:
            mask |= wire.HAS_RESULTS
            out.numbers([self.types[result.type] for result in op.results])
        try:
            if op.operands:
                mask |= wire.HAS_OPERANDS
                out.numbers([self.values[operand] for operand in op.operands])
            if op.successors:
                mask |= wire.HAS_SUCCESSORS
                out.numbers([self.blocks[block] for block in op.successors])
        except KeyError:
            raise op.error("uses a value or a block from outside what is being written") from None
        if self.version >= wire.USE_ORDERS and (orders := unusual_orders(op.results, self.ranks)):
            mask |= wire.HAS_USE_ORDERS
            out += orders
        if op.regions:
            mask |= wire.HAS_REGIONS
            self._regions(out, op, first_value)
        out[mask_at] = mask

    def _attributes_and_properties(self, op: Op) -> tuple[Attributes, bytes]:
        cls, properties = type(op), op.properties
        raw = properties.get(RAW_PROPERTIES)
        if self.version >= wire.PROPERTIES:
            if not _mlir_defines(cls):
                out = Buffer()
                if properties:
                    out.number(self.attributes[raw or DictionaryAttr(properties)])
                return op.attributes, bytes(out)
            if not op.traits & UNREGISTERED:
                return op.attributes, schema_of(cls.layout(), self.version).write(
                    properties, self.attributes
                )
        # Whoever knows the op finds its properties among the attributes, unless they are native.
        if raw is not None:
            if not isinstance(raw, DictionaryAttr) or not _mlir_defines(cls):
                raise op.error(f"has properties that bytecode version {self.version} cannot hold")
            properties = raw.entries
        attributes = {**op.attributes, **properties}
        for key, field in cls.layout().properties.items():
            if native_form(field) and attributes.pop(key, field.default) is not field.default:
                raise op.error(f"has '{key}', which bytecode version {self.version} cannot hold")
        return attributes, b""

    def _regions(self, out: Buffer, op: Op, first_value: int) -> None:
        is_isolated = op.traits & ISOLATED
        out.flagged(len(op.regions), is_isolated)
        inner = Buffer() if is_isolated and self.version >= wire.REGION_SECTIONS else out
        for region in op.regions:
            self._region(inner, region, 0 if is_isolated else first_value)
        if inner is not out:
            out.append(Section.IR)
            out.blob(inner)

    def _region(self, out: Buffer, region: Region, first_value: int) -> None:
        out.number(len(region.blocks))
        if not region.blocks:
            return
        values: list[Value] = []
        contents = [list(block) for block in region.blocks]
        for number, block in enumerate(region.blocks):
            self.blocks[block] = number
            values += block.arguments
            values += [result for op in contents[number] for result in op.results]
        self.values.update(zip(values, range(first_value, first_value + len(values))))
        out.number(len(values))
        for block, ops in zip(region.blocks, contents):
            out.flagged(len(ops), block.arguments)
            if block.arguments:
                self._arguments(out, block.arguments)
            for op in ops:
                self._op(out, op, first_value + len(values))

    def _arguments(self, out: Buffer, arguments: Sequence[Value]) -> None:
        out.number(len(arguments))
        for argument in arguments:
            self._flagged_since(out, wire.OPTIONAL_LOCATIONS, self.types[argument.type], True)
            out.number(self.attributes[argument.location.resolved()])
        if self.version >= wire.USE_ORDERS:
            orders = unusual_orders(arguments, self.ranks)
            out.append(wire.HAS_USE_ORDERS if orders else 0)
            out += orders

    def _flagged_since(self, out: Buffer, version: int, number: int, flag: bool) -> None:
        if self.version >= version:
            out.flagged(number, flag)
        else:
            out.number(number)

    # Tables.

    def _names(self) -> list[Chunk]:
        names, dialects = Buffer(), Buffer()
        if self.version >= wire.OPTIONAL_LOCATIONS:
            names.number(len(self.op_classes))
        for cls in self.op_classes:  # Each is a group of its own, which keeps their numbers.
            names.number(self.dialects[cls.dialect])
            names.number(1)
            is_registered = _mlir_defines(cls) and not cls.traits & UNREGISTERED
            name = self.strings[cls.name.partition(".")[2]]
            self._flagged_since(names, wire.PROPERTIES, name, is_registered)
        dialects.number(len(self.dialects))
        for dialect in self.dialects:
            self._flagged_since(dialects, wire.DIALECT_VERSIONS, self.strings[dialect], False)
        return [dialects, names]

    def _entry_sizes(self) -> Buffer:
        out = Buffer()
        out.number(len(self.attributes))
        out.number(len(self.types))
        for entries in filter(None, (self.attributes, self.types)):
            out.number(self._builtin)  # Text names its own dialect.
            out.number(len(entries))
            out += entries.sizes
        return out

    def _strings(self) -> list[Chunk]:
        strings, sizes = [to_bytes(string) + b"\0" for string in self.strings], Buffer()
        sizes.numbers([len(string) for string in reversed(strings)])
        return [sizes, b"".join(strings)]

    def _property_table(self) -> Buffer:
        out = Buffer()
        out.number(len(self.properties))
        for properties in self.properties:
            out.blob(properties)
        return out

    def _resources(self, elide: bool) -> tuple[Buffer, Chunks]:
        sizes, values = Buffer(), Chunks()

        def declare(key: str, kind: int, start: int) -> None:
            sizes.number(self.strings[key])
            sizes.number(values.size - start)
            sizes.append(kind)

        external = (isinstance(self.top, Module) and self.top.external_resources) or {}
        sizes.number(len(external))
        for name, group in external.items():
            sizes.number(self.strings[name])
            sizes.number(len(group))
            for key, text in group.items():
                start = values.size
                declare(key, self._add_external(values, text), start)
        if self.resources:
            sizes.number(self._builtin)
            sizes.number(len(self.resources))
        for resource in self.resources:
            start = values.size
            if resource.data is not None and not elide:
                _add_blob(values, resource.data, resource.alignment)
            declare(resource.name, wire.BLOB, start)
        return sizes, values

    def _add_external(self, values: Chunks, text: str) -> int:
        """Adds another tool's resource, from its printed form, and returns its kind."""
        if text in ("true", "false"):
            values.add(bytes([text == "true"]))
            return wire.BOOLEAN
        if len(blob := hex_bytes(text) or b"") >= 4:
            _add_blob(values, blob[4:], int.from_bytes(blob[:4], "little"))
            return wire.BLOB
        out = Buffer()
        out.number(self.strings[unquote(text)])
        values.add(out)
        return wire.STRING


def _add_blob(values: Chunks, data: Chunk, alignment: int) -> None:
    head = Buffer()
    head.number(alignment or 1)
    head.number(len(data))
    values.add(head)
    values.align(alignment or 1)
    values.add(data)
