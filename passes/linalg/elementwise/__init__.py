"""Fusing elementwise generics, across the reshapes between them."""

from __future__ import annotations

from pyopt.dialects import affine, linalg, tensor
from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.rewrite import Canonicalizations, apply_patterns

from ..unused import UNUSED_PATTERNS
from . import expansion, operands, producers, reshapes

# The canonicalizations that mlir-opt runs with this pass.
_CLEANUP = (
    Canonicalizations(
        [affine.Apply, linalg.Generic, tensor.ExpandShape, tensor.CollapseShape],
        disable=["FoldFillWithTensorReshape", "FoldTensorCastProducerOp"],
    ),
    Canonicalizations(
        ["linalg", tensor.Cast],
        enable=[
            "EraseDeadLinalgOp",
            "FoldTensorCastConsumerOp",
            "FoldTensorCastPackOp",
            "FoldTensorCastUnPackOp",
            "InferStaticShapeOfOperands",
        ],
    ),
)
_FUSIONS = (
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
)


@register_pass("linalg-fuse-elementwise-ops")
def linalg_fuse_elementwise_ops(root: Op) -> None:
    """Merge each elementwise linalg.generic that has one use into its consumer.

    Reshapes between them move outwards, and fills and splat constants become scalars.
    """
    apply_patterns(root, [*_FUSIONS, *_CLEANUP, operands.transpose_constant], top_down=True)
