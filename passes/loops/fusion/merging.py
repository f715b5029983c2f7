"""Putting a slice into its innermost host."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.ir import Op, Value
from pyopt.rewrite import Rewriter

from ..limits import set_lower, set_upper
from ..nests import promote_single_iteration
from .slices import Slice


def absorbed_reduction(slice: Slice) -> affine.For | None:
    """A cut loop that carries values, if the innermost host can carry them in its stead.

    The loop must run in step with that host, and all else in the source must use its results.
    """
    loop, host = next(reversed(slice.spans), None), slice.hosts[-1]
    if not loop or not loop.results or loop is slice.source or not slice.is_single_iteration:
        return None
    if slice.host_of(loop) is not host or not loop.bounds or loop.bounds != host.bounds:
        return None
    outer = [each for each in slice.spans if each is not loop]
    rest = set(_dependents(loop))
    is_plain = all(op in rest or op in slice.spans for each in outer for op in each.body.statements)
    if not is_plain or any(map(slice.source.defines, loop.inits)) or any(x.results for x in outer):
        return None
    moves_with_host = any(
        slice.limits(each)[0].operands.count(host.induction_var) for each in outer
    )
    is_plain_use = all(
        slice.host_of(each) or slice.limits(each)[0].constant is not None for each in outer
    )
    return loop if is_plain_use and not moves_with_host else None


def _dependents(loop: Op) -> list[Op]:
    """The later ops of its block that use its results, at any remove."""
    found = {loop: None}
    for op in loop.block.statements:
        if any(value.producer in found for inner in op.walk() for value in inner.operands):
            found[op] = None
    return [op for op in found if op is not loop]


def insert_slice(slice: Slice, *, at_end: bool = False) -> None:
    host, reduction = slice.hosts[-1], absorbed_reduction(slice)
    rw = Rewriter(before=host.body.terminator) if at_end else Rewriter(start=host.body)
    mapping: dict[Value, Value] = {}
    rw.clone(slice.source, mapping)
    copies = {loop: mapping[loop.induction_var].block.parent_op for loop in slice.spans}
    for loop, copy in copies.items():
        assert isinstance(copy, affine.For)
        lower, upper = slice.limits(loop)
        set_lower(rw, copy, lower)
        set_upper(rw, copy, upper)
    for loop, copy in copies.items():
        assert isinstance(copy, affine.For)
        rw = Rewriter(before=copy)
        if loop is reduction:
            _hand_over(copy, host, rw)
        else:
            promote_single_iteration(copy, rw)


def _hand_over(loop: affine.For, host: affine.For, rw: Rewriter) -> None:
    """Inlines a loop of one iteration, whose carried values the host takes over."""
    after = rw.at(after=host)
    for op in _dependents(loop):
        after.move(op)
    carried = [host.carry(init) for init in loop.inits]
    end = loop.body.terminator
    rw.inline_block(loop.body, [host.induction_var, *[argument for argument, _ in carried]])
    rw.set_operands(host.body.terminator, [*host.yielded[: -len(carried)], *end.operands])
    rw.erase(end)
    rw.replace(loop, [result for _, result in carried])
