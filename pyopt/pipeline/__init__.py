"""Passes: declaring them, finding them by name, and running them in pipelines."""

from ..context import RunContext, after_step, current_run, explain, running_with, syntax_up_to
from .manager import Instrumentation, PassManager, run_pass, run_pipeline
from .options import OptionError
from .registry import PassInfo, find_pass, register_pass
from .text import Pass, Pipeline, parse_pipeline

__all__ = [
    "Instrumentation",
    "OptionError",
    "Pass",
    "PassInfo",
    "PassManager",
    "Pipeline",
    "RunContext",
    "after_step",
    "current_run",
    "explain",
    "find_pass",
    "parse_pipeline",
    "register_pass",
    "run_pass",
    "run_pipeline",
    "running_with",
    "syntax_up_to",
]
