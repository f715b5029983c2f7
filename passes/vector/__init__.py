"""Rewrites from vector ops to simpler ones, down to those that LLVM has."""
