"""How each kind of op is vectorized."""
