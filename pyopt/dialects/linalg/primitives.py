"""Map, reduce, transpose and broadcast: the structured ops whose maps follow from their ranks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, ClassVar, Self

from ...ir import Attributes, Folded, Op, Region, Type, Value
from ...ir.affine import AffineMap
from ...ir.attributes import FlagsAttr
from ...ir.constraints import ANY_TENSOR, I64_ARRAY, Constraint
from ...ir.fields import Body, Operand, Operands, Property, Results
from ...ir.locations import Location
from ...ir.positions import inverse_permutation, is_permutation
from ...ir.traits import EQUAL_VARIADICS
from ...ir.types import MemRefType, TensorType, element_type
from ...syntax.scopes import Argument
from ...syntax.tokens import Token
from .forms import Parts, action, print_attributes, print_operands
from .shapes import Maps, shape_of
from .structured import StructuredOp, Yield, block_for, tensor_types

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

ARRAY: Constraint[TensorType | MemRefType] = Constraint(
    "memref of any type values or ranked tensor of any type values", (TensorType, MemRefType)
)
Payload = tuple[type[Op], Attributes]


@action
def payload(r: Reader, offset: int, name: Token, attributes: Attributes) -> Payload:
    outer = r.op_offset
    r.op_offset = offset
    cls = r.custom_op_class(name[0])
    r.op_offset = outer
    return cls, attributes


@action
def arguments(r: Reader, items: list[tuple[Token, Type, Attributes, Location | None]]) -> None:
    r.name_arguments(Argument(name, type, location) for name, type, _, location in items)


class Primitive(StructuredOp):
    """Its custom form leaves out the result types, which are those of its tensor inits."""

    result_name: ClassVar[str]
    outputs = Results(ANY_TENSOR)

    @classmethod
    def from_parts(
        cls, parts: Parts, attributes: Attributes, body: Region, **lists: Sequence[int]
    ) -> Self:
        properties = {key: I64_ARRAY.encode(tuple(values)) for key, values in lists.items()}
        attributes = {**parts.attributes, **attributes}
        return cls.create(parts.operands, tensor_types(parts.inits), properties, attributes, [body])

    def print(self, p: Printer) -> None:
        print_operands(p, self.inputs, self.inits)
        for key, values in self.properties.items():
            p.write(f" {key} = [", I64_ARRAY.decode(values), "] ")
        p.attr_dict(self)

    def result_names(self) -> str:
        return self.result_name

    def verify_sizes(self) -> None:
        self.verify()  # Its operands must also be equally static.

    def fold(self) -> Folded:
        return None


class WithPayload(Primitive):
    """Has a body of its own, which the short form gives as the name of its only op."""

    @staticmethod
    def payload_operands(arguments: Sequence[Value]) -> Sequence[Value]:
        """What that op must take for the short form to apply."""
        raise NotImplementedError

    @classmethod
    def short_body(cls, payload: Payload, operands: Sequence[Value]) -> Region:
        block = block_for(operands)
        if operands:
            op_class, attributes = payload
            types = [element_type(operands[-1].type)]
            op = op_class.create(cls.payload_operands(block.arguments), types, {}, attributes)
            block.append(op)
            block.append(Yield(op.results))
        return Region(block)

    @property
    def payload(self) -> Op | None:
        """The op that is all that the body computes, if the short form can name it."""
        block = self.body.entry
        op = block.first
        if op is None or op.next is not block.last or op.regions or len(op.results) != 1:
            return None
        takes_arguments = op.operands == tuple(self.payload_operands(block.arguments))
        return op if op.operands and takes_arguments and self.yielded == op.results else None

    def print(self, p: Printer) -> None:
        if payload := self.payload:
            flags = payload.properties.get("fastmath")
            is_strict = isinstance(flags, FlagsAttr) and not flags.value
            p.write(" { ", p.op_name(payload))
            print_attributes(p, payload, ["fastmath"] * is_strict)
            p.write(" }")
        super().print(p)
        if not payload:
            outer, p.indent = p.indent, p.indent + "  "
            p.write(p.indent, "(", ", ".join(map(p.argument, self.body.entry.arguments)), ") ")
            p.region(self.body, arguments=False)
            p.indent = outer

    def argument_names(self, region: Region) -> Sequence[str]:
        return ("in",) * len(self.inputs) + ("init",) * len(self.inits)


class Map(WithPayload, name="linalg.map"):
    syntax, result_name = "map", "mapped"
    inputs, init = Operands(ARRAY), Operand(ARRAY)
    body = Body(blocks=1, key="mapper")

    def __init__(self, inputs: Sequence[Value], init: Value, body: Region | None = None) -> None:
        body = body or Region(block_for([*inputs, init]))
        super().__init__(inputs=inputs, init=init, outputs=tensor_types([init]), body=body)

    @property
    def indexing_maps(self) -> Maps:
        return (AffineMap.identity(self.init.type.rank),) * len(self.operands)

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return ("parallel",) * self.init.type.rank

    @staticmethod
    def payload_operands(arguments: Sequence[Value]) -> Sequence[Value]:
        return arguments[:-1]

    @classmethod
    def parse(cls, r: Reader, parts: Parts, attributes: Attributes, _: None, body: Region) -> Self:
        return cls.from_parts(parts, attributes, body)

    @classmethod
    def parse_short(cls, r: Reader, payload: Payload, parts: Parts, attributes: Attributes) -> Self:
        return cls.from_parts(parts, attributes, cls.short_body(payload, parts.operands))

    def verify(self) -> None:
        arguments = self.body.entry.arguments
        if len(self.operands) != len(arguments):
            raise self.error(
                "expects number of operands to match the arity of mapper, but got: "
                f"{len(self.operands)} and {len(arguments)}"
            )
        for input, argument in zip(self.inputs, arguments):
            if input.type.element is not argument.type:
                raise self.error(
                    f"expected element type of input '{input.type.element}' to match bbArg type "
                    f"'{argument.type}'"
                )
        for input in self.inputs:
            if input.type.shape != self.init.type.shape:
                raise self.error(
                    f"expected shape of input ({_listed(input.type.shape)}) to match shape of "
                    f"output ({_listed(self.init.type.shape)})"
                )


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


@cache
def _without(rank: int, dropped: tuple[int, ...]) -> AffineMap:
    return AffineMap.identity(rank).without_results(dropped)


class Reduce(WithPayload, name="linalg.reduce", traits=EQUAL_VARIADICS):
    syntax, result_name = "reduce", "reduced"
    inputs, inits = Operands(ARRAY), Operands(ARRAY)
    dimensions = Property(
        I64_ARRAY.where(
            "should be in increasing order", lambda d: all(a < b for a, b in pairwise(d))
        )
    )
    body = Body(blocks=1, key="combiner")

    def __init__(
        self,
        inputs: Sequence[Value],
        inits: Sequence[Value],
        dimensions: Sequence[int],
        body: Region | None = None,
    ) -> None:
        body = body or Region(block_for([*inputs, *inits]))
        super().__init__([*inputs, *inits], tensor_types(inits), dimensions=dimensions, body=body)

    @property
    def indexing_maps(self) -> Maps:
        rank, count = self.inputs[0].type.rank, len(self.inputs)
        return (AffineMap.identity(rank),) * count + (_without(rank, self.dimensions),) * count

    @property
    def iterator_types(self) -> tuple[str, ...]:
        loops = range(self.inputs[0].type.rank)
        return tuple(["reduction" if loop in self.dimensions else "parallel" for loop in loops])

    @staticmethod
    def payload_operands(arguments: Sequence[Value]) -> Sequence[Value]:
        return [*arguments[-1:], *arguments[:-1]]

    @classmethod
    def parse(
        cls, r: Reader, parts: Parts, dims: list[int], attributes: Attributes, _: None, body: Region
    ) -> Self:
        return cls.from_parts(parts, attributes, body, dimensions=dims)

    @classmethod
    def parse_short(
        cls, r: Reader, payload: Payload, parts: Parts, dims: list[int], attributes: Attributes
    ) -> Self:
        body = cls.short_body(payload, parts.operands)
        return cls.from_parts(parts, attributes, body, dimensions=dims)

    def verify(self) -> None:
        if not self.operands or len(self.operands) % 2:
            raise self.error("expected equal, nonzero numbers of inputs and outputs")
        for noun, group in ("input", self.inputs), ("output", self.inits):
            for position, value in enumerate(group):
                if value.type.shape != group[0].type.shape:
                    raise self.error(
                        f"expects all {noun}s to have the same shapes. Shape at {noun}-index "
                        f"{position} is not equal to the shape at {noun}-index 0."
                    )
        shape, found = self.inputs[0].type.shape, self.inits[0].type.shape
        if not all(0 <= dim < len(shape) for dim in self.dimensions):
            raise self.error(
                f"dimensions for reduction should be in the range [0, {len(shape) - 1}]."
            )
        kept = tuple(_without(len(shape), self.dimensions).select(shape))
        if len(kept) != len(found):
            raise self.error(
                f"number of dimensions after reduction {len(kept)} doesn't match the init rank "
                f"{len(found)}"
            )
        if kept != found:
            raise self.error(
                f"init dimensions [{_listed(found)}] doesn't match input dimensions after "
                f"reduction [{_listed(kept)}]"
            )
        self._verify_arguments()

    def _verify_arguments(self) -> None:
        arguments = self.body.entry.arguments
        if len(arguments) != len(self.operands):
            raise self.error("mismatching number of operands and block arguments")
        for operand, argument in zip(self.operands, arguments):
            if (element := element_type(operand.type)) is not argument.type:
                raise self.error(
                    f"{'input' if argument.index < len(self.inputs) else 'output'} element type "
                    f"'{element}' does not match corresponding block argument type "
                    f"'{argument.type}'"
                )


class Rearranging(Primitive):
    """Copies its input's elements to other places in its init."""

    input, init = Operand(ARRAY), Operand(ARRAY)
    body = Body(blocks=1, key="region")

    def __init__(self, input: Value, init: Value, **fields: object) -> None:
        operands = [input, init]
        super().__init__(operands, tensor_types([init]), body=_forwarding(operands), **fields)

    @property
    def inputs(self) -> tuple[Value, ...]:
        return self.operands[:1]

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return ("parallel",) * self.init.type.rank

    @classmethod
    def parse(cls, r: Reader, parts: Parts, dims: list[int], attributes: Attributes) -> Self:
        (key,) = cls.layout().properties
        return cls.from_parts(parts, attributes, _forwarding(parts.operands), **{key: dims})


