"""How indexing maps tie operands' shapes to loops.

All of it depends on maps and types alone, which a model repeats thousands of times.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...ir import Type
from ...ir.affine import AffineMap, DimExpr
from ...ir.types import (
    DYNAMIC,
    MemRefType,
    TensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
)

Maps = tuple[AffineMap, ...]
Types = tuple[Type, ...]
_ARRAYS = (TensorType, MemRefType)
_UNRANKED = {UnrankedTensorType, UnrankedMemRefType}


@cache
def shape_of(type: Type) -> tuple[int, ...]:
    """The dimensions that loops run over. A vector is one element, like a scalar."""
    return type.shape if isinstance(type, _ARRAYS) else ()


@cache
def element_of(type: Type) -> Type:
    """What the body sees of an operand."""
    return type.element if isinstance(type, _ARRAYS) else type


@cache
def loop_positions(maps: Maps) -> tuple[int, ...] | None:
    """For each loop, the first of all the operands' dimensions that it alone indexes."""
    inverse = AffineMap.concat(maps).inverse_permutation()
    return None if inverse is None else inverse.dim_positions


def determine_loops(maps: Sequence[AffineMap], num_loops: int) -> bool:
    """Whether each loop indexes some operand directly, which is what gives it a size."""
    return loop_positions(tuple(maps)) is not None if maps else not num_loops


@cache
def static_loop_sizes(maps: Maps, types: Types) -> tuple[int, ...]:
    sizes = [size for type in types for size in shape_of(type)]
    return tuple([sizes[position] for position in loop_positions(maps) or ()])


@cache
def known_loop_sizes(maps: Maps, types: Types) -> tuple[int, ...] | None:
    """Each loop's size if any dimension that it indexes is static. None if two of them differ."""
    sizes = [DYNAMIC] * (maps[0].num_dims if maps else 0)
    for map, type in zip(maps, types):
        for expr, size in zip(map.results, shape_of(type)):
            if isinstance(expr, DimExpr) and size != DYNAMIC:
                if sizes[expr.position] not in (size, DYNAMIC):
                    return None
                sizes[expr.position] = size
    return tuple(sizes)


@cache
def shape_mismatch(maps: Maps, types: Types, num_loops: int) -> str | None:
    """Why operands of these types cannot be indexed by these maps, if they cannot."""
    if len(maps) != len(types):
        return (
            f"expected the number of indexing_map ({len(maps)}) to be equal to the number of "
            f"input/output operands ({len(types)})"
        )
    if _agree_plainly(maps, types, num_loops):
        return None
    for position, (map, type) in enumerate(zip(maps, types)):
        if map.num_symbols:
            return f"unexpected symbols in indexing_map #{position}"
        if isinstance(type, UnrankedTensorType | UnrankedMemRefType):
            return f"operand #{position} must be a ranked shaped type, but got '{type}'"
        if (rank := len(shape_of(type))) != map.num_results:
            return (
                f"expected operand #{position} rank ({rank}) to match the result rank of "
                f"indexing_map ({map.num_results})"
            )
    if loop_positions(maps) is None:
        return f"invalid indexing maps are non-invertible: ({AffineMap.concat(maps).bare})"
    sizes = static_loop_sizes(maps, types)
    if mismatch := _domain_mismatch(maps, len(sizes)):
        return mismatch
    if DYNAMIC not in sizes:
        for position, (map, type) in enumerate(zip(maps, types)):
            if mismatch := _bounds_mismatch(position, map, shape_of(type), sizes):
                return mismatch
    return _domain_mismatch(maps, num_loops)


def _agree_plainly(maps: Maps, types: Types, num_loops: int) -> bool:
    """The usual case: every subscript is a loop, and each loop has one size in all the operands."""
    ranks, loops = _bare_loops(maps, num_loops)
    sizes: list[int] = []
    for operand, rank in zip(types, ranks):
        shape = shape_of(operand)
        if len(shape) != rank or type(operand) in _UNRANKED:
            return False
        sizes += shape
    return bool(sizes) and 0 not in sizes and len({*zip(loops, sizes)}) == num_loops


@cache
def _bare_loops(maps: Maps, num_loops: int) -> tuple[list[int], list[int]]:
    """The ranks and all the subscripts, if those are the loops and nothing else."""
    loops = [loop for map in maps for loop in map.dim_positions]
    ranks = [map.num_results for map in maps]
    is_plain = all((map.num_dims, map.num_symbols) == (num_loops, 0) for map in maps)
    is_plain &= len(loops) == sum(ranks) and len({*loops}) == num_loops
    return (ranks, loops) if is_plain else ([], [])


def _domain_mismatch(maps: Maps, num_loops: int) -> str | None:
    for position, map in enumerate(maps):
        if map.num_dims != num_loops:
            return (
                f"expected indexing_map #{position} to have {num_loops} dim(s) to match the "
                "number of loops"
            )
    return None


def _bounds_mismatch(
    position: int, map: AffineMap, shape: tuple[int, ...], loop_sizes: tuple[int, ...]
) -> str | None:
    """Looks only at the first and the last iteration, as mlir-opt does."""
    corners = [0] * len(loop_sizes), [size - 1 for size in loop_sizes]
    for dim, (expr, size) in enumerate(zip(map.results, shape)):
        if size in (0, DYNAMIC):
            continue
        try:
            low, high = sorted(expr.evaluate(corner) for corner in corners)
        except ZeroDivisionError:
            continue
        if low < 0:
            return f"unexpected result less than 0 at expression #{dim} in {map.bare}"
        exact = isinstance(expr, DimExpr)
        if high >= size or (exact and high + 1 != size):
            return (
                f"inferred input/output operand #{position} has shape's dimension #{dim} to be "
                f"{'' if exact else 'greater than or equal to '}{high + 1}, but found {size}"
            )
    return None
