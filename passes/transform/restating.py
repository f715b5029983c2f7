"""The steps that replace a structured op by others that compute the same."""

from __future__ import annotations

from pyopt.dialects.linalg import Generic, Softmax, StructuredOp
from pyopt.dialects.transform import restating as steps
from pyopt.rewrite import Declined, Rewriter

from ..linalg.classify import is_elementwise
from ..linalg.convolutions import drop_unit_window, im2col
from ..linalg.flatten import flatten
from ..linalg.matmuls import transpose_matmul
from ..linalg.softmax import decompose_softmax
from ..linalg.specialize import specialize
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier


@applier(steps.Decompose)
def decompose(step: steps.Decompose, state: Interpreter) -> list[Payload]:
    return state.replace_each(step, StructuredOp, drop_unit_window)


@applier(steps.DecomposeInterface)
def decompose_interface(step: steps.DecomposeInterface, state: Interpreter) -> list[Payload]:
    return state.replace_each(step, Softmax, decompose_softmax)


@applier(steps.Specialize)
def specialize_each(step: steps.Specialize, state: Interpreter) -> list[Payload]:
    return state.replace_each(
        step, StructuredOp, lambda op, rw: specialize(op, rw) if isinstance(op, Generic) else op
    )


@applier(steps.FlattenElementwise)
def flatten_each(step: steps.FlattenElementwise, state: Interpreter) -> list[Payload]:
    def apply(op: StructuredOp, rw: Rewriter) -> StructuredOp:
        if not is_elementwise(op):
            raise Silenceable(op, "only elementwise flattening is supported")
        if isinstance(flat := flatten(op, rw), Declined):
            raise Silenceable(op, f"attempted to flatten, but failed: {flat.reason}")
        return flat

    return state.replace_each(step, StructuredOp, apply)


@applier(steps.TransposeMatmul)
def transpose_each(step: steps.TransposeMatmul, state: Interpreter) -> list[Payload]:
    def apply(op: StructuredOp, rw: Rewriter) -> StructuredOp:
        if isinstance(made := transpose_matmul(op, rw, int(step.input == "rhs")), Declined):
            raise Silenceable(op, f"not supported: {made.reason}")
        return made

    return state.replace_each(step, StructuredOp, apply)


@applier(steps.Im2Col)
def im2col_each(step: steps.Im2Col, state: Interpreter) -> list[Payload]:
    return state.replace_each(step, StructuredOp, im2col)
