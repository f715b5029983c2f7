"""Configures lit: `lit test` runs every .mlir and .test file under test/."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]  # lit provides them.
root = Path(__file__).parent

config.name = "pyopt"
config.test_format = lit.formats.ShTest()
config.suffixes = [".mlir", ".test"]
config.excludes = ["Inputs", "unit"]
config.test_source_root = str(root)
config.test_exec_root = str(root / ".lit")

# The tools under test are those installed beside lit, whether or not its environment is active.
config.environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
config.substitutions += [(r"\bFileCheck\b", "filecheck"), ("%examples", str(root / "examples"))]
for variable in ("HOME", "XDG_CACHE_HOME"):
    if variable in os.environ:
        config.environment[variable] = os.environ[variable]

for tool in [
    "chromium",
    "llc-22",
    *(f"mlir-opt-{release}" for release in (13, 14, 15, 16, 19, 22)),
]:
    if shutil.which(tool):
        config.available_features.add(tool)

if "compare" in lit_config.params:
    sys.path.append(str(root / "test"))
    from comparison import Comparison

    config.test_format = Comparison()
    config.excludes.append("differences")  # Their own RUN lines ask both tools.
    config.test_exec_root = str(root / ".lit/compare")
