"""Running structured ops: as one contraction, as one reduction, as arrays, or point by point."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial, reduce
from itertools import product
from math import prod
from string import ascii_letters

import numpy as np

from ..dialects import arith
from ..dialects.arith.floats import FloatExtremum
from ..dialects.arith.integers import Extremum
from ..dialects.elementwise import Elementwise
from ..dialects.linalg import StructuredOp
from ..ir import Op, Value
from ..ir.affine import AffineMap, DimExpr
from ..ir.types import F32, F64, ShapedType, element_type
from .bodies import Lanes, gather, is_array_friendly, open_grid
from .elements import Array, converted, dtype_of, is_integer
from .errors import SizeTrap, Unsupported
from .kernels import apply_to_arrays, flags_of
from .machine import Machine
from .values import Buffer, Draft, Tensor

_PRODUCTS: dict[type[Op], type[Op]] = {arith.AddF: arith.MulF, arith.AddI: arith.MulI}  # By sum.
_Associative = (
    arith.AddF
    | arith.AddI
    | arith.MulI
    | arith.AndI
    | arith.OrI
    | arith.XOrI
    | Extremum
    | FloatExtremum
)
_CONTRACTION_DISCOUNT = 32  # A multiply-add in BLAS costs far less than an element of an array op.


def run_structured(m: Machine, op: StructuredOp) -> list[Tensor]:
    """Gives the inits' new contents, which for buffers are also written."""
    nest = _Nest(m, op)
    if prod(nest.sizes):
        nest.run()
    return nest.outputs


