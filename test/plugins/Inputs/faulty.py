from pyopt import register_pass
from pyopt.dialects import func


@register_pass("divide-by-arity")
def divide_by_arity(module):
    for op in module.walk(func.Return):
        op.remark(f"{1 / len(op.operands)}")


@register_pass("drop-returns", anchor=func.Func)
def drop_returns(function):
    for op in function.walk(func.Return):
        op.erase()


@register_pass("needy")
def needy(module, *, sizes: list[int]):
    module.remark(f"sizes {sizes}")
