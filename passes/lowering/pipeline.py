"""`-test-lower-to-llvm`."""

from __future__ import annotations

from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.pipeline.manager import PassManager
from pyopt.pipeline.text import parse_pipeline

_STEPS = """
    func.func(convert-vector-to-scf), func.func(convert-linalg-to-loops), lower-affine,
    convert-scf-to-cf, canonicalize, cse, convert-vector-to-llvm{reassociate-fp-reductions=%s},
    func.func(convert-math-to-llvm), expand-strided-metadata, lower-affine, finalize-memref-to-llvm,
    convert-func-to-llvm, convert-arith-to-llvm, convert-cf-to-llvm, convert-index-to-llvm,
    convert-ub-to-llvm, reconcile-unrealized-casts
"""


@register_pass("test-lower-to-llvm", title="TestLowerToLLVM")
def test_lower_to_llvm(module: Op, *, reassociate_fp_reductions: bool = False) -> None:
    """Lower Linalg on buffers, vectors, loops and all below them to the LLVM dialect."""
    pipeline = parse_pipeline(_STEPS % str(reassociate_fp_reductions).lower())
    PassManager(verify_each=False).run(pipeline, module)
