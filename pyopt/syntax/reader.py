"""Reads MLIR text into IR: the actions of grammar/core.lark."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from ..dialects.builtin import Module
from ..ir.attributes import DictionaryAttr
from ..ir.core import (
    BY_FORMAT,
    NO_ATTRIBUTES,
    RAW_PROPERTIES,
    Attributes,
    Block,
    Op,
    Region,
    unregistered_op,
)
from ..ir.diagnostics import Diagnostic
from ..ir.interned import Attribute, Type
from ..ir.locations import UNKNOWN, FileLocation, Location, Source, SourceLocation
from ..ir.registry import FOREIGN_DIALECTS, OPS, PARTIAL_DIALECTS, find_op, load_dialect
from ..ir.signatures import why_not_properties
from ..ir.traits import UNREGISTERED
from ..ir.types import FunctionType
from ..ir.unsupported import why_unsupported
from . import common
from .attributes import AttributeState
from .attributes.locations import read_file_locations, read_location, resolve_awaited_locations
from .attributes.types import is_integer_type
from .driver import MAX_NESTING, Table, phrase, rule
from .formats.grammar import ENTRY
from .formats.notation import FormatError
from .formats.ops import format_of
from .scopes import OP_STARTS, Argument, Scope, ScopedDriver
from .tokens import NAME, SKIPPED, STRING, WORD, Token, match_token, unquote

if TYPE_CHECKING:
    from .precedents import Precedents

Form = tuple[str | Table, str, object]  # A grammar, its entry, and whose `parse` is the action.

action = rule("core")
_match_result = re.compile(rf"{SKIPPED}({NAME}) = ", re.ASCII).match
_match_loc = re.compile(rf"{SKIPPED}loc(?![\w$.])", re.ASCII).match


def parse(source: Source, *, allow_unregistered: bool = False, implicit_module: bool = True) -> Op:
    """The op that a file holds, not yet verified. Raises a `Diagnostic`."""
    return Reader(source, allow_unregistered).read_file(implicit_module)


class Reader(ScopedDriver):
    """What an op's `parse` and a grammar's actions work with."""

    follows_precedents = True  # False in a subclass that must see each op being read.
    long_text = 8000  # In characters. A shorter one repeats too little for precedents to pay.

    def __init__(self, source: Source, allow_unregistered: bool = False) -> None:
        super().__init__(source)
        self.allow_unregistered = allow_unregistered
        self.aliases: dict[str, Attribute | Type] = {}  # By `#name` and `!name`.
        self.state = AttributeState()
        self.op_offset = 0  # Of the name of the op that is being read.
        self.op_class: type[Op] = Op
        self._default_dialect = "builtin"
        self._arguments: Sequence[Argument] = ()
        self._precedents: dict[tuple[str, int], Precedents] = {}
        self._has_locations = "loc" in self.text
        self._generic_classes: dict[str, type[Op]] = {}
        self._alias_depths: dict[str, int] = {}  # Of the aliases that are defined by others.
        self.deepest_alias = 0  # Of those used since an alias's definition began.

    def read_file(self, implicit_module: bool) -> Op:
        op = self._read_top(implicit_module)
        if isinstance(op, Module):
            op.external_resources = self.state.external_resources
        return op

    def _read_top(self, implicit_module: bool) -> Op:
        body = self.start_block(Block())
        self.run("core", "file")
        self.check_all_defined()
        resolve_awaited_locations(self)
        self.close_scope(Scope())
        body.detach()
        only = body.first if body.first is body.last else None
        if only is not None and (isinstance(only, Module) or not implicit_module):
            only.detach()
            return only
        place = self.source.first_line, self.source.first_column
        start = FileLocation(self.source.name, *((0, 0) if place == (1, 1) else place))
        if not implicit_module:
            message = f"source must contain a single top-level operation, found: {len([*body])}"
            raise Diagnostic(message, start)
        module = Module.create(body=Region(body))
        module.location = start
        return module

    def reader_of(self, part: Source) -> Reader:
        """A reader of other text, in which this file's aliases hold."""
        reader = Reader(part, self.allow_unregistered)
        reader.aliases, reader.state, reader._depths = self.aliases, self.state, self._depths
        return reader

    def note_alias_use(self, name: str, offset: int) -> None:
        """Keeps a chain of aliases from building what could not be written out."""
        depth = self._alias_depths.get(name, 0)
        depth += max([n for what, n in self._depths.items() if what != "regions"], default=0)
        if depth > MAX_NESTING and name in self._alias_depths:
            raise self.error(f"aliases nest more than {MAX_NESTING} deep", offset)
        self.deepest_alias = max(self.deepest_alias, depth - 1)

    def define_alias(self, name: str, value: Attribute | Type) -> None:
        self.aliases[name] = value
        if self.deepest_alias:
            self._alias_depths[name] = self.deepest_alias

    def name_arguments(self, arguments: Iterable[Argument]) -> None:
        """Gives the next REGION its entry block's arguments."""
        self._arguments = list(arguments)

    def begin_aliased_type(self) -> None:
        """A hook for older syntaxes, called after `!alias =`."""

    def read_unknown_attribute(self) -> Attribute:
        """A hook for older syntaxes, called at a token that starts none of today's attributes."""
        raise self.missing("expected attribute value")

    def combiner(self, written: str) -> str:
        """Today's name for a kind of atomic update or of reduction."""
        return written

    def read_properties(self, written: Attribute) -> Attributes:
        """The properties that an op in generic form has between its angle brackets."""
        cls = self.op_class
        if cls.traits & UNREGISTERED:
            return {RAW_PROPERTIES: written}
        if problem := self.why_not_properties(written):
            message = f"invalid properties {written} for op {cls.name}: {problem}"
            raise self.error(message, self.op_offset)
        assert isinstance(written, DictionaryAttr)
        inherent = cls.layout().inherent
        return {key: value for key, value in written.entries.items() if key in inherent}

    def why_not_properties(self, written: Attribute) -> str | None:
        return why_not_properties(self.op_class.layout(), written)

    def read_region(self) -> Region:
        arguments, self._arguments = self._arguments, ()
        outer = self.open_scope(arguments)
        self.run_nested("core", "region", "regions")
        return self.close_scope(outer)

    def read_ops(self) -> None:
        """Reads ops into the current block, for as long as there are any."""
        precedents = self._precedents_here()
        while True:
            for _ in range(precedents.read_ops(self, self._read_statement) if precedents else 1):
                if self._read_statement() is None:
                    return

    def _precedents_here(self) -> Precedents | None:
        if not self.follows_precedents or len(self.text) < self.long_text:
            return None
        context = self._default_dialect, self._depths.get("regions", 0)
        if context not in self._precedents:
            from .precedents import Precedents

            self._precedents[context] = Precedents()
        return self._precedents[context]

    def _read_statement(self) -> Op | None:
        """The next op, if there is one. The usual `%name = ` is lexed in one step."""
        if not (head := _match_result(self.text, self.position)):
            return self.run("core", "operation") if self.is_at_op() else None
        self.position = head.end()
        op = self.read_op()
        is_located = self._has_locations and _match_loc(self.text, self.position)
        location = read_location(self) if is_located else None
        if len(op.results) != 1:
            return operation(self, [(head[1], head.start(1), 1)], op, location)
        self.define(head[1], head.start(1), op.results[0])
        return unnamed_operation(self, op, location)

    def read_op(self) -> Op:
        token: Any = match_token(self.text, self.position)
        kind = token.lastindex
        written = token[kind]
        if kind != STRING and (kind != WORD or ("." not in written and is_integer_type(written))):
            raise self.missing("expected operation name in quotes")
        outer = self.op_offset, self.op_class, self.custom_op, self._default_dialect
        offset = self.op_offset = token.start(kind)
        self.position = token.end()
        op: Op
        if kind == WORD:
            cls = self.op_class = self.custom_op_class(written)
            self.custom_op, self._default_dialect = cls.name, cls.default_dialect
            op = self.read_custom_form(cls)
        else:
            if written not in self._generic_classes:
                self._generic_classes[written] = self.generic_op_class(unquote(written))
            self.op_class, self.custom_op = self._generic_classes[written], ""
            op = self.run("core", "generic")
        op.location = location = SourceLocation(self.source, offset)
        for region in op.regions:
            _locate_implicit_parts(region, location)
        self.op_offset, self.op_class, self.custom_op, self._default_dialect = outer
        self._arguments = ()
        return op

    def read_custom_form(self, cls: type[Op]) -> Op:
        if cls.syntax is None:
            raise self.op_error("has no custom assembly form", self.op_offset)
        try:
            grammar, entry, target = _form_of(cls)
            op: Op = self.run(grammar, entry, target)
        except FormatError as mistake:
            raise self.error(mistake.message, self.op_offset) from None
        return op

    def custom_op_class(self, written: str) -> type[Op]:
        if cls := OPS.get(written):
            return cls
        name = written if written.partition(".")[2] else f"{self._default_dialect}.{written}"
        if cls := find_op(name):
            return cls
        dialect = name.partition(".")[0]
        tried = f" (tried '{name}' as well)" if name != written else ""
        if dialect in PARTIAL_DIALECTS:
            message = (
                f"custom op '{written}' is unknown, or one that pyopt reads only in generic form"
            )
        elif dialect in FOREIGN_DIALECTS and not load_dialect(dialect):
            message = (
                f"custom op '{written}' is of the '{dialect}' dialect, which pyopt reads only in "
                "generic form: convert with `mlir-opt --mlir-print-op-generic`, and pass "
                "--allow-unregistered-dialect"
            )
        elif load_dialect(dialect):
            message = why_unsupported(name) or f"custom op '{written}' is unknown{tried}"
        else:
            message = f"Dialect `{dialect}' not found for custom op '{written}' {tried}"
        raise self.error(message, self.op_offset)

    def generic_op_class(self, name: str) -> type[Op]:
        if not name or "\0" in name:
            problem = "null character not allowed in" if name else "empty"
            message = f"{problem} operation name{'' if name else ' is invalid'}"
            raise self.error(message, self.op_offset)
        if cls := find_op(name):
            return cls
        dialect = name.partition(".")[0]
        if dialect in PARTIAL_DIALECTS:
            return unregistered_op(name)
        if dialect != "transform" and name.partition(".")[2] and load_dialect(dialect):
            message = (
                f"unregistered operation '{name}' found in dialect ('{dialect}') "
                "that does not allow unknown operations"
            )
            raise self.error(message, self.op_offset)
        if not self.allow_unregistered:
            if reason := why_unsupported(name):
                raise self.error(reason, self.op_offset)
            raise self.error(
                "operation being parsed with an unregistered dialect. If this is intended, "
                "please use -allow-unregistered-dialect with the MLIR tool used",
                self.peek()[2],
            )
        return unregistered_op(name)


