"""Transposes of transposes and of broadcasts."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.linalg import Broadcast, Transpose
from pyopt.dialects.shaped import sizes_of
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(Transpose, name="FoldTransposeWithTranspose")
def merge_transposes(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(transpose(x)) -> transpose(x)"""
    inner = op.input.owner
    if not isinstance(inner, Transpose):
        return Declined("the input is not a transpose")
    permutation = [inner.permutation[dim] for dim in op.permutation]
    return rw.replace(op, Transpose(inner.input, op.init, permutation))


@canonicalization(Transpose, name="SwapTransposeWithBroadcast")
def transpose_of_broadcast(op: Transpose, rw: Rewriter) -> Outcome:
    """transpose(broadcast(x)) -> broadcast(transpose(x)), which moves fewer elements"""
    broadcast = op.input.owner
    if not isinstance(broadcast, Broadcast) or not op.input.has_one_use:
        return Declined("the input is not a broadcast with no other use")
    source, kept = broadcast.input, broadcast.kept_dims
    permutation = [kept.index(dim) for dim in op.permutation if dim in kept]
    sizes = sizes_of(rw, source)
    init = rw.value(tensor.Empty([sizes[dim] for dim in permutation], source.type.element))
    transposed = rw.value(Transpose(source, init, permutation))
    added = [op.permutation.index(dim) for dim in broadcast.dimensions]
    return rw.replace(op, Broadcast(transposed, op.init, added))
