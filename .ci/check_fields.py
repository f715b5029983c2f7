"""A mypy plug-in: each keyword of an op's `create` or `update` must name one of its fields."""

from mypy.plugin import Plugin
from mypy.types import Instance, TypeVarType, UnionType, get_proper_type

OP = "pyopt.ir.core.Op"


def classes_in(type):
    type = get_proper_type(type)
    if isinstance(type, TypeVarType):
        return classes_in(type.upper_bound)
    if isinstance(type, UnionType):
        return [each for item in type.items for each in classes_in(item)]
    return [type.type] if isinstance(type, Instance) and type.type.has_base(OP) else []


def has_field(op_class, name):
    """A base class may only annotate a field that each of its subclasses declares."""
    return any(name in base.names for base in op_class.mro if base.fullname != OP)


def check(call, op_type):
    keywords = [name for names in call.arg_names for name in names if name]
    for op_class in classes_in(op_type):
        for name in keywords:
            if not has_field(op_class, name):
                call.api.fail(f'"{op_class.name}" has no field "{name}"', call.context)
    return call.default_return_type


class Fields(Plugin):
    def get_method_hook(self, fullname):
        if fullname.endswith(".create"):
            return lambda call: check(call, call.default_return_type)
        if fullname.endswith(".update"):
            return lambda call: check(call, call.type)
        return None


def plugin(version):
    return Fields
