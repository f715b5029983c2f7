"""Structured control flow. Parallel loops run in row-major order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ...dialects import scf, tensor
from ...dialects.elementwise import as_unsigned
from ...ir import Type
from ...ir.attributes import wrap_integer
from ...ir.interfaces import LoopLike
from ...ir.types import ComplexType, FloatType, IndexType, IntegerType
from ..errors import Trap, Unsupported
from ..machine import Machine, semantics
from ..values import Draft
from .tensor import write_slice


def steps(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise Trap(f"has the step {step}, which is not positive")
    return range(lower, upper, step)


def points(ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """Like `itertools.product`, without first listing ranges that may be endless."""
    if not ranges:
        yield ()
    elif all(ranges):
        yield from ((first, *rest) for first in ranges[0] for rest in points(ranges[1:]))


def note_reduction(m: Machine, terms: int, types: Sequence[Type]) -> None:
    for type in types:
        if isinstance(type, FloatType | ComplexType):
            m.allow_reordering(terms, type)


def _iterations(m: Machine, op: LoopLike) -> Iterator[tuple[int, ...]]:
    return points([steps(*m.integers(bounds)) for bounds in op.bounds])


@semantics(scf.For)
def for_loop(m: Machine, op: scf.For) -> list[Any]:
    bounds, type = m.integers(op.operands[:3]), op.step.type
    assert isinstance(type, IntegerType | IndexType)
    if op.unsigned_cmp:
        bounds = [as_unsigned(bound, type.width) for bound in bounds]
    carried = m.all(op.init_args)
    for index in steps(*bounds):
        carried = m.run_region(op.body, [wrap_integer(index, type), *carried])
    return carried


@semantics(scf.While)
def while_loop(m: Machine, op: scf.While) -> list[Any]:
    carried = m.all(op.inits)
    while True:
        goes_on, *passed = m.run_block(op.before.entry, carried).operands
        if not m.integer(goes_on):
            return m.all(passed)
        carried = m.run_region(op.after, m.all(passed))


@semantics(scf.If)
def conditional(m: Machine, op: scf.If) -> list[Any]:
    region = op.then_region if m.integer(op.condition) else op.else_region
    return m.run_region(region) if region.blocks else []


@semantics(scf.IndexSwitch)
def index_switch(m: Machine, op: scf.IndexSwitch) -> list[Any]:
    regions = dict(zip(op.cases, op.case_regions))
    return m.run_region(regions.get(m.integer(op.arg), op.default_region))


@semantics(scf.ExecuteRegion)
def execute_region(m: Machine, op: scf.ExecuteRegion) -> list[Any]:
    return m.run_region(op.body)


@semantics(scf.Parallel)
def parallel(m: Machine, op: scf.Parallel) -> list[Any]:
    totals, count = m.all(op.init_vals), 0
    for point in _iterations(m, op):
        reduce = m.run_block(op.body.entry, point)
        pairs = zip(reduce.regions, totals, m.all(reduce.operands))
        totals = [m.run_region(region, [total, term])[0] for region, total, term in pairs]
        count += 1
    note_reduction(m, count, op.result_types)
    return totals


@semantics(scf.Forall)
def forall(m: Machine, op: scf.Forall) -> list[Any]:
    """Each iteration sees the shared tensors' first contents, as none may rely on another."""
    block, shared = op.body.entry, [m.tensor(output) for output in op.outputs]
    drafts = dict(zip(block.arguments[len(op.bounds) :], map(Draft.copying, shared)))
    for point in _iterations(m, op):
        for write in m.run_block(block, [*point, *shared]).regions[0].entry:
            if not isinstance(write, tensor.ParallelInsertSlice):
                raise Unsupported(f"cannot run '{write.name}'", write.location)
            with m.blaming(write):
                write_slice(m, write, drafts[write.dest])
    return [draft.finished() for draft in drafts.values()]
