"""Restating convolutions: as products of matrices (im2col), or with one dimension fewer."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from pyopt.dialects import linalg, tensor
from pyopt.dialects.linalg import Generic, StructuredOp
from pyopt.dialects.linalg import convolutions as named
from pyopt.dialects.linalg.contractions import BatchMatvec
from pyopt.dialects.linalg.scalars import ScalarBuilder
from pyopt.dialects.shaped import Groups, sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Op, Value
from pyopt.ir.affine import AffineExpr, AffineMap, dim
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.folding import static_shape
from pyopt.ir.positions import consecutive_groups, inverse_permutation
from pyopt.ir.types import I64, VectorType
from pyopt.rewrite import Declined, Rewriter

from ..tensor.boxes import corner_of, into_corner
from .classify import convolution_loops
from .specialize import named_form


class Im2Col(NamedTuple):
    columns: Generic  # Copies each window of the image into a row or a column.
    result: Op


# For each convolution, with its loops named as in its formula: the loops that make up each
# dimension of the columns, of the filter and of the result.
_MATRICES: dict[type[Op], tuple[str, str, str]] = {
    named.Conv2DNhwcHwcf: ("n hw rsc", "rsc f", "n hw f"),
    named.Conv2DNhwcFhwc: ("n hw rsc", "f rsc", "n hw f"),
    named.Conv2DNchwFchw: ("n crs hw", "f crs", "n f hw"),
}


def im2col(op: StructuredOp, rw: Rewriter) -> Im2Col | Declined:
    """conv(image, filter) -> matmul(the image's windows, filter)"""
    if not isinstance(op, named.Strided) or not (
        type(op) in _MATRICES or isinstance(op, named.DepthwiseConv2DNhwcHwc)
    ):
        return Declined("it is not a two-dimensional convolution of a known layout")
    if not op.has_tensor_semantics or not all(ranked_type(v).is_static for v in op.operands):
        return Declined("an operand is not a tensor of static shape")
    if 0 in op.static_loop_sizes:
        return Declined("an operand is empty")
    return _dense(op, rw) if type(op) in _MATRICES else _depthwise(op, rw)


def _dense(op: named.Strided, rw: Rewriter) -> Im2Col:
    windows, weights, written = (text.split() for text in _MATRICES[type(op)])
    size = dict(zip(op.formula.loops, op.static_loop_sizes))
    kernel = rw.value(tensor.CollapseShape(op.inputs[1], consecutive_groups(map(len, weights))))
    groups = consecutive_groups(map(len, written))
    init = rw.value(tensor.CollapseShape(op.inits[0], groups))
    point: dict[str, AffineExpr] = {"f": dim(0)}  # The image does not depend on `f`.
    for axis, loops in enumerate(windows):
        rest: AffineExpr = dim(axis)
        for i, loop in enumerate(loops):
            stride = prod(size[inner] for inner in loops[i + 1 :])
            point[loop], rest = rest // stride, rest % stride
    read = op.indexing_maps[0].replace([point[loop] for loop in op.formula.loops], num_dims=3)
    shape = [prod(size[loop] for loop in loops) for loops in windows]
    columns = _gathered(op.inputs[0], read, shape, rw)

    order = [*written, *[loops for loops in weights if loops not in written]]
    operands = [(columns.results[0], windows), (kernel, weights)]
    operands.sort(key=lambda each: order[1] not in each[1])  # The one with the rows comes first.
    maps = [
        AffineMap.projection(4, map(order.index, axes)) for _, axes in (*operands, (init, written))
    ]
    product = Generic(
        [value for value, _ in operands], [init], maps, [*["parallel"] * 3, "reduction"]
    )
    b = ScalarBuilder(product.body.entry)
    *factors, total = b.block.arguments
    term = b.apply("mul", *[b.cast(factor, total.type) for factor in factors])
    b.block.append(linalg.Yield([b.apply("add", term, total)]))
    result = _expanded(rw.value(product), groups, op.inits[0], rw)
    rw.replace(op, result)
    return Im2Col(columns, result)


def _depthwise(op: named.Strided, rw: Rewriter) -> Im2Col:
    """Each channel of each image is a matrix of windows, times that channel's filter."""
    n, h, w, c, r, s = op.static_loop_sizes
    image, kernel, init = (
        _permuted(value, order, rw).results[0]
        for value, order in zip(op.operands, ([0, 3, 1, 2], [2, 0, 1], [0, 3, 1, 2]))
    )
    read = op.indexing_maps[0].submap([0, 3, 1, 2]).replace([dim(i) for i in (0, 2, 3, 1, 4, 5)])
    columns = _gathered(image, read, [n, c, h, w, r, s], rw)
    filters: Groups = [[0], [1, 2]]
    if n != 1:  # Each image needs its own copy.
        kernel = _gathered(kernel, AffineMap.projection(4, [1, 2, 3]), [n, c, r, s], rw).results[0]
        filters = [[0, 1], [2, 3]]
    pairs = [[0, 1], [2, 3], [4, 5]]
    matrices = rw.value(tensor.CollapseShape(columns.results[0], pairs))
    vectors = rw.value(tensor.CollapseShape(kernel, filters))
    start = rw.value(tensor.CollapseShape(init, pairs[:2]))
    product = rw.value(BatchMatvec([matrices, vectors], start))
    result = _permuted(_expanded(product, pairs[:2], init, rw).result, [0, 2, 3, 1], rw)
    rw.replace(op, result)
    return Im2Col(columns, result)


def _gathered(source: Value, read: AffineMap, shape: Sequence[int], rw: Rewriter) -> Generic:
    empty = rw.value(tensor.Empty(shape, ranked_type(source).element))
    copy = Generic(
        [source], [empty], [read, AffineMap.identity(len(shape))], ["parallel"] * len(shape)
    )
    copy.body.entry.append(linalg.Yield([copy.argument_for(0)]))
    return rw.insert(copy)


def _permuted(source: Value, order: Sequence[int], rw: Rewriter) -> Generic:
    shape = [ranked_type(source).shape[axis] for axis in order]
    return _gathered(source, AffineMap.permutation(inverse_permutation(order)), shape, rw)


def _expanded(value: Value, groups: Groups, like: Value, rw: Rewriter) -> tensor.ExpandShape:
    return rw.insert(tensor.ExpandShape(value, groups, ranked_type(like).shape, like.type))


_ONE_DIMENSIONAL: dict[type[Op], type[named.Windowed]] = {
    named.Conv2D: named.Conv1D,
    named.Conv2DNhwcHwcf: named.Conv1DNwcWcf,
    named.Conv2DNchwFchw: named.Conv1DNcwFcw,
    named.DepthwiseConv2DNhwcHwc: named.DepthwiseConv1DNwcWc,
    named.PoolingNhwcSum: named.PoolingNwcSum,
    named.PoolingNchwSum: named.PoolingNcwSum,
    named.PoolingNhwcMax: named.PoolingNwcMax,
    named.PoolingNhwcMaxUnsigned: named.PoolingNwcMaxUnsigned,
    named.PoolingNhwcMin: named.PoolingNwcMin,
    named.PoolingNhwcMinUnsigned: named.PoolingNwcMinUnsigned,
    named.PoolingNchwMax: named.PoolingNcwMax,
}


def drop_unit_window(op: StructuredOp, rw: Rewriter) -> StructuredOp | Declined:
    """conv_2d -> conv_1d, if the window and the result are both one high, or both one wide"""
    kind: type[Op] = type(op)
    if isinstance(op, Generic) and (form := named_form(op)):
        kind = type(form)
        form.erase()
    loops = convolution_loops(op)
    if kind not in _ONE_DIMENSIONAL or loops is None:
        return Declined("it is not a convolution or a pooling with a one-dimensional form")
    if not op.has_tensor_semantics:
        return Declined("the op is not on tensors")
    sizes = op.static_loop_sizes
    flat = [
        i
        for i, pair in enumerate(zip(loops.image, loops.window))
        if {sizes[j] for j in pair} == {1}
    ]
    if not flat:
        return Declined("the window and the result have no unit dimension in common")
    gone = loops.image[flat[0]], loops.window[flat[0]]
    operands = []
    for operand, map in zip(op.operands, op.indexing_maps):
        axes = [
            axis for axis, expr in enumerate(map.results) if any(expr.uses_dim(i) for i in gone)
        ]
        box = [1 if axis in axes else size for axis, size in enumerate(sizes_of(rw, operand))]
        part = ranked_type(operand).with_shape(static_shape(without(box, axes)))
        operands.append(rw.fold(corner_of(operand, box, part)))
    smaller = _ONE_DIMENSIONAL[kind]
    steps = {"strides": loops.strides, "dilations": loops.dilations}
    fields = {
        name: DenseElementsAttr.of_integers(VectorType([1], I64), without(each, flat[:1]))
        for name, each in steps.items()
        if issubclass(smaller, named.Strided)
    }
    new = rw.insert(smaller(operands[:2], operands[2], **fields))
    rw.replace(op, rw.fold(into_corner(new.results[0], op.inits[0], sizes_of(rw, op.inits[0]))))
    return new
