"""Canonicalization patterns of the cf dialect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.dialects import arith, cf
from pyopt.dialects.cf import Jump
from pyopt.ir import Block, Op, Value, constant_int
from pyopt.ir.attributes import FALSE, TRUE
from pyopt.ir.traits import UNREACHABLE
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


def _only_branch_to(block: Block) -> Op | None:
    """The branch with the only edge into a block."""
    return next(iter(block.use_set))[0] if len(block.use_set) == 1 else None


def _leads_to_cycle(block: Block) -> bool:
    """Whether unconditional branches from a block go round for ever."""
    seen = {block}
    while isinstance(block.last, cf.Br):
        block = block.last.dest
        if block in seen:
            return True
        seen.add(block)
    return False


def _shortcut(jump: Jump) -> Jump:
    """Where a jump ends up if its block only branches on; otherwise the jump itself."""
    block, onward = jump.block, jump.block.first
    if not isinstance(onward, cf.Br) or _leads_to_cycle(block):
        return jump
    if any(user is not onward for argument in block.arguments for user in argument.users):
        return jump
    operands = [jump.operands[v.index] if v.owner is block else v for v in onward.operands]
    return Jump(onward.dest, tuple(operands))


@canonicalization(cf.Assert)
def erase_true_assertion(op: cf.Assert, rw: Rewriter) -> Outcome:
    """assert true does nothing."""
    return rw.erase(op) if constant_int(op.arg) else Declined("the condition may be false")


def _depend_on(values: Iterable[Value], block: Block) -> bool:
    pending, seen = list(values), set[Op]()
    while pending:
        value = pending.pop()
        if value.block is block:
            return True
        if (op := value.producer) and op not in seen:
            seen.add(op)
            pending += [operand for inner in op.walk() for operand in inner.operands]
    return False


@canonicalization(cf.Br)
def merge_only_successor(op: cf.Br, rw: Rewriter) -> Outcome:
    """A block that only this branch reaches continues the branch's own."""
    block, (dest, operands) = op.block, op.jumps[0]
    if dest is block or _only_branch_to(dest) is None:
        return Declined("other branches reach the destination")
    if not block.is_entry and _depend_on(operands, dest):
        return Declined("the blocks form an unreachable loop")
    rw.erase(op)
    return rw.merge_blocks(dest, block, operands)


@canonicalization(cf.Br)
def skip_forwarding_block(op: cf.Br, rw: Rewriter) -> Outcome:
    """br ^a, where ^a: br ^b -> br ^b"""
    (jump,) = op.jumps
    if (direct := _shortcut(jump)) is jump:
        return Declined("the destination does more than branch")
    return rw.replace(op, cf.Br(*direct))


@canonicalization(cf.CondBr, name="SimplifyConstCondBranchPred")
def branch_on_constant(op: cf.CondBr, rw: Rewriter) -> Outcome:
    """cond_br true, ^a, ^b -> br ^a;  cond_br false, ^a, ^b -> br ^b"""
    condition = constant_int(op.condition)
    if condition is None:
        return Declined("the condition is not constant")
    return rw.replace(op, cf.Br(*op.jumps[0 if condition else 1]))


@canonicalization(cf.CondBr, name="SimplifyPassThroughCondBranch")
def skip_forwarding_blocks(op: cf.CondBr, rw: Rewriter) -> Outcome:
    """Go straight to where a destination that only branches would lead."""
    if_true, if_false = map(_shortcut, op.jumps)
    if [if_true, if_false] == op.jumps:
        return Declined("both destinations do more than branch")
    return rw.replace(op, cf.CondBr(op.condition, if_true, if_false, op.branch_weights))


@canonicalization(cf.CondBr, name="SimplifyCondBranchIdenticalSuccessors")
def merge_equal_destinations(op: cf.CondBr, rw: Rewriter) -> Outcome:
    """cond_br c, ^a(x), ^a(y) -> br ^a(select(c, x, y))"""
    if_true, if_false = op.jumps
    if if_true.block is not if_false.block:
        return Declined("the destinations differ")
    if if_true != if_false and len(if_true.block.use_set) > 2:
        return Declined("other branches reach the destination")
    operands = [
        a if a is b else rw.value(arith.Select(op.condition, a, b))
        for a, b in zip(if_true.operands, if_false.operands)
    ]
    return rw.replace(op, cf.Br(if_true.block, operands))


