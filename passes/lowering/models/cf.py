"""Branches convert the arguments of the blocks that they reach."""

from __future__ import annotations

from pyopt.dialects import cf, llvm
from pyopt.ir import Block, Op
from pyopt.rewrite import Outcome

from ..emitter import NO_BRANCHES, Emitter, can_branch, lowering
from ..printing import print_string

_BRANCHES: dict[type[Op], type[Op]] = {
    cf.Br: llvm.Br,
    cf.CondBr: llvm.CondBr,
    cf.Switch: llvm.Switch,
}


@lowering(*_BRANCHES)
def lower_branch(op: Op, e: Emitter) -> Outcome:
    for block in op.successors:
        if block.arguments:
            e.rw.convert_arguments(block, [(e.types.of(each.type),) for each in block.arguments])
    attributes = {} if isinstance(op, cf.Switch) else op.attributes
    kind = _BRANCHES[type(op)]
    return e.replace(
        op, kind.create(e.rw.operands, (), op.properties, attributes, (), op.successors)
    )


@lowering(cf.Assert)
def lower_assert(op: cf.Assert, e: Emitter) -> Outcome:
    """assert(c, message) -> if not c: puts(message); abort()"""
    if not can_branch(op):
        return NO_BRANCHES
    rw, rest, failure = e.rw, Block(), op.block.region.append(Block())
    rw.continue_through(op, rest)
    rw.insert(llvm.CondBr(e[op.arg], rest, failure))
    rw.block, rw.before = failure, None
    print_string(e, op, op.msg, "assert_msg", "puts")
    rw.insert(llvm.Call(e.declare(op, "abort", llvm.VOID), ()))
    rw.insert(llvm.Unreachable())
    return rw.erase(op)
