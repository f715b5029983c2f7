"""Old forms of the Linalg ops that still exist."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from ..dialects import bufferization, linalg, tensor
from ..dialects.linalg.aggregates import WinogradStep
from ..dialects.linalg.attributes import ITERATOR_LIST, MAP_LIST, IteratorType
from ..dialects.linalg.convolutions import Strided
from ..dialects.linalg.forms import Parts, print_attributes, print_operands
from ..dialects.linalg.named import MEMOIZED_MAPS, UserMapped
from ..dialects.linalg.named import Form as NamedForm
from ..dialects.linalg.shapes import loop_positions, shape_of
from ..ir import Attribute, Attributes, Builder, Index, Op, Region, Type, Value
from ..ir.affine import AffineMap
from ..ir.attributes import DictionaryAttr, IntegerAttr
from ..ir.constraints import I64_ATTR, STRING_LIST
from ..ir.layout import SEGMENT_SIZES
from ..ir.registry import op_class
from ..ir.signatures import check_fields
from ..ir.types import DYNAMIC, INDEX, MemRefType, TensorType, element_type
from ..syntax.tokens import Token
from .changes import Form
from .editing import erase_unused, recreated, replace, substitute
from .encodings import set_segments

if TYPE_CHECKING:
    from ..syntax.printer import Printer
    from ..syntax.reader import Reader


def generalize(op: linalg.StructuredOp) -> bool:
    """Any structured op can be written as a `linalg.generic`."""
    op.set_attribute(MEMOIZED_MAPS, None)
    maps, iterators = op.indexing_maps, op.iterator_types
    substitute(op, linalg.Generic(op.inputs, op.inits, maps, iterators, op.body.take()))
    return True


def _body(op: Op) -> list[Value] | None:
    """The arguments of an unverified op's only block."""
    has_one = len(op.regions) == 1 and len(op.regions[0].blocks) == 1
    return op.regions[0].entry.arguments if has_one else None


# Fill and copy.


class Bracketed(Form):
    """`linalg.fill(%x, %t) : f32, tensor<4xf32> -> tensor<4xf32>`, and `linalg.copy(%a, %b)`."""

    syntax = "bracketed"
    step: ClassVar[int] = 1  # Through the operands as written, to get the input and the output.

    @classmethod
    def parse(
        cls,
        r: Reader,
        offset: int,
        uses: list[Token],
        attributes: Attributes,
        types: list[Type],
        results: list[Type] | None,
    ) -> Op:
        operands = r.values(uses, types, offset)[:: cls.step]
        if len(operands) != 2 or not isinstance(operands[1].type, TensorType | MemRefType):
            raise r.op_error("expected an input and a shaped output", offset)
        assert issubclass(r.op_class, linalg.NamedOp)
        parts = Parts({}, operands[:1], operands[1:])
        return r.op_class.from_form(r, NamedForm(offset, parts, attributes, results or []))

    @classmethod
    def print(cls, op: linalg.NamedOp, p: Printer) -> None:
        p.write("(", op.operands[:: cls.step], ")")
        p.attr_dict(op)
        p.write(" : ", op.operand_types[:: cls.step])
        p.arrow_types(op.result_types)


class OutputFirst(Bracketed):
    """`linalg.fill(%m, %x) : memref<4xf32>, f32`"""

    step = -1


def keeps_element(op: Op) -> bool:
    return op.operands[0].type is element_type(op.operands[1].type)


def copies_buffer(op: Op) -> bool:
    match op.operand_types:
        case MemRefType() as source, MemRefType() as target:
            return source.element is target.element and "cast" not in op.properties
    return False


def generalize_fill(op: linalg.Fill) -> None:
    if not keeps_element(op):
        generalize(op)


def generalize_copy(op: linalg.Copy) -> None:
    if not copies_buffer(op):
        generalize(op)


def upgrade_permutations(op: linalg.Copy) -> bool:
    given = [op.attributes.get(key) for key in ("inputPermutation", "outputPermutation")]
    if not any(given) or not copies_buffer(op) or _body(op) is None:
        return False
    loops = len(shape_of(op.operands[1].type))
    maps = [map if isinstance(map, AffineMap) else AffineMap.identity(loops) for map in given]
    op.attributes = {k: v for k, v in op.attributes.items() if not k.endswith("putPermutation")}
    source, target = op.operands
    substitute(op, linalg.Generic([source], [target], maps, ["parallel"] * loops, op.body.take()))
    return True


def add_two_segments(op: Op) -> bool:
    is_old = SEGMENT_SIZES not in op.properties and len(op.operands) == 2
    if is_old:
        set_segments(op, [1, 1])
    return is_old


# Tensors before `outs`.


def _print_init(op: linalg.StructuredOp, p: Printer) -> None:
    tensors = [init for init in op.inits if isinstance(init.type, TensorType)]
    print_operands(p, op.inputs, [init for init in op.inits if init not in tensors])
    if tensors:
        p.write(" init(")
        p.typed_values(tensors)
        p.write(")")


