"""Rewriting ops onto buffers, one at a time.

An op that has been rewritten stands behind `to_tensor`, and asks for operands that have not with
`to_buffer`. In the end the two cancel, and remain only around ops that are not bufferized.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import bufferization, func, memref
from pyopt.dialects.memref.allocation import symbol_count
from pyopt.dialects.memref.casts import always_casts
from pyopt.dialects.shaped.base import is_tensor
from pyopt.dialects.shaped.casts import cast_to
from pyopt.ir import Block, Builder, Op, Type, Value
from pyopt.ir.builder import Listener
from pyopt.ir.effects import is_effect_free
from pyopt.ir.interfaces import Branch
from pyopt.ir.registry import op_class
from pyopt.ir.types import TENSORS, MemRefType, UnrankedMemRefType
from pyopt.rewrite import Rewriter
from pyopt.syntax.attributes.types import is_memref_element

from ..bufferizable import explain_copy, region_arguments
from .flow import Flow
from .globals import Globals
from .types import BufferTypes

_SEAMS = (bufferization.ToTensor, bufferization.ToBuffer)


def _check_elements(op: Op) -> None:
    """A tensor may hold types that a memref may not."""
    types = [value.type for value in (*op.operands, *op.results, *region_arguments(op))]
    if isinstance(op, func.Func):
        types += op.function_type.results
    for type in types:
        if isinstance(type, TENSORS) and not is_memref_element(type.element):
            raise op.error(f"cannot be bufferized: no memref can hold a '{type.element}'")


class Buffers(Listener):
    """What a model's `bufferize` works with."""

    def __init__(self, flow: Flow, listener: Listener | None = None) -> None:
        self.flow, self.options = flow, flow.options
        self.types = BufferTypes(flow)
        self.globals = Globals()
        self._pending: list[Op] = []
        self._outer = listener or Listener()

    # For models.

    def of(self, value: Value) -> Value:
        """The buffer of a tensor. Any other value is itself."""
        if not is_tensor(value):
            return value
        if isinstance(value.owner, bufferization.ToTensor):
            return value.owner.buffer
        return self.after(value).value(bufferization.ToBuffer(value, self.types.of(value)))

    def after(self, value: Value) -> Rewriter:
        if value.producer:
            return Rewriter(after=value.producer, listener=self)
        return Rewriter(start=value.block, location=value.location, listener=self)

    def replace(self, op: Op, *values: Value) -> None:
        """Replaces the op's results: each tensor by a buffer, and the rest as they are."""
        rw = Rewriter(before=op, listener=self)
        tensors = [
            rw.at(after=op).value(bufferization.ToTensor(new, old.type)) if is_tensor(old) else new
            for old, new in zip(op.results, values, strict=True)
        ]
        rw.replace(op, tensors)

    def retype(
        self, values: Sequence[Value], types: Sequence[Type], place: Rewriter | None = None
    ) -> None:
        """Turns results or arguments into buffers. Their users get tensors made at `place`."""
        for value, type in zip(values, types):
            if is_tensor(value):
                tensor_type, uses, rw = value.type, value.uses, place or self.after(value)
                rw.retype(value, type)
                tensor = rw.value(bufferization.ToTensor(value, tensor_type))
                for use in uses:
                    rw.set_operand(*use, tensor)

    def retype_block(self, block: Block) -> None:
        """Turns the arguments into buffers, and has the branches to the block pass those."""
        arguments = list(filter(is_tensor, block.arguments))
        self.retype(arguments, self.types_of(arguments))
        for branch, successor in reversed(block.use_set):
            assert isinstance(branch, Branch)
            for position, argument in zip(branch.successor_positions(successor), block.arguments):
                if is_tensor(value := branch.operands[position]):
                    rw = self.after(value)
                    buffer = rw.value(bufferization.ToBuffer(value, self.types.of(value)))
                    rw.set_operand(branch, position, cast_to(rw, buffer, argument.type))

    def types_of(self, values: Sequence[Value]) -> list[Type]:
        return [self.types.of(value) if is_tensor(value) else value.type for value in values]

    def allocate(self, b: Builder, type: Type, sizes: Sequence[Value]) -> Value:
        return b.value(memref.Alloc(type, sizes, alignment=self.options.buffer_alignment or None))

    def copy(self, b: Builder, source: Value, target: Value) -> None:
        copy: Callable[..., Op] = op_class(self.options.memcpy_op)
        b.insert(copy(source, target))

    def converted(self, b: Builder, buffer: Value, type: Type, user: Op) -> Value:
        """The buffer as that type: a cast or, where the layout may not fit, a copy."""
        source = buffer.type
        if not isinstance(source, MemRefType) or not isinstance(type, MemRefType):
            return cast_to(b, buffer, type)
        if source is type or always_casts(source, type):
            return cast_to(b, buffer, type)
        if symbol_count(type):
            raise user.plain_error(f"cannot allocate a copy of '{source}' with the type '{type}'")
        explain_copy(user, f"a {source} is copied, to get a {type}")
        sizes = [b.value(memref.Dim(buffer, b.index(dim))) for dim in type.dynamic_dims]
        copy = self.allocate(b, type, sizes)
        self.copy(b, buffer, copy)
        return copy

    def cancel(self, op: bufferization.ToBuffer) -> None:
        """to_buffer(to_tensor(m)) -> m"""
        inner, type = op.tensor.owner, op.buffer.type
        if not isinstance(inner, bufferization.ToTensor):
            return
        if isinstance(type, UnrankedMemRefType) or isinstance(inner.buffer.type, MemRefType):
            rw = Rewriter(before=op, listener=self)
            rw.replace(op, self.converted(rw, inner.buffer, type, op))

    # The driver.

    def inserted(self, op: Op) -> None:
        if not isinstance(op, _SEAMS):
            self._pending.append(op)
        self._outer.inserted(op)

    def replaced(self, op: Op, values: Sequence[Value | None]) -> None:
        self._outer.replaced(op, values)

    def erased(self, op: Op) -> None:
        self._outer.erased(op)

    def bufferize(self, root: Op) -> None:
        """Inner ops go first, so a loop finds its body rewritten."""
        flow = self.flow
        ops = self._pending = root.walk_post_order()
        for op in ops:
            if op.parent and flow.knows(op) and flow.model(op).has_tensors():
                model = flow.model(op)
                if not model.allows_branches and any(len(r.blocks) > 1 for r in op.regions):
                    raise op.error(
                        "op or BufferizableOpInterface implementation does not support "
                        "unstructured control flow, but at least one region has multiple blocks"
                    )
                _check_elements(op)
                model.bufferize(Rewriter(before=op, listener=self), self)
                self.types.forget()
        self._pending = []
        for seam in root.walk(bufferization.ToBuffer):
            self.cancel(seam)
        for unused in root.walk(bufferization.ToTensor):
            if not unused.is_used:
                unused.erase()
        if not self.options.allow_unknown_ops:
            for op in filter(self._is_left_behind, ops):
                raise op.plain_error("op was not bufferized")

    def _is_left_behind(self, op: Op) -> bool:
        if op.parent is None or isinstance(op, _SEAMS) or not self.flow.is_selected(op):
            return False
        return self.flow.model(op).has_tensors() and (op.is_used or not is_effect_free(op))
