"""How Linalg ops are vectorized."""
