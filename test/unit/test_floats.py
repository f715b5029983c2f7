import math
import random
import struct

import pytest

from pyopt.ir.floats import DOUBLE, FORMATS

SMALL = [format for format in FORMATS.values() if format.width <= 8]
HALF, SINGLE, BRAIN = FORMATS["f16"], FORMATS["f32"], FORMATS["bf16"]


@pytest.mark.parametrize("format", SMALL, ids=repr)
def test_every_small_number_survives_a_python_float(format):
    for bits in range(1 << format.width):
        value = format.to_float(bits)
        assert math.isnan(value) == format.is_nan(bits)
        assert format.is_nan(bits) or format.from_float(value) == bits


@pytest.mark.parametrize("name", ["f80", "f128"])
def test_wide_formats_hold_every_double(name):
    wide, rng = FORMATS[name], random.Random(1)
    for bits in [0, 1, 1 << 63, DOUBLE.infinity(), *[rng.getrandbits(62) for _ in range(200)]]:
        widened = wide.convert(bits, DOUBLE)
        assert not widened.inexact
        assert DOUBLE.convert(widened.bits, wide) == (bits, False)


@pytest.mark.parametrize(("format", "low", "high"), [(HALF, -27, 15), (SINGLE, -152, 127)])
def test_rounding_agrees_with_the_hardware(format, low, high):
    rng = random.Random(2)
    for _ in range(2000):
        value = math.ldexp(rng.uniform(-1, 1), rng.randint(low, high))
        expected = int.from_bytes(struct.pack(f"<{format.struct_code}", value), "little")
        assert format.convert(DOUBLE.from_float(value), DOUBLE).bits == expected


@pytest.mark.parametrize(
    ("rounding", "positive", "negative"),
    [
        ("to_nearest_even", 256, -256),
        ("to_nearest_away", 258, -258),
        ("toward_zero", 256, -256),
        ("upward", 258, -256),
        ("downward", 256, -258),
    ],
)
def test_a_tie_in_each_rounding_mode(rounding, positive, negative):
    assert BRAIN.from_int(257, rounding) == (BRAIN.from_float(positive), True)
    assert BRAIN.from_int(-257, rounding) == (BRAIN.from_float(negative), True)


def test_overflow_stops_at_the_largest_number_unless_rounding_leads_away():
    assert HALF.from_int(10**6, "toward_zero").bits == HALF.from_float(65504)
    assert HALF.from_int(10**6, "upward").bits == HALF.infinity()


def test_an_integer_is_rounded_once():
    just_above_a_tie = 2**60 + 2**36 + 1
    assert SINGLE.to_float(SINGLE.from_int(just_above_a_tie).bits) == 2**60 + 2**37


def test_a_nan_keeps_its_payload_and_becomes_quiet():
    assert DOUBLE.convert(0xFF800001, SINGLE).bits == 0xFFF8000020000000
