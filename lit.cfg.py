"""Configures lit: `lit test` runs every .mlir and .test file under test/."""

import os
import shutil
import sysconfig
from pathlib import Path

import lit.formats

config = globals()["config"]  # lit provides it.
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