def _find_form(cls: type[Op]) -> Form:
    if cls.syntax is BY_FORMAT:
        return format_of(cls).table, ENTRY, format_of(cls)
    grammar, _, entry = (cls.syntax or "").rpartition(".")
    return grammar or cls.dialect, entry, cls


_form_of: Callable[[Any], Form] = cache(_find_form)


def _locate_implicit_parts(region: Region, location: Location) -> None:
    """What a custom form implies (a terminator, a named op's body) is where the op is."""
    for block in region.blocks:
        for argument in block.arguments:
            if argument._location is UNKNOWN and argument.name is None:
                argument._location = location
        op = block.last
        while op is not None and op.location is UNKNOWN:
            op.location = location
            op = op.prev


# Looked up on each reader, since a subclass may override them.
phrase("REGION", {"{"})(lambda r: r.read_region())
phrase("OPERATIONS", OP_STARTS)(lambda r: r.read_ops())
phrase("OP", {WORD, STRING})(lambda r: r.read_op())


@action
def ignore(r: Reader, *children: object) -> None:
    pass


@action
def alias_name(r: Reader, token: Token) -> str:
    name, offset = token
    kind = "attribute" if name[0] == "#" else "type"
    if name in r.aliases:
        raise r.error(f"redefinition of {kind} alias id '{name[1:]}'", offset)
    if "." in name:
        raise r.error(f"{kind} names with a '.' are reserved for dialect-defined names", offset)
    r.deepest_alias = 0
    return name


