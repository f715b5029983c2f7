"""Tiling: replacing an op by loops that compute it a part at a time."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import linalg
from pyopt.ir import Op
from pyopt.pipeline import OptionError, explain, register_pass
from pyopt.pipeline.options import OpName
from pyopt.rewrite import Declined, Rewriter, outcome_of

from .loops import Tiled, tile, tile_in_parallel
from .tiler import is_tileable, tiler_of

__all__ = ["Tiled", "is_tileable", "tile", "tile_in_parallel", "tiler_of"]


@register_pass("linalg-tile")
def linalg_tile(
    root: Op,
    *,
    tile_sizes: Sequence[int],
    op: Sequence[OpName] = (),
    interchange: Sequence[int] = (),
    forall: bool = False,
) -> None:
    """Tile structured ops, with one size for each loop (0: not tiled).

    `op` names the ops to tile, which may also be `tensor.pad`, `linalg.pack`, `linalg.unpack` or
    `linalg.softmax`. Sizes beyond an op's loops are ignored. `interchange` orders the new loops,
    and `forall` makes one `scf.forall` of them. Repeat the flag for more levels of tiles.
    """
    if any(size < 0 for size in tile_sizes):
        raise OptionError("tile-sizes must not be negative")
    if forall and interchange:
        raise OptionError("the loops of a forall have no order to interchange")
    # Inner ops go first, since tiling an op replaces those inside it by copies.
    for target in root.walk_post_order():
        if not (target.name in op if op else isinstance(target, linalg.StructuredOp)):
            continue
        tiler = tiler_of(target)
        sizes = (
            tile_sizes if isinstance(tiler, Declined) else tile_sizes[: len(tiler.static_extents)]
        )
        if not any(sizes):
            continue
        tiled = tile(target, Rewriter(before=target), sizes, interchange=interchange, forall=forall)
        explain("tile", target, outcome_of(tiled))
        if isinstance(tiled, Declined):
            target.remark(f"not tiled: {tiled.reason}")
