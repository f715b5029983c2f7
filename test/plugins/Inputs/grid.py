"""Ops that the passes and the analyses know only through their interfaces."""

from pyopt.passes.linalg.tiling.tiler import Tile, copy_onto
from pyopt.passes.vectorization.transfers import read_all, write_all
from pyopt.passes.vectorization.vectorizer import extents_of

from pyopt import Bounded, Declined, Inlinable, Op, Tiler, Vectorizer
from pyopt.analysis.interfaces import Call
from pyopt.dialects.shaped import sizes_of
from pyopt.dialects.shaped.sizes import Computed, Size, SizedResults
from pyopt.interpreter import semantics
from pyopt.ir.constraints import FLAT_SYMBOL_REF, INDEX_TYPE, RANKED_TENSOR
from pyopt.ir.fields import Operand, Operands, Property, Result, Results
from pyopt.ir.interfaces import DestinationStyle
from pyopt.ir.traits import PURE


class Copy(DestinationStyle, name="grid.copy", traits=PURE):
    source, dest, result = Operand(RANKED_TENSOR), Operand(RANKED_TENSOR), Result(RANKED_TENSOR)
    init_positions = range(1, 2)


@semantics(Copy)
def run_copy(machine, op):
    return machine[op.source]


@Tiler.model(Copy)
class CopyTiler(Tiler):
    @property
    def static_extents(self):
        return self.op.result.type.shape

    def extents(self, b):
        return sizes_of(b, self.op.source)

    def tile(self, b, loops):
        slices = [loops.of(b, operand) for operand in self.operands]
        tiled = copy_onto(b, self.op, *slices)
        return Tile(tiled, tiled.results, slices)


class Twice(SizedResults, name="grid.twice", traits=PURE):
    """Repeats each element along each dimension."""

    source, result = Operand(RANKED_TENSOR), Result(RANKED_TENSOR)

    def result_size(self, result, dim):
        return Computed(lambda sizes: 2 * sizes[0], [Size(self.source, dim)])


class Lane(Op, name="grid.lane", traits=PURE):
    """A number below 32."""

    result = Result(INDEX_TYPE)


@Bounded.model(Lane)
class LaneBounds(Bounded):
    def index(self, value, facts):
        facts.at_least(value, 0)
        facts.at_most(value, 31)


class Launch(Op, name="grid.launch"):
    kernel, inputs, outputs = Property(FLAT_SYMBOL_REF), Operands(), Results()


@Call.model(Launch)
class LaunchCall(Call):
    @property
    def callee(self):
        return self.op.kernel


class Frame(Op, name="grid.frame"):
    """The address of the running function's frame."""

    result = Result(INDEX_TYPE)


@Inlinable.model(Frame)
class FrameInlining(Inlinable):
    def why_not_move(self, call, body):
        return "the callee asks for its own frame"


@Vectorizer.model(Copy)
class CopyVectorizer(Vectorizer):
    @property
    def extents(self):
        return extents_of(self.op.source)

    def build(self, rw, request):
        dims = self.dims_for(request)
        if isinstance(dims, Declined):
            return dims
        return write_all(rw, read_all(rw, self.op.source, dims, None), self.op.dest)
