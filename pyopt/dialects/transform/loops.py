"""The steps that transform loops."""

from __future__ import annotations

from ...ir.constraints import BOOL_ATTR, I64_ATTR, STRING_ATTR, Constraint
from ...ir.fields import Operand, Property, Result, Results
from .base import Transformation
from .types import OPS, OperationType

_FOR_LOOPS = Constraint(
    "Transform IR handle to scf.for operations",
    OperationType,
    lambda type: type.op_name == "scf.for",
)
_WITH_RESULTS = "$target attr-dict `:` functional-type(operands, results)"
_WITHOUT_RESULTS = "$target attr-dict `:` type($target)"


class LoopPeel(Transformation, name="transform.loop.peel"):
    format, result_groups = _WITH_RESULTS, ("peeled_loop", "remainder_loop")
    target = Operand(_FOR_LOOPS)
    peel_front = Property(BOOL_ATTR, default=False)
    fail_if_already_divisible = Property(BOOL_ATTR, default=False)
    peeled_loop, remainder_loop = Result(OPS), Result(OPS)


class _Unrolling(Transformation):
    format = _WITHOUT_RESULTS
    factor = Property(I64_ATTR.where("whose value is positive", lambda factor: factor > 0))


class LoopUnroll(_Unrolling, name="transform.loop.unroll"):
    pass


class LoopUnrollAndJam(_Unrolling, name="transform.loop.unroll_and_jam"):
    pass


class LoopCoalesce(Transformation, name="transform.loop.coalesce"):
    format = _WITH_RESULTS
    transformed = Result(OPS)


class LoopOutline(Transformation, name="transform.loop.outline"):
    format, result_groups = _WITH_RESULTS, ("function", "call")
    func_name = Property(STRING_ATTR)
    function, call = Result(OPS), Result(OPS)


class LoopFuseSibling(Transformation, name="transform.loop.fuse_sibling"):
    format = "$target `into` $source attr-dict `:` functional-type(operands, results)"
    source, fused_loop = Operand(OPS), Result(OPS)
    consumed = (0, 1)


class ForallToFor(Transformation, name="transform.loop.forall_to_for"):
    format = _WITH_RESULTS
    transformed = Results(OPS)


class ForallToParallel(Transformation, name="transform.loop.forall_to_parallel"):
    format = _WITH_RESULTS
    transformed = Results(OPS)


class PromoteIfOneIteration(Transformation, name="transform.loop.promote_if_one_iteration"):
    format = _WITHOUT_RESULTS
