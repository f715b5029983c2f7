"""Vectorizing all that can be inside an op, and tidying the vectors that result."""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.ir import Op
from pyopt.rewrite import Canonicalizations, Outcome, Pattern, Rewriter, outcome_of, pattern

from ..fold_subsets import INTO_TRANSFERS
from ..tensor.decompose import decompose_pad
from ..vector.permutations import PERMUTATION_PATTERNS
from ..vector.sinking import SINK_PATTERNS
from ..vector.to_contract import REDUCTION_TO_CONTRACT, absorb_extensions
from ..vector.unrolling import spell_out_step
from .pads import PAD_PATTERNS
from .staging import copy_of_staged_write, read_of_staged_copy
from .vectorizer import Request, replace_by_vectors


def vectorization_patterns(
    request: Request, *, permutations: bool, contractions: bool, extensions: bool, pads: bool
) -> list[Pattern | Canonicalizations]:
    @pattern(Op, name="VectorizationPattern")
    def vectorize(op: Op, rw: Rewriter) -> Outcome:
        return outcome_of(replace_by_vectors(op, rw, request))

    return [
        vectorize,
        *(PERMUTATION_PATTERNS if permutations else ()),
        *(REDUCTION_TO_CONTRACT if contractions else ()),
        *SINK_PATTERNS,
        read_of_staged_copy,
        copy_of_staged_write,
        Canonicalizations([vector.Transfer], disable=["FoldTensorCastProducerOp"]),
        *INTO_TRANSFERS,
        *((absorb_extensions,) if extensions else ()),
        *((*PAD_PATTERNS, decompose_pad) if pads else ()),
        spell_out_step,
    ]
