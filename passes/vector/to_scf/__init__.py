"""`-convert-vector-to-scf`: loops for the transfers and prints that LLVM has no counterpart of."""

from __future__ import annotations

from pyopt.dialects.vector import TransferRead, TransferWrite
from pyopt.ir import Op
from pyopt.pipeline import OptionError, register_pass
from pyopt.rewrite import Pattern, apply_patterns

from ..building import configured
from ..permutations import PERMUTATION_PATTERNS
from .elements import transfer_elements, write_scalable_transpose
from .printing import print_elements
from .rows import transfer_rows


def to_scf_patterns(
    max_transfer_rank: int = 1,
    full_unroll: bool = False,
    lower_tensors: bool = False,
    lower_scalable: bool = False,
) -> list[Pattern]:
    patterns = [
        configured(
            transfer_rows,
            TransferRead,
            TransferWrite,
            rank=max(max_transfer_rank, 0),
            unrolled=full_unroll,
            tensors=lower_tensors,
        ),
        print_elements,
    ]
    if lower_scalable:
        patterns.append(configured(write_scalable_transpose, TransferWrite, tensors=lower_tensors))
    if max_transfer_rank == 1:
        patterns.append(transfer_elements)
    return patterns


@register_pass("convert-vector-to-scf")
def convert_vector_to_scf(
    root: Op,
    *,
    full_unroll: bool = False,
    target_rank: int = 1,
    lower_tensors: bool = False,
    lower_scalable: bool = False,
) -> None:
    """Turn transfers into loops of transfers of `target-rank`, and prints into loops of prints.

    The loops pass the rows through a buffer on the stack; `full-unroll` needs neither. A row that
    is not contiguous goes an element at a time. `lower-tensors` takes transfers on tensors too,
    and `lower-scalable` the writes of transposes whose rows are scalable in number.
    """
    if target_rank < 0:
        raise OptionError("target-rank must not be negative")
    apply_patterns(root, PERMUTATION_PATTERNS)
    patterns = to_scf_patterns(target_rank, full_unroll, lower_tensors, lower_scalable)
    apply_patterns(root, patterns, max_iterations=None)  # A sweep takes off one dimension.
