"""The dialect's enumerations, and the kinds of property that hold them."""

from __future__ import annotations

from ...ir.affine import AffineMap
from ...ir.attributes import EnumAttr
from ...ir.constraints import Kind, array_kind, attribute_kind


class IteratorType(EnumAttr):
    mnemonic, cpp_name = "linalg.iterator_type", "::mlir::utils::IteratorType"
    cases = ("parallel", "reduction")


class TypeFn(EnumAttr):
    mnemonic, cpp_name = "linalg.type_fn", "::mlir::linalg::TypeFn"
    cases = ("cast_signed", "cast_unsigned")


class UnaryFn(EnumAttr):
    mnemonic, cpp_name = "linalg.unary_fn", "::mlir::linalg::UnaryFn"
    cases = (
        "exp", "log", "abs", "ceil", "floor", "negf", "reciprocal", "round", "sqrt", "rsqrt",
        "square", "tanh", "erf",
    )  # fmt: skip


class BinaryFn(EnumAttr):
    mnemonic, cpp_name = "linalg.binary_fn", "::mlir::linalg::BinaryFn"
    cases = (
        "add", "sub", "mul", "div", "div_unsigned", "max_signed", "min_signed", "max_unsigned",
        "min_unsigned", "powf",
    )  # fmt: skip


class TernaryFn(EnumAttr):
    mnemonic, cpp_name = "linalg.ternary_fn", "::mlir::linalg::TernaryFn"
    cases = ("select",)


class ElementwiseKind(EnumAttr):
    mnemonic, cpp_name = "linalg.elementwise_kind", "::mlir::linalg::ElementwiseKind"
    cases = UnaryFn.cases + BinaryFn.cases + TernaryFn.cases


def _case_of(enumeration: type[EnumAttr]) -> Kind[str]:
    return Kind("", lambda a: isinstance(a, enumeration), lambda a: a.value, enumeration)


MAP_LIST = array_kind("AffineMap array attribute", attribute_kind("", AffineMap))
ITERATOR_LIST = array_kind("Iterator type should be an enum.", _case_of(IteratorType))
CAST_KIND = _case_of(TypeFn)
ELEMENTWISE_KIND = _case_of(ElementwiseKind)
