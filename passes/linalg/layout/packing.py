"""Running a structured op on operands whose tiles are dimensions of their own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import prod
from typing import NamedTuple

from pyopt.analysis.bounds import lower_bound
from pyopt.dialects import arith, linalg, tensor
from pyopt.dialects.affine.compose import composed_apply, composed_max
from pyopt.dialects.linalg import Generic, Pack, Relayout, StructuredOp, UnPack
from pyopt.dialects.shaped import Groups, sizes_of
from pyopt.dialects.shaped.base import ranked_type
from pyopt.ir import Attribute, Builder, Index, Value, constant_int
from pyopt.ir.affine import AffineMap, DimExpr, dim, symbol
from pyopt.ir.folding import same_index
from pyopt.ir.positions import inverse_permutation, is_permutation
from pyopt.ir.types import DYNAMIC
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter

from ..classify import contraction_loops
from ..generalize import generalize
from ..interchange import interchange
from ..neutral import padding_values


class Packed(NamedTuple):
    op: Generic
    packs: list[Pack]
    unpacks: list[UnPack]


class Transposed(NamedTuple):
    op: Generic
    pack: Pack
    unpack: UnPack | None


class Tiling(NamedTuple):
    """How a tensor is packed."""

    axes: Sequence[int]
    sizes: Sequence[Index]
    order: Sequence[int] = ()  # Of the outer dimensions; empty if it stays.

    @staticmethod
    def of(op: Relayout) -> Tiling:
        return Tiling(op.inner_dims_pos, op.inner_tiles, op.outer_dims_perm)

    def is_that_of(self, op: Relayout) -> bool:
        order = tuple(self.order or range(op.unpacked_type.rank))
        same_places = tuple(self.axes) == op.inner_dims_pos and order == op.outer_order
        return same_places and all(map(same_index, self.sizes, op.inner_tiles))


def permuted_tiling(op: Relayout, order: Sequence[int]) -> Tiling:
    """That of the packed tensor once it is transposed, with its outer dimensions still first."""
    rank = op.unpacked_type.rank
    inner = [axis - rank for axis in order[rank:]]
    axes, tiles = [op.inner_dims_pos[i] for i in inner], [op.inner_tiles[i] for i in inner]
    return Tiling(axes, tiles, [op.outer_order[axis] for axis in order[:rank]])


def unfolded_size(b: Builder, value: Value, axis: int) -> Index:
    """A static size or else a new `tensor.dim`, which mlir-opt does not fold in these places."""
    size = ranked_type(value).shape[axis]
    return b.value(tensor.Dim(value, b.index(axis))) if size == DYNAMIC else size


def split_sizes(
    b: Builder, source: Value, groups: Groups, shape: Sequence[int], given: Callable[[int], Index]
) -> list[Index]:
    """The sizes of an expansion to this shape: quotients where that is enough, or else as given."""
    sizes: list[Index] = list(shape)
    for group, total in zip(groups, sizes_of(b, source)):
        unknown = [axis for axis in group if shape[axis] == DYNAMIC]
        rest = prod(shape[axis] for axis in group if axis not in unknown)
        for axis in unknown:
            is_quotient = len(unknown) == 1 and rest
            sizes[axis] = (
                b.fold(arith.DivSI(b.index(total), b.index(rest))) if is_quotient else given(axis)
            )
    return sizes


def new_pack(b: Builder, source: Value, tiling: Tiling, padding: Value | None = None) -> Pack:
    """A detached pack into a new empty tensor."""
    type = ranked_type(source)
    sizes = [unfolded_size(b, source, axis) for axis in range(type.rank)]
    for axis, tile in zip(tiling.axes, tiling.sizes):
        sizes[axis] = composed_apply(b, dim(0).ceildiv(dim(1)), [sizes[axis], tile])
    outer = [sizes[axis] for axis in tiling.order] or sizes
    dest = b.value(tensor.Empty([*outer, *tiling.sizes], type.element))
    return Pack(source, dest, tiling.axes, tiling.sizes, padding, tiling.order)


def new_unpack(b: Builder, source: Value, tiling: Tiling) -> UnPack:
    """A detached unpack of whole tiles into a new empty tensor."""
    type = ranked_type(source)
    outer = [unfolded_size(b, source, axis) for axis in range(type.rank - len(tiling.axes))]
    sizes = [outer[axis] for axis in inverse_permutation(tiling.order)] or outer
    for axis, tile in zip(tiling.axes, tiling.sizes):
        sizes[axis] = composed_apply(b, symbol(0) * symbol(1), [sizes[axis], tile])
    return UnPack(source, b.value(tensor.Empty(sizes, type.element)), *tiling)


def _fillers(op: StructuredOp, sizes: Sequence[Index]) -> Sequence[Attribute] | Declined:
    """What to pad each operand with, if the op can be packed."""
    if len(sizes) != op.num_loops:
        return Declined(f"there are {len(sizes)} sizes for {op.num_loops} loops")
    if not op.has_tensor_semantics:
        return Declined("the op is not on tensors")
    partial = []
    for loop, (size, extent) in enumerate(zip(map(constant_int, sizes), op.static_loop_sizes)):
        if size == 0:
            continue
        if size is not None and size < 0:
            return Declined("a size is negative")
        for each in op.indexing_maps:
            if [expr for expr in each.results if expr.uses_dim(loop)] not in ([], [DimExpr(loop)]):
                return Declined(f"loop {loop} is not a subscript on its own")
        if size is None or extent == DYNAMIC or extent % size:
            partial.append(loop)
    return padding_values(op, partial, ())


@taking_numpy
def pack(op: StructuredOp, rw: Rewriter, sizes: Sequence[Index]) -> Packed | Declined:
    """Gives each loop whose size is not 0 an inner loop of that size, and packs the operands so.

    Partial tiles are padded with values that do not change the result.
    """
    fillers = _fillers(op, sizes)
    if isinstance(fillers, Declined):
        return fillers
    tiled = [loop for loop, size in enumerate(sizes) if constant_int(size) != 0]
    inner = {loop: op.num_loops + i for i, loop in enumerate(tiled)}
    operands, maps, packs = [], [], {}
    for position, (operand, old) in enumerate(zip(op.operands, op.indexing_maps)):
        loops = [loop for loop in tiled if old.uses_dim(loop)]
        subscripts = [*old.results, *[dim(inner[loop]) for loop in loops]]
        maps.append(AffineMap(op.num_loops + len(tiled), 0, subscripts))
        if loops:
            axes = [old.results.index(dim(loop)) for loop in loops]
            tiles = [sizes[loop] for loop in loops]
            packs[position] = _packed(operand, axes, tiles, fillers[position], rw)
        operands.append(packs[position].result if loops else operand)
    count, kinds = len(op.inputs), [op.iterator_types[i] for i in (*range(op.num_loops), *tiled)]
    new = rw.insert(Generic(operands[:count], operands[count:], maps, kinds, op.body.take()))
    for index in new.index_ops:
        if index.dim in inner:
            at = rw.at(before=index, location=index.location)
            digits = [at.value(linalg.Index(loop)) for loop in (index.dim, inner[index.dim])]
            whole = composed_apply(at, dim(0) * symbol(0) + dim(1), [*digits, sizes[index.dim]])
            at.replace(index, at.index(whole))
    results, unpacks = list(new.results), []
    for i, position in enumerate(op.init_positions):
        if init := packs.get(position):
            unpack = UnPack(results[i], init.source, *Tiling.of(init))
            results[i] = rw.value(unpack)
            unpacks.append(unpack)
    rw.replace(op, results)
    return Packed(new, list(packs.values()), unpacks)


def _packed(
    source: Value, axes: Sequence[int], tiles: Sequence[Index], filler: Attribute, rw: Rewriter
) -> Pack:
    type, pack = ranked_type(source), new_pack(rw, source, Tiling(axes, tiles))
    divides = type.is_static and all(
        (size := constant_int(tile)) and type.shape[axis] % size == 0
        for axis, tile in zip(axes, tiles)
    )
    if not divides:
        pack.update(padding_value=rw.constant(filler, type.element))
    return rw.insert(pack)


def pack_matmul(
    op: StructuredOp,
    rw: Rewriter,
    sizes: Sequence[Index],
    *,
    multiples: Sequence[int] = (),
    order: Sequence[int] = (0, 1, 2),
) -> Packed | Declined:
    """Makes the innermost m, n and k loops the last three, at places `order`, and packs them.

    A loop with a multiple other than 0 becomes one tile, of its size rounded up to that.
    """
    if len(sizes) != 3 or len(multiples) not in (0, 3) or not is_permutation(order, 3):
        return Declined("there must be three sizes, and an order of three loops")
    found = contraction_loops(op)
    if found is None or not (found.m and found.n and found.k):
        return Declined("the op has no m, n and k loops")
    if any(multiple < 0 for multiple in multiples):
        return Declined("a multiple is negative")
    loops, multiples = (found.m[-1], found.n[-1], found.k[-1]), multiples or (0, 0, 0)
    planned: list[Index] = [0] * op.num_loops
    for loop, size, multiple in zip(loops, sizes, multiples):
        planned[loop] = multiple or size
    if isinstance(refusal := _fillers(op, planned), Declined):
        return refusal
    generic = op if isinstance(op, Generic) else generalize(op, rw)
    assert isinstance(generic, Generic)
    rw, last = rw.at(before=generic), inverse_permutation(order)
    others = [loop for loop in range(generic.num_loops) if loop not in loops]
    interchange(generic, rw, [*others, *[loops[role] for role in last]])
    tiles = [
        _single_tile(rw, extent, multiples[role]) if multiples[role] else sizes[role]
        for role, extent in zip(last, generic.loop_sizes(rw)[-3:])
    ]
    return pack(generic, rw, [*[0] * len(others), *tiles])


def _single_tile(b: Builder, extent: Index, multiple: int) -> Index:
    """The extent rounded up, but never to 0: a pack divides by its tiles."""
    rounded = dim(0).ceildiv(symbol(0)) * symbol(0)
    if (lower_bound(extent) or 0) > 0:
        return composed_apply(b, rounded, [extent, multiple])
    return composed_max(b, AffineMap(1, 1, [rounded, symbol(0)]), [extent, multiple])


def transpose_packing(
    pack: Pack,
    op: StructuredOp,
    unpack: UnPack | None,
    rw: Rewriter,
    outer: Sequence[int] = (),
    inner: Sequence[int] = (),
) -> Transposed | Declined:
    """Permutes the outer and the inner dimensions of one packed operand, and of its result."""
    rank, count = pack.source.type.rank, len(pack.inner_tiles)
    outer, inner = outer or range(rank), inner or range(count)
    if not is_permutation(outer, rank) or not is_permutation(inner, count):
        return Declined("a permutation is not of the pack's dimensions")
    if pack.users != [op]:
        return Declined("the op is not the pack's only user")
    position = op.operands.index(pack.result)
    result = op.tied_result(position)
    if (result.users if result else []) != ([unpack] if unpack else []):
        return Declined("the unpack is not the only user of the pack's result")
    if unpack and (unpack.source is not result or len(unpack.inner_tiles) != count):
        return Declined("the unpack does not undo the pack")

    at, order = rw.at(before=pack, location=op.location), [*outer, *[rank + i for i in inner]]
    repack = at.insert(new_pack(at, pack.source, permuted_tiling(pack, order), pack.padding_value))
    operands, maps, split = list(op.operands), list(op.indexing_maps), len(op.inputs)
    operands[position], maps[position] = repack.result, maps[position].submap(order)
    new = Generic(operands[:split], operands[split:], maps, op.iterator_types, op.body.take())
    at.at(before=op).replace(op, new)
    undoing = unpack and UnPack(unpack.source, unpack.dest, *permuted_tiling(unpack, order))
    if unpack and undoing:
        at.at(before=unpack).replace(unpack, undoing)
    at.replace(pack, repack)
    return Transposed(new, repack, undoing)
