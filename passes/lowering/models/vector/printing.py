"""`vector.print` calls the functions of MLIR's runner library."""

from __future__ import annotations

from pyopt.dialects import arith, llvm, vector
from pyopt.ir import Op, Type, Value
from pyopt.ir.types import BF16, F16, F32, F64, I16, I32, I64, INDEX, FloatType, IntegerType
from pyopt.rewrite import Declined, Outcome

from ...emitter import Emitter, lowering
from ...printing import print_string

# The number by which `printApFloat` knows each format.
_SMALL_FLOATS = {
    "f8E5M2": 7,
    "f8E5M2FNUZ": 8,
    "f8E4M3": 9,
    "f8E4M3FN": 10,
    "f8E4M3FNUZ": 11,
    "f8E4M3B11FNUZ": 12,
    "f8E3M4": 13,
    "f8E8M0FNU": 15,
    "f6E3M2FN": 16,
    "f6E2M3FN": 17,
    "f4E2M1FN": 18,
}


@lowering(vector.Print)
def lower_print(op: vector.Print, e: Emitter) -> Outcome:
    if op.source is not None:
        if not _is_printable(op.source.type):
            return Declined("the library prints only scalars, and none wider than 64 bits")
        _print_number(e, op, op.source)
    if op.string is not None:
        print_string(e, op, op.string, "vector_print_str", "printString")
    elif op.punctuation != "no_punctuation":
        _call(e, op, f"print{op.punctuation.capitalize()}")
    return e.rw.erase(op)


def _is_printable(type: Type) -> bool:
    if isinstance(type, IntegerType):
        return type.width <= 64
    return type in (INDEX, F16, BF16, F32, F64) or str(type) in _SMALL_FLOATS


def _print_number(e: Emitter, op: Op, number: Value) -> None:
    type, value = number.type, e[number]
    if type in (F32, F64, F16, BF16):
        bits = value if type in (F32, F64) else e(llvm.Bitcast(value, I16))
        _call(e, op, f"print{str(type).upper()}", bits)
    elif isinstance(type, FloatType):
        format = e.number(_SMALL_FLOATS[str(type)], I32)
        _call(e, op, "printApFloat", format, e(llvm.ZExt(value, I64)))
    else:
        is_unsigned = not isinstance(type, IntegerType) or type.signedness == "u"
        if value.type is not I64:
            is_never_negative = is_unsigned or value.type is IntegerType(1)
            value = e((arith.ExtUI if is_never_negative else arith.ExtSI)(value, I64))
        _call(e, op, "printU64" if is_unsigned else "printI64", value)


def _call(e: Emitter, user: Op, function: str, *arguments: Value) -> None:
    e.declare(user, function, llvm.VOID, *[argument.type for argument in arguments])
    e.rw.insert(llvm.Call(function, arguments))
