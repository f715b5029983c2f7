"""Affine expressions keep their meaning, maps have their algebra, and systems prove only truths."""

import itertools
import operator
import random

import numpy as np
import pytest

from pyopt.ir import Diagnostic
from pyopt.ir.affine import AffineMap, IntegerSet, constant, dim, dims, symbol
from pyopt.ir.affine.system import System
from pyopt.ir.locations import Source
from pyopt.syntax.reader import parse

i, j, k = dims(3)
n = symbol(0)


def random_expr(rng, depth, pure=False):
    """An expression, and a plain Python function of (i, j, n) that computes it."""
    if depth == 0:
        position, number = rng.randrange(4), rng.randint(-4, 8)
        return (i, j, n, constant(number))[position], lambda *point: (*point, number)[position]
    lhs, f = random_expr(rng, depth - 1, pure)
    if rng.random() < 0.45:
        rhs, g = random_expr(rng, rng.randrange(depth), pure)
        combine = rng.choice([operator.add, operator.sub])
        return combine(lhs, rhs), lambda *point: combine(f(*point), g(*point))
    number = rng.choice([2, 3, 4, 8] if pure else [2, 3, 4, None, None])
    rhs = n if number is None else constant(number)
    if rng.random() < 0.25:
        return lhs.ceildiv(rhs), lambda *point: -(-f(*point) // (number or point[2]))
    combine = rng.choice([operator.mul, operator.floordiv, operator.mod])
    return combine(lhs, rhs), lambda *point: combine(f(*point), number or point[2])


def test_building_and_simplifying_keep_the_value():
    rng = random.Random(0)
    points = np.array(list(itertools.product(range(-5, 9, 3), range(-2, 7, 2), (1, 2, 5)))).T
    for _ in range(1500):
        expr, function = random_expr(rng, 4)
        for form in expr, expr.simplified():
            assert np.all(form.evaluate(points[:2], points[2:]) == function(*points)), form
        assert np.all(function(*points) % (expr.known_divisor or 1) == 0), expr


def test_simplifying_collects_like_terms():
    assert ((i + j) * 2 - j + n - i).simplified() is i + j + n
    assert ((i * 4 + 2) // 8).simplified() is (i * 2 + 1) // 4


def test_linear_form():
    assert ((i + 3) * 2 - n).linear_form() == ({i: 2, n: -1}, 6)
    assert (i // 2).linear_form() is None


def test_direction():
    expr = i // 2 - j * 3 + k % 4
    assert [expr.direction(x) for x in (i, j, k, n)] == [1, -1, None, 0]


def test_permutations():
    rotation = AffineMap.permutation([1, 2, 0])
    assert rotation.is_permutation and rotation.select("abc") == ["b", "c", "a"]
    assert rotation.inverse_permutation().compose(rotation).is_identity
    projection = AffineMap(3, 0, [k, i])
    assert projection.is_projected_permutation and not projection.is_permutation
    assert projection.inverse_permutation() is None
    assert not AffineMap.of(i, i).is_projected_permutation


def test_composition_keeps_both_maps_symbols():
    composed = AffineMap.of(i + n).compose(AffineMap.of(i * 2 + j - n))
    assert composed.evaluate([1, 2, 100, 10]) == [94]


def test_dropping_inputs_and_results():
    map = AffineMap(3, 2, [k + symbol(1), i])
    assert map.without_dims([1]).without_unused_symbols() is AffineMap(2, 1, [j + n, i])
    assert AffineMap.concat([map.submap([1]), map.without_results([1])]).num_symbols == 4


def test_set_membership():
    evens = IntegerSet(1, 0, [i, i % 2], [False, True])
    assert [x for x in range(-2, 5) if evens.contains([x])] == [0, 2, 4]


def test_bounds_from_a_system_hold_at_every_point():
    rng = random.Random(1)
    box = list(itertools.product(range(5), repeat=3))
    for _ in range(150):
        (fact, holds), (goal, value) = random_expr(rng, 2, True), random_expr(rng, 2, True)
        system = System()
        for variable in i, j, n:
            system.assume_at_least(variable, 0)
            system.assume_at_most(variable, 4)
        system.assume_at_least(fact, 0)
        if values := [value(*point) for point in box if holds(*point) >= 0]:
            assert not system.is_contradictory
            assert system.minimum(goal) <= min(values) and max(values) <= system.maximum(goal)


def test_a_system_knows_that_its_points_are_integers():
    system = System()
    system.assume_equal(dim(0) * 2, n * 4 + 1)
    assert system.is_contradictory


def test_deep_expressions_are_refused():
    def nested(depth):
        text = "(" * depth + "i" + " ceildiv 3)" * depth
        return Source("deep.mlir", f"#m = affine_map<(i) -> ({text})>")

    parse(nested(200))
    with pytest.raises(Diagnostic, match="affine expressions nest more than"):
        parse(nested(5000))
