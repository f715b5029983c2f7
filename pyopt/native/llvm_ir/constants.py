"""Constants, which LLVM IR writes out wherever they are used."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TypeAlias

from ...dialects import llvm
from ...dialects.llvm.attributes import PoisonAttr, UndefAttr, ZeroAttr
from ...ir import Attribute, Block, Op, Type, Value
from ...ir.attributes import ArrayAttr, FloatAttr, IntegerAttr, StringAttr, SymbolRefAttr
from ...ir.digits import to_decimal
from ...ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    ElementsAttr,
    SparseElementsAttr,
    storage_size,
)
from ...ir.positions import flat_position
from ...ir.types import F32, F64, I1, FloatType, IntegerType, VectorType
from .spelling import Types, Untranslatable, identifier, quoted, struct_text

_FILLINGS = {UndefAttr(): "undef", PoisonAttr(): "poison", ZeroAttr(): "zeroinitializer"}
_EXPRESSIONS = (llvm.Add, llvm.Sub, llvm.XOr)
_CAST_EXPRESSIONS = (llvm.Trunc, llvm.PtrToInt, llvm.IntToPtr, llvm.Bitcast, llvm.AddrSpaceCast)

Tree: TypeAlias = "Attribute | str | list[Tree]"  # A constant, its text, or an aggregate's members.


def stored_bytes(value: ElementsAttr) -> bytes | memoryview:
    """Laid out like `DenseElementsAttr.data`."""
    if isinstance(value, DenseElementsAttr):
        return value.data
    if isinstance(value, SparseElementsAttr) and isinstance(value.values, DenseElementsAttr):
        size = storage_size(value.type.element)
        data = bytearray(size * value.type.num_elements)
        for position, coordinates in enumerate(value.coordinates()):
            at = flat_position(value.type.shape, coordinates)
            assert at is not None
            start = 0 if value.values.is_splat else position * size
            data[at * size : (at + 1) * size] = value.values.data[start : start + size]
        return bytes(data)
    if isinstance(value, DenseResourceAttr) and (blob := value.whole_blob) is not None:
        return blob
    raise Untranslatable("the file does not hold this constant's elements")


def _members(type: Type) -> Sequence[Type] | None:
    if isinstance(type, llvm.StructType):
        return type.elements
    if isinstance(type, llvm.ArrayType):
        return [type.element] * type.size
    return [type.element] * type.shape[0] if isinstance(type, VectorType) else None


def _float_text(number: FloatAttr) -> str:
    match str(number.type):
        case "f16":
            return f"0xH{number.bits:04X}"
        case "bf16":
            return f"0xR{number.bits:04X}"
        case "f80":
            return f"0xK{number.bits:020X}"
        case "f128":
            return f"0xL{number.bits % 2**64:016X}{number.bits >> 64:016X}"
    short = f"{number.value:e}"
    if short[-1].isdigit() and float(short) == number.value:
        return short
    bits = number.bits
    if number.type is F32 and F32.format.is_nan(bits):  # Converting would quieten it.
        return f"0x{bits >> 31 << 63 | 0x7FF << 52 | bits % 2**23 << 29:016X}"
    return f"0x{bits if number.type is F64 else FloatAttr(number.value, F64).bits:016X}"


class Constants:
    def __init__(self, types: Types) -> None:
        self.types = types

    def typed(self, tree: Tree, type: Type) -> str:
        return f"{self.types[type]} {self.text(tree, type)}"

    def text(self, tree: Tree, type: Type) -> str:
        match tree:
            case str():
                return tree
            case IntegerAttr() | FloatAttr() if isinstance(type, IntegerType):
                bits = tree.bits if isinstance(tree, FloatAttr) else tree.value
                number = IntegerAttr(bits, type).signed
                return str(bool(number)).lower() if type is I1 else to_decimal(number)
            case FloatAttr():
                return _float_text(tree)
            case IntegerAttr() if isinstance(type, FloatType):
                return _float_text(FloatAttr(tree.value, type))
            case StringAttr():
                return "c" + quoted(tree.value)
            case SymbolRefAttr():
                return identifier("@", tree.root)
            case ZeroAttr() if isinstance(type, llvm.PointerType):
                return "null"
            case UndefAttr() | PoisonAttr() | ZeroAttr():
                return _FILLINGS[tree]
            case ElementsAttr():
                return self._elements(DenseElementsAttr(tree.type, bytes(stored_bytes(tree))), type)
        members, types = tree.elements if isinstance(tree, ArrayAttr) else tree, _members(type)
        if not isinstance(members, Sequence) or types is None or len(members) != len(types):
            raise Untranslatable(f"this value is no constant of type '{type}'")
        texts = list(map(self.typed, members, types))
        if isinstance(type, llvm.StructType):
            return struct_text(type, texts)
        return ("<{}>" if isinstance(type, VectorType) else "[{}]").format(", ".join(texts))

    def _elements(self, value: DenseElementsAttr, type: Type) -> str:
        if not any(value.data):
            return "zeroinitializer"
        if value.is_splat and isinstance(type, VectorType):
            return f"splat ({self.typed(value.splat, type.element)})"
        return self.text(_nested(iter(value.elements()), type), type)

    def returned_by(self, initializer: Block) -> Tree:
        """What a global's initializer computes, as one constant."""
        trees: dict[Value, Tree] = {}
        for op in initializer.statements:
            trees[op.results[0]] = self._evaluate(op, [trees[each] for each in op.operands])
        return trees[initializer.terminator.operands[0]]

    def _evaluate(self, op: Op, operands: list[Tree]) -> Tree:
        if op.constant is not None:
            return op.constant
        if isinstance(op, llvm.InsertValue):
            # Changing the only copy in place keeps a long chain of insertions linear.
            is_owned = op.container.has_one_use and isinstance(operands[0], list)
            return _inserted(operands[0], op.container.type, op.position, operands[1], is_owned)
        typed = list(map(self.typed, operands, op.operand_types))
        opcode = op.name.removeprefix("llvm.")
        if isinstance(op, llvm.GetElementPtr):
            dynamic = iter(typed[1:])
            indices = [f"i32 {i}" if isinstance(i, int) else next(dynamic) for i in op.indices]
            return f"{opcode} ({', '.join([self.types[op.element], typed[0], *indices])})"
        if isinstance(op, _CAST_EXPRESSIONS):
            return f"{opcode} ({typed[0]} to {self.types[op.result.type]})"
        if isinstance(op, _EXPRESSIONS):
            return f"{opcode} ({', '.join(typed)})"
        raise op.error("cannot be part of a constant in LLVM IR")


def _nested(elements: Iterator[Attribute], type: Type) -> Tree:
    """The next of the elements, in the shape of the type."""
    if isinstance(type, llvm.ArrayType):
        return [_nested(elements, type.element) for _ in range(type.size)]
    if isinstance(type, VectorType):
        return list(islice(elements, type.shape[0]))
    return next(elements, [])


def _inserted(tree: Tree, type: Type, position: Sequence[int], new: Tree, is_owned: bool) -> Tree:
    if not position:
        return new
    members = tree if is_owned and isinstance(tree, list) else _taken_apart(tree, type)
    first, inner = position[0], llvm.member_type(type, position[:1])
    members[first] = _inserted(members[first], inner, position[1:], new, False)
    return members


def _taken_apart(tree: Tree, type: Type) -> list[Tree]:
    if isinstance(tree, DenseElementsAttr):
        tree = _nested(iter(tree.elements()), type)
    if isinstance(tree, list | ArrayAttr):
        return list(tree.elements if isinstance(tree, ArrayAttr) else tree)
    if tree not in _FILLINGS:
        raise Untranslatable("cannot insert into this kind of constant")
    return [tree] * len(_members(type) or ())
