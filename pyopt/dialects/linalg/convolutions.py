"""The named ops that slide a window: convolutions and pooling.

In their formulas `n` is the batch, `c` a channel, `f` a filter, `g` a group and `m` a channel's
multiplier. `d h w` are the output's depth, height and width, and `t r s` the window's.
"""

from __future__ import annotations

from ...ir.constraints import Kind
from ...ir.elements import DenseElementsAttr
from ...ir.fields import Property
from ...ir.types import I64, RankedType, TensorType
from .formula import Formula, Steps
from .named import NamedOp
from .shapes import Maps


def _steps(rank: int) -> Property[Steps]:
    def accepts(a: object) -> bool:
        type = a.type if isinstance(a, DenseElementsAttr) else None
        return isinstance(type, RankedType) and type.element is I64 and type.shape == (rank,)

    kind: Kind[Steps] = Kind(
        f"64-bit signless int elements attribute of shape [{rank}]",
        accepts,
        lambda a: tuple(a.integers()),
        lambda steps: DenseElementsAttr.of_integers(TensorType([rank], I64), steps),
        DenseElementsAttr,
    )
    return Property(kind, default=(1,) * rank, stored=False)


class Windowed(NamedOp):
    """Reads its first input through a window of the shape of its second."""

    def verify(self) -> None:
        if len(self.inputs) < 2 or len(self.outputs) != 1:
            raise self.plain_error("expected op with 2 inputs and 1 output")
        super().verify()


class Strided(Windowed):
    strides: Property[Steps]
    dilations: Property[Steps]

    @property
    def indexing_maps(self) -> Maps:
        return self.formula.maps(self.strides, self.dilations)

    def verify(self) -> None:
        super().verify()
        # Of each stride and dilation of which one is zero, the other.
        flat = [
            stride + step for stride, step in zip(self.strides, self.dilations) if not stride * step
        ]
        if any(other != 1 for other in flat):
            raise self.plain_error("unexpected input index map for convolutions")
        if flat:
            raise self.plain_error("unexpected loop dimension for convolution op")


class Strided1D(Strided):
    strides, dilations = _steps(1), _steps(1)


class Strided2D(Strided):
    strides, dilations = _steps(2), _steps(2)


class Strided3D(Strided):
    strides, dilations = _steps(3), _steps(3)


class Conv1D(Windowed, name="linalg.conv_1d"):
    formula = Formula("Out[w] += In[w + s] * K[s]", "w s")


class Conv2D(Windowed, name="linalg.conv_2d"):
    formula = Formula("Out[h, w] += In[h + r, w + s] * K[r, s]", "h w r s")


class Conv3D(Windowed, name="linalg.conv_3d"):
    formula = Formula("Out[d, h, w] += In[d + t, h + r, w + s] * K[t, r, s]", "d h w t r s")


class Conv1DNwcWcf(Strided1D, name="linalg.conv_1d_nwc_wcf"):
    formula = Formula("Out[n, w, f] += In[n, w + s, c] * K[s, c, f]", "n w f s c")


class Conv1DNcwFcw(Strided1D, name="linalg.conv_1d_ncw_fcw"):
    formula = Formula("Out[n, f, w] += In[n, c, w + s] * K[f, c, s]", "n f w c s")


class Conv2DNhwcHwcf(Strided2D, name="linalg.conv_2d_nhwc_hwcf"):
    formula = Formula("Out[n, h, w, f] += In[n, h + r, w + s, c] * K[r, s, c, f]", "n h w f r s c")


class Conv2DNhwcHwcfQ(Strided2D, name="linalg.conv_2d_nhwc_hwcf_q"):
    formula = Formula(
        "Out[n, h, w, f] += (In[n, h + r, w + s, c] - in_zero) * (K[r, s, c, f] - k_zero)",
        "n h w f r s c",
    )


class Conv2DNhwcFhwc(Strided2D, name="linalg.conv_2d_nhwc_fhwc"):
    formula = Formula("Out[n, h, w, f] += In[n, h + r, w + s, c] * K[f, r, s, c]", "n h w f r s c")


class Conv2DNhwcFhwcQ(Strided2D, name="linalg.conv_2d_nhwc_fhwc_q"):
    formula = Formula(
        "Out[n, h, w, f] += (In[n, h + r, w + s, c] - in_zero) * (K[f, r, s, c] - k_zero)",
        "n h w f r s c",
    )


class Conv2DNchwFchw(Strided2D, name="linalg.conv_2d_nchw_fchw"):
    formula = Formula("Out[n, f, h, w] += In[n, c, h + r, w + s] * K[f, c, r, s]", "n f h w c r s")


class Conv2DNchwFchwQ(Strided2D, name="linalg.conv_2d_nchw_fchw_q"):
    formula = Formula(
        "Out[n, f, h, w] += (In[n, c, h + r, w + s] - in_zero) * (K[f, c, r, s] - k_zero)",
        "n f h w c r s",
    )


