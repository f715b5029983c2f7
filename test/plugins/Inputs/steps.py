from pyopt import Declined, Rewriter, applier, tile
from pyopt.dialects import linalg, transform
from pyopt.ir.constraints import I64_ATTR
from pyopt.ir.fields import Property, Result


class Halve(transform.Transformation, name="transform.my.halve"):
    loop = Property(I64_ATTR)
    half = Result(transform.OPS)
    format = "$target `along` $loop attr-dict `:` functional-type(operands, results)"


@applier(Halve)
def halve_each(step: Halve, state):
    def halve(op: linalg.StructuredOp, rw: Rewriter):
        sizes = op.static_loop_sizes
        if not 0 <= step.loop < len(sizes) or sizes[step.loop] <= 0 or sizes[step.loop] % 2:
            return Declined("the op has no such loop of even size")
        tiled = tile(op, rw, [0] * step.loop + [sizes[step.loop] // 2])
        return tiled if isinstance(tiled, Declined) else tiled.op

    return state.replace_each(step, linalg.StructuredOp, halve)
