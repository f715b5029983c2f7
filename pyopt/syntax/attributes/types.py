"""Reads the builtin types."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from ...ir.attributes import DictionaryAttr, IntegerAttr, OpaqueAttr, StridedLayoutAttr, StringAttr
from ...ir.floats import FORMATS
from ...ir.interned import Attribute, Type
from ...ir.opaque import DialectAttr, DialectType
from ...ir.registry import FOREIGN_DIALECTS
from ...ir.types import (
    BF16,
    DYNAMIC,
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    INDEX,
    NONE,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    OpaqueType,
    TensorType,
    TupleType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from ..driver import phrase, rule
from ..expectations import expect
from ..tokens import BANG_ID, INTEGER, WORD, Token, repeated
from .state import read_once

if TYPE_CHECKING:
    from ..reader import Reader

action = rule("attributes")

# A word, or a name and its angle brackets, nested at most twice.
_SIMPLE_TYPE = r"!?[\w$.-]++(?:<[^<>\n]*+(?:<[^<>\n]*+>[^<>\n]*+)?>|(?!<))"
_guess_type = re.compile(rf" ?(?:\([^()\n]*+\) -> )?(?:{_SIMPLE_TYPE}|\([^()\n]*+\)(?! *-))").match
# Most types are a shape and a number, which are lexed in one step. The grammar reads the rest.
_SIZES = repeated(r"[1-9][0-9]{0,17}+x|\?x")
_match_plain = re.compile(
    rf" ?(tensor|memref|vector(?!<[^>?]*+\?))<({_SIZES})(\w++)>", re.ASCII
).match
_DYNAMIC_DIGITS = str(DYNAMIC)
_PLAIN_TYPES: dict[str, Callable[[Iterable[int], Type], Type]] = {
    "tensor": TensorType,
    "memref": MemRefType,
    "vector": VectorType,
}
_USUAL_ELEMENTS = {str(type): type for type in (INDEX, I1, I8, I16, I32, I64, F16, BF16, F32, F64)}
is_integer_type = re.compile(r"([su]?)i([0-9]+)").fullmatch

_SCALARS = (IntegerType, IndexType, FloatType)
_TENSOR_ELEMENTS = (*_SCALARS, ComplexType, VectorType, OpaqueType, DialectType)
_MEMREF_ELEMENTS = (*_SCALARS, ComplexType, VectorType, MemRefType, UnrankedMemRefType)
_MEMORY_SPACES = (IntegerAttr, StringAttr, DictionaryAttr, DialectAttr)
# The types of other dialects which may be elements.
_VECTOR_GUESTS = ("llvm.ptr", "ptr.ptr")
_MEMREF_GUESTS = ("ptr.ptr", "test.memref_element")


class TypeStarts:
    """The tokens that start a type, and some others."""

    def __init__(self, *others: str | int) -> None:
        keywords = ("index", "none", "complex", "tuple", "tensor", "vector", "memref")
        self._fixed = {*FORMATS, *keywords, BANG_ID, *others}

    def __contains__(self, token: object) -> bool:
        return token in self._fixed or (isinstance(token, str) and bool(is_integer_type(token)))


_RESULT_TYPE_STARTS = TypeStarts()
_TYPE_STARTS = TypeStarts("(")


@phrase("TYPE", _TYPE_STARTS)
def read_type(r: Reader) -> Type:
    guess, known = _guess_type(r.text, r.position), r.state.types
    if guess and (type := known.get(guess[0])):  # Much the commonest case.
        r.position = guess.end()
        return type
    return read_once(r, guess, known, _parse_type)


phrase("RESULT_TYPE", _RESULT_TYPE_STARTS)(read_type)


def _parse_type(r: Reader) -> Type:
    if (plain := _match_plain(r.text, r.position)) and (element := _USUAL_ELEMENTS.get(plain[3])):
        r.position = plain.end()
        sizes = plain[2].replace("?", _DYNAMIC_DIGITS).split("x")[:-1]
        return _PLAIN_TYPES[plain[1]](map(int, sizes), element)
    kind, word, _ = r.peek()
    if word not in _TYPE_STARTS and kind != BANG_ID:
        raise r.missing("expected non-function type")
    type: Type = r.run_nested("attributes", "type", "types")
    return type


@phrase("DIMENSIONS", None)
def read_dimensions(r: Reader) -> list[int] | None:
    """The sizes of a tensor or a memref, or None for an unranked one."""
    if r.accept("*"):
        _skip_x(r)
        return None
    sizes = []
    while (size := DYNAMIC if r.accept("?") else _read_size(r)) is not None:
        sizes.append(size)
        _skip_x(r)
    return sizes


@phrase("VECTOR_DIMENSIONS", None)
def read_vector_dimensions(r: Reader) -> tuple[list[int], list[bool]]:
    sizes: list[int] = []
    scalable: list[bool] = []
    while True:
        is_scalable = r.accept("[")
        size = _read_size(r)
        if size is None:
            if is_scalable:
                raise r.error("invalid dimension")
            return sizes, scalable
        if is_scalable and not r.accept("]"):
            raise r.missing("missing ']' closing scalable dimension")
        sizes.append(size)
        scalable.append(is_scalable)
        _skip_x(r)


def _read_size(r: Reader) -> int | None:
    kind, digits, offset = r.peek()
    if kind != INTEGER:
        return None
    if digits.startswith("0x"):  # `0xf32` is a size and an element type.
        digits = "0"
    significant = digits.lstrip("0") or "0"
    if len(significant) > 19 or int(significant) >= 2**63:
        raise r.error("invalid dimension")
    r.position = offset + len(digits)
    return int(significant)


def _skip_x(r: Reader) -> None:
    kind, word, offset = r.peek()
    if kind != WORD or word[0] != "x":
        raise r.missing("expected 'x' in dimension list")
    r.position = offset + 1


@action
def scalar_type(r: Reader, token: Token) -> Type:
    word, offset = token
    if word in FORMATS:
        return FloatType(word)
    integer = is_integer_type(word)
    if integer is None:
        return INDEX if word == "index" else NONE
    digits = integer[2].lstrip("0") or "0"
    if len(digits) > 10 or int(digits) >= 2**32:
        raise r.error("invalid integer width", offset)
    if int(digits) > IntegerType.MAX_WIDTH:
        raise r.error(f"integer bitwidth is limited to {IntegerType.MAX_WIDTH} bits", offset)
    return IntegerType(int(digits), integer[1])


@action
def function(r: Reader, inputs: list[Type], results: list[Type]) -> Type:
    return FunctionType(inputs, results)


@action
def complex_type(r: Reader, offset: int, element: Type) -> Type:
    if not isinstance(element, IntegerType | FloatType):
        raise r.error("invalid element type for complex", offset)
    return ComplexType(element)


@action
def tuple_type(r: Reader, types: list[Type]) -> Type:
    return TupleType(types)


@action
def encoding_start(r: Reader) -> None:
    """mlir-opt does not see the start of an encoding in the keywords of its newer attributes."""
    if r.peek()[1] in ("strided", "array", "distinct"):
        raise r.missing("expected '>' in tensor type")


@action
def encoding(r: Reader, _: None, attribute: Attribute | None) -> Attribute | None:
    return attribute


@action
def tensor_type(
    r: Reader, shape: list[int] | None, offset: int, element: Type, encoding: Attribute | None
) -> Type:
    if not isinstance(element, _TENSOR_ELEMENTS):
        raise r.error("invalid tensor element type", offset)
    if shape is not None:
        return TensorType(shape, element, encoding)
    if encoding is not None:
        raise r.error("cannot apply encoding to unranked tensor")
    return UnrankedTensorType(element)


@action
def vector_type(
    r: Reader, keyword: Token, dimensions: tuple[list[int], list[bool]], element: Type
) -> Type:
    shape, scalable = dimensions
    if not isinstance(element, _SCALARS) and _dialect_type_name(element) not in _VECTOR_GUESTS:
        raise r.error(
            "failed to verify 'elementType': VectorElementTypeInterface instance", keyword[1]
        )
    if 0 in shape:
        sizes = ", ".join(map(str, shape))
        raise r.error(f"vector types must have positive constant sizes but got {sizes}", keyword[1])
    return VectorType(shape, element, scalable)


def _dialect_type_name(type: Type) -> str:
    if isinstance(type, DialectType):
        return type.mnemonic
    return f"{type.dialect}.{type.body.partition('<')[0]}" if isinstance(type, OpaqueType) else ""


def is_memref_element(type: Type) -> bool:
    return isinstance(type, _MEMREF_ELEMENTS) or _dialect_type_name(type) in _MEMREF_GUESTS


@action
def memref_element(r: Reader, offset: int, element: Type) -> Type:
    if not is_memref_element(element):
        raise r.error("invalid memref element type", offset)
    return element


def is_layout(attribute: Attribute) -> bool:
    # By name, so that a file without affine maps does not load them.
    return isinstance(attribute, StridedLayoutAttr) or type(attribute).__name__ == "AffineMap"


@action
def memref_option(r: Reader, options: list[Attribute], option: Attribute) -> list[Attribute]:
    if not is_layout(options[-1]):
        if is_layout(option):
            raise r.error("expected memory space to be last in memref type")
        raise r.error("multiple memory spaces specified in memref type")
    return [options[-1], option]


@action
def memref_type(
    r: Reader, keyword: Token, shape: list[int] | None, element: Type, options: list[Attribute]
) -> Type:
    space = options.pop() if options and not is_layout(options[-1]) else None
    layout = options[-1] if options else None
    if layout is not None:
        if shape is None:
            raise r.error("cannot have affine map for unranked memref type", r.position - 1)
        _check_layout(r, layout, len(shape), keyword[1])
    is_foreign = isinstance(space, OpaqueAttr) and space.dialect in FOREIGN_DIALECTS
    if not (space is None or is_foreign or isinstance(space, _MEMORY_SPACES)):
        raise r.error("unsupported memory space Attribute", keyword[1])
    if shape is None:
        return UnrankedMemRefType(element, space)
    return MemRefType(shape, element, layout, space)


def _check_layout(r: Reader, layout: Attribute, rank: int, offset: int) -> None:
    if isinstance(layout, StridedLayoutAttr):
        if len(layout.strides) != rank:
            raise r.error("expected the number of strides to match the rank", offset)
        return
    from ...ir.affine import AffineMap

    if isinstance(layout, AffineMap) and layout.num_dims != rank:
        message = f"memref layout mismatch between rank and affine map: {rank} != {layout.num_dims}"
        raise r.error(message, offset)


expect("attributes", "type", "type_results", "expected '->' in function type")
for _kind in ("complex", "tuple", "tensor", "vector", "memref"):
    expect("attributes", f"{_kind}_type", "'<'", f"expected '<' in {_kind} type")
    expect("attributes", f"{_kind}_type", "'>'", f"expected '>' in {_kind} type")
expect("attributes", "memref_type", "memref_end", "expected ',' or '>' in memref type")
expect("attributes", "memref_end", "'>'", "expected ',' or '>'")
