"""Transformations of affine and scf loops, and their lowerings."""