class Conv2DNgchwFgchw(Strided2D, name="linalg.conv_2d_ngchw_fgchw"):
    formula = Formula(
        "Out[n, g, f, h, w] += In[n, g, c, h + r, w + s] * K[f, g, c, r, s]", "n g f h w c r s"
    )


class Conv2DNgchwGfchw(Strided2D, name="linalg.conv_2d_ngchw_gfchw"):
    formula = Formula(
        "Out[n, g, f, h, w] += In[n, g, c, h + r, w + s] * K[g, f, c, r, s]", "n g f h w c r s"
    )


class Conv2DNgchwGfchwQ(Strided2D, name="linalg.conv_2d_ngchw_gfchw_q"):
    formula = Formula(
        "Out[n, g, f, h, w] += (In[n, g, c, h + r, w + s] - in_zero) * (K[g, f, c, r, s] - k_zero)",
        "n g f h w c r s",
    )


class Conv2DNhwgcGfhwc(Strided2D, name="linalg.conv_2d_nhwgc_gfhwc"):
    formula = Formula(
        "Out[n, h, w, g, f] += In[n, h + r, w + s, g, c] * K[g, f, r, s, c]", "n h w g f r s c"
    )


class Conv2DNhwgcGfhwcQ(Strided2D, name="linalg.conv_2d_nhwgc_gfhwc_q"):
    formula = Formula(
        "Out[n, h, w, g, f] += (In[n, h + r, w + s, g, c] - in_zero) * (K[g, f, r, s, c] - k_zero)",
        "n h w g f r s c",
    )


class Conv3DNdhwcDhwcf(Strided3D, name="linalg.conv_3d_ndhwc_dhwcf"):
    formula = Formula(
        "Out[n, d, h, w, f] += In[n, d + t, h + r, w + s, c] * K[t, r, s, c, f]",
        "n d h w f t r s c",
    )


class Conv3DNdhwcDhwcfQ(Strided3D, name="linalg.conv_3d_ndhwc_dhwcf_q"):
    formula = Formula(
        "Out[n, d, h, w, f] += (In[n, d + t, h + r, w + s, c] - in_zero)"
        " * (K[t, r, s, c, f] - k_zero)",
        "n d h w f t r s c",
    )


class Conv3DNcdhwFcdhw(Strided3D, name="linalg.conv_3d_ncdhw_fcdhw"):
    formula = Formula(
        "Out[n, f, d, h, w] += In[n, c, d + t, h + r, w + s] * K[f, c, t, r, s]",
        "n f d h w c t r s",
    )


class DepthwiseConv1DNwcWc(Strided1D, name="linalg.depthwise_conv_1d_nwc_wc"):
    formula = Formula("Out[n, w, c] += In[n, w + s, c] * K[s, c]", "n w c s")


class DepthwiseConv1DNcwCw(Strided1D, name="linalg.depthwise_conv_1d_ncw_cw"):
    formula = Formula("Out[n, c, w] += In[n, c, w + s] * K[c, s]", "n w c s")


class DepthwiseConv1DNwcWcm(Strided1D, name="linalg.depthwise_conv_1d_nwc_wcm"):
    formula = Formula("Out[n, w, c, m] += In[n, w + s, c] * K[s, c, m]", "n w c m s")


class DepthwiseConv2DNhwcHwc(Strided2D, name="linalg.depthwise_conv_2d_nhwc_hwc"):
    formula = Formula("Out[n, h, w, c] += In[n, h + r, w + s, c] * K[r, s, c]", "n h w c r s")


class DepthwiseConv2DNhwcHwcQ(Strided2D, name="linalg.depthwise_conv_2d_nhwc_hwc_q"):
    formula = Formula(
        "Out[n, h, w, c] += (In[n, h + r, w + s, c] - in_zero) * (K[r, s, c] - k_zero)",
        "n h w c r s",
    )


class DepthwiseConv2DNchwChw(Strided2D, name="linalg.depthwise_conv_2d_nchw_chw"):
    formula = Formula("Out[n, c, h, w] += In[n, c, h + r, w + s] * K[c, r, s]", "n h w c r s")


class DepthwiseConv2DNhwcHwcm(Strided2D, name="linalg.depthwise_conv_2d_nhwc_hwcm"):
    formula = Formula(
        "Out[n, h, w, c, m] += In[n, h + r, w + s, c] * K[r, s, c, m]", "n h w c m r s"
    )


class DepthwiseConv2DNhwcHwcmQ(Strided2D, name="linalg.depthwise_conv_2d_nhwc_hwcm_q"):
    formula = Formula(
        "Out[n, h, w, c, m] += (In[n, h + r, w + s, c] - in_zero) * (K[r, s, c, m] - k_zero)",
        "n h w c m r s",
    )


class DepthwiseConv3DNdhwcDhwc(Strided3D, name="linalg.depthwise_conv_3d_ndhwc_dhwc"):
    formula = Formula(
        "Out[n, d, h, w, c] += In[n, d + t, h + r, w + s, c] * K[t, r, s, c]", "n d h w t r s c"
    )