@canonicalization(cf.CondBr, name="SimplifyCondBranchFromCondBranchOnSameCondition")
def repeat_earlier_decision(op: cf.CondBr, rw: Rewriter) -> Outcome:
    """In a block that is reached by a branch on the same condition, the condition is known."""
    earlier = _only_branch_to(op.block)
    if not isinstance(earlier, cf.CondBr) or earlier.condition is not op.condition:
        return Declined("the block is not reached only by a branch on this condition")
    return rw.replace(op, cf.Br(*op.jumps[0 if earlier.true_dest is op.block else 1]))


@canonicalization(cf.CondBr, name="CondBranchTruthPropagation")
def propagate_branch_condition(op: cf.CondBr, rw: Rewriter) -> Outcome:
    """In a destination that only this edge reaches, the condition is a constant."""
    outcome: Outcome = Declined("no destination of its own uses the condition")
    for dest, truth in zip(op.successors, (TRUE, FALSE)):
        if _only_branch_to(dest):
            uses = [use for use in op.condition.uses if use[0].parent is dest]
            known = rw.constant(truth) if uses else op.condition
            for user, position in uses:
                outcome = rw.set_operand(user, position, known)
    return outcome


@canonicalization(cf.CondBr, name="DropUnreachableCondBranch")
def avoid_unreachable_destination(op: cf.CondBr, rw: Rewriter) -> Outcome:
    """cond_br c, ^a, ^b, where ^a: ub.unreachable -> br ^b"""
    for dest, other in zip(op.successors, reversed(op.jumps)):
        if dest.first and dest.first.traits & UNREACHABLE:
            return rw.replace(op, cf.Br(*other))
    return Declined("both destinations may be reached")


def _keep_cases(op: cf.Switch, rw: Rewriter, cases: Sequence[tuple[int, Jump]]) -> Outcome:
    if len(cases) == len(op.case_destinations):
        return Declined("every case is needed")
    return rw.replace(op, cf.Switch(op.flag, op.default, cases))


@canonicalization(cf.Switch)
def switch_without_cases(op: cf.Switch, rw: Rewriter) -> Outcome:
    """switch [default: ^a] -> br ^a"""
    if op.case_destinations:
        return Declined("it has cases")
    return rw.replace(op, cf.Br(*op.default))


@canonicalization(cf.Switch)
def drop_cases_like_default(op: cf.Switch, rw: Rewriter) -> Outcome:
    """A case that does what the default does is not needed."""
    default = op.default
    return _keep_cases(op, rw, [(value, jump) for value, jump in op.cases if jump != default])


@canonicalization(cf.Switch)
def switch_on_constant(op: cf.Switch, rw: Rewriter) -> Outcome:
    """A switch on a constant is a branch."""
    value = constant_int(op.flag)
    if value is None:
        return Declined("the flag is not constant")
    return rw.replace(op, cf.Br(*op.jump_for(value)))


@canonicalization(cf.Switch)
def skip_forwarding_cases(op: cf.Switch, rw: Rewriter) -> Outcome:
    """Go straight to where a destination that only branches would lead."""
    default, cases = _shortcut(op.default), [(v, _shortcut(jump)) for v, jump in op.cases]
    if default == op.default and cases == op.cases:
        return Declined("every destination does more than branch")
    return rw.replace(op, cf.Switch(op.flag, default, cases))


@canonicalization(cf.Switch)
def repeat_earlier_switch(op: cf.Switch, rw: Rewriter) -> Outcome:
    """After a case of a switch on the same flag, the flag is that case; after its default, none."""
    earlier = _only_branch_to(op.block)
    if not isinstance(earlier, cf.Switch) or earlier.flag is not op.flag:
        return Declined("the block is not reached only by a switch on this flag")
    for value, jump in earlier.cases:
        if jump.block is op.block:
            return rw.replace(op, cf.Br(*op.jump_for(value)))
    excluded = {value for value, _ in earlier.cases}
    return _keep_cases(op, rw, [case for case in op.cases if case[0] not in excluded])
