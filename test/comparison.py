"""Runs each lit test's `pyopt` commands through mlir-opt too: `lit -sv -Dcompare test`.

Both must accept the same inputs, and print the same bytes for them. A test that differs on purpose
says `// DIFFERS: AREA/NAME`, naming an entry of test/differences. Such a marker excuses the
function or the RUN line that follows it (after the last function: what is outside them), and fails
if that does not differ. Commands with a pass or a flag that mlir-opt lacks are left out.
"""

import difflib
import os
import re
import resource
import subprocess
from collections import namedtuple
from itertools import zip_longest
from pathlib import Path

from lit import ShUtil, Test, TestRunner
from lit.formats import ShTest

ENTRIES = Path(__file__).with_name("differences")
SPLIT = "// -----"
PATIENCE = 3  # In seconds of CPU time: mlir-opt never ends on some inputs.

# Dropped for both tools. Without `--verify-diagnostics`, a rejected chunk just prints nothing.
WATCHING = re.compile(r"--?(verify-(semantics|diagnostics)|strict|budget|vscale|explain|report)\b")
INCOMPARABLE = re.compile(
    r"--?(load-\w+-plugin|emit-bytecode|help|version|list-passes|show-dialects)\b"
)
LACKING = re.compile("Unknown command line argument|does not refer to a registered|no such option")
# The other commands only judge what these and pyopt have made.
PREPARING = {"cat", "cp", "echo", "grep", "head", "mkdir", "printf", "rm", "sed", "tail"}

MARKER = re.compile(r"\bDIFFERS: (\w+/\S+)")
SUBJECT = re.compile(rf"(?P<run>\bRUN:)|^ *\w+\.func [^@\n]*(?P<name>@[\w$.]+)|{SPLIT}|\Z", re.M)
DEFINITION = re.compile(r"^( *)func\.func (@[\w$.]+)(?s:.*?)^\1\}.*\n", re.M)  # As tests write it.
FUNCTION = re.compile(r"^( *)\w+\.func [^@\n]*(@[\w$.]+)(?:.*\{\n(?s:.*?)^\1\})?.*\n", re.M)
ALIAS = re.compile(r"^([#!]\w+) = (.*)\n", re.M)
REST = "the rest"

Place = namedtuple("Place", "chunk name")  # The name is a function's, or REST.


class Replay:
    """Follows a test's RUN lines as far as needed to give each pyopt command its input."""

    def __init__(self, folder, environment, marked):
        self.marked = marked
        self.folder = folder
        self.environment = environment | {"LLVM_DISABLE_SYMBOLIZATION": "1"}

    def run(self, words, piped, cpu_seconds=60):
        return subprocess.run(
            words,
            input=piped,
            capture_output=True,
            cwd=self.folder,
            env=self.environment,
            encoding="latin-1",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds,) * 2),
        )

    def outputs(self, line):
        """Yields the chunks that pyopt and mlir-opt print, for each command that both have."""
        if isinstance(line, ShUtil.Seq):
            yield from self.outputs(line.lhs)
            yield from self.outputs(line.rhs)
            return
        piped = ""
        for command in line.commands:
            words = [str(word) for word in command.args if not WATCHING.match(str(word))]
            tool, *arguments = words[words[0] == "not" :]
            files = {
                sign[0]: self.folder / path for sign, path in command.redirects if not sign[1:]
            }
            if tool == "pyopt" and "-o" in arguments[:-1]:
                at = arguments.index("-o")
                files[">"] = self.folder / arguments[at + 1]
                del arguments[at : at + 2]
            if tool != "pyopt" and tool not in PREPARING:
                break
            given = files["<"].read_text("latin-1") if "<" in files else piped
            piped = self.run([tool, *arguments], given).stdout
            if tool == "pyopt" and (theirs := self.ask_mlir_opt(arguments, given)) is not None:
                yield piped.split(SPLIT + "\n"), theirs
            if ">" in files and words[0] != "not":
                files[">"].write_text(piped, "latin-1")

    def ask_mlir_opt(self, arguments, piped):
        if any(map(INCOMPARABLE.match, arguments)):
            return None
        done = self.run(["mlir-opt-22", *arguments], piped, PATIENCE)
        if LACKING.search(done.stderr) or done.stdout.startswith("OVERVIEW"):  # Any -h... is -help.
            return None
        if done.returncode == 0 or not self.marked:
            return done.stdout.split(SPLIT + "\n")
        # What a marked function or chunk does to mlir-opt must not hide the others.
        flags = [word for word in arguments if not word.endswith("-split-input-file")]
        is_split = flags != arguments
        for path in filter(os.path.isfile, arguments):
            piped = Path(path).read_text("latin-1")
            flags.remove(path)
        if not is_split:
            return [self.salvage(flags, piped)]
        if done.returncode > 0:
            return done.stdout.split(SPLIT + "\n")
        return [self.salvage(flags, chunk) for chunk in piped.split(SPLIT)]

    def salvage(self, flags, text):
        """mlir-opt's output for the text, less those of its marked functions that it fails on."""

        def without(names):
            rest = DEFINITION.sub(lambda found: "" if found[2] in names else found[0], text)
            return self.run(["mlir-opt-22", *flags], rest, PATIENCE).stdout

        suspects = [name for _, name in DEFINITION.findall(text) if name in self.marked]
        output = without(suspects)
        for name in suspects:
            fewer = [other for other in suspects if other != name]
            if better := without(fewer):
                suspects, output = fewer, better
        return output


