"""Arithmetic on lists of positions: permutations, groups of neighbours, and row-major order."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise


def is_permutation(numbers: Sequence[int], length: int | None = None) -> bool:
    """Whether they are 0 to `length - 1`, in any order. By default the length is their own."""
    return sorted(numbers) == list(range(len(numbers) if length is None else length))


def inverse_permutation(permutation: Sequence[int]) -> list[int]:
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def consecutive_groups(lengths: Iterable[int]) -> list[list[int]]:
    """[2, 1] -> [[0, 1], [2]]"""
    return [list(range(*span)) for span in pairwise(accumulate(lengths, initial=0))]


def flat_position(shape: Sequence[int], indices: Sequence[int]) -> int | None:
    """The place in row-major order; None unless the indices are known to be in bounds."""
    position = 0
    for size, index in zip(shape, indices):
        if not 0 <= index < size:
            return None
        position = position * size + index
    return position
