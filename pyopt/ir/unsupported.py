"""The transform ops of mlir-opt 22 that pyopt lacks, so that an error can tell them from typos."""

from __future__ import annotations

# After `transform.`. A name also stands for all those that continue it with a dot.
_NAMES = """
    affine apply_conversion_patterns dlti func gpu irdl nvgpu smt sparse_tensor tune type_conversion
    xegpu pdl_match with_pdl_patterns
    loop.parallel_for_to_nested_fors loop.pipeline scf.take_assumed_branch
    memref.alloca_to_global memref.make_loop_independent memref.multibuffer
    tensor.make_loop_independent
    structured.continuous_tile_sizes structured.decompose_winograd_op structured.gpu
    structured.promote_tensor structured.replace structured.transpose_conv2d
    structured.winograd_conv2d
"""
# After `transform.apply_patterns.`.
_PATTERNS = """
    arm_neon arm_sve gpu x86vector memref.extract_address_computations tensor.rewrite_as_constant
    vector.rewrite_narrow_types
"""


def why_unsupported(name: str) -> str | None:
    """The error for an op that no class defines, if mlir-opt has it."""
    prefixes = [f"transform.{each}." for each in _NAMES.split()]
    prefixes += [f"transform.apply_patterns.{each}." for each in _PATTERNS.split()]
    if f"{name}.".startswith(tuple(prefixes)):
        return f"transform op '{name}' is unsupported: mlir-opt has it, but pyopt does not"
    return None
