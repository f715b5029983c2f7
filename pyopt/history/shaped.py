"""Old forms of the ops on tensors and buffers."""

from __future__ import annotations

from math import prod
from typing import TYPE_CHECKING

from ..dialects import arith, bufferization, builtin, memref, tensor
from ..dialects.memref.layouts import layout_of, strided
from ..dialects.shaped.base import dynamic_only, ranked_type
from ..dialects.shaped.dims import size_of
from ..dialects.shaped.reshapes import GROUPS, ExpandLike, Regrouping
from ..dialects.shaped.slices import Slice, out_of_bounds, unit_dims_between
from ..ir import Attribute, Attributes, Builder, Diagnostic, Index, Op, Type, Value
from ..ir.affine import AffineMap
from ..ir.attributes import ArrayAttr, IntegerAttr
from ..ir.constraints import ANY_MEMREF
from ..ir.diagnostics import report
from ..ir.folding import static_shape
from ..ir.registry import op_class
from ..ir.signatures import check_fields
from ..ir.strides import strided_map
from ..ir.types import (
    DYNAMIC,
    IntegerType,
    MemRefType,
    RankedType,
    ShapedType,
    TensorType,
    UnrankedTensorType,
)
from ..syntax.driver import rule
from ..syntax.tokens import Token
from .changes import Form, Inexpressible
from .editing import erase_unused, recreated, replace, substitute

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader


class InitTensor(Form):
    """`linalg.init_tensor [%n, 4] : tensor<?x4xf32>`"""

    syntax = "init_tensor"

    @staticmethod
    def parse(r: Reader, written: list[int | Token], attributes: Attributes, type: Type) -> Op:
        sizes = r.indices(written)
        if isinstance(type, TensorType) and type.shape != tuple(static_shape(sizes)):
            inferred = type.with_shape(static_shape(sizes))
            message = f"specified type '{type}' does not match the inferred type '{inferred}'"
            raise r.error(message, r.op_offset)
        return tensor.Empty.create(dynamic_only(sizes), [type], {}, attributes)

    @staticmethod
    def print(op: tensor.Empty, p: Printer) -> None:
        p.write(" [", op.sizes, "]")
        p.attr_dict(op)
        p.write(" : ", op.result.type)


def end_pad_with(terminator: str, op: Op) -> None:
    for region in op.regions:
        for block in region.blocks:
            if block.last and block.last.name in ("linalg.yield", "tensor.yield"):
                recreated(block.last, op_class(terminator))


# Reshapes.


class Expansion(Form):
    """`tensor.expand_shape %t [[0, 1]] : tensor<?xf32> into tensor<?x4xf32>`"""

    syntax = "expansion"

    @staticmethod
    def parse(
        r: Reader, use: Token, groups: Attribute, attributes: Attributes, source: Type, result: Type
    ) -> Op:
        properties = {"reassociation": groups}
        return r.op_class.create([r.value(use, source)], [result], properties, attributes)

    @staticmethod
    def print(op: Regrouping, p: Printer) -> None:
        p.write(" ", op.src, " ", op.properties["reassociation"])
        p.attr_dict(op)
        p.write(" : ", op.src.type, " into ", op.result.type)


class MappedReshape(Form):
    """`linalg.tensor_reshape %t [affine_map<(i, j) -> (i, j)>] : ...`, in either direction."""

    syntax = "expansion"

    @staticmethod
    def parse(
        r: Reader, use: Token, maps: Attribute, attributes: Attributes, source: Type, result: Type
    ) -> Op:
        op = Expansion.parse(r, use, maps, attributes, source, result)
        if raises_rank(op) != isinstance(op, ExpandLike):
            op.erase()
            raise r.op_error("expected to collapse or expand dims", r.op_offset)
        return op

    print = staticmethod(Expansion.print)


def raises_rank(op: Op) -> bool:
    match op.operand_types, op.result_types:
        case (RankedType() as source, *_), (RankedType() as result,):
            return result.rank > source.rank
    return False


