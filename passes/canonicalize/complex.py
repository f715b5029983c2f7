"""Canonical forms of the complex dialect."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.complex import Bitcast, Create, Neg, Part
from pyopt.ir.types import ComplexType
from pyopt.rewrite import Declined, Outcome, Rewriter, canonicalization


@canonicalization(Part, name="FoldComponentNeg")
def negate_only_the_part(op: Part, rw: Rewriter) -> Outcome:
    """re(-create(a, b)) -> -a;  im(-create(a, b)) -> -b"""
    negation = op.operand.owner
    if not isinstance(negation, Neg) or not isinstance(pair := negation.operand.owner, Create):
        return Declined("the operand is not a negated pair")
    return rw.replace(op, arith.NegF(pair.operands[op.position]))


@canonicalization(Bitcast, name="MergeComplexBitcast")
def merge_complex_bitcasts(op: Bitcast, rw: Rewriter) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    inner = op.operand.owner
    if not isinstance(inner, Bitcast | arith.Bitcast):
        return Declined("the operand is not a bitcast")
    source, target = inner.operands[0], op.result.type
    complexes = sum(isinstance(type, ComplexType) for type in (source.type, target))
    if complexes == 2 and source.type is not target:
        return Declined("no single cast goes between two complex types")
    return rw.replace(op, (Bitcast if complexes else arith.Bitcast)(source, target))


@canonicalization(arith.Bitcast, name="MergeArithBitcast")
def merge_bitcast_of_complex(op: arith.Bitcast, rw: Rewriter) -> Outcome:
    """arith.bitcast(complex.bitcast(z)) -> complex.bitcast(z)"""
    inner = op.source.owner
    if not isinstance(inner, Bitcast) or not isinstance(inner.operand.type, ComplexType):
        return Declined("the operand is not the bits of a complex number")
    return rw.replace(op, Bitcast(inner.operand, op.result.type))
