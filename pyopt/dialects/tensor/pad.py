"""Surrounding a tensor with a border."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir import Block, Folded, Index, Region, Type, Value, constant_int
from ...ir.constraints import RANKED_TENSOR
from ...ir.fields import Body, Flag, Indices, Operand, Result
from ...ir.traits import PURE
from ...ir.types import DYNAMIC, INDEX, TensorType
from ..shaped.base import Named, check_dynamic_entries, ranked_type
from ..shaped.sizes import Computed, Extent, Size, SizedResults, static_size
from .making import Yield


class Pad(Named, SizedResults, name="tensor.pad", traits=PURE):
    """The region gives each element of the border from its indices in the result."""

    result_name, implicit_terminator = "padded", "tensor.yield"
    source, low, high, nofold = Operand(RANKED_TENSOR), Indices(), Indices(), Flag()
    region, result = Body(blocks=1), Result(RANKED_TENSOR)
    format = (
        "$source (`nofold` $nofold^)? `low` `` $low `high` `` $high $region attr-dict "
        "`:` type($source) `to` type($result)"
    )

    def __init__(
        self,
        source: Value,
        low: Sequence[Index],
        high: Sequence[Index],
        padding: Value | Region,
        type: Type | None = None,
        nofold: bool = False,
    ) -> None:
        if isinstance(padding, Value):
            block = Block([INDEX] * len(low))
            block.append(Yield(padding))
            padding = Region(block)
        type = type or self.infer_type(source, low, high)
        super().__init__(
            source=source, low=low, high=high, nofold=nofold, region=padding, result=type
        )

    @staticmethod
    def _size(source: Value, low: Sequence[Index], high: Sequence[Index], dim: int) -> Extent:
        return Computed(sum, [Size(source, dim), low[dim], high[dim]])

    @staticmethod
    def infer_type(source: Value, low: Sequence[Index], high: Sequence[Index]) -> TensorType:
        type = ranked_type(source)
        sizes = [Pad._size(source, low, high, dim) for dim in range(type.rank)]
        return TensorType([static_size(size) for size in sizes], type.element)

    @property
    def padding_value(self) -> Value | None:
        """What the whole border holds, if that is a constant or is defined outside the op."""
        value = self.region.entry.terminator.operands[0]
        is_uniform = value.owner.constant is not None or value.block is not self.region.entry
        return value if is_uniform else None

    @property
    def has_zero_low(self) -> bool:
        return all(constant_int(amount) == 0 for amount in self.low)

    @property
    def padded_dims(self) -> list[int]:
        """The dimensions that may have a border."""
        amounts = zip(map(constant_int, self.low), map(constant_int, self.high))
        return [dim for dim, pair in enumerate(amounts) if pair != (0, 0)]

    def verify(self) -> None:
        source, result = self.source.type, self.result.type
        check_dynamic_entries(self, "low", "high")
        if not len(self.low) == len(self.high) == source.rank:
            raise self.plain_error(
                f"failed to infer expectedType from sourceType '{source}', "
                f"specified resultType is '{result}'"
            )
        inferred = self.infer_type(self.source, self.low, self.high)
        sizes = zip(inferred.shape, result.shape)
        if result.rank != source.rank or any(known not in (DYNAMIC, n) for known, n in sizes):
            raise self.plain_error(
                f"specified type '{result}' does not match the inferred type '{inferred}'"
            )

    def verify_regions(self) -> None:
        block, type = self.region.entry, self.result.type
        if len(block.arguments) != type.rank:
            raise self.plain_error(f"expected the block to have {type.rank} arguments")
        for argument in block.arguments:
            if argument.type is not INDEX:
                raise self.error(f"expected block argument {argument.index + 1} to be an index")
        if block.terminator.operands[0].type is not type.element:
            raise self.error("expected yield type to match shape element type")

    def fold(self) -> Folded:
        type = self.result.type
        return (
            self.source if type is self.source.type and type.is_static and not self.nofold else None
        )

    def result_size(self, result: Value, dim: int) -> Extent:
        return self._size(self.source, self.low, self.high, dim)