class DepthwiseConv3DNcdhwCdhw(Strided3D, name="linalg.depthwise_conv_3d_ncdhw_cdhw"):
    formula = Formula(
        "Out[n, c, d, h, w] += In[n, c, d + t, h + r, w + s] * K[c, t, r, s]", "n d h w t r s c"
    )


class DepthwiseConv3DNdhwcDhwcm(Strided3D, name="linalg.depthwise_conv_3d_ndhwc_dhwcm"):
    formula = Formula(
        "Out[n, d, h, w, c, m] += In[n, d + t, h + r, w + s, c] * K[t, r, s, c, m]",
        "n d h w m t r s c",
    )


class PoolingNwcSum(Strided1D, name="linalg.pooling_nwc_sum"):
    formula = Formula("Out[n, w, c] += In[n, w + s, c]", "n w c s", window="s")


class PoolingNwcMax(Strided1D, name="linalg.pooling_nwc_max"):
    formula = Formula("Out[n, w, c] = max_signed(Out, In[n, w + s, c])", "n w c s", window="s")


class PoolingNwcMaxUnsigned(Strided1D, name="linalg.pooling_nwc_max_unsigned"):
    formula = Formula("Out[n, w, c] = max_unsigned(Out, In[n, w + s, c])", "n w c s", window="s")
    unsigned = True


class PoolingNwcMin(Strided1D, name="linalg.pooling_nwc_min"):
    formula = Formula("Out[n, w, c] = min_signed(Out, In[n, w + s, c])", "n w c s", window="s")


class PoolingNwcMinUnsigned(Strided1D, name="linalg.pooling_nwc_min_unsigned"):
    formula = Formula("Out[n, w, c] = min_unsigned(Out, In[n, w + s, c])", "n w c s", window="s")
    unsigned = True


class PoolingNcwSum(Strided1D, name="linalg.pooling_ncw_sum"):
    formula = Formula("Out[n, c, w] += In[n, c, w + s]", "n c w s", window="s")


class PoolingNcwMax(Strided1D, name="linalg.pooling_ncw_max"):
    formula = Formula("Out[n, c, w] = max_signed(Out, In[n, c, w + s])", "n c w s", window="s")


class PoolingNhwcSum(Strided2D, name="linalg.pooling_nhwc_sum"):
    formula = Formula("Out[n, h, w, c] += In[n, h + r, w + s, c]", "n h w c r s", window="r s")


class PoolingNhwcMax(Strided2D, name="linalg.pooling_nhwc_max"):
    formula = Formula(
        "Out[n, h, w, c] = max_signed(Out, In[n, h + r, w + s, c])", "n h w c r s", window="r s"
    )


class PoolingNhwcMaxUnsigned(Strided2D, name="linalg.pooling_nhwc_max_unsigned"):
    formula = Formula(
        "Out[n, h, w, c] = max_unsigned(Out, In[n, h + r, w + s, c])", "n h w c r s", window="r s"
    )
    unsigned = True


class PoolingNhwcMin(Strided2D, name="linalg.pooling_nhwc_min"):
    formula = Formula(
        "Out[n, h, w, c] = min_signed(Out, In[n, h + r, w + s, c])", "n h w c r s", window="r s"
    )


class PoolingNhwcMinUnsigned(Strided2D, name="linalg.pooling_nhwc_min_unsigned"):
    formula = Formula(
        "Out[n, h, w, c] = min_unsigned(Out, In[n, h + r, w + s, c])", "n h w c r s", window="r s"
    )
    unsigned = True


class PoolingNchwSum(Strided2D, name="linalg.pooling_nchw_sum"):
    formula = Formula("Out[n, c, h, w] += In[n, c, h + r, w + s]", "n c h w r s", window="r s")


class PoolingNchwMax(Strided2D, name="linalg.pooling_nchw_max"):
    formula = Formula(
        "Out[n, c, h, w] = max_signed(Out, In[n, c, h + r, w + s])", "n c h w r s", window="r s"
    )


class PoolingNdhwcSum(Strided3D, name="linalg.pooling_ndhwc_sum"):
    formula = Formula(
        "Out[n, d, h, w, c] += In[n, d + t, h + r, w + s, c]", "n d h w c t r s", window="t r s"
    )


class PoolingNdhwcMax(Strided3D, name="linalg.pooling_ndhwc_max"):
    formula = Formula(
        "Out[n, d, h, w, c] = max_signed(Out, In[n, d + t, h + r, w + s, c])",
        "n d h w c t r s",
        window="t r s",
    )


class PoolingNdhwcMin(Strided3D, name="linalg.pooling_ndhwc_min"):
    formula = Formula(
        "Out[n, d, h, w, c] = min_signed(Out, In[n, d + t, h + r, w + s, c])",
        "n d h w c t r s",
        window="t r s",
    )
