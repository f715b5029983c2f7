"""Replacing an op by loops over its tiles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from pyopt.analysis.dominance import Dominance
from pyopt.dialects import arith, scf, tensor
from pyopt.dialects.affine.compose import composed_apply, composed_max, composed_min
from pyopt.ir import Attribute, Builder, Diagnostic, Index, Op, Value, constant_int
from pyopt.ir.affine import AffineMap, dim, symbol
from pyopt.ir.diagnostics import report
from pyopt.ir.positions import is_permutation
from pyopt.ir.registry import op_class
from pyopt.ir.types import DYNAMIC
from pyopt.ir.verifier import verify
from pyopt.plain import taking_numpy
from pyopt.rewrite import Declined, Rewriter

from .tiler import Box, Tiler, alignment_of, tiler_of

Loop = scf.For | scf.Forall


class Tiled(NamedTuple):
    op: Op  # Computes one tile.
    loops: Sequence[Loop]  # Outermost first.
    results: Sequence[Value]
    slices: Sequence[Value]  # Of the operands, inside the loops.
    written_once: Sequence[bool]  # For each result: whether each element is in exactly one tile.


@taking_numpy
def tile(
    op: Op,
    rw: Rewriter,
    sizes: Sequence[Index],
    *,
    interchange: Sequence[int] = (),
    forall: bool = False,
    scalable: Sequence[int] = (),
) -> Tiled | Declined:
    """Replaces the op by a nest of `scf.for` loops, one for each size that is not 0.

    `interchange` lists the op's loops from the outermost in. `forall` makes one `scf.forall`.
    The sizes at the positions in `scalable` are multiplied by `vscale`.
    """
    if forall and interchange:
        return Declined("the loops of a forall have no order to interchange")
    if forall and scalable:
        return Declined("the tiles of a forall cannot be scalable")
    if forall:
        return tile_in_parallel(op, rw, sizes)
    return _replacing(
        op, rw, build_tiles(op, rw, sizes, interchange=interchange, scalable=scalable)
    )


@taking_numpy
def tile_in_parallel(
    op: Op,
    rw: Rewriter,
    sizes: Sequence[Index] = (),
    *,
    threads: Sequence[Index] = (),
    mapping: Attribute | None = None,
) -> Tiled | Declined:
    """Replaces the op by an `scf.forall` over tiles of those sizes, or over so many tiles.

    A loop whose tiles would race, such as a reduction, gets one thread and a warning.
    """
    tiled = build_tiles(op, rw, sizes, parallel=True, threads=threads, mapping=mapping)
    if isinstance(tiled, Tiled) and not threads:
        for loop in tiled.loops:
            assert isinstance(loop, scf.Forall)
            _normalize(loop, rw)
    return _replacing(op, rw, tiled)


def _replacing(op: Op, rw: Rewriter, tiled: Tiled | Declined) -> Tiled | Declined:
    if isinstance(tiled, Tiled):
        rw.replace(op, tiled.results)
    return tiled


def build_tiles(
    op: Op,
    rw: Rewriter,
    sizes: Sequence[Index],
    *,
    interchange: Sequence[int] = (),
    scalable: Sequence[int] = (),
    parallel: bool = False,
    threads: Sequence[Index] = (),
    mapping: Attribute | None = None,
) -> Tiled | Declined:
    """Builds the loops just after the op, and leaves the op and its uses as they are."""
    tiler = tiler_of(op)
    if isinstance(tiler, Declined):
        return tiler
    axes = plan_axes(tiler, sizes, threads, mapping)
    if isinstance(axes, Declined):
        return axes
    order = [*interchange, *range(len(interchange), len(axes))][: len(axes)]
    if not is_permutation(order):
        return Declined("the interchange is not a permutation of the op's loops")
    racing = [a for a in axes if parallel and a.is_split and not tiler.is_parallel(a.loop)]
    for axis in racing:
        axis.keep_whole()
    nest = [axes[loop] for loop in order if axes[loop].has_loop]
    if (declined := tiler.check([axis.alignment for axis in axes])) is not None:
        return declined
    for axis in racing:
        message = f"tiling is not thread safe at axis #{axis.loop}: one thread runs all of it"
        report(Diagnostic(message, op.location, "warning", op))

    b = rw.at(after=op, location=op.location)
    for axis, extent in zip(axes, tiler.extents(b)):
        if axis.loop in scalable and isinstance(axis.size, int):
            axis.size = b.value(
                arith.MulI(b.index(axis.size), b.value(op_class("vector.vscale")()))
            )
        axis.resolve(b, extent)
    destinations = tiler.destinations(b)
    if not nest:
        copy = b.clone(op)
        return Tiled(copy, [], copy.results, [], [])
    loops = (
        forall_over(b, nest, destinations, mapping) if parallel else for_nest(b, nest, destinations)
    )
    tiled, slices = fill_body(b, tiler, loops, nest, axes)
    written_once = [
        tiler.fills(result) and all(tiler.separates(a.loop, result) for a in nest if a.is_split)
        for result in range(len(op.results))
    ]
    return Tiled(tiled, loops, loops[0].results, slices, written_once)


def plan_axes(
    tiler: Tiler[Op], sizes: Sequence[Index], threads: Sequence[Index], mapping: Attribute | None
) -> list[Axis] | Declined:
    extents = tiler.static_extents
    if (declined := _check_sizes(tiler.op, len(extents), [*sizes], [*threads])) is not None:
        return declined
    axes = [
        Axis(loop, extent, _entry(sizes, loop), _entry(threads, loop) if threads else None)
        for loop, extent in enumerate(extents)
    ]
    declined = _check_mapping(mapping, [axis for axis in axes if axis.has_loop])
    return axes if declined is None else declined


def _entry(sizes: Sequence[Index], loop: int) -> Index:
    size = sizes[loop] if loop < len(sizes) else 0
    return 0 if constant_int(size) == 0 else size


def _check_sizes(op: Op, loops: int, sizes: list[Index], threads: list[Index]) -> Declined | None:
    if any(
        _entry(given, extra) for given in (sizes, threads) for extra in range(loops, len(given))
    ):
        return Declined(f"more sizes are given than the op has loops ({loops})")
    for size in sizes + threads:
        if not 0 <= (constant_int(size) or 0) < 2**62:
            return Declined("a size is negative or too large")
        if isinstance(size, Value) and not Dominance().is_available(size, op):
            return Declined("a size is not yet defined where the op is")
    if sizes and any(_entry(threads, i) and not _entry(sizes, i) for i in range(loops)):
        return Declined("a loop has threads but no tile size")
    return None


def _check_mapping(mapping: Attribute | None, nest: Sequence[Axis]) -> Declined | None:
    if mapping is not None and nest:
        try:
            verify(scf.Forall([0] * len(nest), [1] * len(nest), [1] * len(nest), (), mapping))
        except Diagnostic as error:
            return Declined(f"the mapping does not fit: {error.message}")
    return None


class Axis:
    """How one loop of the op is split: into tiles of a size, or among a number of threads."""

    extent: Index

    def __init__(self, loop: int, extent: int, size: Index, threads: Index | None) -> None:
        self.loop, self.static_extent, self.threads = loop, extent, threads
        self.has_loop = (size if threads is None else threads) != 0
        # None until the extent is known: then it is what gives each thread a tile.
        self.size: Index | None = size or None

    def keep_whole(self) -> None:
        self.size, self.threads = None, 1

    @property
    def _static_size(self) -> int | None:
        if self.size is not None:
            return constant_int(self.size)
        count = constant_int(self.threads or 1)
        return -(-self.static_extent // count) if count and self.static_extent != DYNAMIC else None

    @property
    def is_split(self) -> bool:
        """Whether there may be more than one tile."""
        if not self.has_loop:
            return False
        if self.threads is not None:
            return constant_int(self.threads) != 1
        size = self._static_size
        return size is None or self.static_extent == DYNAMIC or size < self.static_extent

    @property
    def alignment(self) -> int:
        if not self.is_split:
            return 0
        return (self._static_size or 1) if self.size is None else alignment_of(self.size)

    def resolve(self, b: Builder, extent: Index) -> None:
        self.extent = extent
        if self.threads and self.size is None:
            self.size = composed_apply(b, symbol(0).ceildiv(symbol(1)), [extent, self.threads])

    @property
    def bounds(self) -> tuple[Index, Index]:
        """Its loop's end and step."""
        assert self.size is not None
        return (self.extent, self.size) if self.threads is None else (self.threads, 1)

    def range_at(self, b: Builder, variable: Value) -> tuple[Index, Index]:
        """The offset and size of a tile. The last may be smaller, and a thread's may be empty."""
        assert self.size is not None
        size, extent = self.size, self.extent
        static_size, static_extent = constant_int(size), constant_int(extent)
        if self.threads is None:
            if static_size == 1 or (
                static_size and static_extent and static_extent % static_size == 0
            ):
                return variable, size
            rest = AffineMap.of(symbol(0) - dim(0), symbol(1))
            return variable, composed_min(b, rest, [variable, b.index(extent), size])
        offset = composed_apply(b, dim(0) * symbol(0), [variable, size])
        if composed_apply(b, symbol(1) - dim(0) * symbol(0), [self.threads, size, extent]) != 0:
            left = composed_apply(b, symbol(0) - dim(0), [offset, extent])
            size = composed_min(b, AffineMap.identity(2), [left, size])
        count = constant_int(self.threads)
        if not (
            static_size and count and static_extent and static_size * (count - 1) < static_extent
        ):
            size = composed_max(b, AffineMap.identity(2), [0, size])
        return offset, size


