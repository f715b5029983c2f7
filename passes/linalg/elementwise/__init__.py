"""Fusing elementwise generics, across the reshapes between them."""

from __future__ import annotations

from pyopt.dialects import affine, linalg, tensor
from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.rewrite import Canonicalizations, apply_patterns

from ..unused import UNUSED_PATTERNS
from . import expansion, operands, producers, reshapes


@register_pass("linalg-fuse-elementwise-ops")
def linalg_fuse_elementwise_ops(root: Op) -> None:
    """Merge each elementwise linalg.generic that has one use into its consumer.

    Reshapes between them move outwards, and fills and splat constants become scalars.
    """
    cleanup = [affine.Apply, linalg.Generic, tensor.ExpandShape, tensor.CollapseShape]
    patterns = [
        producers.fuse_producer,
        operands.inline_fill,
        operands.inline_splat,
        operands.forget_unread_init,
        *UNUSED_PATTERNS,
        expansion.expand_producer,
        reshapes.pad_before_collapsing,
        reshapes.expand_before_padding,
        expansion.expand_consumer,
        reshapes.expand_before_collapsing,
    ]
    last = operands.transpose_constant
    apply_patterns(root, [*patterns, Canonicalizations(cleanup), last], top_down=True)
