"""The iterations of a structured op, as the lanes of a vector."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.dialects import vector
from pyopt.dialects.linalg import StructuredOp
from pyopt.dialects.shaped.base import shaped_op
from pyopt.dialects.vector import Dim, vector_of
from pyopt.ir import Builder, Op, Type, Value
from pyopt.ir.affine import dim
from pyopt.ir.types import DYNAMIC, I1, VectorType, element_type


class Lanes:
    """A dimension for each loop, and the masks that turn off the lanes beyond a loop's end."""

    def __init__(self, b: Builder, op: StructuredOp, dims: Sequence[Dim], exact: bool) -> None:
        self.b, self.op, self.dims, self.exact = b, op, dims, exact
        self.loops, self.static_sizes = range(len(dims)), op.static_loop_sizes
        self._sizes = [self._size(loop) for loop in self.loops]
        self._masks: dict[tuple[int, ...], Value] = {}

    def _size(self, loop: int) -> Value:
        if self.static_sizes[loop] != DYNAMIC:
            return self.b.index(self.static_sizes[loop])
        pairs = zip(self.op.operands, self.op.indexing_maps)
        indexed = [(operand, map) for operand, map in pairs if dim(loop) in map.results]
        operand, map = max(indexed, key=lambda pair: pair[1].is_projected_permutation)
        position = self.b.index(map.results.index(dim(loop)))
        return self.b.value(shaped_op("dim", operand.type)(operand, position))

    def type(self, element: Type, loops: Iterable[int] | None = None) -> VectorType:
        """A vector along those loops; by default, along all."""
        return vector_of(self.dims if loops is None else [self.dims[i] for i in loops], element)

    def _is_full(self, loop: int) -> bool:
        size = self.static_sizes[loop]
        return self.exact if size == DYNAMIC else self.dims[loop] == Dim(size)

    def mask(self, loops: Iterable[int] | None = None) -> Value | None:
        """None if every lane is an iteration."""
        loops = tuple(self.loops if loops is None else loops)
        if all(map(self._is_full, loops)):
            return None
        if loops not in self._masks:
            sizes = [self._sizes[loop] for loop in loops]
            self._masks[loops] = self.b.value(vector.CreateMask(sizes, self.type(I1, loops)))
        return self._masks[loops]

    def masked(self, op: Op, loops: Iterable[int] | None = None) -> Sequence[Value]:
        """Inserts an op whose mask runs along those loops."""
        mask = self.mask(loops)
        if isinstance(op, vector.Transfer) and mask is not None:
            op.update(in_bounds=[True] * op.transfer_rank)
        elif isinstance(op, vector.Transfer) and self.exact:
            promised = op.base_type.dynamic_dims
            pairs = zip(op.in_bounds, op.base_dims)
            op.update(in_bounds=[is_known or along in promised for is_known, along in pairs])
        return vector.insert_masked(self.b, op, mask)

    def spread(self, value: Value, dims: Sequence[Dim] | None = None) -> Value:
        """Repeats a scalar, or a vector along the last loop, to fill those dimensions or all."""
        dims = self.dims if dims is None else dims
        if not dims or vector.dims_of(value.type) == list(dims):
            return value
        return self.b.fold(vector.Broadcast(value, vector_of(dims, element_type(value.type))))
