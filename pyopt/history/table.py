"""Every change between the syntaxes, and the look-ups that reading and printing make in them."""

from __future__ import annotations

from functools import cache, partial

from ..ir import Op
from ..ir.attributes import IntegerAttr
from ..ir.registry import find_op
from ..ir.types import I64
from . import combiners, data_layouts, encodings, loops, shaped, standard
from .changes import OLDEST, Addition, Change, Removal, Revision, Spelling, moved, names, syntaxes
from .linalg_table import LINALG_CHANGES
from .literals import RESOURCES_SINCE as RESOURCES_SINCE
from .literals import STRIDED_SINCE as STRIDED_SINCE

TYPE_KEYWORD_UNTIL = "15"  # `!alias = type f32`
NAMES_SINCE = "16"  # `%dim` for `%0`, and `#map` for `#map0`.
PROPERTIES_SINCE = "19"  # `<{...}>`


RENUMBERED = ("memref.atomic_rmw", "affine.parallel")
_EXPAND = ("tensor.expand_shape", "memref.expand_shape")
_RESHAPES = (*_EXPAND, "tensor.collapse_shape", "memref.collapse_shape")
_SLICES = (*names("tensor", "extract_slice insert_slice parallel_insert_slice"), "memref.subview")
_REAL_MATH = "atan atan2 cos exp exp2 log log10 log2 powf rsqrt sin sqrt tanh"


def _listed(until: str, ops: tuple[str, ...], key: str, then: str | None = None) -> Revision:
    note = f"`{key}` was a list" + (f", called `{then}`." if then else ".")
    return Revision(ops, until, note, encodings.list_to_array(key, then), generic=True)


