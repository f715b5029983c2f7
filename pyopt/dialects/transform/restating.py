"""Steps that replace a structured op by others that compute the same."""

from __future__ import annotations

from ...ir.constraints import numbered_kind
from ...ir.fields import Property, Result
from ...ir.types import I32
from .base import Transformation, Unary
from .types import OPS


class Restatement(Unary, Transformation):
    transformed = Result(OPS)


class Decompose(Restatement, name="transform.structured.decompose"):
    pass


class DecomposeInterface(Restatement, name="transform.structured.decompose_interface"):
    pass


class Specialize(Restatement, name="transform.structured.specialize"):
    pass


class FlattenElementwise(Restatement, name="transform.structured.flatten_elementwise"):
    pass


class TransposeMatmul(Transformation, name="transform.structured.transpose_matmul"):
    input = Property(
        numbered_kind("Input to transpose", ("lhs", "rhs"), I32),
        default="lhs",
        key="inputToTranspose",
    )
    transformed = Result(OPS)
    format = "$target (`<` $input^ `>`)? attr-dict `:` functional-type(operands, results)"


class Im2Col(Unary, Transformation, name="transform.structured.convert_conv2d_to_img2col"):
    result_groups = ("img2col_tensor", "transformed")
    img2col_tensor, transformed = Result(OPS), Result(OPS)
