"""`-linalg-generalize-named-ops`."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.ir import Op
from pyopt.pipeline import register_pass
from pyopt.rewrite import (
    Declined,
    Outcome,
    Rewriter,
    apply_patterns,
    outcome_of,
    pattern,
)


def as_generic(op: linalg.StructuredOp) -> linalg.Generic:
    """A detached generic that does the same. It takes the op's body away."""
    return linalg.Generic(op.inputs, op.inits, op.indexing_maps, op.iterator_types, op.body.take())


def generalize(op: linalg.StructuredOp, rw: Rewriter) -> linalg.Generic | Declined:
    """Replaces a structured op by the `linalg.generic` with its maps, loops and body."""
    if isinstance(op, linalg.Generic):
        return Declined("it is generic already")
    generic = as_generic(op)
    rw.at(before=op, location=op.location).replace(op, generic)
    return generic


@pattern(linalg.NamedOp, linalg.Map, linalg.Reduce, linalg.Transpose, linalg.Broadcast)
def generalize_named_op(op: linalg.StructuredOp, rw: Rewriter) -> Outcome:
    """named(x, init) -> generic(x, init), with the same maps, loops and body"""
    return outcome_of(generalize(op, rw))


@register_pass("linalg-generalize-named-ops")
def linalg_generalize_named_ops(root: Op) -> bool:
    """Spell out every structured op as a `linalg.generic`."""
    changed, _ = apply_patterns(root, [generalize_named_op])
    return changed
