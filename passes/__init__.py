"""The passes. `pyopt` reaches them only by name, through the registry."""
