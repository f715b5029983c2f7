"""The memref dialect: allocating, viewing, reading and writing buffers."""

from .access import Copy, DmaStart, DmaWait, Load, Prefetch, Store
from .allocation import Alloc, Alloca, AllocaScope, AllocaScopeReturn, AllocLike, Dealloc, Realloc
from .atomics import AtomicRMW, AtomicYield, GenericAtomicRMW
from .casts import AssumeAlignment, Cast, DistinctObjects, MemorySpaceCast, ViewLike, fold_casts
from .globals import GetGlobal, Global
from .queries import Dim, ExtractAlignedPointerAsIndex, ExtractStridedMetadata, Rank
from .reshapes import CollapseShape, ExpandShape, Reshape
from .views import ReinterpretCast, SubView, Transpose, View

__all__ = [
    "Alloc",
    "AllocLike",
    "Alloca",
    "AllocaScope",
    "AllocaScopeReturn",
    "AssumeAlignment",
    "AtomicRMW",
    "AtomicYield",
    "Cast",
    "CollapseShape",
    "Copy",
    "Dealloc",
    "Dim",
    "DistinctObjects",
    "DmaStart",
    "DmaWait",
    "ExpandShape",
    "ExtractAlignedPointerAsIndex",
    "ExtractStridedMetadata",
    "GenericAtomicRMW",
    "GetGlobal",
    "Global",
    "Load",
    "MemorySpaceCast",
    "Prefetch",
    "Rank",
    "Realloc",
    "ReinterpretCast",
    "Reshape",
    "Store",
    "SubView",
    "Transpose",
    "View",
    "ViewLike",
    "fold_casts",
]
