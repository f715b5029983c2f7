"""What the text of a program says of a run that nothing watches: how long, and whether defined."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

from ..analysis.bounds import Facts, Size, Term
from ..analysis.interfaces import Addressed, Partial
from ..dialects import affine, cf, func, linalg, memref, scf, tensor, ub, vector
from ..dialects.arith.casts import FloatToInt
from ..dialects.arith.integers import Shift
from ..dialects.elementwise import Elementwise
from ..dialects.scf.trips import trip_count
from ..dialects.shaped import Slice
from ..interpreter.elements import is_integer, width_of
from ..interpreter.kernels import flags_of
from ..ir import Op, Value, constant_int
from ..ir.effects import is_speculatable
from ..ir.interfaces import LoopLike
from ..ir.traits import CONSTANT, TERMINATOR, UNREACHABLE
from ..ir.types import RankedType, TensorType, element_type

_GUESSED_TRIPS = 1000
# Whatever may be undefined in these is an op inside them, or stops native code too.
_CONTROL = (func.Func, func.Call, cf.Assert, scf.If, scf.While, affine.If)


def trips_of(op: Op) -> int:
    """How often it runs its body, or a guess. That is 1 if it is no loop."""
    counts: Sequence[int | None] = ()
    if isinstance(op, affine.For):
        counts = [op.trip_count]
    elif isinstance(op, LoopLike):
        counts = [trip_count(*bounds) for bounds in op.bounds] or [None]
    elif isinstance(op, linalg.StructuredOp):
        counts = op.static_loop_sizes
    return prod(_GUESSED_TRIPS if count is None or count < 0 else count for count in counts)


def may_not_end(op: Op) -> bool:
    return bool(op.successors) or (isinstance(op, LoopLike) and not op.induction_vars)


def terms_of(op: Op) -> int:
    """The length of the longest float sum or product in it that a correct pass may regroup."""
    if isinstance(op, linalg.StructuredOp):
        if all(is_integer(element_type(init.type)) for init in op.inits):
            return 1
        loops = zip(op.static_loop_sizes, op.iterator_types)
        return prod(n if n >= 0 else _GUESSED_TRIPS for n, kind in loops if kind == "reduction")
    return prod(trips_of(loop) for loop in (op, *op.ancestors()) if _has_float_total(loop))


def may_round_otherwise(op: Op) -> bool:
    """Whether a correct pass, or LLVM, may change the last digits of what it computes."""
    is_loose = isinstance(op, Elementwise) and bool(flags_of(op))
    return is_loose or _has_float_total(op) or op.dialect in ("linalg", "math", "vector")


def _has_float_total(op: Op) -> bool:
    totals = [type for type in op.result_types if not isinstance(type, TensorType)]
    return isinstance(op, LoopLike) and not all(is_integer(element_type(type)) for type in totals)


def may_be_undefined(op: Op) -> bool:
    """False only if it is proved to give defined results from defined operands."""
    if op.traits & (TERMINATOR | CONSTANT):
        return bool(op.traits & UNREACHABLE) or isinstance(op, ub.Poison)
    if model := Partial.of(op):
        return not model.is_defined
    match op:
        case Shift():
            return bool(flags_of(op)) or constant_int(op.rhs) not in range(width_of(op.rhs.type))
        case Elementwise():
            return bool(flags_of(op)) or isinstance(op, FloatToInt) or not is_speculatable(op)
        case tensor.Empty() | memref.AllocLike():
            return not _is_filled_first(op)
        case linalg.StructuredOp():
            return not all(t.is_static for t in op.operand_types if isinstance(t, RankedType))
        case LoopLike() if op.induction_vars:
            return not all((constant_int(step) or 0) > 0 for _, _, step in op.bounds)
        case affine.Apply() | affine.Min() | affine.Max() | linalg.Index():
            return False
        case Slice():
            return not _slice_is_inside(op)
        case memref.Load() | memref.Store() | affine.Load() | affine.Store():
            return not _element_is_inside(op.memref, op)
    return not isinstance(op, (*_CONTROL, vector.Broadcast))


def _is_filled_first(maker: Op) -> bool:
    """A tensor by each of its users, or a buffer by the op that follows it."""
    new = maker.results[0]
    users = new.users if isinstance(new.type, TensorType) else [maker.next]
    return all(isinstance(user, linalg.Fill) and new in user.inits for user in users)


def _slice_is_inside(op: Slice) -> bool:
    facts, steps = Facts(), [constant_int(stride) or 0 for stride in op.strides]
    firsts = [facts.expr(offset) for offset in op.offsets]
    lasts = [at + (facts.expr(n) - 1) * step for at, n, step in zip(firsts, op.sizes, steps)]
    return all(steps) and all(_is_inside(facts, op.whole, each) for each in (firsts, lasts))


def _element_is_inside(buffer: Value, access: Op) -> bool:
    facts, model = Facts(), Addressed.of(access)
    return model is not None and _is_inside(facts, buffer, model.corner(facts))


def _is_inside(facts: Facts, whole: Value, index: Sequence[Term]) -> bool:
    assert isinstance(whole.type, RankedType)
    excesses = []
    for dim, position in enumerate(map(facts.expr, index)):
        excesses += [-position, position + 1 - facts.expr(Size(whole, dim))]
    return all(most is not None and most <= 0 for most in map(facts.maximum, excesses))