_tensor_load = partial(
    Spelling,
    new="bufferization.to_tensor",
    form=shaped.TensorLoad,
    downgrade=shaped.check_tensor_load,
    note="without the tensor's type",
)
_buffer_cast = partial(
    Spelling,
    new="bufferization.to_buffer",
    form=shaped.BufferCast,
    downgrade=shaped.check_buffer_cast,
    note="without the tensor's type",
)
_tensor_store = partial(
    Spelling,
    new="bufferization.materialize_in_destination",
    form=shaped.TensorStore,
    fits=shaped.stores_tensor,
    upgrade=shaped.mark_writable,
    downgrade=shaped.prepare_tensor_store,
    note="into a buffer",
)
_mapped_reshape = partial(
    Spelling,
    until="13",
    form=shaped.MappedReshape,
    upgrade=shaped.groups_from_maps,
    downgrade=shaped.groups_to_maps,
    note="with a map for each group",
)
_expansion = partial(Spelling, form=shaped.Expansion, note="without `output_shape`")
_comparison = partial(
    Spelling, until="2021-03", form=standard.QuotedPredicate, note="with a quoted predicate"
)
# Where several spellings of an op hold in one syntax, the first that fits is printed.
CHANGES: list[Change] = [
    # Gone by 2021-03.
    *moved(
        "std",
        "memref",
        "alloc alloca assume_alignment dealloc dma_start dma_wait get_global_memref:get_global "
        "global_memref:global load memref_cast:cast memref_reinterpret_cast:reinterpret_cast "
        "memref_reshape:reshape prefetch store subview transpose view",
        "2021-03",
    ),
    *moved(
        "std",
        "tensor",
        "dynamic_tensor_from_elements:generate extract_element:extract tensor_cast:cast "
        "tensor_from_elements:from_elements yield",
        "2021-03",
    ),
    *moved("std", "math", _REAL_MATH, "2021-03"),
    *moved("std", "complex", "addcf:add create_complex:create im re subcf:sub", "2021-03"),
    Spelling("std.dim", "tensor.dim", "2021-03", fits=standard.on_tensor, note="of a tensor"),
    Spelling("std.dim", "memref.dim", "2021-03"),
    _comparison("std.cmpi", "arith.cmpi"),
    _comparison("std.cmpf", "arith.cmpf"),
    _tensor_load("std.tensor_load", until="2021-03"),
    _buffer_cast("std.tensor_to_memref", until="2021-03"),
    _tensor_store("std.tensor_store", until="2021-03"),
    Revision(
        ("func.func",),
        "2021-03",
        "A declaration needed no `private`.",
        standard.hide_declaration,
        standard.expose_declaration,
        older_than="15",
    ),
    Addition("2021-03", names("math", "expm1 log1p")),
    # Gone by 13.
    *moved("std", "tensor", "subtensor:extract_slice subtensor_insert:insert_slice", "13"),
    Spelling(
        "memref.dim", "tensor.dim", "13", "2021-03", fits=standard.on_tensor, note="of a tensor"
    ),
    _mapped_reshape("linalg.tensor_reshape", "tensor.expand_shape", fits=shaped.raises_rank),
    _mapped_reshape("linalg.tensor_reshape", "tensor.collapse_shape"),
    _mapped_reshape("linalg.reshape", "memref.expand_shape", fits=shaped.raises_rank),
    _mapped_reshape("linalg.reshape", "memref.collapse_shape"),
    Addition("13", names("memref", "alloca_scope alloca_scope.return copy")),
    Addition("13", (*names("tensor", "insert reshape"), "scf.execute_region")),
    # Gone by 14.
    Spelling("module", "builtin.module", "14"),
    Spelling("unrealized_conversion_cast", "builtin.unrealized_conversion_cast", "14"),
    Spelling("std.constant", "arith.constant", "14", fits=standard.holds_number),
    *moved(
        "std",
        "arith",
        "addf addi and:andi ceildivi_signed:ceildivsi divf divi_signed:divsi divi_unsigned:divui "
        "floordivi_signed:floordivsi fpext:extf fptosi fptoui fptrunc:truncf index_cast mulf muli "
        "negf or:ori remf remi_signed:remsi remi_unsigned:remui sexti:extsi shift_left:shli "
        "shift_right_signed:shrsi shift_right_unsigned:shrui sitofp subf subi trunci uitofp "
        "xor:xori zexti:extui",
        "14",
    ),
    *moved("std", "arith", "cmpf cmpi", "14", "2021-03"),
    *moved("std", "math", "absf ceilf:ceil copysign floorf:floor fmaf:fma", "14"),
    *moved("std", "memref", "atomic_rmw atomic_yield generic_atomic_rmw", "14"),
    Spelling("std.rank", "tensor.rank", "14", fits=standard.on_tensor, note="of a tensor"),
    Spelling("std.rank", "memref.rank", "14"),
    _tensor_load("memref.tensor_load", since="2021-03", until="14"),
    _buffer_cast("memref.buffer_cast", since="2021-03", until="14"),
    Spelling("memref.clone", "bufferization.clone", "14", "13"),
    Spelling(
        "linalg.pad_tensor",
        "tensor.pad",
        "14",
        "2021-03",
        upgrade=partial(shaped.end_pad_with, "tensor.yield"),
        downgrade=partial(shaped.end_pad_with, "linalg.yield"),
        note="ending with `linalg.yield`",
    ),
    _expansion("linalg.tensor_expand_shape", "tensor.expand_shape", "14", "13"),
    Spelling("linalg.tensor_collapse_shape", "tensor.collapse_shape", "14", "13"),
    Revision(
        ("tensor.pad",),
        "14",
        "There was a segment for an optional `into` operand.",
        *encodings.resize_segments(today=3, then=4),
        since="13",
        generic=True,
    ),
    Revision(
        ("cf.switch",),
        "14",
        "`case_operand_offsets` told where each case's operands began.",
        encodings.upgrade_case_offsets,
        encodings.downgrade_case_offsets,
        generic=True,
    ),
    Revision(
        _SLICES,
        "14",
        "The lists could leave out trailing dimensions, which were taken whole.",
        shaped.complete_box,
        older_than="22",
    ),
    Addition("14", names("arith", "bitcast ceildivui maxsi maxui minsi minui")),
    Addition("14", names("math", "ctlz ctpop cttz erf")),
    Addition("14", ("tensor.pad",), "nofold"),
    Addition("14", ("memref.global",), "alignment"),
    # Gone by 15.
    Spelling("builtin.func", "func.func", "15", "14"),
    Spelling("func", "func.func", "15"),
    Spelling(
        "std.constant", "func.constant", "15", fits=standard.holds_symbol, note="of a function"
    ),
    Spelling("std.constant", "complex.constant", "14", "13", note="of a complex number"),
    *moved("std", "func", "call call_indirect return", "15"),
    *moved("std", "cf", "assert br cond_br", "15"),
    *moved("std", "cf", "switch", "15", "13"),
    *moved("std", "arith", "select", "15"),
    *moved("std", "tensor", "splat", "15"),
    Revision(
        ("func.func",),
        "15",
        "`function_type` was called `type`.",
        *encodings.rename_key("type", "function_type"),
        generic=True,
    ),
    Addition("15", names("bufferization", "alloc_tensor dealloc_tensor")),
    Addition("15", names("complex", "angle atan2 conj cos expm1 pow rsqrt sin sqrt tan tanh")),
    Addition("15", (*names("math", "round tan"), "tensor.parallel_insert_slice")),
    # Gone by 16.
    Spelling("math.abs", "math.absf", "16", "14"),
    Spelling(
        "linalg.init_tensor",
        "tensor.empty",
        "16",
        "2021-03",
        shaped.InitTensor,
        note="with every size listed",
    ),
    Spelling(
        "scf.foreach_thread",
        "scf.forall",
        "16",
        "15",
        loops.UnsharedThreads,
        upgrade=loops.share_outputs,
        downgrade=loops.unshare_outputs,
        note="without `shared_outs`",
    ),
    Revision(
        (),
        "16",
        "Segment sizes were `dense<...>` vectors.",
        encodings.upgrade_dense_segments,
        encodings.downgrade_dense_segments,
        generic=True,
    ),
    Revision(
        (*_SLICES, "tensor.pad", "tensor.empty", "memref.reinterpret_cast"),
        "16",
        "Static offsets, sizes and strides were lists, and -1 marked a dynamic size.",
        encodings.upgrade_index_lists,
        encodings.downgrade_index_lists,
        generic=True,
    ),
    Revision(
        ("scf.forall",),
        "16",
        "There were no segment sizes.",
        downgrade=encodings.drop_segments,
        generic=True,
    ),
    Revision(
        ("bufferization.alloc_tensor",),
        "16",
        "`memory_space` was an unsigned number.",
        downgrade=shaped.make_space_unsigned,
    ),
    Revision(
        ("memref.transpose",),
        "16",
        "The result's layout had to be the source's map, composed with the permutation.",
        downgrade=shaped.compose_transposed_layout,
    ),
    Revision(
        ("tensor.empty",),
        "16",
        "`static_sizes` repeated the shape.",
        encodings.drop_static_sizes,
        encodings.add_static_sizes,
        generic=True,
    ),
    Revision(
        ("bufferization.alloc_tensor",),
        "16",
        "There was no segment for `size_hint`.",
        *encodings.resize_segments(today=3, then=2),
        generic=True,
    ),
    Addition("16", names("arith", "addui_extended index_castui mulsi_extended mului_extended")),
    Addition("16", names("math", "absi cbrt fpowi ipowi roundeven trunc")),
    Addition(
        "16", names("memref", "extract_aligned_pointer_as_index extract_strided_metadata realloc")
    ),
    Addition("16", ("affine.delinearize_index", "scf.index_switch")),
    Addition("16", names("tensor", "gather scatter")),
    Addition("16", ("arith.*", "math.*"), "fastmath"),
    # Gone by 19.
    Revision(
        (),
        PROPERTIES_SINCE,
        "Properties were attributes like any other, with `operand_segment_sizes` for "
        "`operandSegmentSizes`.",
        downgrade=encodings.move_properties_to_attributes,
        generic=True,
    ),
    Spelling("arith.maxf", "arith.maximumf", "19", "14"),
    Spelling("arith.minf", "arith.minimumf", "19", "14"),
    _tensor_store("memref.tensor_store", since="2021-03", until="19"),
    _expansion("tensor.expand_shape", "tensor.expand_shape", "19", "14"),
    _expansion("memref.expand_shape", "memref.expand_shape", "19", "13"),
    Spelling("scf.reduce", "scf.reduce", "19", form=loops.SingleReduction, note="of one value"),
    Spelling(
        "scf.foreach_thread",
        "scf.forall",
        "19",
        "15",
        downgrade=loops.count_threads_with_values,
        note="from zero by one",
    ),
    Spelling("scf.foreach_thread.perform_concurrently", "scf.forall.in_parallel", "19", "15"),
    Revision(
        _EXPAND,
        "19",
        "The sizes followed from the source's, so a group had at most one dynamic size.",
        shaped.infer_output_shape,
        shaped.drop_output_shape,
    ),
    Revision(
        ("tensor.splat",), "19", "Its shape was static.", downgrade=shaped.require_static_splat
    ),
    Revision(("scf.for",), "19", "It counted only in `index`.", downgrade=loops.require_index),
    Revision(_RESHAPES, "19", "The rank had to change.", downgrade=shaped.skip_idle_reshape),
    Revision(
        ("scf.parallel",),
        "19",
        "Each result had its own `scf.reduce`, and the body ended with `scf.yield`.",
        loops.merge_reductions,
        loops.split_reductions,
    ),
    Revision(
        ("memref.subview", "memref.expand_shape", "memref.collapse_shape"),
        "19",
        "The result's layout was inferred in other ways, or not fully checked. It is corrected, "
        "and cast back for its users.",
        shaped.correct_layout,
        shaped.forget_zero_offset,
        older_than="22",
    ),
    Revision(
        ("memref.subview",),
        "19",
        "From 14 on, the result's strides could be wrong. Its users get an unrealized cast.",
        downgrade=shaped.restore_wrong_strides,
        since="14",
    ),
    Revision(
        ("affine.for",),
        "19",
        "The maps were called `lower_bound` and `upper_bound`, and there were no segment sizes.",
        encodings.upgrade_loop_bounds,
        encodings.downgrade_loop_bounds,
        generic=True,
    ),
    Revision(
        ("scf.forall",),
        "19",
        "There were only operands for the thread counts and the outputs.",
        encodings.upgrade_thread_counts,
        encodings.downgrade_thread_counts,
        generic=True,
    ),
    Revision(
        ("bufferization.alloc_tensor",),
        "19",
        "`bufferization.escape` is gone. It is kept as `old.bufferization.escape`.",
        *encodings.set_aside("bufferization.escape"),
    ),
    Revision(
        ("builtin.module",),
        "19",
        "A data layout gave sizes and alignments as `i32`.",
        data_layouts.widen_alignments,
        data_layouts.narrow_alignments,
    ),
    _listed("19", names("vector", "extract insert"), "static_position", then="position"),
    _listed("19", ("vector.transpose",), "permutation", then="transp"),
    Revision(
        names("vector", "transfer_read transfer_write"),
        "19",
        "`in_bounds` could be left out.",
        encodings.add_in_bounds,
        older_than="19",
        generic=True,
    ),
    Addition("19", names("arith", "maxnumf minnumf")),
    Addition("19", names("bufferization", "dealloc materialize_in_destination")),
    Addition("19", names("math", "acos acosh asin asinh atanh cosh sinh")),
    Addition("19", ("complex.bitcast", "memref.memory_space_cast", "ub.poison", "transform.*")),
    Addition("19", names("tensor", "bitcast concat")),
    Addition("19", ("index.*", "ml_program.*")),
    Addition("22", ("vector.*",)),  # Their earlier custom forms are neither read nor printed.
    Addition("19", (*names("arith", "cmpf extf truncf"), "complex.*"), "fastmath"),
    Addition("19", names("arith", "addi muli shli subi"), "overflowFlags"),
    Addition("19", ("arith.truncf",), "roundingmode"),
    Addition("19", names("memref", "load store"), "nontemporal"),
    Addition("19", ("bufferization.to_tensor",), "restrict"),
    Addition("19", ("bufferization.to_tensor",), "writable"),
    Addition("19", ("bufferization.to_buffer",), "read_only"),
    # Gone by 22.
    _tensor_load("bufferization.to_tensor", since="14", until="22"),
    _buffer_cast("bufferization.to_memref", since="14", until="22"),
    Revision(
        ("memref.assume_alignment",),
        "22",
        "There was no result.",
        shaped.add_aligned_result,
        shaped.drop_aligned_result,
    ),
    Revision(
        ("affine.delinearize_index",),
        "22",
        "Every size was a value, and the first was required.",
        loops.add_static_basis,
        loops.make_basis_dynamic,
    ),
    Revision(
        ("affine.delinearize_index",),
        "22",
        "There was no `static_basis`.",
        downgrade=encodings.drop_static_basis,
        generic=True,
    ),
    Revision(
        ("affine.if",),
        "22",
        "`condition` was not a property.",
        downgrade=encodings.make_condition_discardable,
        generic=True,
    ),
    Revision(
        _SLICES,
        "22",
        "A static box could leave its source. Its offset is made dynamic, with a warning.",
        shaped.hide_overrun,
        older_than="22",
    ),
    *[
        Revision(RENUMBERED, until, note, downgrade=partial(combiners.require_kinds_before, until))
        for until, note in (
            ("14", "There were no kinds `andi` and `ori`."),
            (
                "19",
                "The only float extremes were `maxf` and `minf`, now `maximumf` and `minimumf`.",
            ),
            ("22", "There was no kind `xori`."),
        )
    ],
    Revision(
        RENUMBERED,
        "22",
        "The kinds had other numbers: 2 was `assign`, and is now `andi`.",
        combiners.upgrade_numbers,
        combiners.downgrade_numbers,
        older_than="22",
        generic=True,
    ),
    Revision(
        names("memref", "alloc alloca"),
        "22",
        "`alignment` could be 0, for none. That is kept as `old.alignment`.",
        *encodings.set_aside("alignment", IntegerAttr(0, I64)),
        older_than="22",
    ),
    Revision(
        ("builtin.module",),
        "22",
        "Each entry of a data layout was a `#dlti.dl_entry`.",
        downgrade=data_layouts.name_entries,
    ),
    _listed("22", ("vector.shuffle",), "mask"),
    _listed("22", ("vector.constant_mask",), "mask_dim_sizes"),
    _listed("22", ("vector.multi_reduction",), "reduction_dims"),
    Addition("22", ("affine.linearize_index", "complex.powi", "memref.distinct_objects")),
    Addition("22", (*names("arith", "scaling_extf scaling_truncf"), "ub.unreachable")),
    Addition("22", names("math", "clampf erfc isfinite isinf isnan isnormal sincos")),
    Addition("22", names("arith", "divsi divui shrsi shrui"), "isExact"),
    Addition("22", ("arith.trunci",), "overflowFlags"),
    Addition("22", ("cf.cond_br",), "branch_weights"),
    Addition("22", names("memref", "load store"), "alignment"),
    Addition("22", ("scf.for",), "unsignedCmp"),
    Addition("22", ("func.func", "func.call", "scf.execute_region"), "no_inline"),
    *LINALG_CHANGES,
]

