"""`affine.linearize_index` and `affine.delinearize_index`: mixed-radix numbers and their digits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from ...ir import IN_PLACE, Folded, Index, Value, constant_int
from ...ir.affine.expr import wrapped
from ...ir.attributes import UNIT, IntegerAttr
from ...ir.constraints import BOOL_ATTR, I64_ARRAY, INDEX_TYPE, Kind
from ...ir.fields import Indices, Operand, Operands, Property, Result, Results
from ...ir.native import Native
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, INDEX
from .scope import IndexArithmetic

_UNIT_OR_FALSE: Kind[bool] = Kind(
    "unit attribute",
    lambda a: a is UNIT or BOOL_ATTR.accepts(a),
    lambda a: a is UNIT or BOOL_ATTR.decode(a),
    lambda is_set: UNIT if is_set else BOOL_ATTR.encode(False),
    spelling="flag",
)


class MixedRadix(IndexArithmetic, traits=PURE):
    """Relates a linear index to its digits. The basis may leave out the first digit's bound."""

    if TYPE_CHECKING:

        @property
        def basis(self) -> tuple[Index, ...]: ...
        @property
        def multi_index(self) -> tuple[Value, ...]: ...

    @property
    def has_outer_bound(self) -> bool:
        return len(self.basis) == len(self.multi_index)

    @property
    def bounds(self) -> list[Index | None]:
        """One for each digit; the first may be None."""
        return [*self.basis] if self.has_outer_bound else [None, *self.basis]

    @property
    def static_strides(self) -> list[int] | None:
        """What each digit is worth, if the whole basis is static."""
        sizes = [size for size in self.basis if isinstance(size, int)]
        if len(sizes) != len(self.basis):
            return None
        return list(accumulate(reversed(sizes), mul, initial=1))[: len(self.multi_index)][::-1]

    def _verify_basis(self, complaint: str, dynamic_count: int) -> None:
        static = I64_ARRAY.decode(self.properties["static_basis"])
        if len(self.multi_index) - len(static) not in (0, 1):
            raise self.error(complaint)
        if static.count(DYNAMIC) != dynamic_count:
            raise self.error(
                "mismatch between dynamic and static basis (kDynamic marker but no corresponding "
                "dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite"
            )

    def _fold_basis(self) -> bool:
        """Makes constant sizes static, except those that a static size may not be."""
        numbers = map(constant_int, self.basis)
        basis = tuple([n if n and n > 0 else size for n, size in zip(numbers, self.basis)])
        if basis == self.basis:
            return False
        self.update(basis=basis)
        return True


def _given(bounds: Iterable[Index | None]) -> list[Index]:
    return [bound for bound in bounds if bound is not None]


class DelinearizeIndex(MixedRadix, name="affine.delinearize_index"):
    linear_index, basis = Operand(INDEX_TYPE), Indices(brackets="()")
    multi_index = Results(INDEX_TYPE)
    format = "$linear_index `into` $basis attr-dict `:` type($multi_index)"

    def __init__(self, linear_index: Value, bounds: Sequence[Index | None]) -> None:
        """Has a result for each bound, of which the first may be None."""
        types = [INDEX] * len(bounds)
        super().__init__(linear_index=linear_index, basis=_given(bounds), multi_index=types)

    def verify(self) -> None:
        complaint = "should return an index for each basis element and up to one extra index"
        self._verify_basis(complaint, len(self.operands) - 1)
        if any(isinstance(size, int) and size <= 0 for size in self.basis):
            raise self.error("no basis element may be statically non-positive")

    def is_speculatable(self) -> bool:
        """Unless it may divide by zero. The outermost bound is no divisor."""
        return all(bound is not None and constant_int(bound) for bound in self.bounds[1:])

    def fold(self) -> Folded:
        if self._fold_basis():
            return IN_PLACE
        if len(self.results) == 1:
            return self.linear_index
        rest, strides = constant_int(self.linear_index), self.static_strides
        if rest is None or not strides:
            return None
        digits = []
        for stride in strides:
            digit, rest = divmod(rest, stride)
            digits.append(IntegerAttr(digit, INDEX))
        return digits


class LinearizeIndex(MixedRadix, name="affine.linearize_index"):
    multi_index, basis = Operands(INDEX_TYPE), Indices(brackets="()")
    disjoint = Property(Native(_UNIT_OR_FALSE, "bool"), default=False)  # No digit is out of bounds.
    linear_index = Result(INDEX_TYPE)
    format = (
        "(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` $basis attr-dict "
        "`:` type($linear_index)"
    )

    def __init__(
        self, multi_index: Iterable[Value], bounds: Iterable[Index | None], disjoint: bool = False
    ) -> None:
        super().__init__(
            multi_index=multi_index, basis=_given(bounds), disjoint=disjoint, linear_index=INDEX
        )

    def verify(self) -> None:
        complaint = "should be passed a basis element for each index except possibly the first"
        self._verify_basis(complaint, len(self.operands) - len(self.multi_index))

    def fold(self) -> Folded:
        if self._fold_basis():
            return IN_PLACE
        if len(self.multi_index) == 1:
            return self.multi_index[0]
        digits = [digit for digit in map(constant_int, self.multi_index) if digit is not None]
        strides = self.static_strides
        if strides is None or len(digits) != len(strides):
            return None
        return IntegerAttr(wrapped(sum(map(mul, digits, strides))), INDEX)
