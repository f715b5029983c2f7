"""Steps that run patterns and passes on the payload."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, ClassVar, Self

from ...ir import Attribute, Attributes, Block, Op, Region, Type
from ...ir.attributes import ArrayAttr, DictionaryAttr, quote
from ...ir.constraints import DICTIONARY_ATTR, I64_ATTR, STRING_ATTR
from ...ir.fields import Body, Flag, Operand, Operands, Property, Result
from ...ir.interned import Show
from ...ir.opaque import DialectAttr, Read
from ...ir.traits import GRAPH_REGIONS, NO_TERMINATOR
from ...syntax.tokens import Token
from .base import Signature, Step, Transformation, action
from .types import OPS, PARAMETERS

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader


class Cleanup(Step):
    """Rewrites inside its target, whose handle stays valid."""

    syntax = "cleanup"
    changes_payload = True
    target = Operand(OPS)

    @classmethod
    def parse(cls, r: Reader, use: Token, attributes: Attributes, type: Type) -> Self:
        return cls.create([r.value(use, type)], (), {}, attributes)

    def print(self, p: Printer) -> None:
        p.write(" to ", self.target)
        for region in self.regions:
            p.write(" ")
            p.region(region)
        p.attr_dict(self, *self.layout().properties)
        p.write(" : ", self.target.type)


class ApplyCse(Cleanup, name="transform.apply_cse"):
    pass


class ApplyDce(Cleanup, name="transform.apply_dce"):
    pass


class ApplyLicm(Cleanup, name="transform.apply_licm"):
    pass


class ApplyPatterns(Cleanup, name="transform.apply_patterns", traits=NO_TERMINATOR | GRAPH_REGIONS):
    syntax = "apply_patterns"
    apply_cse = Flag()
    max_iterations = Property(I64_ATTR, default=-1)
    max_num_rewrites = Property(I64_ATTR, default=-1)
    patterns = Body(max_blocks=1)

    @classmethod
    def with_patterns(
        cls, r: Reader, use: Token, patterns: Region, attributes: Attributes, type: Type
    ) -> Self:
        regions = [patterns if patterns.blocks else Region(Block())]
        return cls.create([r.value(use, type)], (), {}, attributes, regions)

    def verify(self) -> None:
        for op in self.patterns.walk():
            if isinstance(op, Step) or op.dialect != "transform":
                raise self.error(
                    "expected children ops to implement PatternDescriptorOpInterface"
                ).note("op without interface", op.location)


class PatternSet(Op):
    """Names patterns for the `transform.apply_patterns` around it.

    Its `provider` is a pattern, a list of them, or a function from the op's properties, by keyword,
    to such a list. Built-in sets give its place under passes/ instead, as "module:name".
    """

    provider: ClassVar[object]

    syntax = "pattern_set"

    @classmethod
    def parse(cls, r: Reader, attributes: Attributes) -> Self:
        return cls.create((), (), {}, attributes)

    def print(self, p: Printer) -> None:
        p.attr_dict(self)


class CanonicalizationPatterns(PatternSet, name="transform.apply_patterns.canonicalization"):
    provider = "transform.cleanup:CANONICALIZATIONS"


class TilingPatterns(PatternSet, name="transform.apply_patterns.linalg.tiling_canonicalization"):
    provider = "linalg.tiling.cleanup:TILING_CANONICALIZATIONS"


class ForLoopPatterns(PatternSet, name="transform.apply_patterns.scf.for_loop_canonicalization"):
    provider = "loop_canonicalization:LOOP_CANONICALIZATIONS"


class ParamOperandAttr(DialectAttr):
    """Stands, among a pass's options, for one of the step's parameters."""

    __slots__ = ("index",)
    mnemonic = "transform.param_operand"
    index: int

    def __new__(cls, index: int) -> Self:
        return cls._intern(index)

    @classmethod
    def parse(cls, body: str, type: Type | None, read: Read) -> Self:
        found = re.fullmatch(r"\s*index\s*=\s*(\d{1,9})\s*(:\s*i64\s*)?", body)
        if found is None:
            raise ValueError("expected 'index = N'")
        return cls(int(found[1]))

    def spell(self, show: Show) -> str:
        return f"#{self.mnemonic}<index = {self.index} : i64>"


@action
def bare_option_name(r: Reader, name: Token) -> str:
    return name[0]


WrittenOption = Attribute | Token | list[Attribute | Token]


class ApplyRegisteredPass(Transformation, name="transform.apply_registered_pass"):
    syntax = "registered_pass"
    dynamic_options, result = Operands(PARAMETERS), Result(OPS)
    pass_name = Property(STRING_ATTR)
    options = Property(DICTIONARY_ATTR, default=DictionaryAttr({}))

    @classmethod
    def parse(
        cls,
        r: Reader,
        name: str,
        written: list[tuple[str, WrittenOption]] | None,
        target: Token,
        signature: Signature,
    ) -> Self:
        params: list[Token] = []

        def attribute(value: WrittenOption) -> Attribute:
            if isinstance(value, list):
                return ArrayAttr([attribute(item) for item in value])
            if isinstance(value, tuple):
                params.append(value)
                return ParamOperandAttr(len(params) - 1)
            return value

        options = DictionaryAttr({key: attribute(value) for key, value in written or ()})
        return cls.signed(
            r,
            signature,
            {"target": target, "dynamic_options": params},
            pass_name=name,
            options=options,
        )

    def print(self, p: Printer) -> None:
        def text(value: Attribute) -> str:
            if isinstance(value, ArrayAttr):
                return f"[{', '.join(map(text, value.elements))}]"
            if isinstance(value, ParamOperandAttr):
                return p.text(self.dynamic_options[value.index])
            return p.text(value)

        p.write(" ", self.properties["pass_name"])
        if entries := self.options.entries:
            options = [f"{quote(key)} = {text(value)}" for key, value in entries.items()]
            p.write(" with options = {", ", ".join(options), "}")
        p.write(" to ", self.target)
        self.print_signature(p)

    def verify(self) -> None:
        unused = set(range(len(self.dynamic_options)))
        pending = list(self.options.entries.values())
        while pending:
            value = pending.pop()
            if isinstance(value, ArrayAttr):
                pending += value.elements
            elif isinstance(value, ParamOperandAttr):
                if value.index >= len(self.dynamic_options):
                    raise self.error(
                        f"dynamic option index {value.index} is out of bounds for the number of "
                        f"dynamic options: {len(self.dynamic_options)}"
                    )
                if value.index not in unused:
                    raise self.error(
                        f"dynamic option index {value.index} is already used in options"
                    )
                unused.remove(value.index)
        if unused:
            raise self.error(
                "a param operand does not have a corresponding param_operand attr "
                "in the options dict"
            )
