"""Rewrites that hold for tensors and memrefs alike. Each dialect registers them for its own ops."""
