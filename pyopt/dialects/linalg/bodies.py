"""The bodies of named ops, which a model repeats whatever its shapes: built once, then copied."""

from __future__ import annotations

from ...ir import Block


class BodyTemplate:
    """A block whose ops have no regions, and use only what it defines."""

    def __init__(self, block: Block) -> None:
        values = [*block.arguments, *[result for op in block for result in op.results]]
        self._argument_types = block.argument_types
        self._ops = [
            (type(op), [*map(values.index, op.operands)], op.result_types, op.properties)
            for op in block
        ]

    def make(self) -> Block:
        block = Block(self._argument_types)
        values = block.arguments.copy()
        for kind, operands, result_types, properties in self._ops:
            op = object.__new__(kind)
            op.assemble(map(values.__getitem__, operands), result_types, properties)
            block.append(op)
            values += op.results
        return block
