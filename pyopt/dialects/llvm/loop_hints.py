"""`#llvm.loop_annotation` and its parts: what a loop's back edge tells LLVM's optimizer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from ...ir.attributes import DistinctAttr, IntegerAttr
from ...ir.constraints import attribute_kind
from ...ir.interned import Show
from ...ir.locations import FusedLocation
from ...ir.types import I1
from ...syntax.formats.spellings import Checked
from ...syntax.formats.symbols import Param, ParametricAttr, Params

if TYPE_CHECKING:
    from ...syntax.reader import Reader


class _Switch(Param[Any]):
    """`true` or `false`, which may also be written as an `i1` or through an alias."""

    def __init__(self) -> None:
        super().__init__(IntegerAttr, default=None)


def _optional(kind: type) -> Param[Any]:
    return Param(kind, default=None)


def _followup() -> Param[Any]:
    """The annotation of a loop that the transformation makes."""
    return Param(lambda: LoopAnnotation, default=None)


class _Hint(ParametricAttr):
    format = "`<` struct(params) `>`"

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.alias_prefix = cls.mnemonic.replace("llvm.", "#")

    def verify(self) -> None:
        for name, param in self.params.items():
            value = getattr(self, name)
            if isinstance(param, _Switch) and value is not None and value.type is not I1:
                raise ValueError("invalid kind of attribute specified")


class AccessGroup(_Hint):
    """Its id is kept as text: in bytecode, a `DistinctAttr` would differ at each mention."""

    mnemonic = "llvm.access_group"
    id = Param(str)

    @classmethod
    def read_parameters(cls, r: Reader) -> Self:
        for word in ("<", "id", "="):
            if not r.accept(word):
                raise r.missing(f"expected '{word}'")
        id = Checked("attribute", DistinctAttr).read(r)
        if not r.accept(">"):
            raise r.missing("expected '>'")
        newest_first = reversed(r.state.distinct.items())  # It has usually just been defined.
        number = next(number for number, each in newest_first if each is id)
        return cls(id.spell(str, str(number)))

    def parameters_text(self, show: Show) -> str:
        return f"<id = {self.id}>"


class Vectorize(_Hint):
    mnemonic = "llvm.loop_vectorize"
    disable, predicateEnable, scalableEnable = _Switch(), _Switch(), _Switch()
    width = _optional(IntegerAttr)
    followupVectorized, followupEpilogue, followupAll = _followup(), _followup(), _followup()


class Interleave(_Hint):
    mnemonic = "llvm.loop_interleave"
    count = Param(IntegerAttr)


class Unroll(_Hint):
    mnemonic = "llvm.loop_unroll"
    disable, count, runtimeDisable, full = _Switch(), _optional(IntegerAttr), _Switch(), _Switch()
    followupUnrolled, followupRemainder, followupAll = _followup(), _followup(), _followup()


class UnrollAndJam(_Hint):
    mnemonic = "llvm.loop_unroll_and_jam"
    disable, count = _Switch(), _optional(IntegerAttr)
    followupOuter, followupInner = _followup(), _followup()
    followupRemainderOuter, followupRemainderInner = _followup(), _followup()
    followupAll = _followup()


class Licm(_Hint):
    mnemonic = "llvm.loop_licm"
    disable, versioningDisable = _Switch(), _Switch()


class Distribute(_Hint):
    mnemonic = "llvm.loop_distribute"
    disable, followupCoincident, followupSequential = _Switch(), _followup(), _followup()
    followupFallback, followupAll = _followup(), _followup()


class Pipeline(_Hint):
    mnemonic = "llvm.loop_pipeline"
    disable, initiationinterval = _Switch(), _optional(IntegerAttr)


class Peeled(_Hint):
    mnemonic = "llvm.loop_peeled"
    count = _optional(IntegerAttr)


class Unswitch(_Hint):
    mnemonic = "llvm.loop_unswitch"
    partialDisable = _Switch()


class LoopAnnotation(_Hint):
    mnemonic = "llvm.loop_annotation"
    disableNonforced = _Switch()
    vectorize, interleave = _optional(Vectorize), _optional(Interleave)
    unroll, unrollAndJam = _optional(Unroll), _optional(UnrollAndJam)
    licm, distribute, pipeline = _optional(Licm), _optional(Distribute), _optional(Pipeline)
    peeled, unswitch = _optional(Peeled), _optional(Unswitch)
    mustProgress, isVectorized = _Switch(), _Switch()
    startLoc, endLoc = _optional(FusedLocation), _optional(FusedLocation)
    parallelAccesses = Params(AccessGroup)


LOOP_ANNOTATION = attribute_kind("", LoopAnnotation)  # mlir-opt's error names no constraint.
