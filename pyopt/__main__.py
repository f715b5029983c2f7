"""`python -m pyopt` is the `pyopt` command."""

from .cli.opt import main

main()
