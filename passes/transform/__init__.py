"""`-transform-interpreter`, which runs a script of the transform dialect on the IR around it."""

from __future__ import annotations

from collections.abc import Sequence

from pyopt.dialects import transform
from pyopt.ir import Op
from pyopt.ir.attributes import IntegerAttr, StringAttr
from pyopt.ir.diagnostics import report
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.ir.types import I64
from pyopt.pipeline import OptionError, register_pass

from . import control, navigation  # noqa: F401 (the appliers of dialects/transform/handles.py)
from .failures import Silenceable
from .handles import Payload
from .interpreter import Interpreter
from .library import library_for, merge_symbols


@register_pass("transform-interpreter", title="InterpreterPass")
def transform_interpreter(
    root: Op,
    *,
    entry_point: str = "__transform_main",
    debug_payload_root_tag: str = "",
    debug_bind_trailing_args: Sequence[str] = (),
    disable_expensive_checks: bool = False,
) -> None:
    """Run the `transform.named_sequence` called `entry-point`, from the input or a library.

    Its first argument is the module, or the op whose `transform.target_tag` is
    `debug-payload-root-tag`. `debug-bind-trailing-args` binds the others: to the ops of a name,
    to their results (`^name`), or to integers (`#1;2`). Handles are checked even with
    `disable-expensive-checks`, as that costs little.
    """
    library = library_for(root)
    scripts = [root, library] if library else [root]
    sequences = [op for script in scripts for op in script.walk(transform.NamedSequence)]
    named = [op for op in sequences if op.sym_name == entry_point]
    if not named:
        raise root.plain_error(f"could not find a nested named sequence with name: {entry_point}")
    entry = next((op for op in named if not op.is_external), named[0])
    if library and root.contains(entry):
        merge_symbols(nearest_symbol_table(entry) or root, library.clone())
    if entry.is_external:
        raise entry.plain_error("unresolved external named sequence")
    payload = _tagged(root, debug_payload_root_tag) if debug_payload_root_tag else root
    arguments = [[payload], *[_binding(payload, text) for text in debug_bind_trailing_args]]
    if len(arguments) != len(entry.arguments):
        counts = len(entry.arguments) - 1, len(arguments) - 1
        raise entry.plain_error(control.missing_bindings(*counts))
    try:
        Interpreter(payload).run_block(entry.body.entry, arguments)
    except Silenceable as failure:
        for earlier in failure.earlier:
            report(earlier)
        raise


def _tagged(root: Op, tag: str) -> Op:
    found = [
        op for op in root.walk() if op.attributes.get("transform.target_tag") is StringAttr(tag)
    ]
    if not found:
        raise root.plain_error(
            f'could not find the operation with transform.target_tag="{tag}" attribute'
        )
    if len(found) > 1:
        error = found[1].plain_error(f"repeated operation with the target tag '{tag}'")
        raise error.note("previously seen operation", found[0].location)
    return found[0]


def _binding(root: Op, text: str) -> Payload:
    if text.startswith("#"):
        try:
            return [IntegerAttr(int(number), I64) for number in text[1:].split(";")]
        except ValueError:
            raise OptionError(f"couldn't parse integer pass argument {text}") from None
    ops = [op for op in root.walk_post_order() if op.name == text.removeprefix("^")]
    return [result for op in ops for result in op.results] if text.startswith("^") else ops


@register_pass("test-transform-dialect-erase-schedule")
def erase_schedule(root: Op) -> None:
    """Erase the scripts of the transform dialect, and keep the payload."""
    for op in root.walk():
        if isinstance(op, transform.Step | transform.NamedSequence) and not op.is_used:
            op.erase()
