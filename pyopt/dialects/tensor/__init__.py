"""The tensor dialect: making, reading, slicing and reshaping immutable arrays."""

from .elements import Extract, Gather, Insert, Scatter
from .making import Concat, Empty, FromElements, Generate, Splat, Yield
from .pad import Pad
from .reshapes import CollapseShape, ExpandShape, Reshape
from .shapes import Bitcast, Cast, Dim, Rank
from .slices import ExtractSlice, Insertion, InsertSlice, ParallelInsertSlice

__all__ = [
    "Bitcast",
    "Cast",
    "CollapseShape",
    "Concat",
    "Dim",
    "Empty",
    "ExpandShape",
    "Extract",
    "ExtractSlice",
    "FromElements",
    "Gather",
    "Generate",
    "Insert",
    "InsertSlice",
    "Insertion",
    "Pad",
    "ParallelInsertSlice",
    "Rank",
    "Reshape",
    "Scatter",
    "Splat",
    "Yield",
]
