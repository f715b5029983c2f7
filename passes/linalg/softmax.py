"""Spelling `linalg.softmax` out as the four loop nests that it stands for."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import arith, linalg, math, memref, tensor
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.base import dynamic_only, ranked_type
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Attribute, Builder, Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.attributes import FloatAttr
from pyopt.ir.folding import static_shape
from pyopt.ir.types import FloatType, MemRefType
from pyopt.rewrite import Declined, Rewriter

from .classify import extremum_identity


def decompose_softmax(op: linalg.Softmax, rw: Rewriter) -> linalg.Generic | Declined:
    """softmax(x) -> e / sum(e), where e = exp(x - max(x)). Gives the division."""
    shaped = ranked_type(op.input)
    element, axis = shaped.element, op.dimension
    if not isinstance(element, FloatType):
        return Declined("the elements are not floats")
    whole = AffineMap.identity(shaped.rank)
    row = whole.without_results([axis])
    sizes = without(sizes_of(rw, op.input), [axis])
    if op.results:
        rows = rw.value(tensor.Empty(sizes, element))
    else:
        rows = rw.value(memref.Alloc(MemRefType(static_shape(sizes), element), dynamic_only(sizes)))

    def written(op: linalg.StructuredOp) -> Value:
        return op.results[0] if op.results else op.inits[0]

    def nest(
        operands: Sequence[Value], maps: Sequence[AffineMap], body: Callable[..., Op]
    ) -> linalg.Generic:
        kinds = ["parallel" if maps[-1].uses_dim(i) else "reduction" for i in range(shaped.rank)]
        generic = linalg.Generic(operands[:-1], operands[-1:], maps, kinds)
        b = Builder(end=generic.body.entry)
        b.insert(linalg.Yield([b.value(body(b, *generic.body.entry.arguments))]))
        return rw.insert(generic)

    def reduced(source: Value, kind: type[arith.FloatBinary], identity: Attribute) -> Value:
        start = written(rw.insert(linalg.Fill(rw.constant(identity), rows)))
        return written(nest([source, start], [whole, row], lambda b, x, total: kind(x, total)))

    largest = reduced(op.input, arith.MaxNumF, extremum_identity(arith.MaxNumF, element))
    powers = written(
        nest(
            [op.input, largest, op.output],
            [whole, row, whole],
            lambda b, x, top, _: math.Exp.create([b.value(arith.SubF(x, top))], [element]),
        )
    )
    quotient = nest(
        [powers, reduced(powers, arith.AddF, FloatAttr(0, element)), op.output],
        [whole, row, whole],
        lambda b, power, total, _: arith.DivF(power, total),
    )
    if not op.results:
        rw.insert(memref.Dealloc(rows))
    rw.replace(op, quotient)
    return quotient
