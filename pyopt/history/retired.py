"""Named Linalg ops that are gone. Each becomes the `linalg.generic` that it stood for.

The generic op's `doc` keeps the old name, and its discardable attributes the old properties. It is
printed under that name again only if it still does what the named op would.
"""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, ClassVar, Self

from ..dialects import linalg
from ..dialects.linalg import Formula
from ..dialects.linalg.attributes import CAST_KIND, BinaryFn, ElementwiseKind, UnaryFn
from ..dialects.linalg.convolutions import Strided1D, Strided2D, Strided3D
from ..dialects.linalg.forms import Parts, print_attributes, segment_sizes
from ..dialects.linalg.named import MEMOIZED_MAPS, Form
from ..dialects.linalg.scalars import ScalarBuilder, UnsupportedTypesError
from ..dialects.linalg.shapes import Maps, shape_of
from ..ir import Attributes, Diagnostic, Op, Region, Type, Value
from ..ir.attributes import FloatAttr
from ..ir.constraints import I64_LIST, attribute_kind
from ..ir.equivalence import regions_match
from ..ir.fields import OptionalProperty
from ..ir.layout import SEGMENT_SIZES
from ..ir.signatures import check_fields
from ..ir.types import F64, MemRefType, ShapedType, TensorType
from ..syntax.tokens import Token
from .editing import recreated, substitute

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader


class Retired(linalg.NamedOp):
    """`old_name` is not registered, so only an old reading can find the op."""

    memoizes_maps = False

    def __init_subclass__(cls, old_name: str = "") -> None:
        super().__init_subclass__()
        cls.name, cls.dialect = f"linalg.{old_name}", "linalg"

    def upgrade(self) -> None:
        check_fields(self)
        kept = {key: value for key, value in self.properties.items() if key != SEGMENT_SIZES}
        maps, iterators = self.indexing_maps, self.iterator_types
        generic = linalg.Generic(self.inputs, self.outputs, maps, iterators, self.body.take())
        if generic.result_types != self.result_types:
            raise self.error("expected a result of the type of each tensor output")
        generic.update(doc=self.name)
        generic.attributes = kept
        self.set_attribute(MEMOIZED_MAPS, None)
        substitute(self, generic)

    def rebuild_body(self) -> None:
        for block in [block for region in self.regions for block in region.blocks]:
            block.erase()
        self.regions = (Region(),)
        self.regions[0].parent = self
        try:
            self._build_body(self.location)
        except UnsupportedTypesError as problem:
            raise self.error(str(problem)) from None

    @classmethod
    def _in_place_of(cls, op: linalg.Generic) -> Self | None:
        """A detached op of this kind that does the same."""
        if op.doc != cls.name or op.library_call or len(op.outputs) != 1:
            return None
        sizes = segment_sizes(len(op.inputs), 1)
        named = cls.create(op.operands, op.result_types, sizes, op.attributes, [Region()])
        try:
            check_fields(named)
            if len(named.operands) == named.arity:
                named._build_body()
                loops = named.indexing_maps, named.iterator_types
                if loops == (op.indexing_maps, op.iterator_types) and regions_match(named, op):
                    return named
        except (Diagnostic, UnsupportedTypesError):
            pass
        named.erase()
        return None

    @classmethod
    def fits(cls, op: Op) -> bool:
        named = cls._in_place_of(op) if isinstance(op, linalg.Generic) else None
        if named:
            named.erase()
        return named is not None

    @classmethod
    def restore(cls, op: linalg.Generic) -> None:
        if named := cls._in_place_of(op):
            op.attributes = {}
            substitute(op, named)


class Conv1DNwc(Retired, old_name="conv_1d_nwc"):
    formula = Formula("Out[n, w, f] += In[n, w + s, c] * K[f, s, c]", "n w f s c")


class Conv1DNcw(Retired, old_name="conv_1d_ncw"):
    formula = Formula("Out[n, f, w] += In[n, c, w + s] * K[f, c, s]", "n f w s c")


class Conv2DNhwc(Retired, old_name="conv_2d_nhwc"):
    formula = Formula("Out[n, h, w, f] += In[n, h + r, w + s, c] * K[f, r, s, c]", "n h w f r s c")


