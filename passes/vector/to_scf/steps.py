"""Stepping along the first dimension of a transfer."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from pyopt.dialects import arith, scf, vector
from pyopt.dialects.affine.compose import build_apply
from pyopt.dialects.arith.terms import Arithmetic
from pyopt.dialects.shaped import dim_of
from pyopt.dialects.vector import Dim, Transfer
from pyopt.ir import Block, Builder, Value
from pyopt.ir.affine import dim
from pyopt.rewrite import Declined

from ..building import both, extract

Values = Sequence[Value]
Branch = Callable[[Builder], Values]

ON_TENSOR = Declined("it is on a tensor")
REINTERPRETS = Declined("the base has another element type")


def _fill(b: Builder, block: Block, branch: Branch) -> None:
    if block.last is not None:
        branch(b.at(start=block))
    else:
        inner = b.at(end=block)
        inner.insert(scf.Yield(branch(inner)))


def repeat(
    b: Builder,
    bounds: Values,
    inits: Values,
    body: Callable[[Builder, Value, Values], Values],
) -> Values:
    """An `scf.for` of `body(builder, counter, carried)`."""
    lower, upper, step = bounds
    block = (loop := b.insert(scf.For(lower, upper, step, inits))).body.entry
    _fill(b, block, lambda inner: body(inner, block.arguments[0], block.arguments[1:]))
    return loop.results


def bounds_along(b: Builder, along: Dim) -> Values:
    lower, upper = b.indices([0, along.size])
    if along.scalable:
        upper = b.value(arith.MulI(upper, b.value(vector.VScale())))
    return lower, upper, b.index(1)


class Place(NamedTuple):
    """What is left of a transfer once its first `depth` dimensions have been fixed."""

    op: Transfer
    indices: Values
    mask: Value | None
    depth: int = 0

    @classmethod
    def of(cls, op: Transfer) -> Self:
        return cls(op, op.indices, op.mask)

    @property
    def dims(self) -> list[Dim]:
        return vector.dims_of(self.op.vector.type)[self.depth :]

    @property
    def along(self) -> int | None:
        """The dimension of the base that its first one runs along."""
        return self.op.base_dims[self.depth]

    @property
    def has_mask_of_rows(self) -> bool:
        """Whether the mask has just one lane for each step."""
        has_one_dim = self.mask is not None and vector.rank_of(self.mask.type) == 1
        return has_one_dim and self.along is not None

    def _index_at(self, b: Builder, along: int, step: Value) -> Value:
        return build_apply(b, dim(0) + dim(1), [self.indices[along], step])

    def advanced(self, b: Builder, step: Value) -> Self:
        """The place of one row, whose mask the caller sees to."""
        indices = list(self.indices)
        if self.along is not None:
            indices[self.along] = self._index_at(b, self.along, step)
        return self._replace(indices=indices, mask=None, depth=self.depth + 1)

    def guard(
        self, b: Builder, step: Value, state: Values, active: Branch, idle: Branch | None = None
    ) -> Values:
        """Runs `active` if the row is in bounds and its mask is on. Else `state` is kept."""
        condition = None
        if self.along is not None and not self.op.in_bounds[self.depth]:
            size = Arithmetic(b)(dim_of(b, self.op.base, self.along))
            condition = (size > self._index_at(b, self.along, step)).value
        if self.mask is not None and (self.has_mask_of_rows or len(self.dims) == 1):
            is_on = extract(b, self.mask, 0 if self.along is None else step)
            condition = is_on if condition is None else both(b, condition, is_on)
        if condition is None:
            return active(b)
        choice = b.insert(scf.If(condition, [value.type for value in state], with_else=True))
        _fill(b, choice.then_block, active)
        _fill(b, choice.else_region.entry, idle or (lambda _: state))
        return choice.results

    def read(self, b: Builder) -> Value:
        assert isinstance(self.op, vector.TransferRead)
        type = vector.vector_of(self.dims, self.op.vector.type.element)
        read = vector.TransferRead(
            type, self.op.base, self.indices, self.op.padding, **self._placement()
        )
        return b.value(read)

    def write(self, b: Builder, value: Value, tensor: Values) -> Values:
        """`tensor` has the latest one, unless the base is a buffer."""
        base = tensor[0] if tensor else self.op.base
        return b.insert(vector.TransferWrite(value, base, self.indices, **self._placement())).results

    def _placement(self) -> dict[str, Any]:
        return {
            "permutation_map": self.op.permutation_map.without_results(range(self.depth)),
            "in_bounds": self.op.in_bounds[self.depth :],
            "mask": self.mask,
        }


def written_tensor(op: Transfer) -> Values:
    """What a loop of writes starts with: the tensor, or nothing for a buffer."""
    return [op.base] if op.is_on_tensor else []