def groups_from_maps(op: Op) -> None:
    written = op.properties.get("reassociation")
    if isinstance(op, Regrouping) and isinstance(written, ArrayAttr):
        maps = [map for map in written.elements if isinstance(map, AffineMap)]
        if len(maps) == len(written.elements) and all(m.is_projected_permutation for m in maps):
            op.update(reassociation=[map.dim_positions for map in maps])


def groups_to_maps(op: Regrouping) -> None:
    drop_output_shape(op)
    maps = [AffineMap.projection(op.expanded.rank, group) for group in op.reassociation]
    op.set_property("reassociation", ArrayAttr(maps))


def infer_output_shape(op: ExpandLike) -> bool:
    """A group had at most one dynamic size: that of the source, divided by the others."""
    groups = op.properties.get("reassociation")
    if "static_output_shape" in op.properties or groups is None or not GROUPS.accepts(groups):
        return False
    match op.operand_types, op.result_types:
        case (RankedType() as source,), (RankedType() as result,):
            pass
        case _:
            return False
    dims = [dim for group in op.reassociation for dim in group]
    sizes: list[Index] = list(result.shape)
    if len(op.reassociation) != source.rank or any(not 0 <= dim < result.rank for dim in dims):
        op.update(output_shape=sizes)  # The verifier says what is wrong.
        return True
    b = Builder(before=op)
    for position, group in enumerate(op.reassociation):
        unknown = [dim for dim in group if result.shape[dim] == DYNAMIC]
        known = prod([result.shape[dim] for dim in group if dim not in unknown])
        if len(unknown) > 1 or (unknown and not known):
            raise op.error(f"cannot tell how dimension {position} is divided without output_shape")
        for dim in unknown:
            index = b.index(position)
            whole = b.value(op_class(f"{op.dialect}.dim").create([op.src, index], [index.type]))
            sizes[dim] = whole if known == 1 else b.value(arith.DivUI(whole, b.index(known)))
    op.update(output_shape=sizes)
    return True


def drop_output_shape(op: Regrouping) -> None:
    if not isinstance(op, ExpandLike) or "static_output_shape" not in op.properties:
        return
    shape = op.result.type.shape
    if any([shape[dim] for dim in group].count(DYNAMIC) > 1 for group in op.reassociation):
        raise Inexpressible("that splits a dimension into several dynamic ones")
    source, *sizes = op.operands
    op.set_operands([source])
    op.set_property("static_output_shape", None)
    erase_unused(sizes)


def skip_idle_reshape(op: Regrouping) -> None:
    """A reshape had to change the rank."""
    source, type = op.src, op.result.type
    if source.type is type:
        replace(op, [source])
    elif source.type.rank == type.rank:
        substitute(op, op_class(f"{op.dialect}.cast").create([source], [type]))


# The border between tensors and buffers.


@rule("history")
def buffer_type(r: Reader, offset: int, type: Type) -> Type:
    if not ANY_MEMREF.accepts(type) or r.peek()[1] == "to":
        raise r.invalid_kind("type", offset)
    return type


def _tensor_like(buffer: ShapedType) -> Type:
    if isinstance(buffer, MemRefType):
        return TensorType(buffer.shape, buffer.element)
    return UnrankedTensorType(buffer.element)


def _check_plain(tensor: Value, buffer: Value[ShapedType]) -> None:
    if tensor.type is not _tensor_like(buffer.type):
        raise Inexpressible("on a tensor with an encoding")


class TensorLoad(Form):
    """`bufferization.to_tensor %m : memref<4xf32>`"""

    syntax = "tensor_load"

    @staticmethod
    def parse(
        r: Reader,
        use: Token,
        restrict: Token | None,
        writable: Token | None,
        attributes: Attributes,
        type: ShapedType,
    ) -> Op:
        operands, results = [r.value(use, type)], [_tensor_like(type)]
        return bufferization.ToTensor.create(
            operands, results, {}, attributes, restrict=restrict, writable=writable
        )

    @staticmethod
    def print(op: bufferization.ToTensor, p: Printer) -> None:
        p.write(" ", op.buffer, " restrict" * op.restrict, " writable" * op.writable)
        p.attr_dict(op)
        p.write(" : ", op.buffer.type)


