"""Slices: the iterations of a source nest that one iteration of another's outer loops needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from itertools import islice, takewhile

from pyopt.analysis.dependences import Access, Conflict, Execution
from pyopt.analysis.footprints import Parameters, Span, plain_variables
from pyopt.dialects import affine
from pyopt.dialects.affine import Limit
from pyopt.dialects.affine.compose import canonicalize
from pyopt.dialects.affine.ranges import simplify_divisions
from pyopt.ir import Op, Value
from pyopt.ir.affine import AffineExpr, FloorDivExpr, constant
from pyopt.ir.affine.expr import split_factor
from pyopt.rewrite import Declined

from ..nests import bound_operands
from ..trips import constant_trips

_BARRIER = "slice_fusion_barrier"  # An attribute of a loop that must stay whole.
_MAX_POINTS = 100_000  # That are listed to tell whether slices cover the source.


def loops_around(op: Op, root: Op) -> list[affine.For]:
    """From the root inwards."""
    return [x for x in op.ancestors() if isinstance(x, affine.For) and root.contains(x)][::-1]


def common_loops(ops: Sequence[Op], root: Op) -> list[affine.For]:
    return [loop for loop in loops_around(ops[0], root) if all(map(loop.contains, ops))]


class Slice:
    """Each iteration of the `hosts` is to run the source with some of its loops cut to `spans`."""

    def __init__(self, source: affine.For, hosts: Sequence[affine.For]) -> None:
        self.source, self.hosts = source, hosts
        self.parameters = Parameters(host.induction_var for host in hosts)
        self.spans: dict[affine.For, Span] = {}

    @classmethod
    def needed_by(
        cls, source: affine.For, hosts: Sequence[affine.For], pairs: Sequence[tuple[Access, Access]]
    ) -> Slice | Declined:
        """The box around the executions of each pair's first access that meet its second."""
        slice, found = cls(source, hosts), dict[affine.For, list[Span]]()
        for pair in pairs:
            for loop, span in slice._spans_of(Conflict(*pair, [source, hosts[0]])).items():
                found.setdefault(loop, []).append(span)
        for loop, spans in found.items():
            span = reduce(Span.__or__, spans)
            if span.first and span.last:
                slice.spans[loop] = span
        if not slice._is_within_source():
            return Declined("the slice may leave the source's range")
        # A loop around only some of the accesses runs in full, but as in mlir-opt had to fit too.
        slice.spans = {x: span for x, span in slice.spans.items() if len(found[x]) == len(pairs)}
        return slice

    def _spans_of(self, conflict: Conflict) -> dict[affine.For, Span]:
        """A variable that is a function of the hosts' may serve to express the others."""
        around = loops_around(conflict.first.op, self.source)
        loops = takewhile(lambda loop: _BARRIER not in loop.attributes, around)
        variables = {loop: conflict.at_first.expr(loop.induction_var) for loop in loops}
        outer = {x.induction_var: conflict.at_second.expr(x.induction_var) for x in self.hosts}
        system, entangled = conflict.system, self._entangled(conflict)
        known, solved = plain_variables(conflict.shared) | outer, dict[AffineExpr, AffineExpr]()
        spans = {
            loop: Span.between([], [], system.minimum(variable), system.maximum(variable))
            for loop, variable in variables.items()
        }

        def narrow(loop: affine.For) -> bool:
            variable, (_, _, least, most) = variables[loop], spans[loop]
            if twin := next((x for x in outer if system.proves_equal(variable, outer[x])), None):
                system.assume_equal(variable, outer[twin])
                lower = upper = [self.parameters.symbol(twin)]
            else:
                sides = self.parameters.bounds(system, variable, known)
                lower, upper = [
                    [self._tidied(x.substitute(solved)) for x in side] for side in sides
                ]
            exact = [bound for bound in lower if bound in upper][:1]
            spans[loop] = Span(
                _only(exact or lower, least), _only(exact or upper, most), least, most
            )
            if exact:
                known[loop.induction_var] = variable
                solved[self.parameters.symbol(loop.induction_var)] = exact[0]
            return bool(exact)

        free = [loop for loop, variable in variables.items() if variable not in entangled]
        while sum(narrow(loop) for loop in free if spans[loop].size != 1):
            pass
        return spans

    def _entangled(self, conflict: Conflict) -> set[AffineExpr]:
        """The source's variables that share a subscript which the hosts do not settle.

        As in mlir-opt, those get constant bounds.
        """
        _, ours = next(conflict.at_first.places(conflict.first))
        _, theirs = next(conflict.at_second.places(conflict.second))
        own = [
            conflict.at_first.expr(x.induction_var)
            for x in loops_around(conflict.first.op, self.source)
        ]
        inner = loops_around(conflict.second.op, self.hosts[0])[len(self.hosts) :]
        deeper = sum(
            conflict.at_second.expr(x.induction_var).symbol_mask
            for x in inner
            if constant_trips(x) != 1
        )
        groups = [
            [x for x in own if x.symbol_mask & a.symbol_mask]
            for a, b in zip(ours, theirs)
            if b.symbol_mask & deeper
        ]
        return {variable for group in groups if len(group) > 1 for variable in group}

    def _tidied(self, expr: AffineExpr) -> AffineExpr:
        """In such a form that equal bounds look equal: -(x floordiv n) -> (n - 1 - x) floordiv n"""
        quotient, factor = split_factor(expr)
        if factor == -1 and isinstance(quotient, FloorDivExpr):
            expr = (quotient.rhs - 1 - quotient.lhs).simplified() // quotient.rhs
        return simplify_divisions(*self.parameters.limit(expr.simplified())).results[0].simplified()

    @property
    def cut(self) -> list[affine.For]:
        """The loops that do not run in full."""
        return [
            loop
            for loop, (first, last, _, _) in self.spans.items()
            if loop.trip_count is None
            or (first, last) != (loop.lower.map.results[0], loop.upper.map.results[0] - 1)
        ]

    def limits(self, loop: affine.For) -> tuple[Limit, Limit]:
        first, last, _, _ = self.spans[loop]
        assert first and last
        lower, upper = [Limit(*canonicalize(*self.parameters.limit(x))) for x in (first, last + 1)]
        return lower, upper

    def confine(self, execution: Execution, op: Op) -> list[AffineExpr]:
        """Assumes that the op runs in the slice of some iteration of the hosts, and gives that."""
        host = Execution(execution.shared, self.hosts[:1])
        for loop in self.spans:
            if loop.contains(op):
                lower, upper = [host.results(*limit) for limit in self.limits(loop)]
                execution.counts(loop.induction_var, lower, upper, 1)
                if self.spans[loop].size == 1:
                    execution.equal(loop.induction_var, lower[0])
        iteration = [host.expr(each.induction_var) for each in self.hosts]
        host.solved()
        return iteration

    def _is_within_source(self) -> bool:
        if all(map(self._mirrors_host, self.spans)) and self.spans:
            return True
        for loop in self.spans:
            if loop.step != 1 or not all(map(self.source.defines, bound_operands(loop))):
                return False
            execution = Execution(Execution(), [self.source])
            variable = execution.variables[loop.induction_var] = execution.fresh()
            self.confine(execution, loop)
            starts, ends = execution.results(*loop.lower), execution.results(*loop.upper)
            system = execution.solved()
            gaps = [*(start - variable for start in starts), *(variable + 1 - end for end in ends)]
            if not all(system.proves_at_most(gap, 0) for gap in gaps):
                return False
        return True

    def host_of(self, loop: affine.For) -> affine.For | None:
        """The host whose induction variable this loop's simply equals."""
        first, last, _, _ = self.spans[loop]
        symbols = self.parameters.symbols
        return next((x for x in self.hosts if first is last is symbols[x.induction_var]), None)

    def _mirrors_host(self, loop: affine.For) -> bool:
        host = self.host_of(loop)
        return host is not None and bool(host.bounds) and host.bounds == loop.bounds

    @cached_property
    def is_complete(self) -> bool:
        """Whether every iteration of the source is in some slice."""
        if all(constant_trips(host) for host in self.hosts) and self._sweeps_each_loop():
            return True
        leaves = [
            x for x in self.spans if not any(x is not y and x.contains(y) for y in self.spans)
        ]
        return all(
            self._lists_all(loops_around(leaf.body.terminator, self.source))
            for leaf in leaves or [self.source]
        )

    def _sweeps_each_loop(self) -> bool:
        """Whether hosts of its own move each cut loop's span over its range, without gaps."""
        hosts = {self.parameters.symbols[x.induction_var]: x for x in self.hosts if x.bounds}
        for loop in self.cut:
            span = self.spans[loop]
            form, reach = span.first and span.first.linear_form(), span.size
            if not form or reach is None or not loop.bounds or not hosts.keys() >= form[0].keys():
                return False
            movers = [(abs(factor), hosts.pop(variable)) for variable, factor in form[0].items()]
            if self._mirrors_host(loop):
                continue
            for stride, trips in sorted((f * x.step, x.trip_count or 0) for f, x in movers):
                if stride > reach and trips > 1:
                    return False
                reach += stride * (trips - 1)
            if reach != loop.trip_count:
                return False
        return True

    def _lists_all(self, loops: Sequence[affine.For]) -> bool:
        whole = [(loop, loop.lower, loop.upper) for loop in loops]
        sliced = [
            (x, *self.limits(x)) if x in self.spans else whole[i] for i, x in enumerate(loops)
        ]
        hosts = [(host, host.lower, host.upper) for host in self.hosts]
        try:
            wanted = list(islice(_points(whole, {}), _MAX_POINTS))
            reached = islice(_points(hosts + sliced, {}), 4 * _MAX_POINTS)
            return len(wanted) < _MAX_POINTS and {x[len(hosts) :] for x in reached} >= set(wanted)
        except (KeyError, ZeroDivisionError):  # A bound depends on more than these loops.
            return False

    def trips(self, loop: affine.For) -> int | None:
        return self.spans[loop].size if loop in self.spans else constant_trips(loop)

    @property
    def is_single_iteration(self) -> bool:
        return all(span.size == 1 for span in self.spans.values())


def _only(bounds: list[AffineExpr], number: int | None) -> AffineExpr | None:
    """The one bound that there is, and else the constant one."""
    if len(set(bounds)) == 1:
        return bounds[0]
    return None if number is None else constant(number)


def _points(
    ranges: Sequence[tuple[affine.For, Limit, Limit]], values: dict[Value, int]
) -> Iterator[tuple[int, ...]]:
    if not ranges:
        yield ()
        return
    loop, *limits = ranges[0]
    starts, ends = [map.evaluate([values[each] for each in operands]) for map, operands in limits]
    for value in range(max(starts), min(ends), loop.step):
        values[loop.induction_var] = value
        for rest in _points(ranges[1:], values):
            yield value, *rest
