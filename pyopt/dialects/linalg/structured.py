"""Structured ops: a perfect nest of loops that runs a scalar body on its operands' elements."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Self

from ... import ir
from ...ir import IN_PLACE, Block, Builder, Folded, Op, Region, Type, Value
from ...ir.affine import AffineMap, DimExpr
from ...ir.attributes import IntegerAttr
from ...ir.constraints import I64_ATTR, INDEX_TYPE
from ...ir.effects import Effect
from ...ir.fields import Operands, Property, Result
from ...ir.interfaces import DestinationStyle, ShapedResults
from ...ir.traits import (
    PURE,
    READS_PARENT,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    RETURN_LIKE,
    TERMINATOR,
)
from ...ir.types import BUFFERS, DYNAMIC, INDEX, TENSORS, MemRefType, TensorType
from ..common import verify_destinations
from ..shaped import CastLike, dim_of, size_of
from . import shapes
from .shapes import Maps, Types, element_of, shape_of


class StructuredOp(
    DestinationStyle, ShapedResults, traits=RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE
):
    """Its operands are its inputs and then its inits. The body has an argument for each."""

    implicit_terminator = "linalg.yield"

    if TYPE_CHECKING:

        @property
        def inputs(self) -> tuple[Value, ...]: ...
        @property
        def body(self) -> Region: ...
        @property
        def indexing_maps(self) -> Maps:
            """For each operand, which of its elements an iteration of the loops visits."""

        @property
        def iterator_types(self) -> tuple[str, ...]:
            """For each loop, "parallel" or "reduction"."""

    @property
    def init_positions(self) -> range:
        return range(len(self.inputs), len(self.operands))

    @property
    def num_loops(self) -> int:
        return len(self.iterator_types)

    @property
    def is_parallel(self) -> bool:
        return "reduction" not in self.iterator_types

    @property
    def has_tensor_semantics(self) -> bool:
        return _semantics(self.operand_types) == (True, False)

    @property
    def has_buffer_semantics(self) -> bool:
        return _semantics(self.operand_types) == (False, True)

    @property
    def yielded(self) -> tuple[Value, ...]:
        """The new element of each init."""
        return self.body.entry.terminator.operands

    @property
    def index_ops(self) -> list[Index]:
        """The ops that read this op's loop counters."""
        return [op for op in self.walk(Index) if op.parent_op is self]

    def argument_for(self, position: int) -> Value:
        """The body's argument for the operand at `position`."""
        return self.body.entry.arguments[position]

    def reads(self, position: int) -> bool:
        return self.argument_for(position).is_used

    def map_for_result(self, result: Value) -> AffineMap:
        return self.indexing_maps[self.init_positions[result.index]]

    @property
    def loop_positions(self) -> tuple[int, ...]:
        """Where each loop's size is among the `operand_sizes`."""
        return shapes.loop_positions(self.indexing_maps) or ()

    @property
    def static_loop_sizes(self) -> tuple[int, ...]:
        """Each is that of the first dimension that the loop indexes, which may be `DYNAMIC`."""
        return shapes.static_loop_sizes(self.indexing_maps, self.operand_types)

    def operand_sizes(self, b: Builder) -> list[ir.Index]:
        """Every dimension of every operand, in one list."""
        return [size_of(b, v, dim) for v in self.operands for dim in range(len(shape_of(v.type)))]

    def loop_sizes(self, b: Builder) -> list[ir.Index]:
        """Like mlir-opt, this leaves behind a `dim` op for every dynamic size of an operand."""
        sizes = self.operand_sizes(b)
        return [sizes[position] for position in self.loop_positions]

    def result_sizes(self, b: Builder) -> Sequence[Sequence[ir.Index]]:
        """Takes each size from an input where one has it, so that the inits may die."""
        sizes, positions = self.operand_sizes(b), self.loop_positions
        input_dims = sum(len(shape_of(value.type)) for value in self.inputs)

        def size(init: Value, map: AffineMap, dim: int) -> ir.Index:
            static, expr = shape_of(init.type)[dim], map.results[dim]
            if static != DYNAMIC:
                return static
            if isinstance(expr, DimExpr) and positions[expr.position] < input_dims:
                return b.index(sizes[positions[expr.position]])
            return dim_of(b, init, dim)

        pairs = zip(self.inits, self.indexing_maps[len(self.inputs) :])
        return [[size(init, map, dim) for dim in range(map.num_results)] for init, map in pairs]

    def clone_onto(
        self, operands: Iterable[Value], result_types: Iterable[Type] | None = None
    ) -> Self:
        """A detached copy on other operands. By default its results have its inits' types."""
        operands = list(operands)
        if result_types is None:
            result_types = tensor_types(operands[len(self.inputs) :])
        parts = self.properties, self.attributes, [self.body.clone()]
        copy = self.create(operands, result_types, *parts)
        copy.location = self.location
        return copy

    def accepts(self, types: Iterable[Type]) -> bool:
        """Whether the shapes would still agree if the operands had these types."""
        maps, types = self.indexing_maps, tuple(types)
        if shapes.shape_mismatch(maps, types, self.num_loops):
            return False
        return shapes.known_loop_sizes(maps, types) is not None

    def verify_sizes(self) -> None:
        if not self.accepts(self.operand_types):
            raise self.error("has operands whose static sizes contradict each other")

    def effects(self) -> Sequence[Effect]:
        effects = []
        for position, value in enumerate(self.operands):
            if isinstance(value.type, MemRefType):
                is_init = position in self.init_positions
                if not is_init or self.reads(position):
                    effects.append(Effect("read", value))
                if is_init:
                    effects.append(Effect("write", value))
        return effects

    def fold(self) -> Folded:
        if self.results:
            return None
        sources = [uncast_buffer(value) for value in self.operands]
        return take_operands(self, sources) if self.accepts(v.type for v in sources) else None

    def verify_region_signature(self) -> None:
        types, blocks = self.operand_types, self.body.blocks
        verify_destinations(self)
        if types and _semantics(types) not in ((True, False), (False, True)):
            raise self.error("expected to have pure tensor or buffer semantics")
        if mismatch := shapes.shape_mismatch(self.indexing_maps, types, self.num_loops):
            raise self.error(mismatch)
        if not blocks:
            raise self.error("expects to have 1 region with 1 block")
        if mismatch := _argument_mismatch(blocks[0].argument_types, types):
            raise self.error(mismatch)


