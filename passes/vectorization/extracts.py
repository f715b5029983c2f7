"""A `tensor.extract` in a body: one element for all lanes, an evenly spaced run, or a gather."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import arith, linalg, tensor, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.vector import UNIT_DIM
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap, constant, dims
from pyopt.ir.types import I1, INDEX, element_type

from ..vector.building import poison
from .lanes import Lanes
from .transfers import filled, origin


class Extracts:
    def __init__(self, lanes: Lanes, vector_for: Callable[[Value], Value]) -> None:
        self.lanes, self.b, self.vector_for = lanes, lanes.b, vector_for
        self._varying = set(lanes.op.body.entry.arguments)
        # How much a sum of counters grows from one lane to the next, along the last loop.
        self._steps: dict[Value, int] = {}
        for op in lanes.op.body.entry.statements:
            if isinstance(op, linalg.Index):
                self._note_counter(op)
            elif self._varying.intersection(op.operands):
                self._varying.update(op.results)
            if isinstance(op, arith.AddI):
                self._note_sum(op)

    def _note_counter(self, op: linalg.Index) -> None:
        if self.lanes.static_sizes[op.dim] == 1:
            self._steps[op.result] = 0
            return
        self._varying.add(op.result)
        if op.dim == self.lanes.loops[-1]:
            self._steps[op.result] = 1

    def _note_sum(self, op: arith.AddI) -> None:
        terms = [each for each in op.operands if each in self._steps or each in self._varying]
        steps = [self._steps[term] for term in terms if term in self._steps]
        # Like mlir-opt, this gives up if the counter of a loop of one iteration is added last.
        if steps and len(steps) == len(terms) and (steps[-1] or not steps[0]):
            self._steps[op.result] = sum(steps)

    def read(self, op: tensor.Extract) -> Value:
        lanes, b = self.lanes, self.b
        if not lanes.dims:
            return b.value(tensor.Extract(op.tensor, [*map(self.vector_for, op.indices)]))
        # Only a gather needs these, but mlir-opt makes them in any case.
        everywhere = filled(b, 1, lanes.type(I1))
        zeros = filled(b, 0, lanes.type(op.result.type))
        start = origin(b, op.tensor)
        step = self._step_of(op)
        if step == 0:
            read = self._transfer(op.tensor, self._in_first_lane(op), 0)
            mask = b.value(vector.ConstantMask([1], read.mask_type))
            return vector.insert_masked(b, read, mask)[0]
        if step == 1:
            return self._run(op.tensor, self._in_first_lane(op))
        if step is not None and lanes.dims[-1] == vector.Dim(lanes.static_sizes[-1]):
            ones, length = [1] * (len(start) - 1), lanes.dims[-1].size
            box = self._in_first_lane(op), [*ones, length], [*ones, step]
            return self._run(b.value(tensor.ExtractSlice(op.tensor, *box)), start)
        gather = vector.Gather(op.tensor, start, self._offsets(op), everywhere, zeros)
        return lanes.masked(gather)[0]

    def _step_of(self, op: tensor.Extract) -> int | None:
        """How far apart the elements of neighbouring lanes are, if they lie in one row."""
        if not op.indices:
            return 0
        *leading, last = op.indices
        moves = [i in self._varying for i, size in zip(leading, op.tensor.type.shape) if size != 1]
        if any(moves) or sum(dim != UNIT_DIM for dim in self.lanes.dims) != 1:
            return None
        if last not in self._varying:
            return 0
        return None if self.lanes.dims[-1] == UNIT_DIM else self._steps.get(last)

    def _offsets(self, op: tensor.Extract) -> Value:
        """Where each lane's element is, in row-major order."""
        b, spread, term = self.b, self.lanes.spread, Arithmetic(self.b)
        offsets = term(spread(self.vector_for(op.indices[0])))
        for dim, index in enumerate(op.indices[1:], 1):
            offsets *= term(spread(b.value(tensor.Dim(op.tensor, b.index(dim)))))
            offsets = term(spread(self.vector_for(index))) + offsets
        return offsets.value

    def _in_first_lane(self, op: tensor.Extract) -> list[Value]:
        row = self.lanes.type(INDEX, self.lanes.loops[-1:])

        def first(index: Value) -> Value:
            if index.type is row or (index.type is not INDEX and self.lanes.dims[-1] != UNIT_DIM):
                index = self.b.value(vector.ShapeCast(index, row))
            rank = vector.rank_of(index.type)
            return self.b.value(vector.Extract(index, [0] * rank)) if rank else index

        return [first(self.vector_for(index)) for index in op.indices]

    def _transfer(self, source: Value, indices: Sequence[Value], moving: int) -> vector.Transfer:
        """Reads along so many of the tensor's last dimensions, and repeats along the others."""
        type, rank = self.lanes.type(element_type(source.type)), len(indices)
        results = [*[constant(0)] * (type.rank - moving), *dims(rank)[rank - moving :]]
        return vector.TransferRead(
            type,
            source,
            indices,
            poison(self.b, type.element),
            permutation_map=AffineMap(rank, 0, results),
            in_bounds=[True] * type.rank,
        )

    def _run(self, source: Value, indices: Sequence[Value]) -> Value:
        loops = self.lanes.loops[-len(indices) :]
        return self.lanes.masked(self._transfer(source, indices, len(loops)), loops)[0]
