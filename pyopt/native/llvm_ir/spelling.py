"""How LLVM IR spells names, types and the attributes of parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...dialects import llvm
from ...dialects.llvm.types import LLVMType, is_float
from ...ir import Attributes, Type
from ...ir.attributes import DictionaryAttr, IntegerAttr, TypeAttr, UnitAttr, to_bytes
from ...ir.types import IntegerType, VectorType

_FLOATS = {
    "f16": "half",
    "bf16": "bfloat",
    "f32": "float",
    "f64": "double",
    "f80": "x86_fp80",
    "f128": "fp128",
}
_PLAIN_NAME = re.compile(r"[-a-zA-Z$._][-a-zA-Z$._0-9]*")
_SPECIAL_BYTE = re.compile(rb'[^ -~]|["\\]')


class Untranslatable(Exception):
    """LLVM IR has no way to say something. Whoever knows the op adds its location."""


def quoted(text: str) -> str:
    return '"' + _SPECIAL_BYTE.sub(lambda m: b"\\%02X" % m[0][0], to_bytes(text)).decode() + '"'


def identifier(sigil: str, name: str) -> str:
    return sigil + (name if _PLAIN_NAME.fullmatch(name) else quoted(name))


def words(*parts: str | None) -> str:
    return " ".join(filter(None, parts))


class Types(dict[Type, str]):
    """The text of each type that is asked for. Named structs are defined apart from their uses."""

    def __init__(self) -> None:
        self.definitions: list[str] = []

    def __missing__(self, type: Type) -> str:
        text = self[type] = self._spell(type)
        return text

    def _spell(self, type: Type) -> str:
        match type:
            case IntegerType() if type.width:
                return f"i{type.width}"
            case llvm.PointerType():
                return f"ptr addrspace({type.address_space})" if type.address_space else "ptr"
            case VectorType() if type.rank == 1:
                return f"<{'vscale x ' * type.is_scalable}{type.shape[0]} x {self[type.element]}>"
            case llvm.ArrayType():
                return f"[{type.size} x {self[type.element]}]"
            case llvm.StructType():
                body = struct_text(type, [self[each] for each in type.elements])
                if type.name is None:
                    return body
                name = identifier("%", type.name)
                self.definitions.append(f"{name} = type {'opaque' if type.is_opaque else body}")
                return name
            case llvm.FunctionType():
                inputs = [self[each] for each in type.inputs] + ["..."] * type.is_variadic
                return f"{self[type.result]} ({', '.join(inputs)})"
            case LLVMType():
                return type.mnemonic.removeprefix("llvm.")
        if is_float(type):
            return _FLOATS[str(type)]
        raise Untranslatable(f"LLVM has no type '{type}'")

    def annotated(self, type: Type, dictionaries: Sequence[DictionaryAttr] | None, at: int) -> str:
        """`ptr noalias align 8`, as for a parameter."""
        return words(self[type], *self.attributes(dictionaries[at].entries if dictionaries else {}))

    def attributes(self, entries: Attributes) -> Iterator[str]:
        for key, value in entries.items():
            dialect, _, name = key.partition(".")
            if dialect != "llvm":
                continue
            match value:
                case UnitAttr():
                    yield name
                case IntegerAttr():
                    yield f"align {value.value}" if name == "align" else f"{name}({value.value})"
                case TypeAttr():
                    yield f"{name}({self[value.value]})"


def struct_text(type: llvm.StructType, members: Sequence[str]) -> str:
    braced = f"{{ {', '.join(members)} }}" if members else "{}"
    return f"<{braced}>" if type.is_packed else braced


def mangled(type: Type) -> str:
    """As in the name of an overloaded intrinsic."""
    if isinstance(type, VectorType):
        return f"{'nx' * type.is_scalable}v{type.shape[0]}{mangled(type.element)}"
    return f"p{type.address_space}" if isinstance(type, llvm.PointerType) else str(type)
