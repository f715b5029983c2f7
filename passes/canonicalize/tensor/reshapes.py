"""Merging reshapes of tensors with each other and with what they reshape."""

from __future__ import annotations

from pyopt.dialects.shaped import Regrouping, uncast
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.reshapes import collapsed_shape
from pyopt.dialects.tensor import Cast, CollapseShape, ExpandShape, FromElements, Splat
from pyopt.ir.folding import static_shape
from pyopt.ir.types import DYNAMIC, TensorType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization

from ..shaped import reshapes
from ..shaped.static import made_static, replace_with_cast

canonicalization(ExpandShape, name="ComposeReassociativeReshapeOps")(reshapes.merge_expansions)
canonicalization(ExpandShape, name="ComposeExpandOfCollapseOp")(reshapes.expansion_of_collapse)
canonicalization(CollapseShape, name="ComposeReassociativeReshapeOps")(reshapes.merge_collapses)
canonicalization(CollapseShape, name="ComposeCollapseOfExpandOp")(reshapes.collapse_of_expansion)
canonicalization(CollapseShape, name="FoldCollapseOfCastOp")(reshapes.collapse_of_cast)


@canonicalization(ExpandShape, name="ConvertToStaticExpandShape")
def expansion_of_cast(op: ExpandShape, rw: Rewriter) -> Outcome:
    """Makes the constant sizes static that split a dimension whose size a cast forgot."""
    if (source := uncast(op.src)) is op.src:
        return Declined("the source is not a cast that forgets")
    type, known, groups = op.result.type, ranked_type(source).shape, op.reassociation
    given = [size if n == DYNAMIC else n for size, n in zip(op.output_shape, type.shape)]
    sizes, static = list(given), made_static(given)
    for group, size in zip(groups, known):
        for dim in group if size != DYNAMIC else ():
            sizes[dim] = static[dim]
    if sizes == given:
        return Declined("no static dimension is split by a constant")
    shape = collapsed_shape(static_shape(sizes), groups)
    source = rw.value(Cast(op.src, TensorType(shape, type.element)))
    return replace_with_cast(op, ExpandShape(source, groups, sizes), rw)


@canonicalization(ExpandShape, CollapseShape, name="FoldReshapeWithSplat")
def reshape_of_splat(op: Regrouping, rw: Rewriter) -> Outcome:
    """reshape(splat(x)) -> splat(x), for a static shape"""
    splat = op.src.owner
    if not isinstance(splat, Splat) or not op.result.type.is_static:
        return Declined("the source is not a static splat")
    return rw.replace(op, Splat(splat.input, op.result.type))


@canonicalization(ExpandShape, CollapseShape, name="FoldReshapeWithFromElements")
def reshape_of_elements(op: Regrouping, rw: Rewriter) -> Outcome:
    """reshape(from_elements(xs)) -> from_elements(xs)"""
    listed = op.src.owner
    if not isinstance(listed, FromElements) or not op.result.type.is_static:
        return Declined("it does not give a list of elements a static shape")
    return rw.replace(op, FromElements(listed.elements, op.result.type))
