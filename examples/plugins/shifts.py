from pyopt import Op, Rewriter, constant_int, register_pass
from pyopt.dialects import arith
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import IntegerType


@register_pass("multiply-to-shift")
def multiply_to_shift(module: Op, *, smallest: int = 2) -> None:
    """Turn x * 2**k into x << k, for factors from `smallest` up."""
    for op in module.walk(arith.MulI):
        factor, type = constant_int(op.rhs) or 0, op.result.type
        if factor >= max(smallest, 1) and factor.bit_count() == 1 and isinstance(type, IntegerType):
            rw = Rewriter(before=op)
            amount = rw.constant(IntegerAttr(factor.bit_length() - 1, type))
            rw.replace(op, arith.ShLI(op.lhs, amount))
