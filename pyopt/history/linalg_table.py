"""The rows of the table of changes that concern Linalg's structured ops."""

from __future__ import annotations

from functools import partial

from ..dialects.linalg.attributes import BinaryFn, UnaryFn
from . import encodings, retired, structured
from .changes import OLDEST, Addition, Change, Removal, Revision, Spelling, moved, names

_named = partial(Addition, express=structured.generalize)


def _retired(
    cls: type[retired.Retired], until: str, since: str = OLDEST, new: str = "generic"
) -> Change:
    return Spelling(
        cls.name, f"linalg.{new}", until, since, None, cls.fits, cls.upgrade, cls.restore, cls=cls
    )


def _transposed(op: str, operand: str, since: str) -> Change:
    position = "ab".index(operand)
    return Spelling(
        f"linalg.{op}_transpose_{operand}",
        f"linalg.{op}",
        "22",
        since,
        fits=partial(structured.is_transposed, position),
        upgrade=partial(structured.transpose, position),
        downgrade=structured.forget_maps,
        note="(today by `indexing_maps`)",
    )


def _elementwise(
    cls: type[retired.Elemwise], functions: tuple[str, ...], since: str, until: str
) -> Change:
    return Spelling(
        cls.name,
        "linalg.elementwise",
        until,
        since,
        fits=partial(retired.applies_one_of, functions),
        upgrade=cls.upgrade,
        downgrade=retired.restore_elemwise,
        note="on operands of one type",
        cls=cls,
    )


def _read_only(old: str, new: str, until: str, since: str = OLDEST) -> Change:
    """A special case of an op that the same syntaxes also had."""
    return Spelling(f"linalg.{old}", f"linalg.{new}", until, since, fits=lambda _: False)


_with_init = partial(
    Spelling, until="2021-03", fits=structured.has_results, note="with `init(...)`"
)
_indexed = partial(
    Spelling,
    "linalg.indexed_generic",
    "linalg.generic",
    upgrade=structured.take_indices_from_ops,
    downgrade=structured.take_indices_from_arguments,
    note="with arguments for `linalg.index`",
)
_WINOGRAD = tuple(f"linalg.winograd_{step}_transform" for step in ("filter", "input", "output"))
_MAPPED = names("linalg", "matmul batch_matmul batch_reduce_matmul")