@action
def type_alias(r: Reader, name: str) -> str:
    r.begin_aliased_type()
    return name


@action
def define_alias(r: Reader, _: object, name: str, value: Attribute | Type) -> None:
    r.define_alias(name, value)
    read_file_locations(r)


@action
def block_label(r: Reader, label: Token) -> None:
    r.define_block(label)


@action
def block_argument(r: Reader, name: Token, type: Type, location: Location | None) -> None:
    r.define_argument(Argument(name, type, location))


@action
def result(r: Reader, name: Token, count: Token | None) -> tuple[str, int, int]:
    if "#" in name[0]:
        raise r.error("expected '=' after SSA name", name[1] + name[0].index("#"))
    if count is None:
        return name[0], name[1], 1
    if (number := common.integer(r, count)) < 1:
        raise r.error("expected named operation to have at least 1 result", count[1])
    return name[0], name[1], number


@action
def unnamed_operation(r: Reader, op: Op, location: Location | None) -> Op:
    if location is not None:
        op.location = location
    (r.scope.block or r.start_block(Block())).append(op)
    return op


@action
def operation(
    r: Reader, names: list[tuple[str, int, int]], op: Op, location: Location | None
) -> Op:
    unnamed_operation(r, op, location)
    if not op.results:
        raise r.error("cannot name an operation with no results", names[0][1])
    named = sum([count for _, _, count in names])
    if named != len(op.results):
        message = f"operation defines {len(op.results)} results but was provided {named} to bind"
        raise r.error(message, names[0][1])
    results = iter(op.results)
    for name, offset, count in names:
        r.define(name, offset, next(results))
        for number in range(1, count):
            r.define(f"{name}#{number}", offset, next(results))
    return op


@action
def generic(
    r: Reader,
    uses: list[Token],
    successors: list[Block] | None,
    properties: Attribute | None,
    regions: list[Region] | None,
    attributes: Attributes,
    type: FunctionType,
) -> Op:
    if len(uses) != len(type.inputs):
        plural = "\0" if len(uses) == 1 else "s"  # mlir-opt's message has that NUL.
        message = f"expected {len(uses)} operand type{plural} but had {len(type.inputs)}"
        raise r.error(message, r.text.rindex(":", 0, r.position) + 2)
    operands = r.values(uses, type.inputs)
    inherent = NO_ATTRIBUTES if properties is None else r.read_properties(properties)
    parts = (operands, type.results, inherent, attributes, regions or (), successors or ())
    return r.op_class.create(*parts)
