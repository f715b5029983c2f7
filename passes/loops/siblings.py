"""Fusing two scf loops with the same bounds, neither of which feeds the other."""

from __future__ import annotations

from pyopt.analysis.dependences import Dependences, accesses_in
from pyopt.dialects import scf
from pyopt.ir import Op, Value
from pyopt.ir.folding import as_index
from pyopt.rewrite import Declined, Rewriter

from .nests import body_of


def misplaced_use(target: Op, source: Op) -> tuple[Op, str] | None:
    """An op, and why it keeps `target` from moving to where `source` is."""
    if target is source:
        return source, "target and source need to be different loops"
    block = source.block
    if target.parent is not block:
        return source, "target and source are not in the same block"
    if target.is_before(source):
        for user in target.users:
            if (top := block.ancestor_of(user)) and not source.is_before(top):
                return target, "user of results of target should be properly dominated by source"
        return None
    for op in target.walk():
        for producer in [value.producer for value in op.operands]:
            if producer and producer.parent is block and not producer.is_before(source):
                what = "operands" if op is target else "values used inside regions"
                return op, f"{what} of target should be properly dominated by source"
    return None


def fuse_siblings(target: Op, rw: Rewriter, source: Op) -> scf.For | scf.Forall | Declined:
    """for i { T(i) } ... for i { S(i) } -> ... for i { T(i) S(i) }"""
    if (problem := misplaced_use(target, source)) is not None:
        return Declined(problem[1])
    if not isinstance(target, scf.For | scf.Forall) or not isinstance(source, type(target)):
        return Declined("they are not two scf.for or two scf.forall loops")
    if _configuration(target) != _configuration(source):
        return Declined("their bounds, steps or mappings differ")
    if (reason := _reordered_accesses(target, source)) is not None:
        return Declined(reason)

    rw = rw.at(after=source, location=source.location)
    inits = [*target.loop_inits, *source.loop_inits]
    fused: scf.For | scf.Forall
    if isinstance(source, scf.For):
        fused = scf.For(*source.bounds[0], inits, unsigned=source.is_unsigned)
    else:
        fused = scf.Forall(
            source.lower_bounds, source.upper_bounds, source.steps, inits, source.mapping
        )
    inside = rw.at(start=body_of(rw.insert(fused)))
    carried, yielded = iter(fused.iter_args), list[Value]()
    for loop in target, source:
        arguments = [*fused.induction_vars, *[next(carried) for _ in loop.iter_args]]
        mapping = dict(zip(body_of(loop).arguments, arguments))
        for op in body_of(loop).statements:
            inside.clone(op, mapping)
        yielded += [mapping.get(value, value) for value in loop.yielded]
        for insertion in body_of(loop).terminator.children():
            rw.at(end=body_of(body_of(fused).terminator)).clone(insertion, mapping)
    if yielded:
        inside.insert(scf.Yield(yielded))
    split = len(target.results)
    rw.replace(target, fused.results[:split])
    rw.replace(source, fused.results[split:])
    return fused


def _configuration(loop: scf.For | scf.Forall) -> object:
    bounds = [[as_index(each) for each in dimension] for dimension in loop.bounds]
    types = [variable.type for variable in loop.induction_vars]
    return bounds, types, loop.is_unsigned, loop.properties.get("mapping")


def _reordered_accesses(target: scf.For | scf.Forall, source: scf.For | scf.Forall) -> str | None:
    first, second = (target, source) if target.is_before(source) else (source, target)
    between = [op for op in source.block if first.is_before(op) and op.is_before(second)]
    dependences = Dependences()
    for conflict in dependences.conflicts(accesses_in([target]), accesses_in(between), [target]):
        if conflict.is_possible():
            return conflict.describe()
    for conflict in dependences.conflicts(
        accesses_in([first]), accesses_in([second]), [first, second]
    ):
        behind = [
            conflict.at_first.expr(a) - conflict.at_second.expr(b)
            for a, b in zip(first.induction_vars, second.induction_vars)
        ]
        if conflict.may_ascend(behind):
            return conflict.describe(">")
        if isinstance(first, scf.Forall) and conflict.may_ascend([-each for each in behind]):
            return conflict.describe("<")
        if first is source and conflict.is_possible(behind):
            return conflict.describe("=")
    return None