def _semantics(types: Types) -> tuple[bool, bool]:
    """Whether there are tensors, and whether there are buffers."""
    kinds = set(map(type, types))
    return not kinds.isdisjoint(TENSORS), not kinds.isdisjoint(BUFFERS)


def _argument_mismatch(arguments: Types, operands: Types) -> str | None:
    if len(arguments) != len(operands):
        return (
            "expected as many non-induction variable region arguments as the number of "
            "input/output operands"
        )
    for position, (found, wanted) in enumerate(zip(arguments, map(element_of, operands))):
        if found is not wanted:
            return (
                f"expected type of bb argument #{position} ('{found}') to match element or self "
                f"type of the corresponding operand ('{wanted}')"
            )
    return None


def tensor_types(inits: Iterable[Value]) -> list[Type]:
    """The result types of an op with these inits."""
    return [init.type for init in inits if isinstance(init.type, TensorType)]


def block_for(operands: Iterable[Value]) -> Block:
    """An empty body for an op with these operands."""
    return Block([element_of(value.type) for value in operands])


def uncast_buffer(value: Value) -> Value:
    cast = value.owner
    if isinstance(cast, CastLike) and isinstance(cast.operands[0].type, MemRefType):
        return cast.operands[0]
    return value


def take_operands(op: Op, operands: Sequence[Value]) -> Folded:
    changed = [i for i, value in enumerate(operands) if value is not op.operands[i]]
    for position in changed:
        op.set_operand(position, operands[position])
    return IN_PLACE if changed else None


class Yield(Op, name="linalg.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    values = Operands()
    format = "($values^)? attr-dict (`:` type($values)^)?"

    def __init__(self, values: Iterable[Value] = ()) -> None:
        super().__init__(values)

    def verify(self) -> None:
        parent = self.parent_op
        if parent is None or len(parent.regions) != 1:
            raise self.error("expected single non-empty parent region")
        if not isinstance(parent, StructuredOp):
            raise self.error("expected parent op with LinalgOp interface")
        inits = parent.operands[len(parent.inputs) :]
        if len(self.operands) != len(inits):
            raise self.error(
                f"expected number of yield values ({len(self.operands)}) to match the number of "
                f"inits / outs operands of the enclosing LinalgOp ({len(inits)})"
            )
        for number, (value, init) in enumerate(zip(self.operands, inits), 1):
            if value.type is not element_of(init.type):
                raise self.error(
                    f"type of yield operand {number} ('{value.type}') doesn't match the element "
                    f"type of the enclosing linalg.generic op ('{element_of(init.type)}')"
                )


class Index(Op, name="linalg.index", traits=PURE | READS_PARENT):
    """The counter of one of the enclosing op's loops."""

    dim = Property(I64_ATTR.where("whose minimum value is 0", lambda dim: dim >= 0))
    result = Result(INDEX_TYPE)
    format = "$dim attr-dict `:` type($result)"

    def __init__(self, dim: int) -> None:
        super().__init__(dim=dim, result=INDEX)

    def verify(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, StructuredOp):
            raise self.error("expected parent op with LinalgOp interface")
        if self.dim >= parent.num_loops:
            raise self.error(
                f"expected dim ({self.dim}) to be lower than the number of loops "
                f"({parent.num_loops}) of the enclosing LinalgOp"
            )

    def fold(self) -> Folded:
        parent = self.parent_op
        if isinstance(parent, StructuredOp) and parent.static_loop_sizes[self.dim] == 1:
            return IntegerAttr(0, INDEX)
        return None
