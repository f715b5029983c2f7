"""Where each built-in pass is, under passes/, so that only those that run are imported."""

PASS_MODULES = {
    "canonicalize": "canonicalize",
    "convert-elementwise-to-linalg": "linalg.from_elementwise",
    "convert-linalg-to-loops": "linalg.loops",
    "cse": "cse",
    "hoist-padding": "linalg.hoist_padding",
    "inline": "inline",
    "linalg-fuse-elementwise-ops": "linalg.elementwise",
    "linalg-fusion": "linalg.fusion",
    "linalg-generalize-named-ops": "linalg.generalize",
    "linalg-inline-scalar-operands": "linalg.scalar_operands",
    "linalg-pad": "linalg.padding",
    "linalg-tile": "linalg.tiling",
    "loop-invariant-code-motion": "licm",
    "scf-for-loop-canonicalization": "loop_canonicalization",
    "strip-debuginfo": "strip_debuginfo",
    "symbol-dce": "symbol_dce",
    "test-linalg-decompose-ops": "linalg.decompose",
    "test-linalg-greedy-fusion": "linalg.fusion",
    "test-transform-dialect-erase-schedule": "transform",
    "transform-interpreter": "transform",
}