class _Nest:
    def __init__(self, m: Machine, op: StructuredOp) -> None:
        self.m, self.op, self.block = m, op, op.body.entry
        self.maps: Sequence[AffineMap] = op.indexing_maps
        self.tensors = [m.tensor(operand) for operand in op.operands]
        if any(isinstance(argument.type, ShapedType) for argument in self.block.arguments):
            raise Unsupported("cannot run a structured op whose elements are not scalars")
        self.first_init = len(op.inputs)
        self.outputs = self.tensors[self.first_init :]
        self.sizes = self._loop_sizes()
        # Points that differ in a loop that indexes every output directly touch different elements.
        self.serial = [
            loop
            for loop in range(len(self.sizes))
            if any(DimExpr(loop) not in map.results for map in self.maps[self.first_init :])
        ]

    def _loop_sizes(self) -> list[int]:
        sizes: dict[int, int] = {}
        for position, (map, tensor) in enumerate(zip(self.maps, self.tensors)):
            for dim, (expr, size) in enumerate(zip(map.results, tensor.shape)):
                if isinstance(expr, DimExpr) and sizes.setdefault(expr.position, size) != size:
                    wanted = sizes[expr.position]
                    message = f"dimension {dim} of operand #{position} has size {size}"
                    raise SizeTrap(f"{message}, not {wanted}", size, wanted)
        return [sizes[loop] for loop in range(len(sizes))]

    def run(self) -> None:
        terms = prod(self.sizes[loop] for loop in self.serial)
        for init in self.op.inits if terms > 1 else ():
            if not is_integer(element_type(init.type)):
                self.m.allow_reordering(terms, element_type(init.type))
        if not is_array_friendly(self.block) or self._overlaps_itself():
            self._run_point_by_point()
        elif not self._has_plain_outputs() or (self.serial and not self._run_as_reduction()):
            self._run_serial_loops()
        elif not self.serial:
            lanes = self._lanes(self.block.statements)
            self._finish([lanes[value] for value in self.block.terminator.operands])

    def _has_plain_outputs(self) -> bool:
        return all(map.is_projected_permutation for map in self.maps[self.first_init :])

    def _overlaps_itself(self) -> bool:
        """Whether one point may read or write, through another operand, what another writes."""
        views = [
            (held.allocation, (held.offset, held.strides, map))
            for held, map in zip(self.m.all(self.op.operands), self.maps)
            if isinstance(held, Buffer)
        ]
        written = views[len(views) - len(self.outputs) :] if views else []
        return any(
            view is not other and view[0] is other[0] and (view[1] != other[1] or self.serial)
            for view in written
            for other in views
        )

    def _spread(self, position: int) -> Tensor:
        """An operand with an axis for each loop, of size 1 where it does not depend on it."""
        map, tensor = self.maps[position], self.tensors[position]
        if not map.is_projected_permutation:
            self.m.allocate([self.sizes[loop] for loop in map.used_dims])
            tensor = gather(tensor, map.evaluate(open_grid(self.sizes)))
            return tensor.rearranged(lambda a: a if a.ndim else a.reshape([1] * len(self.sizes)))
        loops = map.dim_positions
        shape = [size if loop in loops else 1 for loop, size in enumerate(self.sizes)]
        return tensor.rearranged(lambda a: a.transpose(np.argsort(loops)).reshape(shape))

    def _lanes(self, statements: Sequence[Op]) -> Lanes:
        lanes = Lanes(self.m, open_grid(self.sizes))
        for argument, position in zip(self.block.arguments, range(len(self.tensors))):
            if argument.is_used or not self.maps[position].is_projected_permutation:
                lanes.tensors[argument] = self._spread(position)
        lanes.run(statements)
        return lanes

    def _finish(self, results: Sequence[Tensor]) -> None:
        """Stores results that have an axis for each loop, of size 1 for the serial ones."""
        self.outputs = list(map(self._laid_out, results, self.maps[self.first_init :]))
        for init, tensor in zip(self.op.inits, self.outputs):
            if isinstance(self.m[init], Buffer):
                self.m.buffer(init).window(writing=True).write(..., tensor)

    def _laid_out(self, result: Tensor, map: AffineMap) -> Tensor:
        shape = [1 if loop in self.serial else size for loop, size in enumerate(self.sizes)]
        axes, kept = [*map.dim_positions, *self.serial], map.select(self.sizes)
        whole = result.rearranged(lambda a: np.broadcast_to(a, shape).transpose(axes).reshape(kept))
        # It may be a view of a buffer, which a later write would change.
        has_buffers = any(isinstance(tensor, Draft) for tensor in self.tensors)
        return Draft.copying(whole).finished() if has_buffers else whole

    def _run_as_reduction(self) -> bool:
        """Handles `out = out + term` and its kin, where the term does not depend on `out`."""
        if len(self.outputs) != 1 or len(self.block.arguments) != len(self.tensors):
            return False
        out, combiner = self.block.arguments[-1], self.block.terminator.operands[0].producer
        if not isinstance(combiner, _Associative) or out.users != [combiner]:
            return False
        if not _is_associative(combiner):
            return False
        term = combiner.operands[combiner.operands[0] is out]
        factors = term.producer if self._is_product(term, combiner) else None
        lanes = self._lanes([op for op in self.block.statements if op not in (combiner, factors)])
        parts = [self._with_all_axes(lanes[v]) for v in (factors.operands if factors else [term])]
        if factors and not self._may_contract(parts[0].data, parts[1].data):
            lanes.run([factors])
            factors, parts = None, [self._with_all_axes(lanes[term])]
        if factors:
            data = self._contract(parts[0].data, parts[1].data)
        else:
            self.m.spend(prod(self.sizes))
            whole = np.broadcast_to(parts[0].data, self.sizes)
            data = reduce(partial(_reduce_axis, combiner), self.serial, whole)
        masks = [mask for p in parts if (mask := p.undefined_along(self.serial)) is not None]
        undefined = reduce(np.logical_or, masks) if masks else None
        lanes.tensors[term] = Tensor(converted(data, out.type), undefined)
        lanes.run([combiner])
        self._finish([lanes[combiner.results[0]]])
        return True

    def _is_product(self, term: Value, combiner: Op) -> bool:
        op = term.producer
        return (
            op is not None
            and type(op) is _PRODUCTS.get(type(combiner))
            # NumPy starts a sum from 0, and not from -0, which only an init of -0 would show.
            and not _has_negative_zero(self.outputs[0].data)
            and op.parent is self.block
            and _is_associative(op)
            and len(self.sizes) <= len(ascii_letters)
        )

    def _with_all_axes(self, tensor: Tensor) -> Tensor:
        return tensor if tensor.shape else tensor.rearranged(lambda a: a[(None,) * len(self.sizes)])

    def _may_contract(self, a: Array, b: Array) -> bool:
        """NumPy takes a common factor out of a sum, but inf * (1 + 0) is not inf * 1 + inf * 0."""
        if a.dtype.kind != "f" or all(a.shape[loop] == b.shape[loop] for loop in self.serial):
            return True
        return bool(np.isfinite(a).all() and np.isfinite(b).all())

    def _contract(self, a: Array, b: Array) -> Array:
        self.m.spend(prod(self.sizes) // _CONTRACTION_DISCOUNT)
        shape = list(np.broadcast_shapes(a.shape, b.shape))
        # A serial loop that neither factor depends on still repeats every term.
        repeats = prod(self.sizes[loop] // shape[loop] for loop in self.serial)
        for loop in self.serial:
            shape[loop] = 1

        def letters(sizes: Sequence[int]) -> str:
            return "".join(letter for letter, size in zip(ascii_letters, sizes) if size > 1)

        # NumPy takes the factors last first, and so gives a matrix product in row-major order.
        formula = f"{letters(b.shape)},{letters(a.shape)}->{letters(shape)}"
        data: Array = np.einsum(formula, b.squeeze(), a.squeeze(), optimize=True)
        return np.reshape(data if repeats == 1 else data * repeats, shape)

    def _drafts(self) -> list[Draft]:
        drafts = [
            self.m.buffer(init).window(writing=True)
            if isinstance(self.m[init], Buffer)
            else Draft.copying(tensor)
            for init, tensor in zip(self.op.inits, self.outputs)
        ]
        self.tensors[self.first_init :] = drafts
        return drafts

    def _run_serial_loops(self) -> None:
        """Steps through the serial loops in order, doing all of the others at once."""
        drafts, statements = self._drafts(), self.block.statements
        shape = [1 if loop in self.serial else size for loop, size in enumerate(self.sizes)]
        point: list[Array | int] = [*open_grid(self.m.allocate(shape))]
        for position in product(*[range(self.sizes[loop]) for loop in self.serial]):
            self.m.step(4 * len(self.tensors))
            for loop, index in zip(self.serial, position):
                point[loop] = np.full([1] * len(shape), index)
            places = [map.evaluate(point) for map in self.maps]
            gathered = [gather(tensor, place) for tensor, place in zip(self.tensors, places)]
            lanes = Lanes(self.m, point)
            lanes.tensors.update(zip(self.block.arguments, gathered))
            lanes.run(statements)
            results = [lanes[value] for value in self.block.terminator.operands]
            for draft, place, result in zip(drafts, places[self.first_init :], results):
                is_single = not any(np.ndim(index) for index in place)
                draft.write(tuple(place), result.rearranged(np.squeeze) if is_single else result)
        self.outputs = [draft.finished() for draft in drafts]

    def _run_point_by_point(self) -> None:
        m, drafts = self.m, self._drafts()
        if prod(self.sizes) > m.budget.steps:
            m.step(prod(self.sizes))
        outer = m.point
        for point in product(*map(range, self.sizes)):
            m.point = point
            places = [each.evaluate(point) for each in self.maps]
            elements = [tensor.at(place) for tensor, place in zip(self.tensors, places)]
            results = m.run_region(self.op.body, elements)
            for draft, place, result in zip(drafts, places[self.first_init :], results):
                draft.put(place, result)
        m.point = outer
        self.outputs = [draft.finished() for draft in drafts]


def _reduce_axis(combiner: Elementwise, terms: Array, axis: int) -> Array:
    """Combines one half of the terms with the other, until one is left."""
    terms = np.moveaxis(terms, axis, 0)
    while half := len(terms) // 2:
        pairs = apply_to_arrays(combiner, [terms[:half], terms[half : 2 * half]])
        assert pairs is not None
        terms = np.concatenate([pairs, terms[-1:]]) if len(terms) % 2 else pairs
    return np.moveaxis(terms, 0, axis)


def _has_negative_zero(data: Array) -> bool:
    return data.dtype.kind == "f" and bool(np.signbit(data[data == 0]).any())


def _is_associative(op: Op) -> bool:
    """Whether NumPy may do it in bulk. Narrow floats must round after every term."""
    if not isinstance(op, Elementwise) or flags_of(op):
        return False
    (result,) = op.results
    return result.has_one_use and (result.type in (F32, F64) or dtype_of(result.type) == np.int64)
