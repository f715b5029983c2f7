"""What the tensor and memref dialects share, and helpers that work on values of either."""

from .casts import (
    CastLike,
    can_fold_into_consumer,
    can_fold_into_producer,
    cast_to,
    fold_operand_casts,
    is_as_static,
    uncast,
)
from .dims import DimLike, dim_of, size_of, sizes_of
from .reshapes import CollapseLike, ExpandLike, Groups, Regrouping
from .slices import Slice, slice_of

__all__ = [
    "CastLike",
    "CollapseLike",
    "DimLike",
    "ExpandLike",
    "Groups",
    "Regrouping",
    "Slice",
    "can_fold_into_consumer",
    "can_fold_into_producer",
    "cast_to",
    "dim_of",
    "fold_operand_casts",
    "is_as_static",
    "size_of",
    "sizes_of",
    "slice_of",
    "uncast",
]
