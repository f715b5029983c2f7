"""Data layout: packing the operands of structured ops into tiles, and what follows from it."""
