"""Running a scalar body for many points at once, each scalar becoming an array."""

from __future__ import annotations

from collections.abc import Sequence
from math import prod

import numpy as np

from ..dialects import affine, cf, linalg, tensor
from ..dialects.elementwise import Elementwise
from ..ir import Block, Op, Region, Type, Value
from ..ir.traits import CONSTANT
from ..ir.types import ShapedType
from .elements import Array
from .errors import Trap, UndefinedUse
from .kernels import apply_to_tensors
from .machine import Machine
from .values import Tensor, any_undefined, check_range

_ARRAY_OPS = (Elementwise, linalg.Index, tensor.Extract, tensor.Dim, affine.Apply, cf.Assert)


def is_array_friendly(block: Block) -> bool:
    """Whether the order of the points cannot matter, and each op has a form for arrays."""
    return all(
        (isinstance(op, _ARRAY_OPS) or op.traits & CONSTANT)
        and not any(isinstance(type, ShapedType) for type in op.result_types)
        and not (isinstance(op, tensor.Dim) and op.index.block is block)
        for op in block.statements
    )


def open_grid(sizes: Sequence[int]) -> list[Array]:
    """For each loop, its indices along its own axis."""
    return list(np.ix_(*[np.arange(size) for size in sizes]))


def gather(source: Tensor, indices: Sequence[Array | int]) -> Tensor:
    for dim, (index, size) in enumerate(zip(indices, source.shape)):
        check_range(int(np.min(index)), int(np.max(index)), size, dim)
    return source.rearranged(lambda array: array[tuple(indices)])


class Lanes:
    """The values of a body at many points, as tensors that broadcast together."""

    def __init__(self, m: Machine, point: Sequence[Array | int]) -> None:
        self.m, self.point = m, point
        self.tensors: dict[Value, Tensor] = {}

    def __getitem__(self, value: Value) -> Tensor:
        return self.tensors.get(value) or self.m.tensor(value)

    def run(self, ops: Sequence[Op]) -> None:
        self.m.step(len(ops))
        for op in ops:
            self.m.observe(op, self)
            with self.m.blaming(op):
                self.tensors.update(zip(op.results, self._results(op)))

    def _results(self, op: Op) -> list[Tensor]:
        if op.traits & CONSTANT or isinstance(op, tensor.Dim):
            return [Tensor.full((), self.m.execute(op), op.results[0].type)]
        operands = [self[value] for value in op.operands]
        if isinstance(op, Elementwise):
            return apply_to_tensors(self.m, op, operands)
        if isinstance(op, linalg.Index):
            return [Tensor(np.asarray(self.point[op.dim]))]
        if isinstance(op, affine.Apply):
            (data,) = op.map.evaluate([operand.data for operand in operands])
            return [Tensor(np.asarray(data), any_undefined(operands))]
        deciding = operands[1:] if isinstance(op, tensor.Extract) else operands
        if any(operand.mask.any() for operand in deciding):
            raise UndefinedUse
        if isinstance(op, tensor.Extract):
            return [gather(operands[0], [index.data for index in deciding])]
        if not operands[0].data.all():
            raise Trap(f"failed: {op.properties['msg']}")
        return []


def tabulate(m: Machine, region: Region, points: Sequence[Array], element: Type) -> Tensor:
    """What a region of indices yields at each of the points, whose coordinates broadcast."""
    block, shape = region.entry, np.broadcast_shapes(*[axis.shape for axis in points])
    if prod(shape) and is_array_friendly(block):
        lanes = Lanes(m, m.point)
        lanes.tensors.update(zip(block.arguments, map(Tensor, points)))
        lanes.run(block.statements)
        return lanes[block.terminator.operands[0]].rearranged(lambda a: np.broadcast_to(a, shape))
    columns = [np.broadcast_to(axis, shape).ravel().tolist() for axis in points]
    rows = zip(*columns) if columns else [()]
    return Tensor.of([m.run_region(region, row)[0] for row in rows], shape, element)