def _forwarding(operands: Sequence[Value]) -> Region:
    block = block_for(operands)
    block.append(Yield(block.arguments[:1]))
    return Region(block)


class Transpose(Rearranging, name="linalg.transpose"):
    """Dimension `i` of the result is dimension `permutation[i]` of the input."""

    syntax, result_name = "transpose", "transposed"
    permutation = Property(I64_ARRAY)

    def __init__(self, input: Value, init: Value, permutation: Sequence[int]) -> None:
        super().__init__(input, init, permutation=permutation)

    @property
    def indexing_maps(self) -> Maps:
        return _transposing(self.permutation)

    def verify(self) -> None:
        permutation, shape, found = self.permutation, self.input.type.shape, self.init.type.shape
        if not is_permutation(permutation):
            raise self.error("permutation is not valid")
        if len(shape) != len(found):
            raise self.error(f"input rank {len(shape)} does not match init rank {len(found)}")
        if len(permutation) != len(shape):
            raise self.error(
                f"size of permutation {len(permutation)} does not match the argument rank "
                f"{len(shape)}"
            )
        for dim, source in enumerate(permutation):
            if shape[source] != found[dim]:
                raise self.error(
                    f"dim(result, {dim}) = {found[dim]} doesn't match "
                    f"dim(input, permutation[{dim}]) = {shape[source]}"
                )

    def fold(self) -> Folded:
        moves_nothing = self.permutation == tuple(range(len(self.permutation)))
        return self.input if moves_nothing and self.result_types == (self.input.type,) else None


