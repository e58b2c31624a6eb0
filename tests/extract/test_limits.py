"""Finding what a reader takes, with Python functions in the place of Rust's."""

import time

import pytest

from serdewire.extract.tracing.limits import float_limits, integer_limits, length_limits
from serdewire.probing.defaults import is_dynamic
from serdewire.probing.skipping import skip_rule

I32 = {"format": "int32"}


@pytest.mark.parametrize(
    "takes, limits",
    [
        (lambda n: True, {}),
        (lambda n: -5 <= n <= 70001, {"minimum": -5, "maximum": 70001}),
        (lambda n: n >= 1, {"minimum": 1}),
        (lambda n: n != 0, {"not": {"const": 0}}),
        (lambda n: n == 3, {"const": 3}),
        (lambda n: n >= 0 and not n & ~11, {}),
        (lambda n: n in (3, 404), {}),
    ],
)
def test_integers(takes, limits):
    assert integer_limits(takes, I32, [3], [404]) == limits


@pytest.mark.parametrize(
    "takes, limits",
    [
        (lambda x: True, {}),
        (lambda x: 0 <= x <= 2.5, {"minimum": 0, "maximum": 2.5}),
        (lambda x: x < 1, {"maximum": 1}),
    ],
)
def test_floats(takes, limits):
    assert float_limits(takes, [0.5]) == limits


@pytest.mark.parametrize(
    "takes, limits",
    [
        (lambda n: True, {}),
        (lambda n: n <= 40, {"maxItems": 40}),
        (lambda n: 20 <= n <= 700, {"minItems": 20, "maxItems": 700}),
        (lambda n: n != 1, {"not": {"minItems": 1, "maxItems": 1}}),
        (lambda n: n % 3 == 0, {"x-serde": {"try_from": {"chunks": 3}}}),
        (lambda n: n in (1, 2, 5), {}),
    ],
)
def test_lengths(takes, limits):
    assert length_limits(takes, "Items") == limits


@pytest.mark.parametrize(
    "skipped, rule",
    [([], None), ([None], "none"), ([[], {}], "empty"), ([0, 1], {"equals": 0})],
)
def test_skip_rules(skipped, rule):
    assert skip_rule(skipped, can_be_empty=True) == rule


@pytest.mark.parametrize("unit", [1, 1000, 10**9])
def test_a_default_that_holds_the_time_is_dynamic(unit):
    now = {"at": int(time.time() * unit)}
    assert is_dynamic([now, now]) and not is_dynamic([{"at": 8080}] * 2)
    assert is_dynamic([time.strftime("on %Y-%m-%d")] * 2) and is_dynamic(["a", "b"])
