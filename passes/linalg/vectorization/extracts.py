"""A `tensor.extract` in a body: one element for all lanes, a run of neighbours, or a gather."""

from __future__ import annotations

from collections.abc import Callable

from pyopt.dialects import arith, linalg, tensor, ub, vector
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.vector import UNIT_DIM
from pyopt.ir import Value
from pyopt.ir.affine import AffineMap, constant, dims
from pyopt.ir.types import I1, INDEX, VectorType

from .lanes import Lanes
from .transfers import filled, origin


class Extracts:
    def __init__(self, lanes: Lanes, vector_for: Callable[[Value], Value]) -> None:
        self.lanes, self.b, self.vector_for = lanes, lanes.b, vector_for
        self._varying = set(lanes.op.body.entry.arguments)
        self._counting: set[Value] = set()  # What is the last loop's counter plus an invariant.
        self._sums_of_counters: set[Value] = set()
        for op in lanes.op.body.entry.statements:
            if isinstance(op, linalg.Index):
                self._note_counter(op)
            elif self._varying.intersection(op.operands):
                self._varying.update(op.results)
            if isinstance(op, arith.AddI):
                self._note_sum(op)

    def _note_counter(self, op: linalg.Index) -> None:
        self._sums_of_counters.add(op.result)
        if self.lanes.static_sizes[op.dim] != 1:
            self._varying.add(op.result)
            if op.dim == self.lanes.loops[-1]:
                self._counting.add(op.result)

    def _note_sum(self, op: arith.AddI) -> None:
        if self._sums_of_counters.intersection(op.operands):
            self._sums_of_counters.add(op.result)
        # Like mlir-opt, this gives up if another loop's counter is added afterwards.
        if (op.rhs in self._counting and op.lhs not in self._varying) or (
            op.lhs in self._counting
            and op.rhs not in self._varying
            and op.rhs not in self._sums_of_counters
        ):
            self._counting.add(op.result)

    def read(self, op: tensor.Extract) -> Value:
        lanes, b = self.lanes, self.b
        if not lanes.dims:
            return b.value(tensor.Extract(op.tensor, [*map(self.vector_for, op.indices)]))
        # Only a gather needs these, but mlir-opt makes them in any case.
        everywhere = filled(b, 1, lanes.type(I1))
        zeros = filled(b, 0, lanes.type(op.result.type))
        start = origin(b, op.tensor)
        if not op.indices:
            return self._repeat(op)
        *leading, last = op.indices
        is_line = sum(dim != UNIT_DIM for dim in lanes.dims) == 1
        sizes = op.tensor.type.shape
        if is_line and not any(i in self._varying for i, n in zip(leading, sizes) if n != 1):
            if last not in self._varying:
                return self._repeat(op)
            if last in self._counting and lanes.dims[-1] != UNIT_DIM:
                return self._run(op)
        return lanes.masked(vector.Gather(op.tensor, start, self._offsets(op), everywhere, zeros))[
            0
        ]

    def _offsets(self, op: tensor.Extract) -> Value:
        """Where each lane's element is, in row-major order."""
        b, spread, term = self.b, self.lanes.spread, Arithmetic(self.b)
        offsets = term(spread(self.vector_for(op.indices[0])))
        for dim, index in enumerate(op.indices[1:], 1):
            offsets *= term(spread(b.value(tensor.Dim(op.tensor, b.index(dim)))))
            offsets = term(spread(self.vector_for(index))) + offsets
        return offsets.value

    def _in_first_lane(self, index: Value) -> Value:
        index, row = self.vector_for(index), self.lanes.type(INDEX, self.lanes.loops[-1:])
        if not isinstance(index.type, VectorType):
            return index
        if (
            index.type.num_elements == row.num_elements
            and sum(index.type.scalable) == row.scalable[0]
        ):
            index = self.b.value(vector.ShapeCast(index, row))
        return self.b.value(vector.Extract(index, [0] * vector.rank_of(index.type)))

    def _transfer(self, op: tensor.Extract, moving: int) -> vector.TransferRead:
        """Reads from the first lane's element, along so many of the tensor's last dimensions."""
        indices = [self._in_first_lane(index) for index in op.indices]
        type, rank = self.lanes.type(op.result.type), len(indices)
        results = [constant(0)] * (type.rank - moving) + list(dims(rank)[rank - moving :])
        return vector.TransferRead(
            type,
            op.tensor,
            indices,
            self.b.value(ub.Poison(type.element)),
            permutation_map=AffineMap(rank, 0, results),
            in_bounds=[True] * type.rank,
        )

    def _repeat(self, op: tensor.Extract) -> Value:
        read = self._transfer(op, 0)
        mask = self.b.value(vector.ConstantMask([1], read.mask_type))
        return vector.insert_masked(self.b, read, mask)[0]

    def _run(self, op: tensor.Extract) -> Value:
        loops = self.lanes.loops[-len(op.indices) :]
        return self.lanes.masked(self._transfer(op, len(loops)), loops)[0]