LINALG_CHANGES: list[Change] = [
    # Gone by 2021-03.
    _indexed("2021-03", form=structured.GenericWithInit, fits=structured.reads_indices_for_results),
    _with_init("linalg.generic", "linalg.generic", form=structured.GenericWithInit),
    *[
        _with_init(name, name, form=structured.NamedWithInit)
        for name in names("linalg", "batch_matmul conv_1d conv_2d conv_3d dot matmul matvec vecmat")
    ],
    Revision(
        ("linalg.generic",),
        "2021-03",
        "Without a reduction, a result had no operand. It gets a `tensor.empty`.",
        structured.add_inits,
        structured.drop_inits,
        older_than="15",
    ),
    # Gone by 13.
    _indexed("13", fits=structured.reads_indices),
    Spelling(
        "linalg.fill",
        "linalg.fill",
        "13",
        form=structured.OutputFirst,
        note="as `(%output, %value)`",
    ),
    _named(
        "13",
        names(
            "linalg",
            "batch_matvec fill_rng_2d mmt4d pooling_nchw_max pooling_ndhwc_max pooling_ndhwc_min "
            "pooling_ndhwc_sum quantized_batch_matmul quantized_matmul",
        ),
    ),
    # Gone by 14.
    Spelling(
        "linalg.copy",
        "linalg.copy",
        "14",
        form=structured.Bracketed,
        note="as `(%input, %output)`",
    ),
    Revision(
        ("linalg.copy",),
        "14",
        "It was for buffers only, and could permute them, which now takes a `linalg.generic`.",
        structured.upgrade_permutations,
        structured.generalize_copy,
    ),
    *moved(
        "linalg",
        "linalg",
        "conv_1d_input_nwc_filter_wcf:conv_1d_nwc_wcf "
        "conv_2d_input_nhwc_filter_hwcf:conv_2d_nhwc_hwcf "
        "conv_3d_input_ndhwc_filter_dhwcf:conv_3d_ndhwc_dhwcf "
        "depthwise_conv_2d_input_nhwc_filter_hwc:depthwise_conv_2d_nhwc_hwc "
        "depthwise_conv_2d_input_nhwc_filter_hwcf:depthwise_conv_2d_nhwc_hwcm",
        "14",
    ),
    *moved(
        "linalg",
        "linalg",
        "conv_2d_nchw:conv_2d_nchw_fchw conv_2d_input_nhwc_filter_ohwi_poly:conv_2d_nhwc_fhwc "
        "conv_2d_input_nhwc_filter_ohwi_poly_q:conv_2d_nhwc_fhwc_q",
        "14",
        "13",
    ),
    _read_only("depthwise_conv_2d_input_nhwc_filter_hwc_poly", "depthwise_conv_2d_nhwc_hwc", "14"),
    *[
        _read_only(f"{op}_{type}_{type}_i32", op, "14", "2021-03")
        for op in ("batch_matmul", "dot", "matmul", "matvec", "vecmat")
        for type in ("i8", "i16", "i32")
    ],
    *[
        _retired(cls, "14")
        for cls in (
            *(retired.Conv, retired.Conv1DNwc, retired.Conv1DNcw, retired.Conv1DNcwWcf),
            *(retired.Conv2DNhwc, retired.Conv2DNchwHwcf, retired.MatmulColumnMajor),
            *(retired.Conv3DNdhwc, retired.Conv3DNcdhw, retired.Conv3DNcdhwDhwcf),
        )
    ],
    Revision(
        ("linalg.*",),
        "14",
        "`linalg.conv` had no region.",
        downgrade=retired.strip_convolution,
        generic=True,
    ),
    Removal(names("linalg", "pooling_max pooling_min pooling_sum range"), "14"),
    _named(
        "14",
        names(
            "linalg",
            "conv_1d_nwc_wcf conv_2d_nchw_fchw conv_2d_nhwc_hwcf conv_2d_nhwc_hwcf_q "
            "conv_3d_ndhwc_dhwcf depthwise_conv_1d_nwc_wc depthwise_conv_2d_nhwc_hwc "
            "depthwise_conv_2d_nhwc_hwc_q depthwise_conv_2d_nhwc_hwcm "
            "depthwise_conv_2d_nhwc_hwcm_q pooling_nhwc_max_unsigned pooling_nhwc_min_unsigned",
        ),
    ),
    # Gone by 15.
    Spelling(
        "linalg.fill",
        "linalg.fill",
        "15",
        "13",
        structured.Bracketed,
        note="as `(%value, %output)`",
    ),
    _retired(retired.SoftPlus2D, "15", "13"),
    Revision(("linalg.fill",), "15", "It did not convert.", downgrade=structured.generalize_fill),
    Revision(
        ("linalg.copy",), "15", "14 lacked it.", downgrade=structured.generalize_always, since="14"
    ),
    Revision(
        ("linalg.fill", "linalg.copy"),
        "15",
        "There were no segment sizes.",
        structured.add_two_segments,
        encodings.drop_segments,
        generic=True,
    ),
    Revision(
        ("linalg.*",),
        "15",
        "`strides` and `dilations` had no defaults.",
        downgrade=structured.state_steps,
    ),
    Removal(("linalg.tiled_loop",), "15", "2021-03"),
    _named(
        "15",
        names(
            "linalg",
            "conv_2d_nhwc_fhwc depthwise_conv_1d_nwc_wcm depthwise_conv_2d_nchw_chw "
            "depthwise_conv_3d_ndhwc_dhwc depthwise_conv_3d_ndhwc_dhwcm pooling_nchw_sum",
        ),
    ),
    _named("15", ("linalg.matmul",), "cast"),
    # Gone by 16.
    Revision(
        ("linalg.generic",),
        "16",
        "Iterator types were strings.",
        structured.upgrade_iterators,
        structured.downgrade_iterators,
        generic=True,
    ),
    _named(
        "16",
        names(
            "linalg",
            "batch_reduce_matmul broadcast conv_1d_ncw_fcw conv_3d_ndhwc_dhwcf_q map "
            "pooling_ncw_max pooling_ncw_sum pooling_nwc_max pooling_nwc_max_unsigned "
            "pooling_nwc_min pooling_nwc_min_unsigned pooling_nwc_sum reduce transpose",
        ),
    ),
    # Gone by 19.
    Revision(
        ("linalg.*",),
        "19",
        "Tensors and buffers could be mixed. The inputs are converted to the outputs' kind.",
        structured.separate_tensors_from_buffers,
        older_than="22",
    ),
    _retired(retired.MatmulUnsigned, "19", "14", new="matmul"),
    Spelling("linalg.conv_2d_ngchw_fgchw", "linalg.conv_2d_ngchw_gfchw", "19", "15"),
    Revision(
        ("linalg.conv_2d_ngchw_fgchw",),
        "19",
        "Despite the name, its filter had the groups first: it was today's `conv_2d_ngchw_gfchw`.",
        structured.swap_filter_groups,
        structured.generalize_always,
        older_than="19",
    ),
    _named(
        "19",
        names(
            "linalg",
            "abs add batch_mmt4d batch_vecmat ceil conv_2d_ngchw_gfchw conv_2d_ngchw_gfchw_q "
            "conv_2d_nhwc_fhwc_q conv_3d_ncdhw_fcdhw depthwise_conv_1d_ncw_cw "
            "depthwise_conv_3d_ncdhw_cdhw div div_unsigned erf exp floor log max min mul negf powf "
            "reciprocal round rsqrt select sqrt square sub tanh",
        ),
    ),
    Addition("19", ("linalg.softmax", *_WINOGRAD)),
    # Gone by 22.
    *moved("tensor", "linalg", "pack unpack", "22", "16"),
    *[_transposed(op, "a", "19") for op in ("matmul", "batch_matmul")],
    *[_transposed(op, "b", "16") for op in ("matmul", "batch_matmul")],
    _retired(retired.ElemwiseUnary, "22", "15"),
    _retired(retired.ElemwiseBinary, "22", "15"),
    _elementwise(retired.ElemwiseUnary, retired.FIRST_UNARY, "15", "19"),
    _elementwise(retired.ElemwiseBinary, retired.FIRST_BINARY, "15", "19"),
    _elementwise(retired.ElemwiseUnary, UnaryFn.cases, "19", "22"),
    _elementwise(retired.ElemwiseBinary, BinaryFn.cases, "19", "22"),
    *[
        Spelling(name, name, "22", "19", structured.Winograd, note="with `m(4) r(3)`")
        for name in _WINOGRAD
    ],
    Revision(
        _WINOGRAD,
        "22",
        "`fmr` was two numbers, `m` and `r`.",
        structured.join_winograd_sizes,
        structured.split_winograd_sizes,
    ),
    Revision(
        ("linalg.*",),
        "22",
        "Some ops ordered their loops in other ways, so their memoized maps are left out.",
        downgrade=encodings.drop_memoized_maps,
        generic=True,
    ),
    Revision(
        ("linalg.fill",),
        "22",
        "From 15 on it converted its value, which now takes a `linalg.generic`.",
        retired.ConvertingFill.take_over,
        older_than="22",
    ),
    Revision(
        ("linalg.generic",),
        "22",
        "One that stands for such a fill is printed as that.",
        downgrade=retired.ConvertingFill.restore,
        since="15",
    ),
    Revision(
        _MAPPED,
        "22",
        "There were no `indexing_maps`: other maps take a `linalg.generic`.",
        structured.add_default_maps,
        structured.drop_default_maps,
    ),
    Revision(
        ("linalg.map",),
        "22",
        "The body had no argument for the init.",
        structured.add_init_argument,
        structured.drop_init_argument,
    ),
    _named(
        "22",
        names(
            "linalg",
            "contract conv_2d_nchw_fchw_q conv_2d_nhwgc_gfhwc conv_2d_nhwgc_gfhwc_q elementwise",
        ),
    ),
    _named("22", names("linalg", "batch_matmul batch_reduce_matmul"), "cast"),
]
