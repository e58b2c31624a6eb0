"""Patterns mean what ECMA 262 says, or what Rust's regex crate does."""

import os
import sys
from random import Random

import pytest
import regress

from serdewire import ir
from serdewire.runtime import patterns
from serdewire.samples import strings
from serdewire.schemas.regex import translate
from tests.support import TEXT, read_json, root, struct, write_json

# Each row has a pattern, a text that matches it, and one that does not.
ROWS = [
    (r"^\p{L}+$", "Zoë日本", "a1"),
    (r"^[^\p{Lu}\d]\P{L}$", "é!", "É!"),
    (r"^\p{Script=Greek}$", "α", "a"),
    (r"^\p{Emoji}$", "\U0001fa77", "a"),  # It is newer than Python 3.11's tables.
    (r"^a$", "a", "a\n"),
    (r"^\d\w$", "1a", "٣é"),
    (r"^[\S]$", "a", "\ufeff"),
    (r"^\cJ\u{1F600}\ud83d\ude00$", "\n😀😀", "cJ"),
    (r"^[^]$|[]", "\n", "ab"),
    (r"^\B$", "", "a"),
    (r"^(?:(a)|b)\1$", "b", "a"),
    (r"""^(?<q>['"]).*\k<q>$""", "'a'", "'a\""),
    (r"(?<=^|/)a", "/a", "ba"),
    (r"^[a&&b]$", "&", "c"),
    (r"^[\w-.]+\_{x}]$", "a-._{x}]", "a,_{x}]"),
    (r"^[[\]]\_$", "[_", "a_"),
    (r"(?i)^é[a-c]$", "ÉB", "Éd"),
    (r"(?i)^[^a]$", "b", "A"),
    (r"^(?i:a)b$", "Ab", "AB"),
    (r"\A(?P<n>\pL)\x{e9}\p{Greek}\z", "aéα", "1éα"),
    (r"^[[:alpha:]_]+$", "a_B", "a:]"),
    (r"^[a-z&&[^aeiou]]$", "b", "a"),
    ("(?x) ^a + # some\n b$", "aab", "a b"),
    (r"(?ms)^b.c$", "a\nb\nc\nd", "ab\nc"),
]


def matches(pattern, text):
    return patterns.matches(pattern, translate(pattern), text)


@pytest.mark.parametrize(("pattern", "good", "bad"), ROWS, ids=range(len(ROWS)))
def test_a_pattern_runs_on_the_standard_library(pattern, good, bad):
    assert list(translate(pattern)) == ["re"]
    assert matches(pattern, good) and not matches(pattern, bad)


def random_pattern(rng, depth=3):
    if not depth or rng.random() < 0.2:
        return rng.choice(
            r"a b a b . \s \W [^a] [a-é] \p{Ll} ^ $ \b \B \1 \1 \2".split()
        )
    a, b = random_pattern(rng, depth - 1), random_pattern(rng, depth - 1)
    count = rng.choice(["", "", "*", "+", "?", "*?", "{2}", "{0,2}"])
    look = rng.choice(["=", "!", "<=", "<!", "i:"])
    return rng.choice([a + b, f"{a}|{b}", f"({a}){count}{b}", f"(?{look}{a}){b}"])


def test_random_patterns_match_as_in_an_ecma_engine():
    rng, compared = Random(0), 0
    for _ in range(int(os.environ.get("AGREEMENT_SCHEMAS", "500"))):
        pattern = random_pattern(rng)
        try:
            oracle = regress.Regex(pattern, "u")
        except regress.RegressError:
            continue
        compared += "re" in translate(pattern)
        for _ in range(20):
            text = "".join(rng.choices("aaabbAé \n", k=rng.randint(0, 5)))
            assert matches(pattern, text) == bool(oracle.find(text)), (pattern, text)
    assert compared > 150


def test_a_unicode_property_under_not_and_among_keys(engines):
    both = engines({"not": {"pattern": r"^\p{L}+$"}})
    assert both.accept("123") and not both.accept("é")
    keys = {"patternProperties": {r"^\p{L}$": True, r"^\d$": True}}
    both = engines({"allOf": [keys], "unevaluatedProperties": False})
    assert [v.path for v in both.violations({"é": 1, "1": 1, "٣": 1})] == ["/٣"]


def test_what_re_cannot_run_needs_regress(engines, monkeypatch):
    both = engines(TEXT | {"pattern": "(?<=a+)b"})
    assert "needs the regress package" in both.catalog.notices[0].message
    assert both.accept("aab") and not both.accept("b")
    patterns._with_regress.cache_clear()
    monkeypatch.setitem(sys.modules, "regress", None)
    with pytest.raises(ImportError, match="pip install regress"):
        both.accept("aab")


@pytest.mark.parametrize("rule", [{"pattern": r"\h"}, {"not": {"pattern": r"\h"}}])
def test_an_unknown_syntax_gives_no_verdict(engines, rule):
    both = engines(struct({"a": TEXT | rule}, []))
    assert "no known syntax" in both.catalog.notices[0].message
    assert both.accept({})
    [violation] = both.violations({"a": "text"})
    assert violation.path == "/a" and "could not check" in violation.message


def test_an_unknown_syntax_still_exports_as_written(cli, here):
    rules = {"a": TEXT | {"pattern": r"\h"}, "b": TEXT | {"pattern": r"^\p{L}$"}}
    write_json(here / "s.json", root(struct(rules)))
    assert cli("export", "s.json", "--out", "out").status == 0
    [path] = (here / "out/schemas").glob("*.json")
    assert read_json(path)["properties"] == rules


@pytest.mark.parametrize(
    "pattern", [r"^\p{Script=Greek}{3}$", r"^(\d\d)-\1[^a-z]$", r"^[^\x00-\x7f]+$"]
)
def test_samples_match(pattern):
    shape = ir.Str(rules=(ir.Rule("pattern", pattern),))
    assert regress.Regex(pattern, "u").find(strings.like(shape, ""))
