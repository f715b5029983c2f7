"""`-affine-loop-fusion`: computing a slice of one nest inside the loops of another.

    for i { t[i] = f(a[i]) }               for j { t'[0] = f(a[j])
    for j { b[j] = g(t[j]) }       ->              b[j] = g(t'[0]) }

A producer is fused into a nest that loads what it stores, and a sibling into one that loads the
same buffer. `slices` finds the iterations, `legality` checks them, `costs` picks the depth, and
`private` shrinks the buffer in between.
"""

from __future__ import annotations

from typing import Literal

from pyopt.analysis.dependences import Dependences
from pyopt.dialects import affine
from pyopt.ir import Op
from pyopt.pipeline import register_pass

from .greedy import Fuser, Policy
from .private import Placement


@register_pass("affine-loop-fusion")
def affine_loop_fusion(
    root: Op,
    *,
    compute_tolerance: float = 0.3,
    fast_mem_space: int | None = None,
    local_buf_threshold: int = 0,
    maximal: bool = False,
    mode: Literal["greedy", "producer", "sibling"] = "greedy",
) -> None:
    """Fuse affine loop nests with their producers, their siblings, or both, as `mode` says.

    Work may grow by the fraction `compute-tolerance`; `maximal` fuses as deeply as is legal,
    whatever it costs. New buffers of up to `local-buf-threshold` KiB go to `fast-mem-space`.
    """
    placement = Placement(fast_mem_space, local_buf_threshold * 1024)
    policy, dependences = Policy(compute_tolerance, maximal, placement), Dependences()
    regions = [region for op in root.walk_post_order() for region in op.regions]
    for block in [block for region in regions for block in region.blocks]:
        if sum(isinstance(op, affine.For) for op in block) < 2:
            continue
        fuser = Fuser(block, dependences, policy)
        if mode == "greedy":
            fuser.fuse_producers(only_consumer=True)
        if mode != "producer":
            fuser.fuse_siblings()
        if mode != "sibling":
            fuser.fuse_producers(only_consumer=False)
        fuser.erase_freed_buffers()
