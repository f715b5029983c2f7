"""A `Tiler` for each kind of op, in modules that mirror `pyopt.dialects`."""
