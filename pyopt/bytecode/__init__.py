"""MLIR's binary format. A run on text never loads this package.

`wire` has the numbers and sections that files are made of, and `tables` finds a file's strings,
names and resources. Types and attributes are in `decoding` and `encoding`, and ops in `reader` and
`writer`, with their `properties` and the order of their `uses`.
"""
