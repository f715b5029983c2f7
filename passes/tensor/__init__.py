"""Rewrites of tensor ops that `-canonicalize` leaves to be asked for."""
