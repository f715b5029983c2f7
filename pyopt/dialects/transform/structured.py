"""Steps that tile, fuse and pad structured ops."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

from ...ir import Attribute, Value
from ...ir.attributes import ArrayAttr
from ...ir.constraints import (
    ARRAY_ATTR,
    I64_ARRAY,
    I64_ATTR,
    I64_LIST,
    STRING_ATTR,
    array_kind,
    dense_array_kind,
)
from ...ir.fields import (
    Flag,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
)
from ...ir.layout import join_indices
from ...ir.positions import is_permutation
from ...ir.types import DYNAMIC, I1
from ...syntax.tokens import Token
from .base import Signature, Step, Transformation, Unary, action
from .types import OPS, OPS_OR_PARAMETERS

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

# A list of sizes has numbers, and handles to parameters or to the ops that compute a size.
Sizes = tuple[int | Value, ...]
Written = list[int | Token]
Clauses = dict[str, Written | Token]


@action
def fixed_size(r: Reader, size: int | Token) -> tuple[int | Token, bool]:
    return size, False


@action
def scalable_size(r: Reader, size: int | Token) -> tuple[int | Token, bool]:
    return size, True


@action
def no_clauses(r: Reader) -> Clauses:
    return {}


@action
def clause(r: Reader, earlier: Clauses, name: Token, sizes: Written | Token) -> Clauses:
    if name[0] in earlier:
        raise r.op_error(
            f"`{name[0]}` clause can appear at most once in the expansion of the oilist directive",
            name[1],
        )
    return {**earlier, name[0]: sizes}


def _static(written: Written | Token | None) -> list[int] | None:
    if isinstance(written, list):
        return [size if isinstance(size, int) else DYNAMIC for size in written]
    return written and []


def _dynamic(written: Written | Token | None) -> list[Token]:
    return [s for s in written if not isinstance(s, int)] if isinstance(written, list) else []


def _packed(written: Written | Token | None) -> Token | None:
    return None if isinstance(written, list) else written


def _optional_array() -> Property[tuple[int, ...]]:
    return Property(I64_ARRAY, default=(), stored=False)


def _verify_sizes(op: Step, static: Sequence[int], dynamic: Sequence[Value]) -> None:
    if static.count(DYNAMIC) != len(dynamic):
        raise op.error(f"expected {static.count(DYNAMIC)} dynamic sizes, found {len(dynamic)}")


def _verify_permutation(op: Step, name: str, numbers: Sequence[int]) -> None:
    if not is_permutation(numbers):
        raise op.error(f"expects {name} to be a permutation, found {', '.join(map(str, numbers))}")


class TileUsingFor(Transformation, name="transform.structured.tile_using_for"):
    syntax, result_groups = "tile_using_for", ("tiled_linalg_op", "loops")
    dynamic_sizes, static_sizes = Operands(OPS_OR_PARAMETERS), _optional_array()
    interchange = _optional_array()
    scalable_sizes = Property(dense_array_kind(I1), default=(), stored=False)
    tiled_linalg_op, loops = Result(OPS), Results(OPS)

    @property
    def sizes(self) -> Sizes:
        return join_indices(self.static_sizes, self.dynamic_sizes)

    @classmethod
    def parse(
        cls,
        r: Reader,
        target: Token,
        sizes: list[tuple[int | Token, bool]],
        interchange: list[int] | None,
        signature: Signature,
    ) -> Self:
        written = [size for size, _ in sizes]
        return cls.signed(
            r,
            signature,
            {"target": target, "dynamic_sizes": _dynamic(written)},
            static_sizes=_static(written),
            scalable_sizes=[int(scalable) for _, scalable in sizes],
            interchange=interchange,
        )

    def print(self, p: Printer) -> None:
        sizes = [
            f"[{p.text(size)}]" if scalable else p.text(size)
            for size, scalable in zip(self.sizes, self.scalable_sizes)
        ]
        p.write(" ", self.target, " tile_sizes [", ", ".join(sizes), "]")
        if self.interchange:
            p.write(" interchange = [", self.interchange, "]")
        self.print_signature(p)

    def verify(self) -> None:
        _verify_sizes(self, self.static_sizes, self.dynamic_sizes)
        sizes = self.static_sizes
        if len(sizes) != len(self.scalable_sizes):
            raise self.error(
                f"expected same number of sizes ({len(sizes)}) and scalable sizes "
                f"({len(self.scalable_sizes)})"
            )
        if (loops := len(sizes) - sizes.count(0)) != len(self.loops):
            raise self.error(
                f"expected number of loops to tile ({loops}) to match number of `loops` results "
                f"({len(self.loops)})"
            )


class TileUsingForall(Transformation, name="transform.structured.tile_using_forall"):
    syntax, result_groups = "tile_using_forall", ("tiled_op", "forall_op")
    dynamic_num_threads = Operands(OPS_OR_PARAMETERS)
    dynamic_tile_sizes = Operands(OPS_OR_PARAMETERS)
    packed_num_threads = OptionalOperand(OPS_OR_PARAMETERS)
    packed_tile_sizes = OptionalOperand(OPS_OR_PARAMETERS)
    static_num_threads, static_tile_sizes = _optional_array(), _optional_array()
    mapping = OptionalProperty(ARRAY_ATTR)
    tiled_op, forall_op = Result(OPS), Result(OPS)

    @property
    def num_threads(self) -> Sizes:
        return join_indices(self.static_num_threads, self.dynamic_num_threads)

    @property
    def tile_sizes(self) -> Sizes:
        return join_indices(self.static_tile_sizes, self.dynamic_tile_sizes)

    @classmethod
    def parse(
        cls,
        r: Reader,
        target: Token,
        clauses: Clauses,
        mapping: Attribute | None,
        signature: Signature,
    ) -> Self:
        threads, sizes = clauses.get("num_threads"), clauses.get("tile_sizes")
        return cls.signed(
            r,
            signature,
            {
                "target": target,
                "dynamic_num_threads": _dynamic(threads),
                "dynamic_tile_sizes": _dynamic(sizes),
                "packed_num_threads": _packed(threads),
                "packed_tile_sizes": _packed(sizes),
            },
            static_num_threads=_static(threads),
            static_tile_sizes=_static(sizes),
            mapping=mapping,
        )

    def _clauses(self) -> list[tuple[str, Sizes, Value | None]]:
        return [
            ("num_threads", self.num_threads, self.packed_num_threads),
            ("tile_sizes", self.tile_sizes, self.packed_tile_sizes),
        ]

    def print(self, p: Printer) -> None:
        p.write(" ", self.target)
        for name, sizes, packed in self._clauses():
            if packed:
                p.write(f" {name} *(", packed, ")")
            elif sizes:
                p.write(f" {name} [", sizes, "]")
        if self.mapping is not None:
            p.write("(mapping = ", self.mapping, ")")
        self.print_signature(p)

    def verify(self) -> None:
        _verify_sizes(self, self.static_num_threads, self.dynamic_num_threads)
        _verify_sizes(self, self.static_tile_sizes, self.dynamic_tile_sizes)
        for name, sizes, packed in self._clauses():
            if sizes and packed:
                raise self.error(f"{name} and packed_{name} are mutually exclusive")
        if not any(sizes or packed for _, sizes, packed in self._clauses()):
            raise self.error("either (packed_)num_threads or (packed_)tile_sizes must be specified")


class Fuse(Transformation, name="transform.structured.fuse"):
    syntax, result_groups = "fuse", ("transformed", "loops")
    dynamic_tile_sizes = Operands(OPS_OR_PARAMETERS)
    dynamic_interchange = Operands(OPS_OR_PARAMETERS)
    static_tile_sizes, static_tile_interchange = _optional_array(), _optional_array()
    apply_cleanup, use_forall = Flag(), Flag()
    transformed, loops = Result(OPS), Results(OPS)

    @property
    def tile_sizes(self) -> Sizes:
        return join_indices(self.static_tile_sizes, self.dynamic_tile_sizes)

    @property
    def interchange(self) -> Sizes:
        return join_indices(self.static_tile_interchange, self.dynamic_interchange)

    @classmethod
    def parse(cls, r: Reader, target: Token, clauses: Clauses, signature: Signature) -> Self:
        sizes, order = clauses.get("tile_sizes"), clauses.get("interchange")
        return cls.signed(
            r,
            signature,
            {
                "target": target,
                "dynamic_tile_sizes": _dynamic(sizes),
                "dynamic_interchange": _dynamic(order),
            },
            static_tile_sizes=_static(sizes),
            static_tile_interchange=_static(order),
        )

    def print(self, p: Printer) -> None:
        p.write(" ", self.target)
        if self.tile_sizes:
            p.write(" tile_sizes [", self.tile_sizes, "]")
        if self.interchange:
            p.write(" interchange [", self.interchange, "]")
        self.print_signature(p, "apply_cleanup", "use_forall")

    def verify(self) -> None:
        sizes, order = self.static_tile_sizes, self.static_tile_interchange
        _verify_sizes(self, sizes, self.dynamic_tile_sizes)
        _verify_sizes(self, order, self.dynamic_interchange)
        if len(order) > len(sizes):
            raise self.error(
                f"interchange length exceeds iteration space dimensions ({len(sizes)}), "
                f"found {', '.join(map(str, order))}"
            )
        for position, loop in enumerate(order):
            if loop != DYNAMIC and not 0 <= loop < len(sizes):
                raise self.error(
                    f"expects interchange values to be in range [0, {len(sizes)}), found: {loop}"
                )
            if loop != DYNAMIC and loop in order[:position]:
                raise self.error(f"found duplicate interchange value: {loop}")
        loops = 1 if self.use_forall else len(sizes) - sizes.count(0)
        if loops != len(self.loops):
            raise self.error(f"expects {loops} loop results")


class FuseIntoContainingOp(Step, name="transform.structured.fuse_into_containing_op"):
    syntax, result_groups = "fuse_into", ("fused_op", "new_containing_op")
    changes_payload = consumes_first = True
    producer_op, containing_op = Operand(OPS), Operand(OPS)
    fused_op, new_containing_op = Result(OPS), Result(OPS)

    @classmethod
    def parse(cls, r: Reader, producer: Token, container: Token, signature: Signature) -> Self:
        return cls.signed(r, signature, {"producer_op": producer, "containing_op": container})

    def print(self, p: Printer) -> None:
        p.write(" ", self.producer_op, " into ", self.containing_op)
        self.print_signature(p)


class Generalize(Unary, Transformation, name="transform.structured.generalize"):
    transformed = Result(OPS)


class Interchange(Transformation, name="transform.structured.interchange"):
    syntax = "interchange"
    iterator_interchange = Property(
        I64_ARRAY.where("whose value is non-negative", lambda order: min(order, default=0) >= 0),
        default=(),
        stored=False,
    )
    transformed = Result(OPS)

    @classmethod
    def parse(cls, r: Reader, target: Token, order: list[int] | None, signature: Signature) -> Self:
        return cls.signed(r, signature, {"target": target}, iterator_interchange=order)

    def print(self, p: Printer) -> None:
        p.write(" ", self.target)
        if self.iterator_interchange:
            p.write(" iterator_interchange = [", self.iterator_interchange, "]")
        self.print_signature(p)

    def verify(self) -> None:
        _verify_permutation(self, "iterator_interchange", self.iterator_interchange)


COPY_BACK_OPS = ("bufferization.materialize_in_destination", "linalg.copy", "none")


class Pad(Transformation, name="transform.structured.pad"):
    syntax, result_groups = "pad", ("padded", "pad", "copy")
    padding_values = Property(ARRAY_ATTR, default=ArrayAttr(()))
    padding_dimensions = Property(I64_LIST, default=())
    dynamic_multiples, static_pad_to_multiple_of = Operands(OPS_OR_PARAMETERS), _optional_array()
    nofold_flags = Property(I64_LIST, default=())
    transpose_paddings = Property(array_kind("array of arrays of i64", I64_LIST), default=())
    copy_back_op = Property(STRING_ATTR, default=COPY_BACK_OPS[0])
    use_prescribed_tensor_shapes = Flag()
    padded, pad, copy = Result(OPS), Result(OPS), Result(OPS)

    @property
    def pad_to_multiple_of(self) -> Sizes:
        return join_indices(self.static_pad_to_multiple_of, self.dynamic_multiples)

    @classmethod
    def parse(
        cls,
        r: Reader,
        target: Token,
        multiples: Written | None,
        prescribed: Token | None,
        signature: Signature,
    ) -> Self:
        return cls.signed(
            r,
            signature,
            {"target": target, "dynamic_multiples": _dynamic(multiples)},
            static_pad_to_multiple_of=_static(multiples),
            use_prescribed_tensor_shapes=prescribed,
        )

    def print(self, p: Printer) -> None:
        p.write(" ", self.target)
        if self.pad_to_multiple_of:
            p.write(" pad_to_multiple_of [", self.pad_to_multiple_of, "]")
        p.write(" use_prescribed_tensor_shapes" * self.use_prescribed_tensor_shapes)
        self.print_signature(
            p,
            "padding_values",
            "padding_dimensions",
            "nofold_flags",
            "transpose_paddings",
            "copy_back_op",
        )

    def verify(self) -> None:
        _verify_sizes(self, self.static_pad_to_multiple_of, self.dynamic_multiples)
        dimensions = self.padding_dimensions
        if any(flag not in (0, 1) for flag in self.nofold_flags):
            raise self.error(
                "expects nofold_flags to contain booleans (0/1), "
                f"found {self.properties['nofold_flags']}"
            )
        if any(dimension < 0 for dimension in dimensions):
            raise self.error(
                "expects padding_dimensions to contain positive integers, "
                f"found {self.properties['padding_dimensions']}"
            )
        if self.pad_to_multiple_of and len(self.pad_to_multiple_of) != len(dimensions):
            raise self.error("expects as many multiples as padding_dimensions")
        for order in self.transpose_paddings:
            if not is_permutation(order):
                raise self.error(
                    f"expects transpose_paddings to be a permutation, found {list(order)}"
                )
        if self.copy_back_op not in COPY_BACK_OPS:
            raise self.error("invalid copy_back_op")


class _Hoisting(Step):
    changes_payload = True
    target, transpose = Operand(OPS), Property(I64_ARRAY, default=())

    def print_transpose(self, p: Printer) -> None:
        if self.transpose:
            p.write(", transpose by [", self.transpose, "]")
        self.print_signature(p)

    def verify(self) -> None:
        _verify_permutation(self, "transpose", self.transpose)


class HoistPad(_Hoisting, name="transform.structured.hoist_pad"):
    syntax, consumes_first = "hoist_pad", True
    num_loops, transformed = Property(I64_ATTR), Result(OPS)

    @classmethod
    def parse(
        cls, r: Reader, target: Token, loops: int, order: list[int] | None, signature: Signature
    ) -> Self:
        return cls.signed(r, signature, {"target": target}, num_loops=loops, transpose=order)

    def print(self, p: Printer) -> None:
        p.write(" ", self.target, " by ", self.num_loops, " loops")
        self.print_transpose(p)


class BuildPackingLoopNest(
    _Hoisting, name="transform.structured.hoist_pad.build_packing_loop_nest"
):
    syntax = "packing_loop_nest"
    loop, packing_loop = Operand(OPS), Result(OPS)

    @classmethod
    def parse(
        cls, r: Reader, target: Token, loop: Token, order: list[int] | None, signature: Signature
    ) -> Self:
        return cls.signed(r, signature, {"target": target, "loop": loop}, transpose=order)

    def print(self, p: Printer) -> None:
        p.write(" ", self.target, " above ", self.loop)
        self.print_transpose(p)
