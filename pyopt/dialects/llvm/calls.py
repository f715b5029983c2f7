"""Calls: of functions, of intrinsics by name, and of assembly."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

from ...ir import Attribute, Attributes, Op, Type, Value
from ...ir.attributes import symbol_name
from ...ir.constraints import (
    DICTIONARY_LIST,
    FLAT_SYMBOL_REF,
    STRING_ATTR,
    STRING_LIST,
    numbered_kind,
    type_kind,
)
from ...ir.fields import (
    Flag,
    Operand,
    OperandLists,
    Operands,
    OptionalProperty,
    OptionalResult,
    Property,
    Result,
)
from ...syntax.driver import phrase
from ...syntax.formats import Directive, Writer
from ...syntax.tokens import Token
from .arithmetic import WithFastMath
from .attributes import (
    C_CONVENTION,
    CONVENTION,
    MEMORY_EFFECTS,
    NO_TAIL_CALL,
    TAIL_CALL,
    CallingConvention,
    TailCallKind,
    kept_as_text,
)
from .constants import LLVMOp
from .memory import WithAliasMetadata
from .symbols import Annotated, Func, annotated_text, dictionaries_of, read_qualifiers, unspelled
from .types import ANY, POINTER, VOID, FunctionType

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

BUNDLES = "(custom<OpBundles>($bundles, type($bundles), $bundle_tags)^)?"


class OpBundles(Directive):
    """`["align"(%p, %n : !llvm.ptr, i64)]`: further operands, in groups with tags."""

    rule = '"[" list{bundle} "]"\nbundle: string "(" [comma{VALUE} ":" types] ")"'
    starts = ("[",)

    @staticmethod
    def parse(r: Reader, bundles: list[tuple[Any, ...]]) -> tuple[object, ...]:
        tags = tuple([tag for tag, _, _ in bundles])
        return (
            [each[1] or [] for each in bundles],
            [each[2] or [] for each in bundles],
            tags or None,
        )

    @staticmethod
    def print(
        p: Writer, bundles: Sequence[Sequence[Value]], types: object, tags: Sequence[str]
    ) -> None:
        for position, (tag, values) in enumerate(zip(tags, bundles)):
            p.write(", " if position else "[", STRING_ATTR.encode(tag), "(")
            p.write(*(values, " : ", [value.type for value in values]) if values else (), ")")
        p.write("]")


phrase("BUNDLES", OpBundles.starts)(OpBundles.read)


class WithBundles(LLVMOp):
    """A subclass declares the `bundles` after its other operands."""

    bundle_tags = OptionalProperty(STRING_LIST, key="op_bundle_tags")
    bundles: Any

    def verify(self) -> None:
        if len(self.bundles) != (count := len(self.bundle_tags or ())):
            raise self.plain_error(
                f"expected {len(self.bundles)} operand bundle tags, but actually got {count}"
            )


class WithArgumentAttributes(LLVMOp):
    arg_attrs, res_attrs = OptionalProperty(DICTIONARY_LIST), OptionalProperty(DICTIONARY_LIST)


class Call(WithBundles, WithArgumentAttributes, WithFastMath, WithAliasMetadata, name="llvm.call"):
    """Without a `callee`, the first operand is the function's address."""

    syntax = "call"
    callee = OptionalProperty(FLAT_SYMBOL_REF)
    callee_operands, bundles = Operands(ANY), OperandLists("op_bundle_sizes", ANY)
    result = OptionalResult(ANY)
    var_callee_type = OptionalProperty(
        type_kind("type attribute of LLVM function type", FunctionType)
    )
    convention = Property(CONVENTION, default=C_CONVENTION, key="CConv")
    tail_call = Property(TAIL_CALL, default=NO_TAIL_CALL, key="TailCallKind")
    memory_effects = OptionalProperty(MEMORY_EFFECTS)
    no_inline, always_inline, inline_hint = Flag(), Flag(), Flag()
    no_unwind, will_return, convergent = Flag(), Flag(), Flag()

    def __init__(
        self, callee: str | Value, arguments: Iterable[Value], result: Type = VOID
    ) -> None:
        is_direct = isinstance(callee, str)
        super().__init__(
            callee=callee if is_direct else None,
            callee_operands=arguments if is_direct else [callee, *arguments],
            bundles=(),
            result=None if result is VOID else result,
        )

    @property
    def arguments(self) -> tuple[Value, ...]:
        return self.callee_operands[self.callee is None :]

    @classmethod
    def parse(
        cls,
        r: Reader,
        words: list[Token],
        callee: str | Token,
        offset: int,
        uses: list[Token],
        variadic_type: Type | None,
        bundles: tuple[Any, Any, Any] | None,
        attributes: Attributes,
        signature: tuple[Type | None, list[Annotated], list[Annotated]],
    ) -> Self:
        choices = {"convention": CallingConvention.cases, "tail": TailCallKind.cases}
        chosen, (pointer, inputs, results) = read_qualifiers(r, words, choices), signature
        if isinstance(callee, str) != (pointer is None):
            if pointer:
                raise r.op_error("expected direct call to have 1 trailing type", offset)
            raise r.op_error("expected indirect call to have 2 trailing types", offset)
        if len(results) > 1:
            raise r.op_error("expected function with 0 or 1 result", offset)
        if results and results[0][0] is VOID:
            raise r.op_error("expected a non-void result type", offset)
        address = [] if isinstance(callee, str) or pointer is None else [r.value(callee, pointer)]
        bundle_uses, bundle_types, tags = bundles or ((), (), None)
        return cls.create(
            *((), (), {}, attributes),
            callee=None if address else callee,
            callee_operands=address + r.values(uses, [type for type, _ in inputs], offset),
            bundles=[r.values(*pair) for pair in zip(bundle_uses, bundle_types)],
            bundle_tags=tags,
            result=results[0][0] if results else None,
            var_callee_type=variadic_type,
            convention=CallingConvention(chosen.get("convention", "ccc")),
            tail_call=TailCallKind(chosen.get("tail", "none")),
            arg_attrs=dictionaries_of(inputs),
            res_attrs=dictionaries_of(results),
        )

    def print(self, p: Printer) -> None:
        callee, arguments = self.callee, self.arguments
        words = (self.convention.value, self.tail_call.value)
        p.write(*[f" {word}" for word in words if word not in ("ccc", "none")], " ")
        p.write(self.operands[0] if callee is None else symbol_name(callee), "(", arguments, ")")
        if self.var_callee_type is not None:
            p.write(" vararg(", self.var_callee_type, ")")
        if self.bundle_tags:
            p.write(" ")
            OpBundles.print(p, self.bundles, None, self.bundle_tags)
        p.attr_dict(self, *unspelled(self, *_SPELLED))
        p.write(" : ", *(self.operands[0].type, ", ") if callee is None else ())
        inputs = annotated_text(p, [value.type for value in arguments], self.arg_attrs)
        results = "".join(annotated_text(p, self.result_types, self.res_attrs))
        is_bare = results and not results.endswith("}")
        p.write(f"({', '.join(inputs)}) -> ", results if is_bare else f"({results})")

    def verify(self) -> None:
        super().verify()
        if self.callee is None and not self.callee_operands:
            raise self.error("must have either a `callee` attribute or at least an operand")
        if self.callee is None and not POINTER.accepts(type := self.operands[0].type):
            raise self.error(f"indirect call expects a pointer as callee: '{type}'")
        if self.var_callee_type is not None and not self.var_callee_type.is_variadic:
            raise self.error("expected var_callee_type to be a variadic function type")

    def verify_symbol_uses(self, lookup: Callable[[Attribute], Op | None]) -> None:
        if self.callee is None:
            return
        function = lookup(self.properties["callee"])
        if function is None:
            raise self.error(f"'{self.callee}' does not reference a symbol in the current scope")
        if not isinstance(function, Func):
            raise self.error(f"'{self.callee}' does not reference a valid LLVM function or IFunc")
        self._verify_against(function.function_type)

    def _verify_against(self, type: FunctionType) -> None:
        given, wanted = len(self.arguments), len(type.inputs)
        if type.is_variadic and self.var_callee_type is None:
            raise self.error("missing var_callee_type attribute for vararg call")
        if given < wanted or (given > wanted and not type.is_variadic):
            callee = (
                "varargs callee (expecting at least" if type.is_variadic else "callee (expecting"
            )
            raise self.error(f"incorrect number of operands ({given}) for {callee}: {wanted})")
        for position, (value, input) in enumerate(zip(self.arguments, type.inputs)):
            if value.type is not input:
                raise self.error(
                    f"operand type mismatch for operand {position}: '{value.type}' != '{input}'"
                )
        if not self.results and type.results:
            raise self.error("expected function call to produce a value")
        if self.results and not type.results:
            raise self.error("calling function with void result must not produce values")
        if self.result_types != type.results:
            raise self.error(f"result type mismatch: '{self.results[0].type}' != '{type.result}'")


