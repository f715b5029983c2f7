"""The bufferization dialect: ops on the border between tensors and buffers."""

from __future__ import annotations

from collections.abc import Sequence

from ..ir import IN_PLACE, Builder, Folded, Index, Op, Type, Value
from ..ir.constraints import (
    ANY_ATTR,
    ANY_MEMREF,
    ANY_SHAPED,
    ANY_TENSOR,
    BOOL_TYPE,
    INDEX_TYPE,
)
from ..ir.effects import Effect
from ..ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    OptionalResult,
    Result,
    Results,
)
from ..ir.inference import Inferred, SameAs
from ..ir.interfaces import DestinationStyle, ShapedResults
from ..ir.traits import PURE
from ..ir.types import (
    I1,
    RankedType,
    ShapedType,
    TensorType,
    UnrankedMemRefType,
    compatible_shapes,
)
from .shaped.base import mixed_sizes
from .shaped.casts import CastLike
from .shaped.dims import sizes_of
from .shaped.sizes import Extent, Size, SizedResults


class AllocTensor(SizedResults, name="bufferization.alloc_tensor"):
    dynamic_sizes, copy = Operands(INDEX_TYPE), OptionalOperand(ANY_TENSOR, type=SameAs("result"))
    size_hint, memory_space = OptionalOperand(INDEX_TYPE), OptionalProperty(ANY_ATTR)
    result = Result(ANY_TENSOR)
    format = (
        "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? "
        "attr-dict `:` type($result)"
    )

    def __init__(
        self, type: Type, dynamic_sizes: Sequence[Value] = (), copy: Value | None = None
    ) -> None:
        super().__init__(result=type, dynamic_sizes=dynamic_sizes, copy=copy)

    def result_size(self, result: Value, dim: int) -> Extent:
        return Size(self.copy, dim) if self.copy else mixed_sizes(result, self.dynamic_sizes)[dim]

    def verify(self) -> None:
        type, count = self.result.type, len(self.dynamic_sizes)
        if self.copy and count:
            raise self.plain_error("dynamic sizes not needed when copying a tensor")
        if self.copy and self.copy.type is not type:
            raise self.plain_error("expected that `copy` and return type match")
        wanted = len(type.dynamic_dims) if isinstance(type, RankedType) else 0
        if not self.copy and count != wanted:
            raise self.error(f"incorrect number of dynamic sizes, has {count}, expected {wanted}")


class DeallocTensor(Op, name="bufferization.dealloc_tensor"):
    tensor = Operand(ANY_TENSOR)
    format = "$tensor attr-dict `:` type($tensor)"


class MaterializeInDestination(
    DestinationStyle, ShapedResults, name="bufferization.materialize_in_destination"
):
    source, dest = Operand(ANY_TENSOR), Operand(ANY_SHAPED)
    restrict, writable = Flag(), Flag()
    result = OptionalResult(ANY_TENSOR)
    format = (
        "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict "
        "`:` functional-type(operands, results)"
    )

    def __init__(self, source: Value, dest: Value) -> None:
        is_buffer = ANY_MEMREF.accepts(dest.type)
        super().__init__([source, dest], [] if is_buffer else [dest.type], writable=is_buffer)

    @property
    def init_positions(self) -> range:
        return range(1, 2)

    def effects(self) -> Sequence[Effect]:
        return () if self.results else [Effect("write", self.dest)]

    def result_sizes(self, b: Builder) -> Sequence[Sequence[Index]] | None:
        return [sizes_of(b, self.dest)] if isinstance(self.dest.type, TensorType) else None

    def verify(self) -> None:
        source, dest = self.source.type, self.dest.type
        is_buffer = ANY_MEMREF.accepts(dest)
        if source.element is not dest.element:
            raise self.error("failed to verify that all of {source, dest} have same element type")
        if ANY_TENSOR.accepts(dest):
            if not self.result:
                raise self.error("tensor 'dest' implies exactly one tensor result")
            if self.result.type is not dest:
                raise self.error("result and 'dest' types must match")
        elif not is_buffer:
            raise self.error("'dest' must be a tensor or a memref")
        if is_buffer and self.result:
            raise self.error("memref 'dest' implies zero results")
        if self.restrict and not is_buffer:
            raise self.error("'restrict' is valid only for memref destinations")
        if self.writable != is_buffer:
            raise self.error(
                "'writable' must be specified if and only if the destination is of memref type"
            )
        if isinstance(source, RankedType) != isinstance(dest, RankedType):
            raise self.error("source/destination shapes are incompatible")
        if len(_shape(source) or ()) != len(_shape(dest) or ()):
            raise self.error("rank mismatch between source and destination shape")
        if not compatible_shapes(source, dest):
            raise self.error("source/destination shapes are incompatible")


