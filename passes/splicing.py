"""The name that `pyopt.passes.edits.splicing` had in release 0.1."""

from .edits.splicing import *  # noqa: F403
