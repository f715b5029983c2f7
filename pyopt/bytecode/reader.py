"""Reads bytecode into verified IR."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..dialects.builtin import Module
from ..ir.attributes import DictionaryAttr, quote
from ..ir.core import NO_ATTRIBUTES, RAW_PROPERTIES, Attributes, Block, Op, Region, Value
from ..ir.diagnostics import Diagnostic
from ..ir.interned import Attribute
from ..ir.locations import UNKNOWN, FileLocation, WholeFile
from ..ir.traits import UNREGISTERED
from ..ir.types import NONE
from ..ir.verifier import verify
from ..syntax.driver import MAX_NESTING
from . import wire
from .decoding import Decoder
from .properties import schema_of
from .tables import THIS_RELEASE, Header, Tables
from .uses import UseOrders
from .wire import Cursor, Section, Unreadable

if TYPE_CHECKING:
    from mmap import mmap

    from .releases import OldRelease


def read_bytecode(
    name: str, data: bytes | mmap, allow_unregistered: bool = False, implicit_module: bool = True
) -> Op:
    """Raises a `Diagnostic` that names the file, the offset and the producer."""
    file, producer = Cursor(data, 0, len(data)), ""
    try:
        header = Header.read(file)
        producer = f", in bytecode from {quote(header.producer[:100])}"
        return _Reader(Tables(header, file), allow_unregistered).file(name, implicit_module)
    except Unreadable as problem:
        error = Diagnostic(f"{problem} (at offset {problem.offset}{producer})", WholeFile(name))
        if isinstance(cause := problem.__cause__, Diagnostic):
            if cause.location is not UNKNOWN:
                error.note("the op came from here", cause.location)
            error.notes += cause.notes
        raise error from None


class _Reader(Decoder):
    def __init__(self, tables: Tables, allow_unregistered: bool) -> None:
        super().__init__(tables, allow_unregistered)
        self.version = tables.version
        self.old: OldRelease | None = None
        if tables.release < THIS_RELEASE:
            from .releases import OldRelease

            self.old = OldRelease(tables.release)
        self.models: dict[tuple[int, int | None, int | None], Op] = {}
        self.offsets: dict[Op, int] = {}  # Which are in the order of a walk.
        self.use_orders = UseOrders()
        # The values that may be used, by number. One used before it is defined has a stand-in.
        self.values: list[Value | None] = []
        self.next_value = 0
        self.nesting = 0
        # Each block, value and region has a byte of its own, so no counts together exceed this.
        self.unclaimed = tables.ir.left

    def file(self, name: str, implicit_module: bool) -> Op:
        c, body = self.tables.ir, Block()
        self._block(c, body, [body])
        c.finish("the last op")
        if body.arguments or body.use_set:
            raise c.error("the top level has arguments or predecessors")
        self.use_orders.apply(self.offsets)
        top = body.first if body.first is body.last else None
        if top is not None and (isinstance(top, Module) or not implicit_module):
            top.detach()
        elif implicit_module:
            top = Module.create(body=Region(body))
            top.location = FileLocation(name, 0, 0)
        else:
            raise c.error(
                f"source must contain a single top-level operation, found: {len([*body])}"
            )
        try:
            if self.old:
                top = self.old.upgraded(top)
            verify(top)
        except Diagnostic as error:
            raise Unreadable(error.message, self.offsets.get(error.op or top, c.at)) from error
        if isinstance(top, Module):
            top.external_resources = self.tables.external_resources
        return top

    def _claim(self, c: Cursor, count: int) -> range:
        self.unclaimed -= count
        if self.unclaimed < 0:
            raise c.error(f"expected {count} items, which is more than the file can hold")
        return range(count)

    def _regions(self, c: Cursor, op: Op) -> None:
        count, is_isolated = c.flagged()
        op.regions = tuple([Region() for _ in self._claim(c, count)])
        self.nesting += 1
        if self.nesting > MAX_NESTING + 1:  # Text need not count the module.
            raise c.error(f"regions nest more than {MAX_NESTING} deep")
        outer = self.values, self.next_value
        if is_isolated:
            self.values = []
        inner = c.nested(Section.IR) if is_isolated and self.version >= wire.REGION_SECTIONS else c
        for region in op.regions:
            region.parent = op
            self._region(inner, region)
        if inner is not c:
            inner.finish("the last region")
        self.values, self.next_value = outer
        self.nesting -= 1

    def _region(self, c: Cursor, region: Region) -> None:
        for _ in self._claim(c, c.number()):
            region.append(Block())
        if not region.blocks:
            return
        first = self.next_value = len(self.values)
        self.values += [None] * len(self._claim(c, c.number()))
        for block in region.blocks:
            self._block(c, block, region.blocks)
        if self.next_value != len(self.values):
            raise c.error("the region has fewer values than it declares")
        del self.values[first:]

    def _block(self, c: Cursor, block: Block, blocks: list[Block]) -> None:
        count, has_arguments = c.flagged()
        if has_arguments:
            for _ in c.count():
                is_flagged = self.version >= wire.OPTIONAL_LOCATIONS
                index, has_location = c.flagged() if is_flagged else (c.number(), True)
                type = self.type_at(c, index)
                location = self.location(c) if has_location else UNKNOWN
                self._define(c, block.add_argument(type, location))
            if self.version >= wire.USE_ORDERS and c.byte():
                self.use_orders.read(c, block.arguments)
        for _ in c.bounded(count):
            block.append(self._op(c, blocks))

    def _op(self, c: Cursor, blocks: list[Block]) -> Op:
        offset, kind, mask, location = c.at, c.number(), c.byte(), self.location(c)
        key = (
            kind,
            c.number() if mask & wire.HAS_ATTRIBUTES else None,
            c.number() if mask & wire.HAS_PROPERTIES else None,
        )
        model = self.models.get(key) or self.models.setdefault(key, self._model(c, *key))
        types = self.types(c) if mask & wire.HAS_RESULTS else ()
        operands = self._operands(c) if mask & wire.HAS_OPERANDS else ()
        op = object.__new__(type(model))
        op.assemble(operands, types, model.properties, model.attributes, ())
        op.location = location
        self.offsets[op] = offset
        if mask & wire.HAS_SUCCESSORS:
            op.set_successors([blocks[c.index(len(blocks), "successor")] for _ in c.count()])
        if mask & wire.HAS_USE_ORDERS:
            self.use_orders.read(c, op.results)
        for result in op.results:
            self._define(c, result)
        if mask & wire.HAS_REGIONS:
            self._regions(c, op)
        if self.old:
            self.old.names[op] = self.tables.op_names[kind].name
        return op

    def _model(self, c: Cursor, kind: int, attributes: int | None, properties: int | None) -> Op:
        """An op with no more than a name, attributes and properties, which many ops share."""
        tables, inherent, discardable = self.tables, NO_ATTRIBUTES, NO_ATTRIBUTES
        name = tables.op_names[c.checked(kind, len(tables.op_names), "op name")]
        cls = self._op_class(c, name.name)
        if attributes is not None:
            discardable = self.attribute_at(c, attributes, DictionaryAttr).entries
        if properties is not None:
            stored = tables.properties[c.checked(properties, len(tables.properties), "properties")]
            inherent = self._properties(stored, cls, *name)
        return cls.create((), (), inherent, discardable)

    def _op_class(self, c: Cursor, name: str) -> type[Op]:
        try:
            renamed = self.old.class_of(name) if self.old else None
            return renamed or self.text_reader.generic_op_class(name)
        except Diagnostic as error:
            raise c.error(f"cannot read op {quote(name)}: {error.message}") from None

    def _properties(
        self, stored: Cursor, cls: type[Op], name: str, was_registered: bool
    ) -> Attributes:
        if not was_registered:
            written = self.attribute(stored.copy(), Attribute)
            if cls.traits & UNREGISTERED:
                return {RAW_PROPERTIES: written}
            self.text_reader.op_class = cls
            try:
                return self.text_reader.read_properties(written)
            except Diagnostic as error:
                raise stored.error(error.message) from None
        if cls.traits & UNREGISTERED:
            raise stored.error(
                f"only its dialect knows how the properties of {quote(name)} are encoded; "
                f"--emit-bytecode-version={wire.PROPERTIES - 1} writes them as attributes"
            )
        schemas = [schema_of(cls.layout(), self.version)]
        if self.old:
            schemas = self.old.schemas(cls, self.version)
        for schema in schemas:
            try:
                return schema.read(stored.copy(), self)
            except Unreadable as error:
                problem = error
        raise Unreadable(f"cannot read the properties of '{name}': {problem}", problem.offset)

    def _operands(self, c: Cursor) -> list[Value]:
        values, operands = self.values, []
        for number in c.numbers():
            if number >= len(values):
                raise c.error(f"invalid value index {number}")
            if (value := values[number]) is None:
                value = values[number] = Value(NONE, _NOWHERE, 0)
            operands.append(value)
        return operands

    def _define(self, c: Cursor, value: Value) -> None:
        number, values = self.next_value, self.values
        self.next_value += 1
        if number >= len(values):
            if self.nesting:
                raise c.error("the region has more values than it declares")
            values.append(None)  # The top level declares none.
        if stand_in := values[number]:
            stand_in.replace_uses(value)
            self.use_orders.reset(value)
        values[number] = value


_NOWHERE = Block()  # The owner of stand-ins.
