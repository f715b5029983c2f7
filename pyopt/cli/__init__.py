"""The commands: `pyopt`, `pyopt-run` and `pyopt-equiv`."""
