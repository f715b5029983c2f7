"""`-linalg-block-pack-matmul`."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects.linalg import BatchMatmul, Generic, Matmul, StructuredOp
from pyopt.ir import Op
from pyopt.ir.positions import is_permutation
from pyopt.ir.types import DYNAMIC
from pyopt.pipeline import OptionError, register_pass
from pyopt.rewrite import REWRITTEN, Declined, Outcome, Rewriter, apply_patterns, pattern

from ..classify import contraction_loops, is_contraction
from .packing import pack_matmul, transpose_packing

# The loops of A, B and C in a generic that is taken for a matmul: at most one input is transposed.
_PLAIN = [((0, 2), (2, 1), (0, 1)), ((2, 0), (2, 1), (0, 1)), ((0, 2), (1, 2), (0, 1))]


def _why_not_blocked(op: StructuredOp) -> str | None:
    loops = tuple([map.dim_positions for map in op.indexing_maps])
    if isinstance(op, Generic) and (not is_contraction(op) or loops not in _PLAIN):
        return "it is not a plain matmul"
    if isinstance(op, BatchMatmul) and op.indexing_maps != op.default_maps:
        return "it has maps of its own"
    return None if op.has_tensor_semantics else "it is not on tensors"


@register_pass("linalg-block-pack-matmul", title="LinalgBlockPackMatmul")
def linalg_block_pack_matmul(
    root: Op,
    *,
    block_factors: Sequence[int] = (),
    allow_padding: bool = True,
    mnk_padded_multiples: Sequence[int] = (),
    mnk_order: Sequence[int] = (0, 1, 2),
    lhs_transpose_outer_blocks: bool = False,
    lhs_transpose_inner_blocks: bool = False,
    rhs_transpose_outer_blocks: bool = True,
    rhs_transpose_inner_blocks: bool = True,
) -> None:
    """Pack the operands of each matmul into blocks of `block-factors` along m, n and k.

    `mnk-order` places the three loops. A loop with one of `mnk-padded-multiples` becomes a single
    block, of its size rounded up to that. Without `allow-padding`, the blocks must divide the
    sizes. The other options choose whether the blocks of A and B, and their elements, go by
    columns.
    """
    if mnk_order and not is_permutation(mnk_order, 3):
        raise OptionError("mnk-order must be a permutation of 0, 1 and 2")
    by_columns = (
        (lhs_transpose_outer_blocks, lhs_transpose_inner_blocks),
        (rhs_transpose_outer_blocks, rhs_transpose_inner_blocks),
    )

    @pattern(Generic, Matmul, BatchMatmul, name="BlockPackMatmul")
    def pack_into_blocks(op: StructuredOp, rw: Rewriter) -> Outcome:
        """matmul(A, B, C) -> unpack(generic(pack(A), pack(B), pack(C)))"""
        if reason := _why_not_blocked(op):
            return Declined(reason)
        if len(block_factors) != 3 or min(block_factors) <= 0:
            return Declined("block-factors must be three positive sizes")
        sizes = zip(op.static_loop_sizes[-3:], block_factors)
        if not allow_padding and any(size == DYNAMIC or size % block for size, block in sizes):
            return Declined("the blocks may not divide the sizes")
        packed = pack_matmul(
            op, rw, block_factors, multiples=mnk_padded_multiples, order=mnk_order or (0, 1, 2)
        )
        if isinstance(packed, Declined):
            return packed
        generic, loops = packed.op, contraction_loops(packed.op)
        assert loops is not None
        for position, (pack, rows) in enumerate(zip(packed.packs, (loops.m, loops.k))):
            subscripts = generic.indexing_maps[position].dim_positions
            batch, (outer, inner) = len(subscripts) - 4, by_columns[position]
            swaps_outer = (subscripts[batch] != rows[-2]) != outer
            swaps_inner = (subscripts[-2] != rows[-1]) != inner
            blocks = [*range(batch), *([batch + 1, batch] if swaps_outer else [batch, batch + 1])]
            elements = [1, 0] if swaps_inner else [0, 1]
            made = transpose_packing(pack, generic, None, rw, blocks, elements)
            generic = generic if isinstance(made, Declined) else made.op
        return REWRITTEN

    apply_patterns(root, [pack_into_blocks])
