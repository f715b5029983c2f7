"""Padding each tile once, into a packed tensor outside the loops that use it again and again.

for i, j:                       for i:  packed[i] = pad(slice(A, i))
  use(pad(slice(A, i)))   ->    for i, j:  use(packed[i])
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from pyopt.analysis.bounds import Bound, Formula, compare, symbolic_bound, upper_bound
from pyopt.dialects import affine, linalg, scf, tensor
from pyopt.dialects.affine.compose import composed_apply, composed_max
from pyopt.ir import Block, Index, Op, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, symbol
from pyopt.ir.effects import is_effect_free, is_speculatable
from pyopt.ir.folding import as_index
from pyopt.ir.positions import inverse_permutation, is_permutation
from pyopt.ir.types import DYNAMIC, INDEX, TensorType
from pyopt.pipeline import OptionError, explain, register_pass, syntax_up_to
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter, outcome_of

from .accumulators import Accumulator, find_accumulator

_TILE_NUMBER = (dim(0) - dim(1)).ceildiv(symbol(0))  # Of an index, a lower bound and a step.


class Hoisted(NamedTuple):
    pad: tensor.Pad  # The new one.
    loops: list[scf.For]  # The packing loops around it, outermost first.
    packed: Value


@register_pass("hoist-padding")
def hoist_padding(root: Op, *, num_loops: int = 1) -> None:
    """Hoist each tensor.pad that only feeds structured ops' inputs out of up to `num-loops` loops.

    --explain says why a pad stayed.
    """
    if num_loops < 0:
        raise OptionError("num-loops must not be negative")
    for pad in root.walk(tensor.Pad):
        if all(_is_input(user, position) for user, position in pad.result.uses):
            hoisted = hoist(pad, Rewriter(before=pad), num_loops)
        else:
            hoisted = Declined("the pad is not only an input of structured ops")
        explain("hoist", pad, outcome_of(hoisted))


def _is_input(user: Op, position: int) -> bool:
    return isinstance(user, linalg.StructuredOp) and position not in user.init_positions


@taking_numpy
def hoist(
    pad: tensor.Pad, rw: Rewriter, num_loops: int = 1, transpose: Sequence[int] = ()
) -> Hoisted | Declined:
    """Replaces the pad by a slice of a tensor that is packed before the outermost of the loops.

    The packed tiles are transposed by `transpose`, and transposed back where they are used.
    """
    plan = _plan(pad, num_loops, transpose)
    if isinstance(plan, Declined):
        return plan
    if isinstance(plan, Accumulator):
        outside = plan.carry_padded(rw)
        return Hoisted(outside, [], outside.result)
    hoisted = plan.pack(rw)
    rw = rw.at(before=pad)
    tile = hoisted.packed
    if plan.loops:
        numbers = [_tile_number(loop, rw) for loop in plan.loops]
        tile = rw.value(tensor.ExtractSlice(tile, *plan.slot(numbers), plan.tile_type))
    if transpose:
        blank = rw.value(tensor.Empty.create((), [pad.result.type]))
        tile = rw.value(linalg.Transpose(tile, blank, inverse_permutation(transpose)))
    rw.replace(pad, tile)
    return hoisted


def build_packing_loops(
    pad: tensor.Pad, rw: Rewriter, outermost: scf.For, transpose: Sequence[int] = ()
) -> Hoisted | Declined:
    """The first half of `hoist`: makes the packed tensor, and leaves the pad where it is."""
    ancestors = list(pad.ancestors())
    count = ancestors.index(outermost) + 1 if outermost in ancestors else 0
    if count == 0 or not all(isinstance(op, scf.For) for op in ancestors[:count]):
        return Declined("the pad is not directly inside that nest of loops")
    plan = _plan(pad, count, transpose)
    if isinstance(plan, Accumulator):
        outside = plan.carry_slice(rw)
        return Hoisted(outside, [], outside.result)
    return plan if isinstance(plan, Declined) else plan.pack(rw)


def _plan(
    pad: tensor.Pad, num_loops: int, transpose: Sequence[int]
) -> _Packing | Accumulator | Declined:
    around = takewhile(lambda op: isinstance(op, scf.For), pad.ancestors())
    loops = [op for op in islice(around, max(num_loops, 0)) if isinstance(op, scf.For)][::-1]
    if not loops:
        return Declined("the pad is not directly inside an scf.for")
    if not pad.result.type.is_static:
        return Declined("the pad's result is not static")
    if transpose and not is_permutation(transpose, pad.result.type.rank):
        return Declined("the transpose is not a permutation of the pad's dimensions")
    if len(loops) == 1 and not transpose and (found := find_accumulator(pad, loops[0])):
        return found
    packing = _Packing(pad, loops, transpose)
    return packing if packing.refusal is None else packing.refusal


def _tile_number(loop: scf.For, rw: Rewriter) -> Value:
    operands = [loop.induction_var, loop.lower_bound, loop.step]
    return rw.fold(affine.Apply(AffineMap.of(_TILE_NUMBER), operands))


class _Packing:
    """What must be repeated outside the loops to compute every tile."""

    def __init__(self, pad: tensor.Pad, around: Sequence[scf.For], order: Sequence[int]) -> None:
        self.pad, self.around, self.order = pad, around, order
        self.outermost = around[0]
        type = pad.result.type
        self.tile_type = type.with_shape(type.shape[i] for i in order) if order else type
        self.needed: dict[Op, None] = {}  # Producers before their users.
        self.refusal = self._require(pad)
        self.loops = [loop for loop in around if loop in self.needed]  # The others are reuse.
        self.spans: list[Bound | int | None] = []
        for loop in self.loops:
            if self.refusal is None:
                self.refusal = self._bound_trips(loop)

    def _inputs(self, op: Op) -> list[Value]:
        values = op.operands[:3] if op in self.around else op.operands
        if op is self.pad:
            values = (*op.regions[0].captured_values(), *values)
        return [value for value in values if self.outermost.defines(value)]

    def _producer(self, value: Value) -> Op:
        owner = value.owner
        producer = owner.parent_op if isinstance(owner, Block) else owner
        assert producer is not None
        return producer

    def _require(self, op: Op) -> Declined | None:
        for value in self._inputs(op):
            producer = self._producer(value)
            is_loop = isinstance(producer, scf.For) and producer in self.around
            if is_loop and value is not producer.regions[0].entry.arguments[0]:
                return Declined("the pad's source is carried by the loop")
            if producer in self.needed:
                continue
            if not is_loop and producer.regions:
                return Declined(f"the pad depends on {producer.name}, which has a region")
            if not is_loop and not is_effect_free(producer):
                return Declined(f"the pad depends on {producer.name}, which has side effects")
            is_safe = is_speculatable(producer) or isinstance(producer, tensor.Dim)
            if not is_loop and not is_safe:
                return Declined(f"the pad depends on {producer.name}, which may fail")
            if (refusal := self._require(producer)) is not None:
                return refusal
        if op is self.pad and not all(map(is_effect_free, op.regions[0].entry)):
            return Declined("the pad's body has side effects")
        self.needed[op] = None
        return None

    def _is_outside(self, value: Value) -> bool:
        return not self.outermost.defines(value)

    def _bound_trips(self, loop: scf.For) -> Declined | None:
        """Notes the largest that `upper - lower` is in any iteration of the loops around."""
        if loop.unsigned_cmp or loop.step.type is not INDEX:
            return Declined("a packing loop does not count in signed indices")
        if not self._is_outside(loop.step) and constant_int(loop.step) is None:
            return Declined("a packing loop's step changes")
        span = Formula(dim(0) - dim(1), [loop.upper_bound, loop.lower_bound])
        bound: Bound | int | None = None
        if isinstance(loop.upper_bound.owner, affine.Min) and not syntax_up_to("14"):
            bound = upper_bound(span)  # A full tile's, which makes the packed size static.
        if bound is None and not all(map(self._is_fixed, (loop.lower_bound, loop.upper_bound))):
            bound = upper_bound(span)
            if bound is None and (bound := symbolic_bound(span, self._is_outside)) is None:
                return Declined("a packing loop's trip count has no upper bound")
        self.spans.append(bound)
        return None

    def _is_fixed(self, value: Value) -> bool:
        return self._is_outside(value) or constant_int(value) is not None

    def _trip_count(self, loop: scf.For, span: Bound | int | None, rw: Rewriter) -> Value:
        def outside(value: Value) -> Index:
            """As in mlir-opt, a size is asked for again."""
            if span is None and isinstance(value.owner, tensor.Dim):
                return rw.clone(value.owner).result
            return as_index(value)

        lower, upper = (outside(loop.lower_bound), outside(loop.upper_bound))
        if span is not None:
            lower, upper = 0, span if isinstance(span, int) else span.build(rw)
        count = composed_apply(rw, _TILE_NUMBER, [upper, lower, outside(loop.step)])
        if not compare(upper, ">=", lower):
            count = composed_max(rw, AffineMap.of(dim(0), 0), [count])
        return rw.index(count)

    def slot(self, numbers: Sequence[Value]) -> tuple[list[Index], list[Index], list[Index]]:
        """The offsets, sizes and strides of one tile in the packed tensor."""
        shape = self.tile_type.shape
        sizes: list[Index] = [*[1] * len(numbers), *shape]
        return [*numbers, *[0] * len(shape)], sizes, [1] * len(sizes)

    def pack(self, rw: Rewriter) -> Hoisted:
        rw = rw.at(before=self.outermost, location=self.pad.location)
        counts = [self._trip_count(*pair, rw) for pair in zip(self.loops, self.spans)]
        type = TensorType([DYNAMIC] * len(counts) + [*self.tile_type.shape], self.tile_type.element)
        packed = rw.value(tensor.Empty.create(counts, [type])) if counts or self.order else None
        mapping: dict[Value, Value] = {}
        for value in self.pad.regions[0].captured_values():
            if value.producer in self.needed and value.owner.constant is not None:
                self._copy(value, rw, mapping)

        loops: list[scf.For] = []
        numbers = []
        for loop in self.loops:
            assert packed is not None
            lower, upper, step = (self._copy(value, rw, mapping) for value in loop.operands[:3])
            copy = rw.insert(scf.For(lower, upper, step, [packed]))
            if loops:
                rw.insert(scf.Yield(copy.results))
            loops.append(copy)
            mapping[loop.induction_var], packed = copy.induction_var, copy.iter_args[0]
            rw = rw.at(end=copy.body.entry)
            numbers.append(_tile_number(copy, rw))
        tile = self._copy(self.pad.result, rw, mapping)
        new_pad = tile.owner
        assert isinstance(new_pad, tensor.Pad)
        if self.order and packed is not None:
            slot = tensor.ExtractSlice(packed, *self.slot(numbers), self.tile_type)
            tile = rw.value(linalg.Transpose(tile, rw.value(slot), self.order))
        if loops and packed is not None:
            rw.insert(scf.Yield([rw.value(tensor.InsertSlice(tile, packed, *self.slot(numbers)))]))
        return Hoisted(new_pad, loops, loops[0].results[0] if loops else tile)

    def _copy(self, value: Value, rw: Rewriter, mapping: dict[Value, Value]) -> Value:
        """The value as the packing loops see it, cloning what computes it on first request."""
        if value not in mapping and not self._is_outside(value):
            op = self._producer(value)
            for operand in self._inputs(op):
                self._copy(operand, rw, mapping)
            rw.clone(op, mapping)
        return mapping.get(value, value)
