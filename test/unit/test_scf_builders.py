"""The constructors that transformations use build valid loops."""

from pyopt.dialects import arith, func, scf, tensor
from pyopt.ir import Builder
from pyopt.ir.types import F32, I1, INDEX, FunctionType, TensorType
from pyopt.ir.verifier import verify


def function_of(*types):
    function = func.Func("f", FunctionType(types, ()))
    end = Builder(end=function.body.entry).insert(func.Return())
    return function, Builder(before=end)


def test_a_for_loop_can_carry_more_values():
    function, b = function_of(INDEX, F32)
    n, x = function.arguments
    loop = b.insert(scf.For(b.index(0), n, b.index(1)))
    argument, result = loop.carry(x)
    end = loop.body.entry.terminator
    end.set_operand(0, b.at(before=end).value(arith.AddF(argument, argument)))
    verify(function)
    assert loop.results == (result,)
    assert "iter_args(%arg3 = %arg1) -> (f32)" in str(loop)


def test_a_forall_can_share_more_outputs():
    function, b = function_of(INDEX, TensorType([8], F32), TensorType([1], F32))
    n, whole, part = function.arguments
    loop = b.insert(scf.Forall([0], [n], [1]))
    argument, result = loop.carry(whole)
    write = tensor.ParallelInsertSlice(part, argument, loop.induction_vars, [1], [1])
    b.at(end=loop.in_parallel.body.entry).insert(write)
    verify(function)
    assert loop.writes_to(argument) == [write]
    assert loop.tied_init(result) is whole


def test_ops_without_results_come_with_their_terminators():
    function, b = function_of(INDEX, I1)
    n, condition = function.arguments
    b.insert(scf.Parallel([n], [n], [n]))
    plain, both = b.insert(scf.If(condition)), b.insert(scf.If(condition, with_else=True))
    verify(function)
    assert plain.else_block is None
    assert isinstance(both.else_block.terminator, scf.Yield)
