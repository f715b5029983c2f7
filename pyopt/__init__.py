"""mlir-opt in Python. docs/python-api.md describes these names, each imported on first use."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# A wheel has `grammar` and `passes` inside this package; a clone has them beside it.
if not os.path.isdir(os.path.join(__path__[0], "passes")):
    __path__.append(os.path.dirname(__path__[0]))

_HOMES = {
    "api": "parse parse_file to_text to_bytecode verify run_pipeline run_pass",
    "building": "ModuleBuilder",
    "ir": "Op Value Block Region Type Attribute Builder Diagnostic constant_int constant_of",
    "rewrite": "Rewriter Outcome Declined REWRITTEN pattern canonicalization apply_patterns",
    "pipeline": "register_pass OptionError Instrumentation",
    "interpreter": "run",
    "native.checks": "compare",
    "native.kernel": "compile",
    "passes.linalg.tiling": "tile",
    "passes.linalg.fusion": "fuse_operand tile_and_fuse",
    "passes.linalg.padding": "pad",
    "passes.linalg.hoist_padding": "hoist",
    "passes.linalg.layout.packing": "pack",
    "passes.linalg.split_reduction": "split_reduction",
    "passes.linalg.decompose": "decompose",
    "passes.vectorization": "vectorize",
    "passes.loops.peel": "peel",
    "passes.loops.unroll": "unroll",
    "passes.transform.interpreter": "applier",
    "ir.models": "Interface",
    "passes.linalg.tiling.tiler": "Tiler",
    "passes.vectorization.vectorizer": "Vectorizer",
    "passes.buffers.bufferizable": "Bufferizable",
    "passes.inline.inlinable": "Inlinable",
    "analysis.interfaces": "Bounded",
    "plugins": "load_plugin register_grammar",
}
_EXPORTS = {name: home for home, names in _HOMES.items() for name in names.split()}


def _spell(op: "Op", *, may_be_invalid: bool = False) -> str:
    """Joins two layers: `str(op)` and the verifier's messages need the printer, which is above."""
    from .syntax.printer import print_in_diagnostic, print_op

    return print_in_diagnostic(op) if may_be_invalid else print_op(op)


if TYPE_CHECKING:
    from .analysis.interfaces import Bounded as Bounded
    from .api import parse as parse
    from .api import parse_file as parse_file
    from .api import run_pass as run_pass
    from .api import run_pipeline as run_pipeline
    from .api import to_bytecode as to_bytecode
    from .api import to_text as to_text
    from .api import verify as verify
    from .building import ModuleBuilder as ModuleBuilder
    from .interpreter import run as run
    from .ir import Attribute as Attribute
    from .ir import Block as Block
    from .ir import Builder as Builder
    from .ir import Diagnostic as Diagnostic
    from .ir import Op as Op
    from .ir import Region as Region
    from .ir import Type as Type
    from .ir import Value as Value
    from .ir import constant_int as constant_int
    from .ir import constant_of as constant_of
    from .ir.models import Interface as Interface
    from .native.checks import compare as compare
    from .native.kernel import compile as compile
    from .passes.buffers.bufferizable import Bufferizable as Bufferizable
    from .passes.inline.inlinable import Inlinable as Inlinable
    from .passes.linalg.decompose import decompose as decompose
    from .passes.linalg.fusion import fuse_operand as fuse_operand
    from .passes.linalg.fusion import tile_and_fuse as tile_and_fuse
    from .passes.linalg.hoist_padding import hoist as hoist
    from .passes.linalg.layout.packing import pack as pack
    from .passes.linalg.padding import pad as pad
    from .passes.linalg.split_reduction import split_reduction as split_reduction
    from .passes.linalg.tiling import tile as tile
    from .passes.linalg.tiling.tiler import Tiler as Tiler
    from .passes.loops.peel import peel as peel
    from .passes.loops.unroll import unroll as unroll
    from .passes.transform.interpreter import applier as applier
    from .passes.vectorization import vectorize as vectorize
    from .passes.vectorization.vectorizer import Vectorizer as Vectorizer
    from .pipeline import Instrumentation as Instrumentation
    from .pipeline import OptionError as OptionError
    from .pipeline import register_pass as register_pass
    from .plugins import load_plugin as load_plugin
    from .plugins import register_grammar as register_grammar
    from .rewrite import REWRITTEN as REWRITTEN
    from .rewrite import Declined as Declined
    from .rewrite import Outcome as Outcome
    from .rewrite import Rewriter as Rewriter
    from .rewrite import apply_patterns as apply_patterns
    from .rewrite import canonicalization as canonicalization
    from .rewrite import pattern as pattern
else:
    __all__ = [*_EXPORTS]

    def __getattr__(name):
        if name not in _EXPORTS:
            raise AttributeError(f"module 'pyopt' has no attribute '{name}'")
        value = globals()[name] = getattr(import_module(f"pyopt.{_EXPORTS[name]}"), name)
        return value

    def __dir__():
        return sorted({*globals(), *_EXPORTS})
