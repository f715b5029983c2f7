"""A pass's options: its function's keyword-only parameters, given as `a=1 b=2,3 flag`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import NoneType, UnionType
from typing import Literal, NamedTuple, Union, get_args, get_origin

from ..ir.registry import OPS, find_op
from ..plain import plain

BOOLEANS = {"": True, "true": True, "1": True, "false": False, "0": False}
_CLOSERS = {"{": "}", "(": ")", "[": "]", '"': '"', "'": "'"}
REQUIRED = object()


class OptionError(Exception):
    """A mistake in a pipeline, or in the options of a pass."""


class OpName(str):
    """The annotation of an option that names a known op."""


class Option(NamedTuple):
    parameter: str
    type: object
    default: object

    @property
    def name(self) -> str:
        return self.parameter.rstrip("_").replace("_", "-")

    @property
    def placeholder(self) -> str:
        """What a value looks like, for the help."""
        return _placeholder(self.type)

    def convert(self, text: str) -> object:
        try:
            return _convert(self.type, text)
        except (ValueError, KeyError):
            raise OptionError(
                f"'{text}' is invalid for the option '{self.name}', which takes {self.placeholder}"
            ) from None

    def accept(self, value: object) -> object:
        """A value from Python, where one item may stand for a list."""
        value, element = plain(value), _element_type(self.type)
        if element and isinstance(value, str):
            return self.convert(value)
        if element and isinstance(value, int | float):
            value = (value,)
        if OpName in (self.type, element) and value:
            self.convert(spell_value(value))
        return value


def options_of(function: Callable[..., object]) -> dict[str, Option]:
    code, defaults = function.__code__, function.__kwdefaults__ or {}
    options = []
    for parameter in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]:
        default = defaults.get(parameter, REQUIRED)
        annotation = function.__annotations__.get(parameter, type(default))
        if isinstance(annotation, str):
            # Unlike `get_type_hints`, this leaves the other annotations alone.
            annotation = eval(annotation, {"Sequence": Sequence, **function.__globals__})
        options.append(Option(parameter, _without_none(annotation), default))
    return {option.name: option for option in options}


def parse_options(text: str, options: Mapping[str, Option]) -> dict[str, object]:
    """Keyword arguments for the function that has these options."""
    values = {}
    for item in split_outside_brackets(text, " \t\n"):
        if not item:
            continue
        name, _, value = item.partition("=")
        if name not in options:
            raise OptionError(f"no such option {name}{did_you_mean(name, options)}")
        values[options[name].parameter] = options[name].convert(value)
    return values


def spell_value(value: object) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(spell_value, value))
    if isinstance(value, str):
        return f"{{{value}}}" if " " in value else value
    return str(value).lower()


def split_outside_brackets(text: str, separators: str) -> list[str]:
    parts = []
    closers: list[str] = []
    start = 0
    for position, character in enumerate(text):
        if closers and character == closers[-1]:
            closers.pop()
        elif closers and closers[-1] in "\"'":
            continue
        elif character in _CLOSERS:
            closers.append(_CLOSERS[character])
        elif not closers and character in separators:
            parts.append(text[start:position])
            start = position + 1
    if closers:
        raise OptionError(f"missing closing '{closers[-1]}' in '{text}'")
    return [*parts, text[start:]]


def did_you_mean(name: str, known: Iterable[str], prefix: str = "") -> str:
    """A suggestion to end a message with, or nothing."""
    from difflib import get_close_matches

    nearest = get_close_matches(name, list(known), n=1)
    return f"; did you mean '{prefix}{nearest[0]}'?" if nearest else ""


def _without_none(annotation: object) -> object:
    if get_origin(annotation) in (Union, UnionType):
        return next(choice for choice in get_args(annotation) if choice is not NoneType)
    return annotation


def _element_type(annotation: object) -> object | None:
    if annotation in (list, tuple):
        return str
    return get_args(annotation)[0] if get_origin(annotation) in (Sequence, list, tuple) else None


def _convert(annotation: object, text: str) -> object:
    if len(text) > 1 and text[0] in "{\"'" and text[-1] == _CLOSERS[text[0]]:
        text = text[1:-1]
    if element := _element_type(annotation):
        items = split_outside_brackets(text, ",") if text else []
        return tuple([_convert(element, item.strip()) for item in items])
    if get_origin(annotation) is Literal:
        return {str(choice): choice for choice in get_args(annotation)}[text]
    if annotation is bool:
        return BOOLEANS[text.lower()]
    if annotation is OpName and text and find_op(text) is None:
        raise OptionError(f"there is no op '{text}'{did_you_mean(text, OPS)}")
    if annotation is int:
        return int(text)
    return float(text) if annotation is float else text


def _placeholder(annotation: object) -> str:
    if element := _element_type(annotation):
        return f"{_placeholder(element)},..."
    if get_origin(annotation) is Literal:
        return "|".join(map(str, get_args(annotation)))
    names: dict[object, str] = {bool: "true|false", int: "INT", float: "FLOAT"}
    return names.get(annotation, "TEXT")
