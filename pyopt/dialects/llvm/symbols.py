"""Functions and globals."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

from ...ir import Attribute, Attributes, Op, Region, Type, Value
from ...ir.attributes import DictionaryAttr, IntegerAttr, StringAttr, symbol_name, to_bytes
from ...ir.constraints import (
    ANY_ATTR,
    I32_ATTR,
    I64_ATTR,
    STRING_ATTR,
    TYPE_ATTR,
    attribute_kind,
    type_kind,
)
from ...ir.fields import Body, Flag, OptionalOperand, OptionalProperty, Property
from ...ir.traits import (
    AFFINE_SCOPE,
    ALLOCATION_SCOPE,
    ISOLATED,
    PURE,
    RETURN_LIKE,
    SINGLE_BLOCK,
    SYMBOL,
    TERMINATOR,
)
from ...ir.types import I8, I32
from ...syntax.driver import rule
from ...syntax.scopes import Argument
from ...syntax.tokens import Token
from .. import func
from .attributes import (
    C_CONVENTION,
    CONVENTION,
    EXTERNAL,
    LINKAGE,
    MEMORY_EFFECTS,
    UNNAMED_ADDR,
    VISIBILITY,
    CallingConvention,
    Linkage,
    VScaleRange,
    kept_as_text,
)
from .constants import LLVMOp
from .parameters import verify_parameters
from .types import (
    ANY,
    SIZED,
    VOID,
    ArrayType,
    FunctionType,
    is_compatible,
    is_opaque,
    without_ellipsis,
)

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

Annotated = tuple[Type, Attributes]

action = rule("llvm")
for _shared in (func.named_parameter, func.unnamed_parameter, func.single_result):
    action(_shared)


def read_qualifiers(
    r: Reader, words: Sequence[Token], choices: Mapping[str, Collection[str]]
) -> dict[str, str]:
    """Which word was given for each of the choices. They must come in that order."""
    remaining, chosen = iter(choices.items()), {}
    for word, offset in words:
        choice = next((name for name, cases in remaining if word in cases), None)
        if choice is None:
            raise r.op_error("expected valid '@'-identifier for symbol name", offset)
        chosen[choice] = word
    return chosen


def dictionaries_of(annotated: Sequence[Annotated]) -> list[DictionaryAttr] | None:
    entries = [attributes for _, attributes in annotated]
    return list(map(DictionaryAttr, entries)) if any(entries) else None


def annotated_text(
    p: Printer, types: Sequence[Type], dictionaries: Sequence[DictionaryAttr] | None
) -> list[str]:
    entries = [each.entries for each in dictionaries or ()] or [{}] * len(types)
    return [p.text(t) + (f" {p.dictionary(e)}" if e else "") for t, e in zip(types, entries)]


def unspelled(op: Op, *spelled: str) -> list[str]:
    """The properties that go in the attribute dictionary."""
    return [key for key in op.properties if key not in spelled]


class Linked(LLVMOp, traits=ISOLATED | SYMBOL):
    """What the linker is told of a symbol."""

    visibility = Property(VISIBILITY, default="", key="visibility_")
    unnamed_addr, comdat = OptionalProperty(UNNAMED_ADDR), kept_as_text()
    dso_local, section = Flag(), OptionalProperty(STRING_ATTR)
    alignment = OptionalProperty(I64_ATTR)

    def print_comdat(self, p: Printer) -> None:
        if self.comdat is not None:
            p.write(" comdat(", self.comdat, ")")


_SPELLED = ("sym_name", "linkage", "visibility_", "unnamed_addr", "comdat")


@action
def header(
    r: Reader,
    words: list[Token],
    name: str,
    offset: int,
    parameters: list[Any],
    results: list[Annotated],
    vscale_range: tuple[int, int] | None,
    comdat: Attribute | None,
    attributes: Attributes,
) -> tuple[Attributes, dict[str, object]]:
    choices = {
        "linkage": Linkage.cases,
        "visibility": VISIBILITY.cases,
        "unnamed_addr": UNNAMED_ADDR.cases,
        "convention": CallingConvention.cases,
    }
    chosen = read_qualifiers(r, words, choices)
    parameters, is_variadic = without_ellipsis(r, parameters, offset)
    types, result = [each.type for each in parameters], results[0][0] if results else VOID
    if len({each.name is None for each in parameters}) > 1:
        raise r.op_error("expected either all arguments or none to have names", offset)
    if len(results) > 1:
        problem = "expected zero or one function result"
    elif not all(map(is_compatible, types)) or any(t is VOID for t in types):
        problem = "expected LLVM type for function arguments"
    else:
        problem = "" if is_compatible(result) else "expected LLVM type for function results"
    try:
        if problem:
            raise ValueError(problem)
        type = FunctionType(result, types, is_variadic)
    except ValueError as error:
        raise r.op_error(f"failed to construct function type: {error}", offset) from None
    r.name_arguments(Argument(p.name, p.type, p.location) for p in parameters if p.name)
    return attributes, {
        "sym_name": name,
        "function_type": type,
        "linkage": Linkage(chosen.get("linkage", "external")),
        "visibility": chosen.get("visibility", ""),
        "unnamed_addr": chosen.get("unnamed_addr", ""),
        "convention": CallingConvention(chosen.get("convention", "ccc")),
        "arg_attrs": dictionaries_of([(each.type, each.attributes) for each in parameters]),
        "res_attrs": dictionaries_of(results),
        "vscale_range": vscale_range and VScaleRange(*[IntegerAttr(n, I32) for n in vscale_range]),
        "comdat": comdat,
    }


class Func(Linked, func.FunctionLike, name="llvm.func", traits=AFFINE_SCOPE | ALLOCATION_SCOPE):
    syntax = "function"
    function_type = Property(type_kind("type attribute of LLVM function type", FunctionType))  # type: ignore[assignment]
    linkage = Property(LINKAGE, default=EXTERNAL)
    convention = Property(CONVENTION, default=C_CONVENTION, key="CConv")
    memory_effects = OptionalProperty(MEMORY_EFFECTS)
    vscale_range = OptionalProperty(attribute_kind("vscale range", VScaleRange))
    no_inline, always_inline, inline_hint, optimize_none = Flag(), Flag(), Flag(), Flag()
    no_unwind, will_return, convergent = Flag(), Flag(), Flag()

    def __init__(self, name: str, type: FunctionType) -> None:
        """A declaration, until its `body` is given a block."""
        super().__init__(sym_name=name, function_type=type, body=Region())

    def print(self, p: Printer) -> None:
        type = self.function_type
        words = [self.linkage.value, self.visibility, self.unnamed_addr, self.convention.value]
        p.write(*[f" {word}" for word in words if word and word not in ("external", "ccc")])
        if self.is_external:
            parameters = annotated_text(p, type.inputs, self.arg_attrs)
        else:
            parameters = [p.argument(a, self.argument_attributes(a.index)) for a in self.arguments]
        parameters += ["..."] * type.is_variadic
        p.write(" ", symbol_name(self.sym_name), "(", ", ".join(parameters), ")")
        for text in annotated_text(p, type.results, self.res_attrs):
            p.write(f" -> ({text})" if text.endswith("}") else f" -> {text}")
        if (scale := self.vscale_range) is not None:
            p.write(f" vscale_range({scale.minRange.value}, {scale.maxRange.value})")
        self.print_comdat(p)
        spelled = (*_SPELLED, "function_type", "CConv", "arg_attrs", "res_attrs", "vscale_range")
        p.attr_dict(self, *unspelled(self, *spelled), keyword=True)
        if not self.is_external:
            p.write(" ")
            p.region(self.body, arguments=False)

    def verify(self) -> None:
        super().verify()
        type = self.function_type
        verify_parameters(self, self.arg_attrs or (), type.inputs, of_results=False)
        verify_parameters(self, self.res_attrs or (), type.results, of_results=True)
        if self.linkage.value == "common":
            raise self.error("functions cannot have 'common' linkage")
        if self.is_external and self.linkage.value not in ("external", "extern_weak"):
            raise self.error("external functions must have 'external' or 'extern_weak' linkage")
        if self.no_inline and self.always_inline:
            raise self.plain_error("no_inline and always_inline attributes are incompatible")
        if self.optimize_none and not self.no_inline:
            raise self.error("with optimize_none must also be no_inline")


# What a function may tell a back end, and pyopt only keeps.
_HINTS = """
    arm_in_za arm_inout_za arm_locally_streaming arm_new_za arm_out_za arm_preserves_za
    arm_streaming arm_streaming_compatible denormal_fp_math denormal_fp_math_f32 fp_contract
    frame_pointer function_entry_count garbageCollector instrument_function_entry
    instrument_function_exit intel_reqd_sub_group_size no_infs_fp_math no_nans_fp_math
    no_signed_zeros_fp_math passthrough personality prefer_vector_width reciprocal_estimates
    reqd_work_group_size target_cpu target_features tune_cpu uwtable_kind vec_type_hint
    work_group_size_hint