class BufferCast(Form):
    """`bufferization.to_memref %t : memref<4xf32>`"""

    syntax = "buffer_cast"

    @staticmethod
    def parse(
        r: Reader, use: Token, read_only: Token | None, attributes: Attributes, type: ShapedType
    ) -> Op:
        operands, results = [r.value(use, _tensor_like(type))], [type]
        return bufferization.ToBuffer.create(operands, results, {}, attributes, read_only=read_only)

    @staticmethod
    def print(op: bufferization.ToBuffer, p: Printer) -> None:
        p.write(" ", op.tensor, " read_only" * op.read_only)
        p.attr_dict(op)
        p.write(" : ", op.buffer.type)


class TensorStore(Form):
    """`memref.tensor_store %t, %m : memref<4xf32>`"""

    syntax = "tensor_store"

    @staticmethod
    def parse(
        r: Reader, source: Token, dest: Token, attributes: Attributes, type: ShapedType
    ) -> Op:
        operands = [r.value(source, _tensor_like(type)), r.value(dest, type)]
        return bufferization.MaterializeInDestination.create(operands, (), {}, attributes)

    @staticmethod
    def print(op: Op, p: Printer) -> None:
        p.write(" ", op.operands)
        p.attr_dict(op)
        p.write(" : ", op.operands[1].type)


def stores_tensor(op: Op) -> bool:
    return not op.results


def mark_writable(op: Op) -> None:
    assert isinstance(op, bufferization.MaterializeInDestination)
    op.update(writable=True)


def prepare_tensor_store(op: bufferization.MaterializeInDestination) -> None:
    op.update(writable=False, restrict=False)
    if op.source.type is not (type := _tensor_like(op.dest.type)):
        op.set_operand(0, Builder(before=op).value(tensor.Cast(op.source, type)))


def check_tensor_load(op: bufferization.ToTensor) -> None:
    _check_plain(op.result, op.buffer)


def check_buffer_cast(op: bufferization.ToBuffer) -> None:
    _check_plain(op.tensor, op.buffer)


def make_space_unsigned(op: bufferization.AllocTensor) -> None:
    if isinstance(space := op.memory_space, IntegerAttr):
        op.update(memory_space=IntegerAttr(space.value, IntegerType(64, "u")))
    elif space is not None:
        raise Inexpressible("whose memory space is not a number")


def require_static_splat(op: tensor.Splat) -> None:
    if op.dynamic_sizes:
        raise Inexpressible("with dynamic sizes")


def add_aligned_result(op: Op) -> bool:
    if op.results or len(op.operands) != 1:
        return False
    op.results = (Value(op.operands[0].type, op, 0),)
    return True


def drop_aligned_result(op: memref.AssumeAlignment) -> None:
    op.result.replace_uses(op.memref)
    op.results = ()


# What older verifiers let through.


def _warn(op: Op, message: str) -> None:
    report(Diagnostic(f"'{op.name}' op {message}", op.location, "warning"))


def _is_same_view(a: Type, b: Type) -> bool:
    """Whether two types differ at most in how their layouts are spelt."""
    if not (isinstance(a, MemRefType) and isinstance(b, MemRefType)):
        return False
    same_layout = a.strides_and_offset() == b.strides_and_offset()
    return same_layout and a.with_layout(None) is b.with_layout(None)


def _retype(op: Op, type: Type, *, exactly: bool = False) -> None:
    """Gives a view another type, and its users a cast to the one that they had.

    A cast to that type goes. Unless `exactly`, so does one to another spelling of it.
    """
    result = op.results[0]
    for user in () if exactly else result.users:
        if isinstance(user, memref.Cast) and _is_same_view(user.result.type, type):
            type = user.result.type
    written, uses, result.type = result.type, result.uses, type
    if written is type:
        return
    cast: Op
    if memref.Cast.converts(type, written):
        cast = memref.Cast(result, written)
    else:
        cast = builtin.UnrealizedConversionCast([result], [written])
    Builder(after=op).insert(cast)
    for user, position in uses:
        if isinstance(user, memref.Cast) and user.result.type is type:
            replace(user, [result])
        else:
            user.set_operand(position, cast.results[0])
    if not cast.is_used:
        cast.erase()


