"""Pipelines, and their text: `builtin.module(func.func(cse,canonicalize{top-down=false}))`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from .options import (
    REQUIRED,
    OptionError,
    did_you_mean,
    parse_options,
    spell_value,
    split_outside_brackets,
)
from .registry import PassInfo, find_pass, pass_names

ANY = "any"


class Pass(NamedTuple):
    """A pass with the options that it was given."""

    info: PassInfo
    options: Mapping[str, object]

    @classmethod
    def named(cls, name: str, options: str = "", /, **keywords: object) -> Pass:
        """Takes options as text, as keywords, or both."""
        info = find_pass(name)
        if info is None:
            raise OptionError(
                f"'{name}' does not refer to a registered pass or pass pipeline"
                + did_you_mean(name, pass_names())
            )
        try:
            for keyword, value in keywords.items():
                known = {option.parameter: option for option in info.options.values()}
                if keyword not in known:
                    raise OptionError(f"no such option {keyword}{did_you_mean(keyword, known)}")
                keywords[keyword] = known[keyword].accept(value)
            if options:
                keywords |= parse_options(options, info.options)
            function = info.function
            if function.__code__.co_kwonlyargcount > len(function.__kwdefaults__ or ()):
                for option in info.options.values():
                    if option.default is REQUIRED and option.parameter not in keywords:
                        raise OptionError(f"the option '{option.name}' is required")
        except OptionError as error:
            raise OptionError(f"failed to add `{name}` with options `{options}`: {error}") from None
        return cls(info, keywords)

    @property
    def name(self) -> str:
        return self.info.name

    def __str__(self) -> str:
        """With every option that has a value, given or not."""
        options = sorted(self.info.options.items())
        values = [(name, self.options.get(o.parameter, o.default)) for name, o in options]
        spelt = [f"{name}={spell_value(v)}" for name, v in values if v not in (None, (), "")]
        return f"{self.name}{{{' '.join(spelt)}}}" if spelt else self.name


class Pipeline(NamedTuple):
    """Steps for ops named `anchor`. A nested pipeline runs on the ops directly inside those."""

    anchor: str
    steps: list[Pass | Pipeline]

    def __str__(self) -> str:
        return f"{self.anchor}({','.join(map(str, self.steps))})"


def parse_pipeline(text: str) -> Pipeline:
    """Reads `op.name(steps)`, or bare steps, which are for any op."""
    steps = _parse_steps(text)
    if len(steps) == 1 and isinstance(steps[0], Pipeline):
        return steps[0]
    return Pipeline(ANY, steps)


def _parse_steps(text: str) -> list[Pass | Pipeline]:
    if not text.strip():
        return []
    return [_parse_step(step.strip()) for step in split_outside_brackets(text, ",")]


def _parse_step(text: str) -> Pass | Pipeline:
    opening = min([text.index(bracket) for bracket in "({" if bracket in text], default=len(text))
    name, rest = text[:opening].strip(), text[opening:]
    if not rest:
        return Pass.named(name)
    if rest[0] + rest[-1] == "{}":
        return Pass.named(name, rest[1:-1])
    if rest[0] + rest[-1] == "()":
        return Pipeline(name, _parse_steps(rest[1:-1]))
    raise OptionError(f"expected ',' after parsing pipeline '{text}'")
