"""Memref ops that stand for several simpler ones."""

from __future__ import annotations

from pyopt.dialects import arith, memref
from pyopt.dialects.scf.building import Values, choose
from pyopt.ir import Builder, Index, Op
from pyopt.ir.types import DYNAMIC, INDEX, MemRefType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, pattern
from pyopt.rewrite.conversion import Target, convert


def _has_known_rank(op: memref.Reshape) -> bool:
    return isinstance(op.result.type, MemRefType)


@pattern(memref.Reshape)
def expand_reshape(op: memref.Reshape, rw: Rewriter) -> Outcome:
    """reshape(m, shape) -> reinterpret_cast(m, 0, shape, contiguous strides)"""
    type = op.result.type
    if not isinstance(type, MemRefType):
        return Declined("the result's rank is not known")
    sizes: list[Index] = list(type.shape)
    strides: list[Index] = list(type.shape)
    stride: Index = 1
    for dim, known in reversed(list(enumerate(type.shape))):
        if known == DYNAMIC:
            size = rw.value(memref.Load(op.shape, [rw.index(dim)]))
        else:
            size = rw.index(known)
        if size.type is not INDEX:
            size = rw.value(arith.IndexCast(size, INDEX))
        sizes[dim], strides[dim] = size if known == DYNAMIC else known, stride
        if isinstance(stride, int) and known != DYNAMIC:
            stride *= known
        elif dim:
            stride = rw.value(arith.MulI(rw.index(stride), size))
    return rw.replace(op, memref.ReinterpretCast(op.source, 0, sizes, strides, type))


@register_pass("memref-expand", title="ExpandOpsPass")
def memref_expand(root: Op) -> bool:
    """Turn each `memref.reshape` of known rank into a `memref.reinterpret_cast`."""
    target = Target(
        ["arith", "memref"], legal_if={memref.Reshape: lambda op: not _has_known_rank(op)}
    )
    return convert(root, [expand_reshape], target)


def _expand_realloc(frees: bool) -> Pattern:
    @pattern(memref.Realloc)
    def expand_realloc(op: memref.Realloc, rw: Rewriter) -> Outcome:
        """realloc(m, n) -> a longer copy of m if it is too short, else a view of its start"""
        source, type = op.source, op.result.type
        old: Index = source.type.shape[0]
        if old == DYNAMIC:
            old = rw.value(memref.Dim(source, rw.index(0)))
        new: Index = op.dynamic_result_size or type.shape[0]

        def grow(b: Builder) -> Values:
            longer = b.value(memref.Alloc(type, op.operands[1:], alignment=op.alignment))
            b.insert(memref.Copy(source, b.value(memref.SubView(longer, [0], [old], [1]))))
            if frees:
                b.insert(memref.Dealloc(source))
            return [longer]

        def keep(b: Builder) -> Values:
            return [b.value(memref.ReinterpretCast(source, 0, [new], [1], type))]

        is_short = rw.value(arith.CmpI("ult", *rw.indices([old, new])))
        return rw.replace(op, choose(rw, is_short, [type], grow, keep))

    return expand_realloc


@register_pass("expand-realloc", title="ExpandReallocPass")
def expand_realloc(root: Op, *, emit_deallocs: bool = True) -> bool:
    """Turn each `memref.realloc` into an allocation and a copy, made only if the buffer grows.

    Without `emit-deallocs` the old buffer is left for buffer deallocation to free.
    """
    target = Target(["arith", "scf", "memref"], [memref.Realloc])
    return convert(root, [_expand_realloc(emit_deallocs)], target)
