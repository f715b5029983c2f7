"""Carrying a part of a tensor or a buffer through a loop, instead of moving it each time."""
