"""The name that `pyopt.analysis.call_graph` had in release 0.1."""

from pyopt.analysis.call_graph import *  # noqa: F403