def parts(output):
    """Each function, and what is left. Aliases are spelt out: one more would renumber them all."""
    aliases = dict(ALIAS.findall(output))
    text = re.sub(r"[#!]\w+", lambda name: aliases.get(name[0], name[0]), ALIAS.sub("", output))
    found = {REST: FUNCTION.sub("", text)}
    for function in FUNCTION.finditer(text):
        found[function[2]] = found.get(function[2], "") + function[0]
    return found


def differing(ours, theirs):
    """The parts of a chunk that are not the same, with both texts."""
    if ours == theirs:
        return {}
    left, right = parts(ours), parts(theirs)
    pairs = {name: (left.get(name, ""), right.get(name, "")) for name in left | right}
    found = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
    return found or {REST: (ours, theirs)}


def markers(text):
    """The entry that is named for each subject: the number of a RUN line, or a place."""
    found = {}
    for marker in MARKER.finditer(text):
        subject = SUBJECT.search(text, marker.end())
        before = text[: subject.start()]
        place = Place(before.count(SPLIT), subject["name"] or REST)
        found[before.count("\n") + 1 if subject["run"] else place] = marker[1]
    return found


def discrepancies(ours, theirs, marked):
    """Yields each part that differs, its two texts, and the marked subjects that excuse it."""
    is_split = len(ours) > 1
    for chunk, outputs in enumerate(zip_longest(ours, theirs, fillvalue="")):
        here = {key.name: key for key in marked if key.chunk == chunk or not is_split}
        if all(outputs):
            for name, texts in differing(*outputs).items():
                yield f"chunk {chunk}, {name}", texts, {here[name]} if name in here else set()
        elif any(outputs):
            # One tool rejects it all. A function's marker must not excuse a file of others.
            is_covered = is_split or parts("".join(outputs)).keys() <= {REST, *here}
            texts = [output and "(accepts it)" for output in outputs]
            yield f"chunk {chunk}", texts, set(here.values()) if is_covered else set()


def complaints(text, runs):
    """What is wrong with a test, given both tools' chunks for each of its RUN lines."""
    marked, used = markers(text), set()
    places = [key for key in marked if isinstance(key, Place)]
    for line, *chunks in runs:
        for part, (ours, theirs), excuses in discrepancies(*chunks, places):
            excuses = excuses or marked.keys() & {line}
            used |= excuses
            if not excuses:
                changes = difflib.unified_diff(
                    theirs.splitlines(), ours.splitlines(), "mlir-opt", "pyopt", lineterm=""
                )
                yield "\n".join([f"RUN at line {line}, {part}:", *changes])
    for subject, entry in marked.items():
        if subject not in used:
            yield f"{subject} is marked with {entry}, but does not differ"
        if not (ENTRIES / f"{entry}.mlir").exists():
            yield f"there is no test/differences/{entry}.mlir"


class Comparison(ShTest):
    def execute(self, test, lit_config):
        script = TestRunner.parseIntegratedTestScript(test)
        if isinstance(script, Test.Result):
            return script
        folder, base = TestRunner.getTempPaths(test)
        os.makedirs(folder, exist_ok=True)
        substitutions = TestRunner.getDefaultSubstitutions(test, folder, base)
        text = Path(test.getSourcePath()).read_text("latin-1")
        marked = {key.name for key in markers(text) if isinstance(key, Place)}
        replay = Replay(Path(folder), test.config.environment, marked)
        runs = []
        for line in TestRunner.applySubstitutions(script, substitutions):
            number, command = re.match(r"%dbg\(\D*(\d+)\)\s*(.*)", line).groups()
            if command:
                parsed = ShUtil.ShParser(command).parse()
                runs += [(int(number), *both) for both in replay.outputs(parsed)]
        found = list(complaints(text, runs))
        return Test.Result(Test.FAIL if found else Test.PASS, "\n\n".join(found))
