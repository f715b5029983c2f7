"""The syntaxes before today's. A valid current file never loads this package.

`table` lists the changes, `reader` and `printer` apply them, and the other modules hold the forms
and rewrites that the table names.
"""

from .printer import print_old_file
from .reader import read_old_file

__all__ = ["print_old_file", "read_old_file"]
