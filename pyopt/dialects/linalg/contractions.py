"""Sums of products: the matrix and vector multiplications."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Block, Op, Value
from ...ir.affine import AffineMap
from ...ir.effects import is_effect_free
from ...ir.fields import Body, OptionalProperty, Property
from ...ir.types import RankedType
from .attributes import CAST_KIND, MAP_LIST
from .formula import Formula
from .named import Form, NamedOp, UserMapped
from .shapes import Maps
from .structured import StructuredOp

if TYPE_CHECKING:
    from ...syntax.reader import Reader


class Contraction(NamedOp):
    """Adds the products of two inputs to its init."""

    def verify_regions(self) -> None:
        if len(self.inputs) != 2 or len(self.operands) != 3:
            raise self.plain_error("expected op with 2 inputs and 1 output")
        if not _are_projections(self.indexing_maps):
            raise self.plain_error("expected indexing maps to be projected permutations")
        if not accumulates_products(self):
            raise self.plain_error("expected add/mul op in the body")


@cache
def _are_projections(maps: Maps) -> bool:
    return all(map.is_projected_permutation for map in maps)


def contraction_steps(op: StructuredOp) -> tuple[Op, Op] | None:
    """`f` and `g` of a body `g(out, f(a, b))`, in any order and with any conversions between."""
    if len(op.inputs) != 2 or len(op.operands) != 3:
        return None
    block = op.body.entry
    lhs, rhs, total = block.arguments
    add = _unconverted(block.terminator.operands[0]).owner
    if isinstance(add, Block) or total not in (terms := _sources(add)):
        return None
    multiply = terms[terms[0] is total].owner
    if isinstance(multiply, Block) or _sources(multiply) not in ((lhs, rhs), (rhs, lhs)):
        return None
    return multiply, add


def accumulates_products(op: StructuredOp) -> bool:
    steps = contraction_steps(op)
    return steps is not None and _PRODUCTS.get(steps[1].name) == steps[0].name


_PRODUCTS = {
    "arith.addf": "arith.mulf",
    "arith.addi": "arith.muli",
    "arith.ori": "arith.andi",
    "complex.add": "complex.mul",
}


def _unconverted(value: Value) -> Value:
    while isinstance(op := value.owner, Op) and len(op.operands) == 1 and is_effect_free(op):
        value = op.operands[0]
    return value


def _sources(op: Op) -> tuple[Value, ...]:
    return tuple(map(_unconverted, op.operands)) if len(op.operands) == 2 else ()


class Matmul(UserMapped, Contraction, name="linalg.matmul"):
    formula = Formula("C[m, n] += A[m, k] * B[k, n]", "m n k")
    cast = OptionalProperty(CAST_KIND)

    def verify(self) -> None:
        maps, defaults = self.indexing_maps, self.formula.maps()
        if maps == defaults:
            return
        for map, default in zip(maps[:2], defaults):
            if not {*map.results} <= {*default.results}:
                raise self.error("Unexpected dim expression in map result.")
            if map.num_results < 2 and map.dim_positions != (map.num_dims - 1,):
                raise self.error("Invalid broadcast requested, should be (d2).")


_BATCH, _M, _N, _K = range(4)
_BROADCASTS = ((_K,), (_BATCH, _K), (_M, _K)), ((_K,), (_BATCH, _K), (_K, _N))  # Of A, and of B.


class Batched(UserMapped, Contraction):
    cast = OptionalProperty(CAST_KIND)

    def verify(self) -> None:
        maps, defaults = self.indexing_maps, self.formula.maps()
        if maps == defaults:
            return
        if len(maps) != 3:
            raise self.error("Indexing_map attribute must have 3 affine maps.")
        for map, default, broadcasts in zip(maps, defaults, _BROADCASTS):
            if not {*map.results} <= {*default.results}:
                raise self.error(
                    "Unexpected result dim expression (outside the set of default result dims)."
                )
            if map.num_results > 3:
                raise self.error("no. of result dim expressions exceeds 3.")
            if map.num_results < 3 and map.dim_positions not in broadcasts:
                raise self.error("Invalid broadcast requested.")
            if map.num_results == 3 and map.dim_positions[0] != _BATCH:
                raise self.error("Invalid batch dimension expression.")
        output, wanted = maps[2], defaults[2].dim_positions
        if output.num_results != len(wanted):
            raise self.error(f"expects {len(wanted)} dims, but got ({output.num_results}).")
        if not all(expr.uses_dim(loop) for expr, loop in zip(output.results, wanted)):
            raise self.error("Invalid output map result dimension.")


class BatchMatmul(Batched, name="linalg.batch_matmul"):
    formula = Formula("C[b, m, n] += A[b, m, k] * B[b, k, n]", "b m n k")


class BatchReduceMatmul(Batched, name="linalg.batch_reduce_matmul"):
    formula = Formula("C[m, n] += A[b, m, k] * B[b, k, n]", "b m n k")


class Contract(UserMapped, Contraction, name="linalg.contract"):
    """Any contraction: its maps say which."""

    formula = Formula("C += A * B")
    given_maps = Property(MAP_LIST, key="indexing_maps")
    cast = OptionalProperty(CAST_KIND)
    body = Body(blocks=1, key="combiner")

    @property
    def default_maps(self) -> None:
        return None

    @property
    def iterator_types(self) -> tuple[str, ...]:
        output = self.indexing_maps[-1] if self.indexing_maps else AffineMap.identity(0)
        loops = range(output.num_dims)
        return tuple(["parallel" if output.uses_dim(loop) else "reduction" for loop in loops])

    @classmethod
    def parse_mapped(cls, r: Reader, maps: Attribute | None, form: Form) -> Self:
        if maps is None:
            raise r.op_error("expected 'indexing_maps' attribute", form.offset)
        return cls.from_form(r, form, indexing_maps=maps)

    def verify(self) -> None:
        maps = self.indexing_maps
        for map, type in zip(maps, self.operand_types):
            if not map.is_projected_permutation:
                raise self.plain_error("provided affine_map is not a projected permutation")
            if isinstance(type, RankedType) and type.rank != map.num_results:
                raise self.plain_error(
                    "ranks of shaped operand and results of corresponding affine_map differ"
                )
            if not isinstance(type, RankedType) and map.results:
                raise self.plain_error(
                    "affine_map specifies shaped access while operand has non-shaped type"
                )
            if map.num_dims != maps[0].num_dims:
                raise self.plain_error("iteration spaces of provided affine_maps differ")
        if len(maps) != 3 or len(self.operands) != 3:
            return  # That is reported with the rules of every structured op.
        for loop in range(maps[0].num_dims):
            lhs, rhs, output = (map.uses_dim(loop) for map in maps)
            subject = f"iteration space dim at index {loop}"
            if not (lhs or rhs or output):
                raise self.plain_error(f"{subject} not used to access any operand")
            if lhs != rhs and not output:
                raise self.plain_error(
                    f"{subject} is neither a contracting dim nor of parallel iteration type"
                )
        if self.is_parallel:
            raise self.plain_error("'indexing_maps' do not specify a contracting dimension")


class Dot(Contraction, name="linalg.dot"):
    formula = Formula("C += A[m] * B[m]", "m")


class Matvec(Contraction, name="linalg.matvec"):
    formula = Formula("x[m] += A[m, n] * y[n]", "m n")


class Vecmat(Contraction, name="linalg.vecmat"):
    formula = Formula("x[n] += y[m] * A[m, n]", "n m")


class BatchMatvec(Contraction, name="linalg.batch_matvec"):
    formula = Formula("C[b, m] += A[b, m, k] * B[b, k]", "b m k")


class BatchVecmat(Contraction, name="linalg.batch_vecmat"):
    formula = Formula("C[b, n] += A[b, k] * B[b, k, n]", "b n k")


class Mmt4D(Contraction, name="linalg.mmt4d"):
    formula = Formula("C[m, n, m0, n0] += A[m, k, m0, k0] * B[n, k, n0, k0]", "m n k m0 n0 k0")


class BatchMmt4D(Contraction, name="linalg.batch_mmt4d"):
    formula = Formula(
        "C[b, m, n, m0, n0] += A[b, m, k, m0, k0] * B[b, n, k, n0, k0]", "b m n k m0 n0 k0"
    )


class QuantizedMatmul(NamedOp, name="linalg.quantized_matmul"):
    formula = Formula("C[m, n] += (A[m, k] - a_zero) * (B[k, n] - b_zero)", "m n k")


class QuantizedBatchMatmul(NamedOp, name="linalg.quantized_batch_matmul"):
    formula = Formula("C[b, m, n] += (A[b, m, k] - a_zero) * (B[b, k, n] - b_zero)", "b m n k")
