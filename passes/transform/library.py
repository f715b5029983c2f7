"""`-transform-preload-library`, which lets a schedule live in files of its own."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from itertools import count
from weakref import WeakKeyDictionary

from pyopt.dialects.transform import NamedSequence
from pyopt.documents import read_document, source_of
from pyopt.ir import Attribute, Op
from pyopt.ir.attributes import ArrayAttr, StringAttr, SymbolRefAttr
from pyopt.ir.symbols import SymbolTables, symbol_name_of, visibility_of
from pyopt.pipeline import register_pass

_LIBRARIES: WeakKeyDictionary[Op, Op] = WeakKeyDictionary()  # By the outermost op of a program.


def _outermost(op: Op) -> Op:
    return [op, *op.ancestors()][-1]


def library_for(root: Op) -> Op | None:
    """A module of all the sequences that were preloaded for this program."""
    return _LIBRARIES.get(_outermost(root))


@register_pass("transform-preload-library", title="PreloadLibraryPass")
def transform_preload_library(root: Op, *, transform_library_paths: Sequence[str] = ()) -> bool:
    """Read named sequences from files, for -transform-interpreter to run or to include.

    A folder stands for the `.mlir` files in it.
    """
    for path in _files(root, transform_library_paths):
        try:
            with open(path, "rb") as file:
                module = read_document(source_of(file.read(), path)).op
        except OSError as error:
            raise root.plain_error(f"failed to open transform file: {error.strerror}") from None
        if (library := _LIBRARIES.setdefault(_outermost(root), module)) is not module:
            merge_symbols(library, module)
    return False


def _files(root: Op, paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if os.path.isdir(path):
            inside = [os.path.join(path, name) for name in sorted(os.listdir(path))]
            yield from [file for file in inside if file.endswith(".mlir") and os.path.isfile(file)]
        elif os.path.exists(path):
            yield path
        else:
            raise root.plain_error(f"'{path}' is neither a file nor a directory")


def merge_symbols(target: Op, other: Op) -> None:
    """Moves all of `other` to the end of `target`.

    A definition takes the place of a declaration, and a private symbol gives way by a new name.
    """
    ours, theirs = (SymbolTables().symbols_of(table) for table in (target, other))
    for name in [name for name in theirs if name in ours]:
        a, b = ours[name], theirs[name]
        if (
            isinstance(a, NamedSequence)
            and isinstance(b, NamedSequence)
            and (a.is_external or b.is_external)
        ):
            declaration, definition = (b, a) if b.is_external else (a, b)
            _check_declaration(declaration, definition)
            declaration.erase()
            continue
        private = [
            (op, table) for op, table in ((a, target), (b, other)) if visibility_of(op) == "private"
        ]
        if not private:
            error = a.plain_error(f"doubly defined symbol @{name}")
            raise error.note("previously defined here", b.location)
        fresh = next(new for i in count() if (new := f"{name}_{i}") not in ours | theirs)
        _rename(*private[0], fresh)
        ours[fresh] = private[0][0]
    for op in other.children():
        op.detach()
        target.regions[0].entry.append(op)


def _check_declaration(declared: NamedSequence, defined: NamedSequence) -> None:
    if declared.function_type is not defined.function_type:
        raise declared.plain_error(
            f"external definition has a mismatching signature ('{defined.function_type}')"
        )
    for position in range(len(declared.function_type.inputs)):
        marks = defined.argument_attributes(position)
        if marks and declared.consumes(position) != defined.consumes(position):
            raise declared.plain_error(
                f"external definition has mismatching consumption annotations "
                f"for argument #{position}"
            )


def _rename(symbol: Op, table: Op, name: str) -> None:
    old = SymbolRefAttr(symbol_name_of(symbol) or "")

    def renamed(value: Attribute) -> Attribute:
        if isinstance(value, ArrayAttr):
            return ArrayAttr([renamed(each) for each in value.elements])
        return SymbolRefAttr(name) if value is old else value

    for op in table.walk():
        op.properties = {key: renamed(value) for key, value in op.properties.items()}
    symbol.set_property("sym_name", StringAttr(name))