"""
for _hint in _HINTS.split():
    kept_as_text().__set_name__(Func, _hint)


class Return(LLVMOp, name="llvm.return", traits=PURE | TERMINATOR | RETURN_LIKE):
    value = OptionalOperand(ANY)
    format = "attr-dict ($value^ `:` type($value))?"

    def __init__(self, *values: Value) -> None:
        super().__init__(values)

    def verify(self) -> None:
        function = self.enclosing(Func)
        if function is None or self.operand_types == function.function_type.results:
            return
        wanted = len(function.function_type.results)
        counted = "expected 1 operand" if wanted else "expected no operands"
        error = self.error("mismatching result types" if wanted == len(self.operands) else counted)
        raise error.note("when returning from function", function.location)


class Global(Linked, name="llvm.mlir.global", traits=SINGLE_BLOCK):
    """It starts as its `value`, or as what its `initializer` returns."""

    syntax, implicit_terminator = "global", "llvm.return"
    sym_name, global_type, linkage = Property(STRING_ATTR), Property(TYPE_ATTR), Property(LINKAGE)
    value, initializer = OptionalProperty(ANY_ATTR), Body()
    is_constant, is_thread_local = Flag(key="constant"), Flag(key="thread_local_")
    addr_space = Property(
        I32_ATTR.where("whose value is non-negative", lambda n: n >= 0), default=0
    )
    externally_initialized = Flag()
    dbg_exprs, target_specific_attrs = kept_as_text(), kept_as_text()

    def __init__(
        self,
        name: str,
        type: Type,
        value: Attribute | None = None,
        *,
        linkage: str = "external",
        is_constant: bool = False,
    ) -> None:
        super().__init__(
            sym_name=name,
            global_type=type,
            value=value,
            linkage=Linkage(linkage),
            is_constant=is_constant,
            initializer=Region(),
        )

    @classmethod
    def parse(
        cls,
        r: Reader,
        words: list[Token],
        name: str,
        value: Attribute | None,
        comdat: Attribute | None,
        attributes: Attributes,
        offset: int,
        type: Type | None,
        initializer: Region | None,
    ) -> Self:
        choices = {
            "linkage": Linkage.cases,
            "visibility": VISIBILITY.cases,
            "thread_local": ["thread_local"],
            "unnamed_addr": UNNAMED_ADDR.cases,
            "constant": ["constant"],
        }
        chosen = read_qualifiers(r, words, choices)
        if type is None and not isinstance(value, StringAttr):
            raise r.op_error("type can only be omitted for string globals", r.op_offset)
        return cls.create(
            *((), (), {}, attributes),
            sym_name=name,
            global_type=type or _string_type(value),
            value=value,
            comdat=comdat,
            linkage=Linkage(chosen.get("linkage", "external")),
            visibility=chosen.get("visibility", ""),
            unnamed_addr=chosen.get("unnamed_addr", ""),
            is_thread_local="thread_local" in chosen,
            is_constant="constant" in chosen,
            initializer=initializer or Region(),
        )

    def print(self, p: Printer) -> None:
        words = [self.linkage.value, self.visibility, "thread_local" * self.is_thread_local]
        words += [
            self.unnamed_addr or "",
            "constant" * self.is_constant,
            symbol_name(self.sym_name),
        ]
        p.write(*[f" {word}" for word in words if word], "(", self.value or "", ")")
        self.print_comdat(p)
        shown = unspelled(self, *_SPELLED, "global_type", "value", "constant", "thread_local_")
        p.write(" ", p.dictionary({**self.attributes, **{k: self.properties[k] for k in shown}}))
        if not isinstance(self.value, StringAttr):
            p.write(" : ", self.global_type)
            if self.initializer.blocks:
                p.write(" ")
                p.region(self.initializer, arguments=False)

    def verify(self) -> None:
        type = self.global_type
        if not SIZED.accepts(type) and not is_opaque(type):
            raise self.error("expects type to be a valid element type for an LLVM global")
        if isinstance(self.value, StringAttr) and type is not _string_type(self.value):
            raise self.error(
                "requires an i8 array type of the length equal to that of the string attribute"
            )
        if self.linkage.value == "appending" and not isinstance(type, ArrayType):
            raise self.error("expected array type for 'appending' linkage")
        if self.alignment is not None and self.alignment.bit_count() != 1:
            raise self.plain_error("alignment attribute is not a power of 2")

    def verify_regions(self) -> None:
        if not self.initializer.blocks:
            return
        returned = self.initializer.entry.terminator.operand_types
        if not returned:
            raise self.error("initializer region cannot return void")
        if returned[0] is not self.global_type:
            raise self.error(
                f"initializer region type '{returned[0]}' does not match global type "
                f"'{self.global_type}'"
            )
        for op in self.initializer.entry:
            if op.effects() != ():
                raise op.plain_error("ops with side effects not allowed in global initializers")
        if self.value is not None:
            raise self.error("cannot have both initializer value and region")


def _string_type(value: Attribute | None) -> Type:
    assert isinstance(value, StringAttr)
    return ArrayType(len(to_bytes(value.value)), I8)
