"""The linalg dialect: loop nests over tensors and buffers, stated by how they index them.

Convolutions and pooling are in `convolutions`, which is loaded on first use.
"""

from .aggregates import (
    Softmax,
    WinogradFilterTransform,
    WinogradInputTransform,
    WinogradOutputTransform,
)
from .contractions import BatchMatmul, BatchReduceMatmul, Contract, Contraction, Matmul
from .elementwise import Copy, Elementwise, Fill, Pointwise
from .formula import Formula
from .generic import Generic
from .named import NamedOp
from .packing import Pack, Relayout, UnPack
from .primitives import Broadcast, Map, Primitive, Reduce, Transpose
from .structured import Index, StructuredOp, Yield

__all__ = [
    "BatchMatmul",
    "BatchReduceMatmul",
    "Broadcast",
    "Contract",
    "Contraction",
    "Copy",
    "Elementwise",
    "Fill",
    "Formula",
    "Generic",
    "Index",
    "Map",
    "Matmul",
    "NamedOp",
    "Pack",
    "Pointwise",
    "Primitive",
    "Reduce",
    "Relayout",
    "Softmax",
    "StructuredOp",
    "Transpose",
    "UnPack",
    "WinogradFilterTransform",
    "WinogradInputTransform",
    "WinogradOutputTransform",
    "Yield",
]