class NamedWithInit(Form):
    """`linalg.matmul ins(...) init(%c : tensor<4x4xf32>) -> tensor<4x4xf32>`"""

    syntax = "named_with_init"

    @staticmethod
    def parse(
        r: Reader,
        offset: int,
        attributes: Attributes,
        inputs: list[Value] | None,
        inits: list[Value],
        results: list[Type],
    ) -> Op:
        assert issubclass(r.op_class, linalg.NamedOp)
        form = NamedForm(offset, Parts({}, inputs or [], inits), attributes, results)
        return r.op_class.from_form(r, form)

    @staticmethod
    def print(op: linalg.NamedOp, p: Printer) -> None:
        print_attributes(p, op, op.hidden)
        _print_init(op, p)
        p.arrow_types(op.result_types)


class GenericWithInit(Form):
    syntax = "generic_with_init"

    @staticmethod
    def parse(
        r: Reader,
        offset: int,
        traits: Attribute,
        inputs: list[Value] | None,
        buffers: list[Value] | None,
        inits: list[Value],
        body: Region,
        results: list[Type],
    ) -> Op:
        parts = Parts({}, inputs or [], (buffers or []) + inits)
        entries = r.checked_attribute(traits, DictionaryAttr, offset).entries
        return linalg.Generic.parse(r, offset, entries, parts, None, body, results)

    @staticmethod
    def print(op: linalg.Generic, p: Printer) -> None:
        iterators = {"iterator_types": STRING_LIST.encode(op.iterator_types)}
        traits = {**op.properties, **op.attributes, **iterators}
        del traits[SEGMENT_SIZES]
        p.write(" ", p.dictionary(traits))
        _print_init(op, p)
        p.write(" ")
        p.region(op.body)
        p.arrow_types(op.result_types)


def has_results(op: Op) -> bool:
    return bool(op.results)


def add_inits(op: linalg.Generic) -> bool:
    """Without a reduction, a result had no operand: its sizes followed from the inputs'."""
    check_fields(op)
    arguments, maps, inputs = _body(op), op.indexing_maps, op.inputs
    if op.outputs or not op.results or arguments is None:
        return False
    shapes = [shape_of(value.type) for value in (*inputs, *op.results)]
    if [len(shape) for shape in shapes] != [map.num_results for map in maps]:
        return False
    dims = [(value, dim) for value, shape in zip(inputs, shapes) for dim in range(len(shape))]
    positions, b = loop_positions(maps[: len(inputs)]) or (), Builder(before=op)

    def size(static: int, map: AffineMap, dim: int) -> Index:
        if static != DYNAMIC:
            return static
        if not (map.is_projected_permutation and len(positions) == map.num_dims):
            raise op.error("has a result whose size does not follow from the inputs'")
        source, position = dims[positions[map.dim_positions[dim]]]
        dialect = "tensor" if isinstance(source.type, TensorType) else "memref"
        return b.value(op_class(f"{dialect}.dim").create([source, b.index(position)], [INDEX]))

    inits = []
    for result, map in zip(op.result_tensors, maps[len(inputs) :]):
        sizes = [size(static, map, dim) for dim, static in enumerate(result.type.shape)]
        inits.append(b.value(tensor.Empty(sizes, result.type.element, result.type.encoding)))
        op.body.entry.add_argument(result.type.element, op.location)
    op.update(outputs=inits)
    return True


def drop_inits(op: linalg.Generic) -> None:
    inits, arguments = op.inits, op.body.entry.arguments
    unread = arguments[len(arguments) - len(inits) :]
    if op.is_parallel and len(op.results) == len(inits) and not any(a.is_used for a in unread):
        op.body.entry.erase_arguments([argument.index for argument in unread])
        op.update(outputs=[])
        erase_unused(inits)


def reads_indices(op: linalg.Generic) -> bool:
    return bool(op.index_ops)


def reads_indices_for_results(op: linalg.Generic) -> bool:
    return bool(op.results and op.index_ops)


def take_indices_from_ops(op: linalg.Generic) -> None:
    """The body's first arguments were the loops' counters."""
    check_fields(op)
    counters = (_body(op) or [])[: op.num_loops]
    if len(counters) != op.num_loops or any(counter.type is not INDEX for counter in counters):
        raise op.error("expected the body to start with an index argument for each loop")
    if counters:
        b = Builder(start=op.body.entry)
        for counter in counters:
            if counter.is_used:
                counter.replace_uses(b.value(linalg.Index(counter.index)))
        op.body.entry.erase_arguments(range(op.num_loops))


def take_indices_from_arguments(op: linalg.Generic) -> None:
    counters = [op.body.entry.insert_argument(loop, INDEX) for loop in range(op.num_loops)]
    for index in op.index_ops:
        replace(index, [counters[index.dim]])


# Maps and bodies.


