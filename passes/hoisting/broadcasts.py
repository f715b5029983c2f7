"""Hoisting a broadcast of which the next iteration takes one part again."""

from __future__ import annotations

from pyopt.analysis.speculation import is_entered
from pyopt.dialects import arith, scf, vector
from pyopt.ir import Op
from pyopt.pipeline import explain
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter

from .nests import Moved, hoist_each


def hoist_broadcasts(root: Op, rw: Rewriter) -> None:
    def hoist(extract: vector.Extract) -> Moved | None:
        loop = extract.parent_op
        if not isinstance(loop, scf.For) or extract.source.owner is not loop.body.entry:
            return None
        outcome = _hoist_broadcast(extract, loop, rw)
        explain("hoist_broadcast", extract, outcome)
        return Moved.CARRIED if outcome else None

    hoist_each(root, rw, vector.Extract, hoist)


def _hoist_broadcast(extract: vector.Extract, loop: scf.For, rw: Rewriter) -> Outcome:
    """for (v = x): v = broadcast(f(v[i]))  ->  broadcast(for (p = x[i]): p = f(p))"""
    argument, number = extract.source, loop.iter_args.index(extract.source)
    init, result = loop.init_args[number], loop.results[number]
    broadcast = loop.yielded[number].owner
    if not argument.has_one_use or any(map(loop.defines, extract.operands[1:])):
        return Declined("the loop needs more of the vector than one part")
    if not isinstance(broadcast, vector.Broadcast) or not broadcast.result.has_one_use:
        return Declined("what is yielded is not a broadcast that only the next iteration uses")
    if broadcast.source.type is not extract.result.type or not loop.contains(broadcast):
        return Declined("the loop does not broadcast a part like the one that it extracts")
    rw.move(extract, before=loop)
    rw.update(extract, source=init)
    rw.move(broadcast, after=loop)
    rw.set_operand(loop.body.entry.terminator, number, broadcast.source)
    rw.replace_uses(result, broadcast.result)
    rw.replace_uses(extract.result, argument)
    rw.update(broadcast, source=result)
    rw.set_operand(loop, len(loop.operands) - len(loop.results) + number, extract.result)
    for value in argument, result:
        rw.retype(value, extract.result.type)
    if not is_entered(loop.body.entry, loop):  # Then the result is the whole initial vector.
        after = rw.at(after=broadcast)
        predicate = "ult" if loop.unsigned_cmp else "slt"
        ran = after.value(arith.CmpI(predicate, loop.lower_bound, loop.upper_bound))
        chosen = after.insert(arith.Select(ran, broadcast.result, init))
        rw.replace_uses(broadcast.result, chosen.result, lambda user, _: user is not chosen)
    return REWRITTEN