def complete_box(op: Slice) -> bool:
    """The lists could leave out trailing dimensions, which were then taken whole."""
    check_fields(op)
    given, rank = len(op.offsets), ranked_type(op.whole).rank
    if not given == len(op.sizes) == len(op.strides) < rank:
        return False
    b, rest = Builder(before=op), range(given, rank)
    op.update(
        offsets=[*op.offsets, *[0 for _ in rest]],
        sizes=[*op.sizes, *[size_of(b, op.whole, dim) for dim in rest]],
        strides=[*op.strides, *[1 for _ in rest]],
    )
    return True


def hide_overrun(op: Slice) -> bool:
    """A box outside its source is an error if its offset is static, and else undefined."""
    check_fields(op)
    whole = ranked_type(op.whole)
    op.check_lists(whole.rank, whole.rank)
    if not (problem := out_of_bounds(whole.shape, op.box)):
        return False
    _warn(op, f"is given a dynamic offset, since its {problem}")
    b = Builder(before=op)
    spans = zip(whole.shape, *op.box)
    op.update(
        offsets=[
            b.index(start) if out_of_bounds([extent], ([start], [size], [step])) else start
            for extent, start, size, step in spans
        ]
    )
    if isinstance(op, memref.SubView) and (layout := op.result.type.strides_and_offset()):
        type = op.result.type
        _retype(op, strided(type, type.shape, layout[0], DYNAMIC))
    return True


def correct_layout(op: memref.SubView | memref.ExpandShape | memref.CollapseShape) -> bool:
    """A view's layout was inferred in other ways, or not compared in full."""
    check_fields(op)
    written = op.result.type
    try:
        op.verify_signature()
        op.verify()
    except Diagnostic:
        type = _inferred_type(op)
        if type is None or type is written:
            return False
        if not memref.Cast.converts(type, written):
            _warn(op, f"has the type '{type}', and its users take it for '{written}'")
        _retype(op, type)
        return True
    return False


def _inferred_type(op: memref.SubView | Regrouping) -> MemRefType | None:
    source, written = op.operands[0].type, op.result.type
    assert isinstance(source, MemRefType) and isinstance(written, MemRefType)
    if source.strides_and_offset() is None:
        return None
    inferred: MemRefType | None = None
    if isinstance(op, memref.SubView):
        dropped = unit_dims_between(op.static_sizes, written.shape)
        if dropped is not None and len(op.static_sizes) == source.rank:
            inferred = op.infer_type(source, op.box, dropped)
    elif [dim for group in op.reassociation for dim in group] in ([], [*range(op.expanded.rank)]):
        if isinstance(op, memref.ExpandShape):
            inferred = op.infer_type(source, op.reassociation, written.shape)
        else:
            inferred = memref.CollapseShape.infer_type(source, op.reassociation)
    fits = inferred and inferred.with_layout(None) is written.with_layout(None)
    return inferred if fits else None


def compose_transposed_layout(op: memref.Transpose) -> None:
    written = op.result.type
    type = written.with_layout(strided_map(*layout_of(op.source.type)).compose(op.permutation))
    if type.strides_and_offset() != written.strides_and_offset():
        raise Inexpressible("whose permutation is not its own inverse")
    _retype(op, type, exactly=True)


def restore_wrong_strides(op: memref.SubView) -> None:
    """Undoes `correct_layout`, where that had to leave an unrealized cast."""
    match op.result.users:
        case [builtin.UnrealizedConversionCast(result_types=(MemRefType() as written,)) as cast]:
            type, layout = op.result.type, written.strides_and_offset()
            is_alike = written.with_layout(None) is type.with_layout(None)
            if is_alike and layout and layout[1] == layout_of(type)[1] and len(cast.operands) == 1:
                op.result.type = written
                replace(cast, [op.result])


def forget_zero_offset(op: Op) -> None:
    """Gives a subview the offset that was inferred when `0 * ?` was not known to be 0."""
    if isinstance(op, memref.SubView):
        type = op.result.type
        strides, offset = layout_of(type)
        if offset != DYNAMIC and DYNAMIC in layout_of(op.source.type)[0]:
            _retype(op, strided(type, type.shape, strides, DYNAMIC))