# Other ops became these, which had their names all along.
_NEVER_RENAMED = names("linalg", "generic matmul batch_matmul matvec vecmat dot")
_SPELLINGS = [change for change in CHANGES if isinstance(change, Spelling)]


def _concerns(ops: tuple[str, ...], name: str) -> bool:
    return not ops or name in ops or f"{name.partition('.')[0]}.*" in ops


@cache
def revisions(name: str) -> list[Revision]:
    """In the order of an upgrade: those for every op come first, the newest of them foremost."""
    found = [c for c in CHANGES if isinstance(c, Revision) and _concerns(c.ops, name)]
    return [*[c for c in reversed(found) if not c.ops], *[c for c in found if c.ops]]


@cache
def additions(name: str) -> list[Addition]:
    """Newest first, with one for the op's name if it had others before."""
    found = [c for c in CHANGES if isinstance(c, Addition) and _concerns(c.ops, name)]
    renamings = [s.until for s in _spellings_of(name) if s.old != name]
    if renamings and name not in _NEVER_RENAMED and all(addition.property for addition in found):
        found.append(Addition(max(renamings, key=syntaxes().index), (name,)))
    return found[::-1]


def removal(name: str) -> Removal | None:
    return next((c for c in CHANGES if isinstance(c, Removal) and name in c.ops), None)


