"""The dialect's attributes, and the kinds of its ops' properties.

Those that pyopt has no use for, such as debug information, are kept as text.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from ...ir.attributes import Attribute, EnumAttr, FlagsAttr, IntegerAttr
from ...ir.constraints import ANY_ATTR, Kind, attribute_kind, numbered_kind
from ...ir.fields import OptionalProperty
from ...ir.native import Native
from ...ir.types import I32
from ...syntax.formats import Directive, Writer
from ...syntax.formats.spellings import read_case
from ...syntax.formats.symbols import Param, ParametricAttr
from ...syntax.tokens import Token

if TYPE_CHECKING:
    from ...syntax.reader import Reader

Flags = tuple[str, ...]


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


class FastMath(FlagsAttr):
    __slots__ = ()
    mnemonic, cpp_name = "llvm.fastmath", "::mlir::LLVM::FastmathFlags"
    cases = _words("nnan ninf nsz arcp contract afn reassoc")
    everything, separator = "fast", ", "


class Linkage(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "llvm.linkage", "::mlir::LLVM::linkage::Linkage"
    cases = _words(
        "external available_externally linkonce linkonce_odr weak weak_odr appending internal "
        "private extern_weak common"
    )


class CallingConvention(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "llvm.cconv", "::mlir::LLVM::cconv::CConv"
    cases = _words(
        "ccc fastcc coldcc cc_10 cc_11 anyregcc preserve_mostcc preserve_allcc swiftcc "
        "cxx_fast_tlscc tailcc cfguard_checkcc swifttailcc x86_stdcallcc x86_fastcallcc arm_apcscc "
        "arm_aapcscc arm_aapcs_vfpcc msp430_intrcc x86_thiscallcc ptx_kernelcc ptx_devicecc "
        "spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc hhvmcc "
        "hhvm_ccc x86_intrcc avr_intrcc avr_signalcc avr_builtincc amdgpu_vscc amdgpu_gscc "
        "amdgpu_pscc amdgpu_cscc amdgpu_kernelcc x86_regcallcc amdgpu_hscc msp430_builtincc "
        "amdgpu_lscc amdgpu_escc aarch64_vectorcallcc aarch64_sve_vectorcallcc "
        "wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc"
    )


class TailCallKind(EnumAttr):
    __slots__ = ()
    mnemonic, cpp_name = "llvm.tailcallkind", "::mlir::LLVM::tailcallkind::TailCallKind"
    cases = ("none", "tail", "musttail", "notail")


_ACCESSES = ("none", "read", "write", "readwrite")


class MemoryEffects(ParametricAttr):
    mnemonic, format = "llvm.memory_effects", "`<` struct(params) `>`"
    other, argMem, inaccessibleMem = Param(_ACCESSES), Param(_ACCESSES), Param(_ACCESSES)
    errnoMem, targetMem0, targetMem1 = Param(_ACCESSES), Param(_ACCESSES), Param(_ACCESSES)


class VScaleRange(ParametricAttr):
    mnemonic, format = "llvm.vscale_range", "`<` struct(params) `>`"
    minRange, maxRange = Param(IntegerAttr), Param(IntegerAttr)


class UndefAttr(ParametricAttr):
    mnemonic = "llvm.undef"


class PoisonAttr(ParametricAttr):
    mnemonic = "llvm.poison"


class ZeroAttr(ParametricAttr):
    mnemonic = "llvm.zero"


STRICT, EXTERNAL = FastMath(), Linkage("external")
C_CONVENTION, NO_TAIL_CALL = CallingConvention("ccc"), TailCallKind("none")
NO_MEMORY_EFFECTS = MemoryEffects(*["none"] * 6)

FASTMATH = attribute_kind("LLVM fastmath flags", FastMath)
LINKAGE = attribute_kind("LLVM Linkage specification", Linkage)
CONVENTION = attribute_kind("LLVM Calling Convention specification", CallingConvention)
TAIL_CALL = attribute_kind("LLVM Calling Convention specification", TailCallKind)
MEMORY_EFFECTS = attribute_kind("LLVM memory effects", MemoryEffects)

# An empty case is the one that goes without saying, or a number that is not in use.
VISIBILITY = numbered_kind("LLVM GlobalValue Visibility", ("", "hidden", "protected"))
UNNAMED_ADDR = numbered_kind(
    "LLVM GlobalValue UnnamedAddr", ("", "local_unnamed_addr", "unnamed_addr")
)
ORDERING = numbered_kind(
    "Atomic ordering for LLVM's memory model",
    ("not_atomic", "unordered", "monotonic", "", "acquire", "release", "acq_rel", "seq_cst"),
)
ATOMIC_OPERATION = numbered_kind(
    "llvm.atomicrmw binary operations",
    _words(
        "xchg add sub _and nand _or _xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap "
        "usub_cond usub_sat fmaximum fminimum"
    ),
)
ROUNDING = numbered_kind(
    "LLVM Rounding Mode",
    ("towardzero", "tonearest", "upward", "downward", "tonearestaway", "", "", "dynamic"),
)
EXCEPTIONS = numbered_kind("LLVM Exception Behavior", ("ignore", "maytrap", "strict"))


def kept_as_text(key: str | None = None) -> OptionalProperty[Attribute]:
    """A property, such as metadata, that is only read and printed again."""
    return OptionalProperty(ANY_ATTR, key=key)


def _bits_kind(summary: str, bits: Mapping[str, int]) -> Kind[Flags]:
    """Flags that are stored as one number. A flag hides the later ones that it includes."""

    def decode(attribute: IntegerAttr) -> Flags:
        names, left = [], attribute.value
        for name, mask in bits.items():
            if left & mask == mask:
                names.append(name)
                left &= ~mask
        return tuple(names)

    def encode(names: Iterable[str]) -> IntegerAttr:
        number = 0
        for name in names:
            number |= bits.get(name, 0)
        return IntegerAttr(number, I32)

    def accepts(attribute: object) -> bool:
        return isinstance(attribute, IntegerAttr) and attribute is encode(decode(attribute))

    return Native(Kind(summary, accepts, decode, encode, IntegerAttr), "i32")


OVERFLOW = _bits_kind("LLVM integer overflow flags", {"nsw": 1, "nuw": 2})
NO_WRAP = _bits_kind("::mlir::LLVM::GEPNoWrapFlags", {"inbounds": 3, "nusw": 2, "nuw": 4})


class LLVMOverflow(Directive):
    """`nsw, nuw`."""

    rule, separator = "comma{WORD}", ", "
    cases: ClassVar[Flags] = ("none", "nsw", "nuw")

    @classmethod
    def parse(cls, r: Reader, words: list[Token]) -> Flags:
        return tuple([read_case(r, word, "flags", cls.cases) for word in words])

    @classmethod
    def print(cls, p: Writer, flags: Flags) -> None:
        p.write(cls.separator.join(flags))


class LLVMNoWrap(LLVMOverflow):
    """`inbounds|nuw`."""

    rule, separator = 'flags\nflags: WORD -> first | flags "|" WORD -> append', "|"
    starts = cases = ("none", "inbounds", "nusw", "nuw")
