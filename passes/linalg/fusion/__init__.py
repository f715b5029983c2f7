"""Fusion: computing a producer's result a tile at a time, where a consumer needs the tile."""

from __future__ import annotations

from pyopt.dialects import func, linalg, tensor
from pyopt.dialects.shaped import cast_to
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Op, Value
from pyopt.ir.types import MemRefType
from pyopt.pipeline import explain, register_pass
from pyopt.rewrite import Declined, Rewriter, apply_patterns, outcome_of

from ...cse import cse
from ...licm import loop_invariant_code_motion
from ...loop_canonicalization import LOOP_CANONICALIZATIONS
from ..tiling.cleanup import TILING_CANONICALIZATIONS
from ..tiling.models.linalg.structured import StructuredTiler
from .buffers import fuse_buffer
from .consumers import Fused, tile_and_fuse
from .containing import fuse_into
from .slices import slice_of_pad
from .windows import Window, producer_tiler

__all__ = ["Fused", "fuse_into", "fuse_operand", "tile_and_fuse"]


@register_pass("linalg-fusion", anchor=func.Func)
def linalg_fusion(function: func.Func) -> bool:
    """Compute each slice of a structured op's result just before the structured op that uses it.

    Works on tensors and on buffers, and cleans nothing up.
    """
    return _fuse_all(function, greedy=False)


@register_pass("test-linalg-greedy-fusion", anchor=func.Func)
def greedy_fusion(function: func.Func) -> None:
    """Fuse the producers of sliced input tensors, and clean up, until nothing changes."""
    while True:
        apply_patterns(function, [TILING_CANONICALIZATIONS, slice_of_pad, *LOOP_CANONICALIZATIONS])
        loop_invariant_code_motion(function)
        apply_patterns(function, canonicalize=True, top_down=True, region_simplify="normal")
        cse(function)
        if not _fuse_all(function, greedy=True):
            return


def _fuse_all(function: Op, *, greedy: bool) -> bool:
    """Visits the ops last to first. A producer's tile is a consumer in its turn.

    Greedy fusion, like mlir-opt's, looks only at the input tensors of ops with one result.
    """
    consumers, changed = function.walk(linalg.StructuredOp), False
    while consumers:
        consumer = consumers.pop()
        if consumer.parent is None or (greedy and len(consumer.results) != 1):
            continue
        for position, operand in enumerate(consumer.inputs if greedy else consumer.operands):
            if Window.behind(operand) is None:
                continue
            fused = fuse_operand(consumer, position, Rewriter(before=consumer), clamp=greedy)
            explain("fuse_producer", consumer, outcome_of(fused))
            if isinstance(fused, linalg.StructuredOp):
                consumers.append(fused)
                changed = True
    return changed


def fuse_operand(
    consumer: linalg.StructuredOp, position: int, rw: Rewriter, *, clamp: bool = False
) -> Op | Declined:
    """Computes an operand, a slice of a structured op's result, just before the consumer.

    Gives the op that does. With `clamp`, its slices are cut off at the ends of their operands.
    """
    operand = consumer.operands[position]
    if isinstance(operand.type, MemRefType):
        return fuse_buffer(consumer, position, rw)
    window = Window.behind(operand)
    if window is None or not isinstance(window.whole.owner, linalg.StructuredOp):
        return Declined("the operand is not a slice of a structured op's result")
    if operand.block is window.whole.block:
        return Declined("the slice is beside the producer, in no loop")
    tiler, result = producer_tiler(window.whole, window), window.whole.index
    if isinstance(tiler, Declined):
        return tiler
    assert isinstance(tiler, StructuredTiler)
    b = rw.at(before=consumer, location=tiler.op.location)
    box, strides = window.bounding_box(b)
    tile = (tiler.clamped_tile_result if clamp else tiler.tile_result)(b, result, box)
    value = tile.values[result]
    if window.has_unit_strides:
        value = cast_to(b, _without_unit_dims(b, value, window.kept), operand.type)
    else:
        value = window.pick(b, value, strides)
    rw.set_operand(consumer, position, value)
    return tile.op


def _without_unit_dims(rw: Rewriter, value: Value, kept: list[int]) -> Value:
    rank = ranked_type(value).rank
    if len(kept) == rank:
        return value
    ends = [*[d + 1 for d in kept[:-1]], rank] if kept else []
    groups = [list(range(start, end)) for start, end in zip([0, *ends], ends)]
    return rw.value(tensor.CollapseShape(value, groups))
