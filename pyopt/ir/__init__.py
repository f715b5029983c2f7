"""The in-memory IR: values, ops, types, attributes and the verifier."""
