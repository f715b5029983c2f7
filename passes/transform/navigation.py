"""The steps that find, combine and show handles."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pyopt.dialects import linalg, transform
from pyopt.dialects.transform import Selection
from pyopt.dialects.transform.handles import Listing
from pyopt.ir import Block, Diagnostic, Op, Value
from pyopt.ir.attributes import UNIT, IntegerAttr
from pyopt.ir.diagnostics import report
from pyopt.ir.interfaces import LoopLike
from pyopt.ir.traits import ISOLATED
from pyopt.ir.types import I64
from pyopt.syntax.printer import print_op

from ..linalg.tiling import is_tileable
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter, applier

_INTERFACES: dict[str, Callable[[Op], bool]] = {
    "LinalgOp": lambda op: isinstance(op, linalg.StructuredOp),
    "TilingInterface": is_tileable,
    "LoopLikeInterface": lambda op: isinstance(op, LoopLike),
}


@applier(transform.Match)
def match(step: transform.Match, state: Interpreter) -> list[Payload]:
    roots = state.ops(step.target)
    if len(roots) != 1:
        raise step.plain_error("requires exactly one target handle")
    return [[op for op in roots[0].walk_post_order() if _matches(step, op)]]


def _matches(step: transform.Match, op: Op) -> bool:
    if step.ops is not None and op.name not in step.ops:
        return False
    if step.interface and not _INTERFACES[step.interface](op):
        return False
    for key, wanted in step.op_attrs.entries.items() if step.op_attrs is not None else ():
        if op.properties.get(key, op.attributes.get(key)) is not wanted:
            return False
    if step.filter_result_type and op.result_types != (step.filter_result_type,):
        return False
    types = step.filter_operand_types
    if types is not None and len(types) == 1:  # One type stands for all the operands.
        return all(type is types[0] for type in op.operand_types)
    return types is None or op.operand_types == types


@applier(transform.Cast)
def cast(step: transform.Cast, state: Interpreter) -> list[Payload]:
    return [state.handles[step.input]]


@applier(transform.SplitHandle)
def split_handle(step: transform.SplitHandle, state: Interpreter) -> list[Payload]:
    payload, count = state.handles[step.handle], len(step.results)
    may_be_short = not step.fail_on_payload_too_small or (
        step.pass_through_empty_handle and not payload
    )
    too_few = len(payload) < count and not may_be_short
    if too_few or (len(payload) > count and step.overflow_result is None):
        raise Silenceable(
            step,
            f"{step.handle.name} expected to contain {count} payloads but it contains "
            f"{len(payload)} payloads",
        )
    parts = [payload[position : position + 1] for position in range(count)]
    if step.overflow_result is not None:
        parts[step.overflow_result] += payload[count:]
    return [*parts]


@applier(transform.MergeHandles)
def merge_handles(step: transform.MergeHandles, state: Interpreter) -> list[Payload]:
    merged = [entity for handle in step.handles for entity in state.handles[handle]]
    return [list(dict.fromkeys(merged)) if step.deduplicate else merged]


@applier(transform.GetParentOp)
def get_parent_op(step: transform.GetParentOp, state: Interpreter) -> list[Payload]:
    parents = []
    for op in state.ops(step.target):
        fitting = [
            outer
            for outer in op.ancestors()
            if step.op_name in (None, outer.name)
            and (outer.traits & ISOLATED or not step.isolated_from_above)
        ]
        if len(fitting) >= step.nth_parent:
            parents.append(fitting[step.nth_parent - 1])
        elif not step.allow_empty_results:
            failure = Silenceable(step, "could not find a parent op that matches all requirements")
            raise failure.note("target op", op.location)
    return [list(dict.fromkeys(parents)) if step.deduplicate else parents]


@applier(transform.GetProducerOfOperand)
def get_producer(step: transform.GetProducerOfOperand, state: Interpreter) -> list[Payload]:
    producers = []
    for op in state.ops(step.target):
        exists = 0 <= step.number < len(op.operands)
        producer = op.operands[step.number].producer if exists else None
        if producer is None:
            message = f"could not find a producer for operand number: {step.number} of {op}"
            raise Silenceable(step, message).note("target op", op.location)
        producers.append(producer)
    return [producers]


@applier(transform.GetConsumersOfResult)
def get_consumers(step: transform.GetConsumersOfResult, state: Interpreter) -> list[Payload]:
    ops = state.ops(step.target)
    if len(ops) > 1:
        raise step.plain_error("handle must be mapped to exactly one payload op")
    if ops and not 0 <= step.number < len(ops[0].results):
        raise step.plain_error("result number overflow")
    return [ops[0].results[step.number].users if ops else []]


@applier(transform.GetDefiningOp)
def get_defining_op(step: transform.GetDefiningOp, state: Interpreter) -> list[Payload]:
    producers = []
    for value in state.values(step.target):
        if isinstance(value.owner, Block):
            failure = Silenceable(step, "cannot get defining op of block argument")
            raise failure.note("target value", value.location)
        producers.append(value.owner)
    return [producers]


@applier(transform.GetOperand, transform.GetResult)
def get_values(step: Selection, state: Interpreter) -> list[Payload]:
    picked: list[Value] = []
    for op in state.ops(step.target):
        values = op.operands if isinstance(step, transform.GetOperand) else op.results
        picked += [values[position] for position in positions_of(step, op, len(values))]
    return [picked]


def positions_of(step: Listing, op: Op, count: int, noun: str = "positions") -> Sequence[int]:
    listed: list[int] = []
    for written in step.raw_position_list:
        position = written + count if written < 0 else written
        if not 0 <= position < count or position in listed:
            problem = "overflow" if position >= count else "underflow"
            problem = "repeated position" if position in listed else f"position {problem}"
            limit = f" for maximum {count}" if position >= count else ""
            raise Silenceable(step, f"{problem} {position} (updated from {written}){limit}").note(
                f"while considering {noun} of this payload operation", op.location
            )
        listed.append(position)
    if step.is_all or step.is_inverted:
        return [position for position in range(count) if position not in listed]
    return listed


@applier(transform.ParamConstant)
def param_constant(step: transform.ParamConstant, state: Interpreter) -> list[Payload]:
    return [[step.value]]


@applier(transform.NumAssociations)
def num_associations(step: transform.NumAssociations, state: Interpreter) -> list[Payload]:
    return [[IntegerAttr(len(state.handles[step.handle]), I64)]]


@applier(transform.Annotate)
def annotate(step: transform.Annotate, state: Interpreter) -> None:
    ops, params = state.ops(step.target), state.params(step.param) if step.param else [UNIT]
    if len(params) not in (1, len(ops)):
        raise Silenceable(
            step,
            f"parameter and target have different payload lengths ({len(params)} vs {len(ops)})",
        )
    for op, value in zip(ops, params * len(ops)):
        is_inherent = step.key in op.layout().inherent
        (op.set_property if is_inherent else op.set_attribute)(step.key, value)


@applier(transform.Print)
def print_payload(step: transform.Print, state: Interpreter) -> None:
    title = "" if step.title is None else f"{step.title} "
    print(f"[[[ IR printer: {title}{'' if step.target else 'top-level '}]]]")
    for op in state.ops(step.target) if step.target else [state.root]:
        text = print_op(op)
        is_abridged = step.skip_regions and op.regions and "\n" in text
        print(text.partition("\n")[0] + "...}" if is_abridged else text)


@applier(transform.EmitRemarkAt)
def emit_remark_at(step: transform.EmitRemarkAt, state: Interpreter) -> None:
    for op in state.ops(step.at):
        op.remark(step.message)
    for value in state.values(step.at):
        role = f"an op result #{value.index}"
        if isinstance(block := value.owner, Block):
            region = block.region
            number = region.parent.regions.index(region) if region.parent else 0
            role = (
                f"a block argument #{value.index} in block #{region.blocks.index(block)} "
                f"in region #{number}"
            )
        remark = Diagnostic(step.message, value.location, "remark")
        report(remark.note(f"value handle points to {role}"))


@applier(transform.EmitParamAsRemark)
def emit_param_as_remark(step: transform.EmitParamAsRemark, state: Interpreter) -> None:
    prefix = "" if step.message is None else f"{step.message} "
    for op in state.ops(step.anchor) if step.anchor else [step]:
        op.remark(prefix + ", ".join(map(str, state.params(step.param))))
