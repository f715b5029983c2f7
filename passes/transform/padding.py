"""The steps that pad, and that hoist padding."""

from __future__ import annotations

from pyopt.dialects import bufferization, linalg, scf, tensor, transform
from pyopt.ir import Attribute, Diagnostic, Op, Type, Value
from pyopt.ir.attributes import ArrayAttr, StringAttr, TypedAttr
from pyopt.ir.locations import Source
from pyopt.ir.types import ComplexType, element_type
from pyopt.rewrite import Declined, Rewriter
from pyopt.syntax.reader import Reader

from ..linalg.hoist_padding import build_packing_loops, hoist
from ..linalg.padding import pad
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier


def _padding_value(step: Op, given: Attribute, type: Type, target: Op) -> Attribute:
    """A string holds the text of a value of the element type."""
    value: Attribute | None = given
    problem = f"expects a padding value of type '{type}', got {given}"
    if isinstance(given, StringAttr):
        problem = f"expects a padding that parses to '{type}', got {given}"
        text = given.value if ":" in given.value else f"{given.value} : {type}"
        try:
            value = Reader(Source("<padding>", text)).run("attributes", "attribute")
        except Diagnostic:
            value = None
    if isinstance(value, TypedAttr) and value.type is type:
        return value
    if isinstance(type, ComplexType) and isinstance(value, ArrayAttr) and len(value.elements) == 2:
        return ArrayAttr([_padding_value(step, v, type.element, target) for v in value.elements])
    if str(value) == "#ub.poison":
        return given
    raise step.error(problem).note("when applied to this op", target.location)


def padding_values_for(step: Op, given: ArrayAttr, target: Op) -> list[Attribute]:
    pairs = zip(given.elements, target.operand_types)
    return [_padding_value(step, value, element_type(type), target) for value, type in pairs]


@applier(transform.Pad)
def pad_operands(step: transform.Pad, state: Interpreter) -> list[Payload]:
    multiples = [
        size for size in state.sizes(step, step.pad_to_multiple_of) if isinstance(size, int)
    ]
    if len(multiples) < len(step.pad_to_multiple_of) or any(size <= 0 for size in multiples):
        raise Silenceable(step, "expected pad_to_multiple_of to be positive constants")
    multiples += [1] * len(step.padding_dimensions)
    ops: list[Op] = []
    pads: list[Op] = []
    copies: list[Op] = []
    for target in state.ops(step.operands[0]):
        if not isinstance(target, linalg.StructuredOp):
            raise Silenceable(step, "expected LinalgOp target").note("target op", target.location)
        values = padding_values_for(step, step.padding_values, target)
        inits, rw = target.inits, state.rewriter(target)
        padded = pad(
            target,
            rw,
            dict(zip(step.padding_dimensions, multiples)),
            values=values,
            nofold=[bool(flag) for flag in step.nofold_flags],
            dynamic=step.use_prescribed_tensor_shapes,
        )
        state.explain(step, target, padded)
        if isinstance(padded, Declined):
            failure = Silenceable(step, f"failed to pad op: {padded.reason}")
            raise failure.note("target op", target.location)
        ops.append(padded.op)
        pads += padded.pads
        if step.copy_back_op != "none":
            copies += [_copy_back(step, *pair, rw) for pair in zip(padded.results, inits)]
    return [ops, pads, copies]


def _copy_back(step: transform.Pad, result: Value, init: Value, rw: Rewriter) -> Op:
    """Copies a result into the original op's init, and gives the result's uses to the copy."""
    is_copy = step.copy_back_op == "linalg.copy"
    copy = rw.insert(
        (linalg.Copy if is_copy else bufferization.MaterializeInDestination)(result, init)
    )
    rw.replace_uses(result, copy.results[0], lambda user, _: user is not copy)
    return copy


@applier(transform.HoistPad)
def hoist_pad(step: transform.HoistPad, state: Interpreter) -> list[Payload]:
    def apply(target: tensor.Pad, rw: Rewriter) -> list[Payload] | Declined:
        hoisted = hoist(target, rw, step.num_loops, step.transpose)
        return hoisted if isinstance(hoisted, Declined) else [[hoisted.pad]]

    return state.apply_each(step, tensor.Pad, apply)


@applier(transform.BuildPackingLoopNest)
def build_packing_loop_nest(
    step: transform.BuildPackingLoopNest, state: Interpreter
) -> list[Payload]:
    targets, loops = state.ops(step.target), state.ops(step.loop)
    if len(targets) != 1 or len(loops) != 1:
        raise step.plain_error(
            f"requires exactly one target and one loop handle (got {len(targets)} and {len(loops)})"
        )
    target, loop = targets[0], loops[0]
    if not isinstance(target, tensor.Pad) or not isinstance(loop, scf.For):
        raise step.plain_error("requires exactly 2 non-null handles")
    hoisted = build_packing_loops(target, state.rewriter(target), loop, step.transpose)
    state.explain(step, target, hoisted)
    if isinstance(hoisted, Declined):
        raise step.plain_error(f"could not build packing loop nest: {hoisted.reason}")
    return [hoisted.loops[:1] or [hoisted.pad]]