_SPELLED = (
    *("callee", "var_callee_type", "CConv", "TailCallKind", "arg_attrs", "res_attrs"),
    *("operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags"),
)


class CallIntrinsic(WithBundles, WithArgumentAttributes, WithFastMath, name="llvm.call_intrinsic"):
    """Any intrinsic, by its name in LLVM."""

    intrinsic = Property(STRING_ATTR, key="intrin")
    arguments, bundles = Operands(ANY), OperandLists("op_bundle_sizes", ANY)
    result = OptionalResult(ANY)
    format = (
        f"$intrinsic `(` $arguments `)` {BUNDLES} attr-dict`:` functional-type($arguments, results)"
    )

    def verify(self) -> None:
        if not self.intrinsic.startswith("llvm."):
            raise self.error("intrinsic name must start with 'llvm.'")
        super().verify()


class VaArg(LLVMOp, name="llvm.va_arg"):
    """The next variadic argument, from a list that `llvm.intr.vastart` has set up."""

    address, result = Operand(POINTER), Result(ANY)
    format = "$address attr-dict `:` functional-type(operands, results)"


class InlineAsm(LLVMOp, name="llvm.inline_asm"):
    arguments, result = Operands(ANY), OptionalResult(ANY)
    asm_string, constraints = Property(STRING_ATTR), Property(STRING_ATTR)
    has_side_effects, is_align_stack, operand_attrs = Flag(), Flag(), kept_as_text()
    tail_call_kind = Property(TAIL_CALL, default=NO_TAIL_CALL)
    asm_dialect = OptionalProperty(
        numbered_kind("ATT (0) or Intel (1) asm dialect", ("att", "intel"))
    )
    format = (
        "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)?"
        "(`tail_call_kind` `=` $tail_call_kind^)? (`asm_dialect` `=` $asm_dialect^)?"
        "(`operand_attrs` `=` $operand_attrs^)? attr-dict $asm_string `,` $constraints $arguments"
        "`:` functional-type(operands, results)"
    )
