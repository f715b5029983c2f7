"""Adds the parse tables to a wheel, so that not even the first run has to compile a grammar."""

import os
import shutil
import subprocess
import sys
from tempfile import TemporaryDirectory

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithTables(build_py):
    def run(self) -> None:
        # setuptools builds over its last build, which would leave old modules and tables in.
        shutil.rmtree(f"{self.build_lib}/pyopt", ignore_errors=True)
        super().run()
        if not self.editable_mode:  # There the grammars may change, and the user's cache serves.
            with TemporaryDirectory() as cache:
                subprocess.run(
                    [sys.executable, "-B", "-m", "pyopt.syntax.precompile"],
                    cwd=self.build_lib,
                    env=os.environ | {"XDG_CACHE_HOME": cache},
                    check=True,
                )
                shutil.copytree(
                    f"{cache}/pyopt", f"{self.build_lib}/pyopt/grammar", dirs_exist_ok=True
                )


setup(cmdclass={"build_py": BuildWithTables})
