"""Writes IR as mlir-opt does."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..ir.attributes import dictionary_text, quote
from ..ir.core import BY_FORMAT, RAW_PROPERTIES, Attributes, Block, Op, Region, Value
from ..ir.elements import HEX_ABOVE
from ..ir.interned import Spelled, Type
from ..ir.traits import ISOLATED, TERMINATOR
from ..ir.types import FunctionType
from .aliases import Speller, Texts
from .annotations import argument_comment, op_comment
from .formats.ops import format_of
from .names import Namer


class PrintOptions(NamedTuple):
    generic: bool = False
    debug_info: bool = False
    local_scope: bool = False  # No aliases.
    elide_elements: int | None = None
    elide_resources: int | None = None
    keep_names: bool = False
    hex_above: int = HEX_ABOVE  # Negative for never.
    skip_regions: bool = False
    unique_ids: bool = False  # Sibling regions do not reuse numbers.
    value_users: bool = False
    pretty_debug_info: bool = False
    location_names: bool = False  # Values are called as their locations are.


DEFAULT_OPTIONS = PrintOptions()


def print_file(op: Op, options: PrintOptions = DEFAULT_OPTIONS) -> str:
    """A whole file: the aliases, the op and the resources."""
    return Printer(options).file(op)


def print_op(op: Op, options: PrintOptions = DEFAULT_OPTIONS) -> str:
    """One op without aliases, with its values named as they are in their function."""
    scope = op
    while not scope.traits & ISOLATED and scope.parent_op is not None:
        scope = scope.parent_op
    printer = Printer(options._replace(local_scope=True))
    printer.namer.name_all(scope)
    printer.operation(op)
    return printer.speller.finish("".join(printer.parts))


def print_in_diagnostic(op: Op) -> str:
    """In generic form, since the op may be invalid."""
    text = print_op(op, PrintOptions(generic=True, elide_elements=16))
    return f"\n{text}" if "\n" in text else text


class Output:
    """Text in pieces. `text` spells whatever is not a string."""

    def __init__(self, text: Callable[[Any], str]) -> None:
        self.parts: list[str] = []
        self.text = text

    def write(self, *items: object) -> None:
        """Writes strings, integers, values, blocks, types and attributes.

        A tuple or list of any but strings is written with commas between.
        """
        parts, text = self.parts, self.text
        item: Any
        for item in items:
            kind = item.__class__
            if kind is str:
                parts.append(item)
            elif kind is tuple or kind is list:
                parts.append(", ".join(map(text, item)))
            else:
                parts.append(text(item))


class Printer(Output):
    """What an op's `print` writes to."""

    def __init__(self, options: PrintOptions) -> None:
        self.options = options
        self.indent = "\n"  # What starts a line.
        self.speller = Speller(options)
        self._texts = Texts(self._spell)
        super().__init__(self._texts.__getitem__)
        self.namer = Namer(self._texts, options)
        self._default_dialect = "builtin"

    def attr_dict(self, op: Op, *properties: str, keyword: bool = False) -> None:
        """Writes ` {...}`, if there is anything to put in it.

        That is the discardable attributes, and those of the named properties that are set and
        differ from their defaults.
        """
        entries = op.attributes
        for key in properties:
            if (value := op.properties.get(key)) is not None:
                field = op.layout().properties.get(key)
                if field is None or value is not field.default:
                    entries = {**entries, key: value}
        if entries:
            self.write(" attributes " if keyword else " ", self.dictionary(entries))

    def dictionary(self, entries: Attributes) -> str:
        return dictionary_text(sorted(entries.items()), self.text)

    def typed_values(self, values: Sequence[Value]) -> None:
        """Writes `%a, %b : f32, i1`."""
        self.write(values, " : ", [value.type for value in values])

    def function_type(self, inputs: Iterable[Type], results: Iterable[Type]) -> None:
        self.write(FunctionType(tuple(inputs), tuple(results)))

    def arrow_types(self, types: Sequence[Type]) -> None:
        """Writes ` -> f32` or ` -> (f32, i1)`, or nothing for no types."""
        if len(types) == 1 and not isinstance(types[0], FunctionType):
            self.write(" -> ", types[0])
        elif types:
            self.write(" -> (", types, ")")

    def assignments(self, arguments: Iterable[Value], values: Iterable[Value]) -> None:
        """Writes `(%a = %x, %b = %y)`."""
        pairs = [f"{self.text(a)} = {self.text(value)}" for a, value in zip(arguments, values)]
        self.write("(", ", ".join(pairs), ")")

    def successor(self, block: Block, operands: Sequence[Value]) -> None:
        self.write(block)
        if operands:
            self.write("(")
            self.typed_values(operands)
            self.write(")")

    def argument(self, argument: Value, attributes: Attributes | None = None) -> str:
        """`%a: f32`, with its attributes and its location."""
        text = f"{self.text(argument)}: {self.text(argument.type)}"
        if attributes:
            text += " " + dictionary_text(sorted(attributes.items()), self.speller.borrowing)
        if self.options.debug_info:
            text += f" {self.speller.argument_location(argument.location)}"
        return text

    def region(
        self,
        region: Region,
        *,
        arguments: bool = True,
        terminator: bool = True,
        empty_block: bool = False,
    ) -> None:
        """Writes `{...}`. The flags say which parts of the entry block to show."""
        if self.options.skip_regions:
            self.parts.append("{...}")
            return
        outer = self._default_dialect
        self._default_dialect = region.parent.default_dialect if region.parent else ""
        self.parts.append("{")
        for position, block in enumerate(region.blocks):
            if position or (arguments and block.arguments) or (empty_block and not block.first):
                self._block_header(block)
            self._block_body(block, terminator or position > 0)
        self.parts += (self.indent, "}")
        self._default_dialect = outer

    def file(self, op: Op) -> str:
        self.namer.name_shown(op)
        self.operation(op)
        body = "".join(self.parts)
        self.parts.clear()  # Finishing copies the text, so this is when memory is scarcest.
        self._texts.clear()
        return self.speller.finish(body, getattr(op, "external_resources", None))

    def operation(self, op: Op) -> None:
        parts, results, options = self.parts, op.results, self.options
        # Aliases are numbered as if the location came first.
        location = options.debug_info and self.speller.op_location(op.location)
        if results:
            parts += (
                self._texts[results[0]] if len(results) == 1 else self.namer.result_lists[op],
                " = ",
            )
        self.form(op)
        if location:
            parts += (" ", location)
        if options.value_users:
            parts.append(op_comment(op, self.text))

    def form(self, op: Op) -> None:
        """Writes the op without its results and its location."""
        if op.syntax is None or self.options.generic:
            self._generic_form(op)
        else:
            self._custom_form(op)

    def wrapped(self, op: Op) -> None:
        """The `form` of an op inside another's line. Its location gets an alias all the same."""
        if self.options.debug_info:
            self.speller.op_location(op.location)
        self.form(op)

    def op_name(self, op: Op) -> str:
        """Its full name, which an older syntax may spell in another way."""
        return op.name

    def combiner(self, kind: str) -> str:
        """Likewise for a kind of atomic update or of reduction."""
        return kind

    def _custom_form(self, op: Op) -> None:
        name = op.name
        if op.dialect == self._default_dialect and name.count(".") == 1:
            name = name.partition(".")[2]
        self.parts.append(name)
        self.after_name(op)

    def after_name(self, op: Op) -> None:
        """Writes the rest of the custom form."""
        if op.syntax is BY_FORMAT:
            self.parts.append(format_of(type(op)).run.write(op, self))
        else:
            op.print(self)

    def _generic_form(self, op: Op) -> None:
        self.write(quote(self.op_name(op)), "(", op.operands, ")")
        if op.successors:
            self.write("[", op.successors, "]")
        # mlir-opt numbers aliases by the regions, then the types, then the attributes.
        slot = len(self.parts)
        self.parts.append("")
        for position, region in enumerate(op.regions):
            self.parts.append(", " if position else " (")
            self.region(region, empty_block=True)
        if op.regions:
            self.parts.append(")")
        type = self.text(FunctionType(op.operand_types, op.result_types))
        if raw := op.properties.get(RAW_PROPERTIES):
            self.parts[slot] = f" <{self.speller.borrowing(raw)}>"
        elif op.properties:
            for _, value in sorted({**op.properties, **op.attributes}.items()):
                self.text(value)
            self.parts[slot] = f" <{self.dictionary(op.properties)}>"
        self.attr_dict(op)
        self.parts += (" : ", type)

    def _block_header(self, block: Block) -> None:
        self.parts += (self.indent, self._texts[block])
        if block.arguments:
            self.parts += ("(", ", ".join(map(self.argument, block.arguments)), ")")
        self.parts.append(":")
        if block.use_set:
            labels = sorted(map(self.text, block.predecessors), key=lambda s: (len(s), s))
            count = "pred" if len(labels) == 1 else f"{len(labels)} preds"
            self.parts.append(f"  // {count}: {', '.join(labels)}")
        elif not block.is_entry:
            self.parts.append("  // no predecessors")

    def _block_body(self, block: Block, terminator: bool) -> None:
        outer = self.indent
        indent = self.indent = outer + "  "
        if self.options.value_users:
            self.parts += [indent + argument_comment(a, self.text) for a in block.arguments]
        op = block.first
        while op is not None and (terminator or op.next or not op.traits & TERMINATOR):
            self.parts.append(indent)
            self.operation(op)
            op = op.next
        self.indent = outer

    def _spell(self, item: object) -> str:
        if isinstance(item, Spelled):
            return self.speller.text(item)
        if isinstance(item, Value):
            return "<<UNKNOWN SSA VALUE>>"
        return "^INVALIDBLOCK" if isinstance(item, Block) else str(item)
