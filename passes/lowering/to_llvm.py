"""The passes that lower dialects to LLVM. They differ in which dialects' lowerings they apply."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cache, wraps

from pyopt.dialects.builtin import UnrealizedConversionCast
from pyopt.dialects.llvm.sizes import declared_pointer_widths
from pyopt.ir import Builder, Op, Type, Value
from pyopt.ir.attributes import UNIT, IntegerAttr
from pyopt.ir.registry import load_dialect, op_class
from pyopt.ir.types import INDEX
from pyopt.pipeline import register_pass
from pyopt.rewrite import Pattern
from pyopt.rewrite.conversion import Conversion, Kind, Target, conversion, convert

from .complex_division import Range
from .descriptors import from_parameters
from .emitter import LOWERINGS, Code, Emitter, Options
from .type_converter import Buffer, LLVMTypes

LLVM_AND_CASTS: tuple[Kind, ...] = ("llvm", UnrealizedConversionCast)


class _Types(LLVMTypes):
    def join(self, b: Builder, parts: Sequence[Value], original: Type) -> Value | None:
        if not isinstance(original, Buffer):
            return None
        return from_parameters(Code(b, self), parts, original)


def lower_to_llvm(
    root: Op,
    dialects: Collection[str],
    *,
    target: Target | None = None,
    types: LLVMTypes | None = None,
    options: Options | None = None,
) -> bool:
    """Applies the lowerings of the dialects, or of all if none is named."""
    converter = _Types() if types is None else types

    @cache
    def emitter(rw: Conversion) -> Emitter:
        return Emitter(rw, converter, options or Options())

    def patterns_for(kind: type[Op]) -> list[Pattern]:
        lower = LOWERINGS.find(kind) if not dialects or kind.dialect in dialects else None
        if lower is None:
            return []
        return [conversion(kind)(wraps(lower)(lambda op, rw: lower(op, emitter(rw))))]

    return convert(root, patterns_for, target or Target(LLVM_AND_CASTS), converter)


def _declared_index_width(root: Op) -> int:
    """That of the nearest data layout that gives one, or else 0."""
    for op in (root, *root.ancestors()):
        layout = op.attributes.get("dlti.dl_spec")
        for entry in getattr(layout, "entries", ()):  # Asking for its class would load the dialect.
            if entry.key is INDEX and isinstance(entry.value, IntegerAttr):
                return entry.value.value
    return 0


@register_pass("convert-to-llvm", title="ConvertToLLVMPass")
def convert_to_llvm(
    root: Op,
    *,
    filter_dialects: Sequence[str] = (),
    dynamic: bool = False,
    allow_pattern_rollback: bool = True,
) -> bool:
    """Lower every op that has a lowering to LLVM, or only those of `filter-dialects`.

    With `dynamic`, an index is as wide as the module's `dlti.dl_spec` says.
    `allow-pattern-rollback` makes no difference.
    """
    for dialect in filter_dialects:
        if not load_dialect(dialect):
            raise root.plain_error(f"dialect not loaded: {dialect}")
    types = _Types(_declared_index_width(root) if dynamic else 0)
    return lower_to_llvm(root, filter_dialects, target=Target(["llvm"]), types=types)


@register_pass("convert-arith-to-llvm", title="ArithToLLVMConversionPass")
def convert_arith_to_llvm(root: Op, *, index_bitwidth: int = 0) -> bool:
    """Lower arith ops on scalars and vectors to LLVM.

    Here and in the other lowerings, an `index-bitwidth` of 0 means 64. Those of functions and
    memrefs first look for a width in the module's `dlti.dl_spec`.
    """
    return lower_to_llvm(root, ["arith"], types=_Types(index_bitwidth))


@register_pass("convert-cf-to-llvm", title="ConvertControlFlowToLLVMPass")
def convert_cf_to_llvm(root: Op, *, index_bitwidth: int = 0) -> bool:
    """Lower branches and assertions to LLVM, with the arguments of the blocks that they reach."""
    target = Target(illegal=["cf"], others=True)
    return lower_to_llvm(root, ["cf"], target=target, types=_Types(index_bitwidth))


@register_pass("convert-func-to-llvm", title="ConvertFuncToLLVMPass")
def convert_func_to_llvm(
    root: Op, *, index_bitwidth: int = 0, use_bare_ptr_memref_call_conv: bool = False
) -> bool:
    """Lower functions, calls and returns to LLVM.

    A memref is passed as the fields of its descriptor; with `use-bare-ptr-memref-call-conv`, a
    static one as a pointer. Several results are returned as a struct. A pointer is as wide as the
    module's `llvm.data_layout` says.
    """
    options = Options(bare_pointers=use_bare_ptr_memref_call_conv)
    types = _Types(index_bitwidth or _declared_index_width(root), declared_pointer_widths(root))
    return lower_to_llvm(root, ["func"], types=types, options=options)


@register_pass("llvm-request-c-wrappers", op_class("func.func"), title="LLVMRequestCWrappersPass")
def llvm_request_c_wrappers(function: Op) -> None:
    """Mark functions `llvm.emit_c_interface`, so that lowering adds `_mlir_ciface_` wrappers."""
    function.set_attribute("llvm.emit_c_interface", UNIT)


@register_pass("convert-index-to-llvm", title="ConvertIndexToLLVMPass")
def convert_index_to_llvm(root: Op, *, index_bitwidth: int = 0) -> bool:
    """Lower the index dialect to LLVM."""
    target = Target(legal=["llvm"], illegal=["index"])
    return lower_to_llvm(root, ["index"], target=target, types=_Types(index_bitwidth))


@register_pass("convert-math-to-llvm", title="ConvertMathToLLVMPass")
def convert_math_to_llvm(root: Op, *, approximate_log1p: bool = True) -> bool:
    """Lower the math ops that LLVM has intrinsics for. `log1p(x)` becomes `log(1 + x)`."""
    return lower_to_llvm(root, ["math"], options=Options(approximate_log1p=approximate_log1p))


@register_pass("convert-ub-to-llvm", title="UBToLLVMConversionPass")
def convert_ub_to_llvm(root: Op, *, index_bitwidth: int = 0) -> bool:
    """Lower `ub.poison` and `ub.unreachable` to LLVM."""
    return lower_to_llvm(root, ["ub"], types=_Types(index_bitwidth))


@register_pass("convert-complex-to-llvm", title="ConvertComplexToLLVMPass")
def convert_complex_to_llvm(root: Op, *, complex_range: Range = "basic") -> bool:
    """Lower complex numbers to structs, with their arithmetic.

    Their other functions need `-convert-complex-to-standard` first.
    """
    options = Options(improved_division=complex_range == "improved")
    target = Target(legal=LLVM_AND_CASTS, illegal=["complex"])
    return lower_to_llvm(root, ["complex"], target=target, options=options)


@register_pass("finalize-memref-to-llvm", title="FinalizeMemRefToLLVMConversionPass")
def finalize_memref_to_llvm(
    root: Op,
    *,
    index_bitwidth: int = 0,
    use_aligned_alloc: bool = False,
    use_generic_functions: bool = False,
) -> bool:
    """Lower memrefs to descriptors. Subviews and reshapes need `-expand-strided-metadata` first.

    Memory comes from `malloc`, or `aligned_alloc`; with `use-generic-functions`, from functions
    whose names start with `_mlir_memref_to_llvm_`.
    """
    options = Options(aligned_alloc=use_aligned_alloc, generic_functions=use_generic_functions)
    types = _Types(index_bitwidth or _declared_index_width(root))
    return lower_to_llvm(root, ["memref"], types=types, options=options)
