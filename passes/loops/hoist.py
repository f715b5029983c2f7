"""`-affine-loop-invariant-code-motion`, which unlike the general pass moves loads and stores."""

from __future__ import annotations

from pyopt.analysis.bounds import Size, compare
from pyopt.analysis.dependences import Access, ByStorage, Dependences, accesses_in
from pyopt.dialects import affine, func, memref
from pyopt.dialects.affine.memory import Read, Write
from pyopt.ir import Op, Value
from pyopt.ir.effects import is_effect_free, is_speculatable
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Outcome, Rewriter

from .driving import inside_out
from .limits import formulas
from .trips import always_runs


@register_pass(
    "affine-loop-invariant-code-motion", anchor=func.Func, title="LoopInvariantCodeMotion"
)
def affine_loop_invariant_code_motion(function: func.Func) -> None:
    """Move ops that do not depend on an affine loop to just before it, loads and stores included.

    If the loop may never run, only those move that overwrite nothing and cannot fail.
    """
    dependences = Dependences()
    for loop in inside_out(function, affine.For):
        hoister = _Hoister(loop, dependences)
        for op in loop.body.statements:
            explain("hoist_invariant_op", op, hoister.hoist(op))


class _Hoister:
    def __init__(self, loop: affine.For, dependences: Dependences) -> None:
        self.loop, self.dependences = loop, dependences
        self.accesses, self.writes = ByStorage[Access](), ByStorage[Access]()
        for access in accesses_in(loop.body):
            self.accesses.under(access.buffer).append(access)
            if access.writes:
                self.writes.under(access.buffer).append(access)
        self.always_runs = always_runs(loop)

    def hoist(self, op: Op) -> Outcome:
        for inner in op.walk():
            if any(self.loop.defines(v) and not op.defines(v) for v in inner.operands):
                return Declined("it uses a value that the loop defines")
            is_affine = isinstance(inner, affine.AffineLoop | affine.If | Read | Write)
            if not is_affine and not is_effect_free(inner):
                return Declined("it touches memory other than by affine loads and stores")
        if not self.always_runs and not _is_harmless(op, self.loop):
            return Declined("it writes or may fail, and the loop may never run it")
        for own in accesses_in([op]):
            if other := self._rival(own):
                return Declined(f"{own} and {other} may touch the same buffer")
        return Rewriter(before=self.loop).move(op)

    def _rival(self, own: Access) -> Access | None:
        index = self.accesses if own.writes else self.writes
        near = index.near(own.buffer)
        shared = (x for x in near if self.dependences.may_overlap(own.buffer, x, [self.loop]))
        return next((other for x in shared for other in index[x] if other.op is not own.op), None)


def _is_harmless(op: Op, loop: affine.For) -> bool:
    """Whether it may run just before the loop, although the program would not have run it."""
    if isinstance(op, affine.Store) and not _is_still_undefined(op.memref, loop):
        return False
    if isinstance(op, affine.Load | affine.Store):
        subscripts = formulas(affine.Limit(op.map, op.map_operands))
        return all(
            compare(subscript, ">=", 0) and compare(subscript, "<", Size(op.memref, dim))
            for dim, subscript in enumerate(subscripts)
        )
    if isinstance(op, affine.AffineLoop | affine.If):
        return all(_is_harmless(inner, loop) for inner in op.children())
    return is_effect_free(op) and is_speculatable(op)


def _is_still_undefined(buffer: Value, loop: affine.For) -> bool:
    """Whether it is allocated in the loop's block, and nothing uses it before the loop."""
    if not isinstance(buffer.producer, memref.AllocLike) or buffer.block is not loop.block:
        return False
    tops = map(loop.block.ancestor_of, buffer.users)
    return not any(top and top.is_before(loop) for top in tops)
