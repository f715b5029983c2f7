"""`-linalg-fold-unit-extent-dims`: dropping loops that run once, and dimensions of size 1."""

from __future__ import annotations

from collections.abc import Collection
from itertools import pairwise

from pyopt.dialects import linalg, memref, tensor
from pyopt.dialects.linalg.shapes import determine_loops, shape_of
from pyopt.dialects.shaped import Groups, size_of, sizes_of
from pyopt.dialects.shaped.base import has_layout, ranked_type, shaped_op
from pyopt.dialects.shaped.slices import without
from pyopt.dialects.tensor.slices import place_for_operands
from pyopt.ir import Op, Type, Value
from pyopt.ir.affine import AffineMap, constant
from pyopt.ir.folding import as_index
from pyopt.ir.types import MemRefType, TensorType
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import (
    Canonicalizations,
    Declined,
    Outcome,
    Pattern,
    Rewriter,
    apply_patterns,
    outcome_of,
    pattern,
)

from ..resolve_dims import RESOLVE_DIMS
from ..tensor.boxes import corner_of, into_corner
from ..tensor.decompose import padding_outside
from ..tensor.empty import empty_patterns


def _groups_without(rank: int, dropped: Collection[int]) -> Groups:
    """Each dropped dimension joins the kept one before it, or else the first."""
    starts = [0, *without(range(rank), dropped)[1:], rank] if len(dropped) < rank else []
    return [list(range(start, end)) for start, end in pairwise(starts)]


def _squeezed(value: Value, dropped: Collection[int], slices: bool, rw: Rewriter) -> Value:
    type = ranked_type(value)
    smaller = type.with_shape(without(type.shape, dropped))
    if not slices:
        collapse = shaped_op("collapse_shape", type)
        return rw.value(collapse(value, _groups_without(type.rank, dropped), smaller))
    if isinstance(type, TensorType):
        return rw.fold(corner_of(value, sizes_of(rw, value), smaller))
    box = [0] * type.rank, sizes_of(rw, value), [1] * type.rank
    return rw.fold(memref.SubView(value, *box, memref.SubView.infer_type(type, box, [*dropped])))


def _expanded(value: Value, groups: Groups, type: Type, rw: Rewriter) -> Value:
    """Puts unit dimensions back."""
    assert isinstance(type, TensorType)
    own = iter(sizes_of(rw, value))
    sizes = [
        size if type.shape[dim] < 0 else type.shape[dim]
        for group, size in zip(groups, own)
        for dim in group
    ]
    return rw.value(tensor.ExpandShape(value, groups, sizes or type.shape, type))


def _is_reshapeable(type: Type) -> bool:
    if isinstance(type, MemRefType):
        return not has_layout(type)
    return isinstance(type, TensorType) and type.encoding is None


def drop_unit_dims(
    op: linalg.Generic, rw: Rewriter, *, slices: bool = False
) -> linalg.Generic | Declined:
    """Runs the op without its loops of one iteration, on operands without their unit dimensions.

    The operands are reshaped, or with `slices` cut by slices that drop dimensions.
    """
    unit_loops = [loop for loop, size in enumerate(op.static_loop_sizes) if size == 1]
    maps: list[AffineMap] = []
    drops: list[list[int]] = []
    for operand, old in zip(op.operands, op.indexing_maps):
        map = old.without_dims(unit_loops)
        shape = shape_of(operand.type)
        drops.append([d for d, n in enumerate(shape) if n == 1 and map.results[d] is constant(0)])
        maps.append(map.without_results(drops[-1]))
    if tuple(maps) == op.indexing_maps or not op.num_loops:
        return Declined("no loop or dimension is known to be of size 1")
    if any(dropped and not _is_reshapeable(v.type) for v, dropped in zip(op.operands, drops)):
        return Declined("an operand with a unit dimension has a layout or an encoding")
    if not determine_loops(maps, op.num_loops - len(unit_loops)):
        return Declined("a remaining loop would have no size")

    operands = [
        _squeezed(value, dropped, slices, rw) if dropped else value
        for value, dropped in zip(op.operands, drops)
    ]
    count, kinds = len(op.inputs), without(op.iterator_types, unit_loops)
    new = rw.insert(linalg.Generic(operands[:count], operands[count:], maps, kinds, op.body.take()))
    for index in new.index_ops:
        at = rw.at(before=index, location=index.location)
        if index.dim in unit_loops:
            at.replace(index, at.index(0))
        elif fewer := sum(loop < index.dim for loop in unit_loops):
            at.replace(index, linalg.Index(index.dim - fewer))
    results = list(new.results)
    for i, (result, init, dropped) in enumerate(zip(new.results, op.inits, drops[count:])):
        if dropped and slices:
            results[i] = rw.fold(into_corner(result, init, sizes_of(rw, init)))
        elif dropped:
            groups = _groups_without(ranked_type(init).rank, dropped)
            results[i] = _expanded(result, groups, init.type, rw)
    rw.replace(op, results)
    return new


