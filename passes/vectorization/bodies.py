"""Running the body of a structured op once, on vectors with a lane for each iteration.

    out[i] += a[i, k] * b[k]   ->   write(multi_reduction(read(a) * read(b), read(out)), out)

A value that is the same in all iterations stays a scalar until it meets a vector.
"""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import affine, arith, linalg, tensor, vector
from pyopt.dialects.linalg import StructuredOp
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Op, Value
from pyopt.ir.affine import AffineMap, constant, dim
from pyopt.ir.traits import ELEMENTWISE
from pyopt.ir.types import INDEX, ShapedType
from pyopt.rewrite import Declined, Rewriter

from ..linalg.classify import combiner_of
from ..loops.expressions import expand
from ..vector.building import poison, restated
from .extracts import Extracts
from .lanes import Lanes
from .transfers import filled, origin
from .vectorizer import Request, fit_in_lanes

_SPECIAL = (arith.Constant, linalg.Index, affine.Apply)


def why_not_by_body(op: StructuredOp, request: Request) -> Declined | None:
    if not op.inits:
        return Declined("it has no result to write")
    if not all(map.is_projected_permutation_with_zeros for map in op.indexing_maps):
        return Declined("a subscript is neither a loop of its own nor 0")
    for each in op.body.entry.statements:
        if isinstance(each, tensor.Extract):
            if len(each.indices) != 1 and not request.nd_extract:
                return Declined("a tensor.extract has other than one index")
        elif not each.traits & ELEMENTWISE and not isinstance(each, _SPECIAL):
            return Declined(f"{each.name} has no form on vectors")
        elif not fit_in_lanes(each.operand_types):
            return Declined(f"a vector cannot hold the operands of {each.name}")
        if not fit_in_lanes(each.result_types):
            return Declined(f"a vector cannot hold the results of {each.name}")
    for number, map in enumerate(op.indexing_maps[len(op.inputs) :]):
        if map.is_permutation:
            continue
        if op.is_parallel:
            return Declined("several parallel iterations write one element")
        if (combiner := combiner_of(op, number)) is None or vector.kind_of(combiner) is None:
            return Declined("a reduction is not by one op that vectors can be reduced with")
    return None


def vectorize_body(rw: Rewriter, lanes: Lanes) -> list[Value]:
    for apply in lanes.op.walk(affine.Apply):
        rw.replace(apply, expand(rw.at(before=apply), apply.map, apply.operands))
    return _Body(lanes).build()


def _placement(map: AffineMap, loops: Sequence[int]) -> AffineMap:
    """The permutation map of a transfer along those loops, for an operand with this indexing."""
    positions = [map.result_position(dim(loop)) for loop in loops]
    return AffineMap(map.num_results, 0, [constant(0) if p is None else dim(p) for p in positions])


class _Body:
    def __init__(self, lanes: Lanes) -> None:
        self.lanes, self.op, self.b = lanes, lanes.op, lanes.b
        self.vectors: dict[Value, Value] = {}
        self.extracts = Extracts(lanes, self.vector_for)
        self.init_maps = self.op.indexing_maps[len(self.op.inputs) :]
        # For each combiner, the accumulator that it updates and the loops that it reduces.
        self.reductions = {
            value.owner: (self.op.argument_for(position), loops)
            for value, position, map in zip(self.op.yielded, self.op.init_positions, self.init_maps)
            if (loops := without(lanes.loops, map.dim_positions))
        }

    def vector_for(self, value: Value) -> Value:
        return self.vectors.get(value, value)

    def build(self) -> list[Value]:
        op, zero = self.op, self.b.index(0)
        for position in range(len(op.operands)):
            self.vectors[op.argument_for(position)] = self._read(position, zero)
        for each in op.body.entry.statements:
            self.vectors.update(zip(each.results, self._compute(each)))
        written = map(self._write, op.yielded, op.inits, self.init_maps)
        return [result for results in written for result in results]

    def _read(self, position: int, zero: Value) -> Value:
        """An input is repeated along the loops that do not index it, and an init is not."""
        source, map = self.op.operands[position], self.op.indexing_maps[position]
        if not isinstance(source.type, ShapedType):
            return source
        is_init = position in self.op.init_positions
        loops = sorted(map.dim_positions) if is_init else self.lanes.loops
        element, indices = source.type.element, [zero] * ranked_type(source).rank
        padding = poison(self.b, element)
        type, placement = self.lanes.type(element, loops), _placement(map, loops)
        read = vector.TransferRead(type, source, indices, padding, permutation_map=placement)
        (value,) = self.lanes.masked(read, map.dim_positions)
        return value if loops else self.b.value(vector.Extract(value))

    def _write(self, yielded: Value, init: Value, map: AffineMap) -> Sequence[Value]:
        loops, indices = sorted(map.dim_positions), origin(self.b, init)
        type, value = self.lanes.type(yielded.type, loops), self.vector_for(yielded)
        if loops:
            value = self.lanes.spread(value, vector.dims_of(type))
        else:
            value = self.b.value(vector.Broadcast(value, type))
        write = vector.TransferWrite(value, init, indices, permutation_map=_placement(map, loops))
        return self.lanes.masked(write, map.dim_positions)

    def _compute(self, op: Op) -> Sequence[Value]:
        if isinstance(op, linalg.Index):
            return [self._counter(op.dim)]
        if isinstance(op, tensor.Extract):
            return [self.extracts.read(op)]
        if op in self.reductions:
            return self._reduce(op, *self.reductions[op])
        return self._map(op)

    def _counter(self, loop: int) -> Value:
        step = self.b.value(vector.Step(self.lanes.type(INDEX, [loop])))
        order = list(self.lanes.loops)
        if loop == order[-1]:
            return step
        order[loop], order[-1] = order[-1], order[loop]
        spread = self.b.value(vector.Broadcast(step, self.lanes.type(INDEX, order)))
        return self.b.value(vector.Transpose(spread, order))

    def _reduce(self, op: Op, accumulator: Value, loops: Sequence[int]) -> Sequence[Value]:
        term = self.vector_for(op.operands[op.operands[0] is accumulator])
        is_once = all(self.lanes.static_sizes[loop] == 1 for loop in loops)
        if is_once and not vector.rank_of(term.type):
            return self._map(op)
        kind, start = vector.kind_of(op), self.vector_for(accumulator)
        assert kind is not None
        return self.lanes.masked(vector.MultiReduction(kind, self.lanes.spread(term), start, loops))

    def _map(self, op: Op) -> Sequence[Value]:
        operands = [self.vector_for(value) for value in op.operands]
        if not op.is_speculatable() and vector.rank_of(operands[-1].type):
            operands[-1] = self._harmless_divisor(operands[-1])
        dims = max([vector.dims_of(value.type) for value in operands], key=len, default=[])
        operands = [self.lanes.spread(value, dims) for value in operands]
        types = [vector.vector_or_scalar(dims, type) for type in op.result_types]
        made = restated(op, operands, *types)
        made.location = op.location
        return self.b.insert(made).results

    def _harmless_divisor(self, divisor: Value) -> Value:
        """A division cannot be masked, and a lane that is off may hold 0."""
        if (mask := self.lanes.mask()) is None:
            return divisor
        divisor = self.lanes.spread(divisor)
        return self.b.value(arith.Select(mask, divisor, filled(self.b, 1, divisor.type)))
