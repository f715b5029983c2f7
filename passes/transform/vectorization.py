"""The steps that vectorize, and that hoist vectors and slices out of loops."""

from __future__ import annotations

from pyopt.dialects import func
from pyopt.dialects.transform import vectorization as steps
from pyopt.dialects.vector import Dim
from pyopt.ir import Op, constant_int
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import ISOLATED
from pyopt.pipeline import explain
from pyopt.rewrite import Declined, Rewriter, apply_patterns, outcome_of

from ..hoisting.broadcasts import hoist_broadcasts
from ..hoisting.subsets import hoist_subsets
from ..hoisting.transfers import hoist_transfers
from ..loops.nests import Loop
from ..vectorization.children import vectorization_patterns
from ..vectorization.vectorizer import Request, Vectorizer, replace_by_vectors
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier


@applier(steps.Vectorize)
def apply_vectorize(step: steps.Vectorize, state: Interpreter) -> None:
    if not (targets := state.ops(step.target)):
        return
    dims = []
    for size, is_scalable in zip(state.sizes(step, step.sizes), step.scalable_sizes):
        if (number := constant_int(size)) is None:
            problem = "requires param or handle to be the result of a constant like op"
            raise Silenceable(step, problem)
        dims.append(Dim(number, bool(is_scalable)))
    request = Request(
        dims,
        nd_extract=step.vectorize_nd_extract,
        contract=step.create_named_contraction,
        exact=step.assume_dynamic_dims_match_vec_sizes,
    )
    for target in targets:
        if Vectorizer.of(target) is None or target.parent is None:
            raise Silenceable(target, "Unsupported Op, cannot vectorize")
        made = replace_by_vectors(target, state.rewriter(target), request)
        explain(step.name, target, outcome_of(made))
        if isinstance(made, Declined):
            raise Silenceable(target, f"Attempted to vectorize, but failed: {made.reason}")


@applier(steps.VectorizeChildren)
def apply_vectorize_children(step: steps.VectorizeChildren, state: Interpreter) -> list[Payload]:
    patterns = vectorization_patterns(
        Request(
            nd_extract=step.vectorize_nd_extract,
            flatten_depthwise=step.flatten_1d_depthwise_conv,
            as_mlir_opt=True,
        ),
        permutations=not step.disable_transfer_permutation_map_lowering_patterns,
        contractions=not step.disable_multi_reduction_to_contract_patterns,
        extensions=step.fold_type_extensions_into_contract,
        pads=step.vectorize_padding,
    )
    targets = state.ops(step.target)
    for target in targets:
        if not target.traits & ISOLATED:
            error = step.error("requires isolated-from-above targets")
            raise error.note("non-isolated target", target.location)
        if target.contains(step):
            error = step.plain_error("cannot apply transform to itself (or one of its ancestors)")
            raise error.note("target payload op", target.location)
        if not apply_patterns(target, patterns, listener=state.handles).converged:
            raise step.plain_error("failed to apply").note(
                "attempted to apply to this op", target.location
            )
    return [targets]


@applier(steps.HoistTransfers)
def apply_hoist_transfers(step: steps.HoistTransfers, state: Interpreter) -> list[Payload]:
    def hoist(target: Op, rw: Rewriter) -> Op:
        hoist_transfers(target, rw, only_if_entered=step.verify_non_zero_trip)
        return target

    return state.replace_each(step, func.Func, hoist)


@applier(steps.HoistBroadcasts)
def apply_hoist_broadcasts(step: steps.HoistBroadcasts, state: Interpreter) -> list[Payload]:
    def hoist(target: Op, rw: Rewriter) -> Op:
        hoist_broadcasts(target, rw)
        return target

    return state.replace_each(step, Op, hoist)


@applier(steps.HoistSubsets)
def apply_hoist_subsets(step: steps.HoistSubsets, state: Interpreter) -> None:
    def hoist(loop: LoopLike, rw: Rewriter) -> list[Payload]:
        if isinstance(loop, Loop):
            hoist_subsets(loop, rw)
        return []

    state.apply_each(step, LoopLike, hoist)
