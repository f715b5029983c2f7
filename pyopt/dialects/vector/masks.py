"""Masks: making them, and running an op under one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, ClassVar, Self

from ...ir import (
    IN_PLACE,
    Attributes,
    Block,
    Builder,
    Folded,
    Op,
    Region,
    Type,
    Value,
    constant_int,
)
from ...ir.constraints import I64_ARRAY, INDEX_TYPE
from ...ir.fields import Body, Operand, Operands, OptionalOperand, Property, Result, Results
from ...ir.interfaces import ensure_terminator
from ...ir.traits import PURE, RECURSIVE_EFFECTS, RETURN_LIKE, TERMINATOR, WRAPPER
from ...ir.types import I1, VectorType
from .constants import booleans
from .types import ANY_MASK, MASK, vector_type

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader
    from ...syntax.tokens import Token


class ConstantMask(Op, name="vector.constant_mask", traits=PURE):
    """True in the box of those `sizes` at the origin. They scale as the dimensions do."""

    sizes, result = Property(I64_ARRAY, key="mask_dim_sizes"), Result(ANY_MASK)
    format = "$sizes attr-dict `:` type($result)"

    def __init__(self, sizes: Iterable[int], type: VectorType) -> None:
        super().__init__(sizes=tuple(sizes), result=type)

    @property
    def is_full(self) -> bool:
        return self.sizes == (self.result.type.shape or (1,))

    @property
    def is_uniform(self) -> bool:
        return self.is_full or not any(self.sizes)

    def verify(self) -> None:
        type, sizes = self.result.type, self.sizes
        if type.rank == 0:
            if len(sizes) != 1:
                raise self.plain_error("array attr must have length 1 for 0-D vectors")
            if sizes[0] not in (0, 1):
                raise self.plain_error("mask dim size must be either 0 or 1 for 0-D vectors")
            return
        if len(sizes) != type.rank:
            raise self.error("must specify array attr of size equal vector result rank")
        for size, length, is_scalable in zip(sizes, type.shape, type.scalable):
            if not 0 <= size <= length:
                raise self.error("array attr of size out of bounds of vector result dimension size")
            if is_scalable and size not in (0, length):
                raise self.error("only supports 'none set' or 'all set' scalable dimensions")
        if any(sizes) and not all(sizes):
            raise self.error(
                "expected all mask dim sizes to be zeros, as a result of conjunction with zero "
                "mask dim"
            )

    def fold(self) -> Folded:
        return booleans(self.is_full, self.result.type) if self.is_uniform else None


class CreateMask(Op, name="vector.create_mask", traits=PURE):
    """True in the box of those `sizes` at the origin, each clamped to its dimension."""

    sizes, result = Operands(INDEX_TYPE), Result(ANY_MASK)
    format = "$sizes attr-dict `:` type($result)"

    def __init__(self, sizes: Iterable[Value], type: VectorType) -> None:
        super().__init__(sizes, [type])

    def verify(self) -> None:
        rank = self.result.type.rank
        if rank == 0 and len(self.sizes) != 1:
            raise self.error("must specify exactly one operand for 0-D create_mask")
        if rank and len(self.sizes) != rank:
            raise self.error("must specify an operand for each result vector dimension")


def uniform_mask(mask: Value) -> bool | None:
    """What every lane of the mask is known to be, if they are all known to be the same."""
    op = mask.owner
    if isinstance(op, ConstantMask):
        return op.is_full if op.is_uniform else None
    if isinstance(op, CreateMask):
        sizes = map(constant_int, op.sizes)
        return False if any(size is not None and size <= 0 for size in sizes) else None
    constant = constant_int(mask)
    return None if constant is None else bool(constant)


class Maskable(Op):
    """May stand alone in a `vector.mask`, which turns some of its lanes off."""

    takes_passthru: ClassVar[bool] = False

    @property
    def mask_type(self) -> VectorType:
        """That of the masks that suit it. By default, one lane for each of its first operand."""
        return vector_type(self.operands[0]).with_element(I1)

    @property
    def masking(self) -> Mask | None:
        """The `vector.mask` around it."""
        parent = self.parent_op
        return parent if isinstance(parent, Mask) else None

    @property
    def outer_mask(self) -> Value[VectorType] | None:
        masking = self.masking
        return masking.mask if masking else None

    @property
    def root(self) -> Op:
        """What a rewrite replaces, and builds in front of: its `masking`, or else itself."""
        return self.masking or self


class Yield(Op, name="vector.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    values = Operands()
    format = "attr-dict ($values^ `:` type($values))?"

    def __init__(self, values: Iterable[Value] = ()) -> None:
        super().__init__(values)


class Mask(Op, name="vector.mask", traits=RECURSIVE_EFFECTS | WRAPPER):
    """The lanes that are off touch no memory, and add nothing to a reduction.

    They give the `passthru`, a read's padding, an accumulator, or else nothing defined.
    """

    syntax, implicit_terminator = "mask", "vector.yield"
    mask, passthru = Operand(MASK), OptionalOperand()
    outputs, region = Results(), Body(blocks=1, key="maskRegion")

    def __init__(self, op: Op, mask: Value, passthru: Value | None = None) -> None:
        """Takes in `op`, which must be unused."""
        block = Block()
        op.detach()
        block.append(op)
        block.append(Yield(op.results))
        super().__init__(
            mask=mask, passthru=passthru, outputs=op.result_types, region=Region(block)
        )

    @property
    def masked(self) -> Maskable | None:
        """The op inside it. Folding may have left only the terminator."""
        first = self.region.entry.first
        return first if isinstance(first, Maskable) else None

    @property
    def yielded(self) -> tuple[Value, ...]:
        return self.region.entry.terminator.operands

    @property
    def passthru_fits(self) -> bool:
        """Whether there is a passthru with just a lane for each of the mask's."""
        type = self.passthru and self.passthru.type
        return isinstance(type, VectorType) and type.shape == self.mask.type.shape

    @classmethod
    def parse(
        cls,
        r: Reader,
        mask: Token,
        passthru: Token | None,
        region: Region,
        attributes: Attributes,
        type: Type,
        results: list[Type] | None,
    ) -> Self:
        only = region.entry.first if region.blocks else None
        if only is not None and only.next is None and not isinstance(only, Yield):
            region.entry.append(Yield(only.results))
        operands = [r.value(mask, type)]
        if passthru is not None:
            if not results:
                raise r.op_error("expects a result if passthru operand is provided", r.op_offset)
            operands.append(r.value(passthru, results[0]))
        ensure_terminator(region, Yield)
        return cls.create(operands, results or (), {}, attributes, [region])

    def print(self, p: Printer) -> None:
        p.write(" ", self.operands, " { ")
        p.wrapped(self.region.entry.first or self.region.entry.terminator)
        p.write(" }")
        p.attr_dict(self)
        p.write(" : ", self.mask.type)
        if self.results:
            p.write(" -> ", self.result_types)

    def verify(self) -> None:
        *inside, last = self.region.entry
        if self.region.entry.arguments:
            raise self.error("region should have no arguments")
        if len(inside) > 1:
            raise self.error("expects only one operation to mask")
        if not isinstance(last, Yield):
            raise self.error("expects a terminator within the mask region")
        if len(last.operands) != len(self.results):
            raise self.error("expects number of results to match mask region yielded values")
        if not inside:
            return
        if not isinstance(op := inside[0], Maskable):
            raise self.error("expects a MaskableOpInterface within the mask region")
        if len(op.results) != len(self.results):
            raise self.error(
                "expects number of results to match maskable operation number of results"
            )
        if op.results != last.operands:
            raise self.error(
                "expects all the results from the MaskableOpInterface to match all the values "
                "returned by the terminator"
            )
        if op.result_types != self.result_types:
            raise self.error("expects result type to match maskable operation result type")

    def verify_regions(self) -> None:
        if (op := self.masked) is None:
            return
        if self.mask.type is not op.mask_type:
            raise self.error(f"expects a '{op.mask_type}' mask for the maskable operation")
        if self.passthru is not None and not op.takes_passthru:
            raise self.error("doesn't expect a passthru argument for this maskable operation")
        if self.passthru is not None and self.passthru.type is not op.results[0].type:
            raise self.error("expects passthru type to match result type")

    def fold(self) -> Folded:
        if (op := self.masked) is None:
            return (self.yielded or None) if self.passthru is None else None
        if not uniform_mask(self.mask):
            return None
        op.detach()
        self.block.insert(op, self)
        return op.results or IN_PLACE


def insert_masked(
    b: Builder, op: Op, mask: Value | None, passthru: Value | None = None
) -> Sequence[Value]:
    """Inserts a detached op, inside a `vector.mask` if there is a mask, and gives the results."""
    b.insert(op)  # So that a listener hears of it too.
    return op.results if mask is None else b.insert(Mask(op, mask, passthru)).results
