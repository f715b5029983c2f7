"""Freeing buffers: by ownership first, then simplified, then as plain `memref.dealloc`."""

from __future__ import annotations

from pyopt.ir import Op
from pyopt.pipeline import register_pass

from ...canonicalize import canonicalize
from ...cse import cse
from ..expansion import expand_realloc
from .lowering import bufferization_lower_deallocations
from .ownership import ownership_based_buffer_deallocation
from .simplification import buffer_deallocation_simplification


@register_pass("buffer-deallocation-pipeline")
def buffer_deallocation_pipeline(
    root: Op, *, private_function_dynamic_ownership: bool = False
) -> None:
    """Free every allocation, in IR that frees none yet.

    Runs `-expand-realloc`, `-ownership-based-buffer-deallocation`,
    `-buffer-deallocation-simplification` and `-bufferization-lower-deallocations`, with cleanups.
    """
    expand_realloc(root, emit_deallocs=False)
    canonicalize(root)
    ownership_based_buffer_deallocation(
        root, private_function_dynamic_ownership=private_function_dynamic_ownership
    )
    canonicalize(root)
    buffer_deallocation_simplification(root)
    bufferization_lower_deallocations(root)
    cse(root)
    canonicalize(root)
