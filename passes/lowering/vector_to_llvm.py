"""`-convert-vector-to-llvm`: rewrites vector ops into simpler ones, and lowers those."""

from __future__ import annotations

from typing import Literal

from pyopt.dialects import llvm, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.ir import Op, Value
from pyopt.ir.types import INDEX, VectorType
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, apply_patterns, pattern
from pyopt.rewrite.conversion import Target

from .emitter import Options
from .to_llvm import LLVM_AND_CASTS, lower_to_llvm
from .vector_preparation import patterns_before_llvm


@register_pass("convert-vector-to-llvm", title="ConvertVectorToLLVMPass")
def convert_vector_to_llvm(
    root: Op,
    *,
    reassociate_fp_reductions: bool = False,
    force_32bit_vector_indices: bool = True,
    use_vector_alignment: bool = False,
    vector_contract_lowering: Literal["dot", "llvmintr", "outerproduct", "parallelarith"] = "dot",
    vector_transpose_lowering: Literal[
        "eltwise", "llvmintr", "shuffle1d", "shuffle16x16"
    ] = "eltwise",
    enable_amx: bool = False,
    enable_arm_bf16: bool = False,
    enable_arm_i8mm: bool = False,
    enable_arm_neon: bool = False,
    enable_arm_sve: bool = False,
    enable_x86vector: bool = False,
) -> None:
    """Lower vector ops to LLVM and arith.

    Transfers of several dimensions and prints of whole vectors need `-convert-vector-to-scf`
    first. The `enable-` options change nothing, as pyopt has none of those dialects.
    """
    patterns = patterns_before_llvm(
        contract_lowering=vector_contract_lowering,
        transpose_lowering=vector_transpose_lowering,
        narrow_indices=force_32bit_vector_indices,
    )
    if vector_contract_lowering == "llvmintr":
        patterns = [multiply_matrices, *patterns]
    if vector_transpose_lowering == "llvmintr":
        patterns = [transpose_matrix, *patterns]
    apply_patterns(root, patterns)
    options = Options(
        reassociate=reassociate_fp_reductions,
        narrow_indices=force_32bit_vector_indices,
        vector_alignment=use_vector_alignment,
    )
    target = Target(legal=[*LLVM_AND_CASTS, "arith", "memref"])
    lower_to_llvm(root, ["vector"], target=target, options=options)


def _is_matrix(value: Value) -> bool:
    return vector.rank_of(value.type) == 2 and not vector.vector_type(value).is_scalable


def _flattened(rw: Rewriter, matrix: Value) -> Value:
    type = vector.vector_type(matrix)
    return rw.value(vector.ShapeCast(matrix, type.with_shape([type.num_elements])))


def _transposed_if(rw: Rewriter, matrix: Value, is_reversed: bool) -> Value:
    return rw.value(vector.Transpose(matrix, (1, 0))) if is_reversed else matrix


@pattern(vector.Contract, benefit=100)
def multiply_matrices(op: vector.Contract, rw: Rewriter) -> Outcome:
    """contract(a, b, c) -> c + matrix.multiply(a, b), for a compiler that takes them by rows"""
    if op.masking or op.kind != "add" or not all(map(_is_matrix, op.operands)):
        return Declined("it is not a plain sum over matrices of fixed sizes")
    if [sorted(loops) for loops in op.loops] != [[0, 2], [1, 2], [0, 1]]:
        return Declined("the loops are not those of a matrix product")
    element = op.lhs.type.element
    if element is INDEX or any(vector.vector_type(v).element is not element for v in op.operands):
        return Declined("the elements are not numbers of one type")
    lhs = _transposed_if(rw, op.lhs, op.loops[0] != (0, 2))
    rhs = _transposed_if(rw, op.rhs, op.loops[1] != (2, 1))
    m, n, k = [dim.size for dim in op.loop_dims]
    flat = llvm.intrinsic(
        "matrix.multiply",
        _flattened(rw, lhs),
        _flattened(rw, rhs),
        result=VectorType([m * n], element),
        lhs_rows=m,
        lhs_columns=k,
        rhs_columns=n,
    )
    product = rw.value(vector.ShapeCast(rw.value(flat), VectorType([m, n], element)))
    product = _transposed_if(rw, product, op.loops[2] != (0, 1))
    return rw.replace(op, (Arithmetic(rw)(op.acc) + product).value)


@pattern(vector.Transpose, benefit=100)
def transpose_matrix(op: vector.Transpose, rw: Rewriter) -> Outcome:
    """transpose(a) -> matrix.transpose(a)"""
    if not _is_matrix(op.source) or op.permutation != (1, 0) or op.source.type.element is INDEX:
        return Declined("it does not transpose a matrix of numbers, of fixed sizes")
    rows, columns = op.result.type.shape
    flat = llvm.intrinsic("matrix.transpose", _flattened(rw, op.source), rows=rows, columns=columns)
    return rw.replace(op, vector.ShapeCast(rw.value(flat), op.result.type))
