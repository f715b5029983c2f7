"""Where each built-in pass is, under passes/, so that only those that run are imported."""

STAGES: dict[str, dict[str, str]] = {
    "Cleanup": {
        "canonicalize": "canonicalize",
        "cse": "cse",
        "inline": "inline",
        "loop-invariant-code-motion": "licm",
        "strip-debuginfo": "strip_debuginfo",
        "symbol-dce": "symbol_dce",
    },
    "Linalg on tensors": {
        "convert-elementwise-to-linalg": "linalg.from_elementwise",
        "fold-tensor-subset-ops": "fold_subsets",
        "hoist-padding": "linalg.hoist_padding",
        "linalg-fuse-elementwise-ops": "linalg.elementwise",
        "linalg-fusion": "linalg.fusion",
        "linalg-generalize-named-ops": "linalg.generalize",
        "linalg-inline-scalar-operands": "linalg.scalar_operands",
        "linalg-pad": "linalg.padding",
        "linalg-tile": "linalg.tiling",
        "resolve-ranked-shaped-type-result-dims": "resolve_dims",
        "resolve-shaped-type-result-dims": "resolve_dims",
        "test-linalg-decompose-ops": "linalg.decompose",
        "test-linalg-greedy-fusion": "linalg.fusion",
        "test-linalg-transform-patterns": "linalg.transform_patterns",
    },
    "Schedules": {
        "test-transform-dialect-erase-schedule": "transform",
        "transform-interpreter": "transform",
    },
    "Vectors": {},
    "Buffers": {},
    "Loops": {
        "affine-expand-index-ops": "loops.index_ops",
        "convert-linalg-to-affine-loops": "linalg.loops",
        "convert-linalg-to-loops": "linalg.loops",
        "convert-linalg-to-parallel-loops": "linalg.loops",
        "convert-scf-to-cf": "loops.to_cf",
        "lower-affine": "loops.lower_affine",
        "scf-for-loop-canonicalization": "loop_canonicalization",
        "scf-for-to-while": "loops.sequential",
        "scf-forall-to-for": "loops.sequential",
        "scf-forall-to-parallel": "loops.sequential",
    },
    "Lowering to LLVM": {
        "arith-expand": "lowering.arith_expand",
        "convert-complex-to-standard": "lowering.complex_to_standard",
        "convert-math-to-libm": "lowering.math_to_libm",
        "reconcile-unrealized-casts": "lowering.reconcile",
    },
}
PASS_MODULES = {name: module for stage in STAGES.values() for name, module in stage.items()}
