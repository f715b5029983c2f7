"""What is made of uninitialized tensors alone is uninitialized too."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.shaped import cast_to
from pyopt.dialects.shaped.base import dynamic_only, ranked_type
from pyopt.ir import Op
from pyopt.ir.interfaces import ShapedResults
from pyopt.ir.types import TensorType
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern


def why_not_empty(op: Op, single_use: bool) -> str | None:
    """Looks at the op's first operand."""
    if not isinstance(op.operands[0].owner, tensor.Empty):
        return "the source is not a tensor.empty"
    return "the source has other uses" if single_use and not op.operands[0].has_one_use else None


def _replace_with_empty(op: ShapedResults, rw: Rewriter) -> Outcome:
    type, sizes = op.results[0].type, op.result_sizes(rw)
    assert sizes is not None and isinstance(type, TensorType)
    empty = rw.value(tensor.Empty(sizes[0], type.element, type.encoding))
    return rw.replace(op, cast_to(rw, empty, type))


@pattern(tensor.Concat, name="FoldConcatsOfEmpty")
def concat_of_empty(op: tensor.Concat, rw: Rewriter) -> Outcome:
    """concat(empty, empty) -> empty"""
    if not all(isinstance(value.owner, tensor.Empty) for value in op.inputs):
        return Declined("an input is not a tensor.empty")
    return _replace_with_empty(op, rw)


def empty_patterns(fold_single_use_only: bool = False) -> list[Pattern]:
    @pattern(tensor.ExtractSlice, name="FoldEmptyTensorWithExtractSliceOp")
    def slice_of_empty(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
        """empty[box] -> empty"""
        if reason := why_not_empty(op, fold_single_use_only):
            return Declined(reason)
        return rw.replace(op, tensor.Empty.create(dynamic_only(op.sizes), [ranked_type(op.result)]))

    @pattern(tensor.ExpandShape, tensor.CollapseShape, name="FoldEmptyTensorWithReshapeOp")
    def reshape_of_empty(op: ShapedResults, rw: Rewriter) -> Outcome:
        """reshape(empty) -> empty"""
        reason = why_not_empty(op, fold_single_use_only)
        return Declined(reason) if reason else _replace_with_empty(op, rw)

    return [slice_of_empty, reshape_of_empty, concat_of_empty]
