"""The name that `pyopt.analysis.bounds` had in release 0.1."""

from ...analysis.bounds import *  # noqa: F403