def drop_unit_dims_of_pad(op: tensor.Pad, rw: Rewriter, *, slices: bool = False) -> Outcome:
    """pad(x) -> expand(pad(collapse(x))), without the unit dimensions that get no border"""
    type = op.result.type
    dropped = [d for d, n in enumerate(op.source.type.shape) if n == 1 and d not in op.padded_dims]
    if not dropped or not _is_reshapeable(op.source.type):
        return Declined("every dimension of size 1 is padded")
    if any(type.shape[dim] != 1 for dim in dropped):
        return Declined("the result's type forgets a dimension of size 1")
    if (filler := padding_outside(op, rw)) is None:
        return Declined("the padding is not one value")
    source = _squeezed(op.source, dropped, slices, rw)
    low, high = (without([*map(as_index, side)], dropped) for side in (op.low, op.high))
    smaller = type.with_shape(without(type.shape, dropped))
    padded = rw.value(tensor.Pad(source, low, high, filler, smaller, op.nofold))
    if not slices:
        return rw.replace(op, _expanded(padded, _groups_without(type.rank, dropped), type, rw))
    own = (size_of(rw, padded, dim) for dim in range(smaller.rank))
    dest = rw.value(
        tensor.Empty([1 if d in dropped else next(own) for d in range(type.rank)], type.element)
    )
    return rw.replace(op, rw.fold(into_corner(padded, dest, sizes_of(rw, dest))))


def _unit_dims(value: Value) -> list[int]:
    return [dim for dim, size in enumerate(ranked_type(value).shape) if size == 1]


@pattern(tensor.ExtractSlice, name="RankReducedExtractSliceOp")
def squeeze_slice(op: tensor.ExtractSlice, rw: Rewriter) -> Outcome:
    """x[box] : 1x4 -> expand(x[box] : 4)"""
    type, dropped = op.result.type, _unit_dims(op.result)
    if not dropped or not _is_reshapeable(type):
        return Declined("the slice has no unit dimension to drop")
    part = rw.value(
        tensor.ExtractSlice(op.source, *op.box, type.with_shape(without(type.shape, dropped)))
    )
    return rw.replace(op, _expanded(part, _slice_groups(type.rank, dropped), type, rw))


@pattern(tensor.Insertion, name="RankReducedInsertSliceOp")
def squeeze_insertion(op: tensor.Insertion, rw: Rewriter) -> Outcome:
    """(x : 1x4) into y -> (collapse(x) : 4) into y"""
    dropped = _unit_dims(op.source)
    if not dropped or not _is_reshapeable(op.source.type):
        return Declined("the source has no unit dimension to drop")
    groups = _slice_groups(op.source.type.rank, dropped)
    source = rw.at(before=place_for_operands(op)).value(tensor.CollapseShape(op.source, groups))
    return rw.replace(op, type(op)(source, op.dest, *op.box))


def _slice_groups(rank: int, dropped: Collection[int]) -> Groups:
    """Each dropped dimension joins the kept one after it, or else the last."""
    mirrored = _groups_without(rank, [rank - 1 - dim for dim in dropped])
    return [[rank - 1 - dim for dim in reversed(group)] for group in reversed(mirrored)]


