"""Reordering the loops of a `linalg.generic`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import affine, linalg
from pyopt.ir.affine import AffineMap
from pyopt.ir.positions import inverse_permutation, is_permutation
from pyopt.rewrite import Declined, Rewriter


def interchange(
    op: linalg.Generic, rw: Rewriter, order: Sequence[int]
) -> linalg.Generic | Declined:
    """Makes the op's loop `order[i]` its loop `i`, in place."""
    if not is_permutation(order, op.num_loops):
        return Declined("the order is not a permutation of the op's loops")
    old_loops = AffineMap.permutation(inverse_permutation(order))
    rw.update(
        op,
        indexing_maps=[map.compose(old_loops) for map in op.indexing_maps],
        iterator_types=[op.iterator_types[loop] for loop in order],
    )
    for index in op.index_ops:
        at = rw.at(before=index, location=index.location)
        point = [at.value(linalg.Index(loop)) for loop in range(len(order))]
        at.replace(index, affine.Apply(old_loops.submap([index.dim]), point))
    return op
