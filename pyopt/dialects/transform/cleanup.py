"""Steps that run patterns and passes on the payload."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from ...ir import Attribute, Op, Type, Value
from ...ir.attributes import ArrayAttr, DictionaryAttr, quote
from ...ir.constraints import DICTIONARY_ATTR, I64_ATTR, STRING_ATTR
from ...ir.fields import Body, Flag, Operand, Operands, Property, Result
from ...ir.interned import Show
from ...ir.opaque import DialectAttr, Read
from ...ir.traits import GRAPH_REGIONS, NO_TERMINATOR
from ...syntax.formats import Directive, Writer
from ...syntax.formats.spellings import keyword_of
from ...syntax.tokens import Token
from .base import SIGNATURE, Step, Transformation
from .types import OPS, PARAMETERS

if TYPE_CHECKING:
    from ...syntax.reader import Reader


class Cleanup(Step):
    """Rewrites inside its target, whose handle stays valid."""

    changes_payload = True
    target = Operand(OPS)
    format = "`to` $target attr-dict `:` type($target)"


class ApplyCse(Cleanup, name="transform.apply_cse"):
    pass


class ApplyDce(Cleanup, name="transform.apply_dce"):
    pass


class ApplyLicm(Cleanup, name="transform.apply_licm"):
    pass


class ApplyPatterns(Cleanup, name="transform.apply_patterns", traits=NO_TERMINATOR | GRAPH_REGIONS):
    apply_cse = Flag()
    max_iterations = Property(I64_ATTR, default=-1)
    max_num_rewrites = Property(I64_ATTR, default=-1)
    patterns = Body(max_blocks=1)
    format = "`to` $target $patterns attr-dict `:` type($target)"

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

    format = "attr-dict"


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


WrittenOption = Attribute | Token | list[Attribute | Token]


class PassOptions(Directive):
    """`{"max-iterations" = 2, names = [%param, "b"]}`"""

    rule = """
        "{" list{option} "}"
        option: name "=" value
        name: WORD | STRING
        value: scalar | "[" list{scalar} "]"
        scalar: ATTRIBUTE | VALUE
    """

    @staticmethod
    def parse(
        r: Reader, written: list[tuple[Token, WrittenOption]]
    ) -> tuple[Attribute, list[Token]]:
        params: list[Token] = []

        def attribute(value: WrittenOption) -> Attribute:
            if isinstance(value, list):
                return ArrayAttr([attribute(item) for item in value])
            if isinstance(value, tuple):
                params.append(value)
                return ParamOperandAttr(len(params) - 1)
            return value

        return DictionaryAttr({keyword_of(key): attribute(value) for key, value in written}), params

    @staticmethod
    def print(p: Writer, options: DictionaryAttr, params: Sequence[Value]) -> None:
        def text(value: Attribute) -> str:
            if isinstance(value, ArrayAttr):
                return f"[{', '.join(map(text, value.elements))}]"
            return p.text(params[value.index] if isinstance(value, ParamOperandAttr) else value)

        entries = [f"{quote(key)} = {text(value)}" for key, value in options.entries.items()]
        p.write("{", ", ".join(entries), "}")


class ApplyRegisteredPass(Transformation, name="transform.apply_registered_pass"):
    dynamic_options, result = Operands(PARAMETERS), Result(OPS)
    pass_name = Property(STRING_ATTR)
    options = Property(DICTIONARY_ATTR, default=DictionaryAttr({}))
    format = (
        "$pass_name (`with` `options` `=` custom<PassOptions>($options, $dynamic_options)^)? "
        f"`to` $target {SIGNATURE}"
    )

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
