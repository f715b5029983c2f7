"""Running a nest of loops over scalars with many iterations at once, each scalar being an array.

Iterations that run together are *lanes*. No analysis says which may: each loop is tried, and its
loads and stores are watched. If two lanes touch one element and either writes it, memory is put
back and that loop runs in order from then on. So the results are exactly those of running in order.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from functools import cache, reduce
from math import prod
from typing import Any, NamedTuple

import numpy as np

from ...dialects import affine, arith, cf, memref, scf, tensor
from ...dialects.affine.loops import AffineLoop
from ...dialects.elementwise import Elementwise, UndefinedBehaviour
from ...dialects.shaped.dims import DimLike
from ...ir import Block, Op, Value, constant_int
from ...ir.interfaces import LoopLike
from ...ir.models import Models
from ...ir.traits import CONSTANT
from ...ir.types import MemRefType, ShapedType, element_type
from ..elements import Array, dtype_of, is_within
from ..errors import Trap, Unsupported
from ..kernels import apply_to_tensors
from ..machine import Machine
from ..values import Allocation, Draft, Tensor, packed
from .accumulations import accumulations_in
from .forecasts import Forecasts
from .sharing import Conflict, Iterations, Memory
from .spans import SMALL, Integers, Span, Unbatchable, evaluate, integers, spans, trip_count

_MOST_LANES = 2**15  # More would fall out of the cache.
_FEWEST_TRIPS, _FEWEST_TRIPS_OF_A_NEST = 24, 4  # Below these, arrays are slower than scalars.
_STEPS_PER_OP = 3
_WORK_PER_ACCESS = 3


class View(NamedTuple):
    """A buffer whose place and sizes may differ from lane to lane."""

    allocation: Allocation
    offset: Integers
    shape: Sequence[Integers]
    strides: Sequence[Integers]

    def address(self, index: Sequence[Integers]) -> Integers:
        if not _is_inside(index, self.shape):
            raise Unbatchable
        return sum((i * stride for i, stride in zip(index, self.strides)), self.offset)


def _is_inside(index: Sequence[Integers], shape: Sequence[Integers]) -> bool:
    return all(is_within(0, position, size) for position, size in zip(index, shape))


def _picked(held: Any, picks: Array) -> Any:
    """What some of the lanes hold."""
    match held:
        case np.ndarray(ndim=1):
            return held[picks]
        case Tensor() if held.data.ndim:
            return held.rearranged(lambda array: array[picks])
        case View(allocation, offset, shape, strides):
            layout = [[_picked(number, picks) for number in part] for part in (shape, strides)]
            return View(allocation, _picked(offset, picks), *layout)
    return held


class Batch:
    """Some lanes, each of which continues the lane of the `parent` that `picks` gives for it.

    A scalar is a tensor with an element for each lane, or of rank 0 if they all agree.
    """

    def __init__(self, nests: Nests, parent: Batch | None = None, picks: Array | None = None):
        self.nests, self.m, self.parent, self.picks = nests, nests.m, parent, picks
        self.count = 1 if picks is None else len(picks)
        self.held: dict[Value, Any] = {}
        self.iterations: list[Iterations] = []  # Of the loops around, whose lanes these are.
        if parent is not None:
            self.iterations = [each._replace(ids=each.ids[picks]) for each in parent.iterations]

    def __getitem__(self, value: Value) -> Any:
        if value not in self.held:
            self.held[value] = self._inherited(value)
        return self.held[value]

    def _inherited(self, value: Value) -> Any:
        if self.parent is not None and self.picks is not None:
            return _picked(self.parent[value], self.picks)
        if not isinstance(value.type, ShapedType):
            return self.m.tensor(value)
        buffer = self.m.buffer(value)
        buffer.window()
        return View(buffer.allocation, buffer.offset, buffer.shape, buffer.strides)

    def spread(self, numbers: Integers) -> Array:
        return np.broadcast_to(numbers, self.count)

    def run(self, block: Block, arguments: Sequence[Tensor], but: Container[Op] = ()) -> None:
        self.held.update(zip(block.arguments, arguments))
        self.m.reached.add(block)
        self.m.step()
        self.nests.forecasts.enter(block)
        for op in block.statements:
            if op not in but:
                self.m.step(_STEPS_PER_OP)
                self.m.observe(op, self)
                self.held.update(zip(op.results, _form_of(op)(self, op)))

    def results_of(self, block: Block, arguments: Sequence[Tensor]) -> list[Tensor]:
        self.run(block, arguments)
        return [self[value] for value in block.terminator.operands]

    def run_where(
        self, wanted: Array, block: Block, arguments: Sequence[Tensor], others: Sequence[Tensor]
    ) -> list[Tensor]:
        """Runs the block in the lanes that are wanted. The rest yield `others`."""
        if wanted.all():
            return self.results_of(block, arguments)
        if not wanted.any():
            return [*others]
        picks = np.flatnonzero(wanted)
        some = Batch(self.nests, self, picks)
        yielded = some.results_of(block, [_picked(argument, picks) for argument in arguments])
        drafts = [Draft.copying(other.rearranged(self.spread)) for other in others]
        for draft, part in zip(drafts, yielded):
            draft.write(picks, part)
        return [draft.finished() for draft in drafts]


class Nests:
    """Runs the nests of one machine, and remembers what it learns of their loops."""

    def __init__(self, m: Machine, forecasts: Forecasts) -> None:
        self.m, self.forecasts, self.memory = m, forecasts, Memory()
        self.in_order: set[Op] = set()  # Loops whose iterations depend on each other.
        self.accumulations_in = cache(accumulations_in)
        self._buffers_stored_to = cache(_buffers_stored_to)

    def may_run_together(self, loop: LoopLike) -> bool:
        return loop not in self.in_order and self.accumulations_in(loop) is not None

    def run(self, loop: LoopLike, trips: int) -> list[Any]:
        """Runs the loop and all in it, or raises `Unbatchable` and leaves memory as it was."""
        if trips < _FEWEST_TRIPS_OF_A_NEST or not self.may_run_together(loop):
            raise Unbatchable
        if trips < _FEWEST_TRIPS and len(loop.walk(LoopLike)) == 1:
            raise Unbatchable
        if (targets := self._buffers_stored_to(loop)) is None:
            raise Unbatchable
        while loop not in self.in_order:
            try:
                self.memory.watch([self.m.buffer(target).allocation for target in targets])
                return [total.scalars()[0] for total in _loop(Batch(self), loop)]
            except Conflict as conflict:
                self.in_order.add(conflict.loop)
                self.memory.undo()
            except (Unbatchable, Trap, Unsupported, UndefinedBehaviour):
                self.memory.undo()
                break
        raise Unbatchable


def _buffers_stored_to(nest: LoopLike) -> list[Value] | None:
    """Those from outside the nest. None if an op in it has no form for lanes."""
    ops = [op for op in nest.walk() if op is nest or op is not op.block.terminator]
    if not all(map(_has_form, ops)):
        return None
    targets = []
    for store in ops:
        if isinstance(store, memref.Store | affine.Store):
            target: Value = store.memref
            while nest.defines(target) and (view := target.producer) and view.operands:
                target = view.operands[0]
            targets += [] if nest.defines(target) else [target]
    return targets


Form = Callable[[Batch, Any], Sequence[Any]]
_FORMS: Models[Form] = Models(__name__)
form = _FORMS.register  # Says how an op runs in many lanes, and gives its results.


def _form_of(op: Op) -> Form:
    return _FORMS.find(type(op)) or _constant


def _has_form(op: Op) -> bool:
    if isinstance(op, scf.Parallel | affine.Parallel | scf.Forall) and op.results:
        return False
    if isinstance(op, memref.Alloca):
        made = op.results[0].type
        return isinstance(made, MemRefType) and made.is_static and made.layout is None
    is_scalar = not any(isinstance(each, ShapedType) for each in op.result_types)
    is_known = bool(op.traits & CONSTANT or _FORMS.find(type(op)))
    return is_known and (is_scalar or isinstance(op, memref.SubView))


def _constant(b: Batch, op: Op) -> list[Tensor]:
    return [Tensor.full((), b.m.execute(op), op.results[0].type)]


@form(Elementwise)
def _elementwise(b: Batch, op: Elementwise) -> list[Tensor]:
    return apply_to_tensors(b.m, op, [b[operand] for operand in op.operands])


@form(affine.Apply, affine.Min, affine.Max)
def _apply(b: Batch, op: affine.Apply | affine.Min | affine.Max) -> list[Tensor]:
    choose = np.maximum if isinstance(op, affine.Max) else np.minimum
    b.m.spend(b.count)
    return [Tensor(reduce(choose, evaluate(b, op.map, op.operands)))]


@form(cf.Assert)
def _assertion(b: Batch, op: cf.Assert) -> list[Tensor]:
    if not np.all(integers(b, op.arg)):
        raise Unbatchable
    return []


@form(DimLike)
def _dim(b: Batch, op: Op) -> list[Tensor]:
    source, dim = op.operands[0], constant_int(op.operands[1])
    shape = b.m.shape(source) if isinstance(op, tensor.Dim) else b[source].shape
    if dim is None or not 0 <= dim < len(shape):
        raise Unbatchable
    return [Tensor(np.asarray(shape[dim]))]


@form(tensor.Extract)
def _extract(b: Batch, op: tensor.Extract) -> list[Tensor]:
    source, index = b.m.tensor(op.tensor), tuple(integers(b, i) for i in op.indices)
    if not _is_inside(index, source.shape):
        raise Unbatchable
    b.m.spend(_WORK_PER_ACCESS * b.count)
    return [source.rearranged(lambda array: array[index])]


def _place(b: Batch, op: Op) -> tuple[Allocation, Integers]:
    if isinstance(op, affine.Load | affine.Store):
        index = evaluate(b, op.map, op.indices)
    else:
        assert isinstance(op, memref.Load | memref.Store)
        index = [integers(b, i) for i in op.indices]
    view: View = b[op.memref]
    b.m.spend(_WORK_PER_ACCESS * b.count)
    return view.allocation, view.address(index)


@form(memref.Load, affine.Load)
def _load(b: Batch, op: Op) -> list[Tensor]:
    return [b.nests.memory.load(*_place(b, op), b.iterations)]


@form(memref.Store, affine.Store)
def _store(b: Batch, op: Op) -> list[Tensor]:
    cells, addresses = _cells_to_write(b, op, b.iterations)
    cells.write(addresses, b[op.operands[0]])
    return []


def _cells_to_write(b: Batch, store: Op, lanes: Sequence[Iterations]) -> tuple[Draft, Array]:
    allocation, address = _place(b, store)
    if allocation.is_constant:
        raise Unbatchable
    addresses = b.spread(address)
    return b.nests.memory.cells_to_write(allocation, addresses, lanes), addresses


@form(memref.Alloca)
def _alloca(b: Batch, op: memref.Alloca) -> list[View]:
    type = op.results[0].type
    assert isinstance(type, MemRefType)
    size = prod(type.shape)
    if size * b.count > 64 * _MOST_LANES:
        raise Unbatchable
    b.m.spend(size * b.count)
    allocation = Allocation(size * b.count, type.element)
    b.nests.memory.watch_private(op, allocation)
    return [View(allocation, size * np.arange(b.count), type.shape, packed(type.shape))]


@form(memref.SubView)
def _subview(b: Batch, op: memref.SubView) -> list[View]:
    source: View = b[op.source]
    starts, sizes, steps = ([integers(b, i) for i in p] for p in (op.offsets, op.sizes, op.strides))
    if not all(is_within(1, number, SMALL) for number in (*sizes, *steps)):
        raise Unbatchable
    source.address([start + (size - 1) * step for start, size, step in zip(starts, sizes, steps)])
    kept = [dim for dim in range(len(sizes)) if dim not in op.dropped_dims]
    strides = [source.strides[dim] * steps[dim] for dim in kept]
    return [View(source.allocation, source.address(starts), [sizes[d] for d in kept], strides)]


@form(scf.If, affine.If)
def _conditional(b: Batch, op: scf.If | affine.If) -> list[Tensor]:
    holds = np.ones(b.count, bool)
    if isinstance(op, scf.If):
        holds &= integers(b, op.condition) != 0
    else:
        sums = evaluate(b, op.condition, op.operands)
        for total, is_equality in zip(sums, op.condition.is_equality):
            holds &= total == 0 if is_equality else total >= 0
    results = [Tensor(np.zeros((), dtype_of(type))) for type in op.result_types]
    for wanted, region in ((holds, op.then_region), (~holds, op.else_region)):
        if region.blocks:
            results = b.run_where(wanted, region.entry, (), results)
    return results


@form(scf.For, scf.Parallel, scf.Forall, AffineLoop)
def _loop(b: Batch, op: LoopLike) -> list[Tensor]:
    ranges, body = spans(op, b), op.regions[0].entry
    counts = [trip_count(*span) for span in ranges]
    if prod(float(np.max(count)) for count in counts) > SMALL:
        raise Unbatchable
    trips = b.spread(prod(counts))
    most = int(trips.max())
    note_reductions(b.m, op, most)
    width = max(_MOST_LANES // b.count, 1) if b.nests.may_run_together(op) else 1
    carried = [b[value] for value in op.loop_inits]
    firsts = range(0, most, width)
    with b.nests.forecasts.counting(op, len(firsts)):
        for first in firsts:
            if width == 1:
                point = _point(ranges, counts, first)
                carried = b.run_where(trips > first, body, [*point, *carried], carried)
            else:
                shares = np.clip(trips - first, 0, width)
                carried = _run_together(b, op, ranges, first, shares, carried)
    return carried


def _run_together(
    b: Batch, op: LoopLike, ranges: list[Span], first: int, shares: Array, carried: list[Tensor]
) -> list[Tensor]:
    """Gives each lane its share of new ones, for the iterations from the `first` on."""
    picks = np.repeat(np.arange(b.count), shares)
    numbers = np.arange(len(picks)) - (np.cumsum(shares) - shares - first)[picks]
    inner = Batch(b.nests, b, picks)
    inner.iterations.append(b.nests.memory.begin(op, inner.count))
    picked = [tuple(_picked(part, picks) for part in span) for span in ranges]
    point = _point(picked, [trip_count(*span) for span in picked], numbers)
    sums = b.nests.accumulations_in(op) or []
    inner.run(op.regions[0].entry, point, but={o for s in sums for o in (s.combiner, *s.accesses)})
    totals = [Draft.copying(total.rearranged(b.spread)) for total in carried]
    for each, total in zip(sums, totals):
        each.apply(total, picks, inner[each.term])
    for each in sums[len(totals) :]:
        *outer, own = inner.iterations
        lanes = [*outer, b.nests.memory.as_one(own)]
        each.apply(*_cells_to_write(inner, each.accesses[1], lanes), inner[each.term])
    b.m.spend(len(sums) * inner.count)
    return [total.finished() for total in totals]


def _point(ranges: Sequence[Span], counts: Sequence[Integers], number: Integers) -> list[Tensor]:
    """The induction variables in the iteration of that number."""
    digits = []
    for count in reversed(counts[1:]):
        number, digit = np.divmod(number, np.maximum(count, 1))
        digits.append(digit)
    pairs = zip(ranges, [number, *reversed(digits)])
    return [Tensor(np.asarray(start + digit * step)) for (start, _, step), digit in pairs]


def note_reductions(m: Machine, loop: LoopLike, trips: int) -> None:
    """Unroll-and-jam and vectorization regroup the sum or product that a loop carries."""
    for carried, yielded in zip(loop.iter_args, loop.yielded):
        combiner = yielded.producer
        if isinstance(combiner, arith.AddF | arith.MulF) and carried in combiner.operands:
            m.allow_reordering(trips, element_type(carried.type))
