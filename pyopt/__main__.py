"""The `pyopt` command, which is also `python -m pyopt`. Most of a small run is spent importing."""

import gc
import sys
from typing import NoReturn

from .cli.imports import BytecodeFinder


def main() -> NoReturn:
    gc.disable()
    sys.meta_path.insert(0, BytecodeFinder())
    from .cli import opt

    opt.main()


if __name__ == "__main__":
    main()
