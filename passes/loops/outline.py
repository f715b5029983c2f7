"""Moving an op, usually a loop, into a function of its own."""

from __future__ import annotations

from itertools import chain, count
from typing import NamedTuple

from pyopt.analysis.interfaces import Function
from pyopt.dialects import arith, func, scf
from pyopt.ir import Block, Op, Region
from pyopt.ir.symbols import symbol_name_of
from pyopt.ir.traits import SYMBOL, TERMINATOR
from pyopt.ir.types import INDEX, FunctionType
from pyopt.rewrite import Declined, Rewriter


class Outlined(NamedTuple):
    function: func.Func
    call: func.Call


def outline(op: Op, rw: Rewriter, name: str) -> Outlined | Declined:
    """The function takes what the op uses from outside, but repeats index constants.

    Its call stands in an `scf.execute_region`. A name that is taken gets a suffix.
    """
    host = next((outer for outer in op.ancestors() if Function.of(outer)), None)
    if host is None or host.parent is None or op.traits & (SYMBOL | TERMINATOR):
        return Declined("it is no statement of a function")
    if len(op.regions) != 1:
        return Declined("it does not have exactly one region")
    taken = {symbol_name_of(sibling) for sibling in host.block}
    name = next(x for x in chain([name], (f"{name}_{i}" for i in count())) if x not in taken)
    used = [value for inner in op.walk_post_order() for value in inner.operands]
    captured = [value for value in dict.fromkeys(used) if not op.defines(value)]

    types = tuple([value.type for value in captured])
    function = rw.at(before=host).insert(func.Func(name, FunctionType(types, op.result_types)))
    body = function.body.entry
    mapping = dict(zip(captured, body.arguments))
    for value in captured:
        if isinstance(value.owner, arith.Constant) and value.type is INDEX:
            rw.at(start=body).clone(value.owner, mapping)
    inside = rw.at(end=body)
    inside.insert(func.Return(inside.clone(op, mapping).results))

    wrapper = rw.at(before=op).insert(scf.ExecuteRegion(op.result_types, Region(Block())))
    inside = rw.at(end=wrapper.body.entry)
    call = inside.insert(func.Call(name, captured, op.result_types))
    inside.insert(scf.Yield(call.results))
    rw.replace(op, wrapper)
    return Outlined(function, call)