def uses_property(op: Op, key: str) -> bool:
    value, field = op.properties.get(key), op.layout().properties.get(key)
    return value is not None and field is not None and value is not field.default


@cache
def _spellings_of(name: str) -> list[Spelling]:
    return [spelling for spelling in _SPELLINGS if spelling.new == name]


def spelling_of(op: Op, syntax: str) -> Spelling | None:
    """How to print the op, if not as today."""
    for spelling in _spellings_of(op.name):
        holds = syntax in syntaxes(spelling.since, spelling.until)
        if holds and (spelling.fits is None or spelling.fits(op)):
            return spelling
    return None


@cache
def current_since(name: str) -> str:
    """The first syntax with today's name of an op."""
    since = [addition.since for addition in additions(name) if not addition.property]
    return max(since, key=syntaxes().index, default=OLDEST)


def first_with(name: str) -> str:
    """The first syntax that has every such op, by any name."""
    since = [s.since for s in _spellings_of(name) if not s.fits]
    return min([*since, current_since(name)], key=syntaxes().index)


@cache
def renamed_from(name: str) -> list[Spelling]:
    """What an op in generic form may have become, if its name is not in use today."""
    found = [spelling for spelling in _SPELLINGS if spelling.old == name]
    return found if found and not find_op(name) else []


@cache
def readings(name: str, written: str) -> list[Spelling | None]:
    """What an op in custom form may be, in the order to try; None is today's op of that name.

    `name` is what was `written`, with the dialect that its place implies.
    """
    olds = [s for s in _SPELLINGS if s.old in (written, f"std.{written}")]
    # An old form goes first, since today's may accept just the start of it.
    forms = [spelling for spelling in olds if spelling.old == spelling.new]
    others = [spelling for spelling in olds if spelling.old != spelling.new]
    return [*forms, *([None] if find_op(name) else []), *others]
