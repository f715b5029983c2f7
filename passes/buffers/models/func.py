"""Functions, calls and returns."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property

from pyopt.dialects import bufferization, func
from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Type, Value
from pyopt.ir.attributes import FALSE
from pyopt.ir.types import BUFFERS, TENSORS, FunctionType, MemRefType
from pyopt.rewrite import Rewriter

from ..bufferizable import Alias, Bufferizable
from ..one_shot.buffers import Buffers
from ..one_shot.flow import Summary
from ..one_shot.functions import LAYOUT, WRITABLE
from ..one_shot.types import BufferType, BufferTypes


def _argument_type(function: func.Func, position: int, types: BufferTypes) -> Type:
    type = function.function_type.inputs[position]
    if not isinstance(type, TENSORS):
        return type
    buffer, layout = types.at_boundary(type), function.argument_attributes(position).get(LAYOUT)
    return buffer.with_layout(layout) if layout and isinstance(buffer, MemRefType) else buffer


@Bufferizable.model(func.Func)
class FuncModel(Bufferizable):
    op: func.Func
    allows_branches = True

    def has_tensors(self) -> bool:
        signature = self.op.function_type
        types = (*signature.inputs, *signature.results)
        return any(isinstance(type, TENSORS) for type in types) or super().has_tensors()

    def is_writable(self, value: Value) -> bool:
        stated = self.op.argument_attributes(value.index) if value.block.is_entry else {}
        return stated.get(WRITABLE) is not FALSE

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        if not value.block.is_entry:
            return super().buffer_type(value, types)
        type = _argument_type(self.op, value.index, types)
        assert isinstance(type, BUFFERS)
        return type

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op, types = self.op, buffers.types
        signature = op.function_type
        inputs = [_argument_type(op, i, types) for i in range(len(signature.inputs))]
        results = [types.at_boundary(t) if isinstance(t, TENSORS) else t for t in signature.results]
        for block in op.body.blocks:
            buffers.retype_block(block)
        for end in op.returns:
            b = rw.at(before=end, location=end.location)
            values = [
                b.value(bufferization.ToBuffer(value, type)) if is_tensor(value) else value
                for value, type in zip(end.operands, results)
            ]
            rw.set_operands(end, values)
        rw.update(op, function_type=FunctionType(inputs, results))


@Bufferizable.model(func.Return)
class ReturnModel(Bufferizable):
    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        """The function changes its returns along with its signature."""


@Bufferizable.model(func.Call)
class CallModel(Bufferizable):
    """Without a summary, as in a recursion, the callee may do anything."""

    op: func.Call

    @cached_property
    def callee(self) -> func.Func:
        callee = self.flow.symbols.lookup(self.op, self.op.callee)
        assert isinstance(callee, func.Func)
        return callee

    @property
    def summary(self) -> Summary | None:
        return self.flow.summaries.get(self.callee)

    def reads(self, position: int) -> bool:
        return self.summary is None or position in self.summary.reads

    def writes(self, position: int) -> bool:
        return self.summary is None or position in self.summary.writes

    def aliases(self, position: int) -> Sequence[Alias]:
        results, summary = filter(is_tensor, self.op.results), self.summary
        if summary is None:
            return [Alias(result, "overlaps") for result in results]
        shared = [result for result in results if (position, result.index) in summary.overlaps]
        if len(shared) == 1 and summary.returns.get(shared[0].index) == position:
            return [Alias(shared[0])]
        return [Alias(result, "overlaps") for result in shared]

    def is_writable(self, value: Value) -> bool:
        is_constant = self.summary is not None and value.index in self.summary.read_only
        return not is_constant or self._is_only_printed

    def shared_results(self) -> Iterable[tuple[Value, Value]]:
        results, pairs = self.op.results, self.summary.shared if self.summary else ()
        return [(results[a], results[b]) for a, b in pairs if not self._is_only_printed]

    @cached_property
    def _is_only_printed(self) -> bool:
        """Whether nothing may write to the results but the runner's printers, which never do."""
        uses = self.flow.risky_uses(filter(is_tensor, self.op.results))
        users = (self.flow.model(use[0]) for use in uses)
        return all(isinstance(user, CallModel) and user._prints for user in users)

    @property
    def _prints(self) -> bool:
        return self.callee.is_external and self.callee.sym_name.startswith("printMemref")

    def buffer_type(self, value: Value, types: BufferTypes) -> BufferType:
        type = self.callee.function_type.results[value.index]
        return type if isinstance(type, BUFFERS) else types.at_boundary(type)

    def bufferize(self, rw: Rewriter, buffers: Buffers) -> None:
        op = self.op
        arguments = [
            buffers.converted(
                rw, buffers.of(value), _argument_type(self.callee, i, buffers.types), op
            )
            for i, value in enumerate(op.operands)
        ]
        call = func.Call.create(
            arguments, buffers.types_of(op.results), op.properties, op.attributes
        )
        buffers.replace(op, *rw.insert(call).results)
