"""LLVM's attributes for arguments and results: the values they take, and the types they suit."""

from __future__ import annotations

from collections.abc import Sequence

from ...ir import Attribute, Op, Type
from ...ir.attributes import DictionaryAttr, IntegerAttr, TypeAttr, UnitAttr
from .types import INTEGER, POINTER

_UNIT, _NUMBER, _TYPE = ("a unit", UnitAttr), ("an integer", IntegerAttr), ("a type", TypeAttr)
_SUBJECTS = {"pointer": POINTER, "integer": INTEGER}
_RULES = {
    f"llvm.{name}": (value, subject)
    for value, subject, names in (
        (_UNIT, "pointer", "nest noalias nocapture nofree nonnull readnone readonly writeonly"),
        (_UNIT, "integer", "signext zeroext"),
        (_UNIT, None, "inreg noundef returned"),
        (_NUMBER, "pointer", "align dereferenceable dereferenceable_or_null"),
        (_NUMBER, None, "alignstack"),
        (_TYPE, "pointer", "byref byval elementtype inalloca preallocated sret"),
    )
    for name in names.split()
}
_ARGUMENTS_ONLY = """
    alignstack allocalign allocptr byref byval inalloca nest nocapture nofree preallocated readnone
    readonly returned sret writeonly
"""
_NOT_FOR_RESULTS = {f"llvm.{name}" for name in _ARGUMENTS_ONLY.split()}


def verify_parameters(
    op: Op, dictionaries: Sequence[DictionaryAttr], types: Sequence[Type], *, of_results: bool
) -> None:
    for dictionary, type in zip(dictionaries, types):
        for key, value in dictionary.items:
            if of_results and key in _NOT_FOR_RESULTS:
                raise op.plain_error(f'"{key}" is not a valid result attribute')
            if key in _RULES and (problem := _misuse(key, value, type)):
                raise op.plain_error(f'"{key}" {problem}')


def _misuse(key: str, value: Attribute, type: Type) -> str | None:
    (description, cls), subject = _RULES[key]
    if not isinstance(value, cls):
        return f"should be {description} attribute"
    if subject and not _SUBJECTS[subject].accepts(type):
        return f"attribute attached to non-{subject} LLVM type"
    return None