def upgrade_iterators(op: Op) -> bool:
    written = op.properties.get("iterator_types")
    names = STRING_LIST.decode(written) if written and STRING_LIST.accepts(written) else ()
    if not names or any(name not in IteratorType.cases for name in names):
        return False
    op.set_property("iterator_types", ITERATOR_LIST.encode(names))
    return True


def downgrade_iterators(op: linalg.Generic) -> None:
    op.set_property("iterator_types", STRING_LIST.encode(op.iterator_types))


def add_default_maps(op: UserMapped) -> bool:
    """Every release reads such an op without maps, so that is no sign of age."""
    op.set_attribute(MEMOIZED_MAPS, None)
    if "indexing_maps" not in op.properties:
        op.update(given_maps=op.default_maps)
    return False


def drop_default_maps(op: UserMapped) -> None:
    if op.indexing_maps == op.default_maps:
        op.update(given_maps=None)
    else:
        generalize(op)


def _transposed_maps(op: UserMapped, operand: int) -> tuple[AffineMap, ...]:
    maps = list(op.formula.maps())
    *batch, rows, columns = maps[operand].results
    maps[operand] = maps[operand].with_results([*batch, columns, rows])
    return tuple(maps)


def is_transposed(operand: int, op: UserMapped) -> bool:
    may_cast = isinstance(op, linalg.Matmul) or "cast" not in op.properties
    return may_cast and op.indexing_maps == _transposed_maps(op, operand)


def transpose(operand: int, op: UserMapped) -> None:
    op.set_property("indexing_maps", MAP_LIST.encode(_transposed_maps(op, operand)))


def forget_maps(op: UserMapped) -> None:
    op.update(given_maps=None)


def separate_tensors_from_buffers(op: Op) -> bool:
    """Inputs that are not of the outputs' kind are converted."""
    if not isinstance(op, linalg.StructuredOp):
        return False
    check_fields(op)
    kinds, b, found = {type(init.type) for init in op.inits}, Builder(before=op), False
    for position, value in enumerate(op.inputs):
        conversion: Op
        match value.type:
            case TensorType(shape=shape, element=element) if kinds == {MemRefType}:
                conversion = bufferization.ToBuffer(value, MemRefType(shape, element))
            case MemRefType(shape=shape, element=element) if kinds == {TensorType}:
                conversion = bufferization.ToTensor(value, TensorType(shape, element))
            case _:
                continue
        op.set_operand(position, b.value(conversion))
        found = True
    return found


def state_steps(op: Op) -> None:
    if isinstance(op, Strided):
        # The ones that are stated keep their type, which may be a vector's.
        steps = {key: op.layout().properties[key].default for key in ("strides", "dilations")}
        op.properties = {**{key: value for key, value in steps.items() if value}, **op.properties}


def swap_filter_groups(op: Op) -> bool:
    recreated(op, op_class("linalg.conv_2d_ngchw_gfchw"))
    return True


def generalize_always(op: linalg.StructuredOp) -> None:
    generalize(op)


class _InitlessMap(linalg.Map):
    @staticmethod
    def payload_operands(arguments: Sequence[Value]) -> Sequence[Value]:
        return arguments


def add_init_argument(op: Op) -> bool:
    arguments = _body(op)
    if arguments is None or len(arguments) != len(op.operands) - 1:
        return False
    op.regions[0].entry.add_argument(element_type(op.operands[-1].type), op.location)
    return True


def drop_init_argument(op: linalg.Map) -> None:
    if isinstance(op, _InitlessMap):
        return
    if op.reads(len(op.inputs)):
        generalize(op)
    else:
        op.body.entry.erase_arguments([len(op.inputs)])
        recreated(op, _InitlessMap)


class Winograd(Form):
    """`linalg.winograd_filter_transform m(4) r(3) ins(...) outs(...) -> ...`"""

    syntax = "winograd"

    @staticmethod
    def parse(
        r: Reader,
        attributes: Attributes,
        tile: int,
        window: int,
        inputs: list[Value],
        inits: list[Value],
        type: Type,
    ) -> Op:
        sizes = {"m": I64_ATTR.encode(tile), "r": I64_ATTR.encode(window)}
        return r.op_class.create(inputs + inits, [type], sizes, attributes)

    @staticmethod
    def print(op: WinogradStep, p: Printer) -> None:
        print_attributes(p, op, ("m", "r"))
        sizes = [I64_ATTR.decode(op.properties[key]) for key in "mr"]
        p.write(" m(", sizes[0], ") r(", sizes[1], ")")
        print_operands(p, op.operands[:1], op.operands[1:])
        p.write(" -> ", op.result_types)


def join_winograd_sizes(op: WinogradStep) -> bool:
    match op.properties.get("m"), op.properties.get("r"):
        case IntegerAttr(value=m), IntegerAttr(value=r) if (m, r) in ((2, 3), (4, 3), (2, 5)):
            op.properties = {}
            op.update(fmr=f"F_{m}_{r}")
            return True
    return False


def split_winograd_sizes(op: WinogradStep) -> None:
    op.properties = dict(zip("mr", map(I64_ATTR.encode, op.m_and_r)))
