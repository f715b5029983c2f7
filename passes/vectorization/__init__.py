"""Vectorization: replacing an op by ops on vectors, which compute all of its elements at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.bounds import upper_bound
from pyopt.dialects import linalg
from pyopt.dialects.vector import Dim
from pyopt.ir import Op, Value
from pyopt.ir.types import DYNAMIC
from pyopt.pipeline import OptionError, explain, register_pass
from pyopt.pipeline.options import OpName
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter, outcome_of

from .vectorizer import Request, Vectorizer, replace_by_vectors


class Vectorized(NamedTuple):
    results: list[Value]  # What replaced the op's own.


@taking_numpy
def vectorize(
    op: Op,
    rw: Rewriter,
    sizes: Sequence[int] = (),
    *,
    scalable: Sequence[int] = (),
    contract: bool = False,
) -> Vectorized | Declined:
    """Replaces the op by vectors of those `sizes`, masked where they are larger than it is.

    By default they are the op's own sizes, or the upper bounds of those that are dynamic. A size
    that has no known bound is taken on trust to fit. Those at the positions in `scalable` are
    multiplied by `vscale`. With `contract`, a named contraction becomes a `vector.contract`.
    """
    vectorizer = Vectorizer.of(op)
    if vectorizer and (scalable or DYNAMIC in vectorizer.static_extents):
        bounds = [upper_bound(extent) for extent in vectorizer.extents]
        if not sizes and None in bounds:
            return Declined("a dynamic size has no known bound, and no vector sizes are given")
        sizes = sizes or [max(bound or 1, 1) for bound in bounds]
        for position, (size, bound) in enumerate(zip(sizes, bounds)):
            if bound is not None and bound > size and position not in scalable:
                return Declined(f"a size may be {bound}, which a vector of {size} does not cover")
    if not set(scalable) <= set(range(len(sizes))):
        return Declined("there is no vector size at a scalable position")
    dims = [Dim(size, position in scalable) for position, size in enumerate(sizes)]
    results = replace_by_vectors(op, rw, Request(dims, contract=contract))
    return results if isinstance(results, Declined) else Vectorized(list(results))


@register_pass("linalg-vectorize")
def linalg_vectorize(
    root: Op,
    *,
    vector_sizes: Sequence[int] = (),
    op: Sequence[OpName] = (),
    scalable_dims: Sequence[int] = (),
    contract: bool = False,
) -> None:
    """Vectorize structured ops, with one size for each loop.

    Without `vector-sizes`, each op gets its own sizes, or the upper bounds of dynamic ones. Sizes
    beyond an op's loops are ignored, and masks turn off the lanes that it does not fill. `op` names
    the ops to vectorize, which may also be `tensor.pad`, `tensor.insert_slice`, `linalg.pack`,
    `linalg.unpack` or `memref.copy`. `scalable-dims` lists the loops whose size is multiplied by
    `vscale`. `contract` makes a `vector.contract` of each named contraction.
    """
    if any(size <= 0 for size in vector_sizes):
        raise OptionError("vector-sizes must be positive")
    if not set(scalable_dims) <= set(range(len(vector_sizes))):
        raise OptionError("scalable-dims must be positions in vector-sizes")
    for target in root.walk_post_order():
        if not (target.name in op if op else isinstance(target, linalg.StructuredOp)):
            continue
        vectorizer = Vectorizer.of(target)
        sizes = vector_sizes[: len(vectorizer.extents)] if vectorizer else ()
        scalable = [dim for dim in scalable_dims if dim < len(sizes)]
        rw = Rewriter(before=target)
        made = vectorize(target, rw, sizes, scalable=scalable, contract=contract)
        explain("vectorize", target, outcome_of(made))
        if isinstance(made, Declined):
            target.remark(f"not vectorized: {made.reason}")
