"""`-convert-scf-to-cf`: structured control flow as blocks and branches."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from pyopt.analysis.bounds import lower_bound, upper_bound
from pyopt.dialects import arith, cf, scf
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.ir import Attribute, Block, Op, Region, Value
from pyopt.ir.types import I32, I64
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Rewriter

from .sequential import continues, forall_to_for, parallel_to_for


@register_pass("convert-scf-to-cf", title="SCFToControlFlowPass")
def convert_scf_to_cf(root: Op, *, allow_pattern_rollback: bool = True) -> None:
    """Lower scf ops to branches between blocks.

    `allow-pattern-rollback` has no effect, since no step is ever undone.
    """
    for op in root.walk():
        if isinstance(op, scf.Parallel):
            parallel_to_for(op, Rewriter(before=op))
        elif isinstance(op, scf.Forall):
            if op.outputs or isinstance(forall_to_for(op, Rewriter(before=op)), Declined):
                problem = "operation 'scf.forall' that was explicitly marked illegal"
                raise op.plain_error(f"failed to legalize {problem}")
        elif isinstance(op, scf.If):
            while op.fold():
                pass
    # Last first, so that splitting a block moves each op only once.
    for op in reversed(root.walk()):
        if lowering := _LOWERINGS.get(type(op)):
            explain("lower_to_branches", op, REWRITTEN)
            _Splice(op).run(lowering)


class _Splice:
    """Lays blocks out between the ops before an op, in `start`, and those after it, in `rest`."""

    def __init__(self, op: Op) -> None:
        self.op, self.start = op, op.block
        self.rw = Rewriter(before=op)
        self.rest = self.rw.split_block(self.start, op)

    def run(self, lowering: Callable[[Any, _Splice], Sequence[Value]]) -> None:
        self.rw.replace(self.op, lowering(self.op, self))

    def at_end(self, block: Block) -> Rewriter:
        return self.rw.at(end=block)

    def add(self, region: Region, before: Block | None = None) -> Block:
        """Moves the region's blocks into place, and gives its entry."""
        entry, outer = region.entry, self.rest.region
        self.rw.inline_region(region, outer, outer.blocks.index(before or self.rest))
        return entry

    def add_branching(self, region: Region, exit: Block) -> Block:
        """Like `add`, for a region whose yields become branches to `exit`."""
        for block in region.blocks:
            if isinstance(end := block.terminator, scf.Yield):
                self.replace_end(block, cf.Br(exit, end.operands))
        return self.add(region, exit)

    def replace_end(self, block: Block, branch: Op) -> None:
        self.rw.erase(block.terminator)
        self.at_end(block).insert(branch)

    def take_results(self, block: Block) -> Sequence[Value]:
        return [block.add_argument(type, self.op.location) for type in self.op.result_types]

    def annotate(self, latch: Op) -> None:
        """LLVM looks for a loop's annotations on its back edge."""
        attributes = self.op.attributes.items()
        latch.attributes = {key: value for key, value in attributes if _is_llvm(value)}


def _is_llvm(attribute: Attribute) -> bool:
    return str(attribute).startswith("#llvm.")


def _for(op: scf.For, s: _Splice) -> Sequence[Value]:
    head = op.body.entry
    first = s.rw.split_block(head, head.first)
    last, counter = op.body.blocks[-1], head.arguments[0]
    end = last.terminator
    following = Arithmetic(s.rw.at(before=end))(counter) + op.step
    s.replace_end(last, cf.Br(head, [following.value, *end.operands]))
    s.annotate(last.terminator)
    s.at_end(s.start).insert(cf.Br(s.add(op.body), [op.lower_bound, *op.init_args]))
    test = continues(op, Arithmetic(s.at_end(head))(counter))
    s.at_end(head).insert(cf.CondBr(test, cf.Jump(first), cf.Jump(s.rest)))
    return head.arguments[1:]


def _while(op: scf.While, s: _Splice) -> Sequence[Value]:
    head, tail, body = op.before.entry, op.before.blocks[-1], op.after.entry
    test, *passed = tail.terminator.operands
    end = body.terminator
    is_do_while = body.first is end and isinstance(end, scf.Yield)
    s.at_end(s.start).insert(cf.Br(s.add(op.before), op.inits))
    if is_do_while and list(end.operands) == body.arguments:
        body, latch = head, tail
    else:
        latch = op.after.blocks[-1]
        s.replace_end(latch, cf.Br(head, latch.terminator.operands))
        s.add(op.after)
    s.replace_end(tail, cf.CondBr(test, cf.Jump(body, passed), cf.Jump(s.rest)))
    s.annotate(latch.terminator)
    return passed


def _if(op: scf.If, s: _Splice) -> Sequence[Value]:
    join = s.rest
    if op.results:
        join = s.add(Region(Block()))
        s.at_end(join).insert(cf.Br(s.rest))
    then, otherwise = [s.add_branching(each, join) if each.blocks else join for each in op.regions]
    s.at_end(s.start).insert(cf.CondBr(op.condition, cf.Jump(then), cf.Jump(otherwise)))
    return s.take_results(join)


def _index_switch(op: scf.IndexSwitch, s: _Splice) -> Sequence[Value]:
    """The flag is an i32, as in mlir-opt, only where no bit can be lost."""
    jumps = [cf.Jump(s.add_branching(region, s.rest)) for region in op.case_regions]
    default = cf.Jump(s.add_branching(op.default_region, s.rest))
    extremes = lower_bound(op.arg), upper_bound(op.arg), *op.cases
    fits = all(number is not None and -(2**31) <= number < 2**31 for number in extremes)
    flag = s.at_end(s.start).value(arith.IndexCast(op.arg, I32 if fits or not op.cases else I64))
    s.at_end(s.start).insert(cf.Switch(flag, default, list(zip(op.cases, jumps))))
    return s.take_results(s.rest)


def _execute_region(op: scf.ExecuteRegion, s: _Splice) -> Sequence[Value]:
    s.at_end(s.start).insert(cf.Br(s.add_branching(op.body, s.rest)))
    return s.take_results(s.rest)


_LOWERINGS: dict[type[Op], Callable[[Any, _Splice], Sequence[Value]]] = {
    scf.For: _for,
    scf.While: _while,
    scf.If: _if,
    scf.IndexSwitch: _index_switch,
    scf.ExecuteRegion: _execute_region,
}
