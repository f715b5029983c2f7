"""`-convert-math-to-libm`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import product

from pyopt.dialects import arith, func, math, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.ir import Op, Region, Value
from pyopt.ir.attributes import UNIT
from pyopt.ir.types import BF16, F16, F32, F64, FunctionType, VectorType, element_type
from pyopt.pipeline import register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter, pattern
from pyopt.rewrite.conversion import Kind, Target, convert

from .symbols import Declarations


@pattern(*math.LIBM_NAMES)
def unroll_vector(op: Op, rw: Rewriter) -> Outcome:
    """f(vector) -> f of each element"""
    type = op.results[0].type
    if not isinstance(type, VectorType):
        return Declined("the operands are not vectors")
    if type.is_scalable or type.element not in (F16, BF16, F32, F64):
        return Declined("the vector is scalable, or libm has no function for its elements")
    result = Arithmetic(rw).constant(0, type).value
    for position in product(*map(range, type.shape)):
        scalars = [rw.value(vector.Extract(operand, position)) for operand in op.operands]
        result = rw.value(vector.Insert(_alike(rw, op, scalars), result, position))
    return rw.replace(op, result)


@pattern(*math.LIBM_NAMES)
def compute_in_f32(op: Op, rw: Rewriter) -> Outcome:
    """f(x: f16) -> truncf(f(extf(x)))"""
    type = op.results[0].type
    if type not in (F16, BF16):
        return Declined("the operands are not 16-bit floats")
    widened = [rw.value(arith.ExtF(operand, F32)) for operand in op.operands]
    return rw.replace(op, arith.TruncF(_alike(rw, op, widened), type))


def _alike(rw: Rewriter, op: Op, operands: list[Value]) -> Value:
    return rw.value(op.create(operands, [element_type(operands[0].type)]))


@register_pass("convert-math-to-libm", title="ConvertMathToLibmPass")
def convert_math_to_libm(module: Op) -> bool:
    """Replace math ops by calls of the C library's functions. It is an error if there is none."""
    return call_libm_for(module, ["math"])


def call_libm_for(module: Op, kinds: Iterable[Kind]) -> bool:
    declarations = Declarations()

    @pattern(*math.LIBM_NAMES)
    def call_libm(op: Op, rw: Rewriter) -> Outcome:
        """math.sin(x: f32) -> call @sinf(x)"""
        type = op.results[0].type
        if type not in (F32, F64):
            return Declined("libm takes only f32 and f64")
        name = math.LIBM_NAMES[op.__class__] + "f" * (type is F32)
        signature = FunctionType(op.operand_types, [type])
        function = declarations.ensure(rw, op, name, lambda: _declaration(name, signature))
        if not isinstance(function, func.Func) or function.function_type is not signature:
            return Declined("another symbol has the function's name")
        return rw.replace(op, func.Call(name, op.operands, [type]))

    target = Target(illegal=kinds, others=True)
    return convert(module, [unroll_vector, compute_in_f32, call_libm], target)


def _declaration(name: str, type: FunctionType) -> Op:
    function = func.Func.create(
        sym_name=name, function_type=type, sym_visibility="private", body=Region()
    )
    function.set_attribute("llvm.readnone", UNIT)
    return function
