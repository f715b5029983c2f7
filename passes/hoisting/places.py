"""Where a slice or a transfer lies, and whether a loop can carry what it moves."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import NamedTuple, TypeVar

from pyopt.analysis.bounds import Formula, Size, compare, lower_bound, upper_bound
from pyopt.dialects import ub, vector
from pyopt.dialects.shaped import Slice
from pyopt.ir import Index, Op, Value
from pyopt.ir.affine import symbol
from pyopt.ir.folding import as_index
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import ELEMENTWISE, TERMINATOR, UNREGISTERED

Part = Slice | vector.Transfer
PartT = TypeVar("PartT", bound=Part)
_END = symbol(0) + symbol(1) * symbol(2)  # Of an offset, a size and a stride.


class _Span(NamedTuple):
    """Along one dimension."""

    offset: Index
    size: Index
    stride: Index = 1
    scalable: bool = False

    @property
    def is_rising(self) -> bool:
        return self.stride == 1 or compare(self.stride, ">", 0)

    def ends_by(self, limit: Size) -> bool:
        return not self.scalable and compare(Formula(_END, self[:3]), "<=", limit)

    def range_from(self, origin: Index) -> tuple[float, float]:
        """Where it starts and ends, counted from `origin`. What is not constant is infinite."""
        if not self.is_rising:
            return -inf, inf
        operands = *self[:3], origin
        start, end = (_constant(Formula(each - symbol(3), operands)) for each in (symbol(0), _END))
        return -inf if start is None else start, inf if end is None or self.scalable else end

    def precedes(self, other: _Span) -> bool:
        return other.is_rising and self.range_from(other.offset)[1] <= 0


def _constant(formula: Formula) -> int | None:
    """Bounds would tell more parts apart, but mlir-opt goes by constant distances."""
    most = upper_bound(formula)
    return most if most is not None and most == lower_bound(formula) else None


def _spans(op: Part) -> list[_Span]:
    if isinstance(op, Slice):
        return [_Span(as_index(at), as_index(n), as_index(step)) for at, n, step in zip(*op.box)]
    pairs = zip(op.indices, op.chunk_dims)
    return [_Span(as_index(index), dim.size, 1, dim.scalable) for index, dim in pairs]


def neighbours_among(parts: Sequence[PartT]) -> dict[PartT, list[PartT]]:
    """For each part of one whole, those that may overlap it, with itself among them.

    It sorts them along each dimension, so that the tiles of an unrolled loop are not all compared.
    """
    spans, groups = {part: _spans(part) for part in parts}, [list(parts)]
    for dim in range(len(spans[parts[0]]) if len(parts) > 2 else 0):
        groups = [run for group in groups for run in _runs({p: spans[p][dim] for p in group})]
    return {part: group for group in groups for part in group}


def _runs(spans: dict[PartT, _Span]) -> list[list[PartT]]:
    """Cuts them apart at each place that none reaches across."""
    origin = next(iter(spans.values())).offset
    ranges = {part: span.range_from(origin) for part, span in spans.items()}
    runs, end = list[list[PartT]](), -inf
    for part, (start, stop) in sorted(ranges.items(), key=lambda item: item[1]):
        if not runs or start >= end:
            runs.append([])
        runs[-1].append(part)
        end = max(end, stop, start + 1)  # Empty parts at one place stay together.
    return runs


def are_disjoint(a: Part, b: Part) -> bool:
    """Given that they are parts of one whole."""
    return any(x.precedes(y) or y.precedes(x) for x, y in zip(_spans(a), _spans(b)))


def have_same_box(a: Part, b: Part) -> bool:
    numbers = [pair for x, y in zip(_spans(a), _spans(b)) for pair in zip(x[:3], y[:3])]
    return all(_are_equal(x, y) for x, y in numbers)


def _are_equal(x: Index, y: Index) -> bool:
    return x == y if isinstance(x, int) and isinstance(y, int) else x is y or compare(x, "==", y)


def can_carry(read: vector.TransferRead, write: vector.TransferWrite, loop: Op) -> bool:
    """Whether the vector that was written can stand for the one that is read back.

    A lane that is left out is read as the padding each time, so no other lane may depend on it.
    """
    has_same_lanes = read.permutation_map is write.permutation_map and read.mask is write.mask
    if not has_same_lanes or read.masking:
        return False
    if isinstance(read.padding.owner, ub.Poison) or _stays_in_lanes(read.vector, write, loop):
        return True
    spans = _spans(read)
    return read.mask is None and all(
        is_read or is_written or along is None or spans[along].ends_by(Size(read.base, along))
        for along, is_read, is_written in zip(read.base_dims, read.in_bounds, write.in_bounds)
    )


def _stays_in_lanes(start: Value, write: Op, loop: Op) -> bool:
    seen, pending = {start}, [start]
    while pending:
        for user, position in pending.pop().uses:
            heirs = [] if user is write else _lanewise_heirs(user, position, loop)
            if heirs is None:
                return False
            pending += [heir for heir in heirs if heir not in seen]
            seen.update(heirs)
    return True


def _lanewise_heirs(user: Op, position: int, loop: Op) -> list[Value] | None:
    """The values that each lane of an operand goes on to; None if it may reach another lane."""
    if user.traits & UNREGISTERED:
        return []  # It cannot be run, and mlir-opt hoists past it.
    accumulates = isinstance(user, vector.Contract | vector.OuterProduct | vector.MultiReduction)
    if user.traits & ELEMENTWISE or (accumulates and position == len(user.operands) - 1):
        return list(user.results)
    holder = user.parent_op if user.traits & TERMINATOR else user
    if isinstance(user, vector.Yield) and holder:
        return list(holder.results)
    if isinstance(holder, LoopLike) and holder is not loop and len(holder.regions) == 1:
        number = position - len(user.operands)  # What is carried comes last.
        return [holder.iter_args[number], holder.results[number]] if holder.iter_args else None
    return None