@pattern(linalg.Generic, name="MoveInitOperandsToInput")
def read_inits_as_inputs(op: linalg.Generic, rw: Rewriter) -> Outcome:
    """generic(x, init) -> generic(x, init, empty), if it is parallel and reads the init"""
    if not op.has_tensor_semantics or not op.is_parallel:
        return Declined("it is not a parallel op on tensors")
    maps, count = op.indexing_maps, len(op.inputs)
    read = [i for i in op.init_positions if op.reads(i) and _is_overwritten(op, i)]
    if not read:
        return Declined("it reads no init that it wholly overwrites")
    inits = list(op.inits)
    for position in read:
        init = op.operands[position]
        at = rw.at(after=init.producer) if init.producer else rw.at(start=init.block)
        assert isinstance(init.type, TensorType)
        empty = tensor.Empty(sizes_of(at, init), init.type.element, init.type.encoding)
        inits[position - count] = at.value(empty)
    order = [*range(count), *read, *op.init_positions]
    inputs = [op.operands[position] for position in order[: -len(inits)]]
    new = linalg.Generic(inputs, inits, [maps[position] for position in order], op.iterator_types)
    new.attributes = op.attributes
    rw.insert(new)
    arguments = [new.argument_for(order.index(position)) for position in range(len(maps))]
    rw.merge_blocks(op.body.entry, new.body.entry, arguments)
    return rw.replace(op, new)


def _is_overwritten(op: linalg.Generic, position: int) -> bool:
    """Whether each element of an init is written exactly once."""
    map, shape = op.indexing_maps[position], ranked_type(op.operands[position]).shape
    constants = [
        dim for dim, size in enumerate(shape) if size == 1 and map.results[dim].is_symbolic
    ]
    loops = map.without_results(constants)
    repeats = any(n != 1 and not map.uses_dim(loop) for loop, n in enumerate(op.static_loop_sizes))
    return loops.is_projected_permutation and not repeats


def _dropping(slices: bool) -> list[Pattern]:
    @pattern(linalg.Generic, name="DropUnitDims")
    def drop_unit_loops(op: linalg.Generic, rw: Rewriter) -> Outcome:
        """generic(x : 1x4) -> expand(generic(collapse(x) : 4))"""
        return outcome_of(drop_unit_dims(op, rw, slices=slices))

    @pattern(tensor.Pad, name="DropPadUnitDims")
    def drop_unpadded_unit_dims(op: tensor.Pad, rw: Rewriter) -> Outcome:
        """pad(x : 1x4) -> expand(pad(collapse(x) : 4))"""
        return drop_unit_dims_of_pad(op, rw, slices=slices)

    return [drop_unit_loops, drop_unpadded_unit_dims]


def _cleanup(slices: bool) -> list[Pattern | Canonicalizations]:
    reshapes = [squeeze_slice, squeeze_insertion]
    kinds = [tensor.Empty] if slices else [tensor.Empty, tensor.CollapseShape, tensor.ExpandShape]
    return [
        *([] if slices else reshapes),
        Canonicalizations(enable=_FILL_PATTERNS),
        Canonicalizations(kinds, disable=[*_FILL_PATTERNS, "FoldTensorCastProducerOp"]),
        Canonicalizations(enable=["FoldEmptyTensorWithCastOp", "FoldEmptyTensorWithDimOp"]),
        *empty_patterns(),
        *RESOLVE_DIMS,
    ]


_FILL_PATTERNS = [
    *("FoldConcatsOfFill", "FoldFillWithCopy", "FoldFillWithTensorExtract", "FoldFillWithPack"),
    *("FoldFillWithPad", "FoldFillWithTensorReshape", "FoldInsertPadIntoFill"),
    "FoldFillWithTranspose",
]
VIA_RESHAPES, VIA_SLICES = _dropping(slices=False), _dropping(slices=True)


@register_pass("linalg-fold-unit-extent-dims", title="LinalgFoldUnitExtentDimsPass")
def linalg_fold_unit_extent_dims(root: Op, *, use_rank_reducing_slices: bool = False) -> None:
    """Drop the loops and dimensions of size 1 from `linalg.generic` and `tensor.pad` ops.

    Their operands are reshaped, or with `use-rank-reducing-slices` cut by slices.
    """
    patterns = VIA_SLICES if use_rank_reducing_slices else VIA_RESHAPES
    for op in root.walk_post_order():
        for each in patterns:
            if isinstance(op, each.roots):
                explain(each.name, op, each(op, Rewriter(before=op)))
    apply_patterns(root, [read_inits_as_inputs, *_cleanup(use_rank_reducing_slices)])
