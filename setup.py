"""Adds the parse tables to a wheel, so that not even the first run has to compile a grammar."""

import subprocess
import sys

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithTables(build_py):
    def run(self) -> None:
        super().run()
        if not self.editable_mode:  # There the grammars may change, and the user's cache serves.
            script = "from pyopt.syntax.tables import ship_tables; ship_tables()"
            subprocess.run([sys.executable, "-B", "-c", script], cwd=self.build_lib, check=True)


setup(cmdclass={"build_py": BuildWithTables})
