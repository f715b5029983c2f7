"""A dialect whose ops, types and attributes use every part of the format notation."""

from pyopt import Attribute, Op, Type
from pyopt.dialects.arith.flags import FASTMATH_ATTR, STRICT
from pyopt.ir import constraints as c
from pyopt.ir import fields as f
from pyopt.ir.attributes import EnumAttr
from pyopt.ir.inference import ElementOf, Inferred
from pyopt.ir.traits import TERMINATOR
from pyopt.syntax.formats import Directive
from pyopt.syntax.formats.symbols import Param, ParametricAttr, ParametricType, Params


class Array(ParametricType):
    mnemonic = "demo.array"
    size, element = Param(int), Param(Type)
    format = "`<` $size `x` $element `>`"

    def verify(self):
        if self.size < 0:
            raise ValueError("the size is negative")


class Pointer(ParametricType):
    mnemonic = "demo.ptr"
    space = Param(int, default=0)
    format = "(`<` $space^ `>`)?"


class Record(ParametricType):
    mnemonic = "demo.record"
    name, members = Param(str, default=None), Params(Type)
    format = "`<` ($name^ `,` ` ` ``)? `(` $members `)` `>`"


class Hints(ParametricAttr):
    mnemonic = "demo.hints"
    width, unroll = Param(int), Param(bool, default=False)
    order = Param(("rows", "columns"), default="rows")
    extra = Param(Attribute, default=None)
    format = "`<` struct(params) `>`"


class Side(EnumAttr):
    mnemonic, cases = "demo.side", ("left", "right")


SIDE = c.attribute_kind("side", Side)


class Clauses(Op, name="demo.clauses"):
    source, bias = f.Operand(c.RANKED_TENSOR), f.OptionalOperand(type=ElementOf("source"))
    sizes, exact = f.Indices(optional=True, scalable="scalable"), f.Flag()
    limit = f.Property(c.I64_ATTR, default=8, stored=False)
    format = (
        "$source oilist(`bias` $bias | `sizes` $sizes | `exact` $exact | `limit` `=` $limit)"
        "attr-dict `:` type($source)"
    )


class Cases(Op, name="demo.cases"):
    mode = f.OptionalProperty(c.numbered_kind("mode", ("up", "down")))
    first, second, third = f.Property(SIDE), f.Property(SIDE), f.Property(SIDE)
    fastmath = f.Property(FASTMATH_ATTR, default=STRICT)
    hints = f.OptionalProperty(c.attribute_kind("hints", Hints))
    format = (
        "($mode^):(`anyhow`)? $first keyword($second) quoted($third)"
        "(`fastmath` `` $fastmath^)? ($hints^)? attr-dict-with-keyword"
    )


class Bundles(Op, name="demo.bundles"):
    lists = f.OperandLists("list_sizes")
    format = "$lists attr-dict `:` type($lists)"


def member(record, position):
    if position >= len(record.members):
        raise ValueError("no such member")
    return record.members[position]


class Member(Op, name="demo.member"):
    record, position = f.Operand(c.Constraint("record", Record)), f.Property(c.I64_ATTR)
    result = f.Result(type=Inferred(member, "record", "position", claim="it gives the member"))
    format = "$record `[` $position `]` attr-dict `:` type($record)"


class Span(Directive):
    rule = 'integer "to" integer | "all" -> everything'

    @staticmethod
    def parse(r, low, high):
        return low, high

    @staticmethod
    def everything(r):
        return 0, None

    @staticmethod
    def print(p, low, high):
        p.write(*["all"] if high is None else [low, " to ", high])


class Apply(Op, name="demo.apply"):
    inputs, outputs, body = f.Operands(), f.Results(), f.Body()
    low, high = f.Property(c.I64_ATTR), f.OptionalProperty(c.I64_ATTR)
    implicit_terminator = "demo.yield"
    format = (
        "custom<Span>($low, $high) `(` $inputs `)` attr-dict"
        "`:` functional-type(operands, results) $body"
    )


class Yield(Op, name="demo.yield", traits=TERMINATOR):
    values = f.Operands()
    format = "attr-dict ($values^ `:` type($values))?"


class Misspelt(Op, name="demo.misspelt"):
    value = f.Operand()
    format = "$valeu attr-dict"


class Untyped(Op, name="demo.untyped"):
    value = f.Operand()
    format = "$value attr-dict"


class Unanchored(Op, name="demo.unanchored"):
    exact = f.Flag()
    format = "(`exact` $exact)? attr-dict"
