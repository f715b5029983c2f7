"""The steps that ask about one structured op."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pyopt.dialects.linalg import StructuredOp
from pyopt.dialects.linalg.contractions import contraction_steps
from pyopt.dialects.transform import predicates as steps
from pyopt.dialects.transform.types import OPS, VALUES
from pyopt.ir import Op
from pyopt.ir.attributes import IntegerAttr
from pyopt.ir.types import I64, FloatType, IntegerType, element_type

from ..linalg.classify import combiner_of, contraction_loops, convolution_loops, is_elementwise
from .failures import Silenceable
from .handles import Entity, Payload
from .interpreter import Interpreter, applier
from .matching import only_op
from .navigation import positions_of


def _numbers(*lists: Iterable[int]) -> list[Payload]:
    return [[IntegerAttr(number, I64) for number in numbers] for numbers in lists]


def _structured(step: Op, state: Interpreter) -> StructuredOp:
    op = only_op(step, state)
    if not isinstance(op, StructuredOp):
        raise Silenceable(step, "expected a Linalg op")
    return op


@applier(steps.MatchStructured)
def match_structured(step: steps.MatchStructured, state: Interpreter) -> list[Payload]:
    """If a failure is suppressed, what was captured before it is kept."""
    suppress = step.failure_propagation_mode == "suppress"
    if suppress and not isinstance(only_op(step, state), StructuredOp):
        return []
    op = _structured(step, state)
    return state.run_block(step.body.entry, [[op]], silenced=[] if suppress else None, stop=True)


@applier(steps.MatchBody)
def match_body(step: steps.MatchBody, state: Interpreter) -> None:
    op, problem = _structured(step, state), None
    if (init := step.reduction_position) is not None:
        is_reduction = 0 <= init < len(op.inits) and combiner_of(op, init)
        problem = None if is_reduction else "could not match reduction"
    elif step.passthrough:
        forwards = list(op.yielded) == op.body.entry.arguments[: len(op.inputs)]
        problem = None if forwards else "not a passthrough"
    elif step.elementwise:
        problem = None if is_elementwise(op) else "not elementwise"
    elif step.contraction is None:
        raise step.plain_error("unknown body condition")
    elif (found := contraction_steps(op)) is None:
        problem = "contraction: expected the body to reduce a function of the two inputs"
    elif tuple([each.name for each in found]) != step.contraction:
        problem = "contraction: expected reduction/elementwise op kind not satisfied"
    if problem:
        raise Silenceable(step, problem)


@applier(steps.ClassifyContraction, steps.ClassifyConvolution)
def classify(step: steps.Predicate, state: Interpreter) -> list[Payload]:
    op, is_contraction = _structured(step, state), isinstance(step, steps.ClassifyContraction)
    loops = contraction_loops(op) if is_contraction else convolution_loops(op)
    if loops is None:
        noun = "contraction" if is_contraction else "convolution"
        raise Silenceable(step, f"could not infer {noun} dimensions")
    return _numbers(*loops)


@applier(steps.MatchRank)
def rank(step: steps.MatchRank, state: Interpreter) -> list[Payload]:
    return _numbers([_structured(step, state).num_loops])


@applier(steps.MatchNumInputs)
def num_inputs(step: steps.MatchNumInputs, state: Interpreter) -> list[Payload]:
    return _numbers([len(_structured(step, state).inputs)])


@applier(steps.MatchNumInits)
def num_inits(step: steps.MatchNumInits, state: Interpreter) -> list[Payload]:
    return _numbers([len(_structured(step, state).inits)])


@applier(steps.ElementalBitwidth)
def elemental_bitwidth(step: steps.ElementalBitwidth, state: Interpreter) -> list[Payload]:
    values = state.values(step.value)
    if len(values) != 1:
        raise step.plain_error(
            "SingleValueMatchOpTrait requires the value handle to point to a single payload value"
        )
    type = element_type(values[0].type)
    if not isinstance(type, IntegerType | FloatType):
        raise Silenceable(step, f"unsupported type for bitwidth extraction: '{values[0].type}'")
    return _numbers([type.width])


@applier(steps.MatchDim)
def match_dim(step: steps.MatchDim, state: Interpreter) -> list[Payload]:
    op = _structured(step, state)
    loops = positions_of(step, op, op.num_loops, "dimensions")
    kind = "parallel" if step.parallel else "reduction" if step.reduction else None
    for loop in loops:
        if kind not in (None, op.iterator_types[loop]):
            raise Silenceable(step, f"expects dimension #{loop} to be {kind}")
    return _numbers([op.static_loop_sizes[loop] for loop in loops])


@applier(steps.MatchOperands)
def match_operands(step: steps.MatchOperands, state: Interpreter) -> list[Payload]:
    """By the result's type, it captures the operands, the ops that give them, or their maps."""
    op, is_input = _structured(step, state), isinstance(step, steps.MatchInput)
    noun, places = (
        ("input", range(len(op.inputs))) if is_input else ("output(init)", op.init_positions)
    )
    captured: list[Entity] = []
    for position in positions_of(step, op, len(places), f"DPS {'inputs' if is_input else 'inits'}"):
        value, map = op.operands[places[position]], op.indexing_maps[places[position]]
        if step.permutation and not map.is_permutation:
            raise Silenceable(step, f"the indexing map for {noun} #{position} is not a permutation")
        if step.projected_permutation and not map.is_projected_permutation:
            message = f"the indexing map for {noun} #{position} is not a projected permutation"
            raise Silenceable(step, message)
        if step.result is None or not OPS.accepts(step.result.type):
            captured.append(value if step.result and VALUES.accepts(step.result.type) else map)
        elif value.producer is None:
            raise Silenceable(step, f"{noun} #{position} is not produced by an operation")
        else:
            captured.append(value.producer)
    return [captured]


@applier(steps.MatchResult)
def match_result(step: steps.MatchResult, state: Interpreter) -> Sequence[Payload]:
    results = _structured(step, state).results
    if not -len(results) <= step.position < len(results):
        raise Silenceable(
            step,
            f"position {step.position} overflows the number of results(ints) of the payload "
            "operation",
        )
    result = results[step.position]
    if not step.any_user and not step.single_user:
        return [[result]]
    if not result.is_used:
        raise Silenceable(step, f"no users of the result #{step.position}")
    if step.single_user and not result.has_one_use:
        raise Silenceable(step, "more than one result user with single user requested")
    return [result.users[:1]]
