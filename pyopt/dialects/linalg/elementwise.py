"""The named ops that compute each element on its own."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Value
from ...ir.affine import AffineMap
from ...ir.attributes import FloatAttr, IntegerAttr
from ...ir.fields import OptionalProperty, Property
from ...ir.types import BUFFERS, F64, I32, I64, INDEX, TENSORS
from .attributes import CAST_KIND, ELEMENTWISE_KIND, MAP_LIST, BinaryFn, ElementwiseKind, UnaryFn
from .formula import Formula
from .named import Form, NamedOp, UserMapped
from .scalars import ScalarBuilder
from .shapes import Maps, element_of, shape_of

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader


class Pointwise(NamedOp):
    """Has a loop for each dimension of its init. An input of rank 0 is broadcast."""

    casts = memoizes_maps = False

    @property
    def indexing_maps(self) -> Maps:
        return _pointwise_maps(tuple([len(shape_of(value.type)) for value in self.operands]))

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return ("parallel",) * _rank(self)


def _rank(op: NamedOp) -> int:
    return len(shape_of(op.operands[-1].type)) if op.operands else 0


@cache
def _pointwise_maps(ranks: tuple[int, ...]) -> Maps:
    loops = ranks[-1] if ranks else 0
    whole, scalar = AffineMap.identity(loops), AffineMap(loops, 0, ())
    return tuple([whole if rank else scalar for rank in ranks])


class Fill(Pointwise, name="linalg.fill"):
    formula = Formula("Out = value")

    def __init__(self, value: Value, init: Value) -> None:
        super().__init__([value], init)

    @property
    def value(self) -> Value:
        return self.operands[0]

    @property
    def init(self) -> Value:
        return self.operands[1]

    def verify(self) -> None:
        if len(self.inputs) != 1 or len(self.operands) != 2:
            raise self.plain_error("expected op with 1 input and 1 output")
        value, init = self.operands
        if isinstance(value.type, TENSORS + BUFFERS):
            raise self.plain_error("expected op with scalar input")
        if value.type is not (element := element_of(init.type)):
            raise self.error(
                f"expected fill value type ('{value.type}') to match output element type "
                f"('{element}')"
            )


class Copy(Pointwise, name="linalg.copy"):
    formula, casts = Formula("Out = In"), True
    cast = OptionalProperty(CAST_KIND)

    def __init__(self, input: Value, init: Value, *, unsigned: bool = False) -> None:
        super().__init__([input], init, cast="cast_unsigned" if unsigned else None)


class Exp(Pointwise, name="linalg.exp"):
    formula = Formula("Out = exp(In)")


class Log(Pointwise, name="linalg.log"):
    formula = Formula("Out = log(In)")


class Abs(Pointwise, name="linalg.abs"):
    formula = Formula("Out = abs(In)")


class Ceil(Pointwise, name="linalg.ceil"):
    formula = Formula("Out = ceil(In)")


class Floor(Pointwise, name="linalg.floor"):
    formula = Formula("Out = floor(In)")


class NegF(Pointwise, name="linalg.negf"):
    formula = Formula("Out = negf(In)")


class Reciprocal(Pointwise, name="linalg.reciprocal"):
    formula = Formula("Out = reciprocal(In)")


class Round(Pointwise, name="linalg.round"):
    formula = Formula("Out = round(In)")


class Sqrt(Pointwise, name="linalg.sqrt"):
    formula = Formula("Out = sqrt(In)")


class Rsqrt(Pointwise, name="linalg.rsqrt"):
    formula = Formula("Out = rsqrt(In)")


class Square(Pointwise, name="linalg.square"):
    formula = Formula("Out = square(In)")


class Tanh(Pointwise, name="linalg.tanh"):
    formula = Formula("Out = tanh(In)")


class Erf(Pointwise, name="linalg.erf"):
    formula = Formula("Out = erf(In)")


class Add(Pointwise, name="linalg.add"):
    formula = Formula("Out = A + B")


class Sub(Pointwise, name="linalg.sub"):
    formula = Formula("Out = A - B")


class Mul(Pointwise, name="linalg.mul"):
    formula = Formula("Out = A * B")


class Div(Pointwise, name="linalg.div"):
    formula = Formula("Out = A / B")


class DivUnsigned(Pointwise, name="linalg.div_unsigned"):
    formula = Formula("Out = div_unsigned(A, B)")


class Max(Pointwise, name="linalg.max"):
    formula = Formula("Out = max_signed(A, B)")


class Min(Pointwise, name="linalg.min"):
    formula = Formula("Out = min_signed(A, B)")


class PowF(Pointwise, name="linalg.powf"):
    formula = Formula("Out = powf(A, B)")


class Select(Pointwise, name="linalg.select"):
    formula = Formula("Out = select(Condition, A, B)")


class Elementwise(UserMapped, name="linalg.elementwise"):
    """Any of the functions above, on operands that its maps may transpose and broadcast."""

    syntax, hidden = "elementwise", (*UserMapped.hidden, "kind")
    kind = Property(ELEMENTWISE_KIND)

    @property
    def arity(self) -> int:
        return 2 if self.kind in UnaryFn.cases else 3 if self.kind in BinaryFn.cases else 4

    @property
    def default_maps(self) -> Maps:
        return (AffineMap.identity(_rank(self)),) * self.arity

    @property
    def iterator_types(self) -> tuple[str, ...]:
        return ("parallel",) * _rank(self)

    def compute(self, b: ScalarBuilder) -> Value:
        return b.apply(self.kind, *b.block.arguments[:-1])

    @classmethod
    def parse_kind(
        cls, r: Reader, kind: Attribute, offset: int, maps: Attribute | None, form: Form
    ) -> Self:
        if not isinstance(kind, ElementwiseKind):
            raise r.op_error("expected ElementwiseKind attribute", offset)
        op = cls.from_form(r, form, kind=kind)
        op.set_property("indexing_maps", maps or MAP_LIST.encode(op.indexing_maps))
        return op

    def print(self, p: Printer) -> None:
        p.write(" kind=", self.properties["kind"])
        super().print(p)


class FillRng2D(NamedOp, name="linalg.fill_rng_2d"):
    """Pseudo-random numbers between two bounds: a linear congruential step for each index."""

    formula = Formula("Out[m, n] = random(min, max, seed)", "m n")

    def compute(self, b: ScalarBuilder) -> Value:
        low, high, state, out = b.block.arguments

        def integer(value: int) -> Value:
            return b.constant(IntegerAttr(value, I64), I64)

        offset = b.cast(integer(2**31 - 1), F64)
        counters = [b.cast(b.emit("linalg.index", INDEX, dim=dim), I32) for dim in (1, 0)]
        for counter in reversed(counters):
            mixed = b.apply("add", counter, state)
            scaled = b.apply("mul", mixed, b.cast(integer(1103515245), I32))
            state = b.apply("add", scaled, b.cast(integer(12345), I32))
        draw = b.apply("add", offset, b.cast(state, F64))
        width = b.apply("sub", high, low)
        step = b.apply("mul", width, b.constant(FloatAttr(2.3283064e-10, F64), F64))
        return b.cast(b.apply("add", b.apply("mul", draw, step), low), out.type)