class Conv3DNdhwc(Retired, old_name="conv_3d_ndhwc"):
    formula = Formula(
        "Out[n, d, h, w, f] += In[n, d + t, h + r, w + s, c] * K[f, t, r, s, c]",
        "n d h w f t r s c",
    )


class Conv3DNcdhw(Retired, old_name="conv_3d_ncdhw"):
    formula = Formula(
        "Out[n, f, d, h, w] += In[n, c, d + t, h + r, w + s] * K[f, c, t, r, s]",
        "n f d h w t r s c",
    )


class Conv1DNcwWcf(Retired, Strided1D, old_name="conv_1d_input_ncw_filter_wcf"):
    formula = Formula("Out[n, f, w] += In[n, c, w + s] * K[s, c, f]", "n f w s c")


class Conv2DNchwHwcf(Retired, Strided2D, old_name="conv_2d_input_nchw_filter_hwcf"):
    formula = Formula("Out[n, f, h, w] += In[n, c, h + r, w + s] * K[r, s, c, f]", "n f h w r s c")


class Conv3DNcdhwDhwcf(Retired, Strided3D, old_name="conv_3d_input_ncdhw_filter_dhwcf"):
    formula = Formula(
        "Out[n, f, d, h, w] += In[n, c, d + t, h + r, w + s] * K[t, r, s, c, f]",
        "n f d h w t r s c",
    )


class MatmulColumnMajor(Retired, old_name="matmul_column_major"):
    formula = Formula("C[n, m] += A[k, m] * B[n, k]", "n m k")


class SoftPlus2D(Retired, old_name="soft_plus_2d"):
    """log(1 + exp(x))"""

    formula = Formula("Out[m, n] = soft_plus(In[m, n])", "m n")

    def compute(self, b: ScalarBuilder) -> Value:
        input, output = b.block.arguments
        one = b.cast(b.constant(FloatAttr(1, F64), F64), output.type)
        return b.apply("log", b.apply("add", one, b.apply("exp", b.cast(input, output.type))))


@cache
def _convolution(rank: int) -> Formula:
    places, taps = [f"x{i}" for i in range(rank)], [f"z{i}" for i in range(rank)]
    window = "".join([f"{place} + {tap}, " for place, tap in zip(places, taps)])
    return Formula(
        f"Out[{', '.join(['n', *places, 'f'])}] += "
        f"K[{', '.join([*taps, 'c', 'f'])}] * In[n, {window}c]",
        " ".join(["n", *places, "f", "c", *taps]),
    )


class Conv(Retired, old_name="conv"):
    """`linalg.conv(%filter, %input, %output) {strides = [2]} : ...`, on buffers of any rank."""

    syntax, casts = "history.bracketed", False
    strides, dilations = OptionalProperty(I64_LIST), OptionalProperty(I64_LIST)

    @property
    def formula(self) -> Formula:  # type: ignore[override]
        return _convolution(max(len(shape_of(self.operands[-1].type)) - 2, 0))

    @property
    def indexing_maps(self) -> Maps:
        return self.formula.maps(self.strides or (), self.dilations or ())

    @classmethod
    def parse(  # type: ignore[override]
        cls,
        r: Reader,
        offset: int,
        uses: list[Token],
        attributes: Attributes,
        types: list[Type],
        results: list[Type] | None,
    ) -> Self:
        operands = r.values(uses, types, offset)
        if len(operands) != 3:
            raise r.op_error("expected a filter, an input and an output", offset)
        parts = Parts({}, operands[:2], operands[2:])
        return cls.from_form(r, Form(offset, parts, attributes, results or []))

    def upgrade(self) -> None:
        if "padding" in self.attributes:
            raise self.error("with 'padding' is of syntaxes up to 13, and has no equivalent today")
        if not self.regions and len(self.operands) == 3:  # As in generic form.
            self.properties = {**self.properties, **segment_sizes(2, 1)}
            self.rebuild_body()
        super().upgrade()

    def print(self, p: Printer) -> None:
        p.write("(", self.operands, ")")
        print_attributes(p, self, self.hidden)
        p.write(" : ", self.operand_types)


