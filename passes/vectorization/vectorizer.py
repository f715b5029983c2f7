"""What vectorization asks of an op. `models` has the answers, in a module for each dialect."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyopt.dialects.linalg.shapes import shape_of
from pyopt.dialects.shaped.sizes import Size, static_size
from pyopt.dialects.vector import Dim
from pyopt.ir import Op, Type, Value
from pyopt.ir.models import Interface
from pyopt.ir.types import (
    DYNAMIC,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
)
from pyopt.rewrite import Declined, Rewriter


class Request(NamedTuple):
    """How to vectorize one op."""

    dims: Sequence[Dim] = ()  # One for each extent, and no smaller. If empty, the static extents.
    nd_extract: bool = True  # Whether a `tensor.extract` may have other than one index.
    contract: bool = False  # Whether a named contraction becomes a `vector.contract`.
    flatten_depthwise: bool = False  # Whether width and channels share a dimension.
    exact: bool = False  # A promise that each dynamic extent equals its vector size.
    as_mlir_opt: bool = False  # Whether to leave an op that mlir-opt has no rule for.


class Vectorizer(Interface, models="pyopt.passes.vectorization.models"):
    """Computes all of an op at once, with a lane for each point of its `extents`."""

    @property
    def extents(self) -> Sequence[Size]:
        """What each vector size must cover."""
        raise NotImplementedError

    def build(self, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
        """Gives what replaces the op's results, or declines before it changes anything."""
        raise NotImplementedError

    @property
    def static_extents(self) -> list[int]:
        return [static_size(extent) for extent in self.extents]

    def dims_for(self, request: Request) -> Sequence[Dim] | Declined:
        """The dimensions that were asked for, or else those of the static extents."""
        if request.dims or DYNAMIC not in self.static_extents:
            return request.dims or [Dim(size) for size in self.static_extents]
        return Declined("a size is dynamic, and no vector sizes are given")


def extents_of(value: Value) -> list[Size]:
    return [Size(value, dim) for dim in range(len(shape_of(value.type)))]


def fit_in_lanes(types: Iterable[Type]) -> bool:
    return all(isinstance(type, IntegerType | IndexType | FloatType) for type in types)


def replace_by_vectors(op: Op, rw: Rewriter, request: Request) -> Sequence[Value] | Declined:
    """Makes the checks that all ops share, and then replaces the op."""
    vectorizer = Vectorizer.of(op)
    if vectorizer is None:
        return Declined(f"{op.name} cannot be vectorized")
    extents, sizes = vectorizer.static_extents, [dim.size for dim in request.dims]
    if sizes and len(sizes) != len(extents):
        return Declined(f"it needs {len(extents)} vector sizes, not {len(sizes)}")
    if any(size < max(extent, 1) for size, extent in zip(sizes, extents)):
        return Declined("a vector size is smaller than what it must cover")
    types = *op.operand_types, *op.result_types
    shaped = [type for type in types if isinstance(type, ShapedType)]
    if not all(isinstance(type, TensorType | MemRefType) for type in shaped):
        return Declined("an operand is a vector already, or has no rank")
    if 0 in extents:
        return Declined("an operand has no elements")
    if not fit_in_lanes(type.element for type in shaped):
        return Declined("a vector cannot hold an operand's elements")
    results = vectorizer.build(rw.at(before=op, location=op.location), request)
    if not isinstance(results, Declined):
        rw.replace(op, results)
    return results
