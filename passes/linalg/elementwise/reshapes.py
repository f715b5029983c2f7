"""Moving expansions up and collapses down, so that the ops between them meet."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import tensor
from pyopt.dialects.shaped import Groups, cast_to, size_of, sizes_of
from pyopt.ir import Index, Value
from pyopt.ir.folding import static_shape
from pyopt.ir.positions import consecutive_groups
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern

from ...tensor.regrouping import collapsed, expanded


def _why_not_paddable(pad: tensor.Pad, groups: Groups) -> Declined | None:
    if pad.padding_value is None or pad.defines(pad.padding_value):
        return Declined("the padding is not one value")
    if any(len(groups[dim]) != 1 for dim in pad.padded_dims):
        return Declined("a padded dimension is reshaped")
    return None


def _padded_like(pad: tensor.Pad, source: Value, groups: Groups, rw: Rewriter) -> Value:
    """The same padding, on a source in which each dimension has become a group."""
    low, high = (
        [amount if len(group) == 1 else 0 for amount, group in zip(side, groups) for _ in group]
        for side in (pad.low, pad.high)
    )
    shape = list(tensor.Pad.infer_type(source, low, high).shape)
    for size, group in zip(pad.result.type.shape, groups):
        if len(group) == 1:
            shape[group[0]] = size
    assert pad.padding_value is not None
    type = pad.result.type.with_shape(shape)
    return rw.value(tensor.Pad(source, low, high, pad.padding_value, type, pad.nofold))


@pattern(tensor.Pad, name="FoldPadWithProducerReshapeOpByExpansion")
def pad_before_collapsing(op: tensor.Pad, rw: Rewriter) -> Outcome:
    """pad(collapse(x)) -> collapse(pad(x))"""
    collapse = op.source.owner
    if not isinstance(collapse, tensor.CollapseShape) or not op.source.has_one_use:
        return Declined("the source is not a collapse_shape that only it uses")
    groups = collapse.reassociation
    if (refusal := _why_not_paddable(op, groups)) is not None:
        return refusal
    padded = _padded_like(op, collapse.src, groups, rw)
    return rw.replace(op, collapsed(padded, groups, op.result.type, rw))


@pattern(tensor.ExpandShape, name="FoldReshapeWithProducerPadOpByExpansion")
def expand_before_padding(op: tensor.ExpandShape, rw: Rewriter) -> Outcome:
    """expand(pad(x)) -> pad(expand(x))"""
    pad, groups = op.src.owner, op.reassociation
    if not isinstance(pad, tensor.Pad) or not op.src.has_one_use:
        return Declined("the source is not a pad that only it uses")
    if (refusal := _why_not_paddable(pad, groups)) is not None:
        return refusal
    sizes = list(op.output_shape)
    for dim, group in enumerate(groups):
        if len(group) == 1:
            sizes[group[0]] = size_of(rw, pad.source, dim)
    padded = _padded_like(pad, expanded(pad.source, groups, sizes, rw), groups, rw)
    return rw.replace(op, cast_to(rw, padded, op.result.type))


@pattern(tensor.ExpandShape, name="BubbleUpExpandThroughParallelCollapse")
def expand_before_collapsing(op: tensor.ExpandShape, rw: Rewriter) -> Outcome:
    """expand(collapse(x)) -> collapse(expand(x)), where they reshape different dimensions"""
    collapse = op.src.owner
    if not isinstance(collapse, tensor.CollapseShape) or not op.reassociation:
        return Declined("the source is not a collapse_shape")
    pairs = list(zip(collapse.reassociation, op.reassociation))
    before, after = collapse.src.type.shape, op.result.type.shape
    for joined, split in pairs:
        if len(joined) == len(split) > 1:
            if not _surely_equal([before[i] for i in joined], [after[i] for i in split]):
                return Declined("a dimension is regrouped")
        elif len(joined) > 1 and len(split) > 1:
            return Declined("a dimension is regrouped")
    old_sizes, new_sizes = sizes_of(rw, collapse.src), op.output_shape
    sizes: list[Index] = []
    splits: list[int] = []
    joins: list[int] = []
    for joined, split in pairs:
        if len(joined) > len(split):
            sizes += [old_sizes[i] for i in joined]
            splits += [1] * len(joined)
            joins.append(len(joined))
        else:
            sizes += [new_sizes[i] for i in split]
            splits += [len(split)] if len(joined) == 1 else [1] * len(split)
            joins += [1] * len(split)
    type = op.result.type.with_shape(static_shape(sizes))
    value: Value = collapse.src
    if len(splits) < len(sizes):
        value = rw.value(tensor.ExpandShape(value, consecutive_groups(splits), sizes, type))
    if len(joins) < len(sizes):
        value = rw.value(tensor.CollapseShape(value, consecutive_groups(joins), op.result.type))
    return rw.replace(op, value)


def _surely_equal(a: Sequence[int], b: Sequence[int]) -> bool:
    """Of two shapes that have the same number of elements."""
    return a == b and sum(size < 0 for size in a) <= 1
