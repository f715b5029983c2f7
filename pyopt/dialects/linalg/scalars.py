"""The scalar ops that a named op's body is made of, chosen by the types of their operands."""

from __future__ import annotations

from functools import cache

from ...ir import Attribute, Block, Diagnostic, Type, Value
from ...ir.attributes import FloatAttr
from ...ir.diagnostics import report
from ...ir.folding import constant_op
from ...ir.locations import UNKNOWN, Location
from ...ir.registry import op_class
from ...ir.types import INDEX, ComplexType, FloatType, IntegerType
from .attributes import UnaryFn


class UnsupportedTypesError(Exception):
    """A function has no meaning on its operands' types."""


_UNARY = {"abs": "math.absf", "negf": "arith.negf"}  # The others have their names in `math`.

# For complex numbers, floats, integers and booleans.
_BINARY = {
    "add": ("complex.add", "arith.addf", "arith.addi", "arith.ori"),
    "sub": ("complex.sub", "arith.subf", "arith.subi", None),
    "mul": ("complex.mul", "arith.mulf", "arith.muli", "arith.andi"),
    "div": ("complex.div", "arith.divf", "arith.divsi", None),
    "div_unsigned": (None, None, "arith.divui", None),
    "max_signed": (None, "arith.maximumf", "arith.maxsi", "arith.maxsi"),
    "min_signed": (None, "arith.minimumf", "arith.minsi", "arith.minsi"),
    "max_unsigned": (None, None, "arith.maxui", None),
    "min_unsigned": (None, None, "arith.minui", None),
    "powf": (None, "math.powf", "math.powf", "math.powf"),
}
_COMPLEX, _FLOAT, _INTEGER, _BOOLEAN = range(4)


class ScalarBuilder:
    """Appends to a body. It folds nothing, since a body's ops are part of what an op prints."""

    def __init__(self, block: Block, location: Location = UNKNOWN) -> None:
        self.block, self.location = block, location
        self.has_warned = False

    def emit(self, name: str, type: Type, *operands: Value, **properties: object) -> Value:
        op = op_class(name).create(operands, [type], **properties)
        self.block.append(op)
        return op.results[0]

    def constant(self, value: Attribute, type: Type) -> Value:
        op = constant_op(value, type)
        assert op is not None
        self.block.append(op)
        return op.results[0]

    def apply(self, function: str, *operands: Value) -> Value:
        """Applies a case of `ElementwiseKind`."""
        if function in _BINARY:
            return self._binary(function, *operands)
        if function in UnaryFn.cases:
            return self._unary(function, *operands)
        return self.emit("arith.select", operands[2].type, *operands)

    def _unary(self, function: str, x: Value) -> Value:
        type = x.type
        if not isinstance(type, FloatType):
            raise UnsupportedTypesError("unsupported non numeric type")
        if function == "reciprocal":
            return self.emit("arith.divf", type, self.constant(FloatAttr(1, type), type), x)
        if function == "square":
            return self.emit("arith.mulf", type, x, x)
        return self.emit(_UNARY.get(function) or f"math.{function}", type, x)

    def _binary(self, function: str, x: Value, y: Value) -> Value:
        domain = _domain(x.type, y.type)
        if name := _BINARY[function][domain]:
            return self.emit(name, x.type, x, y)
        verb, _, signedness = function.partition("_")
        if signedness == "unsigned":
            raise UnsupportedTypesError(f"unsupported operation: unsigned {verb} not on uint")
        what = "bools" if domain == _BOOLEAN else "complex numbers"
        raise UnsupportedTypesError(f"unsupported operation: {verb} with {what}")

    def cast(self, x: Value, to: Type, unsigned: bool = False) -> Value:
        """Where there is no such conversion, warns and leaves the value for the verifier."""
        source = x.type
        if source is to:
            return x
        if name := _conversion(source, to, "ui" if unsigned else "si"):
            return self.emit(name, to, x)
        if isinstance(to, ComplexType) and isinstance(part := to.element, FloatType):
            if isinstance(source, ComplexType) and isinstance(source.element, FloatType):
                halves = [self.emit(f"complex.{half}", source.element, x) for half in ("re", "im")]
                return self.emit("complex.create", to, *[self.cast(half, part) for half in halves])
            if isinstance(source, FloatType | IntegerType):
                real, zero = self.cast(x, part, unsigned), self.constant(FloatAttr(0, part), part)
                return self.emit("complex.create", to, real, zero)
        if type(source) is not type(to):
            message = f"could not cast operand of type '{source}' to '{to}'"
            report(Diagnostic(message, self.location, "warning"))
            self.has_warned = True
        return x


@cache
def _domain(x: Type, y: Type) -> int:
    match x, y:
        case ComplexType(), ComplexType():
            return _COMPLEX
        case FloatType(), FloatType():
            return _FLOAT
        case IntegerType(width=1), IntegerType(width=1):
            return _BOOLEAN
        case IntegerType(), IntegerType():
            return _INTEGER
    raise UnsupportedTypesError(
        "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or "
        f"allInteger, got '{x}' and '{y}'"
    )


def _conversion(source: Type, to: Type, sign: str) -> str | None:
    match source, to:
        case FloatType(), IntegerType():
            return f"arith.fpto{sign}"
        case IntegerType(), FloatType():
            return f"arith.{sign}tofp"
        case IntegerType(width=before), IntegerType(width=after) if before != after:
            return f"arith.ext{sign}" if before < after else "arith.trunci"
        case FloatType(width=before), FloatType(width=after) if before != after:
            return "arith.extf" if before < after else "arith.truncf"
    return "arith.index_cast" if source is INDEX and isinstance(to, IntegerType) else None
