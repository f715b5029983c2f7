"""Lowering to the LLVM dialect, and the expansions that prepare for it."""
