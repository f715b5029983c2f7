"""`affine.for`, `affine.parallel`, `affine.if` and their terminator."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple, Self

from ...ir import IN_PLACE, Attribute, Attributes, Block, Folded, Index, Region, Type, Value
from ...ir.affine import MAP_ATTR, AffineExpr, AffineMap, ConstantExpr, IntegerSet, symbol
from ...ir.attributes import StringAttr
from ...ir.constraints import (
    I64_LIST,
    INDEX_ATTR,
    INDEX_TYPE,
    Kind,
    array_kind,
    attribute_kind,
    numbered_kind,
)
from ...ir.effects import is_speculatable
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Body, Operands, Property, Results
from ...ir.interfaces import ensure_terminator
from ...ir.locations import Location
from ...ir.positions import consecutive_groups
from ...ir.traits import ALLOCATION_SCOPE, RECURSIVE_EFFECTS, RECURSIVELY_SPECULATABLE
from ...ir.types import I32, INDEX, FloatType, IntegerType, TensorType
from ...syntax.affine import MapUse
from ...syntax.expectations import expect
from ...syntax.scopes import Argument
from ...syntax.tokens import Token
from ..common import COMBINERS, YieldLike
from ..flow import (
    Edge,
    Known,
    RegionBranch,
    choice_edges,
    loop_edges,
    parallel_edges,
    verify_carried,
)
from .apply import with_constant_results
from .compose import canonicalize, compose, fully_compose
from .forms import Inputs, action, inlined, matching_operands, print_applied
from .ranges import without_dominated_results
from .scope import DimensionLoop, verify_inputs

if TYPE_CHECKING:
    from ...syntax.printer import Printer
    from ...syntax.reader import Reader

Fields = dict[str, object]
_VALUE_LIMIT = AffineMap(0, 1, [symbol(0)])


class Yield(YieldLike, name="affine.yield"):
    def verify(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, For | Parallel | If):
            raise self.error("only terminates affine.if/for/parallel regions")
        if len(parent.results) != len(self.operands):
            raise self.error(
                "parent of yield must have same number of results as the yield operands"
            )
        if parent.result_types != self.operand_types:
            raise self.error("types mismatch between yield op and its parent")


class Limit(NamedTuple):
    """Where a loop starts (the greatest of the map's results) or ends (the least)."""

    map: AffineMap
    operands: Sequence[Value] = ()

    @classmethod
    def of(cls, limit: Limit | Index) -> Limit:
        if isinstance(limit, Value):
            return cls(_VALUE_LIMIT, [limit])
        return cls(AffineMap.of(limit)) if isinstance(limit, int) else limit

    @property
    def constant(self) -> int | None:
        match self.map.results:
            case (ConstantExpr(value),):
                return value
        return None

    @property
    def is_plain(self) -> bool:
        """Whether it is a number, or a block argument as it is."""
        if not self.operands:
            return self.constant is not None
        return self.map is _VALUE_LIMIT and isinstance(self.operands[0].owner, Block)


class AffineLoop(DimensionLoop, RegionBranch, traits=RECURSIVE_EFFECTS | ALLOCATION_SCOPE):
    implicit_terminator = "affine.yield"
    outputs, region = Results(), Body(blocks=1)

    @property
    def body(self) -> Block:
        return self.region.entry

    @property
    def ranges(self) -> Sequence[tuple[Limit, Limit, int]]:
        """The start, end and step of each induction variable."""
        raise NotImplementedError

    @classmethod
    def parse(cls, r: Reader, fields: Fields, region: Region, attributes: Attributes) -> Self:
        return cls.create((), (), {}, attributes, [ensure_terminator(region, Yield)], **fields)

    def _print_body(self, p: Printer) -> None:
        p.write(" ")
        p.region(self.region, arguments=False, terminator=bool(self.results))
        p.attr_dict(self)

    def _verify_limit(self, limit: Limit) -> None:
        if len(limit.operands) != limit.map.num_inputs:
            raise self.error("operand count and affine map dimension and symbol count must match")
        verify_inputs(self, limit.operands, limit.map.num_dims)


class For(AffineLoop, name="affine.for"):
    syntax = "for"
    lower_bound_operands, upper_bound_operands = Operands(INDEX_TYPE), Operands(INDEX_TYPE)
    inits = Operands()
    lower_bound_map = Property(MAP_ATTR, key="lowerBoundMap")
    upper_bound_map = Property(MAP_ATTR, key="upperBoundMap")
    step = Property(INDEX_ATTR)

    def __init__(
        self, lower: Limit | Index, upper: Limit | Index, step: int = 1, inits: Sequence[Value] = ()
    ) -> None:
        """The body is empty: it has yet to be given its `Yield`."""
        types = [value.type for value in inits]
        fields = _limit_fields(Limit.of(lower), Limit.of(upper))
        body = Region(Block([INDEX, *types]))
        super().__init__(step=step, inits=inits, outputs=types, region=body, **fields)

    @property
    def lower(self) -> Limit:
        return Limit(self.lower_bound_map, self.lower_bound_operands)

    @property
    def upper(self) -> Limit:
        return Limit(self.upper_bound_map, self.upper_bound_operands)

    @property
    def ranges(self) -> Sequence[tuple[Limit, Limit, int]]:
        return [(self.lower, self.upper, self.step)]

    @property
    def induction_var(self) -> Value:
        return self.body.arguments[0]

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.arguments[:1]

    @property
    def bounds(self) -> Sequence[tuple[Index, Index, Index]]:
        lower, upper = self.lower.constant, self.upper.constant
        return () if lower is None or upper is None else [(lower, upper, self.step)]

    @property
    def loop_inits(self) -> Sequence[Value]:
        return self.inits

    @property
    def iter_args(self) -> Sequence[Value]:
        return self.body.arguments[1:]

    @property
    def yielded(self) -> Sequence[Value]:
        return self.body.terminator.operands

    @property
    def trip_count(self) -> int | None:
        lower, upper = self.lower.constant, self.upper.constant
        if lower is None or upper is None or self.step <= 0:
            return None
        return max(0, -((lower - upper) // self.step))

    def carry(self, init: Value) -> tuple[Value, Value]:
        """Carries one more value, for now unchanged, and gives its argument and its result."""
        argument = self.body.add_argument(init.type, init.location)
        self.update(inits=[*self.inits, init])
        self.body.terminator.set_operands([*self.yielded, argument])
        self.results += (Value(init.type, self, len(self.results)),)
        return argument, self.results[-1]

    def edges(self) -> Sequence[Edge]:
        return loop_edges(self)

    def may_take(self, edge: Edge, known: Known) -> bool:
        return edge.fits(self.trip_count, self)

    def is_speculatable(self) -> bool:
        """With a longer step, the induction variable might overflow and the loop never end."""
        return self.step == 1 and all(map(is_speculatable, self.body))

    def print(self, p: Printer) -> None:
        p.write(" ", self.induction_var)
        if p.options.debug_info:
            p.write(" ", p.speller.argument_location(self.induction_var.location))
        _print_limit(p, " = ", "max ", self.lower)
        _print_limit(p, " to ", "min ", self.upper)
        if self.step != 1:
            p.write(" step ", self.step)
        if self.inits:
            p.write(" iter_args")
            p.assignments(self.iter_args, self.inits)
            p.write(" -> (", self.result_types, ")")
        self._print_body(p)

    def verify_region_signature(self) -> None:
        if self.body.argument_types[:1] != (INDEX,):
            raise self.error(
                "expected body to have a single index argument for the induction variable"
            )

    def verify_regions(self) -> None:
        self._verify_limit(self.lower)
        self._verify_limit(self.upper)
        for side, map in ("lower", self.lower_bound_map), ("upper", self.upper_bound_map):
            if not map.results:
                raise self.error(f"expected {side} bound map to have at least one result")
        for what, values in (
            ("loop-carried values", self.inits),
            ("basic block args", self.iter_args),
        ):
            if len(values) != len(self.results):
                raise self.error(f"mismatch between the number of {what} and results")
        verify_carried(self)

    def fold(self) -> Folded:
        changed = self._simplify_limits()
        return self._known_results() or (IN_PLACE if changed else None)

    def _simplify_limits(self) -> bool:
        if self.lower.is_plain and self.upper.is_plain:
            return False
        lower, upper = _decided(self.lower, is_lower=True), _decided(self.upper, is_lower=False)
        # The order of the steps differs between the two limits in mlir-opt, and shows.
        map, operands = canonicalize(*compose(*lower))
        lower = _changed(lower, without_dominated_results(map, operands, is_max=True), operands)
        map = without_dominated_results(*upper, is_max=False)
        upper = _changed(upper, *canonicalize(*compose(map, upper.operands)))
        if (lower.map, upper.map) == (self.lower_bound_map, self.upper_bound_map):
            return False
        self.update(**_limit_fields(lower, upper))
        return True

    def _known_results(self) -> Sequence[Value]:
        """The results of a loop that never runs, or that only passes values on."""
        trips = self.trip_count if self.results else 0
        if trips == 0:
            return self.inits
        if self.body.first is not self.body.last or self.induction_var in self.yielded:
            return ()
        after_one_trip = dict(zip(self.iter_args, self.inits))
        moved = [new for new, old in zip(self.yielded, self.iter_args) if new is not old]
        if moved and (trips is None or (trips > 1 and any(v in after_one_trip for v in moved))):
            return ()
        return [after_one_trip.get(value, value) for value in self.yielded]


def _limit_fields(lower: Limit, upper: Limit) -> Fields:
    return {
        "lower_bound_map": lower.map,
        "lower_bound_operands": lower.operands,
        "upper_bound_map": upper.map,
        "upper_bound_operands": upper.operands,
    }


def _decided(limit: Limit, *, is_lower: bool) -> Limit:
    """The limit as one number, if it is constant."""
    values = with_constant_results(*limit).constants
    return Limit.of(max(values) if is_lower else min(values)) if values else limit


def _changed(old: Limit, map: AffineMap, operands: Sequence[Value]) -> Limit:
    """The new limit without repeated results; but the old operands stay if the map does."""
    map = map.with_results([result for result, _ in groupby(map.results)])
    return old if map is old.map else Limit(map, operands)


def _print_limit(p: Printer, prefix: str, keyword: str, limit: Limit) -> None:
    map, operands = limit
    if not operands and limit.constant is not None:
        p.write(prefix, limit.constant)
    elif len(operands) == 1 and map is _VALUE_LIMIT:
        p.write(prefix, operands[0])
    else:
        p.write(prefix if map.num_results == 1 else prefix + keyword)
        print_applied(p, map, operands)


@action
def value_bound(r: Reader, uses: list[Token]) -> Limit:
    if len(uses) > 1:
        raise r.op_error("expected only one loop bound operand", r.op_offset)
    return Limit.of(r.value(uses[0], INDEX))


@action
def constant_bound(r: Reader, value: int) -> Limit:
    return Limit.of(value)


@action
def bound_map(r: Reader, attribute: Attribute) -> AffineMap:
    if not isinstance(attribute, AffineMap):
        raise r.op_error("expected valid affine map representation for loop bounds", r.op_offset)
    return attribute


@action
def map_bound(r: Reader, map: AffineMap, inputs: Inputs) -> Limit:
    return Limit(map, matching_operands(r, map, inputs, "affine map"))


@action
def lower_bound(
    r: Reader, keyword: Token | None, offset: int, limit: Limit, side: str = "lower"
) -> Limit:
    if limit.map.num_results > 1 and not keyword:
        wanted = "max" if side == "lower" else "min"
        message = f"{side} loop bound affine map with multiple results requires '{wanted}' prefix"
        raise r.op_error(message, offset)
    return limit


@action
def upper_bound(r: Reader, keyword: Token | None, offset: int, limit: Limit) -> Limit:
    return lower_bound(r, keyword, offset, limit, "upper")


@action
def step(r: Reader, offset: int, value: int) -> int:
    if value < 0:
        raise r.op_error("expected step to be representable as a positive signed integer", offset)
    return value


@action
def for_header(
    r: Reader,
    name: Token,
    location: Location | None,
    lower: Limit,
    upper: Limit,
    step: int | None,
    carried: tuple[list[tuple[Token, Token]], list[Type]] | None,
) -> Fields:
    pairs, types = carried or ([], [])
    inits = [r.value(use, type) for (_, use), type in zip(pairs, types)]
    if len(pairs) != len(types):
        message = "mismatch between the number of loop-carried values and results"
        raise r.op_error(message, r.op_offset)
    arguments = [Argument(each, type) for (each, _), type in zip(pairs, types)]
    r.name_arguments([Argument(name, INDEX, location), *arguments])
    fields: Fields = {"step": 1 if step is None else step, "inits": inits, "outputs": types}
    return fields | _limit_fields(lower, upper)


expect("affine", "for_header", "'to'", "expected 'to' between bounds", "op")
expect("affine", "lower_bound", "bound", "expected attribute value")
expect("affine", "upper_bound", "bound", "expected attribute value")
expect("affine", "step", "integer", "expected attribute value")


_GROUP_SIZES: Kind[tuple[int, ...]] = Kind(
    "32-bit signless integer elements attribute",
    lambda a: isinstance(a, DenseElementsAttr) and a.type.element is I32,
    lambda a: tuple(a.integers()),
    lambda sizes: DenseElementsAttr.of_integers(TensorType((len(sizes),), I32), sizes),
    DenseElementsAttr,
)


class Parallel(AffineLoop, name="affine.parallel", traits=RECURSIVELY_SPECULATABLE):
    """Each side's bounds are the results of one map, dealt to the loops in groups."""

    syntax = "parallel"
    reductions = Property(array_kind("Reduction ops", numbered_kind("", [*COMBINERS])))
    lower_bounds_map = Property(MAP_ATTR, key="lowerBoundsMap")
    lower_bounds_groups = Property(_GROUP_SIZES, key="lowerBoundsGroups")
    upper_bounds_map = Property(MAP_ATTR, key="upperBoundsMap")
    upper_bounds_groups = Property(_GROUP_SIZES, key="upperBoundsGroups")
    steps = Property(I64_LIST)
    map_operands = Operands(INDEX_TYPE)
    is_parallel = True

    def edges(self) -> Sequence[Edge]:
        return parallel_edges(self)

    @property
    def induction_vars(self) -> Sequence[Value]:
        return self.body.arguments

    @property
    def lower(self) -> Limit:
        return Limit(self.lower_bounds_map, self.operands[: self.lower_bounds_map.num_inputs])

    @property
    def upper(self) -> Limit:
        return Limit(self.upper_bounds_map, self.operands[self.lower_bounds_map.num_inputs :])

    @property
    def ranges(self) -> Sequence[tuple[Limit, Limit, int]]:
        lower = _grouped(self.lower, self.lower_bounds_groups)
        return list(zip(lower, _grouped(self.upper, self.upper_bounds_groups), self.steps))

    def print(self, p: Printer) -> None:
        def limits(keyword: str, groups: Iterable[Limit]) -> str:
            texts = [(inlined(p, *group), group.map.num_results) for group in groups]
            return ", ".join([text if size == 1 else f"{keyword}({text})" for text, size in texts])

        p.write(" (", self.body.arguments, ") = (")
        p.write(limits("max", _grouped(self.lower, self.lower_bounds_groups)), ") to (")
        p.write(limits("min", _grouped(self.upper, self.upper_bounds_groups)), ")")
        if any(step != 1 for step in self.steps):
            p.write(" step (", self.steps, ")")
        if self.results:
            kinds = [f'"{p.combiner(kind)}"' for kind in self.reductions]
            p.write(" reduce (", ", ".join(kinds))
            p.write(") -> (", self.result_types, ")")
        self._print_body(p)

    def verify(self) -> None:
        lower, upper = self.lower_bounds_groups, self.upper_bounds_groups
        count = len(self.body.arguments)
        if not count == len(lower) == len(upper) == len(self.steps):
            raise self.error(
                f"the number of region arguments ({count}) and the number of map groups for lower "
                f"({len(lower)}) and upper bound ({len(upper)}), and the number of steps "
                f"({len(self.steps)}) must all match"
            )
        for side, groups, (map, _) in ("lower", lower, self.lower), ("upper", upper, self.upper):
            if any(size < 1 for size in groups):
                raise self.error(f"expected {side} bound map to have at least one result")
            if sum(groups) != map.num_results:
                raise self.error(f"expected {side} bounds map to have {sum(groups)} results")
        if len(self.reductions) != len(self.results):
            raise self.error("a reduction must be specified for each output")
        if not all(reduces(kind, type) for kind, type in zip(self.reductions, self.result_types)):
            raise self.error("result type cannot match reduction attribute")
        if any(type is not INDEX for type in self.body.argument_types):
            raise self.error("expected the induction variables to be of index type")
        self._verify_limit(self.lower)
        self._verify_limit(self.upper)

    def fold(self) -> Folded:
        (lower_map, lower), (upper_map, upper) = compose(*self.lower), compose(*self.upper)
        before = self.lower_bounds_map, self.upper_bounds_map, self.operands
        if (lower_map, upper_map, (*lower, *upper)) == before:
            return None
        self.update(
            lower_bounds_map=lower_map, upper_bounds_map=upper_map, map_operands=lower + upper
        )
        return IN_PLACE


def _grouped(limit: Limit, sizes: Sequence[int]) -> list[Limit]:
    return [Limit(limit.map.submap(group), limit.operands) for group in consecutive_groups(sizes)]


def reduces(kind: str, type: Type) -> bool:
    domain = COMBINERS[kind]
    if isinstance(type, IntegerType):
        return domain in ("anything", "*", type.signedness[:1])
    return domain == "anything" or (domain == "float" and isinstance(type, FloatType))


@action
def induction_var(r: Reader, name: Token, location: Location | None) -> Argument:
    return Argument(name, INDEX, location)


@action
def steps(r: Reader, exprs: list[AffineExpr]) -> tuple[int, ...]:
    values = AffineMap.of(*exprs).constants
    if values is None:
        raise r.op_error("steps must be constant integers", r.op_offset)
    return values


@action
def reduction(r: Reader, offset: int, attribute: Attribute) -> str:
    kind = r.combiner(r.checked_attribute(attribute, StringAttr, offset).value)
    if kind not in COMBINERS:
        raise r.op_error(f"invalid reduction value: {attribute}", offset)
    return kind


@action
def parallel_header(
    r: Reader,
    arguments: list[Argument],
    lower: tuple[MapUse, list[int]],
    upper: tuple[MapUse, list[int]],
    steps: tuple[int, ...] | None,
    reductions: list[str] | None,
    types: list[Type] | None,
) -> Fields:
    r.name_arguments(arguments)
    return {
        "lower_bounds_map": lower[0].map,
        "lower_bounds_groups": lower[1],
        "upper_bounds_map": upper[0].map,
        "upper_bounds_groups": upper[1],
        "map_operands": r.values(lower[0].uses + upper[0].uses, INDEX),
        "steps": [1] * len(arguments) if steps is None else steps,
        "reductions": reductions or (),
        "outputs": types,
    }


class If(RegionBranch, name="affine.if", traits=RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE):
    syntax, implicit_terminator = "if", "affine.yield"
    inputs, outputs = Operands(), Results()
    condition = Property(attribute_kind("IntegerSet attribute", IntegerSet))
    then_region, else_region = Body(blocks=1, key="thenRegion"), Body(key="elseRegion")

    @classmethod
    def parse(
        cls,
        r: Reader,
        condition: tuple[IntegerSet, list[Value]],
        types: list[Type] | None,
        then: Region,
        otherwise: Region | None,
        attributes: Attributes,
    ) -> Self:
        otherwise = ensure_terminator(otherwise, Yield) if otherwise else Region()
        regions = ensure_terminator(then, Yield), otherwise
        properties = {"condition": condition[0]}
        return cls.create(condition[1], types or (), properties, attributes, regions)

    def print(self, p: Printer) -> None:
        p.write(" ")
        print_applied(p, self.condition, self.operands)
        p.arrow_types(self.result_types)
        for prefix, region in (" ", self.then_region), (" else ", self.else_region):
            if region.blocks:
                p.write(prefix)
                p.region(region, arguments=False, terminator=bool(self.results))
        p.attr_dict(self)

    def verify(self) -> None:
        self.verify_no_arguments()
        if len(self.operands) != self.condition.num_inputs:
            raise self.error(
                "operand count and condition integer set dimension and symbol count must match"
            )
        verify_inputs(self, self.operands, self.condition.num_dims)

    def edges(self) -> Sequence[Edge]:
        return choice_edges(self, Yield)

    def fold(self) -> Folded:
        condition, operands = canonicalize(*fully_compose(self.condition, self.operands))
        if condition is self.condition and tuple(operands) == self.operands:
            return None
        self.update(condition=condition, inputs=operands)
        return IN_PLACE


@action
def condition(
    r: Reader, offset: int, attribute: Attribute, inputs: Inputs
) -> tuple[IntegerSet, list[Value]]:
    integer_set = r.checked_attribute(attribute, IntegerSet, offset)
    return integer_set, matching_operands(r, integer_set, inputs, "integer set")
