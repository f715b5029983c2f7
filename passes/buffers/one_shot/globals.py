"""The read-only globals that hold tensor constants."""

from __future__ import annotations

from collections import Counter

from pyopt.dialects import builtin, memref
from pyopt.ir import Attribute, Builder, Op
from pyopt.ir.symbols import symbol_name_of
from pyopt.ir.types import MemRefType


class _Table:
    def __init__(self, module: builtin.Module) -> None:
        ops = module.children()
        self.names = set(map(symbol_name_of, ops))
        self.clashes: Counter[str] = Counter()
        self.constants: dict[tuple[object, ...], memref.Global] = {
            (op.initial_value, op.type, op.alignment): op
            for op in reversed(ops)
            if isinstance(op, memref.Global) and op.is_constant
        }

    def new_name(self, stem: str) -> str:
        name = stem
        while name in self.names:
            name = f"{stem}_{self.clashes[stem]}"
            self.clashes[stem] += 1
        self.names.add(name)
        return name


class Globals:
    def __init__(self) -> None:
        self._tables: dict[Op, _Table] = {}

    def holding(
        self, value: Attribute, type: MemRefType, alignment: int | None, user: Op
    ) -> memref.Global:
        """A global of the user's module with that value; a new one only if it has none."""
        module = user.enclosing(builtin.Module)
        if module is None:
            raise user.plain_error("cannot bufferize constants not within builtin.module op")
        table = self._tables.get(module) or self._tables.setdefault(module, _Table(module))
        if (value, type, alignment) not in table.constants:
            name = table.new_name(f"__constant_{'x'.join(map(str, type.shape))}x{type.element}")
            made = memref.Global.create(
                sym_name=name,
                sym_visibility="private",
                type=type,
                initial_value=value,
                is_constant=True,
                alignment=alignment,
            )
            Builder(start=module.body.entry, location=user.location).insert(made)
            table.constants[value, type, alignment] = made
        return table.constants[value, type, alignment]
