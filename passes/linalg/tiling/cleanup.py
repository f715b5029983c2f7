"""Patterns that tidy up after tiling."""

from __future__ import annotations

from pyopt.dialects import affine, memref, scf, tensor
from pyopt.rewrite import Canonicalizations

TILING_CANONICALIZATIONS = Canonicalizations(
    [
        "linalg",
        *(affine.Apply, affine.For, affine.Min, affine.Max),
        *(memref.SubView, memref.View),
        *(scf.For, scf.Parallel),
        *(tensor.Cast, tensor.Empty, tensor.ExtractSlice, tensor.InsertSlice, tensor.Pad),
    ]
)
