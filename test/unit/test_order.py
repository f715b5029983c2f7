"""Ops' order numbers, which must rise along a block wherever ops are inserted."""

import random
from itertools import pairwise

import pytest

from pyopt.ir import Block, Op

ANCHORS = {
    "before one op": lambda ops, rng: ops[1],
    "after one op": lambda ops, rng: ops[0].next,
    "before the newest": lambda ops, rng: ops[-1],
    "near the newest": lambda ops, rng: rng.choice([ops[-1], ops[-1].next]),
    "anywhere": lambda ops, rng: rng.choice(ops),
}


@pytest.mark.parametrize("anchor", ANCHORS.values(), ids=ANCHORS)
def test_insertions_keep_the_order(anchor):
    block, ops, rng = Block(), [Op(), Op(), Op()], random.Random(0)
    for op in ops:
        block.append(op)
    for _ in range(5000):
        before, op = anchor(ops, rng), Op()
        block.insert(op, before)
        ops.append(op)
        assert before is None or op.is_before(before)
    assert all(a.is_before(b) for a, b in pairwise(block))
