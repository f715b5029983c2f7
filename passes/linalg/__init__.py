"""Transformations of Linalg ops."""