def for_nest(b: Builder, nest: Sequence[Axis], inits: Sequence[Value]) -> list[Loop]:
    starts = b.indices([0] * len(nest))
    ends = b.indices([axis.bounds[0] for axis in nest])
    steps = b.indices([axis.bounds[1] for axis in nest])
    loops: list[Loop] = []
    for start, end, step in zip(starts, ends, steps):
        loop = b.insert(scf.For(start, end, step, inits))
        if loops and inits:
            b.insert(scf.Yield(loop.results))
        loops.append(loop)
        b, inits = b.at(start=loop.body.entry), loop.iter_args
    return loops


def forall_over(
    b: Builder, nest: Sequence[Axis], outputs: Sequence[Value], mapping: Attribute | None
) -> list[Loop]:
    ends, steps = zip(*[axis.bounds for axis in nest])
    return [b.insert(scf.Forall([0] * len(nest), ends, steps, outputs, mapping))]


def fill_body(
    b: Builder,
    tiler: Tiler[Op],
    loops: Sequence[Loop],
    nest: Sequence[Axis],
    axes: Sequence[Axis],
) -> tuple[Op, Sequence[Value]]:
    inner = loops[-1]
    b = b.at(start=inner.body.entry)
    variables = [variable for loop in loops for variable in loop.induction_vars]
    ranges = {axis: axis.range_at(b, variable) for axis, variable in zip(nest, variables)}
    box = Box(*zip(*[ranges.get(axis, (0, axis.extent)) for axis in axes]))
    for result, carried in enumerate(inner.iter_args):
        tiler.write_into(result, carried)
    made = tiler.tile(b, box)
    places = [tiler.result_box(b, result, box) for result in range(len(made.values))]
    parts = zip(made.values, inner.iter_args, places)
    if isinstance(inner, scf.Forall):
        writer = b.at(end=inner.in_parallel.body.entry)
        for part, whole, place in parts:
            writer.insert(tensor.ParallelInsertSlice(part, whole, *place, place.strides))
    elif made.values:
        updates = [tensor.InsertSlice(part, whole, *at, at.strides) for part, whole, at in parts]
        b.insert(scf.Yield([b.value(update) for update in updates]))
    return made.op, made.slices


def _normalize(loop: scf.Forall, rw: Rewriter) -> None:
    """Makes a loop from 0 count its tiles."""
    if loop.is_normalized:
        return
    before, inside = rw.at(before=loop), rw.at(start=loop.body.entry)
    tiles = symbol(0).ceildiv(symbol(1))
    counts = [composed_apply(before, tiles, [end, step]) for _, end, step in loop.bounds]
    for variable, step in zip(loop.induction_vars, loop.steps):
        uses = variable.uses
        offset = inside.index(composed_apply(inside, dim(0) * symbol(0), [variable, step]))
        for user, position in uses:
            user.set_operand(position, offset)
    rw.update(loop, upper_bounds=counts, steps=[1] * loop.rank)
