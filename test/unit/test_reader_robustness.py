"""Damaged, extreme and oddly saved input: a located error or valid output, and nothing else."""

import random
import re
from pathlib import Path

import pytest

from pyopt.api import parse, parse_file, to_text
from pyopt.ir import Diagnostic
from pyopt.syntax.driver import MAX_NESTING
from pyopt.syntax.tokens import repeated

TESTS = Path(__file__).parent.parent
TOKEN = re.compile(r'\s*(?:"[^"\n]*"|[%^#!@]?[\w.]+|->|\S)')
STRAYS = [*'()[]<>{},:=?*-"\\\0é', "0", "-1", "1.5", "9" * 30, "i1", "f32", "%x", "^b", "#a", "@f"]


def printed(text, **options):
    return to_text(parse(text, allow_unregistered=True), **options)


def holding(attribute):
    return f'"case.x"() {{a = {attribute}}} : () -> ()'


def valid_paragraphs(path, rng, count):
    """Parts of a lit test that are valid by themselves."""
    text = re.sub(r"(?m)^\s*//.*\n", "\n", path.read_text(errors="replace"))
    paragraphs = [part for part in re.split(r"\n\n+(?=\S)", text) if 0 < len(part.strip()) < 1500]
    rng.shuffle(paragraphs)
    found = []
    for paragraph in paragraphs[: 3 * count]:
        try:
            printed(paragraph)
        except Diagnostic:
            continue
        found.append(paragraph)
    return found[:count]


def damaged(text, rng):
    tokens = TOKEN.findall(text)
    at = rng.randrange(len(tokens))
    if rng.random() < 0.15:
        return text[: rng.randrange(len(text))]
    tokens[at] = rng.choice(["", tokens[at] * 2, rng.choice(tokens), rng.choice(STRAYS)])
    return "".join(tokens)


@pytest.mark.parametrize(
    "folder",
    sorted({path.parent for path in TESTS.rglob("*.mlir")}),
    ids=lambda folder: str(folder.relative_to(TESTS)),
)
def test_damaged_text_is_refused_with_a_place_or_prints_stably(folder):
    for path in sorted(folder.glob("*.mlir")):
        rng = random.Random(path.name)
        for paragraph in valid_paragraphs(path, rng, count=3):
            for text in [paragraph, *[damaged(paragraph, rng) for _ in range(10)]]:
                try:
                    output = printed(text)
                except Diagnostic as error:
                    assert error.location.file_location(), text
                else:
                    assert printed(output) == output, text
                    assert printed(printed(text, generic=True)) == output, text


def alias_chain(depth):
    links = [f'#at{n + 1} = loc("call"(#at{n}))\n' for n in range(depth)]
    return "".join(['#at0 = loc("start")\n', *links, holding(f"#at{depth}")])


NESTINGS = {
    "regions": lambda n: "module {" * n + "}" * n,
    "types": lambda n: holding("tuple<" * n + ">" * n),
    "attributes": lambda n: holding("{a = [" * (n // 2) + "]}" * (n // 2)),
    "locations": lambda n: holding("loc(" + '"a"(' * n + '"b"' + ")" * n + ")"),
    "elements": lambda n: holding(f"dense<{'[' * n}1{']' * n}> : tensor<{'1x' * n}i8>"),
    "aliases": alias_chain,
}


@pytest.mark.parametrize("kind", NESTINGS)
def test_nesting_works_up_to_the_limit_and_is_refused_past_it(kind):
    output = printed(NESTINGS[kind](MAX_NESTING - 4))
    assert printed(output) == output
    with pytest.raises(Diagnostic, match=f"{kind} nest more than {MAX_NESTING} deep"):
        printed(NESTINGS[kind](5000))


def test_an_integer_may_have_more_digits_than_python_converts():
    digits = "1234567890" * 500
    assert f"-{digits} : i20000" in printed(holding(f"-{digits} : i20000"))
    with pytest.raises(Diagnostic, match="integer constant out of range"):
        printed(holding(digits))


SAMPLE = b"// comment\nfunc.func @f() {\n  return\n}\n"


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.replace(b"\n", b"\r\n"),
        SAMPLE.replace(b" ", b"\t"),
        SAMPLE.replace(b"comment", b"caf\xe9 \xff\0"),
        b"\xef\xbb\xbf" + SAMPLE,
        SAMPLE.rstrip(),
    ],
    ids=["crlf", "tabs", "latin-1", "bom", "no-final-newline"],
)
def test_how_a_file_was_saved_does_not_matter(saved, tmp_path):
    path = tmp_path / "input.mlir"
    path.write_bytes(saved)
    assert to_text(parse_file(path)) == printed(SAMPLE.decode())


def test_a_repeat_ends_after_its_last_whole_match():
    assert re.match(repeated("ab?c"), "aca")[0] == "ac"
    assert re.match("a" + repeated("(?<=x)y"), "ab")[0] == "a"


def test_no_group_is_repeated_possessively_but_by_the_helper():
    """Written by hand, such a repeat works here and perhaps not under an early Python 3.11."""
    possessive = re.compile(r"(?<!\\)\)([*+?]|\{+[0-9,]+\}+)\+")
    sources = [*TESTS.parent.glob("pyopt/**/*.py"), *TESTS.parent.glob("passes/**/*.py")]
    assert sources
    assert [path.name for path in sources if possessive.search(path.read_text())] == []
