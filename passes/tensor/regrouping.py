"""Building reshapes, with the casts that their types need."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import tensor
from pyopt.dialects.shaped import Groups, cast_to
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.reshapes import collapsed_shape
from pyopt.ir import Index, Type, Value
from pyopt.ir.folding import static_shape
from pyopt.rewrite import Rewriter


def expanded(source: Value, groups: Groups, sizes: Sequence[Index], rw: Rewriter) -> Value:
    """A reshape may neither learn nor forget a static size, so a cast does that first."""
    type = ranked_type(source).with_shape(static_shape(sizes))
    source = cast_to(rw, source, type.with_shape(collapsed_shape(type.shape, groups)))
    if len(groups) == len(sizes):
        return source
    return rw.value(tensor.ExpandShape(source, groups, sizes, type))


def collapsed(source: Value, groups: Groups, type: Type, rw: Rewriter) -> Value:
    """Casts afterwards, if the type is more or less static than the source."""
    split = ranked_type(source)
    if len(groups) < split.rank:
        joined = split.with_shape(collapsed_shape(split.shape, groups))
        source = rw.value(tensor.CollapseShape(source, groups, joined))
    return cast_to(rw, source, type)
