"""Giving a `linalg.generic` the name of the op that it spells out, and changing between forms."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from pyopt.dialects import arith, complex, linalg, math, tensor
from pyopt.dialects.linalg import Generic, NamedOp, StructuredOp
from pyopt.dialects.linalg.attributes import ElementwiseKind
from pyopt.dialects.linalg.convolutions import Strided, Windowed
from pyopt.dialects.linalg.elementwise import Add, Div, Exp, Mul, Sub
from pyopt.dialects.linalg.scalars import UnsupportedTypesError
from pyopt.dialects.linalg.shapes import element_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.dialects.shaped.slices import without
from pyopt.ir import Op, Value
from pyopt.ir.affine import AffineMap
from pyopt.ir.positions import inverse_permutation
from pyopt.ir.traits import COMMUTATIVE
from pyopt.ir.types import FloatType, IntegerType, MemRefType, TensorType
from pyopt.pipeline import OptionError, register_pass
from pyopt.rewrite import Declined, Outcome, Pattern, Rewriter, apply_patterns, outcome_of, pattern

from .classify import contraction_loops, convolution_loops, is_contraction
from .generalize import generalize_named_op

Candidates = Iterator[StructuredOp]  # Detached ops that have a generic's loops, and may be it.

# The only elementwise bodies that mlir-opt gives a name.
_POINTWISE: dict[type[Op], type[NamedOp]] = {
    math.Exp: Exp,
    arith.AddF: Add,
    arith.SubF: Sub,
    arith.MulF: Mul,
    arith.DivF: Div,
}
# What keeps mlir-opt from naming a convolution: narrowing, and sums of booleans or complex numbers.
_UNUSUAL = arith.TruncF | arith.TruncI | arith.FPToSI | arith.FPToUI | arith.OrI | complex.Add
_PERMISSIONS = ("fastmath", "overflowFlags")  # They only allow more, so they may be dropped.


def specialize(op: Generic, rw: Rewriter) -> StructuredOp | Declined:
    """Replaces a generic by a named op with the same accesses and the same body."""
    named = named_form(op)
    if named is None:
        return Declined("no named op has its maps and its body")
    rw.replace(op, named)
    return named


def named_form(op: Generic) -> StructuredOp | None:
    """A detached op that does the same."""
    for candidates in (
        (_rearrangements, _pointwise, _matmuls, _windowed) if len(op.inits) == 1 else ()
    ):
        for named in candidates(op):
            if _computes_alike(op, named):
                return named
            named.erase()
    return None


def _computes_alike(op: Generic, named: StructuredOp) -> bool:
    """Compares the bodies."""

    def operand(owner: StructuredOp, value: Value) -> object:
        """The element that an argument is, or else a value from outside."""
        return owner.operands[value.index] if value.owner is owner.body.entry else value

    def alike(ours: Value, theirs: Value) -> bool:
        a, b = ours.producer, theirs.producer
        if b is None:
            same_role = (ours.index < len(op.inputs)) == (theirs.index < len(named.inputs))
            is_argument = ours.owner is op.body.entry
            return operand(op, ours) is operand(named, theirs) and (same_role or not is_argument)
        if a is None or _operation(a) != _operation(b) or not op.contains(a):
            return False
        commutes = a.traits & COMMUTATIVE or isinstance(a, complex.Add | complex.Mul)
        orders = (a.operands, a.operands[::-1]) if commutes else (a.operands,)
        return any(all(map(alike, order, b.operands)) for order in orders)

    is_all = len(op.body.entry.statements) == len(named.body.entry.statements)
    return is_all and alike(op.yielded[0], named.yielded[0])


def _operation(op: Op) -> object:
    """What an op does to its operands."""
    settings = {key: value for key, value in op.properties.items() if key not in _PERMISSIONS}
    return type(op), op.result_types, settings


def _is_array(value: Value) -> bool:
    return isinstance(value.type, TensorType | MemRefType)


def _rearrangements(op: Generic) -> Candidates:
    (init,), (*reads, written), yielded = op.inits, op.indexing_maps, op.yielded[0]
    if not op.is_parallel or not written.is_identity or len(op.inputs) > 1:
        return
    if not op.inputs:
        if yielded.owner.constant is not None and not op.defines(yielded):
            yield linalg.Fill(yielded, init)
        return
    source, read = op.inputs[0], reads[0]
    if element_of(source.type) is not element_of(init.type):
        return
    loops, shape = read.dim_positions, ranked_type(init).shape
    if read.is_identity:
        yield linalg.Copy(source, init)
    elif not _is_array(source):
        yield linalg.Fill(source, init)
    elif read.is_projected_permutation and tuple(read.select(shape)) == ranked_type(source).shape:
        if read.is_permutation:
            yield linalg.Transpose(source, init, inverse_permutation(loops))
        elif list(loops) == sorted(loops):
            yield linalg.Broadcast(source, init, without(range(len(shape)), loops))


def _pointwise(op: Generic) -> Candidates:
    block = op.body.entry
    first = block.first
    if first is None or type(first) not in _POINTWISE or not op.is_parallel or not op.num_loops:
        return
    taken = [value.index for value in first.operands if value.owner is block]
    is_plain = all(map.is_identity for map in op.indexing_maps)
    if is_plain and len(taken) == len(first.operands) and sorted(taken) == [*range(len(op.inputs))]:
        yield from _built(_POINTWISE[type(first)], [op.inputs[i] for i in taken], op.inits[0])


def _built(
    kind: Callable[..., NamedOp], inputs: Sequence[Value], init: Value, **fields: object
) -> Candidates:
    """The op, if its formula has a meaning on these types."""
    types = {element_of(value.type) for value in (*inputs, init)}
    if len(types) == 1 or all(isinstance(type, IntegerType | FloatType) for type in types):
        try:
            yield kind(inputs, init, **fields)
        except UnsupportedTypesError:
            return


def _matmuls(op: Generic) -> Candidates:
    loops = contraction_loops(op)
    if loops is None or not is_contraction(op):
        return
    if not len(loops.m) == len(loops.n) == len(loops.k) == 1 or len(loops.batch) > 1:
        return
    kind = linalg.BatchMatmul if loops.batch else linalg.Matmul
    order = [*loops.batch, *loops.m, *loops.n, *loops.k]
    if len(order) != op.num_loops or loops.batch not in ([], [0]):
        return
    renumbering = AffineMap.permutation(inverse_permutation(order))
    maps = tuple([map.compose(renumbering) for map in op.indexing_maps])
    usual = kind.formula.maps()
    changed = [(map, plain) for map, plain in zip(maps, usual) if map is not plain]
    swap = [*loops.batch, len(loops.batch) + 1, len(loops.batch)]
    if maps[2] is usual[2] and len(changed) < 2 and all(a is b.submap(swap) for a, b in changed):
        for cast in None, "cast_unsigned":
            yield from _built(kind, op.inputs, op.inits[0], cast=cast, given_maps=maps)


def _windowed(op: Generic) -> Candidates:
    loops = convolution_loops(op)
    if loops is None or len(loops.window) != len(loops.image):
        return
    if any(isinstance(statement, _UNUSUAL) for statement in op.body.entry):
        return
    steps = tuple(loops.strides), tuple(loops.dilations)
    for kind in _named_subclasses(Windowed):
        if kind.formula.iterator_types == op.iterator_types:
            if issubclass(kind, Strided) and kind.formula.maps(*steps) == op.indexing_maps:
                yield from _built(
                    kind, op.inputs, op.inits[0], strides=steps[0], dilations=steps[1]
                )
            elif kind.formula.maps() == op.indexing_maps:
                yield from _built(kind, op.inputs, op.inits[0])


def _named_subclasses(base: type[NamedOp]) -> Iterator[type[NamedOp]]:
    for kind in base.__subclasses__():
        yield from [kind] if kind.name else _named_subclasses(kind)


@pattern(Generic, name="LinalgSpecializationPattern")
def specialize_generic(op: Generic, rw: Rewriter) -> Outcome:
    """generic(x, init) -> named(x, init)"""
    return outcome_of(specialize(op, rw))


@pattern(Generic, name="DecomposeProjectedPermutation")
def unfold_projections(op: Generic, rw: Rewriter) -> Outcome:
    """generic(x[j], y[j, i]) -> generic(broadcast(x)[i, j], transpose(y)[i, j])"""
    if not op.has_tensor_semantics or len(op.operands) == 2 or not op.is_parallel:
        return Declined("it is not a parallel op on tensors with several inputs")
    maps = list(op.indexing_maps)
    if not all(map.is_projected_permutation for map in maps):
        return Declined("a map is not a projected permutation")
    if not all(isinstance(type, TensorType) and type.is_static for type in op.operand_types):
        return Declined("an operand is not a tensor of static shape")
    if all(map.is_identity for map in maps[: len(op.inputs)]):
        return Declined("no input is transposed or broadcast")
    operands, sizes = list(op.operands), op.static_loop_sizes
    for position, value in enumerate(op.inputs):
        loops, element = maps[position].dim_positions, element_of(value.type)
        if list(loops) != sorted(loops):
            empty = rw.value(tensor.Empty([sizes[loop] for loop in sorted(loops)], element))
            value = rw.value(linalg.Transpose(value, empty, inverse_permutation(loops)))
        if added := [loop for loop in range(op.num_loops) if loop not in loops]:
            value = rw.value(linalg.Broadcast(value, rw.value(tensor.Empty(sizes, element)), added))
        operands[position], maps[position] = value, AffineMap.identity(op.num_loops)
    count = len(op.inputs)
    new = Generic(operands[:count], operands[count:], maps, op.iterator_types, op.body.take())
    return rw.replace(op, new)


@pattern(linalg.Pointwise, name="NamedToElementwisePattern")
def as_elementwise(op: linalg.Pointwise, rw: Rewriter) -> Outcome:
    """add(x, y) -> elementwise<add>(x, y)"""
    kind = op.formula.function
    if kind in ("max_signed", "min_signed"):
        return Declined("mlir-opt keeps a maximum and a minimum named")
    if kind not in ElementwiseKind.cases:
        return Declined("linalg.elementwise has no such kind")
    return rw.replace(
        op, linalg.Elementwise(op.inputs, op.inits[0], kind=kind, given_maps=op.indexing_maps)
    )


@register_pass("linalg-specialize-generic-ops")
def linalg_specialize_generic_ops(root: Op) -> None:
    """Replace each `linalg.generic` that spells out a named op by that op.

    Transposes and broadcasts of the inputs of a static elementwise op become ops of their own.
    """
    apply_patterns(root, [specialize_generic, unfold_projections])


@register_pass("linalg-morph-ops")
def linalg_morph_ops(
    root: Op,
    *,
    named_to_category: bool = False,
    category_to_generic: bool = False,
    named_to_generic: bool = False,
    generic_to_named: bool = False,
) -> None:
    """Change between named ops (`linalg.add`), `linalg.elementwise` and `linalg.generic`."""
    wanted: dict[Pattern, bool] = {
        as_elementwise: named_to_category,
        generalize_named_op: named_to_generic or category_to_generic,
        specialize_generic: generic_to_named,
    }
    if wanted[generalize_named_op] and generic_to_named:
        raise OptionError("generic-to-named would undo the conversions to generic ops")
    apply_patterns(root, [each for each, is_wanted in wanted.items() if is_wanted])
