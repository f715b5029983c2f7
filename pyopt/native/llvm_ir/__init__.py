"""A module of the LLVM dialect as the text of LLVM IR, in LLVM 22's syntax."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import count

from ...dialects import builtin, llvm
from ...dialects.llvm.sizes import alignment_of
from ...ir import Block, Op, Type, Value
from ...ir.attributes import StringAttr
from ...ir.dominance import post_order
from ...ir.elements import ElementsAttr
from ...ir.interfaces import Branch
from ...recursion import deep_recursion
from .constants import Constants, Tree, stored_bytes
from .instructions import Instructions, convention_of, function_flags, not_lowered
from .spelling import Types, Untranslatable, identifier, quoted, words

_TARGET = {"llvm.data_layout": "datalayout", "llvm.target_triple": "triple"}
_STRUCTOR = "{ i32, ptr, ptr }"
_AS_BYTES_ABOVE = 1024  # Elements of a global. Both writing and reading a string are much quicker.


@deep_recursion()
def to_llvm_ir(module: Op) -> str:
    """Raises a `Diagnostic` at the first op that is not in the LLVM dialect."""
    return _Translation().module(module)


class _Translation:
    def __init__(self) -> None:
        self.types = Types()
        self.intrinsics: dict[str, str] = {}  # The declaration of each one that is called.
        self.current: Op | None = None

    def module(self, module: Op) -> str:
        header = ["; ModuleID = 'LLVMDialectModule'", 'source_filename = "LLVMDialectModule"']
        for key, word in _TARGET.items():
            if isinstance(value := module.attributes.get(key), StringAttr):
                header.append(f"target {word} = {quoted(value.value)}")
        globals, functions = [], []
        structors: dict[str, list[str]] = defaultdict(list)
        try:
            for op in module.children():
                self.current = op
                if isinstance(op, llvm.Global):
                    globals.append(self.variable(op))
                elif isinstance(op, llvm.Func):
                    functions.append(self.function(op))
                elif isinstance(op, llvm.Structors):
                    structors[op.name.replace(".mlir.", ".")] += self.structors(op)
                elif not isinstance(op, builtin.Module):
                    raise not_lowered(op)
        except Untranslatable as problem:
            raise (self.current or module).plain_error(str(problem)) from None
        for name, entries in structors.items():
            type = f"[{len(entries)} x {_STRUCTOR}]"
            globals.append(f"@{name} = appending global {type} [{', '.join(entries)}]")
        groups = ["\n".join(lines) for lines in (header, self.types.definitions, globals) if lines]
        return "\n\n".join([*groups, *functions, *self.intrinsics.values()]) + "\n"

    def variable(self, op: llvm.Global) -> str:
        type, alignment, constants = op.global_type, op.alignment, Constants(self.types)
        start = constants.returned_by(op.initializer.entry) if op.initializer.blocks else op.value
        is_declaration = start is None and op.linkage.value in ("external", "extern_weak")
        if data := _weights(start, type):
            alignment = alignment or alignment_of(type)
            escapes = "\\" + data.hex("\\")
            contents = f'[{len(data)} x i8] c"{escapes}"'
        elif is_declaration:
            contents = self.types[type]
        else:
            contents = constants.typed(start or "undef", type)
        definition = words(
            f"{identifier('@', op.sym_name)} =",
            "external" * (is_declaration and op.linkage.value == "external"),
            _linkage(op),
            "thread_local" * op.is_thread_local,
            op.unnamed_addr,
            f"addrspace({op.addr_space})" * bool(op.addr_space),
            "externally_initialized" * op.externally_initialized,
            "constant" if op.is_constant else "global",
            contents,
        )
        return ", ".join([definition, *_placement(op, alignment)])

    def structors(self, op: llvm.Structors) -> Iterator[str]:
        for name, priority, data in zip(op.functions, op.priorities, op.data.elements):
            pointers = f"ptr {identifier('@', name)}, {Constants(self.types).typed(data, llvm.PTR)}"
            yield f"{_STRUCTOR} {{ i32 {priority}, {pointers} }}"

    def function(self, op: llvm.Func) -> str:
        type = op.function_type
        parameters = [self.types.annotated(t, op.arg_attrs, at) for at, t in enumerate(type.inputs)]
        if not op.is_external:
            parameters = [f"{text} %{at}" for at, text in enumerate(parameters)]
        signature = words(
            _linkage(op),
            convention_of(op),
            *self.types.attributes(op.res_attrs[0].entries if op.res_attrs else {}),
            self.types[type.result],
            f"{identifier('@', op.sym_name)}({', '.join(parameters + ['...'] * type.is_variadic)})",
            op.unnamed_addr,
            *function_flags(op),
            *_placement(op, op.alignment),
        )
        if op.is_external:
            return f"declare {signature}"
        reachable = set(post_order(op.body.entry))
        blocks = self.blocks([block for block in op.body.blocks if block in reachable])
        return f"define {signature} {{\n" + "\n\n".join(blocks) + "\n}"

    def blocks(self, blocks: list[Block]) -> Iterator[str]:
        names, labels = _numbered(blocks)
        code = Instructions(self.types, self.intrinsics, names)
        jumps = _Jumps(blocks, labels)
        for block in blocks:
            lines = [] if block.is_entry else [f"{labels[block]}:"]
            for argument in () if block.is_entry else block.arguments:
                choices = [
                    f"[ {code.name(values[argument.index])}, %{label} ]"
                    for label, values in jumps.arriving[block]
                ]
                type = self.types[argument.type]
                lines.append(f"  {names[argument]} = phi {type} {', '.join(choices)}")
            for op in block.statements:
                self.current = op
                if not _is_written_inline(op):
                    assignment = f"{names[op.results[0]]} = " if op.results else ""
                    lines.append(f"  {assignment}{code.text(op)}")
            self.current = block.terminator
            lines.append(f"  {code.terminator(block.terminator, jumps.leaving[block])}")
            yield "\n".join(lines)
        yield from jumps.detours


class _Jumps:
    """A phi tells edges apart by the block that they leave, so a repeated edge takes a detour."""

    def __init__(self, blocks: list[Block], labels: dict[Block, str]) -> None:
        self.leaving: dict[Block, list[str]] = defaultdict(list)  # The labels to jump to.
        self.arriving: dict[Block, list[tuple[str, tuple[Value, ...]]]] = defaultdict(list)
        self.detours: list[str] = []
        for block in blocks:
            branch, seen = block.terminator, set()
            for position, successor in enumerate(branch.successors):
                if not isinstance(branch, Branch):
                    raise not_lowered(branch)
                source, target = labels[block], labels[successor]
                if successor in seen and successor.arguments:
                    source = f"edge.{len(self.detours)}"
                    self.detours.append(f"{source}:\n  br label %{target}")
                    target = source
                seen.add(successor)
                self.leaving[block].append(target)
                self.arriving[successor].append((source, branch.successor_operands(position)))


def _is_written_inline(op: Op) -> bool:
    return op.constant is not None and op.dialect == "llvm"


def _numbered(blocks: list[Block]) -> tuple[dict[Value, str], dict[Block, str]]:
    """LLVM counts through parameters, blocks and instructions alike."""
    numbers = count()
    names = {argument: f"%{next(numbers)}" for argument in blocks[0].arguments}
    labels = {}
    for block in blocks:
        labels[block] = str(next(numbers))
        results = [each for op in block if not _is_written_inline(op) for each in op.results]
        for value in results if block.is_entry else [*block.arguments, *results]:
            names[value] = f"%{next(numbers)}"
    return names, labels


def _linkage(op: llvm.Func | llvm.Global) -> str:
    linkage = op.linkage.value.removeprefix("external")
    return words(linkage, "dso_local" * op.dso_local, op.visibility)


def _placement(op: llvm.Func | llvm.Global, alignment: int | None) -> Iterator[str]:
    if op.section:
        yield f"section {quoted(op.section)}"
    if alignment:
        yield f"align {alignment}"


def _weights(start: Tree | None, type: Type) -> bytes | memoryview | None:
    """The memory of a large global, if its constant is stored just so and is not all zeros."""
    if not isinstance(start, ElementsAttr) or start.type.num_elements <= _AS_BYTES_ABOVE:
        return None
    data = stored_bytes(start)
    if start.is_splat and any(data):
        data = bytes(data) * start.type.num_elements
    return data if len(data) == llvm.size_in_bytes(type) else None
