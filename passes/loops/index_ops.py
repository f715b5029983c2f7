"""`-affine-expand-index-ops`: linearizing and delinearizing, as arith ops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from pyopt.dialects import affine, arith
from pyopt.dialects.arith.terms import Arithmetic, Term
from pyopt.ir import Builder, Index, Op, Value
from pyopt.ir.interfaces import LoopLike
from pyopt.pipeline import register_pass
from pyopt.rewrite import Outcome, Rewriter, apply_patterns, pattern

from .expressions import NSW

_NO_WRAP = arith.Overflow("nsw", "nuw")


@register_pass("affine-expand-index-ops")
def expand_index_ops(root: Op) -> bool:
    """Lower `affine.delinearize_index` and `affine.linearize_index` to arith ops."""
    return apply_patterns(root, [expand_delinearization, expand_linearization]).changed


@pattern(affine.DelinearizeIndex)
def expand_delinearization(op: affine.DelinearizeIndex, rw: Rewriter) -> Outcome:
    """delinearize(x, (a, b, c)) -> x floordiv (b * c), x mod (b * c) / c, x mod c"""
    return rw.replace(op, delinearize(op, rw))


@pattern(affine.LinearizeIndex)
def expand_linearization(op: affine.LinearizeIndex, rw: Rewriter) -> Outcome:
    """linearize((i, j, k), (a, b, c)) -> i * b * c + j * c + k"""
    return rw.replace(op, linearize(op, rw))


def delinearize(op: affine.DelinearizeIndex, b: Builder) -> list[Value]:
    if len(op.results) == 1:
        return [op.linear_index]
    strides = _strides(b, op.basis[op.has_outer_bound :], _NO_WRAP)
    whole, zero = Arithmetic(b)(op.linear_index), b.index(0)

    def modulo(stride: Value) -> Term:
        rest = whole % stride
        return (rest < zero).select(b.value(arith.AddI(rest.value, stride, NSW)), rest)

    digits = [whole.maker(arith.FloorDivSI(whole.value, strides[0]))]
    digits += [modulo(outer) / inner for outer, inner in pairwise(strides)]
    return [digit.value for digit in (*digits, modulo(strides[-1]))]


def linearize(op: affine.LinearizeIndex, b: Builder) -> list[Value]:
    """Terms that stay fixed in more loops are added first, so that their sum can be hoisted."""
    digits = op.multi_index
    if not digits:
        return [b.index(0)]
    strides = _strides(b, op.basis[op.has_outer_bound :], _NO_WRAP if op.disjoint else NSW)
    terms = [b.value(arith.MulI(digit, stride, NSW)) for digit, stride in zip(digits, strides)]
    loops = [outer for outer in op.ancestors() if isinstance(outer, LoopLike)]
    depths = [[*(loop.defines(x) for loop in loops), True].index(True) for x in digits]
    ranked = sorted(zip(depths, [*terms, digits[-1]]), key=lambda pair: -pair[0])
    total, *others = [term for _, term in ranked]
    for term in others:
        total = b.value(arith.AddI(total, term, NSW))
    return [total]


def _strides(b: Builder, basis: Sequence[Index], flags: arith.Overflow) -> list[Value]:
    """The product of each suffix of the basis."""
    strides: list[Value] = []
    static, dynamic = 1, None
    for size in reversed(basis):
        if isinstance(size, int):
            static *= size
        else:
            dynamic = b.value(arith.MulI(dynamic, size, flags)) if dynamic else size
        if dynamic and static != 1:
            strides.append(b.value(arith.MulI(dynamic, b.index(static), flags)))
        else:
            strides.append(dynamic or b.index(static))
    return strides[::-1]
