"""Ops that make a tensor: from nothing, from scalars, or from other tensors end to end."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ...ir import Attribute, Builder, Folded, Index, Region, Type, Value
from ...ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from ...ir.constraints import I64_ATTR, INDEX_TYPE, RANKED_TENSOR, Constraint
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Body, Operand, Operands, Property, Result
from ...ir.folding import constant_of, static_shape
from ...ir.inference import ElementOf, ElementsOf
from ...ir.traits import PURE, RECURSIVE_EFFECTS, RETURN_LIKE
from ...ir.types import DYNAMIC, INDEX, TensorType
from ..common import SingleYield
from ..shaped.base import Named, check_dynamic_sizes, dynamic_only, mixed_sizes, ranked_type
from ..shaped.sizes import Computed, Extent, Size, SizedResults, build_size, static_size

_STATIC = Constraint(
    "statically shaped tensor of any type values", TensorType, lambda t: t.is_static
)


class Sized(Named, SizedResults):
    """Makes a tensor, and has an operand for each of its dynamic sizes."""

    result = Result(RANKED_TENSOR)

    if TYPE_CHECKING:

        @property
        def dynamic_sizes(self) -> tuple[Value, ...]: ...

    @property
    def sizes(self) -> tuple[Index, ...]:
        return mixed_sizes(self.result, self.dynamic_sizes)

    def verify(self) -> None:
        check_dynamic_sizes(self, self.result.type, self.dynamic_sizes)

    def result_size(self, result: Value, dim: int) -> Extent:
        return self.sizes[dim]


class Empty(Sized, name="tensor.empty", traits=PURE):
    dynamic_sizes = Operands(INDEX_TYPE)
    format = "`(` $dynamic_sizes `)` attr-dict `:` type($result)"

    def __init__(
        self, sizes: Sequence[Index], element: Type, encoding: Attribute | None = None
    ) -> None:
        super().__init__(dynamic_only(sizes), [TensorType(static_shape(sizes), element, encoding)])


class Splat(Sized, name="tensor.splat", traits=PURE):
    result_name = "splat"
    input = Operand(type=ElementOf("result", "operand type matches element type of result"))
    dynamic_sizes = Operands(INDEX_TYPE)
    format = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($result)"

    def __init__(self, input: Value, type: Type, dynamic_sizes: Sequence[Value] = ()) -> None:
        super().__init__([input, *dynamic_sizes], [type])

    def fold(self) -> Folded:
        element = constant_of(self.input)
        if isinstance(element, IntegerAttr | FloatAttr) and self.result.type.is_static:
            return DenseElementsAttr.splat_of(self.result.type, element)
        return None


class Generate(Sized, name="tensor.generate", traits=RECURSIVE_EFFECTS):
    """Each element is what the body yields for its indices."""

    result_name, implicit_terminator = "generated", "tensor.yield"
    dynamic_sizes, body = Operands(INDEX_TYPE), Body(blocks=1)
    format = "$dynamic_sizes $body attr-dict `:` type($result)"

    def __init__(self, type: Type, dynamic_sizes: Sequence[Value], body: Region) -> None:
        super().__init__(dynamic_sizes, [type], {}, {}, [body])

    def verify_regions(self) -> None:
        block, type = self.body.entry, self.result.type
        if any(each is not INDEX for each in block.argument_types):
            raise self.plain_error("all body arguments must be index")
        if len(block.arguments) != type.rank:
            raise self.plain_error("must have one body argument per input dimension")
        if block.terminator.operands[0].type is not type.element:
            raise self.error(
                "body must be terminated with a `yield` operation of the tensor element type"
            )


class Yield(SingleYield, name="tensor.yield", traits=RETURN_LIKE):
    parents = ("tensor.generate", "tensor.pad")


class FromElements(Named, name="tensor.from_elements", traits=PURE):
    result_name = "from_elements"
    elements = Operands(type=ElementsOf("result", "operand types match result element type"))
    result = Result(_STATIC)
    format = "$elements attr-dict `:` type($result)"

    def __init__(self, elements: Sequence[Value], type: Type | None = None) -> None:
        super().__init__(elements, [type or TensorType([len(elements)], elements[0].type)])

    def fold(self) -> Folded:
        constants = [constant_of(element) for element in self.elements]
        numbers = [c for c in constants if isinstance(c, IntegerAttr | FloatAttr | ArrayAttr)]
        if len(numbers) == len(constants):
            return DenseElementsAttr.of(self.result.type, numbers)
        return None


class Concat(Named, SizedResults, name="tensor.concat", traits=PURE):
    result_name = "concat"
    dim, inputs, result = Property(I64_ATTR), Operands(RANKED_TENSOR), Result(RANKED_TENSOR)
    format = "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)"

    def __init__(self, dim: int, inputs: Sequence[Value], type: Type | None = None) -> None:
        super().__init__(inputs, [type or self.infer_type(dim, inputs)], dim=dim)

    @staticmethod
    def _size(along: int, inputs: Sequence[Value], dim: int) -> Extent:
        sizes = [Size(value, dim) for value in inputs]
        # Elsewhere they are equal, so take a static one: `DYNAMIC` is below every size.
        return Computed(sum, sizes) if dim == along else max(sizes, key=static_size)

    @staticmethod
    def infer_type(dim: int, inputs: Sequence[Value]) -> TensorType:
        """The most static type that the inputs allow."""
        first = ranked_type(inputs[0])
        sizes = [Concat._size(dim, inputs, each) for each in range(first.rank)]
        return TensorType([static_size(size) for size in sizes], first.element)

    def verify(self) -> None:
        types, result = [value.type for value in self.inputs], self.result.type
        if not types:
            raise self.error("requires at least one input")
        if any(type.rank != result.rank for type in types):
            raise self.error("rank of concatenated inputs must match result rank")
        if any(type.element is not result.element for type in types):
            raise self.error("inputs and result element type must match")
        if not 0 <= self.dim < result.rank:
            raise self.error("concatenation dim must be less than the tensor rank")
        for dim, sizes in enumerate(zip(*[type.shape for type in types])):
            if dim != self.dim and len({*sizes} - {DYNAMIC}) > 1:
                raise self.error(
                    f"static concatenation size mismatch along non-concatenated dimension {dim}"
                )
        inferred = self.infer_type(self.dim, self.inputs)
        if any(m != n and DYNAMIC not in (m, n) for m, n in zip(inferred.shape, result.shape)):
            raise self.error(
                f"result type '{result}'does not match inferred shape '{inferred}' static sizes"
            )

    def fold(self) -> Folded:
        return self.inputs[0] if self.operand_types == self.result_types else None

    def result_size(self, result: Value, dim: int) -> Extent:
        return self._size(self.dim, self.inputs, dim)

    def build_sizes(self, b: Builder, result: Value) -> list[Index]:
        """As values, and the joined one last: that order shows in mlir-opt's output."""
        sizes: list[Index] = list(self.result.type.shape)
        for dim in sorted(self.result.type.dynamic_dims, key=lambda dim: dim == self.dim):
            sizes[dim] = b.index(build_size(b, self.result_size(result, dim)))
        return sizes
