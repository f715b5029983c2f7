"""Which ops exist. A dialect's module is imported when one of its ops is first asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from .opaque import DIALECT_SYMBOLS

if TYPE_CHECKING:
    from .core import Op

BUILT_IN_DIALECTS = (
    "affine",
    "arith",
    "bufferization",
    "builtin",
    "cf",
    "complex",
    "dlti",
    "func",
    "index",
    "linalg",
    "llvm",
    "math",
    "memref",
    "ml_program",
    "scf",
    "tensor",
    "transform",
    "ub",
    "vector",
)

# The dialects of mlir-opt 22 that pyopt reads only in generic form.
_FOREIGN_NAMES = (
    "acc amdgpu amx arm_neon arm_sme arm_sve async emitc gpu irdl llvm mpi "
    "nvgpu nvvm omp pdl pdl_interp ptr quant rocdl shape shard smt sparse_tensor spirv test "
    "tosa wasmssa x86vector xegpu xevm"
)
FOREIGN_DIALECTS = frozenset(_FOREIGN_NAMES.split())
# Those of them that pyopt defines in part. It keeps their other ops and attributes as text.
PARTIAL_DIALECTS = ("llvm",)

# Many classes that few files need, which the dialect's package therefore does not import.
_RARE_OPS = {"linalg": "linalg.convolutions"}

OPS: dict[str, type[Op]] = {}  # Defining a class with a `name` adds it.


def load_dialect(dialect: str) -> bool:
    """Makes a dialect's ops, types and attributes known. False if there is no such dialect."""
    if dialect in BUILT_IN_DIALECTS:
        import_module(f"pyopt.dialects.{_RARE_OPS.get(dialect, dialect)}")
        return True
    if any(cls.dialect == dialect for cls in OPS.values()):
        return True
    if any(name[1:].startswith(f"{dialect}.") for name in DIALECT_SYMBOLS):
        return True
    plugins = import_module("pyopt.plugins")
    return bool(plugins.load_installed(plugins.DIALECT_GROUP, dialect))


def find_op(name: str) -> type[Op] | None:
    dialect = name.partition(".")[0]
    if name not in OPS and dialect in _RARE_OPS:
        import_module(f"pyopt.dialects.{dialect}")
    if name not in OPS:
        load_dialect(dialect)
    return OPS.get(name)


def op_class(name: str) -> type[Op]:
    """The class of an op that is known to exist, for code that may not import its dialect."""
    cls = OPS.get(name) or find_op(name)
    assert cls is not None, name
    return cls
