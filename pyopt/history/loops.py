"""Old forms of loops, and of the arithmetic on their indices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..dialects import affine, scf, tensor
from ..ir import Attributes, Block, Builder, Op, Region, Type, Value
from ..ir.signatures import check_fields
from ..ir.types import DYNAMIC, INDEX
from ..syntax.driver import rule
from ..syntax.scopes import Argument
from ..syntax.tokens import Token
from .changes import Form, Inexpressible

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader


class SingleReduction(Form):
    """`scf.reduce(%x) : f32 {...}`"""

    syntax = "single_reduction"

    @staticmethod
    def parse(r: Reader, use: Token, type: Type, region: Region) -> Op:
        return scf.Reduce.create([r.value(use, type)], (), {}, {}, [region])

    @staticmethod
    def print(op: scf.Reduce, p: Printer) -> None:
        p.write("(", op.operands, ")  : ", op.operand_types, " ")
        p.region(op.regions[0])


def merge_reductions(op: Op) -> bool:
    """Each result had its own `scf.reduce`, anywhere in a body that ended with `scf.yield`."""
    if len(op.regions) != 1 or len(op.regions[0].blocks) != 1:
        return False
    body = op.regions[0].entry
    parts, end = [inner for inner in body if isinstance(inner, scf.Reduce)], body.last
    has_yield = isinstance(end, scf.Yield) and not end.operands
    if end is None or not (has_yield or (len(parts) > 1 and end is parts[-1])):
        return False
    values = [value for part in parts for value in part.operands]
    regions = [region.take() for part in parts for region in part.regions]
    b = Builder(end=body, location=parts[0].location if parts else end.location)
    b.insert(scf.Reduce.create(values, (), {}, {}, regions))
    for inner in (*parts, end):
        inner.erase()
    return True


def split_reductions(op: scf.Parallel) -> None:
    end = op.body.entry.terminator
    b = Builder(before=end)
    for value, region in zip(end.operands, end.regions):
        b.insert(scf.Reduce.create([value], (), {}, {}, [region.take()]))
    b.insert(scf.Yield())
    end.erase()


def require_index(op: scf.For) -> None:
    if op.induction_var.type is not INDEX:
        raise Inexpressible(f"that counts in '{op.induction_var.type}'")


def count_threads_with_values(op: scf.Forall) -> None:
    if not op.is_normalized:
        raise Inexpressible("that does not count from zero by one")
    counts = Builder(before=op).indices(op.upper_bounds)
    op.update(lower_bounds=[0] * op.rank, upper_bounds=counts, steps=[1] * op.rank)


@rule("history")
def threads(
    r: Reader, variables: list[Token], counts: list[Token], types: list[Type]
) -> tuple[list[Value], list[Type]]:
    r.name_arguments([Argument(name, INDEX) for name in variables])
    return r.values(counts, INDEX), types


class UnsharedThreads(Form):
    """`scf.foreach_thread (%i) in (%n) -> (tensor<?xf32>) {...}`, without `shared_outs`.

    Each result had one `parallel_insert_slice`, whose destination came from outside the loop.
    """

    syntax = "unshared_threads"

    @staticmethod
    def parse(
        r: Reader, header: tuple[list[Value], list[Type]], body: Region, attributes: Attributes
    ) -> Op:
        counts, types = header
        block = body.blocks[-1] if body.blocks else body.append(Block())
        if not block.has_terminator:
            block.append(scf.InParallel())
        bounds = {"lower_bounds": [0] * len(counts), "steps": [1] * len(counts)}
        return scf.Forall.create((), types, {}, attributes, [body], upper_bounds=counts, **bounds)

    @staticmethod
    def print(op: scf.Forall, p: Printer) -> None:
        p.write(" (", op.induction_vars, ") in (", op.upper_bounds, ") -> (", op.result_types, ") ")
        p.region(op.body, arguments=False, terminator=bool(op.results))
        p.attr_dict(op)


def share_outputs(op: scf.Forall) -> None:
    check_fields(op)
    if op.outputs or not op.body.blocks or op.body.entry.last is None:
        return
    block = op.body.entry
    writes = [w for w in block.terminator.walk(tensor.ParallelInsertSlice) if len(w.operands) > 1]
    op.update(outputs=[write.operands[1] for write in writes])
    for write, output in zip(writes, op.outputs):
        write.set_operand(1, block.add_argument(output.type, output.location))


def unshare_outputs(op: scf.Forall) -> None:
    count_threads_with_values(op)
    writes = [write.operands[1] for write in op.in_parallel.body.entry]
    if op.mapping or writes != list(op.iter_args):
        raise Inexpressible("that has a mapping, or does not write each output once, in order,")
    for argument, output in zip(op.iter_args, op.outputs):
        argument.replace_uses(output)
    op.body.entry.erase_arguments([argument.index for argument in op.iter_args])
    op.update(outputs=[])


def add_static_basis(op: Op) -> bool:
    if "static_basis" in op.properties or not op.operands:
        return False
    layout = op.layout().properties["static_basis"]
    op.set_property("static_basis", layout.kind.encode([DYNAMIC] * (len(op.operands) - 1)))
    return True


def make_basis_dynamic(op: affine.DelinearizeIndex) -> None:
    """The first size was required, but had no effect."""
    sizes = [1 if bound is None else bound for bound in op.bounds]
    op.update(basis=Builder(before=op).indices(sizes))
