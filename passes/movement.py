"""The name that `pyopt.passes.edits.movement` had in release 0.1."""

from .edits.movement import *  # noqa: F403
