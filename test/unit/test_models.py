"""How an interface finds its model, and what the analyses make of a plug-in's."""

import pyopt
from pyopt import Interface, Op
from pyopt.analysis.aliases import Aliases, local_readers, storage_of
from pyopt.analysis.interfaces import Aliasing
from pyopt.dialects import arith, func, memref
from pyopt.ir.fields import Operand, Result
from pyopt.ir.traits import PURE


def test_the_nearest_model_answers():
    class Colour(Interface, models=__name__):
        pass

    program = (
        "func.func @f(%x: i8) { %y = arith.addi %x, %x : i8 %z = arith.muli %y, %y : i8 return }"
    )
    add, multiply, end = pyopt.parse(program).walk(func.Func)[0].body.entry
    assert Colour.of(add) is None
    for kind, name in (arith.AddI, "red"), ("arith", "green"), (Op, "grey"):
        Colour.model(kind)(type(name, (Colour,), {}))
    names = [type(Colour.of(op)).__name__ for op in (add, multiply, end)]
    assert names == ["red", "green", "grey"]


class Window(Op, name="glass.window", traits=PURE):
    shift, buffer, result = Operand(), Operand(), Result()


@Aliasing.model(Window)
class WindowAliasing(Aliasing):
    def viewed(self, result):
        return self.op.buffer


def test_aliases_see_through_a_plug_ins_view():
    module = pyopt.parse("""
    func.func @f(%i: index) -> f32 {
      %a = memref.alloc() : memref<4xf32>
      %b = memref.alloc() : memref<4xf32>
      %view = "glass.window"(%i, %a) : (index, memref<4xf32>) -> memref<2xf32>
      %x = memref.load %view[%i] : memref<2xf32>
      return %x : f32
    }""")
    a, b = [op.result for op in module.walk(memref.Alloc)]
    [view] = [op.result for op in module.walk(Window)]
    assert storage_of(view) is a
    assert Aliases().may_overlap(view, a) and not Aliases().may_overlap(view, b)
    assert local_readers(a) == module.walk(memref.Load)
