"""The steps that bufferize, and that place data in buffers."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import bufferization, builtin, func, linalg, memref, tensor
from pyopt.dialects.transform import buffers as steps
from pyopt.ir import Diagnostic, Op, Value
from pyopt.ir.builder import Listener
from pyopt.ir.diagnostics import report
from pyopt.ir.types import ShapedType, element_type
from pyopt.rewrite import Declined, Rewriter

from ..buffers.dead_stores import erase_unread_buffers
from ..buffers.destinations import (
    Allocator,
    bufferize_to_allocation,
    in_destination_style,
    insertion_as_copy,
)
from ..buffers.empty_tensors import eliminate_empties, reuse_unread_inits
from ..buffers.forwarding import forward_transfers
from ..buffers.hoisting import buffer_loop_hoisting
from ..buffers.one_shot import bufferize
from ..buffers.one_shot.options import Layouts, Options
from ..buffers.promotion import Promotion, promote
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier

_LAYOUTS: dict[str | None, Layouts] = {
    "IdentityLayoutMap": "identity-layout-map",
    "FullyDynamicLayoutMap": "fully-dynamic-layout-map",
}


def _one(made: Op | Declined) -> list[Payload] | Declined:
    return made if isinstance(made, Declined) else [[made]]


@applier(steps.OneShotBufferize)
def one_shot_bufferize(step: steps.OneShotBufferize, state: Interpreter) -> list[Payload]:
    stated = {
        name: getattr(step, name) for name in step.layout().properties if name in Options._fields
    }
    layouts = _LAYOUTS.get(step.function_boundary_type_conversion, "infer-layout-map")
    options = Options(**{**stated, "function_boundary_type_conversion": layouts})
    targets = state.ops(step.target)
    for target in targets:
        if not isinstance(target, builtin.Module | func.FunctionLike):
            raise Silenceable(step, "expected module or function target")
        if options.bufferize_function_boundaries and not isinstance(target, builtin.Module):
            raise Silenceable(step, "expected module target")
        try:
            bufferize(target, options)
        except Diagnostic as error:
            report(error)
            raise Silenceable(step, "bufferization failed") from None
    return [targets]


@applier(steps.EliminateEmptyTensors)
def eliminate_empty_tensors(step: steps.EliminateEmptyTensors, state: Interpreter) -> None:
    for target in state.ops(step.target):
        eliminate_empties(target, state.handles)


@applier(steps.EliminateLinalgEmpties)
def eliminate_linalg_empties(step: steps.EliminateLinalgEmpties, state: Interpreter) -> None:
    for target in state.ops(step.target):
        reuse_unread_inits(target, state.handles)


@applier(steps.BufferLoopHoisting)
def hoist_buffers(step: steps.BufferLoopHoisting, state: Interpreter) -> None:
    for target in state.ops(step.target):
        buffer_loop_hoisting(target)


@applier(steps.EraseDeadAllocAndStores)
def erase_dead_buffers(step: steps.EraseDeadAllocAndStores, state: Interpreter) -> None:
    for target in state.ops(step.target):
        forward_transfers(target, state.handles)
        erase_unread_buffers(target, state.handles)


@applier(steps.EmptyToAllocTensor)
def empty_to_alloc_tensor(step: steps.EmptyToAllocTensor, state: Interpreter) -> list[Payload]:
    def apply(target: tensor.Empty, rw: Rewriter) -> list[Payload]:
        alloc = bufferization.AllocTensor(target.result.type, target.dynamic_sizes)
        rw.replace(target, alloc)
        return [[alloc]]

    return state.apply_each(step, tensor.Empty, apply)


class _Recorder(Listener):
    """Notes the ops that are made, and passes the rest on."""

    def __init__(self, handles: Listener, old: Op) -> None:
        self._handles, self._old = handles, set(old.walk())
        self.made: dict[Op, None] = {}

    def inserted(self, op: Op) -> None:
        if op not in self._old:
            self.made[op] = None

    def replaced(self, op: Op, values: Sequence[Value | None]) -> None:
        self._handles.replaced(op, values)

    def erased(self, op: Op) -> None:
        self.made.pop(op, None)
        self._handles.erased(op)


@applier(steps.BufferizeToAllocation)
def allocate_results(step: steps.BufferizeToAllocation, state: Interpreter) -> list[Payload]:
    on_stack = step.alloc_op == memref.Alloca.name
    allocator = Allocator(step.memory_space, on_stack, step.emit_dealloc, step.memcpy_op)
    buffers: list[Value] = []
    made: list[Op] = []
    for target in state.ops(step.target):
        recorder = _Recorder(state.handles, target)
        rw = Rewriter(before=target, listener=recorder)
        buffer = bufferize_to_allocation(target, rw, allocator, step.bufferize_destination_only)
        if isinstance(buffer, Declined):
            failure = Silenceable(step, f"failed to bufferize operation: {buffer.reason}")
            raise failure.note("target payload op", target.location)
        buffers.append(buffer)
        made += recorder.made
    return [buffers, made]


@applier(steps.RewriteInDestinationStyle)
def add_destination(step: steps.RewriteInDestinationStyle, state: Interpreter) -> list[Payload]:
    return state.apply_each(step, Op, lambda op, rw: _one(in_destination_style(op, rw)))


@applier(steps.InsertSliceToCopy)
def insert_slice_to_copy(step: steps.InsertSliceToCopy, state: Interpreter) -> list[Payload]:
    def apply(target: Op, rw: Rewriter) -> list[Payload]:
        if not isinstance(target, tensor.Insertion):
            failure = Silenceable(
                step, "only InsertSliceOp and ParallelInsertSliceOp ops are supported"
            )
            raise failure.note("target op", target.location)
        return [[insertion_as_copy(target, rw)]]

    return state.apply_each(step, Op, apply)


def _copy_problem(op: Op) -> str | None:
    if not isinstance(op, linalg.Copy):
        return "only linalg.copy target ops are supported"
    if not op.has_buffer_semantics:
        return "cannot transform a linalg.copy on tensors into a memref.copy"
    source, target = op.operand_types
    if not isinstance(source, ShapedType):
        return "cannot transform a linalg.copy which input has no shape"
    if source.element is not element_type(target):
        return "cannot transform a linalg.copy with different source and destination element types "
    return None


@applier(steps.LinalgCopyToMemref)
def linalg_copy_to_memref(step: steps.LinalgCopyToMemref, state: Interpreter) -> list[Payload]:
    def apply(target: Op, rw: Rewriter) -> list[Payload]:
        if problem := _copy_problem(target):
            raise Silenceable(step, problem).note("target op", target.location)
        copy = memref.Copy(*target.operands)
        rw.replace(target, copy)
        return [[copy]]

    return state.apply_each(step, Op, apply)


@applier(steps.Promote)
def promote_operands(step: steps.Promote, state: Interpreter) -> list[Payload]:
    def apply(target: linalg.StructuredOp, rw: Rewriter) -> list[Payload] | Declined:
        if step.mapping is not None:
            return Declined("a mapping to GPU memory needs the gpu dialect")
        every = range(len(target.operands))
        stated = dict(enumerate(step.use_full_tile_buffers))
        how = Promotion(
            step.operands_to_promote or every,
            [i for i in every if stated.get(i, step.use_full_tiles_by_default)],
            step.use_original_subview_size,
            step.use_alloca,
            step.memory_space,
            step.alignment,
        )
        return _one(promote(target, rw, how))

    return state.apply_each(step, linalg.StructuredOp, apply)