@cache
def _transposing(permutation: tuple[int, ...]) -> Maps:
    inverse = inverse_permutation(permutation)
    return AffineMap.permutation(inverse), AffineMap.identity(len(permutation))


class Broadcast(Rearranging, name="linalg.broadcast"):
    """`dimensions` are those of the result that the input lacks."""

    syntax, result_name = "broadcast", "broadcasted"
    dimensions = Property(I64_ARRAY)

    def __init__(self, input: Value, init: Value, dimensions: Sequence[int]) -> None:
        super().__init__(input, init, dimensions=dimensions)

    @property
    def kept_dims(self) -> tuple[int, ...]:
        """Where each of the input's dimensions is in the result."""
        return self.indexing_maps[0].dim_positions

    @property
    def indexing_maps(self) -> Maps:
        rank = self.init.type.rank
        return _without(rank, self.dimensions), AffineMap.identity(rank)

    def verify(self) -> None:
        added, shape, found = self.dimensions, shape_of(self.input.type), self.init.type.shape
        if len(shape) + len(added) != len(found):
            raise self.error(
                "input rank plus added dimensions does not match init rank. input rank: "
                f"{len(shape)}, dimensions size: {len(added)}, init rank: {len(found)}"
            )
        for position, dim in enumerate(added):
            if not 0 <= dim < len(found):
                raise self.error(
                    f"dimension {position} is out of range. expected range: "
                    f"[0, {len(found) - 1}], got: {dim}"
                )
        if len(set(added)) != len(added):
            raise self.error("dimensions should not contain duplicates")
        for source, dim in enumerate(self.kept_dims):
            if shape[source] != found[dim]:
                raise self.error(
                    f"input dim {source} should match init dim {dim}. input: {shape[source]}, "
                    f"init: {found[dim]}"
                )
