"""`-lower-all-to-llvm`: the whole way down, from any level, as native code is made."""

from __future__ import annotations

from pyopt.dialects import bufferization, func, linalg, math, memref
from pyopt.dialects.shaped.base import is_tensor
from pyopt.ir import Op
from pyopt.ir.attributes import DictionaryAttr, StringAttr
from pyopt.ir.constraints import ANY_TENSOR
from pyopt.ir.types import MemRefType
from pyopt.pipeline import PassManager, parse_pipeline, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, apply_patterns, pattern

from ..linalg.layout.lowering import lower_pack, lower_unpack
from ..linalg.softmax import decompose_softmax
from .formulas import FORMULAS
from .math_to_libm import call_libm_for
from .rows import BY_ROWS

_TO_BUFFERS = """
    canonicalize, cse, func.func(lower-vector-mask), eliminate-empty-tensors,
    one-shot-bufferize{bufferize-function-boundaries allow-return-allocs-from-loops
        function-boundary-type-conversion=identity-layout-map},
    canonicalize, cse, canonicalize, drop-equivalent-buffer-results,
    func.func(buffer-loop-hoisting)
"""
_FREEING = "buffer-deallocation-pipeline{private-function-dynamic-ownership}"
_TO_LOOPS = """
    expand-realloc, memref-expand, convert-linalg-to-loops, scf-forall-to-for,
    func.func(lower-vector-mask, lower-vector-multi-reduction), convert-vector-to-scf{full-unroll},
    expand-strided-metadata, lower-affine, convert-complex-to-standard
"""
_TO_LLVM = """
    convert-vector-to-llvm{vector-contract-lowering=outerproduct force-32bit-vector-indices=false},
    lower-affine, convert-scf-to-cf, finalize-memref-to-llvm{use-generic-functions=%s},
    convert-to-llvm, arith-expand{include-bf16 include-f8e8m0 include-f4e2m1}, convert-to-llvm,
    reconcile-unrealized-casts
"""
_MANAGING = (memref.Dealloc, memref.Realloc, bufferization.Dealloc, bufferization.DeallocTensor)
# LLVM has no intrinsics for these, and the usual formulas for the last two lose precision.
_FROM_LIBM = (
    *(math.Acosh, math.Asinh, math.Atanh, math.Cbrt, math.Erf, math.Erfc),
    *(math.ExpM1, math.Log1p),
)


@pattern(linalg.Pack, linalg.UnPack, linalg.Softmax)
def spell_out(op: linalg.Pack | linalg.UnPack | linalg.Softmax, rw: Rewriter) -> Outcome:
    """A pack, an unpack or a softmax -> the ops that it stands for"""
    if isinstance(op, linalg.Softmax):
        made = decompose_softmax(op, rw)
        return made if isinstance(made, Declined) else REWRITTEN
    if isinstance(op, linalg.Pack):
        lower_pack(op, rw)
    else:
        lower_unpack(op, rw)
    return REWRITTEN


@pattern(memref.Copy)
def copy_in_loops(op: memref.Copy, rw: Rewriter) -> Outcome:
    """memref.copy -> linalg.copy, whose loops LLVM vectorizes, unless it is one `memcpy`"""
    types = [type for type in op.operand_types if isinstance(type, MemRefType)]
    if len(types) < 2 or all(type.layout is None for type in types):
        return Declined("the buffers are contiguous, or of unknown rank")
    return rw.replace(op, linalg.Copy(op.source, op.target))


@register_pass("lower-all-to-llvm")
def lower_all_to_llvm(module: Op, *, use_generic_functions: bool = False) -> None:
    """Lower everything to the LLVM dialect, from tensors, Linalg, vectors or loops.

    Tensors become contiguous buffers. They are freed if the program manages no memory itself.
    """

    def run(steps: str) -> None:
        PassManager(verify_each=False).run(parse_pipeline(steps), module)

    run("test-transform-dialect-erase-schedule, convert-elementwise-to-linalg")
    ops = module.walk()
    if any(map(_has_tensors, ops)):
        is_automatic = not any(map(_manages_memory, ops))
        apply_patterns(module, [spell_out])
        for function in module.walk(func.Func):
            _promise_only_to_read(function)
        run(_TO_BUFFERS)
        if is_automatic:
            run(_FREEING)
    run("convert-bufferization-to-memref")
    apply_patterns(module, [copy_in_loops, *BY_ROWS])
    run(_TO_LOOPS)
    apply_patterns(module, FORMULAS)
    call_libm_for(module, _FROM_LIBM)
    run(_TO_LLVM % str(use_generic_functions).lower())


def _promise_only_to_read(function: func.Func) -> None:
    """A tensor is a value, so a function that is defined elsewhere has no right to change it."""
    inputs = function.function_type.inputs
    if function.is_external and not function.arg_attrs:
        reads = {"bufferization.access": StringAttr("read")}
        entries = [DictionaryAttr(reads if ANY_TENSOR.accepts(type) else {}) for type in inputs]
        function.update(arg_attrs=entries)


def _has_tensors(op: Op) -> bool:
    arguments = [each for region in op.regions for b in region.blocks for each in b.arguments]
    return any(map(is_tensor, [*op.results, *arguments]))


def _manages_memory(op: Op) -> bool:
    """Or has branches or addresses, which deallocation cannot follow."""
    return bool(op.successors) or op.dialect == "llvm" or isinstance(op, _MANAGING)