def strip_convolution(op: Op) -> None:
    """`linalg.conv` had neither a body nor segment sizes."""
    if isinstance(op, Conv):
        op.regions = ()
        op.set_property(SEGMENT_SIZES, None)


class Elemwise(Retired, linalg.Pointwise):
    """Applies `fun` to its inputs, converted to the init's element type."""

    default: ClassVar[str]
    cast = OptionalProperty(CAST_KIND)

    def compute(self, b: ScalarBuilder) -> Value:
        *inputs, output = b.block.arguments
        fun, cast = self.properties.get("fun"), self.properties.get("cast")
        unsigned = cast is CAST_KIND.encode("cast_unsigned")
        name = fun.value if isinstance(fun, UnaryFn | BinaryFn) else self.default
        if (name in UnaryFn.cases) != (len(inputs) == 1):
            raise UnsupportedTypesError(f"cannot apply '{name}' to {len(inputs)} inputs")
        return b.apply(name, *[b.cast(input, output.type, unsigned) for input in inputs])

    def upgrade(self) -> None:
        """With nothing to convert or to broadcast, it is today's `linalg.elementwise`."""
        check_fields(self)
        fun = self.properties.get("fun")
        is_plain = len(set(self.operand_types)) == 1 and self.cast is None
        if is_plain and isinstance(fun, UnaryFn | BinaryFn) and len(self.operands) == self.arity:
            self.set_property("fun", None)
            self.set_property("kind", ElementwiseKind(fun.value))
            new = recreated(self, linalg.Elementwise)
            assert isinstance(new, linalg.Elementwise)
            new.update(given_maps=new.default_maps)
        else:
            super().upgrade()


class ElemwiseUnary(Elemwise, old_name="elemwise_unary"):
    formula, default = Formula("Out = fun(In)"), "exp"
    fun = OptionalProperty(attribute_kind("unary function", UnaryFn))


class ElemwiseBinary(Elemwise, old_name="elemwise_binary"):
    formula, default = Formula("Out = fun(A, B)"), "add"
    fun = OptionalProperty(attribute_kind("binary function", BinaryFn))


# The functions that 15 and 16 had.
FIRST_UNARY = ("exp", "log", "abs", "ceil", "floor", "negf")
FIRST_BINARY = ("add", "sub", "mul", "max_signed", "min_signed", "max_unsigned", "min_unsigned")


def applies_one_of(functions: tuple[str, ...], op: Op) -> bool:
    if not isinstance(op, linalg.Elementwise) or len(set(op.operand_types)) != 1:
        return False
    return op.kind in functions and op.indexing_maps == op.default_maps


def restore_elemwise(op: linalg.Elementwise) -> None:
    is_unary, name = op.kind in UnaryFn.cases, op.kind
    op.update(kind=None, given_maps=None)
    op.set_property("fun", UnaryFn(name) if is_unary else BinaryFn(name))
    recreated(op, ElemwiseUnary if is_unary else ElemwiseBinary)


class ConvertingFill(Retired, linalg.Pointwise, old_name="fill"):
    formula, casts = linalg.Fill.formula, True

    @classmethod
    def take_over(cls, op: linalg.Fill) -> bool:
        """Upgrades a fill whose value is not of the element type."""
        check_fields(op)
        match op.operand_types:
            case value, ShapedType(element=element) if value is not element:
                if isinstance(value, TensorType | MemRefType):
                    return False
                fill = recreated(op, cls)
                assert isinstance(fill, cls)
                fill.rebuild_body()
                fill.upgrade()
                return True
        return False


class MatmulUnsigned(Retired, old_name="matmul_unsigned"):
    formula, unsigned = linalg.Matmul.formula, True

    def upgrade(self) -> None:
        check_fields(self)
        recreated(self, linalg.Matmul).update(cast="cast_unsigned", given_maps=self.formula.maps())

    @classmethod
    def fits(cls, op: Op) -> bool:
        is_plain = isinstance(op, linalg.Matmul) and op.indexing_maps == op.default_maps
        return is_plain and op.properties.get("cast") is CAST_KIND.encode("cast_unsigned")

    @classmethod
    def restore(cls, op: Op) -> None:
        assert isinstance(op, linalg.Matmul)
        op.update(cast=None, given_maps=None)
        recreated(op, cls)
