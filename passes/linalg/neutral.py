"""Choosing padding values that cannot change a structured op's results.

The body is evaluated at a point in the padding of one loop. There the operands that the loop
indexes hold their padding values, and everything else is unknown.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from math import inf, nan

from pyopt.analysis.interfaces import Combiner
from pyopt.analysis.models.arith import sign_bit
from pyopt.dialects import affine, linalg
from pyopt.dialects.elementwise import (
    Elementwise,
    Scalar,
    UndefinedBehaviour,
    scalar_attr,
    splat_attr,
)
from pyopt.dialects.ub import POISON
from pyopt.ir import Attribute, Type, Value
from pyopt.ir.affine import DimExpr
from pyopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from pyopt.ir.constraints import INTEGER_OR_INDEX
from pyopt.ir.traits import CONSTANT
from pyopt.ir.types import ComplexType, FloatType, element_type
from pyopt.rewrite import Declined

from .classify import identity_of

_MAX_COMBINATIONS = 2000


def zero_of(type: Type) -> Attribute:
    """Poison stands in for it if no op makes such a constant, as for an unsigned integer."""
    if isinstance(type, ComplexType):
        part = zero_of(type.element)
        return POISON if part is POISON else ArrayAttr([part] * 2)
    return (_is_number(element_type(type)) and splat_attr(0, type)) or POISON


def _is_number(type: Type) -> bool:
    return isinstance(type, FloatType) or INTEGER_OR_INDEX.accepts(type)


def _candidates(type: Type) -> list[Attribute]:
    if isinstance(type, ComplexType) and _is_number(type.element):
        return [zero_of(type), ArrayAttr([scalar_attr(1, type.element), zero_of(type.element)])]
    if not _is_number(type):
        return [zero_of(type)]
    if isinstance(type, FloatType):
        numbers = (0.0, 1.0, -inf, inf, *([nan] if type.format.has_nan else []))
        return [FloatAttr(number, type) for number in numbers]
    top = sign_bit(type)
    return [IntegerAttr(number, type) for number in (0, 1, -1, -top, top - 1)]


def _number(attribute: Attribute | None) -> Scalar | None:
    match attribute:
        case IntegerAttr() | FloatAttr():
            return attribute.value
        case ArrayAttr(elements=(FloatAttr() as real, FloatAttr() as imaginary)):
            return complex(real.value, imaginary.value)
    return None


def padding_values(
    op: linalg.StructuredOp, loops: Sequence[int], given: Sequence[Attribute]
) -> Sequence[Attribute] | Declined:
    """A value for each operand, when `loops` run on into the padding. Given ones are trusted."""
    block = op.body.entry
    types = [argument.type for argument in block.arguments]
    if any(value is not POISON and zero_of(type) is POISON for value, type in zip(given, types)):
        return Declined("no op makes a constant of an operand's element type")
    values = [*given, *map(zero_of, types[len(given) :])]
    if not loops:
        return values
    for statement in block.statements:
        is_plain = isinstance(statement, Elementwise | linalg.Index | affine.Apply)
        if not is_plain and not statement.traits & CONSTANT:
            return Declined(f"the body's {statement.name} may not run in the padding")
    # Only the values that are still open, and that the body reads, are worth varying.
    choices = [
        _candidates(a.type) if a.index >= len(given) and a.is_used else [values[a.index]]
        for a in block.arguments
    ]
    trusted = len(given) >= len(op.inputs)
    objections = []
    for combination in islice(_simplest_first(choices), _MAX_COMBINATIONS):
        found = (_objection(op, loop, combination, trusted) for loop in loops)
        if (objection := next(filter(None, found), None)) is None:
            return combination
        objections.append(objection)
    return Declined(objections[0])


def _simplest_first(choices: list[list[Attribute]]) -> Iterator[tuple[Attribute, ...]]:
    """Zeros first; the inputs vary before the inits do."""
    return (combination[::-1] for combination in product(*reversed(choices)))


def _objection(
    op: linalg.StructuredOp, loop: int, values: Sequence[Attribute], trusted: bool
) -> str | None:
    block = op.body.entry
    padded = [
        a for a, map in zip(block.arguments, op.indexing_maps) if DimExpr(loop) in map.results
    ]
    # An init that some loop comes back to holds its padding value only the first time.
    known = {
        argument: _number(values[argument.index])
        for argument in padded
        if argument.index < len(op.inputs) or op.indexing_maps[argument.index].is_permutation
    }

    def number(value: Value) -> Scalar | None:
        return known.get(value, _number(value.owner.constant))

    for statement in block.statements:
        if not isinstance(statement, Elementwise):
            continue
        operands = [number(operand) for operand in statement.operands]
        if not statement.is_speculatable() and operands[-1] in (None, 0, -1):
            divisor = statement.operands[-1]
            reads = op.indexing_maps[divisor.index] if divisor.owner is block else None
            if op.defines(divisor) and (reads is None or reads.uses_dim(loop)):
                return f"the body's {statement.name} may be undefined in the padding"
        known[statement.results[0]] = _evaluate(statement, operands)

    for position, result in zip(op.init_positions, block.terminator.operands):
        if op.indexing_maps[position].uses_dim(loop):
            continue  # The extra elements are sliced away.
        if trusted and any(argument.is_used for argument in padded):
            continue
        accumulator, combiner = block.arguments[position], result.producer
        if combiner is None or len(combiner.operands) != 2 or accumulator not in combiner.operands:
            return "no padding value leaves the reduction unchanged"
        term = combiner.operands[combiner.operands[0] is accumulator]
        law = Combiner.of(combiner)
        is_in_order = law and (combiner.operands[0] is not term or law.commutes)
        if not law or not is_in_order:
            return "no padding value leaves the reduction unchanged"
        # That of `maxnumf` is NaN: an infinity would replace a maximum of nothing but NaNs.
        if not _are_same(number(term), _number(identity_of(combiner) or law.identity)):
            return "no padding value leaves the reduction unchanged"
    return None


def _are_same(a: Scalar | None, b: Scalar | None) -> bool:
    return a is not None and (a == b or (a != a and b != b))


def _evaluate(op: Elementwise, operands: Sequence[Scalar | None]) -> Scalar | None:
    if None in operands:
        law = Combiner.of(op)
        absorbing = _number(law.absorbing) if law else None
        return absorbing if absorbing in operands else None
    try:
        result = op.evaluate(*operands)
    except UndefinedBehaviour:
        return None
    return None if isinstance(result, tuple) else result
