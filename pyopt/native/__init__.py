"""Translating to LLVM IR, and running that in this process. See docs/native.md."""