def _shape(type: ShapedType) -> tuple[int, ...] | None:
    return type.shape if isinstance(type, RankedType) else None


def _verify_match(op: Op, tensor: ShapedType, buffer: ShapedType) -> None:
    if _shape(tensor) != _shape(buffer):
        raise op.plain_error("shapes do not match")
    if tensor.element is not buffer.element:
        raise op.plain_error("element types do not match")


class ToTensor(Op, name="bufferization.to_tensor"):
    buffer, result = Operand(ANY_MEMREF), Result(ANY_TENSOR)
    restrict, writable = Flag(), Flag()
    format = (
        "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict "
        "`:` type($buffer) `to` type($result)"
    )

    def __init__(
        self, buffer: Value, type: Type, *, restrict: bool = False, writable: bool = False
    ) -> None:
        super().__init__([buffer], [type], restrict=restrict, writable=writable)

    def effects(self) -> Sequence[Effect]:
        return [Effect("read", self.buffer)]

    def verify(self) -> None:
        _verify_match(self, self.result.type, self.buffer.type)

    def fold(self) -> Folded:
        """to_tensor(to_buffer(t)) -> t, if no op between the two could write to the buffer."""
        inner = self.buffer.owner
        if isinstance(inner, ToBuffer) and inner.next is self:
            return inner.tensor if inner.tensor.type is self.result.type else None
        return None


class ToBuffer(Op, name="bufferization.to_buffer", traits=PURE):
    tensor, buffer, read_only = Operand(ANY_TENSOR), Result(ANY_MEMREF), Flag()
    format = "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)"

    def __init__(self, tensor: Value, type: Type, *, read_only: bool = False) -> None:
        super().__init__([tensor], [type], read_only=read_only)

    def verify(self) -> None:
        _verify_match(self, self.tensor.type, self.buffer.type)

    def fold(self) -> Folded:
        """to_buffer(to_tensor(m)) -> m"""
        inner = self.tensor.owner
        if isinstance(inner, ToTensor) and inner.buffer.type is self.buffer.type:
            return inner.buffer
        return None


class Clone(Op, name="bufferization.clone"):
    input, output = Operand(ANY_MEMREF), Result(ANY_MEMREF)
    format = "$input attr-dict `:` type($input) `to` type($output)"

    def __init__(self, input: Value) -> None:
        super().__init__([input], [input.type])

    def effects(self) -> Sequence[Effect]:
        output = self.output
        return [Effect("read", self.input), Effect("write", output), Effect("allocate", output)]

    def fold(self) -> Folded:
        """clone(cast(m)) -> clone(m)"""
        cast = self.input.producer
        if not isinstance(cast, CastLike):
            return None
        if isinstance(cast.operands[0].type, UnrankedMemRefType):
            return None
        self.set_operand(0, cast.operands[0])
        return IN_PLACE


class Dealloc(Op, name="bufferization.dealloc"):
    """Frees each buffer whose condition holds, unless it aliases a retained one."""

    memrefs, conditions, retained = Operands(ANY_MEMREF), Operands(BOOL_TYPE), Operands(ANY_MEMREF)
    updated_conditions = Results(
        BOOL_TYPE, type=Inferred(lambda kept: [I1] * len(kept), "retained")
    )
    format = (
        "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? "
        "(`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict"
    )

    def __init__(
        self, memrefs: Sequence[Value], conditions: Sequence[Value], retained: Sequence[Value]
    ) -> None:
        types = [I1] * len(retained)
        super().__init__((), types, memrefs=memrefs, conditions=conditions, retained=retained)

    def verify(self) -> None:
        if len(self.memrefs) != len(self.conditions):
            raise self.error("must have the same number of conditions as memrefs to deallocate")
        if len(self.retained) != len(self.results):
            raise self.error(
                "must have the same number of updated conditions (results) as retained operands"
            )
