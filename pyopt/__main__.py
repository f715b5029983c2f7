"""The `pyopt` command, which is also `python -m pyopt`. Most of a small run is spent importing."""

import gc
from typing import NoReturn


def main() -> NoReturn:
    gc.disable()
    from .cli import opt

    opt.main()


if __name__ == "__main__":
    main()
